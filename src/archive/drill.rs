//! Positions that come back as puzzles at growing intervals: the player's own errors, and their openings.

use super::collection::Stored;
use crate::coach::{Puzzle, Theme};
use crate::rules::Line;
use serde::{Deserialize, Serialize};

const MINUTE: u64 = 60_000;
const DAY: u64 = 24 * 60 * MINUTE;
/// How long one rests after it has been set once, twice and so on.
const RESTS: [u64; 6] = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drill {
    pub puzzle: Puzzle,
    pub times_set: u8,
    /// When it was added, or last set.
    pub since: u64,
    /// A solved one is kept, so that a second review of its game does not bring it back.
    pub is_solved: bool,
}

impl Drill {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, times_set: 0, since: super::id::stamp(), is_solved: false }
    }

    /// A stamp can be a little ahead of the clock.
    pub fn is_due(&self) -> bool {
        self.due() <= super::now() + 1000
    }

    /// An error is done with after one clean solve. An opening is learnt by heart, so it takes one after every
    /// rest, and a slip starts those again.
    pub fn note_solved(&mut self, is_clean: bool) {
        match (self.puzzle.theme, is_clean) {
            (Theme::Openings, true) => self.is_solved = usize::from(self.times_set) > RESTS.len(),
            (Theme::Openings, false) => self.times_set = 1,
            _ => self.is_solved |= is_clean,
        }
    }

    pub fn due(&self) -> u64 {
        let rest = self.times_set.checked_sub(1).map_or(0, |times| RESTS[usize::from(times).min(RESTS.len() - 1)]);
        self.since.saturating_add(rest)
    }
}

impl Stored for Drill {
    type Key = Line;
    const KIND: &str = "drill";

    fn is_sound(&self, line: &Line) -> bool {
        self.puzzle.line == *line && self.puzzle.is_legal()
    }
}
