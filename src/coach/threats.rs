//! Which threats matter. In Four-in-a-Row a column fills from the bottom, so a lower one can end the game first.

use crate::rules::{Cell, Cells, Contest, Position, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A piece can be put there at once.
    Playable,
    /// The cells under it must fill first.
    Waiting,
    /// It lies right above the other side's threat, so it cannot win alone.
    Undercut,
    /// It can never be played, as long as each side takes its wins.
    Dead,
}

pub fn threats(contest: &Contest, side: Side) -> Vec<(Cell, Standing)> {
    let position = if side == contest.side_to_move() { contest.position() } else { contest.position().passed() };
    contest.threats(side).iter().map(|cell| (cell, standing(&position, cell))).collect()
}

/// Of a threat of the mover's.
fn standing(position: &Position, cell: Cell) -> Standing {
    let (own, other) = (position.threats(position.mover()), position.threats(position.waiter()));
    let above = |cells: Cells| cells.iter().map(Cell::above).collect::<Cells>();
    // Whoever fills the cell under one of these loses the game on it.
    let ends = (own & other) | (own & above(own)) | (other & above(other));
    match (ends & Cells::column(cell.column())).first() {
        _ if position.moves().contains(cell) => Standing::Playable,
        Some(end) if end < cell || (end == cell && (other & above(other)).contains(cell)) => Standing::Dead,
        _ if above(other).contains(cell) => Standing::Undercut,
        _ => Standing::Waiting,
    }
}

/// Whether a threat of the mover's is out of reach for now, with none of the other side's below it.
pub fn is_lasting(position: &Position, threat: Cell) -> bool {
    let lowest_other = (position.threats(position.waiter()) & Cells::column(threat.column())).first();
    standing(position, threat) == Standing::Waiting && lowest_other.is_none_or(|other| other >= threat)
}

/// Whether the threat is on a row that suits the mover, as the board fills up.
pub fn suits_mover(position: &Position, threat: Cell) -> bool {
    position.game().size().suits_starter(threat) == position.ply().is_multiple_of(2)
}

/// The rows that suit one player. On the usual board, the first player has the odd ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GoodRows {
    pub are_odd: bool,
    pub for_starter: bool,
}

impl GoodRows {
    /// The mover's, if the threat is on one of them.
    pub(super) fn through(position: &Position, threat: Cell) -> Option<Self> {
        let rows = Self { are_odd: threat.is_on_odd_row(), for_starter: position.ply().is_multiple_of(2) };
        suits_mover(position, threat).then_some(rows)
    }
}
