//! What every device makes. Controls are named by their ids, and the web page sends these as JSON.

use bevy::prelude::Message;
use serde::{Deserialize, Serialize};

#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gesture {
    Using(Device),
    /// Of this control, or with none of the one that has the focus. It may come twice when it is meant once.
    /// `time` is in seconds, on the device's own clock.
    Push {
        control: Option<String>,
        by: Presser,
        time: f64,
    },
    /// By a screen reader.
    Press(String),
    Hover(Option<String>),
    Focus(String),
    /// What the table of keys has for a key that pushes.
    Activate,
    Step(Direction),
    /// To the next control, or with `false` the one before.
    Tab(bool),
    /// As [`Self::Back`]. With no way back, it goes between the board and its buttons.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Presser {
    /// At this pixel.
    Pointer([f32; 2]),
    /// A key's name, or a pad's.
    Button(String),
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
