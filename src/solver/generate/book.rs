//! Makes the opening book: every position up to a depth, then slow ones from sample games.

use crate::Random;
use crate::rules::{Game, Position};
use crate::solver::{Book, Monitor, Pool, Score, Solver};
use rand::{RngExt, seq::IteratorRandom};
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

/// A position from a sample game is stored if it took this many nodes: some milliseconds.
const SLOW_NODES: u64 = 40_000;
/// A thread takes this many openings at a time, since neighbours share their table entries.
const NEIGHBOURS: usize = 500;

type Entry = (u64, Score);

pub struct BookMaker {
    pool: Pool,
    scores: HashMap<u64, Score>,
}

impl BookMaker {
    /// Goes on from `book`, which may be empty or unfinished.
    pub fn new(pool: Pool, book: &Book) -> Self {
        Self { pool, scores: book.entries().into_iter().collect() }
    }

    /// Every position of up to `depth` moves, mirror images once. Each comes after all that follow from it.
    pub fn openings(depth: usize) -> Vec<Position> {
        fn visit(position: Position, depth: usize, seen: &mut HashSet<Option<u64>>, openings: &mut Vec<Position>) {
            if position.ply() <= depth && seen.insert(Book::key(&position)) {
                position.moves().iter().for_each(|cell| visit(position.after(cell), depth, seen, openings));
                openings.push(position);
            }
        }
        let mut openings = Vec::new();
        visit(Position::new(Game::FourInARow), depth.min(Book::LAST_PLY), &mut HashSet::new(), &mut openings);
        openings
    }

    /// Searches those of `depth` moves, and works out the others from what follows them.
    pub fn add_openings(&mut self, openings: &[Position], depth: usize) {
        let deepest: Vec<_> = openings.iter().filter(|position| position.ply() == depth).collect();
        self.share_out(deepest.chunks(NEIGHBOURS), |maker, solver, positions, found| {
            for position in positions {
                maker.score(solver, position, 0, found);
            }
        });
        for position in openings.iter().filter(|position| position.ply() < depth) {
            let replies: Option<Vec<_>> =
                position.moves().iter().map(|cell| self.known(&position.after(cell))).collect();
            if self.known(position).is_none() {
                self.scores.extend(Book::key(position).zip(replies.into_iter().flatten().min().map(|score| -score)));
            }
        }
    }

    /// One game for each seed.
    pub fn add_sample_games(&mut self, seeds: std::ops::Range<u64>) {
        self.share_out(seeds, |maker, solver, seed, found| maker.play(solver, &mut crate::random(Some(seed)), found));
    }

    pub fn book(&self) -> Book {
        Book::from_entries(self.scores.iter().map(|(&key, &score)| (key, score)))
    }

    pub fn positions(&self) -> usize {
        self.scores.len()
    }

    fn share_out<T>(
        &mut self,
        jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(&Self, &mut Solver, T, &mut Vec<Entry>) + Sync,
    ) {
        let (jobs, maker) = (Mutex::new(jobs), &*self);
        let run = |mut solver| {
            let mut found = Vec::new();
            std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(|job| work(maker, &mut solver, job, &mut found));
            found
        };
        let found: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> = self.pool.solvers().into_iter().map(|solver| scope.spawn(|| run(solver))).collect();
            workers.into_iter().flat_map(|worker| worker.join().expect("a search does not panic")).collect()
        });
        self.scores.extend(found);
    }

    /// Plays a game between two players of random skill, and stores what was slow to analyse.
    fn play(&self, solver: &mut Solver, random: &mut Random, found: &mut Vec<Entry>) {
        let carelessness = [0.0, 0.1, 0.2, 0.4][random.random_range(0..4)];
        let mut position = Position::new(Game::FourInARow);
        while position.ply() < Book::LAST_PLY && !position.is_over() {
            let moves: Vec<_> = position
                .moves()
                .iter()
                .map(|cell| (cell, -self.score(solver, &position.after(cell), SLOW_NODES, found)))
                .collect();
            let best = moves.iter().map(|&(_, score)| score.0).max().unwrap_or(0);
            let tolerance = if random.random_bool(carelessness) { random.random_range(1..=6) } else { 0 };
            let choice = moves.iter().filter(|(_, score)| score.0 >= best - tolerance).choose(random);
            position = position.after(choice.expect("the best move is a candidate").0);
        }
    }

    fn known(&self, position: &Position) -> Option<Score> {
        Score::obvious(position).or_else(|| self.scores.get(&Book::key(position)?).copied())
    }

    fn score(&self, solver: &mut Solver, position: &Position, least_nodes: u64, found: &mut Vec<Entry>) -> Score {
        self.known(position).unwrap_or_else(|| {
            let monitor = Monitor::default();
            let score = solver.score(position, &monitor).expect("nothing stops this search");
            if monitor.nodes() >= least_nodes
                && let Some(key) = Book::key(position)
            {
                found.push((key, score));
            }
            score
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Options;

    #[test]
    fn an_unfinished_book_is_finished() {
        let (whole, openings) = (Book::built_in(), BookMaker::openings(9));
        let deepest = openings.iter().filter(|position| position.ply() == 9).skip(2000).take(6);
        let missing: HashSet<_> =
            openings.iter().filter(|position| position.ply() < 5).chain(deepest).map(Book::key).collect();
        let unfinished =
            Book::from_entries(whole.entries().into_iter().filter(|&(key, _)| !missing.contains(&Some(key))));
        let pool = Pool::new(Options { book: Book::default(), ..Options::default() }).unwrap();
        let mut maker = BookMaker::new(pool, &Book::from_bytes(unfinished.as_bytes().to_vec()).unwrap());
        maker.add_openings(&openings, 9);
        assert!(maker.book().as_bytes() == whole.as_bytes() && unfinished.as_bytes() != whole.as_bytes());
    }

    #[test]
    fn only_a_position_and_its_mirror_image_share_a_key() {
        let sides = |position: Position| [position.mover().0, position.waiter().0];
        let (random, mut owners) = (&mut crate::random(Some(1)), HashMap::new());
        for _ in 0..20_000 {
            for position in
                crate::solver::random_opening(crate::rules::Size::STANDARD, Book::LAST_PLY, random).positions()
            {
                let pieces = sides(position).min(sides(position.mirrored()));
                assert_eq!(*owners.entry(Book::key(&position).unwrap()).or_insert(pieces), pieces);
            }
        }
        assert_eq!(owners.values().collect::<HashSet<_>>().len(), owners.len());
    }
}
