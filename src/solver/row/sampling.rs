//! Estimates, for positions that are too hard to solve: a tree search over sample games.
//!
//! In a sample game both sides win and block when they can, and play under no threat while they have another move.
//! That is enough for zugzwang to show, on whichever rows it falls on this board.

use super::board::{Board, Root};
use super::pairing::Pairing;
use super::shape::Shape;
use super::words::Mask;
use crate::Random;
use crate::rules::bitboard::{Bitboard, UP};
use crate::rules::{Cell, Cells, Position};
use crate::solver::Monitor;
use fearless_simd::{Level as Instructions, Simd, dispatch};
use rand::Rng;

/// How readily a move that has done badly is tried again.
const EXPLORATION: f32 = 0.45;
/// A leaf gets its children after so many games.
const GAMES_IN_A_LEAF: f32 = 3.0;
const MOST_NODES: usize = 1 << 21;
const GAMES_BETWEEN_CHECKS: u32 = 64;

/// How many games to play.
#[derive(Clone, Copy)]
pub enum Effort {
    /// In all, and most of them after the best moves.
    BestMoves(u32),
    /// So that their shares can be compared.
    EachMove(u32),
}

/// How the sample games went after one move.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub cell: Cell,
    games: f32,
    /// The mover's share of the points, from 0 to 1.
    pub share: f32,
    is_certain: bool,
}

impl Sample {
    /// Its share, less the doubt that few games leave.
    pub fn promise(&self) -> f32 {
        if self.is_certain { self.share } else { self.share - 1.0 / (self.games + 1.0).sqrt() }
    }
}

/// Points are those of the side that made its move.
#[derive(Clone, Copy)]
struct Node {
    column: u8,
    child_count: u8,
    first_child: u32,
    games: f32,
    points: f32,
    /// The points of every game from here, once they are certain.
    certain: Option<f32>,
}

struct Tree<'a, const N: usize> {
    shape: &'a Shape<N>,
    nodes: Vec<Node>,
    random: &'a mut Random,
}

/// Plays games after these safe moves, until the monitor stops it at the latest. The mover has no immediate win.
pub fn sample(
    position: &Position,
    moves: Cells,
    effort: Effort,
    random: &mut Random,
    monitor: &Monitor,
) -> Vec<Sample> {
    if moves.is_empty() {
        return Vec::new();
    }
    let effort = (effort, monitor);
    let nodes = match Root::from(position) {
        Root::Standard(board) => Tree::grow(Shape::STANDARD, &board, moves, effort, random),
        Root::Narrow(shape, board) => Tree::grow(shape, &board, moves, effort, random),
        Root::Wide(shape, board) => Tree::grow(shape, &board, moves, effort, random),
    };
    let sample = |(cell, node): (Cell, &Node)| Sample {
        cell,
        games: node.games,
        share: node.certain.unwrap_or(node.share()),
        is_certain: node.certain.is_some(),
    };
    moves.iter().zip(&nodes[1..]).map(sample).collect()
}

impl Node {
    fn new(column: usize) -> Self {
        Self { column: column as u8, child_count: 0, first_child: 0, games: 0.0, points: 0.0, certain: None }
    }

    /// As if one drawn game had been played first.
    #[inline(always)]
    fn share(&self) -> f32 {
        (self.points + 0.5) / (self.games + 1.0)
    }

    fn children(&self) -> std::ops::Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

impl<'a, const N: usize> Tree<'a, N> {
    fn grow(
        shape: &'a Shape<N>,
        board: &Board<N>,
        moves: Cells,
        (effort, monitor): (Effort, &Monitor),
        random: &'a mut Random,
    ) -> Vec<Node> {
        let mut tree = Self { shape, nodes: vec![Node::new(0)], random };
        tree.add_children(0, shape.mask(moves));
        let instructions = Instructions::new();
        let (games, is_even) = match effort {
            Effort::BestMoves(games) => (games, false),
            Effort::EachMove(games) => (games * moves.len() as u32, true),
        };
        for game in 0..games {
            let is_stopped = game % GAMES_BETWEEN_CHECKS == GAMES_BETWEEN_CHECKS - 1 && monitor.check().is_err();
            if is_stopped || (!is_even && tree.nodes[0].certain.is_some()) {
                break;
            }
            let first = if is_even { 1 + game as usize % moves.len() } else { tree.most_promising(0) };
            dispatch!(instructions, simd => tree.descend(simd, (0, first), board));
        }
        tree.nodes
    }

    fn add_children(&mut self, parent: usize, moves: Mask<N>) {
        self.nodes[parent].first_child = self.nodes.len() as u32;
        self.nodes[parent].child_count = moves.len() as u8;
        self.nodes.extend((0..self.shape.columns).filter(|&column| moves.in_column(column) != 0).map(Node::new));
    }

    #[inline(always)]
    fn most_promising(&self, parent: usize) -> usize {
        let curiosity = EXPLORATION * (self.nodes[parent].games + 1.0).ln().sqrt();
        let mut best = (f32::MIN, 0);
        for index in self.nodes[parent].children() {
            let node = &self.nodes[index];
            let promise = node.certain.unwrap_or_else(|| node.share() + curiosity / (node.games + 0.3).sqrt());
            if promise > best.0 {
                best = (promise, index);
            }
        }
        best.1
    }

    /// Plays one game through a child of the node for `board`, and returns the points of the side to move there.
    /// `simd` lets the compiler use the CPU's instructions for bits.
    fn descend<S: Simd>(&mut self, simd: S, (parent, index): (usize, usize), board: &Board<N>) -> f32 {
        simd.vectorize(
            #[inline(always)]
            || {
                let column = Mask::NONE.with_column(self.nodes[index].column.into(), (1 << self.shape.rows) - 1);
                let after = board.after(self.shape, self.shape.playable(board.occupied()) & column);
                if self.nodes[index].games == 0.0 {
                    self.nodes[index].certain = self.certain_points(&after);
                }
                let node = self.nodes[index];
                let is_leaf = node.child_count == 0;
                let points = match node.certain {
                    Some(points) => points,
                    None if is_leaf && (node.games < GAMES_IN_A_LEAF || self.nodes.len() > MOST_NODES) => {
                        1.0 - self.play_out(after)
                    }
                    None => {
                        if is_leaf {
                            self.add_children(index, after.safe_moves(self.shape));
                        }
                        1.0 - self.descend(simd, (index, self.most_promising(index)), &after)
                    }
                };
                self.note(parent, index, points);
                points
            },
        )
    }

    #[inline(always)]
    fn note(&mut self, parent: usize, index: usize, points: f32) {
        self.nodes[index].games += 1.0;
        self.nodes[index].points += points;
        if parent == 0 {
            self.nodes[0].games += 1.0;
        }
        if let Some(certain) = self.nodes[index].certain {
            let mut siblings = self.nodes[self.nodes[parent].children()].iter();
            let best = if certain == 1.0 {
                Some(1.0)
            } else {
                siblings.try_fold(0.0, |best, node| Some(node.certain?.max(best)))
            };
            self.nodes[parent].certain = best.map(|best| 1.0 - best);
        }
    }

    /// Those of the side that has just moved.
    #[inline(always)]
    fn certain_points(&self, board: &Board<N>) -> Option<f32> {
        if board.free.0 == 0 {
            return Some(0.5);
        }
        let wins_by_pairing = Pairing::of_waiter(self.shape, board).guarantee(!board.free.mover_closes()) > Some(0);
        (board.safe_moves(self.shape).is_empty() || wins_by_pairing).then_some(1.0)
    }

    /// The mover's points.
    #[inline(always)]
    fn play_out(&mut self, mut board: Board<N>) -> f32 {
        let mut points_for_a_loss = 0.0;
        while board.free.0 > 0 {
            let safe = board.safe_moves(self.shape);
            if safe.is_empty() {
                return points_for_a_loss;
            }
            // A move under one's own threat only gets that blocked, unless a second lies above it.
            let own = board.mover_threats.moved(UP, -1);
            let (strikes, thrifty) = (safe & own & own.moved(UP, -1), safe & !own);
            let mut moves = if !strikes.is_empty() {
                strikes
            } else if thrifty.is_empty() {
                safe
            } else {
                thrifty
            };
            for _ in 0..(u64::from(self.random.next_u32()) * u64::from(moves.len())) >> 32 {
                moves = moves.but_one();
            }
            board = board.after(self.shape, moves.first());
            points_for_a_loss = 1.0 - points_for_a_loss;
        }
        0.5
    }
}
