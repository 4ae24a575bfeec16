//! One move beside its alternatives: its verdict, and what the coach finds by looking into it.

use super::best_play::best_play;
use super::weighing::if_quick;
use super::{Cause, Motif, recommend};
use crate::opponents;
use crate::rules::{Cell, Cells, Position};
use crate::solver::{Analysis, Forecast, Monitor, Score, Solver, Stopped};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Anybody can see this many moves ahead.
const IN_PLAIN_SIGHT: u8 = 2;
/// An end within this many moves leaves the winner little room to go wrong.
pub(super) const QUICK: u8 = 5;
/// A defence that lasts this many moves longer leaves them far more.
const MUCH_LONGER: u8 = 4;
/// How many rungs above their own a player can learn from.
const REACH: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Best,
    /// The same outcome, but a slower win or a faster loss.
    Good,
    /// The same outcome, but it passes up a win within two moves, or loses within two.
    Oversight,
    /// A win let go to a draw.
    Mistake,
    /// A win or a draw turned into a loss.
    Blunder,
}

impl Verdict {
    /// The worst first.
    pub const ERRORS: [Self; 3] = [Self::Blunder, Self::Mistake, Self::Oversight];

    pub fn is_error(self) -> bool {
        self >= Self::Oversight
    }

    pub fn changes_outcome(self) -> bool {
        self >= Self::Mistake
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Oversight => "oversight",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// Scores are the mover's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub position: Position,
    pub played: Cell,
    pub analysis: Analysis,
    /// In a review, every fault has one.
    pub insight: Option<Insight>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Insight {
    pub played: Sequel,
    /// None if the move is among the best.
    pub better: Option<Sequel>,
    pub cause: Option<Cause>,
    /// Of a fault: the lowest rung that mostly makes none here.
    pub difficulty: Option<u8>,
}

/// What comes of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequel {
    /// The move, and best play from there to the end.
    pub line: Vec<Cell>,
    /// What the mover gets, or if the move loses, what the other side does.
    pub motif: Option<Motif>,
}

impl Grade {
    pub fn score(&self) -> Score {
        self.analysis.score_of(self.played).expect("a legal move")
    }

    pub fn best_score(&self) -> Score {
        self.analysis.best_score().expect("a move was played")
    }

    pub fn forecast(&self) -> Forecast {
        self.score().forecast(&self.position)
    }

    /// Another move in the same position.
    #[must_use]
    pub fn instead(&self, played: Cell) -> Self {
        Self { position: self.position, played, analysis: self.analysis.clone(), insight: None }
    }

    /// The move that the coach recommends there.
    #[must_use]
    pub fn better(&self) -> Self {
        self.instead(recommend(&self.position, &self.analysis))
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict_for(self.score())
    }

    pub(super) fn verdict_for(&self, score: Score) -> Verdict {
        let best = self.best_score();
        let forecasts = [best, score].map(|score| score.forecast(&self.position));
        match forecasts {
            _ if score == best => Verdict::Best,
            [Forecast::WinsIn(_), Forecast::Draws] => Verdict::Mistake,
            _ if score.outcome() != best.outcome() => Verdict::Blunder,
            [Forecast::WinsIn(..=IN_PLAIN_SIGHT), _] | [_, Forecast::LosesIn(..=IN_PLAIN_SIGHT)] => Verdict::Oversight,
            _ => Verdict::Good,
        }
    }

    /// Whether the coach has something to teach: the move is an error, or in a lost position it throws away
    /// the practical chances.
    pub fn is_fault(&self) -> bool {
        self.is_fault_for(self.score())
    }

    fn is_fault_for(&self, score: Score) -> bool {
        match [self.best_score(), score].map(|score| score.forecast(&self.position)) {
            _ if self.verdict_for(score).is_error() => true,
            [Forecast::LosesIn(longest), Forecast::LosesIn(moves)] => moves <= QUICK && moves + MUCH_LONGER <= longest,
            _ => false,
        }
    }

    /// Whether another move is better by a margin that a player would care about.
    pub fn has_better(&self) -> bool {
        let is_quick_win = matches!(self.best_score().forecast(&self.position), Forecast::WinsIn(..=QUICK));
        self.is_fault() || (is_quick_win && self.score() < self.best_score())
    }

    /// Only the usual board has openings to learn.
    pub fn is_in_opening(&self) -> bool {
        self.position.game().has_standard_board() && self.position.ply() < super::OPENING_LENGTH
    }

    pub fn faultless_moves(&self) -> Cells {
        self.analysis.0.iter().filter(|&&(_, score)| !self.is_fault_for(score)).map(|&(cell, _)| cell).collect()
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.insight.as_ref()?.cause.as_ref()
    }

    pub fn difficulty(&self) -> Option<u8> {
        self.insight.as_ref()?.difficulty
    }

    /// Whether a player on this rung could have seen what is wrong with it, or soon will.
    pub fn is_within_reach(&self, rung: u8) -> bool {
        let has_lesson = |cause: &Cause| cause.is_in_sight() || matches!(cause, Cause::OffCentre { .. });
        self.cause().is_some_and(has_lesson) && self.difficulty().is_some_and(|needed| needed <= rung + REACH)
    }

    pub fn sequel(&self, solver: &mut Solver, monitor: &Monitor) -> Result<Sequel, Stopped> {
        let (position, score) = (&self.position, self.score());
        let line = [vec![self.played], best_play((position, self.played), score, solver, monitor)?].concat();
        let motif = if score < Score::DRAW {
            Motif::find(&position.after(self.played), &line[1..], solver, monitor)?
        } else {
            Motif::find(position, &line, solver, monitor)?
        };
        Ok(Sequel { line, motif })
    }

    pub fn look_into(&self, solver: &mut Solver, monitor: &Monitor) -> Result<Insight, Stopped> {
        let insight = if_quick(self.position.game(), 1000, monitor, |part| self.find_insight(solver, part))?;
        Ok(insight.unwrap_or_else(|| Insight {
            played: Sequel { line: vec![self.played], motif: None },
            better: None,
            cause: if self.is_fault() { Cause::at_a_glance(&self.position, self.played) } else { None },
            difficulty: None,
        }))
    }

    fn find_insight(&self, solver: &mut Solver, monitor: &Monitor) -> Result<Insight, Stopped> {
        let mut insight =
            Insight { played: self.sequel(solver, monitor)?, better: None, cause: None, difficulty: None };
        if self.score() < self.best_score() {
            insight.better = Some(self.better().sequel(solver, monitor)?);
        }
        if self.is_fault() {
            insight.cause = Cause::find(self, &insight.played, insight.better.as_ref(), solver, monitor)?;
            insight.difficulty = Some(opponents::difficulty(self.position, &self.analysis, self.faultless_moves()));
        }
        Ok(insight)
    }

    /// On the spot, with its insight if it is a fault.
    pub fn of(position: Position, played: Cell, solver: &mut Solver, monitor: &Monitor) -> Result<Self, Stopped> {
        Self::from_analysis(position, played, solver.analyze(&position, monitor)?, solver, monitor)
    }

    pub(super) fn from_analysis(
        position: Position,
        played: Cell,
        analysis: Analysis,
        solver: &mut Solver,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let mut grade = Self { position, played, analysis, insight: None };
        if grade.is_fault() {
            grade.insight = Some(grade.look_into(solver, monitor)?);
        }
        Ok(grade)
    }
}
