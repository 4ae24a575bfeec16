//! Every way back leads to the same places.

use crate::rig::{DESKTOP, PHONE, Rig};
use bevy::input::keyboard::Key;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use fourfold::app::{Gesture, Notices, Play, Role, Screen, Trail, View};

const WON: &str = "opponent human; a; b; a; b; a; b; a; new; d";

fn depth(rig: &Rig) -> usize {
    rig.get::<Trail>().depth(rig.get::<Play>(), rig.get::<Notices>())
}

#[test]
fn the_arrow_escape_b_back_and_done_agree() {
    let ways: [fn(&mut Rig); 5] = [
        |rig| rig.press(["dismiss", "close", "back"].into_iter().find(|id| rig.has(id)).unwrap()),
        |rig| rig.tap_key(Key::Escape),
        |rig| rig.tap_button(GamepadButton::East),
        |rig| rig.send(Gesture::Back),
        |rig| {
            if rig.screen() == Screen::Board && !rig.has("answer") {
                rig.type_line("done")
            } else {
                rig.send(Gesture::Back)
            }
        },
    ];
    let mut rig = Rig::sized("last", PHONE);
    for (presses, steps) in [
        ("review why", 2),
        ("more status", 1),
        ("menu nav-games GAME why more", 4),
        ("menu nav-games GAME earlier cell-g1", 3),
        ("menu nav-learn lesson-forks rules", 3),
        ("menu nav-puzzles themes", 2),
        ("learn openings cell-d1", 2),
        ("learn set-up cell-d1 analyse", 3),
        ("menu nav-games GAME next-error learn-this", 3),
    ] {
        let trails = ways.map(|go_back| {
            rig.stage((WON, Screen::Board));
            for id in presses.split(' ') {
                rig.press(&id.replace("GAME", &format!("game-{}", rig.get::<Play>().games()[0].id())));
                rig.think();
            }
            let step = |left| {
                go_back(&mut rig);
                rig.frames(4);
                assert_eq!(depth(&rig), left, "{presses}");
                (rig.screen(), rig.moves())
            };
            (0..steps).rev().map(step).collect::<Vec<_>>()
        });
        assert!(trails.iter().all(|trail| *trail == trails[0]), "{presses}: {trails:?}");
        assert_eq!(trails[0].last(), Some(&(Screen::Board, "d".into())));
    }
}

#[test]
fn the_status_follows_the_board() {
    let mut rig = Rig::new("opponent easy");
    rig.click("cell-d1");
    rig.tap_button(GamepadButton::Select);
    rig.settle();
    assert!(rig.control("answer").label.starts_with("Your turn. Last move: Yellow"), "{}", rig.control("answer").label);
}

#[test]
fn a_lessons_words_outlast_a_tap_on_its_board() {
    let mut rig = Rig::sized("lesson 1", PHONE);
    let words = rig.control("message").label.clone();
    rig.press("cell-g1");
    assert_eq!(rig.control("message").label, words);
}

#[test]
fn games_opens_on_its_first_page_and_its_message_goes() {
    let mut rig = Rig::sized(&format!("opponent human; {}last", "d; new; ".repeat(25)), PHONE);
    rig.press("menu nav-games older");
    rig.press(&format!("delete-{}", rig.get::<Play>().games()[21].id()));
    assert!(rig.has("message") && rig.control("newer").is_enabled);
    rig.pause(9000);
    assert!(!rig.has("message"));
    rig.press("back menu nav-games");
    assert!(!rig.control("newer").is_enabled);
    rig.press(&format!("game-{}", rig.get::<Play>().games()[0].id()));
    assert!(depth(&rig) == 0 && rig.moves() == "d" && !rig.get::<Play>().record().is_helped());
}

#[test]
fn the_sheet_keeps_the_colour_and_the_starter_and_the_way_down_it_ends_on_start() {
    let mut rig = Rig::sized("play four-patch", PHONE);
    rig.press("new opponent-aggressive second-yellow first-red four-in-a-row");
    assert!(["second-yellow", "first-red"].iter().all(|id| rig.control(id).role == Role::Toggle(true)));
    for _ in 0..30 {
        rig.tap_button(GamepadButton::DPadDown);
        rig.frames(1);
    }
    assert_eq!(rig.get::<View>().focus, "start");
}

#[test]
fn the_rules_can_be_dragged_and_space_reads_on() {
    for size in [PHONE, DESKTOP] {
        let mut rig = Rig::sized("last", size);
        rig.stage(("last", Screen::Help));
        let start = rig.place_of("rules") + Vec2::Y * 200.0;
        for (phase, lift) in [(TouchPhase::Started, 0.0), (TouchPhase::Moved, 40.0), (TouchPhase::Moved, 150.0)] {
            rig.finger(0, phase, start - Vec2::Y * lift);
            rig.frames(2);
        }
        let dragged = rig.get::<View>().scroll;
        rig.finger(0, TouchPhase::Ended, start - Vec2::Y * 150.0);
        rig.frames(60);
        let rested = rig.get::<View>().scroll;
        rig.tap_key(Key::Space);
        rig.frames(2);
        assert!(rig.screen() == Screen::Help && dragged > 50.0 && rig.get::<View>().scroll > rested, "{dragged}");
    }
}

#[test]
fn a_move_by_the_arrows_empties_the_box() {
    let mut rig = Rig::new("opponent human");
    for key in [Key::Character("a".into()), Key::ArrowUp, Key::Enter] {
        rig.tap_key(key);
        rig.frames(3);
    }
    assert_eq!((rig.moves().as_str(), rig.get::<View>().command.as_str()), ("d", ""));
}
