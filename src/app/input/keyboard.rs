//! Keys either edit the command box, which egui does, or make gestures.
//!
//! bevy_egui's own reading of keys is turned off. It gives all of a frame's keys the modifiers of
//! the last, and passes on keys that an input method has consumed.

use crate::app::bindings::{BINDINGS, When};
use crate::app::{COMMAND_BOX, Controls, Device, Gesture, Presser, View};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy_egui::egui::{self, Event as Edit, Modifiers};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::{EguiClipboard, EguiGlobalSettings, EguiInput, EguiPreUpdateSet};
use std::collections::{HashSet, VecDeque};

/// Keys wait their turn, so that fast typing means the same at any frame rate.
#[derive(Resource, Default)]
struct Keys {
    waiting: VecDeque<Stroke>,
    held: HashSet<Key>,
}

struct Stroke {
    /// As [`BINDINGS`] names it.
    name: String,
    key: Option<egui::Key>,
    modifiers: Modifiers,
    text: Option<String>,
    time: f64,
}

pub fn plugin(app: &mut App) {
    let systems =
        (queue_keys, route_keys).chain().after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<Keys>().add_systems(PreUpdate, systems);
    app.add_systems(Startup, |mut settings: ResMut<EguiGlobalSettings>| {
        settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    });
}

impl Keys {
    fn stroke(&self, input: &KeyboardInput, time: f64) -> Stroke {
        let [shift, ctrl, alt, cmd] =
            [Key::Shift, Key::Control, Key::Alt, Key::Super].map(|key| self.held.contains(&key));
        let is_mac = cfg!(target_os = "macos");
        let modifiers =
            Modifiers { shift, ctrl, alt, mac_cmd: cmd && is_mac, command: if is_mac { cmd } else { ctrl } };
        let character = match &input.logical_key {
            Key::Character(character) => Some(character.to_string()),
            Key::Space => Some(" ".into()),
            _ => None,
        };
        // On a layout with no Latin letters, a shortcut goes by where its key is.
        let is_shortcut = modifiers.command && character.is_some();
        let by_place = if is_shortcut { bevy_to_egui_physical_key(&input.key_code) } else { None };
        let key = bevy_to_egui_key(&input.logical_key).or(by_place);
        let name = match (&character, key) {
            (Some(_), Some(key)) if modifiers.command => key.name().to_lowercase(),
            (Some(character), _) => character.clone(),
            (None, _) => format!("{:?}", input.logical_key),
        };
        // Windows reports AltGr as Ctrl and Alt.
        let text = character.filter(|text| !cmd && (!ctrl || alt) && !text.contains(char::is_control));
        Stroke { name, key, modifiers, text, time }
    }
}

fn queue_keys(mut events: MessageReader<WindowEvent>, time: Res<Time<Real>>, mut keys: ResMut<Keys>) {
    for event in events.read() {
        match event {
            WindowEvent::KeyboardFocusLost(_) => keys.held.clear(),
            WindowEvent::KeyboardInput(input) if !input.state.is_pressed() => {
                keys.held.remove(&input.logical_key);
            }
            WindowEvent::KeyboardInput(input) => {
                // A letter may be let go in another case than it was pressed in, so it is never held.
                let is_repeat =
                    !matches!(input.logical_key, Key::Character(_)) && !keys.held.insert(input.logical_key.clone());
                let stroke = keys.stroke(input, time.elapsed_secs_f64());
                // A held key makes one move, and held arrows do not pile up behind slow frames.
                let is_idle_repeat =
                    is_repeat && (matches!(input.logical_key, Key::Enter | Key::Space) || !keys.waiting.is_empty());
                if !is_idle_repeat && (stroke.key.is_some() || stroke.text.is_some()) {
                    keys.waiting.push_back(stroke);
                }
            }
            _ => {}
        }
    }
}

/// A frame takes either edits or one gesture, since each depends on the outcome of the other.
fn route_keys(
    mut input: Single<&mut EguiInput>,
    (mut keys, mut clipboard): (ResMut<Keys>, ResMut<EguiClipboard>),
    (view, controls): (Res<View>, Res<Controls>),
    (mut gestures, mut redraws): (MessageWriter<Gesture>, MessageWriter<RequestRedraw>),
) {
    let (is_typing, mut has_edited) = (view.focus == COMMAND_BOX, false);
    while let Some(stroke) = keys.waiting.front() {
        gestures.write(Gesture::Using(Device::Keyboard));
        redraws.write(RequestRedraw);
        let gesture = meaning(stroke, &view);
        let is_paste = stroke.modifiers.command && stroke.name == "v";
        let writes = is_paste || stroke.text.as_ref().is_some_and(|text| text != " ");
        if gesture.is_none() && writes && !is_typing && controls.get(COMMAND_BOX).is_some() {
            gestures.write(Gesture::Focus(COMMAND_BOX.into()));
            return;
        } else if gesture.is_some() && has_edited {
            return;
        }
        let Some(Stroke { name, key, modifiers, text, .. }) = keys.waiting.pop_front() else { return };
        if let Some(gesture) = gesture {
            gestures.write(gesture);
            return;
        } else if is_typing {
            has_edited = true;
            let press =
                |pressed| key.map(|key| Edit::Key { key, physical_key: None, pressed, repeat: false, modifiers });
            match (modifiers.command, name.as_str()) {
                _ if text.is_some() => input.events.extend(text.map(Edit::Text)),
                (true, "v") => input.events.extend(clipboard.get_text().map(Edit::Paste)),
                (true, "c") => input.events.push(Edit::Copy),
                (true, "x") => input.events.push(Edit::Cut),
                _ => input.events.extend([true, false].into_iter().filter_map(press)),
            }
        }
    }
}

fn meaning(stroke: &Stroke, view: &View) -> Option<Gesture> {
    let (is_typing, Modifiers { command, shift, alt, .. }) = (view.focus == COMMAND_BOX, stroke.modifiers);
    let is_editing = is_typing && !view.command.is_empty();
    let applies = |when| match when {
        When::Always | When::InWindow => true,
        When::NotTyping => !is_typing,
        When::Editing => is_editing,
        When::NotEditing => !is_editing,
    };
    let mut bindings = BINDINGS.iter().filter(|binding| applies(binding.when) && !alt);
    let binding =
        bindings.find(|binding| (binding.key, binding.command, binding.shift) == (&stroke.name, command, shift));
    Some(match binding?.gesture.clone() {
        Gesture::Activate => {
            Gesture::Push { control: None, by: Presser::Button(stroke.name.clone()), time: stroke.time }
        }
        gesture => gesture,
    })
}
