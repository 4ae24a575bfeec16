//! The rules and the solver, as another program uses them.

use fourfold::rules::{Cell, Cells, Game, Line, Position};
use fourfold::solver::{Book, Limits, Monitor, Options, Score, Solver, Stopped};
use rand::RngExt;
use serde_json::json;
use std::time::Duration;

#[test]
fn no_cell_is_taken_for_another() {
    assert_eq!((Cell::new(10, 0), Cell::new(0, 10), Cell::new(255, 255)), (None, None, None));
    assert!(serde_json::from_str::<Cell>("64").is_err());
    for game in Game::ALL {
        for cell in (0..100).filter_map(|index| Cell::new(index / 10, index % 10)) {
            let (played, mut line) = (Position::new(game).play(cell), Line::new(game));
            assert_eq!(played.is_ok(), game.rules().cells().contains(cell));
            assert_eq!(line.play(cell).map(|_| line.position()), played);
        }
    }
}

#[test]
fn only_a_position_that_a_game_reaches_is_deserialised() {
    for moves in ["-", "ddc", "abababa"] {
        let position = Line::parse(Game::FourInARow, moves).unwrap().position();
        assert_eq!(serde_json::from_value::<Position>(json!(position)).unwrap(), position);
    }
    let random = &mut fourfold::random(Some(1));
    let noise = std::iter::repeat_with(|| (random.random(), random.random())).take(200);
    for (mover, waiter) in [(0_u64, 2_u64), (1, 0), (1, 1), (2, 1), (0, 1 << 56)].into_iter().chain(noise) {
        let value = json!({ "game": "four-in-a-row", "mover": mover, "waiter": waiter });
        assert!(serde_json::from_value::<Position>(value).is_err(), "{mover} {waiter}");
    }
}

#[test]
fn the_book_knows_nothing_of_four_patch() {
    assert_eq!(Book::built_in().score(&Position::new(Game::FourPatch)), None);
}

#[test]
fn a_limit_stops_a_search_and_the_solver_goes_on() {
    let mut solver = Solver::new(Options { threads: 2, table_mb: 8, book: Book::default() }).unwrap();
    let (hard, easy) = (Position::new(Game::FourInARow), Line::parse(Game::FourInARow, "ccdd").unwrap().position());
    let counted = Monitor::within(Limits { nodes: Some(100_000), time: Some(Duration::MAX) });
    assert_eq!(solver.score(&hard, &counted), Err(Stopped));
    assert!((100_000..102_000).contains(&counted.nodes()), "{}", counted.nodes());
    let timed = Monitor::within(Limits { nodes: None, time: Some(Duration::from_millis(5)) });
    assert_eq!(solver.outcome(&hard, &timed), Err(Stopped));
    assert_eq!(solver.score(&easy, &Monitor::default()), Ok(Score(18)));
}

#[test]
fn extreme_arguments_get_true_answers() {
    let (mut solver, monitor) =
        (Solver::new(Options { threads: 0, table_mb: 0, book: Book::default() }).unwrap(), Monitor::default());
    assert!(Solver::new(Options { table_mb: usize::MAX, ..Options::default() }).is_err());
    for (game, moves) in [(Game::FourInARow, "-"), (Game::FourInARow, "abababa"), (Game::FourPatch, "b2")] {
        let position = Line::parse(game, moves).unwrap().position();
        assert_eq!(
            [i8::MIN, i8::MAX].map(|target| solver.reaches(&position, Score(target), &monitor)),
            [Ok(true), Ok(false)]
        );
        assert_eq!(Score(i8::MIN).forecast(&position), (-Score(i8::MAX)).forecast(&position));
        assert_eq!(position.threats(Cells::NONE), Cells::NONE);
    }
}
