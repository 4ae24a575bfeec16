//! Makes the opening book: every position up to a depth, then slow ones from sample games.

use crate::Random;
use crate::rules::{Game, Position};
use crate::solver::{Book, Monitor, Score, Solver};
use rand::{RngExt, seq::IteratorRandom};
use std::collections::{HashMap, HashSet};

/// A position from a sample game is stored if it took this many nodes: some milliseconds.
const SLOW_NODES: u64 = 60_000;
/// Nothing later in a game is slow.
const LAST_SLOW_PLY: usize = 18;

pub struct BookMaker {
    solver: Solver,
    scores: HashMap<u64, Score>,
}

impl BookMaker {
    /// Goes on from `book`, which may be empty or unfinished.
    pub fn new(solver: Solver, book: &Book) -> Self {
        Self { solver, scores: book.entries().collect() }
    }

    /// Every position of up to `depth` moves, mirror images once. Each comes after all that follow
    /// from it, so neighbours share table entries and only the deepest need a search.
    pub fn openings(depth: usize) -> Vec<Position> {
        fn visit(position: Position, depth: usize, seen: &mut HashSet<u64>, openings: &mut Vec<Position>) {
            if position.ply() <= depth && seen.insert(Book::key(&position)) {
                position.moves().iter().for_each(|cell| visit(position.after(cell), depth, seen, openings));
                openings.push(position);
            }
        }
        let mut openings = Vec::new();
        visit(Position::new(Game::FourInARow), depth, &mut HashSet::new(), &mut openings);
        openings
    }

    pub fn add_opening(&mut self, position: &Position) {
        if self.known(position).is_none() {
            let replies: Option<Vec<_>> =
                position.moves().iter().map(|cell| self.known(&position.after(cell))).collect();
            let score = match replies.into_iter().flatten().min() {
                Some(best_for_mover) => -best_for_mover,
                None => self.search(position).0,
            };
            self.scores.insert(Book::key(position), score);
        }
    }

    /// Plays a game between two players of random skill, and stores what was slow to analyse.
    pub fn add_sample_game(&mut self, random: &mut Random) {
        let carelessness = [0.0, 0.1, 0.2, 0.4][random.random_range(0..4)];
        let mut position = Position::new(Game::FourInARow);
        while position.ply() < LAST_SLOW_PLY && !position.is_over() {
            let moves: Vec<_> =
                position.moves().iter().map(|cell| (cell, -self.score(&position.after(cell)))).collect();
            let best = moves.iter().map(|&(_, score)| score.0).max().unwrap_or(0);
            let tolerance = if random.random_bool(carelessness) { random.random_range(1..=6) } else { 0 };
            let choice = moves.iter().filter(|(_, score)| score.0 >= best - tolerance).choose(random);
            position = position.after(choice.expect("the best move is a candidate").0);
        }
    }

    pub fn book(&self) -> Book {
        Book::from_entries(self.scores.iter().map(|(&key, &score)| (key, score)))
    }

    fn known(&self, position: &Position) -> Option<Score> {
        Score::obvious(position).or_else(|| self.scores.get(&Book::key(position)).copied())
    }

    fn score(&mut self, position: &Position) -> Score {
        self.known(position).unwrap_or_else(|| {
            let (score, nodes) = self.search(position);
            if nodes >= SLOW_NODES {
                self.scores.insert(Book::key(position), score);
            }
            score
        })
    }

    fn search(&mut self, position: &Position) -> (Score, u64) {
        let monitor = Monitor::default();
        (self.solver.score(position, &monitor).expect("nothing stops this search"), monitor.nodes())
    }
}
