//! Four-in-a-Row: null-window searches that close in on the exact score.

pub mod board;
mod book;
pub mod children;
pub mod features;
mod finish;
pub mod narrowing;
mod open_lines;
pub mod ordering;
mod pairing;
mod plan;
pub mod search;
pub mod table;
mod team;
#[cfg(test)]
mod tests;

pub use book::{Book, BookError};
pub use plan::Plan;
pub use table::TableError;

use super::pool::{Place, Stage};
use super::{Monitor, Score, Stopped};
use crate::rules::Position;
use board::Board;
use fearless_simd::Level as Instructions;
use search::{Proof, Search};
use team::Team;

/// A search of this many nodes costs less than starting a thread.
const SOLO_NODES: u64 = 8192;
/// While other solvers keep every thread busy, a search starts again this often, to look for help.
const SHIFT_NODES: u64 = 1 << 20;

pub struct RowSolver {
    pub book: Book,
    pub place: Place,
    instructions: Instructions,
    /// Not yet added to the pool's count, which is slow to write from many threads.
    unreported_nodes: u64,
}

impl RowSolver {
    pub fn new(place: Place) -> Self {
        Self { book: place.pool.book.clone(), place, instructions: Instructions::new(), unreported_nodes: 0 }
    }

    /// The game is not over, and the mover has no immediate win.
    pub fn score(&mut self, position: &Position, monitor: &Monitor) -> Result<Score, Stopped> {
        if let Some(score) = self.book.score(position) {
            return Ok(score);
        }
        let board = Board::from(position);
        narrowing::exact_score(&board, |target| self.prove(&board, target, monitor)).map(|score| Score(score as i8))
    }

    /// As for [`Self::score`]: 1, 0 or -1.
    pub fn outcome(&mut self, position: &Position, monitor: &Monitor) -> Result<i8, Stopped> {
        if let Some(score) = self.book.score(position) {
            return Ok(score.outcome());
        }
        let board = Board::from(position);
        narrowing::outcome(&board, |target| self.prove(&board, target, monitor)).map(|outcome| outcome as i8)
    }

    pub fn reaches(&mut self, position: &Position, target: Score, monitor: &Monitor) -> Result<bool, Stopped> {
        match self.book.score(position) {
            Some(score) => Ok(score >= target),
            None => Ok(self.prove(&position.into(), target.0.into(), monitor)?.bound >= target.0.into()),
        }
    }

    /// [`Search::run`], with more threads and a larger table once it proves long.
    fn prove(&mut self, board: &Board, target: i32, monitor: &Monitor) -> Result<Proof, Stopped> {
        let (pool, instructions) = (&self.place.pool, self.instructions);
        let search = |place: &Place, stage: Stage, team: Option<&Team>, node_limit: u64| {
            let (shared_table, near_table) = (stage.table, place.own.near.table(0));
            Search { shared_table, near_table, monitor, team, node_limit, nodes: 0 }.run(instructions, board, target)
        };
        let (mut stage, mut shift) = (pool.stage(), SHIFT_NODES);
        let mut limit = if pool.threads == 1 { stage.node_limit } else { SOLO_NODES };
        let mut attempt = search(&self.place, stage, None, limit);
        while attempt.is_err() {
            monitor.check()?;
            if limit >= stage.node_limit {
                pool.outgrow(stage);
            }
            let (helpers, team): (Vec<_>, _) = (std::iter::from_fn(|| pool.take_place()).collect(), Team::new());
            stage = pool.stage();
            limit = if helpers.len() + 1 == pool.threads { stage.node_limit } else { stage.node_limit.min(shift) };
            let teammates = (!helpers.is_empty()).then_some(&team);
            attempt = team.race(&self.place, &helpers, |place| search(place, stage, teammates, limit));
            // So that it ends even if the table is too small to keep what a shift found.
            shift = shift.saturating_add(shift / 2);
        }
        self.unreported_nodes += attempt.as_ref().map_or(0, |proof| proof.nodes);
        if self.unreported_nodes >= SOLO_NODES {
            pool.count(std::mem::take(&mut self.unreported_nodes));
        }
        attempt
    }
}
