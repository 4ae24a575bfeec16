//! Lines of four, found by shifting whole boards. A spare bit above each column stops a line from wrapping.

use std::ops::{BitAnd, BitOr};

/// Columns to the right, and rows up.
pub type Direction = (i32, i32);

pub const UP: Direction = (0, 1);
pub const ACROSS: Direction = (1, 0);
pub const RISING: Direction = (1, 1);
pub const FALLING: Direction = (1, -1);

/// A set of cells in some layout, or a vector of such sets.
pub trait Bitboard: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// Every cell, moved by so many steps. Those that leave the board may come to rest anywhere.
    #[must_use]
    fn moved(self, direction: Direction, steps: i32) -> Self;
}

/// The cells, on the board or off it, that would complete four in a line. A column only grows upwards.
#[inline(always)]
pub fn completing<B: Bitboard>(pieces: B) -> B {
    let above_three = pieces.moved(UP, 1) & pieces.moved(UP, 2) & pieces.moved(UP, 3);
    above_three
        | completing_along(pieces, ACROSS)
        | completing_along(pieces, RISING)
        | completing_along(pieces, FALLING)
}

#[inline(always)]
fn completing_along<B: Bitboard>(pieces: B, direction: Direction) -> B {
    let (behind, ahead) = (pieces.moved(direction, 1), pieces.moved(direction, -1));
    let two_behind = behind & pieces.moved(direction, 2);
    let two_ahead = ahead & pieces.moved(direction, -2);
    (two_behind & (ahead | pieces.moved(direction, 3))) | (two_ahead & (behind | pieces.moved(direction, -3)))
}

/// The first cell of each line, in one direction, that lies wholly within `cells`.
#[inline(always)]
pub fn line_starts<B: Bitboard>(cells: B, direction: Direction) -> B {
    let pairs = cells & cells.moved(direction, -1);
    pairs & pairs.moved(direction, -2)
}
