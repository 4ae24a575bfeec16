//! Any number of pads, plugged in or pulled out at any time.

use crate::app::{Device, Direction, FramePhase, Gesture, Presser, Shortcut};
use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

/// Seconds before a held direction repeats, and between repeats.
const REPEAT_DELAY: f64 = 0.4;
const REPEAT_INTERVAL: f64 = 0.12;
/// The stick must pass the first to count, and fall below the second to count again.
const PUSHED: f32 = 0.6;
const RELEASED: f32 = 0.35;

struct Held {
    direction: Direction,
    repeats_at: f64,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (read_sticks, read_buttons).chain().in_set(FramePhase::ReadDevices));
}

/// Linux and macOS send a pad's events to every program. A browser sends them only to the one in front.
fn is_in_front(window: &Window) -> bool {
    window.focused || cfg!(target_family = "wasm")
}

fn read_buttons(
    mut changes: MessageReader<GamepadButtonStateChangedEvent>,
    (window, time): (Single<&Window>, Res<Time<Real>>),
    mut gestures: MessageWriter<Gesture>,
) {
    for change in changes.read().filter(|change| change.state.is_pressed() && is_in_front(&window)) {
        let gesture = match change.button {
            GamepadButton::DPadLeft => Gesture::Step(Direction::Left),
            GamepadButton::DPadRight => Gesture::Step(Direction::Right),
            GamepadButton::DPadUp => Gesture::Step(Direction::Up),
            GamepadButton::DPadDown => Gesture::Step(Direction::Down),
            GamepadButton::South => Gesture::Push {
                control: None,
                by: Presser::Button(change.entity.to_string()),
                time: time.elapsed_secs_f64(),
            },
            GamepadButton::East => Gesture::Escape,
            GamepadButton::West => Gesture::Shortcut(Shortcut::Undo),
            GamepadButton::North => Gesture::Shortcut(Shortcut::Hint),
            GamepadButton::LeftTrigger => Gesture::Shortcut(Shortcut::Earlier),
            GamepadButton::RightTrigger => Gesture::Shortcut(Shortcut::Later),
            GamepadButton::Select => Gesture::Shortcut(Shortcut::Status),
            GamepadButton::Start => Gesture::Shortcut(Shortcut::Menu),
            _ => continue,
        };
        gestures.write_batch([Gesture::Using(Device::Gamepad), gesture]);
    }
}

/// Also repeats a held d-pad, whose first step came as a button.
fn read_sticks(
    (pads, window, time): (Query<&Gamepad>, Single<&Window>, Res<Time<Real>>),
    mut held: Local<Option<Held>>,
    mut gestures: MessageWriter<Gesture>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let (dpad, stick): (Vec2, Vec2) =
        (pads.iter().map(Gamepad::dpad).sum(), pads.iter().map(Gamepad::left_stick).sum());
    let (push, now) = (if dpad == Vec2::ZERO { stick } else { dpad }, time.elapsed_secs_f64());
    if !is_in_front(&window) || push.length() < if held.is_some() { RELEASED } else { PUSHED } {
        *held = None;
        return;
    }
    let direction = match (push.x.abs() > push.y.abs(), push.x > 0.0, push.y > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Up,
        (false, _, false) => Direction::Down,
    };
    let (steps, wait) = match held.as_ref().filter(|held| held.direction == direction) {
        Some(held) if now < held.repeats_at => (false, held.repeats_at - now),
        Some(_) => (true, REPEAT_INTERVAL),
        None => (dpad == Vec2::ZERO, REPEAT_DELAY),
    };
    *held = Some(Held { direction, repeats_at: now + wait });
    if steps {
        gestures.write_batch([Gesture::Using(Device::Gamepad), Gesture::Step(direction)]);
    }
    redraws.write(RequestRedraw);
}
