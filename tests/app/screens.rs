//! Every screen, at every size, for every way of getting about.

use crate::rig::{DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Rig, session_after};
use crate::room::MockRoom;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use fourfold::app::{Controls, FinalAct, Gesture, Layout, Notices, Play, Role, Screen, Trail, View};
use fourfold::archive::Settings;
use fourfold::session::Intent;
use std::collections::HashSet;

/// Commands that lead to a board, and then the screen to open over it.
pub type Setup = (&'static str, Screen);

pub const SETUPS: [Setup; 54] = [
    ("size 10x10; swap on; opponent human; e", Screen::Board),
    ("size 10x10; opponent human; e; e; analysis", Screen::Board),
    ("size 4x10; opponent human; a; hint", Screen::Board),
    ("size 10x4; puzzle", Screen::Board),
    ("size 9x9; open eeddcab; review; jump 4", Screen::Board),
    ("size 8x7; swap on", Screen::NewGame),
    ("size 10x10; swap on; opponent easy; a; a; a; a; a; size 5x4", Screen::Games),
    ("opponent perfect; a; a; g; g; g; b; b; suggest; last", Screen::Course),
    ("openings dc", Screen::Board),
    ("openings dc", Screen::More),
    ("openings d; drill", Screen::Board),
    ("setup; d; place yellow d", Screen::Board),
    ("setup; d; setup analyse", Screen::Board),
    ("open ddddee; review; jump 6", Screen::Board),
    ("open dc; hint", Screen::Board),
    ("play four-patch; opponent aggressive; a1; review", Screen::Board),
    ("opponent perfect; a; a; g; g; g; b; b", Screen::Board),
    ("puzzle forcing; hint", Screen::Board),
    ("play four-patch; watch aggressive perfect", Screen::NewGame),
    ("opponent human; d; d; c", Screen::Board),
    ("opponent human; d; d; undo", Screen::Board),
    ("play four-patch; opponent aggressive", Screen::Board),
    ("opponent human; a; b; a; b; a; b; a", Screen::Board),
    ("opponent friend; d", Screen::Board),
    ("opponent human; d; status", Screen::Board),
    ("open b2c3a1d4b1d1a2; review", Screen::Board),
    ("open b2c3a1d4b1d1a2; review; try", Screen::Board),
    ("open b2c3a1d4b1d1a2; review; try yellow", Screen::Board),
    ("open b2c3a1d4b1d1a2; review; why; why", Screen::Board),
    ("open ddce; back; g", Screen::Board),
    ("puzzle", Screen::Board),
    ("open ddce", Screen::Moves),
    ("open ababab; a", Screen::Games),
    ("opponent human; d", Screen::More),
    ("lesson 6", Screen::Board),
    ("lesson 1; next; a", Screen::Board),
    ("last", Screen::Course),
    ("puzzle", Screen::Themes),
    ("last", Screen::Menu),
    ("last", Screen::NewGame),
    ("last", Screen::Settings),
    ("last", Screen::Help),
    ("invite 3+3", Screen::Invite),
    ("invite 3+3", Screen::Board),
    ("invite", Screen::Confirm(FinalAct::Withdraw)),
    ("friend invites", Screen::Board),
    ("friend invites; join; friend d; e; friend d", Screen::Board),
    ("invite 1+2; friend joins", Screen::More),
    ("invite; friend joins", Screen::Confirm(FinalAct::Resign)),
    ("invite 10+5; friend joins; d; friend d; friend draw", Screen::Board),
    ("invite; friend joins; d; friend d; friend resign; friend rematch", Screen::Board),
    ("friend invites; stranger joins; friend d", Screen::Board),
    ("invite; friend joins; continue", Screen::Board),
    ("invite; friend joins; puzzle", Screen::Games),
];

impl Rig {
    /// Starts afresh in the same app, which is much quicker than making another.
    pub fn stage(&mut self, (commands, screen): Setup) {
        let mut session = session_after("last");
        session.follows = true;
        self.app.insert_resource(Play(session)).insert_resource(Trail::default()).insert_resource(Notices::default());
        self.app.insert_resource(View::default());
        let mut room = MockRoom::default();
        for command in commands.split("; ") {
            room.carry_out(command, &mut self.app.world_mut().resource_mut::<Play>());
            self.think();
        }
        self.app.world_mut().resource_mut::<Trail>().open(screen);
        self.frames(1);
        self.pause(600);
    }
}

fn open(setup: Setup, size: (f32, f32)) -> Rig {
    let mut rig = Rig::sized("last", size);
    rig.stage(setup);
    rig
}

fn pressable(rig: &Rig) -> HashSet<String> {
    rig.get::<Controls>().all.iter().filter(|control| control.takes_focus()).map(|control| control.id.clone()).collect()
}

#[test]
fn controls_are_44_pixels_apart_from_each_other_and_on_the_screen() {
    for setup in SETUPS {
        let mut rig = open(setup, DESKTOP);
        for (width, height, scale) in [
            (360., 640., 100),
            (360., 640., 200),
            (640., 360., 100),
            (740., 360., 100),
            (768., 1024., 100),
            (950., 570., 100),
            (1280., 640., 100),
            (1280., 720., 200),
            (3840., 2160., 100),
        ] {
            rig.app.world_mut().resource_mut::<Play>().handle(Intent::Configure(Settings { scale, ..default() }));
            rig.resize(width, height);
            rig.frames(3);
            let (controls, layout) = (&rig.get::<Controls>().all, rig.get::<Layout>());
            assert_eq!(controls.iter().map(|control| &control.id).collect::<HashSet<_>>().len(), controls.len());
            let is_covered = |index| controls[index..].iter().any(|control| control.id == "answer-card");
            for (index, control) in controls.iter().enumerate().filter(|(_, control)| control.takes_focus()) {
                let (rect, context) =
                    (control.rect, format!("{} of {setup:?} at {width}x{height}, {scale}%", control.id));
                // A disc's target is its whole column.
                let size = if control.role.cell().is_some() { rect.width() } else { rect.size().min_elem() };
                let least = if control.role.cell().is_some() && width.min(height) == 360.0 { 42.0 } else { 43.9 };
                // Ten columns or rows cannot be that large on a phone.
                let is_crowded = control.role.cell().is_some() && !layout.board.game.has_standard_board();
                assert!(size * layout.zoom >= if is_crowded { 26.0 } else { least }, "{context}: {size}");
                assert!(
                    rect.left() >= 0.0
                        && rect.right() <= layout.size.x
                        && (control.scrolls || rect.bottom() <= layout.size.y),
                    "{context}"
                );
                let overlapping = controls[..index].iter().enumerate().find(|&(under, other)| {
                    let is_beside = other.scrolls == control.scrolls && is_covered(under) == is_covered(index);
                    other.role != Role::Area && is_beside && other.rect.intersects(rect.shrink(0.5))
                });
                assert_eq!(overlapping, None, "{context}");
            }
        }
    }
}

#[test]
fn a_board_has_at_most_six_more_controls_and_on_a_phone_nothing_to_scroll() {
    let boards =
        SETUPS.into_iter().filter(|&(commands, screen)| screen == Screen::Board && !commands.ends_with("status"));
    for (setup, size) in boards.flat_map(|setup| [PHONE, PHONE_ON_ITS_SIDE].map(|size| (setup, size))) {
        let rig = open(setup, size);
        let mut others = pressable(&rig);
        let header = ["back", "calling", "learn", "puzzles", "rules", "menu"];
        others
            .retain(|id| !id.starts_with("cell-") && id != "command" && id != "send" && !header.contains(&id.as_str()));
        let most = if rig.get::<Play>().activities().study().is_some() { 7 } else { 6 };
        assert!(others.len() <= most && rig.get::<Controls>().scroll_limit == 0.0, "{setup:?}: {others:?}");
    }
}

#[test]
fn tab_visits_every_control_and_scrolls_it_into_view() {
    for screen in SETUPS {
        let mut rig = open(screen, PHONE);
        let mut unvisited = pressable(&rig);
        unvisited.retain(|id| !id.starts_with("cell-") || *id == rig.get::<View>().cursor);
        for _ in 0..unvisited.len() {
            rig.tap_key(Key::Tab);
            rig.frames(1);
            let focus = rig.get::<View>().focus.clone();
            assert!(rig.place_of(&focus).y < 640.0 && unvisited.remove(&focus), "{focus} of {screen:?}");
        }
        rig.tap_key(Key::Escape);
        rig.frames(1);
        assert_eq!(rig.screen(), Screen::Board);
    }
}

#[test]
fn the_d_pad_alone_reaches_every_control_and_the_end_of_every_text() {
    for (screen, size) in SETUPS.into_iter().flat_map(|screen| [(screen, PHONE), (screen, DESKTOP)]) {
        let mut rig = open(screen, size);
        let place = |rig: &Rig| (rig.get::<View>().focus.clone(), rig.get::<View>().scroll);
        let (mut reached, mut frontier, mut deepest) = (HashSet::from([place(&rig).0]), vec![place(&rig)], 0.0);
        while let Some((focus, scroll)) = frontier.pop() {
            for button in
                [GamepadButton::DPadLeft, GamepadButton::DPadRight, GamepadButton::DPadUp, GamepadButton::DPadDown]
            {
                rig.send(Gesture::Focus(focus.clone()));
                rig.send(Gesture::ScrollTo(scroll));
                rig.tap_button(button);
                rig.frames(1);
                let next = place(&rig);
                if reached.insert(next.0.clone()) | (next.0 == focus && next.1 > scroll) {
                    deepest = next.1.max(deepest);
                    frontier.push(next);
                }
            }
        }
        assert_eq!(
            pressable(&rig).difference(&reached).collect::<Vec<_>>(),
            Vec::<&String>::new(),
            "{screen:?} at {size:?}"
        );
        assert_eq!(deepest, rig.get::<Controls>().scroll_limit, "{screen:?} at {size:?}");
        rig.tap_button(GamepadButton::East);
        rig.frames(1);
        assert_eq!(rig.screen(), Screen::Board);
    }
}
