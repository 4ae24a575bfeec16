//! Wins that can be read off the board, because the other side never has a choice.

use crate::rules::{Cell, Cells, Position};
use serde::{Deserialize, Serialize};

/// A move that leaves two threats, of which only one can be stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub play: Cell,
    pub threats: [Cell; 2],
    pub shape: BlowShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlowShape {
    /// Three in a line, with both ends playable.
    OpenThree,
    Fork,
    /// The block at the first threat opens the second.
    Stacked,
}

impl Blow {
    /// None if the move wins at once, or leaves the other side a win of its own.
    pub fn of(position: &Position, play: Cell) -> Option<Self> {
        let after = position.after(play);
        if !after.wins().is_empty() {
            return None;
        }
        let mut open = after.blocks().iter();
        let first = open.next()?;
        let Some(second) = open.next() else {
            let above = after.after(first).wins().first()?;
            return Some(Self { play, threats: [first, above], shape: BlowShape::Stacked });
        };
        let [one, other] = [first, second].map(|threat| group_for(&after, after.waiter(), threat) & after.waiter());
        let shape = if one == other { BlowShape::OpenThree } else { BlowShape::Fork };
        Some(Self { play, threats: [first, second], shape })
    }
}

/// The group that `threat` would complete for these pieces.
pub fn group_for(position: &Position, pieces: Cells, threat: Cell) -> Cells {
    let mut groups = position.game().rules().groups().iter().copied();
    groups.find(|&group| group - pieces == threat.bit()).unwrap_or_default()
}

/// Both sides' moves, up to a win within `moves` of the mover's own, each of which threatens to win.
pub fn forcing_win(position: &Position, moves: u8) -> Option<Vec<Cell>> {
    if moves == 0 {
        return None;
    } else if let Some(win) = position.wins().first() {
        return Some(vec![win]);
    }
    position.safe_moves().iter().find_map(|play| {
        let after = position.after(play);
        let block = after.blocks().first()?;
        Some([vec![play, block], forcing_win(&after.after(block), moves - 1)?].concat())
    })
}
