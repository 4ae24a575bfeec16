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
//! Spares are answered with other spares, so their number must be even. For the second player
//! it always is, when even rows are claimed. The first player needs one column in which odd rows
//! are claimed, under a threat on an odd row. The attacker is granted every spare.

use crate::rules::four_in_a_row::{ACROSS, BOARD, BOTTOM, Bits, FALLING, RISING, UP, line_starts, playable};

pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

pub struct Pairing<B> {
    /// Starts of the attacker's lines that the strategy does not stop.
    pub holes: B,
    /// Starts of the lines that the strategy completes for the defender.
    pub own_lines: B,
    /// The first player's threat on an odd row, without which they have no such strategy.
    pub odd_threat: B,
    /// The free cells above the ceilings, which are never played.
    pub unplayed: B,
    /// The cells on the defender's rows, up to the ceilings.
    pub due: B,
}

impl<B: Bits> Pairing<B> {
    #[inline(always)]
    pub fn new(defender: B, occupied: B, threats: B, defender_is_first: bool) -> Self {
        let playable = playable(occupied);
        let threats = threats & !playable;
        // The top bit is off the board. It keeps the subtraction from wrapping.
        let odd_threats = (threats & if defender_is_first { ODD_ROWS } else { 0 }) | 1 << 63;
        let odd_threat = odd_threats & !(odd_threats - 1) & BOARD;
        let column_flag = (odd_threat + BOTTOM * 0x7f) & (BOTTOM << 7);
        let claimable = (column_flag - (column_flag >> 7)) ^ EVEN_ROWS;

        let ceilings = (threats & claimable) | (BOTTOM << 6);
        let reachable = (ceilings ^ (ceilings - BOTTOM)) & BOARD | occupied;
        let defender = defender | (reachable & claimable & !(occupied | playable));
        let attacker = reachable & !defender;

        let (mut holes, mut own_lines) = (line_starts(attacker, UP), line_starts(defender, UP));
        for step in [ACROSS, RISING, FALLING] {
            let own = line_starts(defender, step);
            own_lines = own_lines | own;
            // A line right above one of the defender's would be completed too late.
            holes = holes | (line_starts(attacker, step) & !(own << UP));
        }
        Self { holes, own_lines, odd_threat, unplayed: !reachable & BOARD, due: reachable & claimable }
    }
}

impl Pairing<u64> {
    /// The least that the defender scores, if the strategy holds.
    #[inline(always)]
    pub fn guarantee(&self, defender_is_first: bool) -> Option<i32> {
        let holds = self.holes == 0 && (self.odd_threat != 0 || !defender_is_first);
        holds.then(|| if self.own_lines == 0 { 0 } else { 1 + self.unplayed.count_ones() as i32 / 2 })
    }
}
