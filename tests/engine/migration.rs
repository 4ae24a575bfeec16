//! Format 1, into format 2.

use crate::store::{Cramped, as_an_editor_saves, contents, copy_of_sample, names};
use crate::table::{Table, assert_has};
use fourfold::archive::ColourScheme;
use fourfold::rules::{Game, Side};
use std::fs;
use std::path::Path;

fn assert_is_the_sample(folder: &Path) {
    let mut table = Table::at(folder);
    assert_eq!(table.words(), "");
    let settings = table.session.settings();
    assert_eq!(
        (settings.theme, settings.scale, settings.volume, settings.threats),
        (ColourScheme::HighContrast, 125, 50, true)
    );
    assert_has(&table.send("status"), "Four-Patch. Red against Yellow.");
    assert_eq!((table.moves(), table.session.shown().first), ("b2c3".into(), Side::Yellow));
    let games = table.send("games");
    assert_has(&games, "You have 5 stored games.");
    assert_has(&games, "Four-in-a-Row against Hard: 0 won, 1 drawn, 1 lost; with help, 1 won, 0 drawn, 0 lost.");
    assert_has(&table.send("continue"), "You against Aggressive.");
    assert_has(&table.send("play four-in-a-row; redo"), "You play c1. Hard plays e1.");
    assert_eq!(table.send("tally"), "You 1, Hard 2, draws 1.");
    assert_eq!(table.session.archive().learning.progress(Game::FourInARow).solved, 9);
}

#[test]
fn the_sample_opens_whole_however_an_editor_saved_it_and_its_files_are_kept() {
    for folder in [copy_of_sample(1, |text| text), copy_of_sample(1, as_an_editor_saves)] {
        let before = contents(folder.path());
        assert_is_the_sample(folder.path());
        assert_eq!(names(folder.path()), ["format-1", "journal.jsonl", "journal.lock"]);
        assert_eq!(contents(&folder.path().join("format-1")), before);
    }
}

#[test]
fn a_kill_after_any_step_of_the_migration_loses_nothing() {
    for steps in 0..25 {
        let folder = copy_of_sample(1, |text| text);
        std::mem::forget(Cramped::table(folder.path(), steps));
        assert_is_the_sample(folder.path());
    }
}

#[test]
fn windows_that_migrate_at_once_agree() {
    let folder = copy_of_sample(1, |text| text);
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| drop(Table::at(folder.path()))))));
    assert_is_the_sample(folder.path());
}

#[test]
fn a_game_that_an_older_release_adds_later_is_taken_in_too() {
    let folder = copy_of_sample(1, |text| text);
    let log = fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
    Table::at(folder.path()).send("delete 1");
    let late = log.lines().last().unwrap().replace("1798762000000", "1798769000000").replace("a1b2", "d4");
    fs::write(folder.path().join("games.jsonl"), late).unwrap();
    assert_eq!(Table::at(folder.path()).rows()[..2], ["d4", "a1d4a2d3b1d2b2"]);
}

#[test]
fn a_game_that_was_logged_more_than_once_is_one_game_and_the_score_is_the_same() {
    let game = |moves| {
        format!(
            r#""game":"four-in-a-row","moves":"{moves}","red":"human","yellow":"human","first":"red","assisted":true,"started":5"#
        )
    };
    for (current, tally) in
        [("abababa", "Red 3, Yellow 0"), ("ababab", "Red 2, Yellow 0"), ("abababc", "Red 2, Yellow 0")]
    {
        let folder = tempfile::tempdir().unwrap();
        let log = ["ab", "abababa", "abababa"].map(|moves| format!("\n{{\"version\":1,{}}}", game(moves))).concat();
        let rest = r#""tally":{"red":2,"yellow":0,"draws":0},"puzzles":{"rank":0,"solved":0}"#;
        fs::write(folder.path().join("games.jsonl"), log).unwrap();
        fs::write(folder.path().join("four-in-a-row.json"), format!("{{\"current\":{{{}}},{rest}}}", game(current)))
            .unwrap();
        let mut table = Table::at(folder.path());
        assert_eq!((table.moves().as_str(), table.rows()), (current, vec!["abababa".into()]));
        assert_has(&table.send("tally"), tally);
    }
}

#[test]
fn a_damaged_file_is_kept_and_the_rest_migrates() {
    let folder = copy_of_sample(1, |text| text.replace("\"dd\"", "\"ddddddd\""));
    let mut table = Table::at(folder.path());
    assert_has(&table.words(), "One stored item is damaged.");
    assert!(table.rows().len() == 5 && contents(folder.path()).iter().any(|text| text.contains("\"ddddddd\"")));
}
