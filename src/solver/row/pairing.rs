//! A proof without search that the side that has just moved (the defender) cannot lose.
//!
//! The defender answers each move on top of it, and so claims every second cell:
//!
//! ```text
//! 6 | d . .     d  claimed by the defender
//! 5 | a . D     a  left to the attacker
//! 4 | d D a     D  a defender's threat: a ceiling, since the game ends there
//! 3 | a a d     s  a spare: playable, with no free cell under it to wait for
//! 2 | s d a
//! 1 | x a o
//! ```
//!
//! Spares are answered with other spares, so their number must be even. When the top row and every second one
//! below it are claimed, it is even just if the number of free cells is. So the *closer*, who would fill the
//! last cell, can always try that. The other side needs a *lever*: a threat on one of the other rows, under
//! which those are claimed in that one column. The attacker is granted every spare.
//!
//! | Rows | Columns | The closer | Its rows | A lever's row |
//! |---|---|---|---|---|
//! | even | any | second player | even | odd |
//! | odd | even | second player | odd | even |
//! | odd | odd | first player | odd | even |

use super::board::Board;
use super::shape::Shape;
use super::words::{Lanes, Mask, Words};
use crate::rules::bitboard::{ACROSS, Bitboard, FALLING, RISING, UP, line_starts};

pub struct Pairing<L, const N: usize> {
    /// Starts of the attacker's lines that the strategy does not stop.
    pub holes: Words<L, N>,
    /// Starts of the lines that the strategy completes for the defender.
    pub own_lines: Words<L, N>,
    pub lever: Words<L, N>,
    /// The free cells above the ceilings, which are never played.
    pub unplayed: Words<L, N>,
    /// The cells on the defender's rows, up to the ceilings.
    pub due: Words<L, N>,
}

impl<L: Lanes, const N: usize> Pairing<L, N> {
    #[inline(always)]
    pub fn new(
        shape: &Shape<N>,
        defender: Words<L, N>,
        occupied: Words<L, N>,
        threats: Words<L, N>,
        closes: bool,
    ) -> Self {
        let playable = shape.playable(occupied);
        let threats = threats & !playable;
        let lever = (threats & if closes { Mask::NONE } else { shape.board ^ shape.closers_rows }).first();
        let claimable = shape.column_of(lever) ^ shape.closers_rows;

        let ceilings = (threats & claimable) | shape.roof();
        let reachable = (ceilings ^ (ceilings - shape.bottom)) & shape.board | occupied;
        let defender = defender | (reachable & claimable & !(occupied | playable));
        let attacker = reachable & !defender;

        let (across, rising, falling) =
            (line_starts(defender, ACROSS), line_starts(defender, RISING), line_starts(defender, FALLING));
        // A line right above one of the defender's would be completed too late.
        let holes = line_starts(attacker, UP)
            | (line_starts(attacker, ACROSS) & !across.moved(UP, 1))
            | (line_starts(attacker, RISING) & !rising.moved(UP, 1))
            | (line_starts(attacker, FALLING) & !falling.moved(UP, 1));
        let own_lines = line_starts(defender, UP) | across | rising | falling;
        Self { holes, own_lines, lever, unplayed: !reachable & shape.board, due: reachable & claimable }
    }
}

impl<const N: usize> Pairing<u64, N> {
    /// That of the side that has just moved.
    #[inline(always)]
    pub fn of_waiter(shape: &Shape<N>, board: &Board<N>) -> Self {
        Self::new(shape, board.waiter, board.occupied(), board.waiter_threats, !board.free.mover_closes())
    }

    /// The least that the defender scores, if the strategy holds.
    #[inline(always)]
    pub fn guarantee(&self, closes: bool) -> Option<i32> {
        let holds = self.holes.is_empty() && (closes || !self.lever.is_empty());
        holds.then(|| if self.own_lines.is_empty() { 0 } else { 1 + self.unplayed.len() as i32 / 2 })
    }
}
