//! How hard a position is, measured by how the ladder's rungs do in it.

use super::{Opponent, Style};
use crate::rules::{Cell, Cells, Position};
use crate::solver::Analysis;

const TRIES: usize = 40;
/// A rung that goes wrong more often than this does not see the danger.
const MOST_FAILURES: usize = TRIES / 4;

/// The lowest rung that mostly plays one of the `good` moves. One above the top rung if none does.
pub fn difficulty(position: Position, analysis: &Analysis, good: Cells) -> u8 {
    let random = &mut crate::random(Some(0));
    let mut reaches = |cell: Option<Cell>, target| {
        let score = cell.map_or(analysis.best_score(), |cell| analysis.score_of(cell));
        Ok(score >= Some(target))
    };
    let mut number = 1;
    // The usual board's rungs need only the scores, which are at hand.
    for opponent in Opponent::rungs(position.game().standard()) {
        let Style::Rung(rung) = &opponent.style else { continue };
        let choices = (0..TRIES).flat_map(|_| rung.choose(position, random, &mut reaches));
        if choices.filter(|&cell| !good.contains(cell)).nth(MOST_FAILURES).is_none() {
            break;
        }
        number += 1;
    }
    number
}
