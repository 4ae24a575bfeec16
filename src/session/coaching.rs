//! Scores as they arrive, and what waits for them: hints, analysis, and moves to be judged.

use super::{Activity, Done, Event, Question, Session, Side, speech};
use crate::coach;
use crate::rules::{Cell, Position};
use crate::solver::{Analysis, Score};
use std::collections::HashMap;

/// Many games' worth. Beyond it, scores are forgotten and worked out again if needed.
const MOST_SCORES: usize = 10_000;

#[derive(Default)]
pub struct Coaching {
    scores: HashMap<Position, Score>,
    hints_asked: u8,
    hints_given: u8,
    has_spoken_analysis: bool,
    has_spoken_threats: bool,
    /// The move that was tried in an exercise.
    pub attempt: Option<Cell>,
}

impl Coaching {
    pub fn learn(&mut self, position: Position, score: Score) {
        self.scores.insert(position, score);
    }

    /// The board has changed, so what was asked about it lapses.
    pub fn forget_requests(&mut self) {
        *self = Self { scores: std::mem::take(&mut self.scores), ..Self::default() };
    }

    /// For the start of a game, a review or a puzzle, when nothing relies on earlier scores.
    pub fn make_room(&mut self) {
        if self.scores.len() >= MOST_SCORES {
            self.scores.clear();
        }
    }

    fn move_score(&self, position: &Position, cell: Cell) -> Option<Score> {
        self.scores.get(&position.after(cell)).map(|&score| -score)
    }

    pub fn analysis(&self, position: &Position) -> Option<Analysis> {
        let scores = position.moves().iter().map(|cell| Some((cell, self.move_score(position, cell)?)));
        scores.collect::<Option<_>>().map(Analysis)
    }
}

impl Session {
    /// Whether the board shows each move's score. An exercise would be spoilt by them.
    pub fn shows_analysis(&self) -> bool {
        self.settings.analysis && !self.is_exercise() && self.awaits_person()
    }

    /// The mover's score after a move on the board, once it is known.
    pub fn move_score(&self, cell: Cell) -> Option<Score> {
        self.coaching.move_score(&self.shown().position(), cell)
    }

    /// The move that the second step of a hint gave away.
    pub fn hinted_move(&self) -> Option<Cell> {
        let position = self.shown().position();
        let analysis = (self.coaching.hints_given >= 2).then(|| self.coaching.analysis(&position))??;
        Some(coach::recommend(&position, &analysis))
    }

    pub fn has_given_idea(&self) -> bool {
        self.coaching.hints_given > 0
    }

    pub fn awaits_person(&self) -> bool {
        self.shown().position().moves().first().is_some_and(|cell| self.resolve(cell).is_ok())
    }

    /// Whether the next move will be judged.
    pub(super) fn is_exercise(&self) -> bool {
        match &self.activity {
            Activity::Retrying(retry) => retry.is_at_error(),
            Activity::Puzzling(attempt) => attempt.is_open(),
            _ => false,
        }
    }

    pub(super) fn analysis_question(&self) -> Option<Question> {
        let is_asked = self.coaching.hints_asked > self.coaching.hints_given || self.shows_analysis();
        let mut positions = Vec::new();
        if let Activity::Studying(study) = &self.activity
            && study.is_review
        {
            positions.extend(study.game.line.positions());
        }
        if is_asked || (self.is_exercise() && self.awaits_person()) {
            positions.push(self.shown().position());
        }
        // Later positions first: their work speeds up the earlier ones.
        positions.reverse();
        positions.retain(|position| self.coaching.analysis(position).is_none());
        (!positions.is_empty()).then_some(Question::Analyse(positions))
    }

    pub(super) fn ask_for_hint(&mut self) -> Done {
        self.resolve(self.shown().position().moves().first().ok_or("the game is over")?)?;
        self.coaching.hints_given = self.coaching.hints_given.min(1);
        self.coaching.hints_asked = (self.coaching.hints_asked + 1).min(2);
        self.note_help();
        Ok(())
    }

    pub(super) fn toggle_analysis(&mut self) {
        self.settings.analysis ^= true;
        self.coaching.has_spoken_analysis = false;
        self.say(if self.settings.analysis { "Analysis is on." } else { "Analysis is off." });
    }

    pub(super) fn toggle_threats(&mut self) {
        self.settings.threats ^= true;
        self.coaching.has_spoken_threats = false;
        self.say(if self.settings.threats { "Threats are shown." } else { "Threats are hidden." });
    }

    /// What `status` adds to the board.
    pub(super) fn status_notes(&self) -> String {
        let task = match &self.activity {
            Activity::Playing => None,
            Activity::Studying(study) => Some(study.place()),
            Activity::Retrying(retry) => Some(retry.task()),
            Activity::Puzzling(attempt) => Some(attempt.task()),
        };
        let threats = self.settings.threats.then(|| speech::threats(self.shown()));
        [task, threats].into_iter().flatten().map(|note| format!(" {note}")).collect()
    }

    pub(super) fn judge_attempt(&mut self) {
        if let Some(analysis) = self.coaching.analysis(&self.shown().position())
            && let Some(cell) = self.coaching.attempt.take()
        {
            self.judge_retry(cell, &analysis);
            self.judge_puzzle_move(cell, &analysis);
        }
    }

    /// Says what was asked for and is now known.
    pub(super) fn coach(&mut self) {
        let position = self.shown().position();
        if self.settings.threats
            && self.awaits_person()
            && !std::mem::replace(&mut self.coaching.has_spoken_threats, true)
        {
            self.events.push(Event::Spoken(speech::threats(self.shown())));
        }
        let has_threats = || Side::BOTH.into_iter().any(|side| !speech::threats_of(self.shown(), side).is_empty());
        if self.shows_analysis() || (self.settings.threats && !self.is_exercise() && has_threats()) {
            self.note_help();
        }
        let Some(analysis) = self.coaching.analysis(&position).filter(|_| !position.is_over()) else { return };
        if self.shows_analysis() && !std::mem::replace(&mut self.coaching.has_spoken_analysis, true) {
            self.events.push(Event::Spoken(speech::analysis(&position, &analysis)));
        }
        while self.coaching.hints_given < self.coaching.hints_asked {
            self.coaching.hints_given += 1;
            self.say(match self.coaching.hints_given {
                1 => coach::idea(&position, &analysis),
                _ => speech::sentence(&coach::explain(&position, coach::recommend(&position, &analysis), &analysis)),
            });
        }
    }

    /// Marks the puzzle, or the game in progress, as played with help.
    pub(super) fn note_help(&mut self) {
        let started = self.shown().started;
        let current = &mut self.saved[self.settings.game as usize].current;
        match &mut self.activity {
            Activity::Puzzling(attempt) => attempt.shown.assisted |= attempt.is_open(),
            _ => current.assisted |= current.started == started && !current.is_over(),
        }
    }
}
