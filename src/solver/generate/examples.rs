//! Examples for the move ordering, found by walking down proofs and timing every move in nodes.

use crate::Random;
use crate::rules::{Position, Size};
use crate::solver::random_opening;
use crate::solver::row::board::FreeCells;
use crate::solver::row::narrowing::exact_score;
use crate::solver::row::search::{Proof, Resources, near_horizon};
use crate::solver::row::table::Memory;
use crate::solver::{Monitor, Stopped};
use fearless_simd::Level as Instructions;
use rand::{RngExt, seq::IndexedRandom};

/// Proofs shorter than this teach nothing.
const TRIVIAL_NODES: u64 = 16;
/// A move is given up once it has cost this many times the cheapest proof.
const PATIENCE: u64 = 3;
/// An opening that takes longer than this is passed over.
const LESSON_NODES: u64 = 300_000;

/// Boards of every parity, and how much of them is left to play.
const SIZES: [Size; 12] = [
    Size::of(6, 7),
    Size::of(8, 5),
    Size::of(9, 5),
    Size::of(7, 7),
    Size::of(8, 6),
    Size::of(8, 7),
    Size::of(9, 6),
    Size::of(10, 6),
    Size::of(9, 7),
    Size::of(8, 8),
    Size::of(7, 8),
    Size::of(9, 9),
];
const FREE_CELLS: std::ops::RangeInclusive<usize> = 24..=44;

/// A question whose answer is yes, and what each first try would cost.
#[derive(Clone, Copy)]
pub struct Example {
    pub position: Position,
    pub target: i32,
    /// Nodes for each column: negative where the move fails or was given up.
    pub costs: [i32; Size::MOST as usize],
}

pub struct Teacher {
    is_standard: bool,
    /// In doubling sizes, so that a short search has only a small one to clear.
    tables: Vec<Memory>,
    random: Random,
    examples: Vec<Example>,
}

impl Teacher {
    /// For the usual board's network, or for that of all other sizes.
    pub fn new(is_standard: bool, random: Random) -> Self {
        let tables = (18..=24).map(|bits| Memory::new(1 << bits).expect("a small table")).collect();
        Self { is_standard, tables, random, examples: Vec::new() }
    }

    /// The examples from the proof of one new opening's score.
    pub fn lesson(&mut self) -> Vec<Example> {
        let (position, free) = self.opening();
        let mut nodes = 0;
        let score = exact_score(free, |target| {
            let (bound, spent) = search(&self.tables[self.tables.len() - 1], &position, target, LESSON_NODES);
            nodes += spent;
            bound.map(|bound| Proof { bound, nodes: spent })
        });
        if let Ok(score) = score {
            let slack = i32::from(self.random.random_bool(0.25)) * self.random.random_range(1..=3);
            self.prove(&position, score - slack, nodes / 16 + TRIVIAL_NODES);
            self.refute(&position, score + 1 + slack, nodes / 4);
        }
        std::mem::take(&mut self.examples)
    }

    fn opening(&mut self) -> (Position, FreeCells) {
        let length = self.random.random_range(6..=16) + self.random.random_range(0..=8);
        let (size, length) = if self.is_standard {
            (Size::STANDARD, length)
        } else {
            let size = *SIZES.choose(&mut self.random).expect("there are sizes");
            (size, usize::from(size.cell_count()).saturating_sub(self.random.random_range(FREE_CELLS)))
        };
        let position = random_opening(size, length, &mut self.random).position();
        (position, FreeCells::of(&position))
    }

    /// The mover reaches `target`: records what each move costs, and follows the cheapest.
    fn prove(&mut self, position: &Position, target: i32, expected_nodes: u64) {
        if FreeCells::of(position).horizon(target) <= near_horizon(self.is_standard) {
            return;
        }
        let moves = position.safe_moves();
        let (mut costs, mut cheapest) = ([0; Size::MOST as usize], None);
        let mut unsettled: Vec<_> = moves.iter().collect();
        // The limit rises until some move succeeds, so no move runs far past the cheapest.
        let mut limit = expected_nodes * PATIENCE / 2;
        while cheapest.is_none() && !unsettled.is_empty() {
            unsettled.sort_by_key(|cell| position.game().size().offset(cell.column()));
            unsettled.retain(|cell| {
                let child = position.after(*cell);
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
            if moves.len() > 1 {
                self.examples.push(Example { position: *position, target, costs });
            }
            self.refute(&child, 1 - target, nodes);
        }
    }

    /// The mover falls short of `target`: follows a few of the moves.
    fn refute(&mut self, position: &Position, target: i32, expected_nodes: u64) {
        let moves: Vec<_> = position.safe_moves().iter().collect();
        let followed: Vec<_> = moves.sample(&mut self.random, 4).collect();
        for cell in followed {
            self.prove(&position.after(*cell), 1 - target, (expected_nodes / 3).max(TRIVIAL_NODES));
        }
    }

    fn search_afresh(&mut self, position: &Position, target: i32, node_limit: u64) -> (Result<i32, Stopped>, u64) {
        let size = ((node_limit >> 16) + 1).ilog2() as usize;
        let largest = self.tables.len() - 1;
        let table = &mut self.tables[size.min(largest)];
        table.clear();
        search(table, position, target, node_limit)
    }
}

fn search(memory: &Memory, position: &Position, target: i32, node_limit: u64) -> (Result<i32, Stopped>, u64) {
    let monitor = &Monitor::default();
    let resources = Resources { shared: memory, nodes_so_far: 0, near: memory, monitor, team: None, node_limit };
    let (proof, nodes) = resources.search(Instructions::new(), &position.into(), target);
    (proof.map(|proof| proof.bound), nodes)
}
