//! The swap rule.

use fourfold::archive::backup;
use fourfold::rules::Side;
use fourfold::session::Upkeep;

use crate::cli::output;
use crate::table::{Table, after, assert_has};

#[test]
fn the_second_player_may_take_the_first_move_once_and_only_then() {
    assert_has(&after("opponent human; d").send("swap"), "without the swap rule");
    let mut table = after("swap on; opponent human");
    assert_has(&table.send("swap"), "only be the answer to the first move");
    assert_has(&table.send("d"), "or swap to take that piece");
    assert_has(&table.send("swap"), "Yellow swaps, and the piece at d1 is now yellow. Red to move.");
    assert_has(&table.send("swap"), "only be the answer to the first move");
    assert_has(&table.send("a; d; a; d; a; d"), "Yellow wins");
    assert_has(&table.send("new"), "Yellow starts");
}

#[test]
fn a_swap_is_undone_and_redone_as_a_move_is() {
    let mut table = after("swap on; opponent human; d; swap; c");
    let whole = table.session.shown().clone();
    assert_has(&table.send("undo; undo"), "Took back the swap. Yellow to move.");
    table.send("undo");
    assert_eq!((table.moves().as_str(), table.session.shown().side_to_move()), ("-", Side::Red));
    assert_has(&table.send("redo; redo; redo; moves"), "Red d1, Yellow swaps, Red c1");
    assert_eq!(*table.session.shown(), whole);
    assert_has(&table.send("undo; undo; c; redo"), "nothing to redo");

    let mut table = after("swap on; opponent perfect; new");
    let opened = table.session.shown().clone();
    table.send("swap; undo");
    assert_eq!(*table.session.shown(), opened);
    let mut friend = after(&after("swap on; opponent friend; e").link());
    assert_has(&friend.send("swap; undo; undo"), "nothing to undo");
    assert!(friend.session.offers_swap());
}

#[test]
fn the_coach_knows_that_the_first_move_may_be_swapped() {
    let mut table = after("swap on; opponent human");
    assert_has(&table.send("hint"), "leads to a draw");
    assert_has(&table.send("analysis"), "c draws; d loses in 21");
    assert_has(&table.send("analysis; d; hint"), "Swap. With best play, whoever has that piece wins.");
    assert_has(
        &table.send("swap; d; review"),
        "The opening d1 was not fair, since its owner wins. Yellow was right to swap.",
    );
    assert_has(&table.send("jump 1"), "Red plays d1. Yellow swaps.");
    let words = after("swap on; opponent human; e; d; review").send("errors");
    assert!(!words.contains("move 1"), "{words}");
    assert!(!after("swap on; opponent human; a").send("hint").contains("Swap."));
}

#[test]
fn perfect_takes_a_winning_first_move_leaves_a_losing_one_and_opens_with_a_draw() {
    assert_has(&after("swap on; opponent perfect").send("d"), "Perfect swaps");
    assert_has(&after("swap on; opponent perfect").send("a"), "Perfect plays");
    let table = after("swap on; opponent perfect; new");
    assert!(["c", "e"].contains(&table.moves().as_str()) && table.session.offers_swap());
    assert_has(&output("play --size 9x9 --swap --level hard --seed 1", "e\n"), "Hard swaps");
}

#[test]
fn a_swap_goes_by_link_as_a_move_does_and_no_link_takes_it_back() {
    let mut red = after("size 9x8; swap on; opponent friend; e");
    let first_link = red.link();
    let mut yellow = after(&first_link);
    assert_has(&yellow.send("swap"), "Type copy for the link to send.");
    assert_has(&red.send(&yellow.link()), "Yellow swapped, and has e1. Your turn.");
    red.send("d");
    yellow.send(&red.link());
    yellow.send(&first_link);
    assert_eq!(yellow.session.shown().contest, red.session.shown().contest);
    assert_eq!((red.rows(), yellow.rows()), (vec!["ed".to_owned()], vec!["ed".to_owned()]));
    assert_has(&yellow.send(&red.link().replace("first=yellow", "first=red").replace("taken", "on")), "second game");
}

#[test]
fn a_swap_survives_a_restart_and_an_export() {
    let folder = tempfile::tempdir().unwrap();
    Table::at(folder.path()).send("swap on; opponent human; d; swap");
    let mut table = Table::at(folder.path());
    assert_has(&table.send("last"), "Yellow swapped");
    let mut elsewhere = after("last");
    elsewhere.session.handle(Upkeep::Import(Ok(backup::export(&table.session.archive().games, &[]).into())).into());
    assert_eq!(elsewhere.session.games()[0].row(), table.session.shown());
}

#[test]
fn a_line_from_the_start_of_a_swapped_game_has_no_swap() {
    let mut table = after("swap on; opponent human; d");
    assert_has(&table.send("analysis"), "Swap. With best play");
    assert_has(&table.send("swap; a; jump 0; status"), "Red to move");
    let words = table.send("c");
    assert!(words.contains("Red plays c1") && !words.contains("swaps"), "{words}");
    table.send("jump 2");
    assert_eq!((table.session.shown().swapped, table.session.shown().first), (true, Side::Yellow));
}
