//! How many columns and rows a board has.

use super::{Cell, Cells};
use std::{fmt, str::FromStr};

/// It is written with the columns first: `8x7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    columns: u8,
    rows: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("{0:?} is not a size; write the columns and then the rows, like 8x7")]
    Form(String),
    #[error("a board has from {least} to {most} columns, and from {least} to {most} rows", least = Size::LEAST, most = Size::MOST)]
    Range,
    #[error("Four-Patch is always 4x4, with no swap rule")]
    Fixed,
}

impl Size {
    pub const LEAST: u8 = 4;
    pub const MOST: u8 = 10;
    pub const STANDARD: Self = Self::of(7, 6);
    pub(crate) const MOST_CELLS: usize = (Self::MOST * Self::MOST) as usize;
    const CHOICES: u8 = Self::MOST - Self::LEAST + 1;
    pub(crate) const COUNT: usize = (Self::CHOICES * Self::CHOICES) as usize;

    pub fn new(columns: u8, rows: u8) -> Result<Self, SizeError> {
        let range = Self::LEAST..=Self::MOST;
        if range.contains(&columns) && range.contains(&rows) {
            Ok(Self { columns, rows })
        } else {
            Err(SizeError::Range)
        }
    }

    pub(crate) const fn of(columns: u8, rows: u8) -> Self {
        assert!(Self::LEAST <= columns && columns <= Self::MOST && Self::LEAST <= rows && rows <= Self::MOST);
        Self { columns, rows }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// Its place in [`Self::all`].
    pub(crate) const fn index(self) -> usize {
        ((self.columns - Self::LEAST) * Self::CHOICES + self.rows - Self::LEAST) as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self::of(Self::LEAST + index as u8 / Self::CHOICES, Self::LEAST + index as u8 % Self::CHOICES)
    }

    pub const fn columns(self) -> u8 {
        self.columns
    }

    pub const fn rows(self) -> u8 {
        self.rows
    }

    pub const fn cell_count(self) -> u8 {
        self.columns * self.rows
    }

    /// Row 1.
    pub(crate) const fn bottom(self) -> Cells {
        Cells::run(Cell::at(0, 0), (1, 0), self.columns as i8)
    }

    pub(crate) const fn cells(self) -> Cells {
        Cells(self.bottom().0 * ((1 << self.rows) - 1))
    }

    /// In half columns, how far a column is from the middle.
    pub(crate) const fn offset(self, column: u8) -> u8 {
        (2 * column + 1).abs_diff(self.columns)
    }

    /// Whether a threat on this cell's row suits the side that started, as the board fills up.
    ///
    /// The side that would fill the last cell can answer each move on top of it. That gets it the top
    /// row and every second one below. The other rows suit the other side.
    pub fn suits_starter(self, cell: Cell) -> bool {
        let starter_moves_last = self.cell_count() % 2 == 1;
        let is_like_top_row = cell.row() % 2 == (self.rows - 1) % 2;
        starter_moves_last == is_like_top_row
    }
}

impl FromStr for Size {
    type Err = SizeError;

    /// Also `8X7`, `8×7` and `8 by 7`.
    fn from_str(text: &str) -> Result<Self, SizeError> {
        let plain = text.to_lowercase().replace("by", "x");
        let number = |part: &str| part.trim().parse::<u64>().ok().map(|number| u8::try_from(number).unwrap_or(u8::MAX));
        let numbers = plain.split_once(['x', '×']).and_then(|(columns, rows)| number(columns).zip(number(rows)));
        let (columns, rows) = numbers.ok_or_else(|| SizeError::Form(text.chars().take(40).collect()))?;
        Self::new(columns, rows)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
