//! The journal, and what happens when it is damaged or cannot be written.

use crate::table::{Table, WIN, assert_has};
use fourfold::archive::{ColourScheme, Settings};
use fourfold::session::Intent;
use fourfold::store::{Entry, Exchange, Folder, JOURNAL, Shelf, Store};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fs, io};
use tempfile::{TempDir, tempdir};

pub fn copy_of_sample(version: u8, convert: impl Fn(String) -> String) -> TempDir {
    let folder = tempdir().unwrap();
    for file in fs::read_dir(format!("tests/samples/version-{version}")).unwrap().map(Result::unwrap) {
        fs::write(folder.path().join(file.file_name()), convert(fs::read_to_string(file.path()).unwrap())).unwrap();
    }
    folder
}

pub fn as_an_editor_saves(text: String) -> String {
    format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"))
}

pub fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

pub fn contents(folder: &Path) -> Vec<String> {
    names(folder).iter().map(|name| fs::read_to_string(folder.join(name)).unwrap_or_default()).collect()
}

/// A folder that takes only so many more entries, as when the disk fills or the program is killed.
pub struct Cramped(Folder, Arc<Mutex<usize>>);

impl Cramped {
    pub fn table(folder: &Path, room: usize) -> (Table, Arc<Mutex<usize>>) {
        let room = Arc::new(Mutex::new(room));
        (Table::new(Store::new(Self(Folder::new(folder), room.clone()))), room)
    }

    fn take_room(&mut self, wanted: usize) -> usize {
        let mut room = self.1.lock().unwrap();
        let taken = wanted.min(*room);
        *room -= taken;
        taken
    }
}

impl Shelf for Cramped {
    fn exchange(&mut self, writes: &[Entry]) -> io::Result<Exchange> {
        match self.take_room(writes.len()) {
            taken if taken == writes.len() => self.0.exchange(writes),
            0 => Err(io::ErrorKind::StorageFull.into()),
            taken => self.0.exchange(&writes[..taken]).and(Err(io::ErrorKind::StorageFull.into())),
        }
    }

    fn set_aside(&mut self, entries: &[Entry]) -> io::Result<String> {
        self.0.set_aside(entries)
    }

    fn export(&mut self, name: &str, text: &str) -> io::Result<String> {
        self.0.export(name, text)
    }

    fn read_format_1(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.read_format_1(name)
    }

    fn retire_format_1(&mut self, names: &[&str]) -> io::Result<()> {
        let taken = self.take_room(names.len());
        self.0.retire_format_1(&names[..taken])
    }
}

#[test]
fn the_sample_of_version_2_opens_whole_however_an_editor_saved_it() {
    for folder in [copy_of_sample(2, |text| text), copy_of_sample(2, as_an_editor_saves)] {
        let mut table = Table::at(folder.path());
        assert_eq!(table.words(), "");
        assert_eq!((table.session.settings().theme, table.session.settings().scale), (ColourScheme::HighContrast, 125));
        assert_eq!(table.rows(), ["dd", "abababa", "a1b2", "a1d4a2d3b1d2b2", "dd", "dadadad", "abababa"]);
        table.session.launch(Default::default());
        assert_has(&table.words(), "Red to play");
        assert_eq!(table.send("play; tally"), "You 0, Friend 0, draws 0.");
        assert_has(&table.send("continue; redo"), "Yellow wins");
        assert_has(&table.send("restore"), "You against Hard: draw");
        assert_eq!(table.send("opponent hard; tally"), "You 1, Hard 2, draws 1.");
        assert_has(&table.send("themes"), "win: 2 of 3 clean");
        assert_has(&table.send("lesson"), "The centre; 2 of 9 steps done");
        assert_has(&table.send("puzzle errors"), "you chose column e");
    }
}

#[test]
fn the_sample_of_format_3_opens_whole() {
    let folder = copy_of_sample(3, as_an_editor_saves);
    let mut table = Table::at(folder.path());
    assert_eq!(table.words(), "");
    table.session.launch(Default::default());
    assert_has(&table.words(), "Lesson 2: Forks.");
    assert_has(&table.send("games"), "Friend to move, by links");
    assert_has(&table.send("restore"), "Restored: Red against Yellow: unfinished");
    assert_has(&table.send("restore"), "The reset is undone. Four-in-a-Row: Red 1");
    assert_has(&table.send("live"), "3+3");
    assert_has(&table.send("play four-in-a-row; themes"), "defence: 0 of 1 clean");
    assert_has(&table.send("puzzle errors"), "you chose column e");
    table.send("puzzle stacked");
    assert!(table.moves() == "ddecdcdeeccd" && table.session.settings().threats);
}

#[test]
fn everything_is_there_after_a_kill() {
    let folder = tempdir().unwrap();
    let mut table = Table::at(folder.path());
    table.send(&format!("opponent human; {WIN}; new; d; play four-patch; opponent hard; b2"));
    table.session.handle(Intent::Configure(Settings { volume: 25, ..table.session.settings() }));
    let (patch, settings) = (table.session.record().clone(), table.session.settings());
    std::mem::forget(table);

    let mut table = Table::at(folder.path());
    assert_eq!((table.session.record(), table.session.settings()), (&patch, settings));
    assert_has(&table.send("play four-in-a-row; last"), "Yellow at d1");
    assert_eq!(table.send("tally"), "Red 1, Yellow 0, draws 0.");
    assert_has(&table.send("games 1"), "Review.");
    assert_eq!(table.session.studied().line.to_string(), "abababa");
}

#[test]
fn a_damaged_line_is_kept_and_told_of_once_and_costs_no_other_game() {
    let good = fs::read_to_string("tests/samples/version-2/journal.jsonl").unwrap();
    let game = good.lines().find(|line| line.contains("dadadad")).unwrap().replace("game/", "game/x");
    for damage in [game[..60].into(), game.clone(), game.replace("dadadad", "ddddddd"), "x".repeat(70_000)] {
        let folder = copy_of_sample(2, |text| text + &damage);
        let mut table = Table::at(folder.path());
        assert_has(&table.words(), "One stored item is damaged.");
        assert!(contents(folder.path()).contains(&format!("{damage}\n")));
        table.send("play; d");
        let mut later = Table::at(folder.path());
        assert_eq!((later.words(), later.rows().len(), later.moves()), (String::new(), 7, table.moves()));
    }
}

#[test]
fn what_a_newer_fourfold_wrote_is_left_alone_even_if_it_arrives_during_play() {
    let (folder, newer) = (tempdir().unwrap(), "{\"version\":4,\"key\":\"settings\",\"value\":\"anything\"}\n");
    let mut early = Table::at(folder.path());
    fs::write(folder.path().join(JOURNAL), newer).unwrap();
    assert_has(&early.send("threats"), "from a newer Fourfold");
    early.send(&format!("threats; opponent human; {WIN}"));
    let mut later = Table::at(folder.path());
    assert_has(&later.words(), "from a newer Fourfold");
    let journal = fs::read_to_string(folder.path().join(JOURNAL)).unwrap();
    assert!(journal.starts_with(newer) && journal.matches("settings").count() == 1 && later.rows().len() == 1);
}

#[test]
fn an_entry_that_is_not_understood_is_neither_set_aside_nor_written_over() {
    let folder = tempdir().unwrap();
    Table::at(folder.path()).send("opponent human; threats; d");
    let journal = fs::read_to_string(folder.path().join(JOURNAL)).unwrap();
    let last = |key: &str| journal.lines().rfind(|line| line.contains(key)).unwrap();
    for strange in [
        last("game/").replace("\"moves\"", "\"dimensions\":3,\"moves\""),
        last("game/").replace("four-in-a-row", "five-in-a-row"),
        last("settings").replace("\"scale\"", "\"mascot\":\"owl\",\"scale\""),
        r#"{"version":3,"key":"tournament/1","value":{}}"#.into(),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(JOURNAL), format!("{strange}\n")).unwrap();
        let mut table = Table::at(folder.path());
        assert_has(&table.words(), "from a newer Fourfold");
        table.send(&format!("analysis; analysis; opponent human; {WIN}"));
        assert_eq!(
            (table.rows().len(), names(folder.path())),
            (1, vec!["journal.jsonl".into(), "journal.lock".into()])
        );
        let key = strange.split('"').nth(5).unwrap();
        let lines: Vec<_> =
            contents(folder.path())[0].lines().filter(|line| line.contains(key)).map(String::from).collect();
        assert_eq!(lines, [strange]);
    }
}

#[test]
fn play_goes_on_when_nothing_can_be_written_and_all_is_saved_once_it_can() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("data");
    // Unlike a read-only folder, this stops root too.
    fs::write(&folder, "a file in the folder's place").unwrap();
    let mut table = Table::at(&folder);
    assert_has(&table.send("opponent human"), "Fourfold cannot");
    assert_has(&table.send(&format!("{WIN}; new; {WIN}; games")), "2 stored games");
    assert_has(&table.send("export"), "The export failed");
    fs::remove_file(&folder).unwrap();
    assert_has(&table.send("new"), "Saving works again");
    assert_has(&Table::at(&folder).send("games"), "2 stored games");
}

#[test]
fn after_a_full_disk_clears_quitting_saves_the_game_in_progress() {
    let folder = tempdir().unwrap();
    let (mut table, room) = Cramped::table(folder.path(), 0);
    assert_has(&table.send("opponent human"), "cannot save");
    assert_eq!(table.send("a; b"), "Yellow plays b1.");
    *room.lock().unwrap() = usize::MAX;
    drop(table);
    assert_eq!(Table::at(folder.path()).moves(), "ab");
}

#[test]
#[cfg(target_os = "linux")]
fn a_really_full_disk_is_named() {
    let folder = tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join(JOURNAL)).unwrap();
    assert_has(&Table::at(folder.path()).send("d"), "No space left");
}

#[test]
fn the_journal_stays_short_and_a_window_that_slept_through_that_misses_nothing() {
    let folder = tempdir().unwrap();
    let [mut busy, mut sleeper] = [(); 2].map(|()| Table::at(folder.path()));
    sleeper.send("play four-patch; opponent human; a1");
    (0..250).for_each(|_| drop(busy.send(&format!("opponent human; {WIN}; new"))));
    assert!(fs::metadata(folder.path().join(JOURNAL)).unwrap().len() < 400_000);
    sleeper.send("b2");
    assert_eq!(sleeper.rows().len(), 250);
    assert_eq!(Table::at(folder.path()).send("play four-patch; copy moves"), "Moves: a1b2");
    assert_eq!(names(folder.path()), ["journal.jsonl", "journal.lock"]);
}

#[test]
fn a_bad_byte_anywhere_in_a_games_last_line_leaves_the_moves_before_it() {
    let source = tempdir().unwrap();
    Table::at(source.path()).send("opponent human; d; d; c; e");
    let journal = fs::read_to_string(source.path().join(JOURNAL)).unwrap();
    for version in ["\"version\":2", "\"version\":3"] {
        let journal = journal.replace("\"version\":3", version);
        let moves = journal.find("ddce").unwrap();
        let start = journal[..moves].rfind('\n').unwrap() + 1;
        for (index, byte) in
            (start..moves + journal[moves..].find('\n').unwrap()).flat_map(|at| [(at, b'z'), (at, 0xff)])
        {
            let (folder, mut bytes) = (tempdir().unwrap(), journal.clone().into_bytes());
            bytes[index] = byte;
            fs::write(folder.path().join(JOURNAL), bytes).unwrap();
            for _ in 0..2 {
                let table = Table::at(folder.path());
                let games = table.session.archive().games.all().map(|game| game.scene().line.to_string());
                assert_eq!(games.filter(|moves| moves.starts_with("ddc")).count(), 1, "{}", &journal[start..=index]);
            }
        }
    }
}
