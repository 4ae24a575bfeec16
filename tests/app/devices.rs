//! The same promises, for each way of making a move.

use crate::rig::Rig;
use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use fourfold::app::{Controls, Play, View};
use fourfold::rules::Cell;

#[derive(Clone, Copy, Debug)]
pub enum Device {
    Mouse,
    Touch,
    Typing,
    Arrows,
    Gamepad,
}

pub const DEVICES: [Device; 5] = [Device::Mouse, Device::Touch, Device::Typing, Device::Arrows, Device::Gamepad];

impl Device {
    /// Aims at `name`, which is a column or a square, and plays it within a few frames.
    pub fn play(self, rig: &mut Rig, name: &str) {
        let game = rig.get::<Play>().shown().game();
        let target = game.parse_move(name).unwrap();
        let place = rig.place_of(&format!("cell-{target}"));
        match self {
            Self::Mouse => rig.click_at(place),
            Self::Touch => {
                [TouchPhase::Started, TouchPhase::Ended].into_iter().for_each(|phase| rig.finger(7, phase, place))
            }
            Self::Typing => rig.type_line(name),
            Self::Arrows | Self::Gamepad => loop {
                let cursor: Cell = rig.get::<Controls>().get(&rig.get::<View>().cursor).unwrap().role.cell().unwrap();
                let rise = if game.rules().has_gravity() { 0 } else { target.row() as i8 - cursor.row() as i8 };
                let (key, button) = match (target.column() as i8 - cursor.column() as i8, rise) {
                    (..=-1, _) => (Key::ArrowLeft, GamepadButton::DPadLeft),
                    (1.., _) => (Key::ArrowRight, GamepadButton::DPadRight),
                    (_, ..=-1) => (Key::ArrowDown, GamepadButton::DPadDown),
                    (_, 1..) => (Key::ArrowUp, GamepadButton::DPadUp),
                    _ => (Key::Enter, GamepadButton::South),
                };
                if matches!(self, Self::Arrows) {
                    rig.tap_key(key)
                } else {
                    rig.tap_button(button)
                }
                if button == GamepadButton::South {
                    break;
                }
                rig.frames(1);
            },
        }
        rig.frames(if matches!(self, Self::Typing) { 3 } else { 1 });
    }
}

#[test]
fn fast_moves_all_appear_and_nothing_moves_after_the_end() {
    for device in DEVICES {
        for (start, moves, extra) in [
            ("opponent human", "a b a b a b a", "d"),
            ("play four-patch; opponent human", "a1 d4 a2 d3 b1 c4 b2", "c1"),
        ] {
            let mut rig = Rig::new(start);
            moves.split(' ').chain([extra]).for_each(|name| device.play(&mut rig, name));
            assert_eq!(rig.moves(), moves.replace(' ', ""), "{device:?}");
            assert!(rig.heard.contains("Red wins") && rig.heard.ends_with("The game is over.\n"), "{}", rig.heard);
        }
    }
}

#[test]
fn a_full_column_or_a_taken_square_gets_its_reason() {
    for device in DEVICES {
        for (moves, name, reason) in [("cccccc", "c", "Column c is full.\n"), ("b2c3", "c3", "Square c3 is taken.\n")] {
            let mut rig = Rig::new(&format!("open {moves}"));
            device.play(&mut rig, name);
            assert_eq!((rig.moves().as_str(), rig.heard.as_str()), (moves, reason), "{device:?}");
        }
    }
}

#[test]
fn a_double_click_or_tap_makes_one_move_and_a_later_one_another() {
    for device in [Device::Mouse, Device::Touch] {
        let mut rig = Rig::new("opponent human");
        for (pause, moves) in [(8, "d"), (20, "d"), (0, "dd")] {
            device.play(&mut rig, "d");
            assert_eq!(rig.moves(), moves);
            rig.frames(pause);
        }
    }
}

#[test]
fn a_double_click_on_a_menu_does_not_fall_through_to_the_board() {
    let mut rig = Rig::new("opponent human");
    rig.resize(360.0, 640.0);
    rig.frames(3);
    rig.click("menu");
    rig.frames(30);
    let place = rig.place_of("menu-play");
    for expected in ["-", "-", "d"] {
        rig.click_at(place);
        rig.frames(10);
        assert_eq!(rig.moves(), expected);
    }
}

#[test]
fn a_held_key_or_button_makes_one_move() {
    let mut rig = Rig::new("opponent human");
    for key in [Key::Enter, Key::Space] {
        for _ in 0..30 {
            rig.key(key.clone(), Pressed);
            rig.frames(2);
        }
        rig.key(key, Released);
    }
    rig.button(GamepadButton::South, 1.0);
    rig.frames(60);
    assert_eq!(rig.moves(), "ddd");
}

#[test]
fn every_click_and_line_of_one_slow_frame_counts() {
    let mut rig = Rig::new("opponent human");
    ["cell-a1", "cell-b7", "cell-c6"].into_iter().for_each(|id| rig.click(id));
    rig.frames(1);
    ["d", "5", "nonsense", "f"].into_iter().for_each(|text| rig.type_line(text));
    rig.frames(12);
    assert_eq!(rig.moves(), "abcdef");
    assert!(rig.heard.contains("\"nonsense\" is not a move or a command"));
}

#[test]
fn the_drop_button_sends_the_command_box() {
    let mut rig = Rig::new("opponent human");
    rig.tap_key(Key::Character("g".into()));
    rig.frames(3);
    rig.click("send");
    rig.frames(1);
    assert_eq!((rig.moves().as_str(), rig.get::<View>().command.as_str()), ("g", ""));
}

#[test]
fn a_click_on_a_panel_or_a_page_never_reaches_the_board() {
    let mut rig = Rig::new("opponent human");
    let column = rig.place_of("cell-d3");
    ["turn", "rules", "command", "analysis", "analysis"].into_iter().for_each(|id| rig.click(id));
    rig.point(rig.place_of("rules"));
    rig.mouse(Pressed);
    rig.point(column);
    rig.mouse(Released);
    rig.click("nav-help");
    rig.frames(1);
    rig.click_at(column);
    rig.frames(2);
    assert_eq!(rig.moves(), "-");
}

#[test]
fn a_finger_scrolls_the_panel_without_pressing_it() {
    let mut rig = Rig::new("open ddce");
    rig.resize(360.0, 640.0);
    rig.frames(3);
    let start = rig.place_of("new");
    for (phase, lift) in [(TouchPhase::Started, 0.0), (TouchPhase::Moved, 15.0), (TouchPhase::Ended, 15.0)] {
        rig.finger(1, phase, start - Vec2::Y * lift);
    }
    rig.frames(1);
    assert_eq!((rig.moves().as_str(), rig.get::<View>().scroll), ("ddce", 15.0));
}

#[test]
fn the_stick_steps_once_then_repeats_and_stops_when_the_pad_is_pulled() {
    let mut rig = Rig::new("opponent human");
    let aim = |rig: &Rig| rig.get::<View>().aim.unwrap().letter();
    rig.stick(GamepadAxis::LeftStickX, -1.0);
    rig.frames(10);
    assert_eq!(aim(&rig), 'c');
    rig.frames(14);
    assert_eq!(aim(&rig), 'b');
    rig.plug(false);
    rig.frames(40);
    rig.plug(true);
    rig.frames(1);
    rig.tap_button(GamepadButton::South);
    rig.frames(1);
    assert_eq!(rig.moves(), "b");
}
