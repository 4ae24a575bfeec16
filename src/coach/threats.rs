//! Which threats matter. In Four-in-a-Row a column fills from the bottom, so a lower one can end the game first.

use crate::rules::{Cell, Cells, Contest, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Live,
    /// It lies right above the other side's threat, so it cannot win alone.
    Undercut,
    /// It can never be played, as long as each side takes its wins.
    Dead,
}

pub fn threats(contest: &Contest, side: Side) -> Vec<(Cell, Standing)> {
    let (own, other) = (contest.threats(side), contest.threats(!side));
    let above = |cells: Cells| cells.iter().map(Cell::above).collect::<Cells>();
    // Whoever fills the cell under one of these loses the game on it.
    let ends = (own & other) | (own & above(own)) | (other & above(other));
    let standing = |cell: Cell| match (ends & Cells::column(cell.column())).first() {
        _ if !contest.game().rules().has_gravity() => Standing::Live,
        Some(end) if end < cell || (end == cell && (other & above(other)).contains(cell)) => Standing::Dead,
        _ if above(other).contains(cell) => Standing::Undercut,
        _ => Standing::Live,
    };
    own.iter().map(|cell| (cell, standing(cell))).collect()
}
