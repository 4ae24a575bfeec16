//! The puzzles that have been set and are not solved yet.

use super::collection::{Key, Stored};
use crate::coach::{Puzzle, Theme};
use crate::rules::{Game, Line};
use serde::{Deserialize, Serialize};

/// Each holds one puzzle of each game, so that going to another discards none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slot {
    Ranked,
    Daily,
    #[serde(untagged)]
    Theme(Theme),
}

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
    pub fn new(puzzle: Puzzle, day: Option<u64>) -> Self {
        Self { line: puzzle.line.clone(), puzzle, day, has_slipped: false, is_helped: false }
    }

    pub fn is_clean(&self) -> bool {
        !self.has_slipped && !self.is_helped
    }

    /// Whether solving or failing it changes the rank. One of a picked theme need not be as hard as the rank.
    pub fn is_ranked(&self, slot: Slot) -> bool {
        slot == Slot::Ranked && self.day.is_none() && !self.puzzle.theme.is_drill()
    }
}

impl Stored for PuzzleInHand {
    type Key = (Game, Slot);
    const KIND: &str = "puzzle";

    fn is_sound(&self, &(game, _): &Self::Key) -> bool {
        let is_open = self.line.starts_with(&self.puzzle.line) && !self.line.position().is_over();
        self.line.game() == game && self.puzzle.is_legal() && is_open
    }

    fn merged(mut self, _: Option<Self>, theirs: Self) -> Self {
        if theirs.puzzle == self.puzzle {
            self.has_slipped |= theirs.has_slipped;
            self.is_helped |= theirs.is_helped;
        }
        self
    }
}

impl Key for (Game, Slot) {
    fn name(&self) -> String {
        match self.1 {
            Slot::Ranked => self.0.name(),
            Slot::Daily => format!("{}/daily", self.0.name()),
            Slot::Theme(theme) => format!("{}/{}", self.0.name(), theme.id()),
        }
    }

    fn from_name(name: &str) -> Option<Self> {
        let (game, slot) = name.split_once('/').unwrap_or((name, "ranked"));
        Some((Game::from_name(game)?, serde_json::from_value(slot.into()).ok()?))
    }
}
