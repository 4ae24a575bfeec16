use crate::naive::Legal;
use crate::naive::{Grid, late_line, random_line};
use fourfold::rules::{Game, Line, Position};
use fourfold::solver::{Book, Forecast, Monitor, Options, Score, Solver, Stopped};
use rand::seq::SliceRandom;
use std::collections::{HashMap, HashSet};

fn bookless(threads: usize, table_mb: usize) -> Solver {
    Solver::new(Options { threads, table_mb, book: Book::default() }).unwrap()
}

fn score(solver: &mut Solver, position: &Position) -> i8 {
    solver.score(position, &Monitor::default()).unwrap().0
}

#[test]
fn scores_equal_plain_minimax_in_any_order() {
    let (random, mut known, mut solver) = (&mut fourfold::random(Some(1)), HashMap::new(), bookless(1, 1));
    let mut lines: Vec<_> = (0..400).map(|index| late_line(Game::ALL[index % 2], index / 2, random)).collect();
    for _ in 0..3 {
        lines.shuffle(random);
        for line in &lines {
            let (position, monitor) = (line.position(), &Monitor::default());
            assert_eq!(score(&mut solver, &position), Grid::of(line).score(&mut known), "{line}");
            assert_eq!(solver.outcome(&position, monitor), Ok(Grid::of(line).score(&mut known).signum()), "{line}");
            let analysis = solver.analyze(&position, monitor).unwrap();
            for &(cell, score) in &analysis.0 {
                assert_eq!(score.0, -Grid::of(line).after(cell).score(&mut known), "{line} {cell}");
            }
            assert_eq!(solver.best_moves(&position, monitor).unwrap(), analysis.best_moves(), "{line}");
        }
    }
}

#[test]
fn four_patch_is_a_draw_and_124_replies_lose() {
    let (mut solver, start) = (Solver::default(), Position::new(Game::FourPatch));
    let mut losing_replies = 0;
    for first in start.moves().iter().map(|cell| start.after(cell)) {
        assert_eq!(score(&mut solver, &first), 0);
        losing_replies += first.moves().iter().filter(|&cell| score(&mut solver, &first.after(cell)) > 0).count();
    }
    assert_eq!(losing_replies, 124);
}

#[test]
fn threads_and_table_sizes_change_no_score() {
    let random = &mut fourfold::random(Some(2));
    let mut solvers = [bookless(1, 64), bookless(2, 3), bookless(5, 1)];
    for index in 0..30 {
        let line = random_line(Game::FourInARow, 12 + index % 6, random);
        let scores = solvers.each_mut().map(|solver| score(solver, &line.position()));
        assert_eq!(scores, [scores[0]; 3], "{line}");
    }
}

#[test]
fn a_search_stops_when_told_and_the_solver_stays_right() {
    let (mut solver, monitor) = (bookless(2, 8), Monitor::default());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while monitor.nodes() < 100_000 {
                std::thread::yield_now();
            }
            monitor.stop();
        });
        assert_eq!(solver.score(&Position::new(Game::FourInARow), &monitor), Err(Stopped));
    });
    let position = Line::parse(Game::FourInARow, "ddddddccc").unwrap().position();
    assert_eq!(score(&mut solver, &position), score(&mut Solver::default(), &position));
}

#[test]
fn the_book_has_the_published_outcomes() {
    let (book, start) = (Book::built_in(), Position::new(Game::FourInARow));
    let score = |position: &Position| Score::obvious(position).or(book.score(position)).expect("the book is complete");
    assert_eq!(
        start.moves().iter().map(|cell| -score(&start.after(cell)).0).collect::<Vec<_>>(),
        [-2, -1, 0, 1, 0, -1, -2]
    );
    // Won, drawn and lost for the first player, from markus7800/Connect4-Strong-Solver.
    let published = [(4, [690, 200, 230]), (6, [10_889, 1943, 3590]), (8, [124_624, 14_676, 44_975])];
    let mut layer = HashSet::from([start]);
    for ply in 1..=9 {
        layer = layer.iter().flat_map(|position| position.moves().iter().map(|cell| position.after(cell))).collect();
        let counts =
            [1, 0, -1].map(|outcome| layer.iter().filter(|position| score(position).outcome() == outcome).count());
        published.iter().filter(|(at, _)| *at == ply).for_each(|(_, expected)| assert_eq!(counts, *expected));
    }
    let random = &mut fourfold::random(Some(5));
    for position in (0..20_000).map(|index| random_line(Game::FourInARow, 9 + index % 2, random).position()) {
        let best = position.moves().iter().map(|cell| -score(&position.after(cell))).max();
        assert!(best.is_none_or(|best| best == score(&position)));
    }
    assert!(book.as_bytes().len() <= 6_000_000);
}

#[test]
fn the_book_agrees_with_the_search() {
    let (random, mut solver, mut with_book) = (&mut fourfold::random(Some(3)), bookless(1, 64), Solver::default());
    for position in (0..60).map(|index| random_line(Game::FourInARow, 9 + index % 3, random).position()) {
        assert_eq!(score(&mut with_book, &position), score(&mut solver, &position));
    }
}

#[test]
fn a_cut_or_foreign_book_is_refused() {
    let whole = Book::built_in().as_bytes().to_vec();
    for bytes in [&whole[..whole.len() - 8], &whole[..21], b"<!doctype html>", b""] {
        assert!(Book::from_bytes(bytes.to_vec()).is_err());
    }
}

#[test]
fn a_forecast_counts_the_winners_moves() {
    let forecast = |moves| {
        let position = Line::parse(Game::FourInARow, moves).unwrap().position();
        Score(score(&mut Solver::default(), &position)).forecast(&position)
    };
    assert_eq!(
        ["ababab", "ccdd", "ccdde", "-", "c"].map(forecast),
        [Forecast::WinsIn(1), Forecast::WinsIn(2), Forecast::LosesIn(1), Forecast::WinsIn(21), Forecast::Draws]
    );
}
