//! Each device makes gestures, and one system turns those into intents.

mod echo;
mod focus;
mod gamepad;
mod interpret;
#[cfg(not(target_family = "wasm"))]
mod keyboard;
#[cfg(not(target_family = "wasm"))]
mod pointer;

use super::Gesture;
use bevy::prelude::*;

/// What only a platform can do.
#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub enum PlatformRequest {
    FullScreen,
    /// What is copied in this frame is for a friend.
    Share,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Gesture>().add_message::<PlatformRequest>();
    app.add_plugins((focus::plugin, gamepad::plugin, interpret::plugin));
    // On the web, the page's HTML takes the keys and the pointer.
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins((keyboard::plugin, pointer::plugin));
}
