//! Four-Patch, solved by alpha-beta with a table keyed on the board's eight symmetries.

use super::{Monitor, Score};
use crate::rules::four_patch::{FourPatch, GROUPS};
use crate::rules::{Cell, Cells, Position, Rules};
use arrayvec::ArrayVec;
use std::cmp::Reverse;

const CELLS: u8 = 16;
const TABLE_BITS: u32 = 16;

/// The score lies in `lower..=upper`: exact when they meet, a bound otherwise.
#[derive(Clone, Copy)]
struct Entry {
    key: u32,
    lower: i8,
    upper: i8,
}

impl Entry {
    const fn unknown(key: u32) -> Self {
        Self { key, lower: -i8::MAX, upper: i8::MAX }
    }
}

#[derive(Default)]
pub struct PatchSolver {
    table: Vec<Entry>,
    nodes: u64,
}

impl PatchSolver {
    /// The game is not over, and the mover has no immediate win.
    pub fn score(&mut self, position: &Position, monitor: &Monitor) -> Score {
        self.table.resize(1 << TABLE_BITS, Entry::unknown(0));
        let score = self.search(position.mover(), position.waiter(), -i8::MAX, i8::MAX);
        monitor.count(std::mem::take(&mut self.nodes));
        Score(score)
    }

    /// Returns the score if it lies strictly between `alpha` and `beta`, and otherwise a bound
    /// on the side where it lies. The mover has no immediate win.
    fn search(&mut self, mover: Cells, waiter: Cells, alpha: i8, beta: i8) -> i8 {
        self.nodes += 1;
        let free = FourPatch.playable(mover | waiter);
        let win_after = |moves| Score::win_on((mover | waiter).len() + moves, CELLS).0.max(0);
        let blocks = FourPatch.completing(waiter) & free;
        match blocks.len() {
            0 => {}
            1 => return -self.search(waiter, mover | blocks, -beta, -alpha),
            _ => return -win_after(2),
        }

        // Neither side can win sooner than it can fill a group that is still open to it.
        let soonest = |own: Cells, other: Cells, wait: usize| {
            let open = GROUPS.iter().filter(|&&group| (group & other).is_empty());
            open.map(|&group| (group - own).len()).min().map_or(0, |needed| win_after(2 * needed - 1 + wait))
        };
        let key = symmetric_key(mover, waiter);
        let slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - TABLE_BITS)) as usize;
        let mut entry = Some(self.table[slot]).filter(|entry| entry.key == key).unwrap_or(Entry::unknown(key));
        entry.lower = entry.lower.max(-soonest(waiter, mover, 1));
        entry.upper = entry.upper.min(soonest(mover, waiter, 0));
        if entry.lower >= beta || entry.lower == entry.upper {
            return entry.lower;
        } else if entry.upper <= alpha {
            return entry.upper;
        }

        let (alpha, beta) = (alpha.max(entry.lower), beta.min(entry.upper));
        let mut best = -i8::MAX;
        for cell in promising_moves(mover, waiter, free) {
            best = best.max(-self.search(waiter, mover | cell.bit(), -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        if best > alpha {
            entry.lower = best;
        }
        if best < beta {
            entry.upper = best;
        }
        self.table[slot] = entry;
        best
    }
}

/// Cells in the fullest open groups first. A cell in no open group is never worth more than another.
fn promising_moves(mover: Cells, waiter: Cells, free: Cells) -> impl Iterator<Item = Cell> {
    let weights = GROUPS.map(|group| match ((group & mover).len(), (group & waiter).len()) {
        (pieces, 0) | (0, pieces) => 1 << (2 * pieces),
        _ => 0,
    });
    let weigh = |cell| GROUPS.iter().zip(weights).map(|(group, weight)| weight * u32::from(group.contains(cell))).sum();
    let mut moves: ArrayVec<(u32, Cell), 16> =
        free.iter().map(|cell| (weigh(cell), cell)).filter(|&(weight, _)| weight > 0).collect();
    moves.sort_unstable_by_key(|&(weight, cell)| (Reverse(weight), cell));
    moves.into_iter().map(|(_, cell)| cell)
}

/// Both sides in one word, a nibble each per column, turned and flipped to its least value.
fn symmetric_key(mover: Cells, waiter: Cells) -> u32 {
    let exchange = |bits: u32, mask: u32, distance: u32| {
        let differing = (bits ^ (bits >> distance)) & mask;
        bits ^ differing ^ (differing << distance)
    };
    let upside_down = |bits| exchange(exchange(bits, 0x5555_5555, 1), 0x3333_3333, 2);
    let transposed = |bits| exchange(exchange(bits, 0x00aa_00aa, 7), 0x0000_cccc, 14);
    let least_flip = |bits: u32| {
        let flipped: u32 = upside_down(bits);
        bits.min(bits.swap_bytes()).min(flipped).min(flipped.swap_bytes())
    };
    let byte = |column| (mover.in_column(column) | waiter.in_column(column) << 4) as u8;
    let bits = u32::from_le_bytes([0, 1, 2, 3].map(byte));
    least_flip(bits).min(least_flip(transposed(bits)))
}
