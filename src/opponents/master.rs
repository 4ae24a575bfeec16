//! The top level on boards that are too large to solve from the first move.

use super::Turn;
use crate::rules::{Cell, Cells};
use crate::solver::{Effort, Limits, Monitor, Score, Stopped, sample};
use std::time::Duration;

/// Of its second.
const FOR_AN_EXACT_MOVE: Duration = Duration::from_millis(120);
const FOR_QUICK_LOSSES: Duration = Duration::from_millis(80);
const FOR_SAMPLES: Duration = Duration::from_millis(300);
const FOR_THE_OUTCOME: Duration = Duration::from_millis(500);
/// With more free cells, the outcome is hardly ever proved in time, so the samples get that time too.
const OUTCOME_WITHIN: usize = 54;

/// The mover has no win and no block to make.
pub fn best_moves(turn: &mut Turn) -> Result<Cells, Stopped> {
    let Turn { position, solver, random, monitor } = turn;
    if let Some(best) = monitor.try_for(FOR_AN_EXACT_MOVE, |part| solver.best_moves(position, part))? {
        return Ok(best);
    }

    let mut ends = Vec::new();
    monitor.try_for(FOR_QUICK_LOSSES, |part| {
        solver.find_quick_ends(position, 1..=position.free_cells(), &mut ends, part)
    })?;
    let open = position.safe_moves() - ends.iter().map(|&(cell, _)| cell).collect();
    match ends.iter().max_by_key(|&&(_, score)| score) {
        Some(&(cell, score)) if score > Score::DRAW || open.is_empty() => return Ok(cell.bit()),
        _ if open.is_empty() => return Ok(position.moves()),
        _ if open.len() == 1 => return Ok(open),
        _ => {}
    }

    let may_prove = position.free_cells() <= OUTCOME_WITHIN;
    let time = if may_prove { FOR_SAMPLES } else { FOR_SAMPLES + FOR_THE_OUTCOME };
    let mut samples = sample(
        position,
        open,
        Effort::BestMoves(u32::MAX),
        random,
        &monitor.part(Limits { time: Some(time), nodes: None }),
    );
    samples.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
    let moves: Vec<_> = samples.iter().map(|sample| sample.cell).collect();

    let (mut choice, monitor) = (moves[0], *monitor);
    if may_prove {
        monitor.try_for(FOR_THE_OUTCOME, |part| improve(turn, &moves, &mut choice, part))?;
    }
    monitor.check().map(|()| choice.bit())
}

/// Whenever it is stopped, `choice` is the first of `moves` that may be as good as any.
fn improve(turn: &mut Turn, moves: &[Cell], choice: &mut Cell, monitor: &Monitor) -> Result<(), Stopped> {
    let mut reaches = |cell, target| turn.solver.move_reaches((&turn.position, cell), target, monitor);
    for (index, &cell) in moves.iter().enumerate() {
        *choice = cell;
        if reaches(cell, Score::DRAW)? {
            for &other in &moves[index..] {
                if reaches(other, Score(1))? {
                    *choice = other;
                    break;
                }
            }
            return Ok(());
        }
    }
    // All lose, and this one did best against imperfect play.
    *choice = moves[0];
    Ok(())
}
