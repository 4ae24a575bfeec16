//! How the player is getting on with puzzles, lessons and their own errors.

use super::collection::Collection;
use super::{Drill, Progress, PuzzleInHand, Slot};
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
        self.progress.get(&game.plain()).cloned().unwrap_or_default()
    }

    pub fn edit_progress(&mut self, game: Game, change: impl FnOnce(&mut Progress)) {
        let mut progress = self.progress(game);
        change(&mut progress);
        self.progress.set(game.plain(), progress);
    }

    /// Those that can be set now, the first to be due first. An opening must have had its rest.
    pub fn waiting_drills(&self, game: Game, theme: Theme) -> Vec<&Drill> {
        let is_waiting = |drill: &&Drill| {
            drill.puzzle.theme == theme && !drill.is_solved && (theme == Theme::Errors || drill.is_due())
        };
        let mut drills: Vec<_> = self.drills_of(game).filter(is_waiting).collect();
        drills.sort_by_key(|drill| (drill.due(), drill.puzzle.line.len()));
        drills
    }

    fn drills_of(&self, game: Game) -> impl Iterator<Item = &Drill> {
        self.drills.values().filter(move |drill| drill.puzzle.line.game() == game.plain())
    }

    pub fn add_drill(&mut self, puzzle: Puzzle) {
        let game = puzzle.line.game();
        if self.drills.get(&puzzle.line).is_none() {
            self.drills.set(puzzle.line.clone(), Drill::new(puzzle));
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
        self.drills.edit(&puzzle.line, |drill| drill.note_solved(in_hand.is_clean()));
        let is_used_up = |&theme: &Theme| theme.is_drill() && self.waiting_drills(game, theme).is_empty();
        let has_run_out = self.progress(game).theme.as_ref().is_some_and(is_used_up);
        self.edit_progress(game, |progress| {
            progress.solved = progress.solved.saturating_add(1);
            progress.last_daily = progress.last_daily.max(in_hand.day);
            if in_hand.is_clean() {
                progress.count(puzzle.theme, true);
            }
            if in_hand.is_clean() && in_hand.is_ranked(slot) {
                progress.rank = progress.rank.saturating_add(1).min(PuzzleOrder::top_rank(game));
            }
            if has_run_out {
                progress.theme = None;
            }
        });
    }
}
