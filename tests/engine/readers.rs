//! Seeded mutations of good input: every reader must refuse or accept, and never panic.

use crate::table::{Table, after};
use fourfold::Random;
use fourfold::archive::{Players, Record};
use fourfold::rules::{Game, Line, MAX_TEXT_BYTES, Reader};
use fourfold::session::{Activity, COMMANDS, Event, Intent, Link, Refusal, Upkeep, english};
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
    let seeds = [
        "ddce",
        "4435",
        "b2 c3,a1",
        "-",
        "1. d1 d2 2) C1? ..",
        "[3, 3, 2] --base 0",
        "{\"moves\": [\"d1\"], \"mark\": 2}",
        "6 ....... 5 ....... 4 ....... 3 ....... 2 ...o... 1 ...x... abcdefg",
        "⚪⚪⚪⚪ ⚪⚪⚪⚪ ⚪🔴🟡⚪ ⚪⚪⚪⚪",
        "https://example.test/a/?x=1#game=four-patch&moves=b2c3&first=yellow&id=abcdefghijkl",
    ];
    for text in seeds.iter().cycle().take(50_000).map(|seed| mutated(seed, random)) {
        if let Ok(link) = Link::parse_typed(&text, Game::FourInARow) {
            assert_eq!(
                Line::parse(link.contest.game(), &link.contest.line.to_string()).as_ref(),
                Ok(&link.contest.line)
            );
            let record = link.id().map(|id| Record::new(id, link.contest.prefix(0), Players::TWO_HUMANS));
            let written = Link::address("https://example.test/", &link.contest, record.as_ref());
            let read = Link::read(&written, Reader::new(Game::FourPatch)).unwrap();
            assert_eq!((read.id(), &read.contest), (link.id(), &link.contest));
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
        // A move that is tried and found wrong ends a line that is being shown.
        let was_showing = matches!(table.session.activity(), Activity::Showing(_));
        table.session.handle(Intent::Command(text.clone()));
        let events = table.session.take_events();
        if matches!(&events[..], [Event::Refused(why)] if !(was_showing && matches!(why, Refusal::WrongMove(..)))) {
            assert_eq!(table.session.shown().line, before.line, "{text:?}");
        }
        table.think();
        assert!(
            events
                .iter()
                .any(|event| english::words(event, english::Detail::Full).is_some()
                    || matches!(event, Event::FileWanted(_)))
                || !table.words().is_empty(),
            "{text:?}"
        );
        // Four-in-a-Row's openings would make this slow.
        table.send(if table.session.shown().game() == Game::FourPatch { "last" } else { "play four-patch" });
    }
}

#[test]
fn text_past_the_limit_is_refused() {
    let text = "d".to_owned() + &" ".repeat(MAX_TEXT_BYTES);
    assert!(after("last").send(&text).contains("limit of 4096 bytes"));
    assert!(Link::read(&text, Reader::new(Game::FourInARow)).is_err() && Line::parse(Game::FourInARow, &text).is_err());
}

#[test]
fn a_mutated_save_opens_or_is_set_aside() {
    let (random, mut notices) = (&mut fourfold::random(Some(3)), 0);
    for sample in ["tests/samples/version-1", "tests/samples/version-2"].repeat(200) {
        let (folder, mut written) = (tempfile::tempdir().unwrap(), String::new());
        for file in std::fs::read_dir(sample).unwrap().map(Result::unwrap) {
            let text = mutated(&std::fs::read_to_string(file.path()).unwrap(), random);
            std::fs::write(folder.path().join(file.file_name()), &text).unwrap();
            written += &text;
        }
        let mut table = Table::at(folder.path());
        let files = std::fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
        let kept: Vec<_> = files.filter(|path| path.to_string_lossy().contains("damaged")).collect();
        assert_eq!(table.words().matches("damaged.").count(), kept.len());
        for path in kept {
            assert!(std::fs::read_to_string(path).unwrap().lines().all(|line| written.contains(line)));
            notices += 1;
        }
        let tour = "play four-patch; continue; games; export; tally; puzzle; play four-in-a-row; play; redo; status";
        assert!(table.send(tour).contains("Four-in-a-Row."));
    }
    assert!((100..400).contains(&notices), "{notices}");
}

#[test]
fn a_mutated_export_is_imported_whole_or_not_at_all() {
    let (random, mut accepted) = (&mut fourfold::random(Some(4)), 0);
    let mut table = after("last");
    for _ in 0..3000 {
        let before = table.rows().len();
        table.session.handle(Upkeep::Import(Ok(mutated(crate::backup::SAMPLE, random).into())).into());
        let is_accepted = table.words().starts_with("Imported");
        assert!(is_accepted || table.rows().len() == before);
        accepted += usize::from(is_accepted);
    }
    assert!((1000..2900).contains(&accepted), "{accepted}");
}
