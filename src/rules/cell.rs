//! Cells and sets of cells. Every game uses one layout, twelve bits for each column:
//!
//! ```text
//! 10 |  9 21 33 .. 117
//!  : |  :  :  :     :
//!  2 |  1 13 25 .. 109
//!  1 |  0 12 24 .. 108
//!    +----------------
//!       a  b  c ..   j
//! ```

use super::Size;
use super::bitboard::{Bitboard, Direction};
use super::stored_cells::{StoredCell, StoredCells};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

const STRIDE: u8 = 12;

/// A place on the board. A move is the cell where its piece comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "StoredCell", into = "StoredCell")]
pub struct Cell(u8);

impl Cell {
    /// Both count from 0, so a1 is `(0, 0)`. None outside the largest board.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < Size::MOST && row < Size::MOST { Some(Self::at(column, row)) } else { None }
    }

    pub(crate) const fn at(column: u8, row: u8) -> Self {
        Self(column * STRIDE + row)
    }

    pub const fn column(self) -> u8 {
        self.0 / STRIDE
    }

    pub const fn row(self) -> u8 {
        self.0 % STRIDE
    }

    pub const fn letter(self) -> char {
        (b'a' + self.column()) as char
    }

    /// Row 1 is odd.
    pub const fn is_on_odd_row(self) -> bool {
        self.row().is_multiple_of(2)
    }

    /// For a cell of the top row, this is off the board.
    #[must_use]
    pub(crate) const fn above(self) -> Self {
        Self(self.0 + 1)
    }

    pub const fn bit(self) -> Cells {
        Cells(1 << self.0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.row() + 1)
    }
}

/// A set of cells. It iterates column by column, from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "StoredCells", into = "StoredCells")]
pub struct Cells(pub(crate) u128);

impl Cells {
    pub const NONE: Self = Self(0);

    pub(crate) const fn column(column: u8) -> Self {
        Self(((1 << STRIDE) - 1) << (column * STRIDE))
    }

    /// A bit for each row of one column, with row 1 the least significant.
    #[inline(always)]
    pub(crate) const fn in_column(self, column: u8) -> u64 {
        (self.0 >> (column * STRIDE)) as u64 & ((1 << STRIDE) - 1)
    }

    pub(crate) const fn of_column(column: u8, rows: u64) -> Self {
        Self((rows as u128) << (column * STRIDE))
    }

    /// `length` cells from `start`, each `(across, up)` from the one before.
    pub(crate) const fn run(start: Cell, (across, up): (i8, i8), length: i8) -> Self {
        let (mut bits, mut step) = (0, 0);
        while step < length {
            bits |= 1 << (start.0 as i8 + step * (across * STRIDE as i8 + up));
            step += 1;
        }
        Self(bits)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.0 & cell.bit().0 != 0
    }

    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell(self.0.trailing_zeros() as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | cell.bit())
    }
}

impl BitAnd for Cells {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Cells {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sub for Cells {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Bitboard for Cells {
    #[inline(always)]
    fn moved(self, (across, up): Direction, steps: i32) -> Self {
        let bits = (across * i32::from(STRIDE) + up) * steps;
        Self(if bits < 0 { self.0 >> -bits } else { self.0 << bits })
    }
}
