//! Wins within three moves. Half of all positions in a search ask only that, and need no table and no ordering.

use super::board::Board;
use super::children::{Children, in_columns, lanes, zero_lanes};
use crate::rules::four_in_a_row::{UP, completing, playable};
use fearless_simd::{prelude::*, u64x8};

/// Whether one of `children` wins with the mover's third move. None of them wins sooner, and the board has room.
#[inline(always)]
pub fn wins_in_three<S: Simd>(simd: S, board: &Board, children: &Children<S>) -> bool {
    // Most moves are refuted by the first reply that comes to mind: on top, if that is safe.
    let on_top = children.cells << UP & children.replies;
    let reply = on_top.simd_eq(0).select(children.replies & !(children.replies - 1), on_top);
    let refuted = harmless(children.pieces, children.occupied | reply, children.threats);
    for lane in lanes(children.columns & !refuted) {
        if !lasts_two_moves(simd, &children.board(board, lane), children.replies[lane]) {
            return true;
        }
    }
    false
}

/// Whether one of these safe moves keeps the other side from winning with its second move.
#[inline(always)]
pub fn lasts_two_moves<S: Simd>(simd: S, board: &Board, moves: u64) -> bool {
    let (cells, splat) = (in_columns(simd, moves), |bits| u64x8::splat(simd, bits));
    let columns = !zero_lanes(cells) & 0xff;
    if harmless(splat(board.waiter), cells | board.occupied(), splat(board.waiter_threats)) & columns != 0 {
        return true;
    }
    for lane in lanes(columns) {
        let child = board.after(cells[lane]);
        if !Children::new(simd, &child, child.safe_moves()).has_unanswerable() {
            return true;
        }
    }
    false
}

/// The lanes in which a side that is to move, and cannot win at once, surely cannot win with its second move.
#[inline(always)]
fn harmless<S: Simd>(pieces: u64x8<S>, occupied: u64x8<S>, threats: u64x8<S>) -> u32 {
    // Whatever any one move would threaten is threatened if all are made together.
    let playable = playable(occupied);
    let possible = completing(pieces | playable) & !occupied;
    let but_one = |cells: u64x8<S>| cells & (cells - 1);
    // A move is among these along with each playable cell that it threatens.
    let forcing = possible & playable;
    let two_threats = but_one(but_one(forcing));
    let stacked = possible & (forcing << UP | (playable << UP & threats >> UP));
    let spare_moves = but_one(playable & !(possible >> UP));
    zero_lanes(two_threats | stacked) & !zero_lanes(spare_moves)
}
