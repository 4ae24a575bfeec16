//! Best play to the end of the game. Of equal moves it takes the one that is easiest to follow.

use super::tactics::forcing_win;
use crate::Random;
use crate::rules::{Cell, Position};
use crate::solver::{Forecast, Monitor, Plan, Score, Solver, Stopped};
use rand::seq::SliceRandom;
use std::cmp::Reverse;

/// An ending that comes in only nine games of ten passes this one time in thirty.
const GAMES_SAMPLED: usize = 50;
const MOST_MISSES: usize = 1;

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
        played = first_reaching(&position, plainest_first(&position, Some(played), score), score, solver, monitor)?;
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

/// Whether best play nearly always `fits`, whichever of the best moves follow the first of `line`, which wins.
pub fn mostly(
    start: &Position,
    line: &[Cell],
    fits: impl Fn(&[Cell]) -> bool,
    solver: &mut Solver,
    monitor: &Monitor,
) -> Result<bool, Stopped> {
    let win = Score::win_on(start.ply() + line.len(), start.game().rules().cell_count());
    let (random, mut misses) = (&mut crate::random(Some(0)), 0);
    for _ in 0..GAMES_SAMPLED {
        let game = any_best_play(start.after(line[0]), -win, solver, random, monitor)?;
        misses += usize::from(!fits(&game));
        if misses > MOST_MISSES {
            return Ok(false);
        }
    }
    Ok(true)
}

/// To the end, from a position whose mover scores `score`, with ties broken at random.
fn any_best_play(
    mut position: Position,
    mut score: Score,
    solver: &mut Solver,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Vec<Cell>, Stopped> {
    let mut line = Vec::new();
    while !position.is_over() {
        let mut moves: Vec<_> = position.moves().iter().collect();
        moves.shuffle(random);
        let played = first_reaching(&position, moves, score, solver, monitor)?;
        line.push(played);
        position = position.after(played);
        score = -score;
    }
    Ok(line)
}

/// One of the `moves` keeps the score, so the last needs no search.
fn first_reaching(
    position: &Position,
    moves: Vec<Cell>,
    score: Score,
    solver: &mut Solver,
    monitor: &Monitor,
) -> Result<Cell, Stopped> {
    let (&last, others) = moves.split_last().expect("the game is not over");
    for &cell in others {
        if solver.move_reaches((position, cell), score, monitor)? {
            return Ok(cell);
        }
    }
    Ok(last)
}
