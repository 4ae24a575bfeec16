//! What is on the screen, as data. It is all that the pointer, the focus, AccessKit and the web
//! page's HTML know of the screen, so a new button works by every device at once.

use super::Screen;
use crate::archive::Seat;
use crate::protocol::Terms;
use crate::rules::Cell;
use crate::session::{Intent, Step};
use bevy::prelude::Resource;
use bevy_egui::egui::{Pos2, Rect, Vec2};

pub const COMMAND_BOX: &str = "command";

/// What pressing a control does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Intent),
    Open(Screen),
    Back,
    SendCommand,
    /// The link to the game, through the phone's share sheet if there is one.
    Share,
    /// Changes what the sheet for a new game has chosen.
    Choose(Seat),
    ChooseLive(Terms),
    /// Opens or closes its choice of every size.
    ShowBoards(bool),
    /// Opens that sheet with this chosen.
    Propose(Seat),
    /// Lists the stored games from this one on.
    ListFrom(usize),
    /// Shows a text that has no room where it is.
    Read(String),
    Dismiss,
    FullScreen,
}

impl<T: Into<Intent>> From<T> for Action {
    fn from(intent: T) -> Self {
        Self::Do(intent.into())
    }
}

impl Action {
    /// Whether people press it several times in a row on purpose.
    pub fn repeats(&self) -> bool {
        matches!(self, Self::Do(Intent::Undo | Intent::Redo | Intent::Browse(Step::Back | Step::Forward)))
    }
}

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
    /// For pointers alone: it covers what is under it, or makes another control easier to hit.
    Area,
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
    pub action: Option<Action>,
    /// One that is not can still be pressed, and then says why it does nothing.
    pub is_enabled: bool,
}

impl Control {
    /// Where it is when the screen is scrolled this far.
    pub fn on_screen(&self, scroll: f32) -> Rect {
        if self.scrolls { self.rect.translate(Vec2::UP * scroll) } else { self.rect }
    }

    pub fn takes_focus(&self) -> bool {
        self.action.is_some() && self.role != Role::Area
    }

    /// What aiming at it means, if it is part of the board.
    pub fn aim(&self) -> Option<Cell> {
        if let Some(Action::Do(Intent::Move(aim))) = self.action { Some(aim) } else { None }
    }
}

/// In reading order. A later one lies on top of an earlier.
#[derive(Resource, Clone, PartialEq)]
pub struct Controls {
    pub all: Vec<Control>,
    /// The part of the screen that scrolls, and how far it can.
    pub scroller: Rect,
    pub scroll_limit: f32,
    /// Where the focus starts on this screen, or on the board where it goes to leave it.
    pub home: String,
    /// Where the cursor starts on the board.
    pub middle: String,
}

impl Default for Controls {
    fn default() -> Self {
        Self { all: Vec::new(), scroller: Rect::ZERO, scroll_limit: 0.0, home: String::new(), middle: String::new() }
    }
}

impl Controls {
    pub fn get(&self, id: &str) -> Option<&Control> {
        self.all.iter().find(|control| control.id == id)
    }

    /// The control that a pointer would press.
    pub fn at(&self, place: Pos2, scroll: f32) -> Option<&Control> {
        let is_under = |control: &&Control| {
            (!control.scrolls || self.scroller.contains(place)) && control.on_screen(scroll).contains(place)
        };
        let solid = self.all.iter().filter(|control| control.action.is_some() || control.role == Role::Area);
        solid.rev().find(is_under).filter(|control| control.action.is_some())
    }
}
