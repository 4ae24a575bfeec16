//! The coach, through the command box.

use crate::puzzles::puzzle;
use crate::table::{after, assert_has};
use fourfold::coach::Goal;
use fourfold::rules::{Game, Side};
use fourfold::session::Activity;

#[test]
fn a_hint_gives_the_idea_and_then_the_move() {
    let mut table = after("open ccdd");
    assert_eq!(table.send("hint"), "You can win in 2. Look for an open three that wins at a1 or e1.");
    assert!(
        table.session.coaching().hinted_move(&table.session.shown().position()).is_none()
            && table.session.record().is_helped()
    );
    assert_eq!(table.send("hint"), "Column b makes an open three, winning at a1 or e1. It wins in 2.");
    assert_eq!(table.session.coaching().hinted_move(&table.session.shown().position()).unwrap().to_string(), "b1");
    assert_has(&table.send("hint"), "Column b");
    table.send("b");
    assert!(table.session.coaching().hinted_move(&table.session.shown().position()).is_none());
}

#[test]
fn analysis_and_threats_are_off_until_asked_for_and_are_spoken() {
    let mut table = after("opponent human");
    assert!(table.session.question().is_none() && !table.session.shows_analysis());
    assert_has(&table.send("analysis"), "a loses in 20; b loses in 21; c draws; d wins in 21;");
    assert_has(
        &table.send("analysis; threats; a; b; a; b; a"),
        "Red threatens to win now, at a4. Yellow has no threat.",
    );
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
    assert_has(&table.send("review; errors"), "The turning point was move ");
    let study = table.session.activities().study().unwrap();
    let review = study.review(table.session.coaching()).unwrap();
    let errors = review.errors().filter(|grade| grade.verdict().changes_outcome());
    let errors: Vec<_> = errors.map(|grade| grade.position.ply()).collect();
    assert!(!errors.is_empty());
    for ply in errors {
        let commands = format!("jump {}; try {}", ply + 1, Side::Red.after(ply).id());
        assert_has(&table.send(&commands), &format!("At move {}", ply + 1));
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
}

#[test]
fn try_again_asks_the_side_starts_at_the_error_on_show_and_goes_through_every_key_moment() {
    let mut table = after("open aeadaaadgdgegd; review; jump 13");
    assert_eq!(table.send("try"), "Which side were you, red or yellow?");
    assert_has(&table.send("Red"), "Error 1 of 2. At move 13, Red chose column g. Best play would beat you");
    assert_has(&table.send("a"), "Not that one. Column a does not block Yellow's threat at d4.");
    assert_has(&table.send("try"), "Error 2 of 2. At move 9");
    assert_has(&table.send("try back"), "At move 13");
    assert_has(&table.send("done"), "Move 13 of 14.");
    assert_has(&table.send("jump 14; try"), "Error 1 of 2. At move 9");
    assert_has(&table.send("try; d"), "Yes. Column d blocks the threat at d4.");
    assert_has(&table.send("try"), "That was the last one.");
    assert_has(&after("opponent easy; a; a; review").send("try"), "Error ");
}

#[test]
fn a_review_opens_with_its_story_and_can_list_and_visit_all_errors() {
    let mut table = after("open aeadaaadgdgegd");
    let review = table.send("review");
    assert_has(&review, "Review. Yellow won with the threat at d4, made at move 10. Red did not block it.");
    assert_has(&review, "The key moments are moves 9, 12 and 13. There were 7 more errors.");
    assert_eq!(table.moves(), "aeadaaadgdgegd");
    let errors = table.send("errors");
    assert!(errors.contains("move 13, by Red, oversight at g3") && errors.matches("% accurate").count() == 2);
    assert_has(
        &table.send("next; next"),
        "Yellow plays e2. Key moment 2 of 3. Oversight: column e misses the win at d4.",
    );
    assert_has(&table.send("previous"), "Move 9 of 14.");
    assert_has(&after("watch perfect perfect").send("review"), "Nobody made an error.");
}

#[test]
fn comments_name_the_fault_and_no_merit() {
    for (moves, comment) in [
        ("aabbccg", "Blunder: column g misses the win at d1."),
        ("ddeeffa", "Oversight: column a misses the win at c1."),
        ("ebdgdecfddeebdccceccbdef", "Blunder: column f loses in 5."),
        ("ddddee", "Blunder: column e loses in 2. Red can reply c1. That makes an open three, winning at b1 or f1."),
    ] {
        let words = after(&format!("open {moves}; review")).send(&format!("jump {}", moves.len()));
        assert!(words.contains(comment) && !words.contains("threatens"), "{words}");
    }
    assert!(!after("open deeedddeedbbbadgg").send("hint").contains("under"));
    assert_has(&after("open ddddbaec").send("hint"), "Try column c.");
}

#[test]
fn why_shows_a_line_and_the_better_one_and_leaves_everything_as_it_was() {
    let mut table = after("open ddddee; review; jump 6");
    let words = table.send("why");
    assert_has(&words, "The line has 4 moves. Yellow plays e2.");
    assert_has(&table.send("forward; forward; forward"), "Red wins with");
    assert_has(&table.send("forward"), "This is the better line.");
    assert_has(&table.send("done; why; next"), "This is the better line.");
    assert_has(&table.send("done"), "Move 6 of 6.");

    let mut table = after("opponent human; c; c; d; d");
    assert_has(&table.send("why"), "The line has 3 moves");
    table.send("forward; g");
    assert!(table.moves() == "ccddg" && table.session.record().is_helped());
}

#[test]
fn why_after_a_wrong_move_does_not_give_a_puzzle_away() {
    let mut table = after("puzzle");
    let solution = puzzle(&table).solution;
    let wrong = (table.session.shown().position().moves() - solution.bit()).first().unwrap();
    let words = table.send(&wrong.to_string()) + &table.send("why");
    assert!(words.contains("The line has") && !words.contains("better"), "{words}");
    table.send("done");
    table.solve_puzzle();
    assert_has(&table.send("why"), &format!("You play {solution}"));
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
    assert!(depths.is_sorted() && depths[0] == 1 && depths.last() == Some(&7), "{depths:?}");

    let before = table.session.archive().learning.progress(Game::FourInARow);
    let wrong = (table.session.shown().position().moves() - puzzle(&table).solution.bit()).first().unwrap();
    assert_has(&table.send(&wrong.letter().to_string()), "Not that one.");
    assert_has(&table.send("review"), "Solve the puzzle first");
    table.solve_puzzle();
    assert_eq!(
        (
            table.session.archive().learning.progress(Game::FourInARow).rank,
            table.session.archive().learning.progress(Game::FourInARow).solved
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
    assert!(
        table.session.has_solved_daily() && table.session.archive().learning.progress(Game::FourInARow).solved == 1
    );
    table.send("play");
    assert_eq!(table.moves(), "d");
}
