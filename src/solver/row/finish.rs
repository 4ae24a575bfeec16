//! Wins within three moves. Half of all positions in a search ask only that, and need no table and no ordering.

use super::board::Board;
use super::children::Children;
use super::shape::Shape;
use super::words::{Mask, Masks, lanes};
use crate::rules::bitboard::{Bitboard, UP};
use fearless_simd::Simd;

/// Whether one of `children` wins with the mover's third move. None of them wins sooner, and the board has room.
#[inline(always)]
pub fn wins_in_three<S: Simd, const N: usize>(
    simd: S,
    shape: &Shape<N>,
    board: &Board<N>,
    children: &Children<S, N>,
) -> bool {
    // Most moves are refuted by the first reply that comes to mind: on top, if that is safe.
    let on_top = children.cells.moved(UP, 1) & children.replies;
    let reply = on_top.if_empty(children.replies.first(), on_top);
    let refuted = harmless(shape, children.pieces, children.occupied | reply, children.threats);
    for lane in lanes(children.lanes & !refuted) {
        if !lasts_two_moves(simd, shape, &children.board(board, lane), children.replies.lane(lane)) {
            return true;
        }
    }
    false
}

/// Whether one of these safe moves keeps the other side from winning with its second move.
#[inline(always)]
pub fn lasts_two_moves<S: Simd, const N: usize>(simd: S, shape: &Shape<N>, board: &Board<N>, moves: Mask<N>) -> bool {
    for batch in shape.batches(moves) {
        let cells = shape.spread(simd, batch);
        let used = !cells.empty_lanes() & 0xff;
        if harmless(shape, board.waiter.splat(simd), cells | board.occupied(), board.waiter_threats.splat(simd)) & used
            != 0
        {
            return true;
        }
        for lane in lanes(used) {
            if !wins_in_two(simd, shape, &board.after(shape, cells.lane(lane))) {
                return true;
            }
        }
    }
    false
}

#[inline(always)]
fn wins_in_two<S: Simd, const N: usize>(simd: S, shape: &Shape<N>, board: &Board<N>) -> bool {
    for batch in shape.batches(board.safe_moves(shape)) {
        if Children::new(simd, shape, board, batch).has_unanswerable() {
            return true;
        }
    }
    false
}

/// The lanes in which a side that is to move, and cannot win at once, surely cannot win with its second move.
#[inline(always)]
fn harmless<S: Simd, const N: usize>(
    shape: &Shape<N>,
    pieces: Masks<S, N>,
    occupied: Masks<S, N>,
    threats: Masks<S, N>,
) -> u32 {
    // Whatever any one move would threaten is threatened if all are made together.
    let playable = shape.playable(occupied);
    let possible = shape.threats(pieces | playable, occupied);
    // A move is among these along with each playable cell that it threatens.
    let forcing = possible & playable;
    let two_threats = forcing.but_one().but_one();
    let stacked = possible & (forcing.moved(UP, 1) | (playable.moved(UP, 1) & threats.moved(UP, -1)));
    let spare_moves = (playable & !possible.moved(UP, -1)).but_one();
    (two_threats | stacked).empty_lanes() & !spare_moves.empty_lanes()
}
