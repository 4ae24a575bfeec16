//! Two windows on one folder.

use crate::table::{Table, WIN, assert_has};
use fourfold::archive::{ColourScheme, Settings};
use fourfold::rules::Game;
use fourfold::session::Intent;
use tempfile::{TempDir, tempdir};

/// Both start after these commands. Neither looks at the folder again until it writes or is refreshed.
fn two_windows(commands: &str) -> ([Table; 2], TempDir) {
    let folder = tempdir().unwrap();
    Table::at(folder.path()).send(commands);
    ([(); 2].map(|()| Table::at(folder.path())), folder)
}

#[test]
fn two_windows_at_full_speed_lose_no_game_and_no_point() {
    let (windows, folder) = two_windows("opponent human");
    std::thread::scope(|scope| {
        for (mut table, moves) in windows.into_iter().zip([WIN, "g; b; g; b; g; b; g"]) {
            scope.spawn(move || (0..16).for_each(|_| drop(table.send(&format!("{moves}; new")))));
        }
    });
    let mut later = Table::at(folder.path());
    assert_eq!((later.rows().len(), later.send("tally")), (32, "Red 16, Yellow 16, draws 0.".into()));
}

#[test]
fn a_game_in_progress_that_another_window_displaces_can_be_continued() {
    let ([mut first, mut second], folder) = two_windows("opponent human");
    first.send("a; b");
    second.send("g");
    let mut later = Table::at(folder.path());
    assert_eq!(later.moves(), "g");
    later.send("games 1; c");
    assert_eq!(later.moves(), "abc");
}

#[test]
fn a_move_in_a_terminal_that_has_fallen_behind_is_not_played() {
    let ([mut newer, mut older], _folder) = two_windows("opponent human; a; b; a; b; a");
    newer.send("b; a; new; d");
    older.session.handle_unseen("g");
    assert_eq!(
        older.words(),
        "Another window changed the board. Last move: Red at a4. Red wins with a1, a2, a3 and a4. So your move was not played."
    );
    assert_eq!((older.rows(), older.send("tally")), (vec!["d".into(), "abababa".into()], newer.send("tally")));
}

#[test]
fn different_moves_at_one_moment_make_two_games_and_the_same_move_one() {
    for (other, rows) in [("a", &["abababa"][..]), ("g", &["abababa", "abababg"])] {
        let ([mut first, mut second], folder) = two_windows("opponent human; a; b; a; b; a; b");
        first.send("a");
        assert_eq!(second.send(other).contains("Both games are kept"), rows.len() == 2);
        assert!(second.send("new; continue; last").contains(other));
        let mut later = Table::at(folder.path());
        let mut listed = later.rows();
        listed.sort();
        assert_eq!(listed, rows);
        assert_eq!(later.send("tally"), "Red 1, Yellow 0, draws 0.");
    }
}

#[test]
fn a_hint_in_one_window_and_a_move_in_the_other_both_count() {
    let ([mut first, mut second], folder) = two_windows("opponent human; c; c; d; d");
    first.send("e");
    second.send("hint");
    let later = Table::at(folder.path());
    assert!(later.moves() == "ccdde" && second.moves() == "ccdde" && later.session.record().is_helped());
}

#[test]
fn settings_progress_and_opponents_from_both_are_kept() {
    let ([mut first, mut second], folder) = two_windows("last");
    first.session.handle(Intent::Configure(Settings { theme: ColourScheme::Light, ..Settings::default() }));
    second.session.handle(Intent::Configure(Settings { volume: 25, ..Settings::default() }));
    first.send("puzzle");
    second.send("daily");
    first.solve_puzzle();
    second.solve_puzzle();
    first.send("play four-patch; opponent hard");
    second.send("opponent easy");

    let mut later = Table::at(folder.path());
    assert_eq!(later.session.settings(), Settings { theme: ColourScheme::Light, volume: 25, ..Settings::default() });
    assert_eq!(later.session.archive().learning.progress(Game::FourInARow).solved, 2);
    assert_has(&later.send("play"), "You against Easy.");
    assert_has(&later.send("play four-patch"), "You against Hard.");
}

#[test]
fn a_window_that_follows_goes_on_to_the_next_game_but_not_to_a_link() {
    let ([mut leader, mut follower], _folder) = two_windows("opponent human");
    follower.session.follows = true;
    for (commands, moves) in [("a; b", "ab"), ("new", "-"), ("g", "g"), ("open ddce", "g"), ("continue; f", "gf")] {
        leader.send(commands);
        follower.session.refresh();
        assert_eq!(follower.moves(), moves, "{commands}");
    }
}

#[test]
fn an_idle_terminal_at_an_empty_board_takes_nobody_from_their_game() {
    for commands in ["opponent human", "status"] {
        let ([mut window, mut terminal], folder) = two_windows(commands);
        window.session.follows = true;
        window.send("d");
        let moves = window.moves();
        terminal.session.handle_unseen("play four-in-a-row");
        window.session.refresh();
        assert_eq!((window.moves(), Table::at(folder.path()).moves()), (moves.clone(), moves));
    }
}
