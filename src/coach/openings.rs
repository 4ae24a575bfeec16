//! The first moves of Four-in-a-Row: what each leads to, and how much room for error it leaves.

use crate::rules::{Cell, Position};
use crate::solver::{Monitor, Score, Solver, Stopped};
use serde::{Deserialize, Serialize};

/// In plies. The book holds all that [`branches`] asks about up to here.
pub const OPENING_LENGTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    pub cell: Cell,
    pub score: Score,
    /// In percent, how many of the mover's next moves keep its outcome, over all replies. None if it loses.
    pub forgiveness: Option<u8>,
}

pub fn branches(position: &Position, solver: &mut Solver, monitor: &Monitor) -> Result<Vec<Branch>, Stopped> {
    let mut branches = Vec::new();
    for (cell, score) in solver.analyze(position, monitor)?.0 {
        let forgiveness =
            if score < Score::DRAW { None } else { Some(forgiveness(&position.after(cell), score, solver, monitor)?) };
        branches.push(Branch { cell, score, forgiveness });
    }
    Ok(branches)
}

fn forgiveness(after: &Position, score: Score, solver: &mut Solver, monitor: &Monitor) -> Result<u8, Stopped> {
    let (mut kept, mut all) = (0_usize, 0);
    for answered in after.moves().iter().map(|reply| after.after(reply)) {
        for next in answered.moves().iter() {
            kept += usize::from(solver.move_reaches((&answered, next), Score(score.outcome()), monitor)?);
            all += 1;
        }
    }
    Ok((100 * kept).checked_div(all).unwrap_or(100) as u8)
}
