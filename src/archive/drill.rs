//! The player's own errors, which come back as puzzles until they are solved.

use super::collection::Stored;
use crate::coach::Puzzle;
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
