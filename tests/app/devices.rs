//! The same promises, for each way of making a move.

use crate::rig::{PHONE, Rig};
use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use fourfold::app::{Controls, Play, Screen, View};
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
        for (pause, moves) in [(19, "d"), (20, "d"), (0, "dd")] {
            device.play(&mut rig, "d");
            assert_eq!(rig.moves(), moves);
            rig.frames(pause);
        }
    }
}

#[test]
fn a_click_may_slide_within_the_board_or_land_on_a_letter() {
    let mut rig = Rig::new("opponent human");
    let (start, end, bottom) = (rig.place_of("cell-c3"), rig.place_of("cell-c4"), rig.place_of("cell-f1"));
    rig.point(start);
    rig.mouse(Pressed);
    rig.point(end);
    rig.mouse(Released);
    rig.click_at(bottom + (start - end) * 0.7);
    rig.frames(1);
    assert_eq!(rig.moves(), "cf");
}

#[test]
fn a_parked_mouse_leaves_the_cursor_to_the_keys() {
    let mut rig = Rig::new("opponent human");
    let parked = rig.place_of("cell-g3");
    rig.point(parked);
    rig.frames(1);
    rig.tap_key(Key::ArrowLeft);
    rig.frames(1);
    rig.point(parked);
    rig.frames(1);
    assert!(rig.get::<View>().shows_focus() && rig.get::<View>().aim.unwrap().letter() == 'c');
}

fn undo_key(rig: &mut Rig, letter: &str) {
    let command = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
    rig.key(command.clone(), Pressed);
    [Pressed, Released].into_iter().for_each(|state| rig.key_at(KeyCode::KeyZ, Key::Character(letter.into()), state));
    rig.key(command, Released);
    rig.frames(3);
}

#[test]
fn the_undo_key_works_within_one_frame_on_any_layout_and_only_on_the_board() {
    let mut rig = Rig::new("opponent human; a; b; c");
    for (letter, moves) in [("z", "ab"), ("я", "a")] {
        undo_key(&mut rig, letter);
        assert_eq!((rig.moves().as_str(), rig.get::<View>().command.as_str()), (moves, ""));
    }
    rig.press("nav-help");
    undo_key(&mut rig, "z");
    assert_eq!((rig.moves().as_str(), rig.screen()), ("a", Screen::Help));
}

#[test]
fn a_key_that_an_input_method_has_taken_does_nothing() {
    let mut rig = Rig::new("opponent human");
    for code in [KeyCode::ArrowLeft, KeyCode::Enter] {
        [Pressed, Released].into_iter().for_each(|state| rig.key_at(code, Key::Process, state));
    }
    rig.frames(4);
    assert_eq!((rig.moves().as_str(), rig.get::<View>().cursor.as_str()), ("-", "cell-d7"));
}

#[test]
fn a_pad_does_not_play_in_a_window_in_the_background() {
    let mut rig = Rig::new("opponent human");
    for (is_focused, moves) in [(false, "-"), (true, "d")] {
        rig.app.world_mut().get_mut::<Window>(rig.window).unwrap().focused = is_focused;
        rig.tap_button(GamepadButton::South);
        rig.frames(3);
        assert_eq!(rig.moves(), moves);
    }
}

#[test]
fn a_trackpad_scrolls_as_far_as_the_fingers_went_on_a_dense_screen() {
    let mut rig = Rig::new("last");
    let mut window = rig.app.world_mut().get_mut::<Window>(rig.window).unwrap();
    window.resolution.set_scale_factor(2.0);
    rig.resize(1280.0, 720.0);
    rig.frames(3);
    rig.press("nav-help");
    rig.point(Vec2::new(640.0, 400.0));
    rig.frames(2);
    let (unit, phase) = (bevy::input::mouse::MouseScrollUnit::Pixel, TouchPhase::Moved);
    rig.window_event(bevy::input::mouse::MouseWheel { unit, x: 0.0, y: -200.0, window: rig.window, phase });
    rig.frames(40);
    assert!((rig.get::<View>().scroll - 100.0).abs() < 1.0, "{}", rig.get::<View>().scroll);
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
    rig.press("turn moves command");
    rig.point(rig.place_of("moves"));
    rig.mouse(Pressed);
    rig.point(column);
    rig.mouse(Released);
    for way in ["more", "nav-help"] {
        rig.press(way);
        rig.click_at(column);
        rig.pause(600);
    }
    assert_eq!(rig.moves(), "-");
}

#[test]
fn a_finger_scrolls_a_page_without_pressing_it() {
    let mut rig = Rig::sized("last", PHONE);
    rig.press("new");
    let start = rig.place_of("opponent-easy");
    rig.finger(1, TouchPhase::Started, start);
    for lift in [15.0, 30.0, 45.0] {
        rig.frames(1);
        rig.finger(1, TouchPhase::Moved, start - Vec2::Y * lift);
    }
    rig.frames(1);
    rig.finger(1, TouchPhase::Ended, start - Vec2::Y * 45.0);
    rig.frames(1);
    assert!(rig.get::<View>().scroll >= 30.0, "{}", rig.get::<View>().scroll);
    assert_eq!(rig.control("opponent-medium").role, fourfold::app::Role::Toggle(true));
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
