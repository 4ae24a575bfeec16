//! Which move to try first. A small network guesses which one settles the question most cheaply.
//! It only orders moves, so a bad guess costs time and never changes a score.
//!
//! The position picks rows of weights, whose sum (negatives dropped) describes it. Each move picks
//! rows too, and its priority is the dot product of the two sums.

use super::board::Board;
use super::children::Children;
use super::features::{ANY_SIZE, MoveRows, PositionRows, STANDARD};
use super::pairing::Pairing;
use super::shape::Shape;
use super::words::Mask;
use crate::rules::bitboard::{Bitboard, UP};
use fearless_simd::{i16x32, i32x8, prelude::*, u64x8};

pub const WIDTH: usize = 32;

#[repr(align(64))]
struct Aligned<const ROWS: usize>([[i16; WIDTH]; ROWS]);

/// Both are made by `fourfold generate ordering`.
static STANDARD_WEIGHTS: Aligned<{ STANDARD.rows }> =
    Aligned(bytemuck::must_cast(*include_bytes!("../../../assets/ordering.bin")));
static ANY_SIZE_WEIGHTS: Aligned<{ ANY_SIZE.rows }> =
    Aligned(bytemuck::must_cast(*include_bytes!("../../../assets/ordering-any-size.bin")));

#[derive(Clone, Copy)]
pub struct Weights {
    rows: &'static [[i16; WIDTH]],
    move_rows: usize,
}

impl Weights {
    #[inline(always)]
    pub fn new(is_standard: bool) -> Self {
        if is_standard {
            Self { rows: &STANDARD_WEIGHTS.0, move_rows: STANDARD.move_rows }
        } else {
            Self { rows: &ANY_SIZE_WEIGHTS.0, move_rows: ANY_SIZE.move_rows }
        }
    }

    #[inline(always)]
    fn sum<S: Simd>(self, simd: S, rows: &[usize]) -> i16x32<S> {
        let mut sum = i16x32::splat(simd, 0);
        for &row in rows {
            sum += i16x32::load_array_ref(simd, &self.rows[row]);
        }
        sum
    }

    #[inline(always)]
    pub fn describe<S: Simd>(self, simd: S, rows: PositionRows) -> i16x32<S> {
        self.sum(simd, &rows).max(0)
    }

    #[inline(always)]
    pub fn priority<S: Simd>(self, simd: S, description: i16x32<S>, rows: MoveRows) -> i32 {
        // Halved, so that no priority can be taken for one of the search's reserved ranks.
        description.pairwise_dot_product(self.sum(simd, &rows[..self.move_rows])).reduce_sum() >> 1
    }
}

/// Near the horizon: many threats, few replies, few holes in the pairing strategy, and the centre.
#[inline(always)]
pub fn quick_priorities<S: Simd, const N: usize>(
    simd: S,
    (shape, board): (&Shape<N>, &Board<N>),
    children: &Children<S, N>,
    pairings: &Pairing<u64x8<S>, N>,
    target: i32,
) -> i32x8<S> {
    // A side that only has to last gains most from forcing moves. One that must win keeps its threats.
    let (reply_weight, kept) = if target > 0 { (2, board.mover_threats) } else { (12, Mask::NONE) };
    let threats = narrow((children.threats & !(children.cells.moved(UP, 1) & kept)).counts());
    let (replies, holes) = (narrow(children.replies.counts()), narrow(pairings.holes.counts()));
    let centre = if N == 1 {
        i32x8::load_array(simd, shape.lane_centrality)
    } else {
        let (inner, middle) = ((children.cells & shape.inner[0]).merged(), (children.cells & shape.inner[1]).merged());
        narrow((inner.simd_eq(0).to_vector() + middle.simd_eq(0).to_vector()).bitcast()) * 5
    };
    (threats * 16 - replies * reply_weight - holes * 4 + centre) << 3
}

#[inline(always)]
fn narrow<S: Simd>(wide: u64x8<S>) -> i32x8<S> {
    let (low, high) = wide.split();
    low.narrow(high).bitcast()
}
