//! Examples for the move ordering, found by walking down proofs and timing every move in nodes.

use super::random_opening;
use crate::Random;
use crate::rules::Cells;

use crate::solver::row::{
    board::Board,
    narrowing::exact_score,
    search::{NEAR_HORIZON, Proof, Search},
    table::Memory,
};
use crate::solver::{Monitor, Stopped};
use fearless_simd::Level as Instructions;
use rand::{RngExt, seq::IndexedRandom};

/// Proofs shorter than this teach nothing.
const TRIVIAL_NODES: u64 = 16;
/// A move is given up once it has cost this many times the cheapest proof.
const PATIENCE: u64 = 3;
/// An opening that takes longer than this is passed over.
const LESSON_NODES: u64 = 300_000;

/// A question whose answer is yes, and what each first try would cost.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Example {
    pub mover: u64,
    pub waiter: u64,
    pub target: i32,
    /// Nodes for each column: negative where the move fails or was given up.
    pub costs: [i32; 7],
}

pub struct Teacher {
    /// In doubling sizes, so that a short search has only a small one to clear.
    tables: Vec<Memory>,
    random: Random,
    examples: Vec<Example>,
}

impl Teacher {
    pub fn new(random: Random) -> Self {
        let tables = (15..=24).map(|bits| Memory::new(1 << bits).expect("a small table")).collect();
        Self { tables, random, examples: Vec::new() }
    }

    /// The examples from the proof of one new opening's score.
    pub fn lesson(&mut self) -> Vec<Example> {
        let length = self.random.random_range(6..=16) + self.random.random_range(0..=8);
        let board = Board::from(&random_opening(length, &mut self.random).position());
        let mut nodes = 0;
        let score = exact_score(&board, |target| {
            let (bound, spent) = search(&self.tables[self.tables.len() - 1], &board, target, LESSON_NODES);
            nodes += spent;
            bound.map(|bound| Proof { bound, nodes: spent })
        });
        if let Ok(score) = score {
            let slack = i32::from(self.random.random_bool(0.25)) * self.random.random_range(1..=3);
            self.prove(&board, score - slack, nodes / 16 + TRIVIAL_NODES);
            self.refute(&board, score + 1 + slack, nodes / 4);
        }
        std::mem::take(&mut self.examples)
    }

    /// The mover reaches `target`: records what each move costs, and follows the cheapest.
    fn prove(&mut self, board: &Board, target: i32, expected_nodes: u64) {
        if board.horizon(target) <= NEAR_HORIZON {
            return;
        }
        let moves = board.safe_moves();
        let (mut costs, mut cheapest) = ([0; 7], None);
        let mut unsettled: Vec<_> = Cells(moves).iter().collect();
        // The limit rises until some move succeeds, so no move runs far past the cheapest.
        let mut limit = expected_nodes * PATIENCE / 2;
        while cheapest.is_none() && !unsettled.is_empty() {
            unsettled.sort_by_key(|cell| cell.column().abs_diff(3));
            unsettled.retain(|cell| {
                let child = board.after(cell.bit().0);
                let limit = cheapest.map_or(limit, |(nodes, _)| nodes * PATIENCE);
                let (bound, nodes) = self.search_afresh(&child, 1 - target, limit);
                let succeeds = bound.is_ok_and(|bound| -bound >= target);
                costs[usize::from(cell.column())] = if succeeds { nodes as i32 } else { -(nodes as i32) };
                if succeeds && cheapest.is_none_or(|(least, _)| nodes < least) {
                    cheapest = Some((nodes, child));
                }
                bound.is_err()
            });
            limit *= PATIENCE;
        }
        if let Some((nodes, child)) = cheapest.filter(|&(nodes, _)| nodes >= TRIVIAL_NODES) {
            if !moves.is_power_of_two() {
                self.examples.push(Example { mover: board.mover, waiter: board.waiter, target, costs });
            }
            self.refute(&child, 1 - target, nodes);
        }
    }

    /// The mover falls short of `target`: follows a few of the moves.
    fn refute(&mut self, board: &Board, target: i32, expected_nodes: u64) {
        let moves: Vec<_> = Cells(board.safe_moves()).iter().collect();
        let followed: Vec<_> = moves.sample(&mut self.random, 4).collect();
        for cell in followed {
            self.prove(&board.after(cell.bit().0), 1 - target, (expected_nodes / 3).max(TRIVIAL_NODES));
        }
    }

    fn search_afresh(&mut self, board: &Board, target: i32, node_limit: u64) -> (Result<i32, Stopped>, u64) {
        let size = ((node_limit >> 13) + 1).ilog2() as usize;
        let largest = self.tables.len() - 1;
        let table = &mut self.tables[size.min(largest)];
        table.clear();
        search(table, board, target, node_limit)
    }
}

fn search(memory: &Memory, board: &Board, target: i32, node_limit: u64) -> (Result<i32, Stopped>, u64) {
    let (shared_table, near_table, monitor) = (memory.table(0), memory.table(0), &Monitor::default());
    let mut search = Search { shared_table, near_table, monitor, team: None, node_limit, nodes: 0 };
    (search.run(Instructions::new(), board, target).map(|proof| proof.bound), search.nodes)
}
