//! A place in the course, and the exercise that it sets.

use super::{Activity, Aim, Context, Exercise, ExercisePhase, Refusal, Source, Task};
use crate::archive::{Archive, Progress};
use crate::coach::{Ask, Lesson, LessonStep, course};
use crate::rules::Game;

/// Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LessonPlace {
    pub game: Game,
    pub lesson: usize,
    pub step: usize,
}

impl LessonPlace {
    /// At its first step that is not done. `number` counts from 1.
    pub fn resume(progress: &Progress, game: Game, number: usize) -> Result<Self, Refusal> {
        let index = number.wrapping_sub(1);
        let lesson = course(game).get(index).ok_or(Refusal::NoSuchLesson(course(game).len()))?;
        let step = (0..lesson.steps.len()).find(|&step| !progress.has_done(lesson, step)).unwrap_or(0);
        Ok(Self { game, lesson: index, step })
    }

    pub fn find(game: Game, id: &str, step: usize) -> Option<Self> {
        let lesson = course(game).iter().position(|lesson| lesson.id == id && step < lesson.steps.len())?;
        Some(Self { game, lesson, step })
    }

    pub fn lesson(self) -> &'static Lesson {
        &course(self.game)[self.lesson]
    }

    pub fn step(self) -> &'static LessonStep {
        &self.lesson().steps[self.step]
    }

    pub fn is_last_step(self) -> bool {
        self.step + 1 == self.lesson().steps.len()
    }

    /// On into the next lesson. None after the last.
    pub fn next(self) -> Option<Self> {
        match self.is_last_step() {
            false => Some(Self { step: self.step + 1, ..self }),
            true => {
                (self.lesson + 1 < course(self.game).len()).then_some(Self { lesson: self.lesson + 1, step: 0, ..self })
            }
        }
    }

    pub fn previous(self) -> Option<Self> {
        Some(Self { step: self.step.checked_sub(1)?, ..self })
    }

    /// A step that only shows something is done as soon as it is seen.
    pub(super) fn activity(self, context: &mut Context) -> Activity {
        let aim = match self.step().ask {
            Some(Ask::WinIn(moves)) => Aim::WinIn(moves),
            Some(Ask::Win) => Aim::WinOut,
            Some(Ask::Hold) => Aim::DrawOut,
            Some(Ask::Sound) | None => Aim::NoError,
        };
        let mut exercise =
            Exercise::new(Task { start: self.step().board(self.game), aim, plays_on: false }, Source::Lesson(self));
        if self.step().ask.is_none() {
            exercise.phase = ExercisePhase::Reading;
            self.note_done(&mut context.archive);
        }
        Activity::Exercising(Box::new(exercise))
    }

    pub(super) fn note_done(self, archive: &mut Archive) {
        archive.learning.edit_progress(self.game, |progress| {
            *progress.lessons.entry(self.lesson().id.clone()).or_default() |= 1 << self.step().id
        });
    }
}
