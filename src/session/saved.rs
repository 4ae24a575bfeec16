//! All that is kept for one of the games: the game in progress, the score and the puzzles.

use super::{Players, Record, Side};
use crate::rules::{Game, Line};
use crate::store::Stored;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub red: u32,
    pub yellow: u32,
    pub draws: u32,
}

impl Tally {
    #[must_use]
    pub fn with(mut self, record: &Record) -> Self {
        let count = match record.winner() {
            Some(Side::Red) => &mut self.red,
            Some(Side::Yellow) => &mut self.yellow,
            None => &mut self.draws,
        };
        *count = count.saturating_add(record.is_over().into());
        self
    }

    pub fn wins(self, side: Side) -> u32 {
        if side == Side::Red { self.red } else { self.yellow }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleProgress {
    pub rank: u8,
    pub solved: u32,
    /// The day, counted from 1970, of the last daily puzzle that was solved.
    pub last_daily: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    pub current: Record,
    /// The game as it stood before moves were undone.
    pub undone: Option<Line>,
    /// The earlier games between these players.
    pub tally: Tally,
    /// The game that a link took the place of.
    pub interrupted: Option<Record>,
    pub puzzles: PuzzleProgress,
}

impl Saved {
    pub fn new(game: Game) -> Self {
        let current = Record::new(Line::new(game), Players::default(), Side::Red);
        Self { current, undone: None, tally: Tally::default(), interrupted: None, puzzles: PuzzleProgress::default() }
    }

    pub fn document(game: Game) -> &'static str {
        match game {
            Game::FourInARow => "four-in-a-row.json",
            Game::FourPatch => "four-patch.json",
        }
    }

    /// The moves that redo would bring back, with those before them.
    pub fn redoable(&self) -> Option<&Line> {
        self.undone.as_ref().filter(|line| line.len() > self.current.line.len() && line.starts_with(&self.current.line))
    }
}

impl Stored for Saved {
    fn belongs_in(&self, name: &str) -> bool {
        let fits = |record: &Record| Self::document(record.game()) == name && record.belongs_in(name);
        fits(&self.current) && self.interrupted.iter().all(fits)
    }
}
