//! Cells and sets of cells. Every game uses one layout, a byte per column:
//!
//! ```text
//! 6 |  5 13 21 29 37 45 53
//! : |  :  :  :  :  :  :  :
//! 2 |  1  9 17 25 33 41 49
//! 1 |  0  8 16 24 32 40 48
//!   +---------------------
//!      a  b  c  d  e  f  g
//! ```

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// A place on the board. A move is the cell where its piece comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Cell(u8);

impl Cell {
    /// Both count from 0, so a1 is `(0, 0)`. None outside the 8 by 8 grid that holds every board.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 8 && row < 8 { Some(Self::at(column, row)) } else { None }
    }

    pub(crate) const fn at(column: u8, row: u8) -> Self {
        Self(column * 8 + row)
    }

    pub const fn column(self) -> u8 {
        self.0 / 8
    }

    pub const fn row(self) -> u8 {
        self.0 % 8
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

impl TryFrom<u8> for Cell {
    type Error = &'static str;
    fn try_from(bit: u8) -> Result<Self, Self::Error> {
        Self::new(bit / 8, bit % 8).ok_or("no board has that cell")
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.row() + 1)
    }
}

/// A set of cells. It iterates column by column, from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cells(pub u64);

impl Cells {
    pub const NONE: Self = Self(0);

    pub(crate) const fn column(column: u8) -> Self {
        Self(0xff << (column * 8))
    }

    /// `length` cells from `start`, each `(across, up)` from the one before.
    pub(crate) const fn run(start: Cell, (across, up): (i8, i8), length: i8) -> Self {
        let (mut bits, mut step) = (0, 0);
        while step < length {
            bits |= 1 << (start.0 as i8 + step * (across * 8 + up));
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

impl Sub for Cells {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
