//! Export and import.

use crate::store::{contents, copy_of_sample};
use crate::table::{Table, WIN, after, assert_has};
use fourfold::archive::MAX_IMPORT_BYTES;
use fourfold::session::{Ending, Upkeep};

pub const SAMPLE: &str = "started,game,red,yellow,first,result,assisted,moves,id,ended,given,link
2027-01-01T00:00:00Z,four-in-a-row,human,medium,red,red,false,abababa,aaaaaaaaaaaa,2027-01-01T00:05:00Z,none,
2027-01-01T00:10:00Z,four-patch,human,human,yellow,unfinished,true,b2c3,bbbbbbbbbbbb,,red,bbbbbbbbbbbb
";

pub fn import(table: &mut Table, file: impl Into<Vec<u8>>) -> String {
    table.session.handle(Upkeep::Import(Ok(file.into())).into());
    table.words()
}

pub fn export(table: &mut Table) -> String {
    let words = table.send("export");
    std::fs::read_to_string(words.split_once("Your games are saved as ").unwrap().1.trim_end_matches('.')).unwrap()
}

#[test]
fn an_export_lists_every_game_and_overwrites_nothing() {
    let folder = copy_of_sample(1, |text| text);
    assert_has(&Table::at(folder.path()).send("export; export"), "fourfold-games-");
    let exports: Vec<_> = contents(folder.path()).into_iter().filter(|text| text.starts_with("started,")).collect();
    assert_eq!((exports.len(), exports[0].lines().count()), (2, 6));
    assert_has(&exports[0], "\n2027-01-01T00:00:00Z,four-in-a-row,human,hard,red,red,true,abababa,");
}

#[test]
fn games_move_to_another_device_whole_and_only_once() {
    let (from, to) = (copy_of_sample(2, |text| text), tempfile::tempdir().unwrap());
    let (mut old, mut new) = (Table::at(from.path()), Table::at(to.path()));
    let file = export(&mut old);
    assert_eq!(import(&mut new, file.clone()), "Imported 7 games.");
    assert_eq!((export(&mut new), new.send("games")), (file.clone(), old.send("games")));
    for table in [&mut old, &mut new] {
        assert_eq!(import(table, file.clone()), "Imported 0 games. Here already: 7.");
    }
    new.send("games 3; d4");
    assert_eq!(import(&mut old, export(&mut new)), "Imported 0 games. Brought up to date: 1. Here already: 6.");
    assert_eq!((import(&mut new, file), old.rows()), ("Imported 0 games. Here already: 7.".into(), new.rows()));
}

#[test]
fn an_import_does_not_play_again_what_was_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::at(folder.path());
    table.send("opponent human; d; e; new; continue");
    let file = export(&mut table);
    table.send("undo");
    assert_eq!((import(&mut table, file), table.moves()), ("Imported 0 games. Here already: 1.".into(), "d".into()));
}

#[test]
fn an_export_of_format_1_has_no_ids_and_still_adds_each_game_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::at(folder.path());
    table.send(&format!("opponent human; {WIN}; new; new; {WIN}; new; d; new"));
    let cut = |line: &str| line.split(',').take(8).collect::<Vec<_>>().join(",") + "\n";
    let file: String = export(&mut table).lines().map(cut).collect();
    assert_eq!(import(&mut table, file.clone()), "Imported 0 games. Here already: 3.");
    let mut other = after("last");
    assert_eq!(import(&mut other, file.clone()), "Imported 3 games.");
    assert_eq!((import(&mut other, file), other.rows()), ("Imported 0 games. Here already: 3.".into(), table.rows()));
}

#[test]
fn a_file_as_a_spreadsheet_saves_it_gives_the_same_games() {
    let games_of = |file: String| {
        let mut table = after("last");
        assert_eq!(import(&mut table, file.clone()), "Imported 2 games.", "{file}");
        table.send("games") + &table.send("tally")
    };
    let each_line = |change: &dyn Fn(Vec<&str>) -> String| {
        SAMPLE.lines().map(|line| change(line.split(',').collect()) + "\n").collect::<String>()
    };
    for file in [
        format!("\u{feff}\r\n{}\r\n,,,\r\n", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace('\n', "\r").to_uppercase(),
        format!("sep=;\nMy games, 2027\n{}", SAMPLE.replace(',', ";")),
        SAMPLE.replace(',', "\t"),
        SAMPLE.replace(',', ", ").replace("T00", " 00").replace('Z', ""),
        each_line(&|values| values.iter().rev().map(|value| format!("\"{value}\",")).collect::<String>() + "note"),
    ] {
        assert_eq!(games_of(file), games_of(SAMPLE.into()));
    }
}

#[test]
fn a_bad_file_is_refused_whole_with_its_cause() {
    for (file, cause) in [
        (SAMPLE.replace("b2c3", "b2b2").into_bytes(), "line 3: move 2: square b2 is taken"),
        (SAMPLE.replace("medium", "aggressive").into(), "line 2: Four-in-a-Row has no level"),
        (
            SAMPLE.replace("2027-01-01T00:10:00Z", "01/02/2027").into(),
            "line 3: \"01/02/2027\" is a date in a spreadsheet's local form",
        ),
        (SAMPLE.replace("moves", "steps").into(), "no column \"moves\""),
        (vec![0xff, 0xfe, b's', 0], "not UTF-8"),
        (Vec::new(), "no column \"started\""),
        (vec![b' '; MAX_IMPORT_BYTES + 1], "limit of 128 MiB"),
        (SAMPLE.replace("b2c3", "b2b2").replace('\n', "\r\n").into(), "line 3: move 2"),
        (SAMPLE.replace("b2c3", "b2b2").replace('\n', "\r\r").into(), "line 5: move 2"),
        (SAMPLE[..SAMPLE.find("c3").unwrap()].into(), "line 3: the row is cut off"),
        (SAMPLE.replacen("result", "Moves", 1).into(), "the header has the column \"moves\" twice"),
        (SAMPLE.replace("abababa", "abab").into(), "line 2: \"abab\" cannot be in the column moves"),
    ] {
        let mut table = after("last");
        assert_has(&import(&mut table, file), cause);
        assert!(table.rows().is_empty());
    }
}

#[test]
fn headings_may_be_reworded_and_dates_have_an_offset() {
    let file = "Started,Game,Red,Yellow,First,Assisted,Moves,Rated Result,rated-against\n\
        2027-01-01T01:30:00+01:30,four-in-a-row,human,hard,red,true,abababa,Loss,hard\n";
    let mut table = after("last");
    import(&mut table, file);
    let game = table.session.games()[0];
    assert_eq!((game.started(), game.rated().unwrap().result), (1_798_761_600_000, Ending::Loss));
}

#[test]
fn a_deleted_game_stays_deleted_however_long_ago_that_was() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::at(folder.path());
    table.send(&format!("opponent human; {}last", format!("{WIN}; new; ").repeat(25)));
    let file = export(&mut table);
    table.send(&["delete 1"; 24].join("; "));
    let words = import(&mut Table::at(folder.path()), file);
    assert_eq!(words, "Imported 0 games. Here already: 1. Deleted here, and so left out: 24.");
}

#[test]
fn an_export_of_125000_games_is_taken_back() {
    let row = "2027-01-01T00:00:00Z,four-in-a-row,human,hard,red,false,aaaaaabbbbbbcccccceddddddeeeeeffffffgggggg\n";
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::at(folder.path());
    import(&mut table, "started,game,red,yellow,first,assisted,moves\n".to_owned() + &row.repeat(125_000));
    let file = export(&mut table);
    assert!(file.len() > 16 << 20);
    assert_eq!(import(&mut after("last"), file), "Imported 125000 games.");
}

#[test]
fn a_friends_export_of_a_live_game_is_the_game_that_is_here_already() {
    let file = |id, friend| {
        let header = "started,game,red,yellow,first,assisted,moves,id,given,kind";
        format!("{header}\n2027-01-01T10:00:00Z,four-in-a-row,human,human,red,false,abababa,{id},{friend},live\n")
    };
    let mut table = after("last");
    assert_eq!(import(&mut table, file("aaaaaaaaaaaa", "yellow")), "Imported 1 game.");
    assert_eq!(import(&mut table, file("bbbbbbbbbbbb", "red")), "Imported 0 games. Here already: 1.");
}
