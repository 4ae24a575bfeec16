//! The null-window search: one thread's answer to "does the mover score at least this?".

use super::board::{Board, Root};
use super::children::Children;
use super::features::Features;
use super::finish;
use super::ordering::{self, Weights};
use super::pairing::Pairing;
use super::shape::Shape;
use super::table::{Memory, Table, bounds};
use super::team::Team;
use super::words::{Mask, Masks, lanes};
use crate::solver::{Monitor, Stopped};
use fearless_simd::{Level as Instructions, dispatch, i32x8, prelude::*};

/// Nodes between looks at the stop flags: a fraction of a millisecond.
const CHECK_INTERVAL: u64 = 256;
/// From this horizon on, threads tell each other what they are searching.
const TEAM_HORIZON: i32 = 20;
/// Up to this horizon, the shared table and the network would cost more than they save.
pub const fn near_horizon(is_standard: bool) -> i32 {
    if is_standard { 13 } else { 15 }
}
/// Ranks below every move's priority. The low three bits of a rank are its lane.
const NO_MOVE: i32 = i32::MIN;
const PUT_OFF: i32 = NO_MOVE + 8;

pub struct Proof {
    /// A lower bound on the score that is at least the target, or an upper bound below it.
    pub bound: i32,
    pub nodes: u64,
}

struct Moves<S: Simd, const N: usize, const K: usize> {
    children: Children<S, N>,
    keys: Masks<S, K>,
    ranks: i32x8<S>,
    lanes_used: usize,
}

/// What one thread's search may use.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub shared: &'a Memory,
    /// Of all the searches that have used it.
    pub nodes_so_far: u64,
    /// This thread's own table, for positions near the horizon. It fits in the CPU's cache.
    pub near: &'a Memory,
    pub monitor: &'a Monitor,
    pub team: Option<&'a Team>,
    pub node_limit: u64,
}

/// A board has `N` words, and a key `K`. Only the usual board has keys of one word.
struct Search<'a, const N: usize, const K: usize> {
    shape: &'a Shape<N>,
    shared_table: Table<'a, 4, K>,
    near_table: Table<'a, 1, K>,
    resources: Resources<'a>,
    nodes: u64,
}

impl Resources<'_> {
    /// With the nodes that it took, whether or not it was stopped.
    pub fn search(self, instructions: Instructions, root: &Root, target: i32) -> (Result<Proof, Stopped>, u64) {
        match root {
            Root::Standard(board) => self.search_on::<1, 1>(instructions, Shape::STANDARD, board, target),
            Root::Narrow(shape, board) => self.search_on::<1, 2>(instructions, shape, board, target),
            Root::Wide(shape, board) => self.search_on::<2, 2>(instructions, shape, board, target),
        }
    }

    fn search_on<const N: usize, const K: usize>(
        self,
        instructions: Instructions,
        shape: &Shape<N>,
        board: &Board<N>,
        target: i32,
    ) -> (Result<Proof, Stopped>, u64) {
        let (shared_table, near_table) = (self.shared.table(self.nodes_so_far), self.near.table(0));
        let mut search = Search::<N, K> { shape, shared_table, near_table, resources: self, nodes: 0 };
        let bound = dispatch!(instructions, simd => search.visit(simd, board, target));
        self.monitor.count(search.nodes % CHECK_INTERVAL);
        (bound.map(|bound| Proof { bound, nodes: search.nodes }), search.nodes)
    }
}

impl<'a, const N: usize, const K: usize> Search<'a, N, K> {
    const IS_STANDARD: bool = K == 1;

    /// That of the usual board is a constant, which the compiler works into the code.
    #[inline(always)]
    fn shape(&self) -> &'a Shape<N> {
        if Self::IS_STANDARD { Shape::STANDARD } else { self.shape }
    }

    /// Returns a bound as in [`Proof`].
    fn visit<S: Simd>(&mut self, simd: S, board: &Board<N>, target: i32) -> Result<i32, Stopped> {
        simd.vectorize(
            #[inline(always)]
            || self.follow_forced_moves(simd, *board, target),
        )
    }

    #[inline(always)]
    fn follow_forced_moves<S: Simd>(&mut self, simd: S, mut board: Board<N>, mut target: i32) -> Result<i32, Stopped> {
        let (shape, mut sign) = (self.shape(), 1);
        let bound = loop {
            self.count_node()?;
            let moves = board.safe_moves(shape);
            if moves.is_empty() {
                break -board.free.win_after(2);
            } else if target > board.free.win_after(3) {
                break board.free.win_after(3);
            } else if target <= -board.free.win_after(4) {
                break -board.free.win_after(4);
            } else if target <= -board.free.win_after(6) {
                break target - i32::from(!finish::lasts_two_moves(simd, shape, &board, moves));
            } else if !moves.but_one().is_empty() {
                break self.choose(simd, &board, moves, target)?;
            }
            let closes = board.free.mover_closes();
            board = board.after(shape, moves);
            if let Some(guarantee) = Pairing::of_waiter(shape, &board).guarantee(closes)
                && guarantee >= target
            {
                break guarantee;
            }
            sign = -sign;
            target = 1 - target;
        };
        Ok(sign * bound)
    }

    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, board: &Board<N>, moves: Mask<N>, target: i32) -> Result<i32, Stopped> {
        if N == 1 {
            return self.choose_in_batch(simd, board, moves, target);
        }
        let mut best = i32::MIN;
        for batch in self.shape().batches(moves) {
            best = best.max(self.choose_in_batch(simd, board, batch, target)?);
            if best >= target {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn choose_in_batch<S: Simd>(
        &mut self,
        simd: S,
        board: &Board<N>,
        moves: Mask<N>,
        target: i32,
    ) -> Result<i32, Stopped> {
        // Look for a quick win.
        let shape = self.shape();
        let children = Children::new(simd, shape, board, moves);
        if children.has_unanswerable() {
            return Ok(board.free.win_after(3));
        } else if target > board.free.win_after(5) {
            return Ok(board.free.win_after(5));
        } else if target > board.free.win_after(7) {
            return Ok(target - i32::from(!finish::wins_in_three(simd, shape, board, &children)));
        }

        // Look for a move after which a pairing strategy is enough.
        let pairings = children.pairings(shape, board);
        if let Some(guarantee) = children.best_guarantee(board, &pairings)
            && guarantee >= target
        {
            return Ok(guarantee);
        }

        let (horizon, keys) = (board.free.horizon(target), children.keys(simd, shape, board));
        let lanes_used = shape.lanes_used(moves);
        if horizon <= near_horizon(Self::IS_STANDARD) {
            let ranks = ordering::quick_priorities(simd, (shape, board), &children, &pairings, target);
            return self.try_moves(
                simd,
                board,
                target,
                Moves { children, keys, ranks, lanes_used },
                self.near_table,
                None,
            );
        }

        // Start fetching the children's entries, and rank the moves while they come.
        for lane in 0..lanes_used {
            self.shared_table.slot(keys.lane(lane)).prefetch();
        }
        let (features, weights) =
            (Features::new(shape, board, Self::IS_STANDARD, &children, &pairings), Weights::new(Self::IS_STANDARD));
        let (description, mut ranks) = (weights.describe(simd, features.of_position(target)), [NO_MOVE; 8]);
        for lane in lanes(children.lanes) {
            ranks[lane] = weights.priority(simd, description, features.of_move(&children, &pairings, lane));
        }
        let team = if horizon >= TEAM_HORIZON { self.resources.team } else { None };
        let ranks = i32x8::load_array(simd, ranks);
        self.try_moves(simd, board, target, Moves { children, keys, ranks, lanes_used }, self.shared_table, team)
    }

    #[inline(always)]
    fn try_moves<S: Simd, const WAYS: usize>(
        &mut self,
        simd: S,
        board: &Board<N>,
        target: i32,
        Moves { children, keys, ranks, lanes_used }: Moves<S, N, K>,
        table: Table<WAYS, K>,
        team: Option<&Team>,
    ) -> Result<i32, Stopped> {
        // The table may settle the question, or rule moves out.
        let mut entries = [0; 8];
        for (lane, entry) in entries.iter_mut().enumerate().take(lanes_used) {
            *entry = table.slot(keys.lane(lane)).entry();
        }
        let (lowers, uppers) = bounds(i32x8::load_array(simd, entries));
        let is_move = (i32x8::load_array(simd, [1, 2, 4, 8, 16, 32, 64, 128]) & children.lanes as i32).simd_ne(0);
        let no_move = i32x8::splat(simd, NO_MOVE);
        let (least, most) = (is_move.select(-uppers, no_move), is_move.select(-lowers, no_move));
        if least.simd_ge(target).any_true() {
            return Ok(least.reduce_max());
        }
        let fails = most.simd_lt(target);
        let mut best = fails.select(most, no_move).reduce_max().max(-board.free.win_after(4));

        // Search the rest, best first. A move that a teammate is on goes to the back, once.
        let mut ranks = fails.select(no_move, ranks & !7 | i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]));
        let mut is_first_try = true;
        loop {
            let rank = ranks.reduce_max();
            if rank == NO_MOVE {
                return Ok(best);
            }
            let lane = rank as usize % 8;
            let slot = table.slot(keys.lane(lane));
            let put_off = !is_first_try && rank > PUT_OFF + 7 && team.is_some_and(|team| team.is_on(slot.digest()));
            let next_rank = if put_off { PUT_OFF + lane as i32 } else { NO_MOVE };
            ranks = ranks.simd_eq(rank).select(i32x8::splat(simd, next_rank), ranks);
            is_first_try = false;
            if put_off {
                continue;
            }

            let (lower, upper) = bounds(if WAYS == 1 { entries[lane] } else { slot.entry() });
            let score = if -upper >= target {
                -upper
            } else if -lower < target {
                -lower
            } else {
                let _claim = team.map(|team| team.claim(slot.digest()));
                let nodes_before = self.nodes;
                let score = -self.visit(simd, &children.board(board, lane), 1 - target)?;
                let (lower, upper) = if score >= target { (lower, -score) } else { (-score, upper) };
                slot.store(lower, upper, self.nodes - nodes_before);
                score
            };
            if score >= target {
                return Ok(score);
            }
            best = best.max(score);
        }
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(CHECK_INTERVAL) { self.check_in() } else { Ok(()) }
    }

    #[cold]
    fn check_in(&self) -> Result<(), Stopped> {
        let Resources { monitor, team, node_limit, .. } = self.resources;
        monitor.count(CHECK_INTERVAL);
        if self.nodes >= node_limit || team.is_some_and(Team::is_done) {
            return Err(Stopped);
        }
        monitor.check()
    }
}
