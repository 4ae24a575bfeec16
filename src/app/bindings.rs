//! The one table of keys. The window reads it, the web page is handed it, and Help describes it.

use super::{Direction, Gesture, Shortcut};
use serde::Serialize;

#[derive(Serialize)]
pub struct Binding {
    /// As the web names keys, with letters in lower case.
    pub key: &'static str,
    /// With Ctrl, or on a Mac with Cmd.
    pub command: bool,
    pub shift: bool,
    pub when: When,
    pub gesture: Gesture,
}

/// The command box keeps the keys that it needs.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    Always,
    /// The box does not have the focus.
    NotTyping,
    /// The box has the focus and some text.
    Editing,
    NotEditing,
    /// A browser does this by itself.
    InWindow,
}

const fn plain(key: &'static str, when: When, gesture: Gesture) -> Binding {
    Binding { key, command: false, shift: false, when, gesture }
}

const fn shift(key: &'static str, when: When, gesture: Gesture) -> Binding {
    Binding { key, command: false, shift: true, when, gesture }
}

const fn command(key: &'static str, shift: bool, shortcut: Shortcut) -> Binding {
    Binding { key, command: true, shift, when: When::NotEditing, gesture: Gesture::Shortcut(shortcut) }
}

pub static BINDINGS: [Binding; 19] = [
    plain("Enter", When::Always, Gesture::Activate),
    shift("Enter", When::Always, Gesture::Activate),
    plain(" ", When::NotTyping, Gesture::Activate),
    plain("Tab", When::InWindow, Gesture::Tab(true)),
    shift("Tab", When::InWindow, Gesture::Tab(false)),
    plain("Escape", When::Editing, Gesture::Type(String::new())),
    plain("Escape", When::NotEditing, Gesture::Escape),
    plain("ArrowLeft", When::NotEditing, Gesture::Step(Direction::Left)),
    plain("ArrowRight", When::NotEditing, Gesture::Step(Direction::Right)),
    plain("ArrowUp", When::Always, Gesture::Step(Direction::Up)),
    plain("ArrowDown", When::Always, Gesture::Step(Direction::Down)),
    shift("ArrowLeft", When::NotEditing, Gesture::Shortcut(Shortcut::Earlier)),
    shift("ArrowRight", When::NotEditing, Gesture::Shortcut(Shortcut::Later)),
    plain("PageUp", When::Always, Gesture::Page(Direction::Up)),
    plain("PageDown", When::Always, Gesture::Page(Direction::Down)),
    command("z", false, Shortcut::Undo),
    command("z", true, Shortcut::Redo),
    command("y", false, Shortcut::Redo),
    plain("F11", When::InWindow, Gesture::Shortcut(Shortcut::FullScreen)),
];

/// The key for a shortcut, as it is written on this kind of keyboard: "Ctrl+Z".
pub fn keys_for(shortcut: Shortcut, is_mac: bool) -> String {
    let describe = |binding: &Binding| {
        let command = binding.command.then_some(if is_mac { "Cmd" } else { "Ctrl" });
        let key = match binding.key {
            "ArrowLeft" => "Left".into(),
            "ArrowRight" => "Right".into(),
            key => key.to_uppercase(),
        };
        command.into_iter().chain(binding.shift.then_some("Shift")).chain([key.as_str()]).collect::<Vec<_>>().join("+")
    };
    BINDINGS.iter().find(|binding| binding.gesture == Gesture::Shortcut(shortcut)).map(describe).unwrap_or_default()
}
