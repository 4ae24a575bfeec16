//! On a board that is too large to solve in time: exact scores as far as the time goes, and estimates for the rest.

use std::time::Duration;

use crate::rules::{Game, Position};
use crate::solver::{Analysis, Estimate, Monitor, Solver, Stopped, is_solved_in_time};

const FOR_A_POSITION: Duration = Duration::from_millis(1000);
const FOR_A_GAME: Duration = Duration::from_secs(4);
/// With more free cells, a proof of every move is not even tried.
const PROOF_WITHIN: usize = 56;

pub enum Weight {
    Proved(Analysis),
    Estimated(Estimate),
}

/// What a player will wait for the proofs of so many positions.
pub fn time_to_weigh(positions: usize) -> Duration {
    if positions > 1 { FOR_A_GAME } else { FOR_A_POSITION }
}

/// `positions` are those of one game, the latest first. None is over.
pub fn weigh(
    positions: &[Position],
    time: Duration,
    solver: &mut Solver,
    monitor: &Monitor,
    mut deliver: impl FnMut(Position, Weight),
) -> Result<(), Stopped> {
    let mut proved = 0;
    monitor.try_for(time, |part| {
        for position in positions.iter().take_while(|position| position.free_cells() <= PROOF_WITHIN) {
            deliver(*position, Weight::Proved(solver.analyze(position, part)?));
            proved += 1;
        }
        Ok(())
    })?;
    for position in &positions[proved..] {
        let estimate = solver.estimate(position, monitor)?;
        deliver(*position, estimate.analysis().map_or(Weight::Estimated(estimate), Weight::Proved));
    }
    Ok(())
}

/// Work that the coach can do without. On a large board it gets a moment, and gives none if that is too little.
pub(super) fn if_quick<T>(
    game: Game,
    milliseconds: u64,
    monitor: &Monitor,
    work: impl FnOnce(&Monitor) -> Result<T, Stopped>,
) -> Result<Option<T>, Stopped> {
    if is_solved_in_time(game) {
        work(monitor).map(Some)
    } else {
        monitor.try_for(Duration::from_millis(milliseconds), work)
    }
}
