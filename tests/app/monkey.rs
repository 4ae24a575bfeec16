//! Random input from every device. `MONKEY_INPUTS` and `MONKEY_SEED` set a longer or another run.

use crate::rig::Rig;
use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use fourfold::Random;
use fourfold::app::Controls;
use fourfold::session::COMMANDS;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::time::Instant;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn send_one_input(rig: &mut Rig, random: &mut Random) {
    let keys = [
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::ArrowUp,
        Key::ArrowDown,
        Key::Enter,
        Key::Tab,
        Key::Escape,
        Key::Backspace,
        Key::Space,
        Key::PageDown,
    ];
    let phases = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Canceled];
    let texts = [
        "a",
        "d",
        "7",
        "b2",
        "c3",
        "é?",
        "open ddcceb",
        "#game=four-patch&moves=a1b2",
        "watch easy hard",
        "jump 3",
        "games 2",
        "delete 1",
    ];
    let controls: Vec<_> =
        rig.get::<Controls>().all.iter().map(|control| (control.id.clone(), control.role.cell().is_some())).collect();
    let cells: Vec<_> = controls.iter().filter(|(_, is_cell)| *is_cell).collect();
    let anywhere = Vec2::new(random.random_range(-20.0..1400.0), random.random_range(-20.0..900.0));
    match random.random_range(0..100) {
        0..48 => cells.choose(random).into_iter().for_each(|(id, _)| rig.click(id)),
        48..54 => rig.click(&controls.choose(random).unwrap().0),
        54..60 => rig.point(anywhere),
        60..64 => rig.mouse(*[Pressed, Released].choose(random).unwrap()),
        64..74 => rig.finger(random.random_range(0..3), *phases.choose(random).unwrap(), anywhere),
        74..84 => rig.tap_key(keys.choose(random).unwrap().clone()),
        84 => rig.type_line(COMMANDS.choose(random).unwrap().name),
        85 => rig.type_line(texts.choose(random).unwrap()),
        86..94 => rig.button(*GamepadButton::all().choose(random).unwrap(), random.random_range(0..2) as f32),
        94..98 => rig.stick(*GamepadAxis::all().choose(random).unwrap(), random.random_range(-1.0..1.0)),
        98 => rig.plug(random.random_bool(0.8)),
        _ => rig.resize(anywhere.x.max(0.0), anywhere.y.max(0.0)),
    }
}

/// In MiB, on Linux.
fn resident_memory() -> Option<u64> {
    Some(std::fs::read_to_string("/proc/self/statm").ok()?.split(' ').nth(1)?.parse::<u64>().ok()? / 256)
}

/// The rig itself checks on every frame that the pieces equal the game.
#[test]
fn the_game_survives_a_monkey() {
    let (inputs, random) = (setting("MONKEY_INPUTS", 15_000), &mut fourfold::random(Some(setting("MONKEY_SEED", 1))));
    let mut rig = Rig::new("last");
    let entities_at_start = rig.app.world().entities().count_spawned();
    let (mut most_entities, mut endings, mut frames, start) = (0, 0, 0, Instant::now());
    for count in 1..=inputs {
        send_one_input(&mut rig, random);
        if random.random_bool(0.25) {
            rig.frames(1);
            frames += 1;
            most_entities = rig.app.world().entities().count_spawned().max(most_entities);
            endings += std::mem::take(&mut rig.heard)
                .lines()
                .filter(|line| line.contains(" wins with ") || line.contains("You win with "))
                .count();
        }
        if count % (inputs / 10) == 0 {
            let (memory, pace) = (resident_memory().unwrap_or(0), start.elapsed() / frames.max(1));
            println!("{count} inputs: at most {most_entities} entities, {memory} MiB, {pace:.1?} a frame");
        }
    }
    assert!(endings > 0, "no game was ever won");
    assert!(most_entities < entities_at_start + 300, "{entities_at_start} entities became {most_entities}");
}
