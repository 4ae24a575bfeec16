//! Which yes-or-no questions to ask, so that their answers pin down the exact score.

use super::{board::Board, search::Proof};
use crate::solver::Stopped;

pub fn exact_score(board: &Board, prove: impl FnMut(i32) -> Result<Proof, Stopped>) -> Result<i32, Stopped> {
    narrow(board, |score| score, prove)
}

/// 1 for a win, 0 for a draw, -1 for a loss.
pub fn outcome(board: &Board, prove: impl FnMut(i32) -> Result<Proof, Stopped>) -> Result<i32, Stopped> {
    narrow(board, i32::signum, prove)
}

/// A short game is found at once by asking about the quickest wins and losses first. A long one
/// is cheapest from the draw outwards. So the first way gets a small share of what the second
/// usually costs at this stage of the game.
fn narrow(
    board: &Board,
    wanted: impl Fn(i32) -> i32,
    mut prove: impl FnMut(i32) -> Result<Proof, Stopped>,
) -> Result<i32, Stopped> {
    let (mut lower, mut upper) = (-board.win_after(2), board.win_after(3));
    let mut allowance: u64 = 1 << ((41 - board.ply).max(0) * 2 / 5);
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
