//! Every screen, at every size, for every way of getting about.

use crate::rig::Rig;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use fourfold::app::{Controls, Gesture, Layout, Page, Play, View};
use fourfold::archive::Settings;
use fourfold::session::Intent;
use std::collections::HashSet;

/// Commands that lead to a screen, and then the page to open.
const SCREENS: [(&str, Page); 9] = [
    ("open ddce", Page::Board),
    ("play four-patch; opponent aggressive", Page::Board),
    ("open b2c3a1d4b1d1a2; review", Page::Board),
    ("open ddce; back; g", Page::Board),
    ("puzzle", Page::Board),
    ("open ababab; a", Page::Games(0)),
    ("last", Page::Menu),
    ("last", Page::Settings),
    ("last", Page::Help),
];

fn open((commands, page): (&str, Page)) -> Rig {
    let mut rig = Rig::new(commands);
    rig.app.world_mut().resource_mut::<View>().open(page);
    rig.settle();
    rig
}

fn pressable(rig: &Rig) -> HashSet<String> {
    rig.get::<Controls>()
        .all
        .iter()
        .filter(|control| control.action.is_some())
        .map(|control| control.id.clone())
        .collect()
}

#[test]
fn controls_are_44_pixels_apart_from_each_other_and_on_the_screen() {
    for screen in SCREENS {
        let mut rig = open(screen);
        for (width, height, scale) in [
            (360., 640., 100),
            (360., 640., 200),
            (740., 360., 100),
            (768., 1024., 100),
            (950., 570., 100),
            (1280., 720., 100),
            (1280., 720., 200),
            (3840., 2160., 100),
        ] {
            rig.app.world_mut().resource_mut::<Play>().handle(Intent::Configure(Settings { scale, ..default() }));
            rig.resize(width, height);
            rig.frames(3);
            let (controls, layout) = (&rig.get::<Controls>().all, rig.get::<Layout>());
            assert_eq!(controls.iter().map(|control| &control.id).collect::<HashSet<_>>().len(), controls.len());
            for (index, control) in controls.iter().enumerate().filter(|(_, control)| control.action.is_some()) {
                let (rect, context) =
                    (control.rect, format!("{} of {screen:?} at {width}x{height}, {scale}%", control.id));
                // A disc's target is its whole column.
                let size = if control.role.cell().is_some() { rect.width() } else { rect.size().min_elem() };
                let is_cramped = scale == 200 && control.role.cell().is_some() && width == 360.0;
                assert!(size * layout.zoom >= 43.99 || is_cramped, "{context}: {size}");
                assert!(
                    rect.left() >= 0.0
                        && rect.right() <= layout.size.x
                        && (control.scrolls || rect.bottom() <= layout.size.y),
                    "{context}"
                );
                let overlapping = controls[..index]
                    .iter()
                    .find(|other| other.scrolls == control.scrolls && other.rect.intersects(rect.shrink(0.5)));
                assert_eq!(overlapping, None, "{context}");
            }
        }
    }
}

#[test]
fn tab_visits_every_control_and_scrolls_it_into_view() {
    for screen in SCREENS {
        let mut rig = open(screen);
        rig.resize(360.0, 640.0);
        rig.frames(3);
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
        assert_eq!(rig.get::<View>().page, Page::Board);
    }
}

#[test]
fn the_d_pad_alone_reaches_every_control_and_the_end_of_every_text() {
    for (screen, size) in SCREENS.into_iter().flat_map(|screen| [(screen, (360.0, 640.0)), (screen, (1280.0, 720.0))]) {
        let mut rig = open(screen);
        rig.resize(size.0, size.1);
        rig.frames(3);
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
        assert_eq!(deepest, rig.get::<View>().scroll_limit, "{screen:?} at {size:?}");
        rig.tap_button(GamepadButton::East);
        rig.frames(1);
        assert_eq!(rig.get::<View>().page, Page::Board);
    }
}
