//! The state of the interface itself: nothing here is part of the game, and none of it is saved.

use super::{Controls, Device};
use crate::rules::Cell;
use bevy::prelude::*;

#[derive(Resource, Default)]
pub struct View {
    /// The one last used. Prompts are written for it.
    pub device: Device,
    /// These three are ids of controls.
    pub focus: String,
    pub hover: Option<String>,
    /// Where on the board the focus is, or last was.
    pub cursor: String,
    /// Where the next piece would land.
    pub aim: Option<Cell>,
    pub scroll: f32,
    pub command: String,
    /// How often a move made some other way has emptied the box. The page has its own copy of the text.
    pub clearings: u32,
}

/// What sets this machine apart. Each platform fills it in.
#[derive(Resource, Clone, Copy, serde::Deserialize)]
pub struct Machine {
    pub is_mac: bool,
    pub can_rumble: bool,
}

#[allow(clippy::derivable_impls, reason = "only the web has both false")]
impl Default for Machine {
    fn default() -> Self {
        // gilrs has no force feedback on macOS or the web.
        Self { is_mac: cfg!(target_os = "macos"), can_rumble: cfg!(any(target_os = "linux", windows)) }
    }
}

impl View {
    pub fn shows_focus(&self) -> bool {
        matches!(self.device, Device::Keyboard | Device::Gamepad)
    }

    pub fn scroll_by(&mut self, distance: f32, controls: &Controls) {
        self.scroll = (self.scroll + distance).clamp(0.0, controls.scroll_limit);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<View>().init_resource::<Machine>().init_resource::<Controls>();
}
