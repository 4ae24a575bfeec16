//! Best play to the end of the game. Of equal moves it takes the one that is easiest to follow.

use super::tactics::forcing_win;
use crate::rules::{Cell, Position};
use crate::solver::{Forecast, Monitor, Plan, Score, Solver, Stopped};
use std::cmp::Reverse;

/// What follows `played`, for which its mover scores `score`.
pub fn best_play(
    (position, mut played): (&Position, Cell),
    score: Score,
    solver: &mut Solver,
    monitor: &Monitor,
) -> Result<Vec<Cell>, Stopped> {
    let (mut position, mut score, mut line) = (position.after(played), -score, Vec::new());
    while !position.is_over() {
        if let Forecast::WinsIn(moves) = score.forecast(&position)
            && let Some(ending) = forcing_win(&position, moves)
        {
            line.extend(ending);
            break;
        }
        let mut candidates = plainest_first(&position, Some(played), score).into_iter().peekable();
        played = loop {
            let cell = candidates.next().expect("some move keeps the score");
            if candidates.peek().is_none() || solver.move_reaches((&position, cell), score, monitor)? {
                break cell;
            }
        };
        line.push(played);
        position = position.after(played);
        score = -score;
    }
    Ok(line)
}

/// The moves worth a thought, for a side that scores `score`: those with a plan, then those that
/// make a threat that lasts, then answers on top, then the most central.
pub fn plainest_first(position: &Position, last: Option<Cell>, score: Score) -> Vec<Cell> {
    let choices = [position.wins(), position.safe_moves(), position.blocks(), position.moves()];
    let mut moves: Vec<_> = choices.into_iter().find(|cells| !cells.is_empty()).unwrap_or_default().iter().collect();
    moves.sort_by_cached_key(|&cell| {
        let after = position.after(cell);
        let has_plan = Plan::after(&after).is_some_and(|plan| plan.wins() || score == Score::DRAW);
        let builds = score > Score::DRAW
            && !(after.threats(after.waiter()) - position.threats(position.mover()) - after.moves()).is_empty();
        let is_on_top = position.game().rules().has_gravity() && last.is_some_and(|last| last.above() == cell);
        Reverse((has_plan, builds, is_on_top, position.groups_through(cell)))
    });
    moves
}
