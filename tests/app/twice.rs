//! A second press that nobody meant reaches nothing that the first one did not.

use crate::rig::{DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Rig};
use crate::screens::SETUPS;
use bevy::input::keyboard::Key;
use bevy::input::touch::TouchPhase;
use bevy::prelude::{GamepadButton, Vec2};
use bevy_egui::egui;
use fourfold::app::Control;
use fourfold::app::{Action, Controls, Gesture, Layout, Play, Screen, View};
use fourfold::protocol::ActKind;
use fourfold::session::{Destination, Hint, Intent, LiveIntent, Upkeep, english};

/// All that a press can change, as a player meets it.
fn outcome(rig: &Rig) -> impl PartialEq + std::fmt::Debug + use<> {
    let play = rig.get::<Play>();
    let controls = rig.get::<Controls>().all.iter().filter(|control| control.takes_focus());
    let controls: Vec<_> = controls.map(|control| (control.id.clone(), control.label.clone(), control.role)).collect();
    (rig.screen(), rig.moves(), play.settings(), english::versus(play.shown().players), play.games().len(), controls)
}

fn click_every_control_twice(size: (f32, f32)) {
    let mut rig = Rig::sized("last", size);
    for setup in SETUPS {
        rig.stage(setup);
        let is_tried = |id: &str| !id.starts_with("cell-") || id == "cell-b2";
        let controls = rig.get::<Controls>().all.iter().filter(|control| control.takes_focus());
        let once_only = controls.filter(|control| !control.action.as_ref().is_some_and(Action::repeats));
        let ids: Vec<_> = once_only.map(|control| control.id.clone()).filter(|id| is_tried(id)).collect();
        for id in &ids {
            rig.stage(setup);
            // A stored game has another id each time.
            let id = &id
                .split_once('-')
                .filter(|(kind, _)| ["game", "delete"].contains(kind))
                .map_or_else(|| id.clone(), |(kind, _)| format!("{kind}-{}", rig.get::<Play>().games()[0].id()));
            rig.scroll_to(id);
            let place = rig.place_of(id);
            rig.click_at(place);
            rig.frames(1);
            let mut session = rig.app.world_mut().resource_mut::<Play>();
            while let Some(question) = session.question() {
                let monitor = Default::default();
                SOLVER
                    .with_borrow_mut(|solver| question.think(solver, &monitor, |answer| session.accept(answer)))
                    .unwrap();
            }
            rig.pause(360);
            let after_one = outcome(&rig);
            rig.click_at(place + 5.0);
            rig.frames(2);
            assert_eq!(outcome(&rig), after_one, "{id} of {setup:?}");
        }
    }
}

thread_local! {
    /// Thinking is done on the spot, so that it takes none of the gap between two clicks.
    static SOLVER: std::cell::RefCell<fourfold::solver::Solver> = Default::default();
}

#[test]
fn every_control_on_a_phone() {
    click_every_control_twice(PHONE);
}

#[test]
fn every_control_on_a_phone_on_its_side() {
    click_every_control_twice(PHONE_ON_ITS_SIDE);
}

#[test]
fn every_control_on_a_desktop() {
    click_every_control_twice(DESKTOP);
}

#[test]
fn stepping_past_either_end_of_a_game_presses_nothing_else() {
    for (size, by_key) in [PHONE, PHONE_ON_ITS_SIDE, DESKTOP].into_iter().flat_map(|size| [(size, false), (size, true)])
    {
        let mut rig = Rig::sized("opponent human; d; d; c; back", size);
        for (id, moves) in [("earlier", "-"), ("later", "ddc")] {
            let place = rig.place_of(id);
            rig.send(Gesture::Focus(id.into()));
            for gap in [100, 100, 400, 700, 700] {
                if by_key {
                    rig.tap_key(Key::Enter)
                } else {
                    rig.click_at(place)
                }
                rig.pause(gap);
            }
            assert_eq!((rig.moves().as_str(), rig.get::<View>().focus.as_str(), rig.place_of(id)), (moves, id, place));
        }
    }
}

#[test]
fn one_enter_too_many_after_a_sheet_or_a_redo_plays_no_move() {
    for (way, id, moves) in [("new", "start", "-"), ("undo", "redo", "d"), ("more", "close", "d")] {
        let mut rig = Rig::new("opponent human; d");
        rig.press(way);
        rig.send(Gesture::Focus(id.into()));
        for _ in 0..2 {
            rig.tap_key(Key::Enter);
            rig.pause(200);
        }
        assert_eq!(rig.moves(), moves, "{id}");
    }
}

#[test]
fn a_double_click_gives_one_step_of_a_hint() {
    let mut rig = Rig::new("play four-patch; opponent human; a1");
    for _ in 0..2 {
        rig.click("hint");
        rig.pause(200);
    }
    rig.think();
    assert!(rig.get::<Play>().coaching().hint_given() > Hint::None && rig.control("hint").label == "Show move");
    assert_eq!(rig.get::<Play>().coaching().hinted_move(&rig.get::<Play>().shown().position()), None);
}

#[test]
fn resigning_takes_a_second_press_somewhere_else() {
    for size in [PHONE, PHONE_ON_ITS_SIDE, DESKTOP] {
        let mut rig = Rig::sized("last", size);
        rig.stage(("invite; friend joins; d; friend d", Screen::Board));
        let has_resigned = |rig: &Rig| rig.get::<Play>().live_on_board().unwrap().is_unsent(&ActKind::Resign);
        for id in ["more", "resign"] {
            let place = rig.place_of(id);
            rig.press(id);
            let under = rig.get::<Controls>().at((place / rig.get::<Layout>().zoom).to_array().into(), 0.0);
            assert!(under.is_none_or(|control| control.id != "confirm") && !has_resigned(&rig), "{size:?}");
        }
        assert_eq!(rig.get::<View>().focus, "cancel");
        rig.press("confirm");
        assert!(has_resigned(&rig) && rig.control("title").label == "Sending…");
    }
}

#[test]
fn only_the_same_spot_key_or_button_within_half_a_second_is_an_echo() {
    let mut rig = Rig::sized("opponent human", PHONE);
    let edge = rig.place_of("cell-c1").midpoint(rig.place_of("cell-d1"));
    rig.finger(7, TouchPhase::Started, rig.place_of("turn"));
    for place in
        [rig.place_of("cell-d5"), rig.place_of("cell-d3"), edge + Vec2::X * 3.0, edge - Vec2::X * 3.0, edge - 5.0]
    {
        rig.finger(1, TouchPhase::Started, place);
        rig.finger(1, TouchPhase::Ended, place);
        rig.pause(100);
    }
    assert_eq!(rig.moves(), "dddc");
    let presses: [fn(&mut Rig); 2] = [|rig| rig.tap_key(Key::Enter), |rig| rig.tap_button(GamepadButton::South)];
    for press in [presses[0], presses[0], presses[1], presses[1]] {
        press(&mut rig);
        rig.pause(100);
    }
    assert_eq!(rig.moves(), "dddccc");
}

fn ends_replaces_or_erases(control: &Control) -> bool {
    match &control.action {
        Some(Action::Do(Intent::Go(to))) => {
            matches!(to, Destination::Start(_) | Destination::Game(_) | Destination::Opponent(_))
        }
        Some(Action::Do(Intent::Live(intent))) => {
            !matches!(intent, LiveIntent::Resume(_) | LiveIntent::Act(ActKind::Rematch))
        }
        Some(Action::Do(intent)) => {
            matches!(intent, Intent::New | Intent::Games(Upkeep::Delete(_) | Upkeep::ResetTally))
        }
        _ => false,
    }
}

/// The ids of such controls that have come where another of `before` could be pressed.
fn traps(rig: &Rig, before: &[Control]) -> Vec<String> {
    let now = rig.get::<Controls>();
    let in_place_of = |old: &Control| {
        let places = [-0.4, 0.0, 0.4].map(|across| old.rect.center() + old.rect.size() * egui::vec2(across, 0.0));
        let mut new = places.into_iter().filter_map(|place| now.at(place, 0.0));
        new.find(|new| new.id != old.id && ends_replaces_or_erases(new))
            .map(|new| format!("{} under {}", new.id, old.id))
    };
    before.iter().filter(|old| old.takes_focus() && old.role.cell().is_none()).filter_map(in_place_of).collect()
}

#[test]
fn nothing_that_ends_replaces_or_erases_comes_up_under_the_finger() {
    for size in [PHONE, PHONE_ON_ITS_SIDE, (950.0, 570.0), DESKTOP] {
        let mut rig = Rig::sized("last", size);
        for start in ["a; b; a; b; a; b", "a; b; a; b; a; b; a; undo", "a; b; a; b; a; b; status"] {
            rig.stage(("opponent human", Screen::Board));
            start
                .split("; ")
                .for_each(|command| rig.app.world_mut().resource_mut::<Play>().handle(Intent::Command(command.into())));
            rig.frames(2);
            let before = rig.get::<Controls>().all.clone();
            rig.type_line("a");
            rig.frames(4);
            assert!(rig.has("rematch") && traps(&rig, &before).is_empty(), "{:?} at {size:?}", traps(&rig, &before));
        }
        for setup in SETUPS.into_iter().filter(|&(_, screen)| screen == Screen::Board) {
            for id in ["more", "menu", "new", "withdraw", "decline", "dismiss"] {
                rig.stage(setup);
                let Some(pressed) = rig.get::<Controls>().get(id).cloned() else { continue };
                rig.press(id);
                assert_eq!(traps(&rig, &[pressed]), Vec::<String>::new(), "{setup:?} at {size:?}");
            }
        }
    }
}
