//! Each device makes [`Gesture`]s, and one system turns those into intents.

mod focus;
mod gamepad;
mod interpret;
#[cfg(not(target_family = "wasm"))]
mod keyboard;
#[cfg(not(target_family = "wasm"))]
mod pointer;

use super::Page;
use crate::session::Intent;
use bevy::prelude::*;
use serde::Deserialize;

/// Controls are named by their ids. The web page sends these as JSON.
#[derive(Message, Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gesture {
    Using(super::view::Device),
    /// By a pointer, which may click twice when it means once.
    Click(String),
    /// By a key or a screen reader.
    Press(String),
    Hover(Option<String>),
    Focus(String),
    /// Presses the control that has the focus.
    Activate,
    Step(Direction),
    /// To the next control, or with `false` the one before.
    Tab(bool),
    /// Out of a page, or between the board and the panel.
    Back,
    ScrollTo(f32),
    /// The whole text of the command box.
    Type(String),
    /// A key's or a button's own meaning.
    Shortcut(Shortcut),
    /// A link or a move list from outside.
    Open(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shortcut {
    Undo,
    Redo,
    Hint,
    Status,
    Earlier,
    Later,
    Menu,
    FullScreen,
}

/// What pressing a control does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Intent),
    Open(Page),
    SendCommand,
    DismissWarnings,
    FullScreen,
}

#[derive(Message)]
pub struct FullScreenToggled;

pub fn plugin(app: &mut App) {
    app.add_message::<Gesture>().add_message::<FullScreenToggled>().add_plugins((gamepad::plugin, interpret::plugin));
    // On the web, the page's HTML takes the keys and the pointer.
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins((keyboard::plugin, pointer::plugin));
}
