//! How far the player is with one game's puzzles.

use crate::coach::{Puzzle, PuzzleOrder};
use crate::rules::{Game, Line};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleProgress {
    pub rank: u8,
    pub solved: u32,
    /// The day, counted from 1970, of the last daily puzzle that was solved.
    pub last_daily: Option<u64>,
    /// Tells the last puzzle solved from others, since two tabs can have the same one in hand.
    #[serde(default)]
    pub last_solved: u64,
}

impl PuzzleProgress {
    /// `theirs`, with what was gained or lost here since `base`.
    pub(super) fn merged(self, base: Self, theirs: Self, game: Game) -> Self {
        if self == theirs {
            return self;
        }
        let solved_here = self.solved.saturating_sub(base.solved);
        Self {
            rank: theirs.rank.saturating_add(self.rank).saturating_sub(base.rank).min(PuzzleOrder::top_rank(game)),
            solved: theirs.solved.saturating_add(solved_here),
            last_daily: self.last_daily.max(theirs.last_daily),
            ..self
        }
    }
}

/// A puzzle that has been set and is not solved yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleInHand {
    pub puzzle: Puzzle,
    /// The day, if it is that day's puzzle.
    pub day: Option<u64>,
    /// The puzzle's moves, and those played since.
    pub line: Line,
    pub has_slipped: bool,
    pub is_helped: bool,
}

impl PuzzleInHand {
    pub(super) fn is_sound(&self) -> bool {
        self.line.starts_with(&self.puzzle.line) && !self.line.position().is_over()
    }
}
