//! Up to eight moves of a position, examined at once: one vector lane for each.

use super::board::Board;
use super::pairing::Pairing;
use super::shape::Shape;
use super::words::{Mask, Masks, Words, lanes};
use crate::rules::bitboard::{Bitboard, UP};
use fearless_simd::{prelude::*, u64x8};

/// In two words a mirror image costs more than it saves, once so many moves are made.
const MIRRORS_UNTIL: i32 = 18;

pub struct Children<S: Simd, const N: usize> {
    /// A bit for each lane that holds a move.
    pub lanes: u32,
    pub cells: Masks<S, N>,
    /// The mover's pieces and threats after each move.
    pub pieces: Masks<S, N>,
    pub threats: Masks<S, N>,
    pub occupied: Masks<S, N>,
    /// The replies that would not lose at once.
    pub replies: Masks<S, N>,
}

impl<S: Simd, const N: usize> Children<S, N> {
    /// `moves` is one of [`Shape::batches`].
    #[inline(always)]
    pub fn new(simd: S, shape: &Shape<N>, board: &Board<N>, moves: Mask<N>) -> Self {
        let cells = shape.spread(simd, moves);
        let (pieces, occupied) = (cells | board.mover, cells | board.occupied());
        let threats = shape.threats(pieces, occupied);

        // `Board::safe_moves`, without its branches.
        let playable = shape.playable(occupied);
        let blocks = playable & threats;
        let candidates = blocks.if_empty(playable, blocks);
        let replies = blocks.but_one().if_empty(candidates & !threats.moved(UP, -1), Mask::NONE.splat(simd));
        Self { lanes: !cells.empty_lanes() & 0xff, cells, pieces, threats, occupied, replies }
    }

    /// Whether some move leaves the other side no safe reply.
    #[inline(always)]
    pub fn has_unanswerable(&self) -> bool {
        self.replies.empty_lanes() & self.lanes != 0
    }

    #[inline(always)]
    pub fn pairings(&self, shape: &Shape<N>, board: &Board<N>) -> Pairing<u64x8<S>, N> {
        Pairing::new(shape, self.pieces, self.occupied, self.threats, board.free.mover_closes())
    }

    /// The most that a pairing strategy guarantees after any of the moves.
    #[inline(always)]
    pub fn best_guarantee(&self, board: &Board<N>, pairings: &Pairing<u64x8<S>, N>) -> Option<i32> {
        let mut best = None;
        for lane in lanes(pairings.holes.empty_lanes() & self.lanes) {
            let pairing = Pairing {
                holes: Mask::NONE,
                own_lines: pairings.own_lines.lane(lane),
                lever: pairings.lever.lane(lane),
                unplayed: pairings.unplayed.lane(lane),
                due: Mask::NONE,
            };
            best = best.max(pairing.guarantee(board.free.mover_closes()));
        }
        best
    }

    /// Table keys: equal only for the same position on the same board, or its mirror image.
    /// One of `K` words is only for the usual board, since it leaves the size out.
    #[inline(always)]
    pub fn keys<const K: usize>(&self, simd: S, shape: &Shape<N>, board: &Board<N>) -> Masks<S, K> {
        let (keys, size) = (shape.encode(self.pieces, self.occupied), shape.size.index() as u64);
        let mut words = [u64x8::splat(simd, size); K];
        if N == 1 {
            words[K - 1] = keys.0[0].min(shape.mirrored(keys).0[0]);
            return Words(words);
        }
        let (mut first, mut second) = (keys.0[0], keys.0[N - 1]);
        if i32::from(shape.size.cell_count()) - board.free.0 < MIRRORS_UNTIL {
            let mirrored = shape.mirrored(keys);
            let is_less = (mirrored.0[0] * 3 + mirrored.0[N - 1]).simd_lt(first * 3 + second);
            first = is_less.select(mirrored.0[0], first);
            second = is_less.select(mirrored.0[N - 1], second);
        }
        words[0] = first;
        words[K - 1] = second | size << 56;
        Words(words)
    }

    #[inline(always)]
    pub fn board(&self, parent: &Board<N>, lane: usize) -> Board<N> {
        parent.after_with_threats(self.cells.lane(lane), self.threats.lane(lane))
    }
}
