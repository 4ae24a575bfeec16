//! Next for you: the error that the player makes most in their last games, and what would mend it.

use super::{Destination, Question, Remark, Session, exploring};
use crate::archive::{Archive, Progress};
use crate::coach::{self, Habit, Idea, OwnGame, Slip, Theme, course};
use crate::rules::{Game, Line};
use crate::solver::is_solved_in_time;
use std::collections::HashMap;

/// Older games say little of how a learner plays now.
const GAMES_SURVEYED: usize = 20;

#[derive(Default)]
pub struct Survey {
    game: Game,
    /// The newest first.
    games: Vec<OwnGame>,
    slips: HashMap<OwnGame, Vec<Slip>>,
    /// Whether the player waits to hear the suggestion.
    pub(super) is_awaited: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub game: Game,
    pub games: usize,
    pub habit: Option<Habit>,
    pub remedy: Remedy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Its place in the course, counted from 0.
    Lesson(usize),
    Puzzles(Option<Theme>),
    Opening(Line),
}

impl Survey {
    pub(super) fn question(&self) -> Option<Question> {
        let unread: Vec<_> = self.games.iter().filter(|game| !self.slips.contains_key(game)).cloned().collect();
        (!unread.is_empty()).then_some(Question::Survey(unread))
    }

    /// An opening that went wrong is one to drill.
    pub(super) fn learn(&mut self, archive: &mut Archive, game: OwnGame, slips: Vec<Slip>) {
        for slip in slips
            .iter()
            .filter(|slip| slip.is_in_opening() && !slip.grade.cause().is_some_and(coach::Cause::is_tactical))
        {
            if let Some(puzzle) = exploring::puzzle(slip.grade.analysis.clone(), slip.before.clone()) {
                archive.learning.add_drill(puzzle);
            }
        }
        self.slips.insert(game, slips);
    }

    /// None until every game has been looked through.
    pub fn suggestion(&self, archive: &Archive) -> Option<Suggestion> {
        let slips: Vec<_> =
            self.games.iter().map(|game| self.slips.get(game).map(Vec::as_slice)).collect::<Option<_>>()?;
        let habit = coach::worst_habit(&slips, archive.games.own_rung(self.game));
        let remedy = remedy(self.game, habit.as_ref(), &archive.learning.progress(self.game.standard()));
        Some(Suggestion { game: self.game, games: self.games.len(), habit, remedy })
    }
}

/// The lesson comes first, and practice after it.
fn remedy(game: Game, habit: Option<&Habit>, progress: &Progress) -> Remedy {
    let is_undone = |&index: &usize| progress.steps_done(&course(game)[index]) < course(game)[index].steps.len();
    let Some(Habit { idea, example, .. }) = habit else {
        return (0..course(game).len()).find(is_undone).map_or(Remedy::Puzzles(None), Remedy::Lesson);
    };
    match idea {
        Idea::Openings if game == Game::FourInARow => Remedy::Opening(example.clone()),
        _ if is_undone(&idea.lesson(game)) => Remedy::Lesson(idea.lesson(game)),
        _ => Remedy::Puzzles(idea.theme().filter(|theme| Theme::all(game).contains(theme))),
    }
}

impl Suggestion {
    pub fn destination(&self) -> Destination {
        match &self.remedy {
            Remedy::Lesson(index) => Destination::Lesson(self.game.standard(), index + 1),
            Remedy::Puzzles(theme) => Destination::Theme(self.game, *theme),
            Remedy::Opening(line) => Destination::Openings(Some(line.clone())),
        }
    }
}

/// Picks the games to look through. Those on a large board would take too long, and prove too little.
pub fn survey(session: &mut Session, game: Game) {
    let Session { context, survey, .. } = session;
    let game = if is_solved_in_time(game) { game.plain() } else { game.standard() };
    survey.game = game;
    survey.games = context.archive.games.latest_own(game, GAMES_SURVEYED);
    survey.slips.retain(|known, _| survey.games.contains(known));
}

/// Once the suggestion is known, says it.
pub fn speak(session: &mut Session) {
    if session.survey.is_awaited
        && let Some(suggestion) = session.suggestion()
    {
        session.survey.is_awaited = false;
        session.context.say(Remark::Suggestion(suggestion));
    }
}
