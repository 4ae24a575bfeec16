//! Which puzzle comes next, and what solving or failing one does to the player's progress.

use super::{Activity, Context, Exercise, Refusal, Study};
use crate::archive::{Archive, Player, Players, PuzzleInHand, Scene, Slot, now};
use crate::coach::{Goal, Puzzle, PuzzleOrder, Review, Theme};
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
    pub slot: Slot,
    /// An empty board, to show meanwhile.
    pub shown: Scene,
}

/// Where puzzles come from when the player does not ask for the day's.
pub fn usual_slot(archive: &Archive, game: Game) -> Slot {
    match archive.learning.progress(game).theme {
        Some(theme) if !theme.is_drill() || !archive.learning.waiting_drills(game, theme).is_empty() => {
            Slot::Theme(theme)
        }
        _ => Slot::Ranked,
    }
}

pub fn in_hand_or_next(context: &mut Context, game: Game, slot: Slot) -> Activity {
    match context.archive.learning.puzzles.get(&(game, slot)) {
        Some(in_hand) if slot != Slot::Daily || in_hand.day == Some(today()) => {
            Activity::Exercising(Box::new(Exercise::puzzle(slot, in_hand)))
        }
        _ => next(context, game, slot),
    }
}

/// One of the player's own errors if it is due or they ask for those, and otherwise a new puzzle.
pub fn next(context: &mut Context, game: Game, slot: Slot) -> Activity {
    let learning = &mut context.archive.learning;
    let drill = match slot {
        Slot::Ranked => learning.waiting_drills(game, Theme::Errors).into_iter().find(|drill| drill.is_due()),
        Slot::Theme(theme) => learning.waiting_drills(game, theme).into_iter().next(),
        Slot::Daily => None,
    };
    if let Some(puzzle) = drill.map(|drill| drill.puzzle.clone()) {
        learning.drills.edit(&puzzle.line, |drill| {
            drill.times_set = drill.times_set.saturating_add(1);
            drill.since = now();
        });
        return set(context, slot, puzzle, None);
    }
    let rank = learning.progress(game).rank;
    let order = match slot {
        Slot::Daily => PuzzleOrder::daily(game, today()),
        Slot::Ranked => PuzzleOrder::new(game, rank, context.random.random()),
        Slot::Theme(theme) => {
            PuzzleOrder { theme: Some(theme), ..PuzzleOrder::new(game, rank, context.random.random()) }
        }
    };
    context.coaching.make_room();
    let players = Players::against(Side::Red, Player::Computer(Level::strongest(game)));
    let shown = Scene { contest: Contest::new(game, Side::Red), players };
    Activity::FindingPuzzle(PuzzleSearch { order, slot, shown })
}

/// The day's puzzle can be played again once it is solved, but counts no more.
pub fn set(context: &mut Context, slot: Slot, puzzle: Puzzle, day: Option<u64>) -> Activity {
    let (game, learning) = (puzzle.line.game(), &mut context.archive.learning);
    let in_hand = PuzzleInHand::new(puzzle, day);
    let exercise = Exercise::puzzle(slot, &in_hand);
    if day.is_none() || day != learning.progress(game).last_daily {
        learning.puzzles.set((game, slot), in_hand);
    }
    Activity::Exercising(Box::new(exercise))
}

pub fn pick_theme(archive: &mut Archive, game: Game, theme: Option<Theme>) -> Result<(), Refusal> {
    if let Some(theme) = theme
        && theme.is_drill()
        && archive.learning.waiting_drills(game, theme).is_empty()
        && archive.learning.puzzles.get(&(game, Slot::Theme(theme))).is_none()
    {
        return Err(Refusal::NoDrills(theme));
    }
    archive.learning.edit_progress(game, |progress| progress.theme = theme);
    Ok(())
}

/// Keeps those of a review's key moments that are the player's own.
pub fn keep_errors(archive: &mut Archive, study: &Study, review: &Review) {
    if study.own.as_ref().is_none_or(|own| own.len() != 1) {
        return;
    }
    for grade in study.key_moments(review).into_iter().filter(|grade| study.is_own(grade)) {
        let (line, solution) = (study.game.line.prefix(grade.position.ply()).plain(), grade.better().played);
        archive.learning.add_drill(Puzzle { line, goal: Goal::Mend(grade.played), solution, theme: Theme::Errors });
    }
}
