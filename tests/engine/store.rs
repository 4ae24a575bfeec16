use crate::table::{Table, assert_has};
use fourfold::session::{Intent, Settings, Side, Theme};
use fourfold::store::{Folder, Store};
use std::fs;
use std::path::Path;
use tempfile::{TempDir, tempdir};

const WIN: &str = "a; b; a; b; a; b; a";

fn open(folder: &Path) -> Table {
    Table::new(Store::new(Folder::new(folder)))
}

fn copy_of_sample(convert: impl Fn(String) -> String) -> TempDir {
    let folder = tempdir().unwrap();
    for file in fs::read_dir("tests/samples/version-1").unwrap().map(Result::unwrap) {
        fs::write(folder.path().join(file.file_name()), convert(fs::read_to_string(file.path()).unwrap())).unwrap();
    }
    folder
}

fn contents(folder: &Path) -> Vec<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|file| String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).into())
        .collect()
}

#[test]
fn the_sample_of_version_1_opens_whole_however_an_editor_saved_it() {
    for folder in
        [copy_of_sample(|text| text), copy_of_sample(|text| format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")))]
    {
        let mut table = open(folder.path());
        assert_eq!(table.words(), "");
        let settings = table.session.settings();
        assert_eq!(
            (settings.theme, settings.scale, settings.volume, settings.threats),
            (Theme::HighContrast, 125, 50, true)
        );
        assert_has(&table.send("status"), "Four-Patch. Red against Yellow.");
        assert_eq!((table.moves(), table.session.shown().first), ("b2c3".into(), Side::Yellow));
        let games = table.send("games");
        assert_has(&table.send("continue"), "You against Aggressive.");
        assert_has(&table.send("play four-in-a-row; redo"), "You play c1. Hard plays e1.");
        assert_eq!((table.session.tally().yellow, table.session.puzzle_progress().solved), (2, 9));

        assert_has(&games, "You have 5 stored games.");
        assert_has(&games, "Four-in-a-Row against Hard: 0 won, 1 drawn, 1 lost; with help, 1 won, 0 drawn, 0 lost.");
    }
}

#[test]
fn everything_is_there_after_a_restart() {
    let folder = tempdir().unwrap();
    let mut table = open(folder.path());
    table.send(&format!("opponent human; {WIN}; new; d; play four-patch; opponent hard; b2"));
    table.session.handle(Intent::Configure(Settings { volume: 25, ..table.session.settings() }));
    let (patch, settings) = (table.session.shown().clone(), table.session.settings());
    // As if the program were killed: nothing more is written.
    std::mem::forget(table);

    let mut table = open(folder.path());
    assert_eq!((table.session.shown(), table.session.settings()), (&patch, settings));
    assert_has(&table.send("play four-in-a-row; last"), "Yellow at d1");
    assert_eq!(table.session.tally().red, 1);
    assert_has(&table.send("games 1"), "Review.");
    assert_eq!(table.session.studied().line.to_string(), "abababa");
}

#[test]
fn a_damaged_file_is_kept_and_the_player_is_told() {
    let good = fs::read_to_string("tests/samples/version-1/four-in-a-row.json").unwrap();
    for damage in [
        good[..40].into(),
        String::new(),
        good.replace("\"dd\"", "\"ddddddd\""),
        good.replace("hard", "aggressive"),
        "x".repeat(70_000),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("four-in-a-row.json"), &damage).unwrap();
        let mut table = open(folder.path());
        assert_has(&table.words(), "four-in-a-row.json is damaged");
        table.send("d");
        assert!(contents(folder.path()).contains(&damage));
        assert_eq!(open(folder.path()).moves(), table.moves());
    }
}

#[test]
fn a_newer_file_is_left_alone_even_if_it_arrives_during_play() {
    let (folder, newer) = (tempdir().unwrap(), r#"{"version":2,"current":"anything"}"#);
    let mut early = open(folder.path());
    fs::write(folder.path().join("four-in-a-row.json"), newer).unwrap();
    assert_has(&early.send("opponent human"), "from a newer Fourfold");
    assert_has(&open(folder.path()).words(), "from a newer Fourfold");
    early.send(WIN);
    assert_eq!(fs::read_to_string(folder.path().join("four-in-a-row.json")).unwrap(), newer);
    assert_has(&open(folder.path()).send("games"), "1 stored game.");
}

#[test]
fn a_torn_line_costs_no_other_game() {
    let folder = copy_of_sample(|text| text);
    let log = folder.path().join("games.jsonl");
    let torn = fs::read_to_string(&log).unwrap() + "\n{\"version\":1,\"game\":\"fo";
    fs::write(&log, &torn).unwrap();
    let mut table = open(folder.path());
    let words = table.send("a1; d4; a2; d3; a3; d2; a4; games");
    assert!(words.contains("6 stored games") && words.contains("damaged or from a newer Fourfold: 1."), "{words}");
    assert!(fs::read_to_string(&log).unwrap().starts_with(&torn));
}

#[test]
fn play_goes_on_when_nothing_can_be_written_and_games_are_saved_once_it_can() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("data");
    // Unlike a read-only folder, this stops root too.
    fs::write(&folder, "a file in the folder's place").unwrap();
    let mut table = open(&folder);
    assert_has(&table.send("opponent human"), "Fourfold cannot");
    assert_has(&table.send(&format!("{WIN}; new; {WIN}; games")), "2 stored games");
    fs::remove_file(&folder).unwrap();
    table.send("new");
    assert_has(&open(&folder).send("games"), "2 stored games");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_leaves_the_last_move_to_be_played_again() {
    let folder = tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("games.jsonl")).unwrap();
    assert_has(&open(folder.path()).send(&format!("opponent human; {WIN}")), "No space left");
    assert_eq!(open(folder.path()).moves(), "ababab");
}

#[test]
fn two_windows_lose_no_finished_game() {
    let folder = tempdir().unwrap();
    std::thread::scope(|scope| {
        for moves in [WIN, "g; b; g; b; g; b; g"] {
            let mut table = open(folder.path());
            scope.spawn(move || (0..15).for_each(|_| drop(table.send(&format!("opponent human; {moves}; new")))));
        }
    });
    assert_has(&open(folder.path()).send("games"), "30 stored games");
}

#[test]
fn a_game_in_progress_that_another_window_displaces_can_be_continued() {
    let folder = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| open(folder.path()));
    first.send("opponent human; a; b");
    second.send("opponent human; g");
    let mut later = open(folder.path());
    assert_eq!(later.moves(), "g");
    assert_eq!(later.send("games 1; copy moves"), "Moves: ab");
    later.send("continue; c");
    assert_eq!(later.moves(), "abc");
}

#[test]
fn an_export_lists_every_game_and_overwrites_nothing() {
    let folder = copy_of_sample(|text| text);
    assert_has(&open(folder.path()).send("export; export"), "fourfold-games-");
    let exports: Vec<_> = contents(folder.path()).into_iter().filter(|text| text.starts_with("started,")).collect();
    assert_eq!((exports.len(), exports[0].lines().count()), (2, 6));
    assert_has(&exports[0], "\n2027-01-01T00:00:00Z,four-in-a-row,human,hard,red,red,true,abababa\n");
}
