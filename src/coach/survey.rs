//! The errors that a player makes from game to game.

use super::{Grade, Idea, OPENING_LENGTH};
use crate::rules::Line;
use crate::solver::{Monitor, Solver, Stopped};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Below this rung, games are not lost in the opening.
const OPENINGS_MATTER_FROM: u8 = 8;

/// A game in which the player had one side.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OwnGame {
    pub line: Line,
    pub started: bool,
}

/// A fault of the player's, with the moves before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slip {
    pub before: Line,
    pub grade: Grade,
}

/// A kind of error, and how many games had it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Habit {
    pub idea: Idea,
    pub games: usize,
    /// The moves before the error that came most often, or of those the latest.
    pub example: Line,
}

impl OwnGame {
    pub fn slips(&self, solver: &mut Solver, monitor: &Monitor) -> Result<Vec<Slip>, Stopped> {
        let mut slips = Vec::new();
        // The work on later moves speeds up the earlier ones.
        for ply in (usize::from(!self.started)..self.line.len()).step_by(2).rev() {
            let before = self.line.prefix(ply);
            let grade = Grade::of(before.position(), self.line.moves()[ply], solver, monitor)?;
            if grade.is_fault() {
                slips.push(Slip { before, grade });
            }
        }
        Ok(slips)
    }
}

impl Slip {
    pub fn is_in_opening(&self) -> bool {
        self.before.game().has_standard_board()
            && self.before.len() < OPENING_LENGTH
            && self.grade.verdict().changes_outcome()
    }

    /// What a player on this rung should learn from it. `teachable` has its game's faults that they could have seen.
    fn idea(&self, rung: u8, teachable: &[&Grade]) -> Option<Idea> {
        if teachable.contains(&&self.grade) {
            return Idea::of_fault(&self.grade);
        }
        (self.is_in_opening() && rung >= OPENINGS_MATTER_FROM).then_some(Idea::Openings)
    }
}

/// The one that is in most of the `games`, which come newest first. Of equals, the one that is taught first.
pub fn worst_habit(games: &[&[Slip]], rung: u8) -> Option<Habit> {
    let mut by_idea = BTreeMap::<Idea, Vec<(usize, &Line)>>::new();
    for (game, slips) in games.iter().enumerate() {
        let teachable = super::review::teachable(slips.iter().map(|slip| &slip.grade).collect(), rung);
        for slip in *slips {
            if let Some(idea) = slip.idea(rung, &teachable) {
                by_idea.entry(idea).or_default().push((game, &slip.before));
            }
        }
    }
    let habits = by_idea.into_iter().filter_map(|(idea, slips)| {
        let repeats = |line: &Line| slips.iter().filter(|(_, other)| other.position() == line.position()).count();
        let &(_, example) = slips.iter().min_by_key(|(_, line)| Reverse(repeats(line)))?;
        Some(Habit { idea, games: slips.chunk_by(|a, b| a.0 == b.0).count(), example: example.clone() })
    });
    habits.min_by_key(|habit| Reverse(habit.games))
}
