//! Boards from 4x4 to 10x10.

use std::collections::HashMap;

use fourfold::archive::backup;
use fourfold::coach::{Finding, Review};
use fourfold::opponents::{self, Level, Opponent};
use fourfold::rules::{Game, Line, Position, Size};
use fourfold::session::Upkeep;
use fourfold::solver::{Limits, Monitor, Outlook, Score, Solver, random_opening};
use serde_json::Value;

use crate::cli::{output, run};
use crate::naive::{Grid, groups};
use crate::table::{Table, WIN, after, assert_has};

fn game(size: &str) -> Game {
    Game::in_a_row(size.parse().unwrap())
}

#[test]
fn the_rules_and_the_scores_of_every_size_equal_plain_minimax() {
    let (random, mut solver) = (&mut fourfold::random(Some(1)), Solver::default());
    for size in Size::all() {
        assert_eq!(Game::in_a_row(size).rules().groups().len(), groups(Game::in_a_row(size)).len(), "{size}");
        let mut known = HashMap::new();
        for free in [7, 8, 9, 10, 11, 12] {
            let line = random_opening(size, usize::from(size.cell_count()) - free, random);
            let (position, grid) = (line.position(), Grid::of(&line));
            assert_eq!(position.moves().iter().collect::<Vec<_>>(), grid.moves());
            for (cell, score) in solver.analyze(&position, &Monitor::default()).unwrap().0 {
                assert_eq!(score.0, -grid.after(cell).score(&mut known), "{size} {line} {cell}");
            }
            assert_eq!(Line::parse(line.game(), &line.to_string()).unwrap(), line);
            assert_eq!(serde_json::from_value::<Position>(serde_json::json!(position)).unwrap(), position);
        }
    }
}

#[test]
fn the_small_empty_boards_have_their_published_values() {
    // From John Tromp's table: the second player wins 6x4 on move 24, and 8x4 on move 32.
    for (size, score) in
        [("4x4", 0), ("5x4", 0), ("6x4", -1), ("7x4", 0), ("8x4", -1), ("5x5", 0), ("6x5", 0), ("4x8", 0)]
    {
        assert_eq!(output(&format!("solve --size {size}"), "-\n"), format!("- {score}\n"), "{size}");
    }
}

#[test]
fn a_size_is_read_as_people_write_it_and_a_bad_one_is_named() {
    for text in ["size 8x7", "SIZE 8X7", "size 8×7", "size 8 by 7"] {
        assert_has(&after("last").send(text), "Four-in-a-Row 8x7.");
    }
    for (text, cause) in [
        ("size 3x7", "from 4 to 10"),
        ("size 8", "columns and then the rows"),
        ("play four-patch; size 5x5", "always 4x4"),
    ] {
        assert_has(&after("last").send(text), cause);
    }
    assert_has(&after("size 10x5").send("1"), "use a to j");
    assert_has(&after("size 9x5; opponent human").send("9"), "plays i1");
    assert_has(&run("solve --size 11x4", "").1, "from 4 to 10");
    assert_has(&run("review --size 6x5 #game=four-in-a-row&moves=a&size=8x7", "").1, "8x7, not Four-in-a-Row 6x5");
}

#[test]
fn another_size_keeps_the_game_that_was_left_and_has_its_own_top_level_score_and_rating() {
    let mut table = after("opponent perfect; d");
    let usual = table.session.shown().clone();
    assert_has(&table.send("size 9x9"), "You against Master");
    assert_has(&table.send("opponent perfect"), "choose easy, medium, hard, master");
    assert_has(&table.send("size 5x4"), "You against Perfect");
    table.send("continue");
    assert_eq!(*table.session.shown(), usual);
    table.send(&format!("size 8x8; opponent human; {WIN}"));
    assert_has(&table.send("tally"), "draws 0");
    assert_ne!(table.send("tally"), table.send("size 7x6; tally"));
    assert_has(&table.send("size 6x5; rating"), "no Four-in-a-Row 6x5 rating yet");
}

#[test]
fn the_course_and_the_openings_stay_on_the_usual_board() {
    let mut table = after("size 9x8; lesson 1");
    assert_eq!(table.session.game(), Game::FourInARow);
    table.send("done; openings d; openings play");
    assert_eq!(table.session.game(), Game::FourInARow);
    assert_has(&after("size 9x8; lesson 1").send("new"), "9x8");
}

#[test]
fn a_game_on_the_largest_board_survives_a_restart_a_link_and_an_export() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::at(folder.path());
    table.send("size 10x10; opponent human; j; j; j; j; j; j; j; j; j; j; i");
    let (link, scene) = (table.link(), table.session.shown().clone());
    assert_has(&link, "&size=10x10");
    assert_has(&table.send("cell j10"), "j10, yellow");
    drop(table);
    let mut table = Table::at(folder.path());
    assert_eq!((table.words(), table.session.shown()), (String::new(), &scene));
    assert_eq!(after(&link).session.shown().contest, scene.contest);
    let mut elsewhere = after("last");
    elsewhere.session.handle(Upkeep::Import(Ok(backup::export(&table.session.archive().games, &[]).into())).into());
    assert_eq!(elsewhere.session.games()[0].row(), &scene);
}

#[test]
fn every_size_has_a_rated_ladder_and_puzzles() {
    for game in Size::all().map(Game::in_a_row) {
        let levels = Opponent::all(game).iter().chain(Opponent::rungs(game));
        assert!(levels.clone().all(|opponent| opponents::rating(game, opponent.level).is_some()), "{game:?}");
        assert!(levels.clone().any(|opponent| opponent.level == Level::strongest(game)));
    }
    for size in ["4x4", "5x4", "4x10", "10x4", "8x7", "10x10"] {
        let mut table = after(&format!("size {size}"));
        for command in ["puzzle", "daily", "puzzle open-three", "puzzle plan"] {
            table.send(command);
            assert_eq!(table.session.game(), game(size));
            table.solve_puzzle();
        }
    }
}

#[test]
fn what_an_estimate_calls_proved_is_true() {
    let (random, solver, mut proved) = (&mut fourfold::random(Some(2)), &mut Solver::default(), 0);
    for size in ["8x5", "9x4", "5x9"].repeat(2) {
        let line = random_opening(game(size).size(), 28, random);
        let review = Review::within(std::time::Duration::ZERO, &line, solver, &Monitor::default());
        assert!(review.is_complete() && review.proved_from().is_some());
        for guess in review.guesses.iter().filter(|guess| guess.position.ply() >= 14) {
            let analysis = solver.analyze(&guess.position, &Monitor::default()).unwrap();
            for &(cell, outlook) in &guess.estimate.0 {
                if let Outlook::Proved(score) = outlook {
                    assert_eq!(Some(score), analysis.score_of(cell), "{size} {line} {cell}");
                    proved += 1;
                }
            }
            if let Finding::MissesWin(_) = guess.finding() {
                assert!(analysis.score_of(guess.better()) > Some(Score::DRAW));
            }
        }
    }
    assert!(proved > 20, "{proved}");
}

#[test]
fn on_a_large_board_the_coach_says_what_is_only_an_estimate() {
    let mut table = after("size 9x9; opponent human; e; e");
    assert_has(&table.send("hint"), "By estimate, column");
    assert_has(&table.send("analysis"), "with percentages as estimates");
    assert_has(&table.send("analysis; why"), "too large to solve in time");
    let words = table.send("d; d; c; a; b; review");
    for part in
        ["Red won with the threat at b1", "could have avoided that", "proved from move 6", "Move 4 allows or misses"]
    {
        assert_has(&words, part);
    }
    assert!(!words.contains("Nobody made an error") && !table.send("errors").contains("accurate"));
    assert!(!table.send("errors").contains("No error is proved"));
    assert_has(&table.send("jump 4"), "Column d loses in 2. Red can reply");
    assert_has(&table.send("why"), "The line has 4 moves.");
    assert_has(&table.send("jump 1"), "Estimate: column e");
    let grades: Value = serde_json::from_str(&output("review --json --size 9x9 eeddcab", "")).unwrap();
    assert!(
        grades[0]["verdict"].is_null() && grades[0]["score"].is_null() && grades[0]["estimate"]["percent"].is_u64()
    );
    assert_eq!(grades[3]["cause"]["kind"], "open-three");
}

#[test]
fn the_rows_that_suit_a_player_follow_the_board() {
    let suits_starter = |size: &str, cell| game(size).size().suits_starter(game(size).parse_cell(cell).unwrap());
    assert_eq!(
        ["7x6", "8x8", "9x9", "6x5", "8x7"].map(|size| suits_starter(size, "a3")),
        [true, true, true, false, false]
    );
}

#[test]
fn a_time_limit_gives_what_is_known_and_goes_on() {
    let (answers, errors, status) = run("solve --size 9x9 --time-limit 50ms", "-\nababab\n");
    assert_eq!((answers.as_str(), status), ("- ?\nababab 38\n", 1));
    assert_has(&errors, "line 1: it was not solved within 50ms");
    assert_has(&run("analyze --size 9x9 --time-limit 1", "ababa\n").0, "ababa ? -38 -38");
    let monitor = Monitor::within(Limits { nodes: Some(1000), time: None });
    assert!(Solver::default().score(&Position::new(game("10x10")), &monitor).is_err());
}
