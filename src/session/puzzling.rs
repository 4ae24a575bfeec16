//! Ordering puzzles, and what solving or failing one does to the player's rank.

use super::{Desk, Exercise};
use crate::archive::{Archive, Player, Players, PuzzleInHand, Scene, now};
use crate::coach::{Puzzle, PuzzleOrder};
use crate::opponents::Level;
use crate::rules::{Contest, Game, Side};
use rand::RngExt;

/// Days since 1970, in UTC.
pub fn today() -> u64 {
    now() / (24 * 60 * 60 * 1000)
}

/// A puzzle that is on its way.
pub struct PuzzleSearch {
    pub order: PuzzleOrder,
    /// The day, if it is that day's puzzle.
    pub day: Option<u64>,
    /// An empty board, to show meanwhile.
    pub shown: Scene,
}

impl PuzzleSearch {
    pub fn new(desk: &mut Desk, game: Game, day: Option<u64>) -> Self {
        let order = match day {
            Some(day) => PuzzleOrder::daily(game, day),
            None => PuzzleOrder { game, rank: desk.archive.progress(game).rank, seed: desk.random.random() },
        };
        desk.coaching.forget_requests();
        desk.coaching.make_room();
        let players = Players::against(Side::Red, Player::Computer(Level::Perfect));
        Self { order, day, shown: Scene { contest: Contest::new(game, Side::Red), players } }
    }

    pub fn finish(&self, archive: &mut Archive, puzzle: Puzzle) -> Exercise {
        let in_hand =
            PuzzleInHand { line: puzzle.line.clone(), puzzle, day: self.day, has_slipped: false, is_helped: false };
        archive.set_puzzle(in_hand.clone());
        Exercise::puzzle(in_hand)
    }
}

/// The first slip in a puzzle costs a rank. The day's puzzle is outside the ranks.
pub fn note_slip(archive: &mut Archive, in_hand: &mut PuzzleInHand) {
    let game = in_hand.line.game();
    let mut progress = archive.progress(game);
    if !in_hand.has_slipped && in_hand.day.is_none() {
        progress.rank = progress.rank.saturating_sub(1);
        archive.set_progress(game, progress);
    }
    in_hand.has_slipped = true;
    archive.set_puzzle(in_hand.clone());
}

pub fn note_solved(archive: &mut Archive, in_hand: &PuzzleInHand) {
    let (game, start) = (in_hand.line.game(), in_hand.puzzle.line.position());
    let (mut progress, mark) = (archive.progress(game), start.mover().0 ^ start.occupied().0.rotate_left(32));
    let is_repeat = progress.last_solved == mark || (in_hand.day.is_some() && in_hand.day == progress.last_daily);
    if !is_repeat {
        progress.solved = progress.solved.saturating_add(1);
        if in_hand.day.is_none() && !in_hand.has_slipped && !in_hand.is_helped {
            progress.rank = progress.rank.saturating_add(1).min(PuzzleOrder::top_rank(game));
        }
    }
    (progress.last_solved, progress.last_daily) = (mark, in_hand.day.max(progress.last_daily));
    archive.set_progress(game, progress);
    if archive.puzzle(game).is_some_and(|kept| kept.puzzle == in_hand.puzzle) {
        archive.drop_puzzle(game);
    }
}
