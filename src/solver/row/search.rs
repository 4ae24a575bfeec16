//! The null-window search: one thread's answer to "does the mover score at least this?".

use super::board::Board;
use super::children::{Children, lanes};
use super::features::Features;
use super::ordering::{self, WEIGHTS};
use super::pairing::Pairing;
use super::table::Table;
use super::team::Team;

use crate::solver::{Monitor, Stopped};
use fearless_simd::{Level as Instructions, dispatch, i32x8, prelude::*};

/// Nodes between looks at the stop flags: a fraction of a millisecond.
const CHECK_INTERVAL: u64 = 256;
const REPORT_INTERVAL: u64 = CHECK_INTERVAL << 6;
/// From this horizon on, threads tell each other what they are searching.
const TEAM_HORIZON: i32 = 20;
/// Up to this horizon, the near table serves.
const NEAR_HORIZON: i32 = 14;
/// Up to this horizon, the network would cost more than it saves.
const QUICK_HORIZON: i32 = 12;
/// Ranks below every move's priority. The low three bits of a rank are its lane.
const NO_MOVE: i32 = i32::MIN;
const PUT_OFF: i32 = NO_MOVE + 8;

pub struct Proof {
    /// A lower bound on the score that is at least the target, or an upper bound below it.
    pub bound: i32,
    pub nodes: u64,
}

pub struct Search<'a> {
    pub shared_table: &'a Table,
    /// This thread's own table, for positions near the horizon. It fits in the CPU's cache.
    pub near_table: &'a Table,

    pub monitor: &'a Monitor,
    pub team: Option<&'a Team>,
    pub node_limit: u64,
    pub nodes: u64,
}

impl Search<'_> {
    pub fn run(&mut self, instructions: Instructions, board: &Board, target: i32) -> Result<Proof, Stopped> {
        let bound = dispatch!(instructions, simd => self.visit(simd, board, target));
        self.monitor.count(self.nodes % REPORT_INTERVAL);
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
            (sign, target) = (-sign, 1 - target);
        };
        Ok(sign * bound)
    }

    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, board: &Board, moves: u64, target: i32) -> Result<i32, Stopped> {
        // Look one move ahead for a quick win.
        let children = Children::new(simd, board, moves);
        if children.has_unanswerable() {
            return Ok(board.win_after(3));
        } else if target > board.win_after(5) {
            return Ok(board.win_after(5));
        }

        // Look for a move after which a pairing strategy is enough.
        let pairings = children.pairings(board);
        if let Some(guarantee) = children.best_guarantee(board, &pairings)
            && guarantee >= target
        {
            return Ok(guarantee);
        }

        // Start fetching the children's entries, and rank the moves while they come.
        let horizon = board.horizon(target);
        let table = if horizon <= NEAR_HORIZON { self.near_table } else { self.shared_table };
        let keys = children.keys();
        for lane in 0..7 {
            table.slot(keys[lane]).prefetch();
        }
        let mut ranks = [NO_MOVE; 8];
        if horizon <= QUICK_HORIZON {
            for lane in lanes(children.columns) {
                ranks[lane] = ordering::quick_priority(&children, lane);
            }
        } else {
            let features = Features::new(board);
            let description = WEIGHTS.describe(simd, features.of_position(target));
            for lane in lanes(children.columns) {
                let rows = features.of_move(&children, &pairings, lane);
                ranks[lane] = WEIGHTS.priority(simd, description, rows);
            }
        }

        // The table may settle the question, or rule moves out.
        let (mut proven, mut best) = (i32::MIN, -board.win_after(4));
        for lane in lanes(children.columns) {
            let (lower, upper) = table.slot(keys[lane]).bounds();
            let fails = -lower < target;
            proven = proven.max(-upper);
            best = std::hint::select_unpredictable(fails, best.max(-lower), best);
            ranks[lane] = std::hint::select_unpredictable(fails, NO_MOVE, ranks[lane] & !7 | lane as i32);
        }
        if proven >= target {
            return Ok(proven);
        }

        // Search the rest, best first. A move that a teammate is on goes to the back, once.
        let team = self.team.filter(|_| horizon >= TEAM_HORIZON);
        let mut ranks = i32x8::load_array(simd, ranks);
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

            let (lower, upper) = slot.bounds();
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
        if self.nodes.is_multiple_of(REPORT_INTERVAL) {
            self.monitor.count(REPORT_INTERVAL);
        }
        if self.nodes >= self.node_limit || self.team.is_some_and(Team::is_done) {
            return Err(Stopped);
        }
        self.monitor.check()
    }
}
