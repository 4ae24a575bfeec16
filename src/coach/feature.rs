//! Where no motif explains a move: something plain about it that the bad moves do not share.

use super::cause::CENTRE_MATTERS_UNTIL;
use crate::rules::{Cell, Cells, Position};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feature {
    /// It adds to these two pieces, in a group that the other side has not entered.
    MakesThree(Cells),
    /// It enters the group of these two pieces of the other side's.
    Spoils(Cells),
    /// No other move is part of so many groups.
    Central,
}

impl Feature {
    pub fn of(position: &Position, good: Cell, bad: Cells) -> Option<Self> {
        // A three that is blocked at once is worth nothing in itself.
        let lasts = position.after(good).blocks().is_empty();
        let pair = |pieces: Cells| {
            let groups = position
                .game()
                .rules()
                .groups()
                .iter()
                .filter(|group| group.contains(good) && (**group & bad).is_empty());
            groups
                .map(|&group| group & position.occupied())
                .find(|&taken| taken.len() == 2 && (taken - pieces).is_empty())
        };
        let is_central = (position.moves() - good.bit())
            .iter()
            .all(|other| position.groups_through(other) < position.groups_through(good));
        if lasts && let Some(pieces) = pair(position.mover()) {
            Some(Self::MakesThree(pieces))
        } else if let Some(pieces) = pair(position.waiter()) {
            Some(Self::Spoils(pieces))
        } else {
            (is_central && position.ply() < CENTRE_MATTERS_UNTIL).then_some(Self::Central)
        }
    }
}
