//! Keys either edit the command box, which egui does, or make gestures.

use super::{Direction, Gesture, Shortcut};
use crate::app::{Controls, Page, View, ui::COMMAND_BOX, view::Device};
use bevy::input::keyboard::KeyboardFocusLost;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{Event as KeyEvent, Key, Modifiers};
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use std::collections::{HashSet, VecDeque};

/// Keys wait their turn, so that fast typing means the same at any frame rate.
#[derive(Resource, Default)]
struct Keys {
    waiting: VecDeque<KeyEvent>,
    held: HashSet<Key>,
}

pub fn plugin(app: &mut App) {
    let systems =
        (queue_keys, route_keys).chain().after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<Keys>().add_systems(PreUpdate, systems);
}

fn queue_keys(
    mut input: Single<&mut EguiInput>,
    mut keys: ResMut<Keys>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
) {
    if focus_losses.read().count() > 0 {
        keys.held.clear();
    }
    for event in input.events.extract_if(.., |event| matches!(event, KeyEvent::Key { .. } | KeyEvent::Text(_))) {
        match event {
            KeyEvent::Key { key, pressed: false, .. } => drop(keys.held.remove(&key)),
            // A held key makes one move, and held arrows do not pile up behind slow frames.
            KeyEvent::Key { key, .. }
                if !keys.held.insert(key) && (matches!(key, Key::Enter | Key::Space) || !keys.waiting.is_empty()) => {}
            _ => keys.waiting.push_back(event),
        }
    }
}

/// A frame takes either edits or one gesture, since each depends on the outcome of the other.
fn route_keys(
    mut input: Single<&mut EguiInput>,
    mut keys: ResMut<Keys>,
    (view, controls): (Res<View>, Res<Controls>),
    mut gestures: MessageWriter<Gesture>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let (is_typing, mut has_edited) = (view.focus == COMMAND_BOX, false);
    while let Some(event) = keys.waiting.front() {
        gestures.write(Gesture::Using(Device::Keyboard));
        redraws.write(RequestRedraw);
        let gesture = match event {
            KeyEvent::Key { key, modifiers, .. } => meaning(*key, *modifiers, &view, &controls),
            KeyEvent::Text(text) if !is_typing && text != " " && view.page == Page::Board => {
                gestures.write(Gesture::Focus(COMMAND_BOX.into()));
                return;
            }
            _ => None,
        };
        if gesture.is_some() && has_edited {
            return;
        }
        let event = keys.waiting.pop_front();
        if let Some(gesture) = gesture {
            gestures.write(gesture);
            return;
        } else if is_typing {
            input.events.extend(event);
            has_edited = true;
        }
    }
}

fn meaning(key: Key, modifiers: Modifiers, view: &View, controls: &Controls) -> Option<Gesture> {
    let is_typing = view.focus == COMMAND_BOX;
    let is_editing = is_typing && !view.command.is_empty();
    let page = controls.scroller.height() * 0.8;
    Some(match key {
        Key::Enter => Gesture::Activate,
        Key::Space if !is_typing => Gesture::Activate,
        Key::Tab if !modifiers.alt => Gesture::Tab(!modifiers.shift),
        Key::Escape if is_editing => Gesture::Type(String::new()),
        Key::Escape => Gesture::Back,
        Key::ArrowLeft if modifiers.shift && !is_editing => Gesture::Shortcut(Shortcut::Earlier),
        Key::ArrowRight if modifiers.shift && !is_editing => Gesture::Shortcut(Shortcut::Later),
        Key::ArrowLeft if !is_editing => Gesture::Step(Direction::Left),
        Key::ArrowRight if !is_editing => Gesture::Step(Direction::Right),
        Key::ArrowUp => Gesture::Step(Direction::Up),
        Key::ArrowDown => Gesture::Step(Direction::Down),
        Key::PageUp => Gesture::ScrollTo(view.scroll - page),
        Key::PageDown => Gesture::ScrollTo(view.scroll + page),
        Key::Z if modifiers.command && !is_editing => {
            Gesture::Shortcut(if modifiers.shift { Shortcut::Redo } else { Shortcut::Undo })
        }
        Key::Y if modifiers.command && !is_editing => Gesture::Shortcut(Shortcut::Redo),
        Key::F11 => Gesture::Shortcut(Shortcut::FullScreen),
        _ => return None,
    })
}
