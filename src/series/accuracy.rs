//! How an entrant's moves compare with the solver's.

use serde::Serialize;

use super::Played;
use crate::coach::time_to_weigh;
use crate::rules::Position;
use crate::solver::{Limits, Monitor, Score, Solver, Stopped, is_solved_in_time};

#[derive(Clone, Copy, Default, Serialize)]
pub struct Accuracy {
    pub moves: u64,
    pub best: u64,
    /// This counts every move in a lost position, so it flatters a side that is mostly lost.
    pub keep_outcome: u64,
    /// The positions in which some move would have let a win or a draw go, and how often the one played did.
    pub chances: u64,
    pub errors: u64,
}

/// Leaves out the first `opening` moves, and on a large board those that are not proved in time.
pub fn grade(
    played: &Played,
    opening: usize,
    solver: &mut Solver,
    monitor: &Monitor,
    both: &mut [Accuracy; 2],
) -> Result<(), Stopped> {
    let Played { line, first, .. } = played;
    let time = (!is_solved_in_time(line.game())).then(|| time_to_weigh(1));
    let (part, positions) = (monitor.part(Limits { time, nodes: None }), line.positions().collect::<Vec<_>>());
    // From the end, since what is found late in a game helps the earlier searches.
    for ply in (opening..line.len()).rev() {
        if add(&mut both[(first + ply) % 2], &positions[ply], &positions[ply + 1], solver, &part).is_err() {
            break;
        }
    }
    monitor.check()
}

fn add(
    own: &mut Accuracy,
    before: &Position,
    after: &Position,
    solver: &mut Solver,
    monitor: &Monitor,
) -> Result<(), Stopped> {
    let (played, best) = (-solver.score(after, monitor)?, solver.score(before, monitor)?);
    let is_error = played.outcome() != best.outcome();
    let could_err =
        is_error || (best >= Score::DRAW && solver.optimal_moves(before, false, monitor)?.1 != before.moves());
    own.moves += 1;
    own.best += u64::from(played == best);
    own.keep_outcome += u64::from(!is_error);
    own.chances += u64::from(could_err);
    own.errors += u64::from(is_error);
    Ok(())
}
