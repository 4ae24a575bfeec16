//! Scores as they arrive, and what has been asked and said about the position on the board.

use super::{Event, Remark};
use crate::archive::Scene;
use crate::coach::{self, Grade};
use crate::rules::{Cell, Position};
use crate::solver::{Analysis, Score};
use std::collections::HashMap;

/// Many games' worth. Beyond it, scores are forgotten and worked out again if needed.
const MOST_SCORES: usize = 10_000;

#[derive(Default)]
pub struct Coaching {
    scores: HashMap<Position, Score>,
    requests: Requests,
}

#[derive(Default)]
struct Requests {
    hint_asked: Hint,
    hint_given: Hint,
    has_spoken_analysis: bool,
    has_spoken_threats: bool,
}

/// How much of a hint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    #[default]
    None,
    Idea,
    Move,
}

impl Hint {
    fn next(self) -> Self {
        if self == Self::None { Self::Idea } else { Self::Move }
    }
}

impl Coaching {
    pub(super) fn learn(&mut self, position: Position, score: Score) {
        self.scores.insert(position, score);
    }

    /// The board has changed, so what was asked about it lapses.
    pub(super) fn forget_requests(&mut self) {
        self.requests = Requests::default();
    }

    /// For the start of a game, a review or a puzzle, when nothing relies on earlier scores.
    pub(super) fn make_room(&mut self) {
        if self.scores.len() >= MOST_SCORES {
            self.scores.clear();
        }
    }

    /// The mover's score after a move, once it is known.
    pub fn move_score(&self, position: &Position, cell: Cell) -> Option<Score> {
        self.scores.get(&position.after(cell)).map(|&score| -score)
    }

    pub fn analysis(&self, position: &Position) -> Option<Analysis> {
        let scores = position.moves().iter().map(|cell| Some((cell, self.move_score(position, cell)?)));
        scores.collect::<Option<_>>().map(Analysis)
    }

    pub fn grade(&self, position: Position, played: Cell) -> Option<Grade> {
        Some(Grade { analysis: self.analysis(&position)?, position, played })
    }

    pub fn hint_given(&self) -> Hint {
        self.requests.hint_given
    }

    /// The move that the second step of a hint gave away.
    pub fn hinted_move(&self, position: &Position) -> Option<Cell> {
        let analysis = (self.requests.hint_given == Hint::Move).then(|| self.analysis(position))??;
        Some(coach::recommend(position, &analysis))
    }

    /// After the move has been given, asking again repeats it.
    pub(super) fn ask_for_hint(&mut self) {
        self.requests.hint_given = self.requests.hint_given.min(Hint::Idea);
        self.requests.hint_asked = self.requests.hint_asked.next();
    }

    pub(super) fn owes_hint(&self) -> bool {
        self.requests.hint_given < self.requests.hint_asked
    }

    /// What was asked for and can now be said. Analysis and threats are said once while they show.
    pub(super) fn speak(&mut self, scene: &Scene, shows_analysis: bool, speaks_threats: bool) -> Vec<Event> {
        let (position, mut events) = (scene.position(), Vec::new());
        if speaks_threats && !self.requests.has_spoken_threats {
            events.push(Event::Spoken(Remark::Threats(scene.clone())));
        }
        self.requests.has_spoken_threats = speaks_threats;
        let Some(analysis) = self.analysis(&position).filter(|_| !position.is_over()) else { return events };
        if shows_analysis && !self.requests.has_spoken_analysis {
            events.push(Event::Spoken(Remark::Analysis(scene.side_to_move(), position, analysis.clone())));
        }
        self.requests.has_spoken_analysis = shows_analysis;
        while self.owes_hint() {
            self.requests.hint_given = self.requests.hint_given.next();
            events.push(Event::Said(match self.hinted_move(&position) {
                Some(played) => Remark::Advice(Grade { position, played, analysis: analysis.clone() }),
                None => Remark::Idea(position, analysis.clone()),
            }));
        }
        events
    }
}
