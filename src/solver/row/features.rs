//! What the ordering network sees: each feature of a position or a move picks one row of weights.

use super::board::{Board, encode};
use super::children::Children;
use super::open_lines::{OpenLines, THROUGH};
use super::pairing::{ODD_ROWS, Pairing};
use crate::rules::four_in_a_row::UP;
use fearless_simd::{Simd, u64x8};

// Where each feature's rows start. Most have two sets, one for each side to move.
pub const PIECES: usize = 0;
pub const THREATS: usize = PIECES + 7 * 128;
pub const TARGET: usize = THREATS + 2 * 7 * 64;
const HORIZON: usize = TARGET + 2 * 16;
const PROSPECTS: usize = HORIZON + 2 * 44;
const CELL: usize = PROSPECTS + 2 * 64;
const NEW_THREAT: usize = CELL + 2 * 65;
const PRESSURE: usize = NEW_THREAT + 2 * 65;
const PAIRING: usize = PRESSURE + 2 * 128;
const BUILDS: usize = PAIRING + 2 * 32;
const SPOILS: usize = BUILDS + 2 * 128;
const UNCOVERS: usize = SPOILS + 2 * 128;
pub const ROWS: usize = UNCOVERS + 2 * 128;

pub type PositionRows = [usize; 25];
pub type MoveRows = [usize; 7];

pub struct Features<'a> {
    board: &'a Board,
    side: usize,
    own: OpenLines,
    other: OpenLines,
}

#[inline(always)]
fn count(bits: u64, most: u32) -> usize {
    bits.count_ones().min(most) as usize
}

impl<'a> Features<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board) -> Self {
        let (own, other) = (OpenLines::new(board.mover, board.waiter), OpenLines::new(board.waiter, board.mover));
        Self { board, side: usize::from(!board.first_player_moves()), own, other }
    }

    #[inline(always)]
    pub fn of_position(&self, target: i32) -> PositionRows {
        let board = self.board;
        let (first_pieces, threats) = match board.first_player_moves() {
            true => (board.mover, [board.mover_threats, board.waiter_threats]),
            false => (board.waiter, [board.waiter_threats, board.mover_threats]),
        };
        let pieces = encode(first_pieces, board.occupied());
        let mut rows = [0; 25];
        for column in 0..7 {
            let byte = |bits: u64, size: usize| column * size + (bits >> (8 * column)) as usize % size;
            rows[column] = PIECES + byte(pieces, 128);
            rows[7 + column] = THREATS + byte(threats[0], 64);
            rows[14 + column] = THREATS + 7 * 64 + byte(threats[1], 64);
        }
        rows[21] = TARGET + self.side * 16 + (target.clamp(-7, 8) + 7) as usize;
        rows[22] = HORIZON + usize::from(target > 0) * 44 + board.horizon(target).clamp(0, 43) as usize;
        let prospects = |lines: &OpenLines| count(lines.double, 7) * 8 + count(lines.single, 15) / 2;
        rows[23] = PROSPECTS + prospects(&self.own);
        rows[24] = PROSPECTS + 64 + prospects(&self.other);
        rows
    }

    #[inline(always)]
    pub fn of_move<S: Simd>(&self, children: &Children<S>, pairings: &Pairing<u64x8<S>>, lane: usize) -> MoveRows {
        let (own, other, side) = (&self.own, &self.other, self.side);
        let cell = children.cells[lane].trailing_zeros() as usize;
        let (here, above) = (THROUGH[cell], THROUGH[cell + 1]);
        let threats = children.threats[lane];
        let new_threats = threats & !self.board.mover_threats;
        let pressure = count(children.replies[lane], 7) * 16
            + count(threats & threats >> UP, 1) * 8
            + count(new_threats & ODD_ROWS, 1) * 4
            + count(new_threats, 3);
        let pairing = count(pairings.holes[lane], 7) * 4
            + count(pairings.own_lines[lane], 1) * 2
            + count(pairings.odd_threat[lane], 1);
        // How many of the column's top pieces are the mover's, and how many the other side's.
        let stacked = |pieces: u64| {
            count(children.cells[lane] >> 1 & pieces, 1) + count(children.cells[lane] >> 2 & pieces & pieces >> 1, 1)
        };
        let builds = count(own.single & here, 7) * 16 + count(own.empty & here, 3) * 4 + stacked(self.board.mover);
        let spoils =
            count(other.single & here, 7) * 16 + count(other.double & here, 3) * 4 + stacked(self.board.waiter);
        let uncovers = count(other.double & above, 3) * 32
            + count(own.double & above, 3) * 8
            + count(other.single & above, 3) * 2
            + count(self.board.mover_threats & children.cells[lane] << UP, 1);
        [
            CELL + side * 65 + cell,
            NEW_THREAT + side * 65 + new_threats.trailing_zeros() as usize,
            PRESSURE + side * 128 + pressure,
            PAIRING + side * 32 + pairing,
            BUILDS + side * 128 + builds,
            SPOILS + side * 128 + spoils,
            UNCOVERS + side * 128 + uncovers,
        ]
    }
}
