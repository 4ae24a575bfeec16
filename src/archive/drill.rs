//! The player's own errors, which come back as puzzles until they are solved.

use super::Archive;
use super::saved::{self, Saved};
use crate::coach::Puzzle;
use crate::rules::{Game, Line};
use serde::{Deserialize, Serialize};

const MINUTE: u64 = 60_000;
const DAY: u64 = 24 * 60 * MINUTE;
/// How long one rests after it has been set once, twice and so on.
const RESTS: [u64; 6] = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];
/// For each game. Beyond it, the oldest go.
const DRILLS_KEPT: usize = 200;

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

impl Archive {
    /// The unsolved ones, the first to be due first.
    pub fn drills(&self, game: Game) -> Vec<&Drill> {
        let mut drills: Vec<_> =
            self.drills.values().filter(|drill| drill.puzzle.line.game() == game && !drill.is_solved).collect();
        drills.sort_by_key(|drill| drill.due());
        drills
    }

    pub fn add_drill(&mut self, puzzle: Puzzle) {
        let game = puzzle.line.game();
        if !self.drills.contains_key(&puzzle.line) {
            self.save(Saved::Drill(Drill { puzzle, times_set: 0, since: super::id::stamp(), is_solved: false }));
        }
        let all: Vec<_> = self.drills.values().filter(|drill| drill.puzzle.line.game() == game).collect();
        if let Some(oldest) =
            all.iter().min_by_key(|drill| (!drill.is_solved, drill.since)).filter(|_| all.len() > DRILLS_KEPT)
        {
            let line = oldest.puzzle.line.clone();
            self.store.remove(saved::drill_key(&line));
            self.drills.remove(&line);
        }
    }

    pub fn edit_drill(&mut self, line: &Line, change: impl FnOnce(&mut Drill)) {
        if let Some(mut drill) = self.drills.get(line).cloned() {
            change(&mut drill);
            self.save(Saved::Drill(drill));
        }
    }
}
