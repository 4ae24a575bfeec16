//! What the coach has worked out, and what has been asked and said about the position on the board.

use super::{Event, Question, Remark};
use crate::archive::Scene;
use crate::coach::{Advice, Branch, Grade, Guess, Insight, Sequel};
use crate::rules::{Cell, Position, Side};
use crate::solver::{Analysis, Estimate, Outlook, Score};
use std::collections::HashMap;

/// Many games' worth. Beyond it, scores are forgotten and worked out again if needed.
const MOST_SCORES: usize = 10_000;

#[derive(Default)]
pub struct Coaching {
    scores: HashMap<Position, Score>,
    estimates: HashMap<Position, Estimate>,
    quick_lines: HashMap<(Position, Cell), Sequel>,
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
    /// The hint was about the swap rule, and named this move if any.
    swap_hint: Option<Option<Cell>>,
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

    pub(super) fn learn_estimate(&mut self, position: Position, estimate: Estimate) {
        self.estimates.insert(position, estimate);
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

    /// The next work towards these needs, the first of them first. Unless they must be exact, estimates will do.
    pub(super) fn question(&self, needs: &[Need], is_exact: bool) -> Option<Question> {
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
                (None, _) if !is_exact && self.estimates.contains_key(&position) => {}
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
        let score = if is_exact { Question::Analyse } else { Question::Weigh };
        (!unscored.is_empty()).then(|| score(unscored)).or(unadvised).or(explain)
    }

    /// The board has changed, so what was asked about it lapses.
    pub(super) fn forget_requests(&mut self) {
        self.requests = Requests::default();
    }

    /// For the start of a game, a review or a puzzle, when nothing relies on earlier scores.
    pub(super) fn make_room(&mut self) {
        if self.scores.len() + self.estimates.len() >= MOST_SCORES {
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

    /// For a position that could not be solved in time.
    pub fn estimate(&self, position: &Position) -> Option<&Estimate> {
        self.estimates.get(position).filter(|_| self.analysis(position).is_none())
    }

    /// What is known of a move, proved or not.
    pub fn outlook(&self, position: &Position, cell: Cell) -> Option<Outlook> {
        let outlook = self
            .move_score(position, cell)
            .map(Outlook::Proved)
            .or_else(|| self.estimate(position)?.outlook_of(cell))?;
        Some(if position.is_swap_opening() { outlook.if_swappable() } else { outlook })
    }

    fn outlooks(&self, position: &Position) -> Option<Estimate> {
        position
            .moves()
            .iter()
            .map(|cell| Some((cell, self.outlook(position, cell)?)))
            .collect::<Option<_>>()
            .map(Estimate)
    }

    /// In a position that is only estimated, what `why` can show of this move, or of the best.
    pub fn quick_end(&self, position: &Position, played: Option<Cell>) -> Option<Guess> {
        let estimate = self.estimate(position)?.clone();
        let guess = Guess { position: *position, played: played.or(Some(estimate.best()?.0))?, estimate };
        guess.proved_part().is_some().then_some(guess)
    }

    pub fn quick_line(&self, guess: &Guess) -> Option<&Sequel> {
        self.quick_lines.get(&(guess.position, guess.proved_part()?.played))
    }

    pub(super) fn learn_line(&mut self, position: Position, sequel: Sequel) {
        self.quick_lines.insert((position, sequel.line[0]), sequel);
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
        let mut advice = self.advice.get(position).filter(|_| self.requests.swap_hint.is_none())?.clone();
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
        if self.hint_given() != Hint::Move {
            return None;
        } else if let Some(named) = self.requests.swap_hint {
            return named;
        }
        match self.estimate(position) {
            Some(estimate) => Some(estimate.best()?.0),
            None => Some(self.advice(position)?.grade.played),
        }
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
    pub(super) fn speak(
        &mut self,
        scene: &Scene,
        may_swap: bool,
        shows_analysis: bool,
        speaks_threats: bool,
    ) -> Vec<Event> {
        let (position, side, mut events) = (scene.position(), scene.side_to_move(), Vec::new());
        if speaks_threats && !self.requests.has_spoken_threats {
            events.push(Event::Spoken(Remark::Threats(scene.clone())));
        }
        self.requests.has_spoken_threats = speaks_threats;
        if position.is_over() {
            return events;
        }
        let scores = match (self.analysis(&position), self.outlooks(&position)) {
            (Some(analysis), _) if !position.is_swap_opening() => Remark::Analysis(side, position, analysis),
            (_, Some(outlooks)) => Remark::Estimates(side, position, outlooks),
            _ => return events,
        };
        let best = self.outlooks(&position).and_then(|outlooks| outlooks.best());
        if shows_analysis && !self.requests.has_spoken_analysis {
            events.push(Event::Spoken(scores));
            let behind = best.filter(|(_, best)| may_swap && best.is_behind());
            events.extend(behind.map(|(_, best)| Event::Spoken(Remark::SwapAdvised(best))));
        }
        self.requests.has_spoken_analysis = shows_analysis;
        if self.owes_hint()
            && let Some((cell, best)) = best
        {
            if position.is_swap_opening() {
                self.give_swap_hint(Some(cell));
                events.push(Event::Said(Remark::FairOpening(cell, best)));
            } else if may_swap && best.is_behind() {
                self.give_swap_hint(None);
                events.push(Event::Said(Remark::SwapAdvised(best)));
            }
        }
        while self.owes_hint()
            && let Some((hint, words)) = self.next_hint(position, side)
        {
            self.requests.hint_given = hint;
            if scene.players.lone_human() == Some(!side) {
                events.push(Event::Said(Remark::HintIsFor(side)));
            }
            events.push(Event::Said(words));
        }
        events
    }

    fn give_swap_hint(&mut self, named: Option<Cell>) {
        self.requests.hint_given = Hint::Move;
        self.requests.swap_hint = Some(named);
    }

    /// Where there is no idea to give, it is the move at once.
    fn next_hint(&self, position: Position, side: Side) -> Option<(Hint, Remark)> {
        let next = |has_idea| if has_idea { self.requests.hint_given.next() } else { Hint::Move };
        if let Some(estimate) = self.estimate(&position) {
            let hint = next(matches!(estimate.best(), Some((_, Outlook::Proved(_)))));
            return Some((hint, Remark::EstimatedHint(hint, side, position, estimate.clone())));
        }
        let advice = self.advice(&position)?;
        let hint = next(advice.grade.best_score() >= Score::DRAW && advice.pointer.is_some());
        Some((hint, Remark::Hint(hint, side, Box::new(advice))))
    }
}
