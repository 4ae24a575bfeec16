//! The depth-limited search of Four-in-a-Row's Medium and Hard.

use super::best_of;
use crate::rules::four_in_a_row::{ACROSS, BOARD, FALLING, RISING, UP, completing, line_starts, playable};
use crate::rules::{Cells, Position};
use fearless_simd::{Level as Instructions, Simd, dispatch};

/// Above any static score. The plies left are added, so that a faster win scores more.
const WIN: i32 = 1_000_000;
const CENTRE_FIRST: [u32; 7] = [3, 2, 4, 1, 5, 0, 6];

/// Those of `moves` that score best, `depth` plies ahead. The mover has no immediate win.
pub fn best_moves(position: &Position, moves: Cells, depth: i32) -> Cells {
    let (mover, waiter) = (position.mover().0, position.waiter().0);
    let mut best = -2 * WIN;
    best_of(centre_first(moves.0).map(|cell| {
        // The window reaches just below the best so far, so that a tie is told from a worse move.
        let score =
            -dispatch!(Instructions::new(), simd => search(simd, waiter, mover | cell, depth - 1, -2 * WIN, 1 - best));
        best = best.max(score);
        (Cells(cell), score)
    }))
}

/// The mover's score if it lies between `alpha` and `beta`, and otherwise a bound on that side.
/// `simd` lets the compiler use the CPU's instruction for counting bits.
fn search<S: Simd>(simd: S, mover: u64, waiter: u64, depth: i32, alpha: i32, beta: i32) -> i32 {
    simd.vectorize(
        #[inline(always)]
        || {
            let moves = playable(mover | waiter);
            if depth == 0 || moves == 0 {
                return prospects(mover, waiter) - prospects(waiter, mover);
            } else if completing(mover) & moves != 0 {
                return WIN + depth;
            }
            let mut best = -2 * WIN;
            for cell in centre_first(moves) {
                best = best.max(-search(simd, waiter, mover | cell, depth - 1, -beta, -alpha.max(best)));
                if best >= beta {
                    break;
                }
            }
            best
        },
    )
}

#[inline(always)]
fn centre_first(moves: u64) -> impl Iterator<Item = u64> {
    CENTRE_FIRST.into_iter().map(move |column| moves & 0xff << (8 * column)).filter(|&cell| cell != 0)
}

/// 1, 12 or 60 for each line that holds one, two or three of `own` and none of `other`.
#[inline(always)]
fn prospects(own: u64, other: u64) -> i32 {
    let mut total = 0;
    for step in [UP, ACROSS, RISING, FALLING] {
        let open = line_starts(BOARD & !other, step);
        // Adds up each line's four cells, as the two bits of a binary number.
        let (odd, both) = (own ^ own >> step, own & own >> step);
        let ones = open & (odd ^ odd >> (2 * step));
        let twos = open & (both ^ both >> (2 * step) ^ (odd & odd >> (2 * step)));
        total += (ones & !twos).count_ones() + 12 * (twos & !ones).count_ones() + 60 * (ones & twos).count_ones();
    }
    total as i32
}
