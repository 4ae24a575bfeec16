//! Browsing the openings, and drilling them.

use crate::naive::Legal;
use crate::table::{Table, after, assert_has};
use fourfold::archive::Drill;
use fourfold::coach::{Theme, branches};
use fourfold::rules::{Game, Line};
use fourfold::session::Activity;
use fourfold::solver::{Monitor, Solver};

#[test]
fn forgiveness_is_the_share_of_next_moves_that_keep_the_outcome() {
    let (solver, monitor) = (&mut Solver::default(), &Monitor::default());
    for moves in ["-", "c", "dd", "bdd", "ddddddc", "ababab"] {
        let position = Line::parse(Game::FourInARow, moves).unwrap().position();
        for branch in branches(&position, solver, monitor).unwrap() {
            let after = position.after(branch.cell);
            let replies = after.moves().iter().map(|reply| solver.analyze(&after.after(reply), monitor).unwrap().0);
            let kept: Vec<_> = replies.flatten().map(|(_, score)| score.outcome() >= branch.score.outcome()).collect();
            let share = (100 * kept.iter().filter(|&&is_kept| is_kept).count()).checked_div(kept.len()).unwrap_or(100);
            assert_eq!(branch.forgiveness, (branch.score.0 >= 0).then_some(share as u8), "{moves}, {}", branch.cell);
        }
    }
}

#[test]
fn browsing_shows_the_players_own_record_and_leaves_their_game_alone() {
    let mut table = after("opponent perfect");
    while !table.session.shown().is_over() {
        let first = table.session.shown().position().moves().first().unwrap();
        table.send(&first.to_string());
    }
    let words = table.send("new; new; c; openings");
    let game = table.session.record().clone();
    assert_has(&words, "Column d wins, and is 38% forgiving.");
    assert_has(&words, "Columns a, b, f and g lose. With column a, you won 0, drew 0 and lost 1.");
    assert_has(&table.send("d; d; back"), "Column d loses in 20.");
    assert_has(&table.send("forward; d; d; d; d; c; c; c"), "The openings end after 8 moves");
    table.send("done");
    assert_eq!(*table.session.record(), game);

    table.send(&format!("openings {}", game.scene().line));
    assert!(table.session.record().is_helped());
}

#[test]
fn a_game_of_the_other_kind_is_not_lost_from_the_way_back() {
    let mut table = after("play four-patch; opponent human; a1; openings; opponent easy; continue");
    assert_eq!(table.moves(), "a1");
    assert_has(&table.send("watch easy easy"), "Easy against Easy.");
}

#[test]
fn an_early_hint_offers_the_openings_at_its_position_and_play_goes_on_from_one() {
    let mut table = after("open dc");
    assert_has(&table.send("hint"), "Type openings");
    assert_has(&table.send("openings"), "Column f wins");
    assert_has(&table.send("f; openings play"), "You are Yellow.");
    assert!(table.moves() == "dcf" && table.session.record().is_helped());
    assert!(!after("open ccdd").send("hint").contains("openings"));
}

fn drill(table: &Table, moves: &str) -> Drill {
    table.session.archive().learning.drills.get(&Line::parse(Game::FourInARow, moves).unwrap()).unwrap().clone()
}

#[test]
fn either_side_is_drilled_in_order_and_each_position_then_rests() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::at(folder.path());
    assert_has(&table.send("drill"), "No opening is due.");
    assert_has(&table.send("openings dcf; drill red"), "Red to play. Find a move that keeps the win.");
    assert_has(&table.send("c"), "Not that one.");
    table.send("d; next");
    assert_eq!(table.moves(), "dc");
    assert_has(&table.send("g"), "Solved.");
    assert_has(&table.send("next"), "That was the last opening that is due. Red plays f1.");
    assert_has(&table.send("openings d; drill"), "Yellow to play. Best play would beat you");
    assert_has(&table.send("a"), "Not that one. Column a loses sooner");
    assert_has(&table.send("d"), "Solved. Column d holds out longest.");

    let mut table = Table::at(folder.path());
    assert!(table.session.archive().learning.waiting_drills(Game::FourInARow, Theme::Openings).is_empty());
    table.send("puzzle");
    assert!(matches!(table.session.activity(), Activity::Exercising(_)) && table.moves().len() > 3);

    let mut learnt = drill(&table, "dc");
    let mut rests = Vec::new();
    while !learnt.is_solved {
        rests.push(learnt.due() - learnt.since);
        learnt.times_set += 1;
        learnt.note_solved(true);
    }
    assert!(rests.len() == 6 && rests.is_sorted_by(|a, b| a < b), "{rests:?}");
    learnt.note_solved(false);
    assert_eq!(learnt.due() - learnt.since, rests[0]);
}

#[test]
fn an_opening_that_went_wrong_in_a_game_becomes_a_drill() {
    let mut table = after("opponent perfect");
    while !table.session.shown().is_over() {
        let last = table.session.shown().position().moves().iter().last().unwrap();
        table.send(&last.to_string());
    }
    table.send("suggest; drill");
    assert_eq!(table.moves(), "-");
}
