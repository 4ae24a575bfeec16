//! The coach, through the command box.

use crate::table::{Table, after, assert_has};
use fourfold::coach::{Goal, Puzzle};
use fourfold::rules::Game;
use fourfold::session::Activity;

#[test]
fn a_hint_gives_the_idea_and_then_the_move() {
    let mut table = after("open ccdd");
    assert_eq!(table.send("hint"), "You can win in 2. Look for a move that makes two threats at once.");
    assert!(
        table.session.coaching().hinted_move(&table.session.shown().position()).is_none()
            && table.session.record().is_helped()
    );
    assert_eq!(table.send("hint"), "Column e makes two threats at once, at b1 and f1, and wins in 2.");
    assert_eq!(table.session.coaching().hinted_move(&table.session.shown().position()).unwrap().to_string(), "e1");
    assert_has(&table.send("hint"), "Column e");
    table.send("e");
    assert!(table.session.coaching().hinted_move(&table.session.shown().position()).is_none());
}

#[test]
fn analysis_and_threats_are_off_until_asked_for_and_are_spoken() {
    let mut table = after("opponent human");
    assert!(table.session.question().is_none() && !table.session.shows_analysis());
    assert_has(&table.send("analysis"), "a loses in 20; b loses in 21; c draws; d wins in 21;");
    assert_has(&table.send("analysis; threats; a; b; a; b; a"), "Red threatens a4. Yellow has no threat.");
}

#[test]
fn a_side_line_leaves_the_game_as_it_was() {
    let mut table = after("open ddcce; back; back");
    assert_has(&table.send("g"), "Side line.");
    assert_eq!(table.moves(), "ddcg");
    assert_has(&table.send("forward"), "Move 3 of 5.");
    assert_has(&table.send("jump 9"), "only 5 moves");
    table.send("forward; forward");
    assert!(table.moves() == "ddcce" && matches!(table.session.activity(), Activity::Playing));
}

#[test]
fn a_review_finds_the_turning_point_and_lets_each_error_be_retried() {
    let mut table = after("open b2c3a1d4b1d1a2");
    let review = table.send("review");
    assert_has(&review, "The turning point was move ");
    let study = table.session.activity().study().unwrap();
    let errors = study.own_errors(&study.review(table.session.coaching()).unwrap());
    assert!(!errors.is_empty());
    for (index, &ply) in errors.iter().enumerate() {
        assert_has(&table.send("try"), &format!("Error {} of {}. At move {}", index + 1, errors.len(), ply + 1));
        let error = table.session.studied().line.moves()[ply];
        assert_has(&table.send(&error.to_string()), "Not that one.");
        let position = table.session.shown().position();
        let analysis = fourfold::solver::Solver::default().analyze(&position, &Default::default()).unwrap();
        for sound in analysis.sound_moves().iter() {
            let words = table.send(&sound.to_string());
            assert!(
                words.contains("Yes.") && (words.contains("Perfect plays") || table.session.shown().is_over()),
                "{words}"
            );
            table.send("undo");
        }
    }
    assert_has(&table.send("try"), "last error");
}

fn puzzle(table: &Table) -> Puzzle {
    table.session.archive().puzzle(table.session.game()).expect("a puzzle in hand").puzzle.clone()
}

#[test]
fn puzzles_get_harder_with_success_and_easier_after_a_slip() {
    let (mut table, mut depths) = (after("puzzle"), Vec::new());
    for _ in 0..14 {
        let goal = puzzle(&table).goal;
        let moves = table.solve_puzzle();
        // The defence is the most stubborn, so a win takes as long as was said.
        assert!(goal == Goal::WinIn(moves as u8) || (goal, moves) == (Goal::Save, 1));
        depths.extend((goal != Goal::Save).then_some(moves));
        table.send("new");
    }
    assert!(depths.is_sorted() && depths[0] == 2 && depths.last() == Some(&7), "{depths:?}");

    let before = table.session.archive().progress(Game::FourInARow);
    let wrong = (table.session.shown().position().moves() - puzzle(&table).solution.bit()).first().unwrap();
    assert_has(&table.send(&wrong.letter().to_string()), "Not that one.");
    assert_has(&table.send("review"), "Solve the puzzle first");
    table.solve_puzzle();
    assert_eq!(
        (
            table.session.archive().progress(Game::FourInARow).rank,
            table.session.archive().progress(Game::FourInARow).solved
        ),
        (before.rank - 1, 15)
    );
}

#[test]
fn the_daily_puzzle_counts_once_and_leaves_the_game_alone() {
    let mut table = after("opponent human; d");
    for _ in 0..2 {
        table.send("daily");
        table.solve_puzzle();
    }
    assert!(table.session.has_solved_daily() && table.session.archive().progress(Game::FourInARow).solved == 1);
    table.send("play");
    assert_eq!(table.moves(), "d");
}
