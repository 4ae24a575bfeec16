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
        let groups = position.game().rules().groups();
        // Two pieces that are part of a threat already have no line left to make or spoil.
        let is_in_a_threat = |pair: Cells, pieces: Cells| {
            groups.iter().any(|&group| {
                (pair - group).is_empty() && (group - pieces).len() == 1 && (group & position.occupied()).len() == 3
            })
        };
        let pair = |pieces: Cells| {
            let own = groups.iter().filter(|group| group.contains(good) && (**group & bad).is_empty());
            let mut taken = own.map(|&group| group & position.occupied());
            taken.find(|&pair| pair.len() == 2 && (pair - pieces).is_empty() && !is_in_a_threat(pair, pieces))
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
