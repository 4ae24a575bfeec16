//! Cells as they are stored. Those within 8 by 8 are numbers, counted up each column in turn, and a set of
//! them has a bit for each. Any other cell is its column and its row, and any other set is a list.

use super::{Cell, Cells};
use serde::{Deserialize, Serialize};

const SIDE: u8 = 8;
const NO_SUCH_CELL: &str = "no board has that cell";

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredCell {
    Number(u8),
    Place(u8, u8),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredCells {
    Bits(u64),
    List(Vec<Cell>),
}

fn number(cell: Cell) -> Option<u8> {
    (cell.column() < SIDE && cell.row() < SIDE).then(|| cell.column() * SIDE + cell.row())
}

fn numbered(number: u8) -> Cell {
    Cell::at(number / SIDE, number % SIDE)
}

impl From<Cell> for StoredCell {
    fn from(cell: Cell) -> Self {
        number(cell).map_or(Self::Place(cell.column(), cell.row()), Self::Number)
    }
}

impl TryFrom<StoredCell> for Cell {
    type Error = &'static str;
    fn try_from(stored: StoredCell) -> Result<Self, Self::Error> {
        match stored {
            StoredCell::Number(number) if number < SIDE * SIDE => Ok(numbered(number)),
            StoredCell::Number(_) => Err(NO_SUCH_CELL),
            StoredCell::Place(column, row) => Self::new(column, row).ok_or(NO_SUCH_CELL),
        }
    }
}

impl From<Cells> for StoredCells {
    fn from(cells: Cells) -> Self {
        let bits: Option<u64> = cells.iter().map(|cell| Some(1 << number(cell)?)).sum();
        bits.map_or_else(|| Self::List(cells.iter().collect()), Self::Bits)
    }
}

impl From<StoredCells> for Cells {
    fn from(stored: StoredCells) -> Self {
        match stored {
            StoredCells::Bits(bits) => (0..SIDE * SIDE).filter(|bit| bits >> bit & 1 == 1).map(numbered).collect(),
            StoredCells::List(cells) => cells.into_iter().collect(),
        }
    }
}
