//! Which move to try first. A small network guesses which one settles the question most cheaply.
//! It only orders moves, so a bad guess costs time and never changes a score.
//!
//! The position picks rows of weights, whose sum (negatives dropped) describes it. Each move picks
//! rows too, and its priority is the dot product of the two sums.

use super::board::Board;
use super::children::Children;
use super::features::{MoveRows, PositionRows, ROWS};
use super::pairing::Pairing;
use crate::rules::four_in_a_row::UP;
use fearless_simd::{i16x32, i32x8, prelude::*, u64x8};

pub const WIDTH: usize = 32;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Weights([[i16; WIDTH]; ROWS]);

/// Made by `fourfold generate ordering`.
pub static WEIGHTS: Weights = bytemuck::must_cast(*include_bytes!("../../../assets/ordering.bin"));

impl Weights {
    #[inline(always)]
    fn sum<S: Simd, const N: usize>(&self, simd: S, rows: [usize; N]) -> i16x32<S> {
        let mut sum = i16x32::splat(simd, 0);
        for row in rows {
            sum += i16x32::load_array_ref(simd, &self.0[row]);
        }
        sum
    }

    #[inline(always)]
    pub fn describe<S: Simd>(&self, simd: S, rows: PositionRows) -> i16x32<S> {
        self.sum(simd, rows).max(0)
    }

    #[inline(always)]
    pub fn priority<S: Simd>(&self, simd: S, description: i16x32<S>, rows: MoveRows) -> i32 {
        // Halved, so that no priority can be taken for one of the search's reserved ranks.
        description.pairwise_dot_product(self.sum(simd, rows)).reduce_sum() >> 1
    }
}

/// Near the horizon: many threats, few replies, few holes in the pairing strategy, and the centre.
#[inline(always)]
pub fn quick_priorities<S: Simd>(
    simd: S,
    board: &Board,
    children: &Children<S>,
    pairings: &Pairing<u64x8<S>>,
    target: i32,
) -> i32x8<S> {
    const CENTRE: [i32; 8] = [0, 4, 8, 12, 8, 4, 0, 0];
    // A side that only has to last gains most from forcing moves. One that must win keeps its threats.
    let (reply_weight, kept) = if target > 0 { (2, board.mover_threats) } else { (12, 0) };
    let narrow = |wide: u64x8<S>| -> i32x8<S> {
        let (low, high) = wide.split();
        low.narrow(high).bitcast()
    };
    let threats = narrow((children.threats & !(children.cells << UP & kept)).count_ones());
    let (replies, holes) = (narrow(children.replies.count_ones()), narrow(pairings.holes.count_ones()));
    (threats * 16 - replies * reply_weight - holes * 4 + i32x8::load_array(simd, CENTRE)) << 3
}
