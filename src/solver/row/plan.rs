//! A pairing strategy, as a player can follow it.

use super::board::Board;
use super::pairing::Pairing;
use crate::rules::{Cells, Position};
use serde::{Deserialize, Serialize};

/// The side that has just moved answers each move on top of it, and a spare with another spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The free cells that this gets, up to where the game must end.
    pub claimed: Cells,
    pub spares: Cells,
    /// A group that it completes. With none, it is sure only of a draw.
    pub group: Cells,
}

impl Plan {
    /// The plan of the side that has just moved, if it holds against every reply.
    pub fn after(position: &Position) -> Option<Self> {
        if !position.game().rules().has_gravity() || position.is_over() || !position.wins().is_empty() {
            return None;
        }
        // Two words hold any board.
        let shape = super::shape::wide(position.game().size());
        let board = Board::new(shape, position);
        let pairing = Pairing::of_waiter(shape, &board);
        pairing.guarantee(!board.free.mover_closes())?;
        let due = shape.cells(pairing.due) - position.occupied();
        let (claimed, spares) = (due - position.moves(), due & position.moves());
        let groups = position.game().rules().groups().iter().copied();
        let completed = groups.filter(|&group| (group - position.waiter() - claimed).is_empty());
        Some(Self {
            claimed,
            spares,
            group: completed.min_by_key(|&group| (group & claimed).len()).unwrap_or_default(),
        })
    }

    pub fn wins(&self) -> bool {
        !self.group.is_empty()
    }
}
