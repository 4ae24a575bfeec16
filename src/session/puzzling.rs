//! Which puzzle comes next, and what solving or failing one does to the player's progress.

use super::{Activity, Context, Exercise, Refusal, Study};
use crate::archive::{Archive, Player, Players, PuzzleInHand, Scene, now};
use crate::coach::{self, Cause, Goal, Puzzle, PuzzleOrder, Review, Theme};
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

pub fn in_hand_or_next(context: &mut Context, game: Game) -> Activity {
    match context.archive.puzzle(game) {
        Some(in_hand) => Activity::Exercising(Box::new(Exercise::puzzle(in_hand.clone()))),
        None => next(context, game),
    }
}

/// One of the player's own errors if it is due or they ask for those, and otherwise a new puzzle.
pub fn next(context: &mut Context, game: Game) -> Activity {
    let progress = context.archive.progress(game);
    let is_wanted = |due| progress.theme.map_or(due <= now() + 1000, |theme| theme == Theme::Errors);
    match context.archive.drills(game).first().filter(|drill| is_wanted(drill.due())).map(|drill| drill.puzzle.clone())
    {
        Some(puzzle) => {
            context.archive.edit_drill(&puzzle.line, |drill| {
                (drill.times_set, drill.since) = (drill.times_set.saturating_add(1), now())
            });
            set(context, puzzle, None)
        }
        None => {
            let order = PuzzleOrder { game, rank: progress.rank, seed: context.random.random(), theme: progress.theme };
            search(context, order, None)
        }
    }
}

pub fn daily(context: &mut Context, game: Game) -> Activity {
    search(context, PuzzleOrder::daily(game, today()), Some(today()))
}

fn search(context: &mut Context, order: PuzzleOrder, day: Option<u64>) -> Activity {
    context.coaching.make_room();
    let players = Players::against(Side::Red, Player::Computer(Level::Perfect));
    Activity::FindingPuzzle(PuzzleSearch {
        order,
        day,
        shown: Scene { contest: Contest::new(order.game, Side::Red), players },
    })
}

pub fn set(context: &mut Context, puzzle: Puzzle, day: Option<u64>) -> Activity {
    let in_hand = PuzzleInHand::new(puzzle, day);
    context.archive.set_puzzle(in_hand.clone());
    Activity::Exercising(Box::new(Exercise::puzzle(in_hand)))
}

pub fn pick_theme(archive: &mut Archive, game: Game, theme: Option<Theme>) -> Result<(), Refusal> {
    if theme == Some(Theme::Errors) && archive.drills(game).is_empty() {
        return Err(Refusal::NoDrills);
    }
    archive.edit_progress(game, |progress| progress.theme = theme);
    Ok(())
}

/// Keeps those of a review's key moments that are the player's own, and that could have been seen.
pub fn keep_errors(archive: &mut Archive, study: &Study, review: &Review) {
    let is_players = study.own.as_ref().is_some_and(|own| own.len() == 1);
    for grade in study.key_moments(review).into_iter().filter(|grade| is_players && study.is_own(grade)) {
        if grade.cause().is_some_and(Cause::is_in_sight) {
            let (line, solution) =
                (study.game.line.prefix(grade.position.ply()), coach::recommend(&grade.position, &grade.analysis));
            archive.add_drill(Puzzle { line, goal: Goal::Mend(grade.played), solution, theme: Theme::Errors });
        }
    }
}

/// The first slip in a puzzle counts against its theme, and costs a rank.
pub fn note_slip(archive: &mut Archive, in_hand: &mut PuzzleInHand) {
    archive.edit_progress(in_hand.line.game(), |progress| {
        if !in_hand.has_slipped {
            progress.rank = progress.rank.saturating_sub(in_hand.is_ranked(progress).into());
            let tries = progress.themes.entry(in_hand.puzzle.theme).or_default();
            tries.missed = tries.missed.saturating_add(1);
        }
    });
    in_hand.has_slipped = true;
    archive.set_puzzle(in_hand.clone());
}

pub fn note_solved(archive: &mut Archive, in_hand: &PuzzleInHand) {
    let (game, start) = (in_hand.line.game(), in_hand.puzzle.line.position());
    let (mark, is_clean) =
        (start.mover().0 ^ start.occupied().0.rotate_left(32), !in_hand.has_slipped && !in_hand.is_helped);
    archive.edit_drill(&in_hand.puzzle.line, |drill| drill.is_solved |= is_clean);
    let has_drills = !archive.drills(game).is_empty();
    archive.edit_progress(game, |progress| {
        let is_repeat = progress.last_solved == mark || (in_hand.day.is_some() && in_hand.day == progress.last_daily);
        if !is_repeat {
            progress.solved = progress.solved.saturating_add(1);
            let rise = is_clean && in_hand.is_ranked(progress);
            progress.rank = progress.rank.saturating_add(rise.into()).min(PuzzleOrder::top_rank(game));
            let tries = progress.themes.entry(in_hand.puzzle.theme).or_default();
            tries.clean = tries.clean.saturating_add(is_clean.into());
            tries.missed = tries.missed.saturating_add((in_hand.is_helped && !in_hand.has_slipped).into());
        }
        (progress.last_solved, progress.last_daily) = (mark, in_hand.day.max(progress.last_daily));
        progress.theme.take_if(|theme| *theme == Theme::Errors && !has_drills);
    });
    if archive.puzzle(game).is_some_and(|kept| kept.puzzle == in_hand.puzzle) {
        archive.drop_puzzle(game);
    }
}
