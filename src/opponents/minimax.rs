//! The depth-limited search of Four-in-a-Row's Medium and Hard.

use super::best_of;
use crate::rules::bitboard::{ACROSS, Bitboard, Direction, FALLING, RISING, UP, line_starts};
use crate::rules::four_in_a_row::FourInARow;
use crate::rules::{Cells, Position, Rules};
use fearless_simd::{Level as Instructions, Simd, dispatch};

/// Above any static score. The plies left are added, so that a faster win scores more.
const WIN: i32 = 1_000_000;

struct Minimax {
    rules: &'static FourInARow,
    centre_first: Vec<Cells>,
}

/// Those of `moves` that score best, `depth` plies ahead. The mover has no immediate win.
pub fn best_moves(position: &Position, moves: Cells, depth: i32) -> Cells {
    let (size, mover, waiter) = (position.game().size(), position.mover(), position.waiter());
    let mut columns: Vec<_> = (0..size.columns()).collect();
    columns.sort_by_key(|&column| size.offset(column));
    let minimax =
        Minimax { rules: FourInARow::of(size), centre_first: columns.into_iter().map(Cells::column).collect() };
    let mut best = -2 * WIN;
    best_of(minimax.in_order(moves).map(|cell| {
        // The window reaches just below the best so far, so that a tie is told from a worse move.
        let window = (-2 * WIN, 1 - best);
        let score =
            -dispatch!(Instructions::new(), simd => minimax.search(simd, waiter, mover | cell, depth - 1, window));
        best = best.max(score);
        (cell, score)
    }))
}

impl Minimax {
    /// The mover's score if it lies between `alpha` and `beta`, and otherwise a bound on that side.
    /// `simd` lets the compiler use the CPU's instruction for counting bits.
    fn search<S: Simd>(&self, simd: S, mover: Cells, waiter: Cells, depth: i32, (alpha, beta): (i32, i32)) -> i32 {
        simd.vectorize(
            #[inline(always)]
            || {
                let moves = self.rules.playable(mover | waiter);
                if depth == 0 || moves.is_empty() {
                    return self.prospects(mover, waiter) - self.prospects(waiter, mover);
                } else if !(self.rules.completing(mover) & moves).is_empty() {
                    return WIN + depth;
                }
                let mut best = -2 * WIN;
                for cell in self.in_order(moves) {
                    best = best.max(-self.search(simd, waiter, mover | cell, depth - 1, (-beta, -alpha.max(best))));
                    if best >= beta {
                        break;
                    }
                }
                best
            },
        )
    }

    #[inline(always)]
    fn in_order(&self, moves: Cells) -> impl Iterator<Item = Cells> {
        self.centre_first.iter().map(move |&column| moves & column).filter(|cell| !cell.is_empty())
    }

    /// 1, 12 or 60 for each line that holds one, two or three of `own` and none of `other`.
    #[inline(always)]
    fn prospects(&self, own: Cells, other: Cells) -> i32 {
        let room = self.rules.cells() - other;
        (along(own, room, UP) + along(own, room, ACROSS) + along(own, room, RISING) + along(own, room, FALLING)) as i32
    }
}

#[inline(always)]
fn along(own: Cells, room: Cells, direction: Direction) -> usize {
    // Adds up each line's four cells, as the two bits of a binary number.
    let (open, next) = (line_starts(room, direction), own.moved(direction, -1));
    let (odd, both) = (own ^ next, own & next);
    let (other_odd, other_both) = (odd.moved(direction, -2), both.moved(direction, -2));
    let (ones, twos) = (open & (odd ^ other_odd), open & (both ^ other_both ^ (odd & other_odd)));
    (ones - twos).len() + 12 * (twos - ones).len() + 60 * (ones & twos).len()
}
