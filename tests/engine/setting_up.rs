//! Setting up a position piece by piece.

use crate::backup::{export, import};
use crate::naive;
use crate::table::{Table, after, assert_has};
use fourfold::rules::{Contest, Game, Side};

#[test]
fn any_position_of_a_game_can_be_set_up_column_by_column_and_played() {
    let random = &mut fourfold::random(Some(1));
    for index in 0..40 {
        let game = Game::ALL[index % 2];
        let wanted = Contest::of(naive::quiet_line(game, 1 + index / 4, random), Side::BOTH[index / 2 % 2]);
        let mut table = after(&format!("play {}; setup", game.rules().id()));
        for cell in wanted.position().occupied().iter() {
            table.send(&format!("place {} {cell}", wanted.side_at(cell).unwrap().id()));
        }
        table.send(&format!("setup {}; setup play", wanted.side_to_move().id()));
        let shown = table.session.shown();
        assert_eq!((shown.board(), shown.players.lone_human()), (wanted.board(), Some(wanted.side_to_move())));
        assert!(shown.side_to_move() == wanted.side_to_move() && table.session.record().is_helped());
    }
}

#[test]
fn a_board_that_no_game_reaches_is_refused_with_its_cause_and_kept() {
    let mut table = after("opponent human; c; setup; d; d");
    assert_has(&table.send("setup play"), "Red has 2, and Yellow has 0.");
    assert_has(&table.send("erase d; place yellow d; setup yellow; setup analyse"), "only with Red to move");
    assert_has(&table.send("place red d5"), "The top of that column is d3, not d5.");
    assert_has(&table.send("setup clear; undo; status"), "Column d, from the bottom: red, yellow.");
    assert_has(&table.send("setup red; setup analyse"), "Analysis for Red: a loses");
    assert_has(&table.send("d; done; heights"), "d 2");
    table.send("done");
    assert!(table.moves() == "c" && !table.session.record().is_helped() && !table.session.settings().analysis);
}

#[test]
fn the_moves_that_only_set_a_position_up_are_never_graded_listed_or_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    Table::at(folder.path()).send("setup; a; b; c; place yellow; a; b; c");
    let mut table = Table::at(folder.path());
    table.session.launch(Default::default());
    assert_eq!(table.send("setup play; undo"), "There is nothing to undo.");
    assert!(table.send("status").contains("No moves yet.") && table.send("last") == "No moves yet.");
    assert_eq!(table.send("review"), "There are no moves to review.");
    assert_eq!(table.send("d; moves"), "1 move: Red d1.");

    let mut elsewhere = after("last");
    assert_eq!(import(&mut elsewhere, export(&mut table)), "Imported 1 game.");
    for table in [&mut table, &mut elsewhere] {
        let words = table.send("games 1");
        assert!(words.contains("which was there from the start") && words.contains("Nobody made an error."), "{words}");
        assert_eq!(table.send("jump 1; back"), "This is the start of the game.");
        assert_eq!(table.moves().len(), 6);
    }
}

#[test]
fn a_set_up_outlasts_a_detour_and_analysing_the_game_in_progress_is_help() {
    let mut table = after("opponent human; d; d; setup; d; place yellow d; lesson 1; done; setup");
    assert!(table.send("heights").contains("d 2") && !table.session.record().is_helped());
    table.send("setup analyse");
    assert!(table.session.record().is_helped());
    assert_has(&table.send("c; setup play"), "You are Yellow.");
}
