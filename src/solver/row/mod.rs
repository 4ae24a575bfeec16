//! Four-in-a-Row: null-window searches that close in on the exact score.

pub mod board;
mod book;
pub mod children;
pub mod features;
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

use super::{Monitor, Options, Score, Stopped};
use crate::rules::Position;
use board::Board;
use fearless_simd::Level as Instructions;
use search::{Proof, Search};
use table::Table;
use team::Team;

const NEAR_TABLE_BYTES: usize = 256 << 10;
/// A search of this many nodes costs less than starting a thread.
const SOLO_NODES: u64 = 8192;
/// First touching the shared table's pages takes up to 200 ms. It waits for one search as long as
/// the first number of nodes, or for as many in all as the second.
const WAKING_SEARCH: u64 = 1 << 16;
const WAKING_TOTAL: u64 = 1 << 20;

pub struct RowSolver {
    pub book: Book,
    instructions: Instructions,
    shared_table: Table,
    /// One for each thread.
    near_tables: Vec<Table>,
    nodes_so_far: u64,
}

impl RowSolver {
    pub fn new(options: Options) -> Result<Self, TableError> {
        let threads = options.threads.clamp(1, Options::MAX_THREADS);
        Ok(Self {
            book: options.book,
            instructions: Instructions::new(),
            shared_table: Table::new(options.table_mb.saturating_mul(1 << 20))?,
            near_tables: (0..threads).map(|_| Table::new(NEAR_TABLE_BYTES)).collect::<Result<_, _>>()?,
            nodes_so_far: 0,
        })
    }

    /// The game is not over, and the mover has no immediate win.
    pub fn score(&mut self, position: &Position, monitor: &Monitor) -> Result<Score, Stopped> {
        if let Some(score) = self.book.score(position) {
            return Ok(score);
        }
        let board = Board::from(position);
        narrowing::exact_score(&board, |target| self.prove(&board, target, monitor)).map(|score| Score(score as i8))
    }

    pub fn reaches(&mut self, position: &Position, target: Score, monitor: &Monitor) -> Result<bool, Stopped> {
        match self.book.score(position) {
            Some(score) => Ok(score >= target),
            None => Ok(self.prove(&position.into(), target.0.into(), monitor)?.bound >= target.0.into()),
        }
    }

    /// [`Search::run`], with the shared table and more threads once it proves long.
    fn prove(&mut self, board: &Board, target: i32, monitor: &Monitor) -> Result<Proof, Stopped> {
        self.shared_table.set_age(self.nodes_so_far);
        let (own_table, helper_tables) = self.near_tables.split_first().expect("at least one thread");
        let search = |shared_table, near_table, team, node_limit| {
            Search { shared_table, near_table, monitor, team, node_limit, nodes: 0 }.run(
                self.instructions,
                board,
                target,
            )
        };
        let is_alone = helper_tables.is_empty();
        let (first_table, first_limit) = match (self.nodes_so_far >= WAKING_TOTAL, is_alone) {
            (false, _) => (own_table, WAKING_SEARCH),
            (true, false) => (&self.shared_table, SOLO_NODES),
            (true, true) => (&self.shared_table, u64::MAX),
        };
        let team;
        let proof = match search(first_table, own_table, None, first_limit) {
            Ok(proof) => proof,
            Err(Stopped) => {
                monitor.check()?;
                self.nodes_so_far = self.nodes_so_far.max(WAKING_TOTAL);
                team = Team::new();
                let teammates = (!is_alone).then_some(&team);
                team.race(&self.near_tables, |table| search(&self.shared_table, table, teammates, u64::MAX))?
            }
        };
        self.nodes_so_far += proof.nodes;
        Ok(proof)
    }
}
