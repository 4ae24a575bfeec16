//! A verdict on each move of a game.

use crate::rules::{Cell, Line, Position, Side};
use crate::solver::{Analysis, Score};
use serde::Serialize;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Best,
    /// The same outcome, but a slower win or a faster loss.
    Good,
    /// A win let go to a draw.
    Mistake,
    /// A win or a draw turned into a loss.
    Blunder,
}

impl Verdict {
    pub fn is_error(self) -> bool {
        self >= Self::Mistake
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// One move beside its alternatives. Scores are the mover's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub position: Position,
    pub played: Cell,
    pub analysis: Analysis,
}

impl Grade {
    pub fn score(&self) -> Score {
        self.analysis.score_of(self.played).expect("a legal move")
    }

    pub fn best_score(&self) -> Score {
        self.analysis.best_score().expect("a move was played")
    }

    pub fn verdict(&self) -> Verdict {
        match (self.score(), self.best_score()) {
            (score, best) if score == best => Verdict::Best,
            (score, best) if score.outcome() == best.outcome() => Verdict::Good,
            (Score::DRAW, _) => Verdict::Mistake,
            _ => Verdict::Blunder,
        }
    }

    /// What the move does and, unless it is the best, what the best would have done.
    pub fn comment(&self) -> String {
        let explain = |cell| super::explain(&self.position, cell, &self.analysis);
        let (played, better) = (explain(self.played), explain(super::recommend(&self.position, &self.analysis)));
        match self.verdict() {
            Verdict::Best => format!("Best: {played}."),
            verdict => format!("{verdict:?}: {played}. Better: {better}."),
        }
    }
}

/// A grade for each move whose position has been analysed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review(pub Vec<Option<Grade>>);

impl Review {
    /// Asks `analyse` about the last position first, since that work speeds up the earlier ones.
    pub fn new(line: &Line, mut analyse: impl FnMut(&Position) -> Option<Analysis>) -> Self {
        let moves: Vec<_> = line.positions().zip(line.moves()).collect();
        let grade = |(position, &played)| Some(Grade { analysis: analyse(&position)?, position, played });
        let mut grades: Vec<_> = moves.into_iter().rev().map(grade).collect();
        grades.reverse();
        Self(grades)
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Grade> {
        self.0.iter().flatten().filter(|grade| grade.verdict().is_error())
    }

    /// How many of one side's moves got this verdict, in a game that `first` started.
    pub fn count(&self, first: Side, side: Side, verdict: Verdict) -> usize {
        self.0
            .iter()
            .flatten()
            .filter(|grade| (first.after(grade.position.ply()), grade.verdict()) == (side, verdict))
            .count()
    }

    /// The last error: from there on, the outcome never changed.
    pub fn turning_point(&self) -> Option<&Grade> {
        self.errors().last()
    }
}
