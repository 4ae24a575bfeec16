use crate::rules::Position;
use crate::rules::four_in_a_row::{BOTTOM, Bits, UP, completing, playable};

pub const CELLS: i32 = 42;

/// A position as the search carries it. The mover never has an immediate win.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub mover: u64,
    pub waiter: u64,
    /// The free cells that would complete a line.
    pub mover_threats: u64,
    pub waiter_threats: u64,
    pub ply: i32,
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Self {
        Self::new(position.mover().0, position.waiter().0)
    }
}

impl Board {
    pub fn new(mover: u64, waiter: u64) -> Self {
        let threats = |pieces| completing(pieces) & !(mover | waiter);
        let ply = (mover | waiter).count_ones() as i32;
        Self { mover, waiter, mover_threats: threats(mover), waiter_threats: threats(waiter), ply }
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.mover | self.waiter
    }

    #[inline(always)]
    pub fn first_player_moves(&self) -> bool {
        self.ply & 1 == 0
    }

    /// The moves that do not let the other side win at once.
    #[inline(always)]
    pub fn safe_moves(&self) -> u64 {
        let playable = playable(self.occupied());
        let blocks = playable & self.waiter_threats;
        let candidates = if blocks == 0 { playable } else { blocks };
        if blocks & blocks.wrapping_sub(1) != 0 { 0 } else { candidates & !(self.waiter_threats >> UP) }
    }

    /// The score of whoever makes the `moves`-th move from here, if it wins. Past the end, a draw.
    #[inline(always)]
    pub fn win_after(&self, moves: i32) -> i32 {
        ((CELLS + 2 - self.ply - moves) >> 1).max(0)
    }

    /// How many more moves can bear on whether the mover reaches `target`.
    #[inline(always)]
    pub fn horizon(&self, target: i32) -> i32 {
        CELLS - self.ply - 2 * (target - 1).max(-target)
    }

    #[inline(always)]
    pub fn after(&self, cell: u64) -> Self {
        self.after_with_threats(cell, completing(self.mover | cell) & !(self.occupied() | cell))
    }

    #[inline(always)]
    pub fn after_with_threats(&self, cell: u64, threats: u64) -> Self {
        Self {
            mover: self.waiter,
            waiter: self.mover | cell,
            mover_threats: self.waiter_threats & !cell,
            waiter_threats: threats,
            ply: self.ply + 1,
        }
    }
}

/// A byte per column: one side's pieces, under a marker bit at the column's height.
#[inline(always)]
pub fn encode<B: Bits>(pieces: B, occupied: B) -> B {
    pieces | (occupied + BOTTOM)
}
