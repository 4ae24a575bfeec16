//! Four-in-a-Row. The bit tricks work on one board or on a vector of boards.

use super::{Cell, Cells, Rules};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};
use std::sync::LazyLock;

pub const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub const BOARD: u64 = BOTTOM * 0x3f;

/// Bit distances between neighbours. The two spare bits of each column stop lines from wrapping.
pub const UP: u32 = 1;
pub const ACROSS: u32 = 8;
pub const RISING: u32 = 9;
pub const FALLING: u32 = 7;

/// Operators between a bitboard and `Other`.
pub trait Operators<Other>:
    BitAnd<Other, Output = Self>
    + BitOr<Other, Output = Self>
    + BitXor<Other, Output = Self>
    + Add<Other, Output = Self>
    + Sub<Other, Output = Self>
    + Sized
{
}

impl<T, Other> Operators<Other> for T where
    T: BitAnd<Other, Output = T>
        + BitOr<Other, Output = T>
        + BitXor<Other, Output = T>
        + Add<Other, Output = T>
        + Sub<Other, Output = T>
{
}

/// A `u64`, or a vector of them.
pub trait Bits:
    Copy + Operators<Self> + Operators<u64> + Not<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
}

impl<T> Bits for T where
    T: Copy + Operators<T> + Operators<u64> + Not<Output = T> + Shl<u32, Output = T> + Shr<u32, Output = T>
{
}

/// The lowest free cell of each column.
#[inline(always)]
pub fn playable<B: Bits>(occupied: B) -> B {
    (occupied + BOTTOM) & BOARD
}

/// The cells that would complete four in a line. Pieces stack, so a column only grows upwards.
#[inline(always)]
pub fn completing<B: Bits>(pieces: B) -> B {
    let above_three = (pieces << UP) & (pieces << (2 * UP)) & (pieces << (3 * UP));
    (above_three
        | completing_along(pieces, ACROSS)
        | completing_along(pieces, RISING)
        | completing_along(pieces, FALLING))
        & BOARD
}

#[inline(always)]
fn completing_along<B: Bits>(pieces: B, step: u32) -> B {
    let (behind, ahead) = (pieces << step, pieces >> step);
    let two_behind = behind & (pieces << (2 * step));
    let two_ahead = ahead & (pieces >> (2 * step));
    (two_behind & (ahead | (pieces << (3 * step)))) | (two_ahead & (behind | (pieces >> (3 * step))))
}

/// The first cell of each line, in one direction, that lies wholly within `cells`.
#[inline(always)]
pub fn line_starts<B: Bits>(cells: B, step: u32) -> B {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

/// All four cells of the lines that begin at `starts`.
#[inline(always)]
pub fn line_cells<B: Bits>(starts: B, step: u32) -> B {
    let pairs = starts | (starts << step);
    pairs | (pairs << (2 * step))
}

static LINES: LazyLock<Vec<Cells>> = LazyLock::new(|| {
    let along = |step| {
        let starts = Cells(line_starts(BOARD, step)).iter();
        starts.map(move |start: Cell| Cells(line_cells(start.bit().0, step)))
    };
    [ACROSS, UP, RISING, FALLING].into_iter().flat_map(along).collect()
});

pub struct FourInARow;

impl Rules for FourInARow {
    fn id(&self) -> &'static str {
        "four-in-a-row"
    }

    fn title(&self) -> &'static str {
        "Four-in-a-Row"
    }

    fn aim(&self) -> &'static str {
        "Line up four: across, up or diagonally."
    }

    fn explanation(&self) -> &'static str {
        "Take turns dropping a piece into one of the columns a to g. It falls to the lowest free \
         cell. Four of your pieces in a line, across, up or diagonally, win. A full board with no \
         line is a draw. Rows are numbered 1 to 6 from the bottom."
    }

    fn columns(&self) -> u8 {
        7
    }

    fn rows(&self) -> u8 {
        6
    }

    fn has_gravity(&self) -> bool {
        true
    }

    fn groups(&self) -> &'static [Cells] {
        &LINES
    }

    fn playable(&self, occupied: Cells) -> Cells {
        Cells(playable(occupied.0 & BOARD))
    }

    fn completing(&self, pieces: Cells) -> Cells {
        Cells(completing(pieces.0))
    }
}
