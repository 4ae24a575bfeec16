//! What every device makes. Controls are named by their ids, and the web page sends these as JSON.

use bevy::prelude::Message;
use serde::{Deserialize, Serialize};

#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gesture {
    Using(Device),
    /// By a pointer at this pixel, which may click twice when it means once.
    Click(String, [f32; 2]),
    /// By a screen reader.
    Press(String),
    Hover(Option<String>),
    Focus(String),
    /// Presses the control that has the focus.
    Activate,
    Step(Direction),
    /// To the next control, or with `false` the one before.
    Tab(bool),
    /// Out of an answer or a screen, or between the board and its buttons.
    Escape,
    /// The browser's Back button.
    Back,
    ScrollTo(f32),
    Page(Direction),
    /// The whole text of the command box.
    Type(String),
    /// A key's or a button's own meaning.
    Shortcut(Shortcut),
    /// A link in the page's address.
    Open(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Device {
    #[default]
    Mouse,
    Touch,
    Keyboard,
    Gamepad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
