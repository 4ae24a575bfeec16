//! What the board is being used for, and what each use was reached from.

use super::{Exercise, Explorer, LessonPlace, PuzzleSearch, SetUp, Showing, Source, Study};
use crate::archive::{GameId, Slot};
use std::mem::discriminant;

pub enum Activity {
    /// The player's own game, which waits during the others.
    Playing,
    /// The live game with this ticket.
    Live(GameId),
    Studying(Box<Study>),
    FindingPuzzle(PuzzleSearch),
    Exercising(Box<Exercise>),
    Showing(Box<Showing>),
    Exploring(Explorer),
    SettingUp(SetUp),
}

impl Activity {
    /// Whether its moves are real.
    pub fn is_game(&self) -> bool {
        matches!(self, Self::Playing | Self::Live(_))
    }
}

/// The last is on the board, and `done` goes to the one before. The first is always the player's own game,
/// and only the second can be a live game.
pub struct Activities(Vec<Activity>);

impl Default for Activities {
    fn default() -> Self {
        Self(vec![Activity::Playing])
    }
}

impl Activities {
    pub fn top(&self) -> &Activity {
        self.0.last().expect("the player's own game is never removed")
    }

    pub(super) fn top_mut(&mut self) -> &mut Activity {
        self.0.last_mut().expect("the player's own game is never removed")
    }

    /// What the one on the board was reached from.
    pub fn under_top(&self) -> Option<&Activity> {
        self.0.iter().rev().nth(1)
    }

    /// How many lie over the player's own game. A side line in a review is left before the review.
    pub fn depth(&self) -> usize {
        let has_side_line =
            |activity: &&Activity| matches!(activity, Activity::Studying(study) if study.strays_from_review());
        self.0.len() - 1 + self.0.iter().filter(has_side_line).count()
    }

    /// Whether a set-up is on the board, or under it.
    pub fn is_on_set_up(&self) -> bool {
        self.0.iter().any(|activity| matches!(activity, Activity::SettingUp(_)))
    }

    /// What was opened over the game, even if something else covers that in turn.
    pub fn over_game(&self) -> Option<&Activity> {
        self.0.iter().find(|activity| !activity.is_game())
    }

    pub(super) fn push(&mut self, activity: Activity) {
        self.0.push(activity);
    }

    /// Over whatever led to it, but never over another of its kind.
    pub(super) fn push_aside(&mut self, activity: Activity) {
        let is_lesson = |activity: &Activity| matches!(activity, Activity::Exercising(exercise) if matches!(exercise.source, Source::Lesson(_)));
        let is_alike = |other: &Activity| {
            discriminant(other) == discriminant(&activity) && is_lesson(other) == is_lesson(&activity)
        };
        if let Some(index) = self.0.iter().position(is_alike) {
            self.0.truncate(index);
        }
        self.0.push(activity);
    }

    pub(super) fn pop(&mut self) -> Option<Activity> {
        if self.0.len() > 1 { self.0.pop() } else { None }
    }

    /// Back to the live game if there is one, and otherwise to the player's own.
    pub(super) fn return_to_game(&mut self) {
        self.0.retain(Activity::is_game);
    }

    /// Or to the game, if they are not open.
    pub(super) fn return_to_openings(&mut self) {
        self.0.retain(|activity| activity.is_game() || matches!(activity, Activity::Exploring(_)));
    }

    pub(super) fn return_to_own_game(&mut self) {
        self.0.truncate(1);
    }

    pub(super) fn remove_live(&mut self) {
        self.0.retain(|activity| !matches!(activity, Activity::Live(_)));
    }

    /// The ticket of the live game that the player is at, even if something else covers it.
    pub fn live(&self) -> Option<GameId> {
        if let Some(&Activity::Live(id)) = self.0.get(1) { Some(id) } else { None }
    }

    pub fn live_on_board(&self) -> Option<GameId> {
        if let Activity::Live(id) = *self.top() { Some(id) } else { None }
    }

    /// The exercise on the board, or the one that the line on the board was shown from.
    pub fn exercise(&self) -> Option<&Exercise> {
        match self.0.iter().rfind(|activity| !matches!(activity, Activity::Showing(_))) {
            Some(Activity::Exercising(exercise)) => Some(exercise),
            _ => None,
        }
    }

    pub fn puzzle_slot(&self) -> Option<Slot> {
        match (self.top(), self.exercise().map(|exercise| &exercise.source)) {
            (Activity::FindingPuzzle(search), _) => Some(search.slot),
            (_, Some(&Source::Puzzle(slot, _))) => Some(slot),
            _ => None,
        }
    }

    pub fn is_puzzling(&self) -> bool {
        self.puzzle_slot().is_some()
    }

    pub fn lesson_place(&self) -> Option<LessonPlace> {
        if let Source::Lesson(place) = self.exercise()?.source { Some(place) } else { None }
    }

    /// Whether the next move will be judged. Scores and threats would give the answer away.
    pub(super) fn is_judged(&self) -> bool {
        self.exercise().is_some_and(Exercise::is_open)
    }

    fn study_index(&self) -> usize {
        let is_retry =
            matches!(self.top(), Activity::Exercising(exercise) if matches!(exercise.source, Source::Retry(_)));
        self.0.len() - 1 - usize::from(is_retry)
    }

    /// The study on the board, or the one that a retry on the board came from.
    pub fn study(&self) -> Option<&Study> {
        if let Activity::Studying(study) = &self.0[self.study_index()] { Some(study) } else { None }
    }

    pub(super) fn study_mut(&mut self) -> Option<&mut Study> {
        let index = self.study_index();
        if let Activity::Studying(study) = &mut self.0[index] { Some(study) } else { None }
    }

    /// Ends a retry, if one is on the board.
    pub(super) fn return_to_study(&mut self) {
        self.0.truncate(self.study_index() + 1);
    }
}
