//! What the coach has worked out, and what has been asked and said about the position on the board.

use super::{Event, Question, Remark};
use crate::archive::Scene;
use crate::coach::{Advice, Branch, Grade, Insight};
use crate::rules::{Cell, Position};
use crate::solver::{Analysis, Score};
use std::collections::HashMap;

/// Many games' worth. Beyond it, scores are forgotten and worked out again if needed.
const MOST_SCORES: usize = 10_000;

#[derive(Default)]
pub struct Coaching {
    scores: HashMap<Position, Score>,
    insights: HashMap<(Position, Cell), Insight>,
    advice: HashMap<Position, Advice>,
    branches: HashMap<Position, Vec<Branch>>,
    requests: Requests,
    /// The lesson on the board, beyond which nothing is explained.
    pub(super) lesson: Option<usize>,
    /// A move of the exercise on the board that the player knows to be wrong.
    pub(super) known_error: Option<Cell>,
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

/// Something that the coach must know about a position. Each begins with its scores.
#[derive(Clone, Copy)]
pub enum Need {
    Scores(Position),
    /// With an insight if the move is a fault.
    Grade(Position, Cell),
    Insight(Position, Cell),
    Advice(Position),
    Branches(Position),
}

impl Hint {
    fn next(self) -> Self {
        if self == Self::None { Self::Idea } else { Self::Move }
    }
}

impl Coaching {
    pub(super) fn learn_score(&mut self, position: Position, score: Score) {
        self.scores.insert(position, score);
    }

    pub(super) fn learn_insight(&mut self, position: Position, played: Cell, insight: Insight) {
        self.insights.insert((position, played), insight);
    }

    pub(super) fn learn_advice(&mut self, advice: Advice) {
        self.advice.insert(advice.grade.position, advice);
    }

    pub(super) fn learn_branches(&mut self, position: Position, branches: Vec<Branch>) {
        for branch in &branches {
            self.learn_score(position.after(branch.cell), -branch.score);
        }
        self.branches.insert(position, branches);
    }

    /// The next work towards these needs, the first of them first.
    pub(super) fn question(&self, needs: &[Need]) -> Option<Question> {
        let (mut unscored, mut unexplained, mut unadvised) = (Vec::new(), Vec::new(), None);
        for &need in needs {
            let (Need::Scores(position)
            | Need::Grade(position, _)
            | Need::Insight(position, _)
            | Need::Advice(position)
            | Need::Branches(position)) = need;
            match (self.analysis(&position), need) {
                (_, Need::Branches(_)) if self.branches(&position).is_none() => {
                    return Some(Question::Explore(position));
                }
                (None, _) => unscored.push(position),
                (Some(analysis), Need::Advice(_)) if !self.advice.contains_key(&position) => {
                    unadvised = Some(Question::Advise(position, analysis));
                }
                (Some(analysis), Need::Grade(_, played) | Need::Insight(_, played)) => {
                    let grade = Grade { position, played, analysis, insight: None };
                    let is_wanted = matches!(need, Need::Insight(..)) || grade.is_fault();
                    if is_wanted && !self.insights.contains_key(&(position, played)) {
                        unexplained.push(grade);
                    }
                }
                _ => {}
            }
        }
        let explain = (!unexplained.is_empty()).then_some(Question::Explain(unexplained));
        (!unscored.is_empty()).then_some(Question::Analyse(unscored)).or(unadvised).or(explain)
    }

    /// The board has changed, so what was asked about it lapses.
    pub(super) fn forget_requests(&mut self) {
        self.requests = Requests::default();
    }

    /// For the start of a game, a review or a puzzle, when nothing relies on earlier scores.
    pub(super) fn make_room(&mut self) {
        if self.scores.len() >= MOST_SCORES {
            *self = Self::default();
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

    /// A fault's grade waits for its insight.
    pub fn grade(&self, position: Position, played: Cell) -> Option<Grade> {
        let insight = self.insights.get(&(position, played)).cloned();
        let grade = Grade { analysis: self.analysis(&position)?, position, played, insight };
        match self.lesson {
            _ if grade.insight.is_none() && grade.is_fault() => None,
            Some(lesson) => Some(grade.as_taught_in(lesson)),
            None => Some(grade),
        }
    }

    pub fn advice(&self, position: &Position) -> Option<Advice> {
        let mut advice = self.advice.get(position)?.clone();
        if let Some(wrong) = self.known_error {
            advice = advice.knowing(wrong);
        }
        Some(match self.lesson {
            Some(lesson) => advice.as_taught_in(lesson),
            None => advice,
        })
    }

    pub fn branches(&self, position: &Position) -> Option<&[Branch]> {
        self.branches.get(position).map(Vec::as_slice)
    }

    pub fn hint_given(&self) -> Hint {
        self.requests.hint_given
    }

    /// The move that a hint gave away.
    pub fn hinted_move(&self, position: &Position) -> Option<Cell> {
        if self.hint_given() == Hint::Move { Some(self.advice(position)?.grade.played) } else { None }
    }

    /// After the move has been given, asking again repeats it.
    pub(super) fn ask_for_hint(&mut self) {
        self.requests.hint_asked = self.requests.hint_asked.max(self.requests.hint_given).next();
        self.requests.hint_given = self.requests.hint_given.min(Hint::Idea);
    }

    pub(super) fn owes_hint(&self) -> bool {
        self.requests.hint_given < self.requests.hint_asked
    }

    /// What was asked for and can now be said. Analysis and threats are said once while they show.
    pub(super) fn speak(&mut self, scene: &Scene, shows_analysis: bool, speaks_threats: bool) -> Vec<Event> {
        let (position, side, mut events) = (scene.position(), scene.side_to_move(), Vec::new());
        if speaks_threats && !self.requests.has_spoken_threats {
            events.push(Event::Spoken(Remark::Threats(scene.clone())));
        }
        self.requests.has_spoken_threats = speaks_threats;
        if position.is_over() {
            return events;
        }
        let Some(analysis) = self.analysis(&position) else { return events };
        if shows_analysis && !self.requests.has_spoken_analysis {
            events.push(Event::Spoken(Remark::Analysis(side, position, analysis)));
        }
        self.requests.has_spoken_analysis = shows_analysis;
        while self.owes_hint()
            && let Some(advice) = self.advice(&position)
        {
            let has_no_idea = advice.grade.best_score() < Score::DRAW || advice.pointer.is_none();
            self.requests.hint_given = if has_no_idea { Hint::Move } else { self.requests.hint_given.next() };
            if scene.players.lone_human() == Some(!side) {
                events.push(Event::Said(Remark::HintIsFor(side)));
            }
            events.push(Event::Said(Remark::Hint(self.requests.hint_given, side, Box::new(advice))));
        }
        events
    }
}
