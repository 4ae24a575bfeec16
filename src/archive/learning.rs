//! How the player is getting on with puzzles, lessons and their own errors.

use super::collection::Collection;
use super::{Drill, Progress, PuzzleInHand, Slot, id};
use crate::coach::{Puzzle, PuzzleOrder, Theme};
use crate::rules::Game;

/// For each game. Beyond it, the oldest go.
const DRILLS_KEPT: usize = 200;

#[derive(Default)]
pub struct Learning {
    pub(super) progress: Collection<Progress>,
    pub puzzles: Collection<PuzzleInHand>,
    pub drills: Collection<Drill>,
}

impl Learning {
    pub fn progress(&self, game: Game) -> Progress {
        self.progress.get(&game).cloned().unwrap_or_default()
    }

    pub fn edit_progress(&mut self, game: Game, change: impl FnOnce(&mut Progress)) {
        let mut progress = self.progress(game);
        change(&mut progress);
        self.progress.set(game, progress);
    }

    /// The unsolved ones, the first to be due first.
    pub fn waiting_drills(&self, game: Game) -> Vec<&Drill> {
        let mut drills: Vec<_> = self.drills_of(game).filter(|drill| !drill.is_solved).collect();
        drills.sort_by_key(|drill| drill.due());
        drills
    }

    fn drills_of(&self, game: Game) -> impl Iterator<Item = &Drill> {
        self.drills.values().filter(move |drill| drill.puzzle.line.game() == game)
    }

    pub fn add_drill(&mut self, puzzle: Puzzle) {
        let game = puzzle.line.game();
        if self.drills.get(&puzzle.line).is_none() {
            self.drills.set(puzzle.line.clone(), Drill { puzzle, times_set: 0, since: id::stamp(), is_solved: false });
        }
        if self.drills_of(game).count() > DRILLS_KEPT
            && let Some(oldest) = self.drills_of(game).min_by_key(|drill| (!drill.is_solved, drill.since))
        {
            self.drills.remove(&oldest.puzzle.line.clone());
        }
    }

    /// The one record of an attempt, which every window shares. With none, the puzzle is settled already and
    /// counts no more.
    fn in_hand(&self, slot: Slot, puzzle: &Puzzle) -> Option<PuzzleInHand> {
        self.puzzles.get(&(puzzle.line.game(), slot)).filter(|in_hand| in_hand.puzzle == *puzzle).cloned()
    }

    /// The first slip or hint counts against the puzzle's theme, and the first slip costs a rank.
    pub fn edit_attempt(&mut self, slot: Slot, puzzle: &Puzzle, change: impl FnOnce(&mut PuzzleInHand)) {
        let Some(before) = self.in_hand(slot, puzzle) else { return };
        let mut after = before.clone();
        change(&mut after);
        let game = puzzle.line.game();
        if before.is_clean() && !after.is_clean() {
            self.edit_progress(game, |progress| progress.count(puzzle.theme, false));
        }
        if !before.has_slipped && after.has_slipped && after.is_ranked(slot) {
            self.edit_progress(game, |progress| progress.rank = progress.rank.saturating_sub(1));
        }
        self.puzzles.set((game, slot), after);
    }

    pub fn note_solved(&mut self, slot: Slot, puzzle: &Puzzle) {
        let Some(in_hand) = self.in_hand(slot, puzzle) else { return };
        let game = puzzle.line.game();
        self.puzzles.remove(&(game, slot));
        self.drills.edit(&puzzle.line, |drill| drill.is_solved |= in_hand.is_clean());
        let has_drills = !self.waiting_drills(game).is_empty();
        self.edit_progress(game, |progress| {
            progress.solved = progress.solved.saturating_add(1);
            progress.last_daily = progress.last_daily.max(in_hand.day);
            if in_hand.is_clean() {
                progress.count(puzzle.theme, true);
            }
            if in_hand.is_clean() && in_hand.is_ranked(slot) {
                progress.rank = progress.rank.saturating_add(1).min(PuzzleOrder::top_rank(game));
            }
            if progress.theme == Some(Theme::Errors) && !has_drills {
                progress.theme = None;
            }
        });
    }
}
