//! All the moves of a position, examined at once: one vector lane per column.

use super::{
    board::{Board, encode},
    pairing::Pairing,
};
use crate::rules::four_in_a_row::{UP, completing, playable};
use fearless_simd::{prelude::*, u64x8};

const COLUMNS: [u64; 8] = [0xff, 0xff << 8, 0xff << 16, 0xff << 24, 0xff << 32, 0xff << 40, 0xff << 48, 0];

pub struct Children<S: Simd> {
    /// A bit for each lane that holds a move.
    pub columns: u32,
    pub cells: u64x8<S>,
    /// The mover's pieces and threats after each move.
    pub pieces: u64x8<S>,
    pub threats: u64x8<S>,
    pub occupied: u64x8<S>,
    /// The replies that would not lose at once.
    pub replies: u64x8<S>,
}

impl<S: Simd> Children<S> {
    #[inline(always)]
    pub fn new(simd: S, board: &Board, moves: u64) -> Self {
        let none = u64x8::splat(simd, 0);
        let cells = in_columns(simd, moves);
        let (pieces, occupied) = (cells | board.mover, cells | board.occupied());
        let threats = completing(pieces) & !occupied;

        // `Board::safe_moves`, without its branches.
        let playable = playable(occupied);
        let blocks = playable & threats;
        let candidates = blocks.simd_eq(none).select(playable, blocks);
        let replies = (blocks & (blocks - 1)).simd_eq(none).select(candidates & !(threats >> UP), none);
        Self { columns: !zero_lanes(cells) & 0x7f, cells, pieces, threats, occupied, replies }
    }

    /// Whether some move leaves the other side no safe reply.
    #[inline(always)]
    pub fn has_unanswerable(&self) -> bool {
        zero_lanes(self.replies) & self.columns != 0
    }

    #[inline(always)]
    pub fn pairings(&self, board: &Board) -> Pairing<u64x8<S>> {
        Pairing::new(self.pieces, self.occupied, self.threats, board.first_player_moves())
    }

    /// The most that a pairing strategy guarantees after any of the moves.
    #[inline(always)]
    pub fn best_guarantee(&self, board: &Board, pairings: &Pairing<u64x8<S>>) -> Option<i32> {
        let mut best = None;
        for lane in lanes(zero_lanes(pairings.holes) & self.columns) {
            let pairing = Pairing {
                holes: 0,
                own_lines: pairings.own_lines[lane],
                odd_threat: pairings.odd_threat[lane],
                unplayed: pairings.unplayed[lane],
                due: 0,
            };
            best = best.max(pairing.guarantee(board.first_player_moves()));
        }
        best
    }

    #[inline(always)]
    /// Table keys: equal only for the same position or its mirror image.
    pub fn keys(&self) -> u64x8<S> {
        let keys = encode(self.pieces, self.occupied);
        keys.min(keys.swap_bytes() >> 8)
    }

    #[inline(always)]
    pub fn board(&self, parent: &Board, lane: usize) -> Board {
        parent.after_with_threats(self.cells[lane], self.threats[lane])
    }
}

#[inline(always)]
pub fn in_columns<S: Simd>(simd: S, cells: u64) -> u64x8<S> {
    u64x8::load_array(simd, COLUMNS) & cells
}

#[inline(always)]
pub fn zero_lanes<S: Simd>(vector: u64x8<S>) -> u32 {
    vector.simd_eq(0).to_bitmask() as u32
}

/// The lanes whose bits are set.
#[inline(always)]
pub fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % 8);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
