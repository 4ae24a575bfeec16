//! A verdict on each move of a game, and the moments that matter most.

use super::{Cause, Grade, Guess, Verdict, Weight, time_to_weigh, weigh};
use crate::rules::{Cell, Line, Position};
use crate::solver::{Estimate, Monitor, Solver, is_solved_in_time};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

const KEY_MOMENTS: usize = 3;

/// A grade for each move whose position has been analysed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// How many moves come before the first that is graded.
    pub start: usize,
    pub grades: Vec<Option<Grade>>,
    /// For the moves that could not be graded in time, in order.
    pub guesses: Vec<Guess>,
}

impl Review {
    /// Asks `grade` about the last move first, since that work speeds up the earlier ones.
    pub fn new(line: &Line, start: usize, mut grade: impl FnMut(Position, Cell) -> Option<Grade>) -> Self {
        // A move that may be swapped is not what its score says.
        let start = start.max(usize::from(line.game().has_swap())).min(line.len());
        let moves: Vec<_> = line.positions().zip(line.moves()).skip(start).collect();
        let mut grades: Vec<_> = moves.into_iter().rev().map(|(position, &played)| grade(position, played)).collect();
        grades.reverse();
        Self { start, grades, guesses: Vec::new() }
    }

    #[must_use]
    pub fn with_guesses(self, line: &Line, estimate: impl Fn(&Position) -> Option<Estimate>) -> Self {
        let moves = line.positions().zip(line.moves()).skip(self.start);
        let guess = |(position, &played)| Some(Guess { estimate: estimate(&position)?, position, played });
        Self { guesses: moves.filter_map(guess).collect(), ..self }
    }

    /// The whole review, on the spot. Once the monitor is stopped, the rest is left out.
    pub fn of(line: &Line, solver: &mut Solver, monitor: &Monitor) -> Self {
        if is_solved_in_time(line.game()) {
            return Self::new(line, 0, |position, played| Grade::of(position, played, solver, monitor).ok());
        }
        Self::within(time_to_weigh(line.len()), line, solver, monitor)
    }

    /// The same for a large board, with so much time for proofs.
    pub fn within(time: Duration, line: &Line, solver: &mut Solver, monitor: &Monitor) -> Self {
        let mut positions: Vec<_> = line.positions().take(line.len()).collect();
        positions.reverse();
        let (mut analyses, mut estimates) = (HashMap::new(), HashMap::new());
        let keep = |position, weight| match weight {
            Weight::Proved(analysis) => drop(analyses.insert(position, analysis)),
            Weight::Estimated(estimate) => drop(estimates.insert(position, estimate)),
        };
        weigh(&positions, time, solver, monitor, keep).ok();
        let grade = |position, played| {
            Grade::from_analysis(position, played, analyses.remove(&position)?, solver, monitor).ok()
        };
        Self::new(line, 0, grade).with_guesses(line, |position| estimates.get(position).cloned())
    }

    pub fn moves_done(&self) -> usize {
        self.grades.iter().flatten().count() + self.guesses.len()
    }

    /// After how many moves every verdict is proved. None if all are.
    pub fn proved_from(&self) -> Option<usize> {
        self.guesses.last().map(|guess| guess.position.ply() + 1)
    }

    pub fn guess_at(&self, ply: usize) -> Option<&Guess> {
        self.guesses.iter().find(|guess| guess.position.ply() == ply)
    }

    /// The unproved moves that look like errors.
    pub fn suspects(&self) -> impl Iterator<Item = &Guess> {
        self.guesses.iter().filter(|guess| guess.is_suspect())
    }

    /// Those of the side that started, or of the other.
    pub fn guesses_of(&self, started: bool) -> impl DoubleEndedIterator<Item = &Guess> {
        self.guesses.iter().filter(move |guess| guess.position.ply().is_multiple_of(2) == started)
    }

    /// Of the game's move `ply + 1`.
    pub fn at(&self, ply: usize) -> Option<&Grade> {
        self.grades.get(ply.checked_sub(self.start)?)?.as_ref()
    }

    pub fn is_complete(&self) -> bool {
        self.moves_done() == self.grades.len()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Grade> {
        self.grades.iter().flatten().filter(|grade| grade.verdict().is_error())
    }

    /// The errors, and the moves that threw away a lost game's chances.
    pub fn faults(&self) -> impl Iterator<Item = &Grade> {
        self.grades.iter().flatten().filter(|grade| grade.is_fault())
    }

    /// The moves of the side that started, or of the other.
    pub(super) fn moves_of(&self, started: bool) -> impl Iterator<Item = &Grade> {
        self.grades.iter().flatten().filter(move |grade| grade.position.ply().is_multiple_of(2) == started)
    }

    pub fn count(&self, started: bool, verdict: Verdict) -> usize {
        self.moves_of(started).filter(|grade| grade.verdict() == verdict).count()
    }

    /// In percent, how often a side avoided an error when there was one to make. None if there never was, or
    /// if some moves are not proved.
    pub fn accuracy(&self, started: bool) -> Option<usize> {
        if !self.guesses.is_empty() {
            return None;
        }
        let could_err = |grade: &&Grade| grade.analysis.0.iter().any(|&(_, score)| grade.verdict_for(score).is_error());
        let chances: Vec<_> = self.moves_of(started).filter(could_err).collect();
        (100 * chances.iter().filter(|grade| !grade.verdict().is_error()).count()).checked_div(chances.len())
    }

    /// The last move that changed the outcome.
    pub fn turning_point(&self) -> Option<&Grade> {
        self.errors().filter(|grade| grade.verdict().changes_outcome()).last()
    }

    /// The faults that a player on this rung can learn most from, in the order of the game. They come from those
    /// that `is_wanted` picks, or if there are none from all.
    pub fn key_moments(&self, rung: u8, is_wanted: impl Fn(&Grade) -> bool) -> Vec<&Grade> {
        let has_any = self.faults().any(&is_wanted);
        let faults: Vec<_> = self.faults().filter(|grade| is_wanted(grade) || !has_any).collect();
        let mut moments = teachable(faults, rung);
        // What can be read off the board teaches most. Of that, what cost the game, and then what came last.
        moments.sort_by_key(|grade| {
            let is_tactical = grade.cause().is_some_and(Cause::is_tactical);
            Reverse((
                is_tactical,
                grade.cause().is_some_and(Cause::is_in_sight),
                grade.verdict().changes_outcome(),
                grade.position.ply(),
            ))
        });
        // A threat that is overlooked move after move is one lesson.
        let mut causes = Vec::new();
        for grade in std::mem::take(&mut moments) {
            if moments.len() < KEY_MOMENTS && !causes.contains(&grade.cause()) {
                causes.push(grade.cause());
                moments.push(grade);
            }
        }
        moments.sort_by_key(|grade| grade.position.ply());
        moments
    }
}

/// Those of one game's faults that are within a player's reach, and in any case the easiest that has a threat to see.
pub(super) fn teachable(mut faults: Vec<&Grade>, rung: u8) -> Vec<&Grade> {
    let in_sight = faults.iter().copied().filter(|grade| grade.cause().is_some_and(Cause::is_in_sight));
    let easiest = in_sight.min_by_key(|grade| grade.difficulty());
    faults.retain(|&grade| grade.is_within_reach(rung) || Some(grade) == easiest);
    faults
}
