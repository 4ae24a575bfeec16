//! What stands where, with no history. No game need be able to reach it.

use super::{Cell, Cells, Contest, Game, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pieces {
    pub game: Game,
    pub red: Cells,
    pub yellow: Cells,
}

impl Pieces {
    pub fn none(game: Game) -> Self {
        Self { game, red: Cells::NONE, yellow: Cells::NONE }
    }

    pub fn of(&self, side: Side) -> Cells {
        if side == Side::Red { self.red } else { self.yellow }
    }

    pub fn occupied(&self) -> Cells {
        self.red | self.yellow
    }

    pub fn side_at(&self, cell: Cell) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.of(side).contains(cell))
    }

    pub fn iter(self) -> impl Iterator<Item = (Cell, Side)> {
        Side::BOTH.into_iter().flat_map(move |side| self.of(side).iter().map(move |cell| (cell, side)))
    }

    /// With no side, it empties the cell.
    pub fn put(&mut self, cell: Cell, side: Option<Side>) {
        self.red = self.red - cell.bit();
        self.yellow = self.yellow - cell.bit();
        match side {
            Some(Side::Red) => self.red = self.red | cell.bit(),
            Some(Side::Yellow) => self.yellow = self.yellow | cell.bit(),
            None => {}
        }
    }

    /// Those of every complete group.
    pub fn winning_cells(&self) -> Cells {
        let is_complete = |&&group: &&Cells| (group - self.red).is_empty() || (group - self.yellow).is_empty();
        self.game.rules().groups().iter().filter(is_complete).fold(Cells::NONE, |cells, &group| cells | group)
    }
}

impl Contest {
    pub fn board(&self) -> Pieces {
        let mut pieces = Pieces::none(self.game());
        for (cell, side) in self.pieces() {
            pieces.put(cell, Some(side));
        }
        pieces
    }
}
