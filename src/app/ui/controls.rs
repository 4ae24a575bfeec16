//! What is on the screen, as data.

use crate::app::input::Action;
use crate::rules::Cell;
use bevy::prelude::Resource;
use bevy_egui::egui::{Pos2, Rect, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Heading,
    Text,
    Button,
    /// A switch, or one of several choices, and whether it is on.
    Toggle(bool),
    /// An entry of the move list, and whether the board shows it.
    Move(bool),
    TextBox,
    Cell(Cell),
    /// The button above a column.
    Drop(Cell),
}

impl Role {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) | Self::Drop(cell) => Some(cell),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// The same from frame to frame, and unique on the screen.
    pub id: String,
    pub role: Role,
    /// What a screen reader says.
    pub label: String,
    /// In points. If it scrolls, this is where it is before any scrolling.
    pub rect: Rect,
    pub scrolls: bool,
    /// Only a control with an action takes the focus.
    pub action: Option<Action>,
    /// One that is not can still be pressed, and then says why it does nothing.
    pub is_enabled: bool,
}

impl Control {
    /// Where it is when the panel is scrolled this far.
    pub fn on_screen(&self, scroll: f32) -> Rect {
        if self.scrolls { self.rect.translate(Vec2::UP * scroll) } else { self.rect }
    }
}

/// In reading order.
#[derive(Resource, Clone, PartialEq)]
pub struct Controls {
    pub all: Vec<Control>,
    /// The part of the screen that scrolls.
    pub scroller: Rect,
}

impl Default for Controls {
    fn default() -> Self {
        Self { all: Vec::new(), scroller: Rect::ZERO }
    }
}

impl Controls {
    pub fn get(&self, id: &str) -> Option<&Control> {
        self.all.iter().find(|control| control.id == id)
    }

    /// The control that a pointer would press.
    pub fn at(&self, place: Pos2, scroll: f32) -> Option<&Control> {
        let scrolls = self.scroller.contains(place);

        self.all.iter().find(|control| {
            control.scrolls == scrolls && control.action.is_some() && control.on_screen(scroll).contains(place)
        })
    }
}
