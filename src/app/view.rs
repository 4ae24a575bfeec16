//! The state of the interface itself: nothing here is part of the game, and none of it is saved.

use crate::rules::Cell;
use bevy::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Board,
    Menu,
    /// The stored games, from this one on.
    Games(usize),
    Settings,
    Help,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Device {
    #[default]
    Mouse,
    Touch,
    Keyboard,
    Gamepad,
}

#[derive(Clone, PartialEq)]
pub enum Warning {
    Store(crate::store::Trouble),
    /// The web page's own.
    Page(String),
}

impl Warning {
    pub fn words(&self) -> String {
        match self {
            Self::Store(trouble) => crate::session::english::trouble(trouble),
            Self::Page(words) => words.clone(),
        }
    }
}

#[derive(Resource, Default)]
pub struct View {
    pub page: Page,
    /// The one last used. Prompts are written for it.
    pub device: Device,
    /// These three are ids of controls.
    pub focus: String,
    pub hover: Option<String>,
    /// Where on the board the focus is, or last was.
    pub cursor: String,
    /// Where the next piece would land.
    pub aim: Option<Cell>,
    /// How far the panel is scrolled, and how far it can be.
    pub scroll: f32,
    pub scroll_limit: f32,
    pub command: String,
    /// The last things said since the player last acted.
    pub messages: Vec<String>,
    pub is_refusal: bool,
    /// They stay until dismissed.
    pub warnings: Vec<Warning>,
}

impl View {
    pub fn shows_focus(&self) -> bool {
        matches!(self.device, Device::Keyboard | Device::Gamepad)
    }

    pub fn scroll_by(&mut self, distance: f32) {
        self.scroll = (self.scroll + distance).clamp(0.0, self.scroll_limit);
    }

    pub fn open(&mut self, page: Page) {
        if page != self.page {
            self.page = page;
            self.scroll = 0.0;
            self.messages.clear();
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<View>();
}
