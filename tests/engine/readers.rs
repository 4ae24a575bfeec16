//! Seeded mutations of good input: every reader must refuse or accept, and never panic.

use crate::table::{Table, after};
use fourfold::Random;
use fourfold::rules::{Game, Line, MAX_TEXT_BYTES};
use fourfold::session::{COMMANDS, Event, Intent, Link, Players, Record};
use fourfold::store::{Folder, Store};
use rand::RngExt;
use rand::seq::IndexedRandom;

const PIECES: [&str; 22] = [
    "a",
    "d",
    "G",
    "4",
    "9",
    "b2",
    "-",
    " ",
    ",",
    "\t",
    "#",
    "=",
    "&",
    "\"",
    "é",
    "İ",
    "🙂",
    "\0",
    "255",
    "18446744073709551615",
    "null",
    "aggressive",
];

fn mutated(text: &str, random: &mut Random) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.random_range(0..3) {
        let start = text.floor_char_boundary(random.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + random.random_range(0..3));
        text.replace_range(start..end, if random.random() { PIECES.choose(random).unwrap() } else { "" });
    }
    text
}

#[test]
fn what_is_read_as_notation_or_a_link_survives_being_written_again() {
    let (random, mut accepted) = (&mut fourfold::random(Some(1)), 0);
    let seeds =
        ["ddce", "4435", "b2 c3,a1", "-", "https://example.test/a/?x=1#game=four-patch&moves=b2c3&first=yellow"];
    for text in seeds.iter().cycle().take(50_000).map(|seed| mutated(seed, random)) {
        if let Ok(link) = Link::parse(&text, Game::FourInARow) {
            assert_eq!(Line::parse(link.line.game(), &link.line.to_string()).as_ref(), Ok(&link.line));
            let written =
                Link::to(&Record::new(link.line.clone(), Players::TWO_HUMANS, link.first), "https://example.test/");
            assert_eq!(Link::parse(&written, Game::FourPatch), Ok(link));
            accepted += 1;
        }
    }
    assert!((10_000..45_000).contains(&accepted), "{accepted}");
}

#[test]
fn any_command_gets_an_answer_and_a_refused_one_changes_nothing() {
    let (random, mut table) = (&mut fourfold::random(Some(2)), after("play four-patch"));
    let extras = [
        "a1",
        "b2",
        "c3",
        "d4",
        "b3",
        "c2",
        "a2",
        "c1",
        "jump 2",
        "games 1",
        "opponent easy",
        "watch hard easy",
        "open b2a1c3",
    ];
    let seeds: Vec<_> = COMMANDS.iter().map(|command| command.name).chain(extras.repeat(3)).collect();
    for _ in 0..8000 {
        let (text, before) = (mutated(seeds.choose(random).unwrap(), random), table.session.shown().clone());
        table.session.handle(Intent::Command(text.clone()));
        let events = table.session.take_events();
        if matches!(events[..], [Event::Refused(_)]) {
            assert_eq!(table.session.shown().line, before.line, "{text:?}");
        }
        table.think();
        assert!(events.iter().any(|event| event.words().is_some()) || !table.words().is_empty(), "{text:?}");
        // Four-in-a-Row's openings would make this slow.
        table.send(if table.session.shown().game() == Game::FourPatch { "last" } else { "play four-patch" });
    }
}

#[test]
fn text_past_the_limit_is_refused() {
    let text = "d".to_owned() + &" ".repeat(MAX_TEXT_BYTES);
    assert!(after("last").send(&text).contains("limit of 4096 bytes"));
    assert!(Link::parse(&text, Game::FourInARow).is_err() && Line::parse(Game::FourInARow, &text).is_err());
}

#[test]
fn a_mutated_save_opens_or_is_set_aside() {
    let random = &mut fourfold::random(Some(3));
    for _ in 0..400 {
        let (folder, mut written) = (tempfile::tempdir().unwrap(), Vec::new());
        for file in std::fs::read_dir("tests/samples/version-1").unwrap().map(Result::unwrap) {
            written.push(mutated(&std::fs::read_to_string(file.path()).unwrap(), random));
            std::fs::write(folder.path().join(file.file_name()), written.last().unwrap()).unwrap();
        }
        let mut table = Table::new(Store::new(Folder::new(folder.path())));
        let damaged = table.words().matches("is damaged").count();
        let kept = std::fs::read_dir(folder.path())
            .unwrap()
            .map(|file| file.unwrap().path())
            .filter(|path| path.to_string_lossy().contains("damaged"));
        assert_eq!(kept.filter(|path| written.contains(&std::fs::read_to_string(path).unwrap())).count(), damaged);
        assert!(
            table
                .send("play four-patch; continue; games; export; puzzle; play four-in-a-row; play; redo; status")
                .starts_with("Four-in-a-Row.")
        );
    }
}
