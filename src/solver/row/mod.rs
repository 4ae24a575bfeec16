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
mod sampling;
pub mod search;
pub mod shape;
pub mod table;
mod team;
#[cfg(test)]
mod tests;
pub mod words;

pub use book::{Book, BookError};
pub use plan::Plan;
pub use sampling::{Effort, sample};
pub use table::TableError;

use super::pool::{Place, Stage};
use super::{Monitor, Score, Stopped};
use crate::rules::Position;
use board::{FreeCells, Root};
use fearless_simd::Level as Instructions;
use search::{Proof, Resources};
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
        let (root, free) = (Root::from(position), FreeCells::of(position));
        narrowing::exact_score(free, |target| self.prove(&root, target, monitor)).map(|score| Score(score as i8))
    }

    /// As for [`Self::score`]: 1, 0 or -1.
    pub fn outcome(&mut self, position: &Position, monitor: &Monitor) -> Result<i8, Stopped> {
        if let Some(score) = self.book.score(position) {
            return Ok(score.outcome());
        }
        let (root, free) = (Root::from(position), FreeCells::of(position));
        narrowing::outcome(free, |target| self.prove(&root, target, monitor)).map(|outcome| outcome as i8)
    }

    pub fn reaches(&mut self, position: &Position, target: Score, monitor: &Monitor) -> Result<bool, Stopped> {
        match self.book.score(position) {
            Some(score) => Ok(score >= target),
            None => Ok(self.prove(&position.into(), target.0.into(), monitor)?.bound >= target.0.into()),
        }
    }

    /// [`Resources::search`], with more threads and a larger table once it proves long.
    fn prove(&mut self, root: &Root, target: i32, monitor: &Monitor) -> Result<Proof, Stopped> {
        let (pool, instructions) = (&self.place.pool, self.instructions);
        let tables = pool.tables(matches!(root, Root::Standard(_)));
        let search = |place: &Place, stage: Stage, team: Option<&Team>, node_limit: u64| {
            let (shared, near) = (stage.memory, &place.own.near[usize::from(!matches!(root, Root::Standard(_)))]);
            Resources { shared, nodes_so_far: stage.nodes_so_far, near, monitor, team, node_limit }
                .search(instructions, root, target)
                .0
        };
        let (mut stage, mut shift) = (tables.stage(), SHIFT_NODES);
        let mut limit = if pool.threads == 1 { stage.node_limit } else { SOLO_NODES };
        let mut attempt = search(&self.place, stage, None, limit);
        while attempt.is_err() {
            monitor.check()?;
            if limit >= stage.node_limit {
                tables.outgrow(stage);
            }
            let (helpers, team): (Vec<_>, _) = (std::iter::from_fn(|| pool.take_place()).collect(), Team::new());
            stage = tables.stage();
            limit = if helpers.len() + 1 == pool.threads { stage.node_limit } else { stage.node_limit.min(shift) };
            let teammates = (!helpers.is_empty()).then_some(&team);
            attempt = team.race(&self.place, &helpers, |place| search(place, stage, teammates, limit));
            // So that it ends even if the table is too small to keep what a shift found.
            shift = shift.saturating_add(shift / 2);
        }
        self.unreported_nodes += attempt.as_ref().map_or(0, |proof| proof.nodes);
        if self.unreported_nodes >= SOLO_NODES {
            tables.count(std::mem::take(&mut self.unreported_nodes));
        }
        attempt
    }
}
