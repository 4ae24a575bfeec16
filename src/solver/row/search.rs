//! The null-window search: one thread's answer to "does the mover score at least this?".

use super::board::Board;
use super::children::{Children, lanes};
use super::features::Features;
use super::finish;
use super::ordering::{self, WEIGHTS};
use super::pairing::Pairing;
use super::table::{Table, bounds};
use super::team::Team;

use crate::solver::{Monitor, Stopped};
use fearless_simd::{Level as Instructions, dispatch, i32x8, prelude::*, u64x8};

/// Nodes between looks at the stop flags: a fraction of a millisecond.
const CHECK_INTERVAL: u64 = 256;
/// From this horizon on, threads tell each other what they are searching.
const TEAM_HORIZON: i32 = 20;
/// Up to this horizon, the shared table and the network would cost more than they save.
pub const NEAR_HORIZON: i32 = 13;
/// Ranks below every move's priority. The low three bits of a rank are its lane.
const NO_MOVE: i32 = i32::MIN;
const PUT_OFF: i32 = NO_MOVE + 8;

pub struct Proof {
    /// A lower bound on the score that is at least the target, or an upper bound below it.
    pub bound: i32,
    pub nodes: u64,
}

struct Moves<S: Simd> {
    children: Children<S>,
    keys: u64x8<S>,
    ranks: i32x8<S>,
}

pub struct Search<'a> {
    pub shared_table: Table<'a, 4>,
    /// This thread's own table, for positions near the horizon. It fits in the CPU's cache.
    pub near_table: Table<'a, 1>,
    pub monitor: &'a Monitor,
    pub team: Option<&'a Team>,
    pub node_limit: u64,
    pub nodes: u64,
}

impl Search<'_> {
    pub fn run(&mut self, instructions: Instructions, board: &Board, target: i32) -> Result<Proof, Stopped> {
        let bound = dispatch!(instructions, simd => self.visit(simd, board, target));
        self.monitor.count(self.nodes % CHECK_INTERVAL);
        Ok(Proof { bound: bound?, nodes: self.nodes })
    }

    /// Returns a bound as in [`Proof`].
    fn visit<S: Simd>(&mut self, simd: S, board: &Board, target: i32) -> Result<i32, Stopped> {
        simd.vectorize(
            #[inline(always)]
            || self.follow_forced_moves(simd, *board, target),
        )
    }

    #[inline(always)]
    fn follow_forced_moves<S: Simd>(&mut self, simd: S, mut board: Board, mut target: i32) -> Result<i32, Stopped> {
        let mut sign = 1;
        let bound = loop {
            self.count_node()?;
            let moves = board.safe_moves();
            if moves == 0 {
                break -board.win_after(2);
            } else if target > board.win_after(3) {
                break board.win_after(3);
            } else if target <= -board.win_after(4) {
                break -board.win_after(4);
            } else if target <= -board.win_after(6) {
                break target - i32::from(!finish::lasts_two_moves(simd, &board, moves));
            } else if !moves.is_power_of_two() {
                break self.choose(simd, &board, moves, target)?;
            }
            let first = board.first_player_moves();
            board = board.after(moves);
            if let Some(guarantee) =
                Pairing::new(board.waiter, board.occupied(), board.waiter_threats, first).guarantee(first)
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
    fn choose<S: Simd>(&mut self, simd: S, board: &Board, moves: u64, target: i32) -> Result<i32, Stopped> {
        // Look for a quick win.
        let children = Children::new(simd, board, moves);
        if children.has_unanswerable() {
            return Ok(board.win_after(3));
        } else if target > board.win_after(5) {
            return Ok(board.win_after(5));
        } else if target > board.win_after(7) {
            return Ok(target - i32::from(!finish::wins_in_three(simd, board, &children)));
        }

        // Look for a move after which a pairing strategy is enough.
        let pairings = children.pairings(board);
        if let Some(guarantee) = children.best_guarantee(board, &pairings)
            && guarantee >= target
        {
            return Ok(guarantee);
        }

        let (horizon, keys) = (board.horizon(target), children.keys());
        if horizon <= NEAR_HORIZON {
            let ranks = ordering::quick_priorities(simd, board, &children, &pairings, target);
            return self.try_moves(simd, board, target, Moves { children, keys, ranks }, self.near_table, None);
        }

        // Start fetching the children's entries, and rank the moves while they come.
        for lane in 0..7 {
            self.shared_table.slot(keys[lane]).prefetch();
        }
        let features = Features::new(board);
        let (description, mut ranks) = (WEIGHTS.describe(simd, features.of_position(target)), [NO_MOVE; 8]);
        for lane in lanes(children.columns) {
            ranks[lane] = WEIGHTS.priority(simd, description, features.of_move(&children, &pairings, lane));
        }
        let team = if horizon >= TEAM_HORIZON { self.team } else { None };
        let ranks = i32x8::load_array(simd, ranks);
        self.try_moves(simd, board, target, Moves { children, keys, ranks }, self.shared_table, team)
    }

    #[inline(always)]
    fn try_moves<S: Simd, const WAYS: usize>(
        &mut self,
        simd: S,
        board: &Board,
        target: i32,
        Moves { children, keys, ranks }: Moves<S>,
        table: Table<WAYS>,
        team: Option<&Team>,
    ) -> Result<i32, Stopped> {
        // The table may settle the question, or rule moves out.
        let mut entries = [0; 8];
        for lane in 0..7 {
            entries[lane] = table.slot(keys[lane]).entry();
        }
        let (lowers, uppers) = bounds(i32x8::load_array(simd, entries));
        let is_move = (i32x8::load_array(simd, [1, 2, 4, 8, 16, 32, 64, 128]) & children.columns as i32).simd_ne(0);
        let no_move = i32x8::splat(simd, NO_MOVE);
        let (least, most) = (is_move.select(-uppers, no_move), is_move.select(-lowers, no_move));
        if least.simd_ge(target).any_true() {
            return Ok(least.reduce_max());
        }
        let fails = most.simd_lt(target);
        let mut best = fails.select(most, no_move).reduce_max().max(-board.win_after(4));

        // Search the rest, best first. A move that a teammate is on goes to the back, once.
        let mut ranks = fails.select(no_move, ranks & !7 | i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]));
        let mut is_first_try = true;
        loop {
            let rank = ranks.reduce_max();
            if rank == NO_MOVE {
                return Ok(best);
            }
            let lane = rank as usize % 8;
            let slot = table.slot(keys[lane]);
            let put_off = !is_first_try && rank > PUT_OFF + 7 && team.is_some_and(|team| team.is_on(keys[lane]));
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
                let _claim = team.map(|team| team.claim(keys[lane]));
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
        self.monitor.count(CHECK_INTERVAL);
        if self.nodes >= self.node_limit || self.team.is_some_and(Team::is_done) {
            return Err(Stopped);
        }
        self.monitor.check()
    }
}
