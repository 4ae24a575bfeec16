//! A verdict on each move of a game, and the moments that matter most.

use super::Insight;
use crate::rules::{Cell, Line, Position};
use crate::solver::{Analysis, Forecast, Monitor, Score, Solver, Stopped};
use serde::{Deserialize, Serialize};
use std::fmt;

const KEY_MOMENTS: usize = 3;
/// Anybody can see this many moves ahead.
const IN_PLAIN_SIGHT: u8 = 2;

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

/// One move beside its alternatives. Scores are the mover's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub position: Position,
    pub played: Cell,
    pub analysis: Analysis,
    /// In a review, every error has one.
    pub insight: Option<Insight>,
}

impl Grade {
    pub fn score(&self) -> Score {
        self.analysis.score_of(self.played).expect("a legal move")
    }

    pub fn best_score(&self) -> Score {
        self.analysis.best_score().expect("a move was played")
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict_for(self.score())
    }

    fn verdict_for(&self, score: Score) -> Verdict {
        match self.best_score() {
            best if score == best => Verdict::Best,
            best if score.outcome() != best.outcome() && score == Score::DRAW => Verdict::Mistake,
            best if score.outcome() != best.outcome() => Verdict::Blunder,
            _ if self.foresight_for(score) <= IN_PLAIN_SIGHT => Verdict::Oversight,
            _ => Verdict::Good,
        }
    }

    /// How many moves ahead one had to look, to see the win that was passed up or the loss that came.
    fn foresight_for(&self, score: Score) -> u8 {
        let passed_up =
            if let Forecast::WinsIn(moves) = self.best_score().forecast(&self.position) { moves } else { u8::MAX };
        if let Forecast::LosesIn(moves) = score.forecast(&self.position) { moves.min(passed_up) } else { passed_up }
    }

    pub fn cause(&self) -> Option<&super::Cause> {
        self.insight.as_ref()?.cause.as_ref()
    }

    /// Lower for an error that is easier to see.
    pub fn subtlety(&self) -> impl Ord + use<> {
        (self.cause().is_none(), self.foresight_for(self.score()), self.position.ply())
    }
}

/// A grade for each move whose position has been analysed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review(pub Vec<Option<Grade>>);

impl Review {
    /// Asks `grade` about the last move first, since that work speeds up the earlier ones.
    pub fn new(line: &Line, mut grade: impl FnMut(Position, Cell) -> Option<Grade>) -> Self {
        let moves: Vec<_> = line.positions().zip(line.moves()).collect();
        let mut grades: Vec<_> = moves.into_iter().rev().map(|(position, &played)| grade(position, played)).collect();
        grades.reverse();
        Self(grades)
    }

    /// The whole review, on the spot. Once the monitor is stopped, the rest is left out.
    pub fn of(line: &Line, solver: &mut Solver, monitor: &Monitor) -> Self {
        let mut grade = |position, played| -> Result<_, Stopped> {
            let grade = Grade { position, played, analysis: solver.analyze(&position, monitor)?, insight: None };
            let insight = grade.verdict().is_error().then(|| grade.look_into(solver, monitor)).transpose()?;
            Ok(Grade { insight, ..grade })
        };
        Self::new(line, |position, played| grade(position, played).ok())
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Grade> {
        self.0.iter().flatten().filter(|grade| grade.verdict().is_error())
    }

    /// The moves of the side that started, or of the other.
    fn moves_of(&self, started: bool) -> impl Iterator<Item = &Grade> {
        self.0.iter().skip(usize::from(!started)).step_by(2).flatten()
    }

    pub fn count(&self, started: bool, verdict: Verdict) -> usize {
        self.moves_of(started).filter(|grade| grade.verdict() == verdict).count()
    }

    /// In percent, how often a side avoided an error when there was one to make. None if there never was.
    pub fn accuracy(&self, started: bool) -> Option<usize> {
        let could_err = |grade: &&Grade| grade.analysis.0.iter().any(|&(_, score)| grade.verdict_for(score).is_error());
        let chances: Vec<_> = self.moves_of(started).filter(could_err).collect();
        (100 * chances.iter().filter(|grade| !grade.verdict().is_error()).count()).checked_div(chances.len())
    }

    /// The last move that changed the outcome.
    pub fn turning_point(&self) -> Option<&Grade> {
        self.errors().filter(|grade| grade.verdict().changes_outcome()).last()
    }

    /// Whether it is the side that started that has been lost ever since the first move, if either has.
    pub fn lost_from_the_start(&self) -> Option<bool> {
        let opening = self.0.first()?.as_ref()?.score();
        let has_turned = self.turning_point().is_some_and(|grade| grade.position.ply() > 0);
        (opening != Score::DRAW && !has_turned && self.0.len() > 1).then_some(opening < Score::DRAW)
    }

    /// The easiest to see first, from the errors that `is_wanted` picks, or failing that from all.
    pub fn key_moments(&self, is_wanted: impl Fn(&Grade) -> bool) -> Vec<&Grade> {
        let has_any = self.errors().any(&is_wanted);
        let mut moments: Vec<_> = self.errors().filter(|grade| is_wanted(grade) || !has_any).collect();
        moments.sort_by_key(|grade| grade.subtlety());
        // The error that decided the game keeps its place, however deep it is.
        let decider = moments.iter().position(|&grade| Some(grade) == self.turning_point());
        if let Some(index) = decider.filter(|&index| index >= KEY_MOMENTS) {
            moments.swap(index, KEY_MOMENTS - 1);
        }
        moments.truncate(KEY_MOMENTS);
        moments
    }
}
