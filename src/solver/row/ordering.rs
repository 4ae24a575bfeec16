//! Which move to try first. A small network guesses which one settles the question most cheaply.
//! It only orders moves, so a bad guess costs time and never changes a score.
//!
//! The position picks rows of weights, whose sum (negatives dropped) describes it. Each move picks
//! rows too, and its priority is the dot product of the two sums.

use super::children::Children;
use super::features::{MoveRows, PositionRows, ROWS};
use fearless_simd::{i16x32, prelude::*};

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

/// Most threats first, then the centre.
#[inline(always)]
pub fn quick_priority<S: Simd>(children: &Children<S>, lane: usize) -> i32 {
    (children.threats[lane].count_ones() as i32 * 4 - (lane as i32 - 3).abs()) * 8
}
