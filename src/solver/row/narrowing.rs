//! Which yes-or-no questions to ask, so that their answers pin down the exact score.

use super::{board::FreeCells, search::Proof};
use crate::solver::Stopped;

const MOST_ALLOWANCE_BITS: i32 = 24;

pub fn exact_score(free: FreeCells, prove: impl FnMut(i32) -> Result<Proof, Stopped>) -> Result<i32, Stopped> {
    narrow(free, |score| score, prove)
}

/// 1 for a win, 0 for a draw, -1 for a loss.
pub fn outcome(free: FreeCells, prove: impl FnMut(i32) -> Result<Proof, Stopped>) -> Result<i32, Stopped> {
    narrow(free, i32::signum, prove)
}

/// A short game is found at once by asking about the quickest wins and losses first. A long one
/// is cheapest from the draw outwards. So the first way gets a small share of what the second
/// usually costs at this stage of the game.
fn narrow(
    free: FreeCells,
    wanted: impl Fn(i32) -> i32,
    mut prove: impl FnMut(i32) -> Result<Proof, Stopped>,
) -> Result<i32, Stopped> {
    let (mut lower, mut upper) = (-free.win_after(2), free.win_after(3));
    let mut allowance: u64 = 1 << ((free.0 - 1).max(0) * 2 / 5).min(MOST_ALLOWANCE_BITS);
    while wanted(lower) < wanted(upper) {
        let target = match allowance {
            0 => 1.clamp(lower + 1, upper),
            _ if upper > -lower => (upper - 1).max(lower + 1),
            _ => (lower + 2).min(upper),
        };
        let proof = prove(target)?;
        allowance = allowance.saturating_sub(proof.nodes);
        if proof.bound >= target {
            lower = proof.bound;
        } else {
            upper = proof.bound;
        }
    }
    Ok(wanted(lower))
}
