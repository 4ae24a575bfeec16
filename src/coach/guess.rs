//! One move beside its alternatives, where only some of them are proved.

use super::{Cause, Grade, Motif, grade::QUICK};
use crate::rules::{Cell, Position};
use crate::solver::{Analysis, Estimate, Forecast, Outlook, Score};

/// Sample games differ by less than this many points in a hundred through chance and their own poor play.
const DOUBTFUL_DROP: i32 = 15;
/// The line of a longer win might take long to find.
const LONGEST_SHOWN: u8 = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub position: Position,
    pub played: Cell,
    pub estimate: Estimate,
}

/// The first three are proved, and count the winner's moves. The others give shares of the points in sample games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Wins(u8),
    MissesWin(u8),
    /// And some other move is not known to.
    Loses(u8),
    Doubtful {
        played: u8,
        better: u8,
    },
    Plausible(u8),
}

impl Guess {
    pub fn outlook(&self) -> Outlook {
        self.estimate.outlook_of(self.played).expect("a legal move")
    }

    pub fn better(&self) -> Cell {
        self.best().0
    }

    fn best(&self) -> (Cell, Outlook) {
        self.estimate.best().expect("a move was played")
    }

    pub fn finding(&self) -> Finding {
        let moves = |score: Score| match score.forecast(&self.position) {
            Forecast::WinsIn(moves) | Forecast::LosesIn(moves) => moves,
            Forecast::Draws => 0,
        };
        match (self.outlook(), self.best().1) {
            (played, best @ Outlook::Proved(win)) if played != best && moves(win) == 1 => Finding::MissesWin(1),
            (Outlook::Proved(score), _) if score > Score::DRAW => Finding::Wins(moves(score)),
            (Outlook::Proved(score), _) => Finding::Loses(moves(score)),
            (Outlook::Likely(_), Outlook::Proved(win)) if moves(win) <= QUICK => Finding::MissesWin(moves(win)),
            (Outlook::Likely(played), Outlook::Likely(better)) if i32::from(better - played) >= DOUBTFUL_DROP => {
                Finding::Doubtful { played, better }
            }
            (Outlook::Likely(played), _) => Finding::Plausible(played),
        }
    }

    pub fn is_suspect(&self) -> bool {
        !matches!(self.finding(), Finding::Wins(_) | Finding::Plausible(_))
    }

    /// Whether it is proved to allow or to miss a forced win.
    pub fn is_slip(&self) -> bool {
        matches!(self.finding(), Finding::MissesWin(_) | Finding::Loses(_))
    }

    /// The move whose quick end the finding rests on, with its score alone.
    pub fn proved_part(&self) -> Option<Grade> {
        let played = match self.finding() {
            Finding::Wins(..=LONGEST_SHOWN) | Finding::Loses(..=LONGEST_SHOWN) => self.played,
            Finding::MissesWin(_) => self.better(),
            _ => return None,
        };
        let Outlook::Proved(score) = self.estimate.outlook_of(played)? else { return None };
        Some(Grade { position: self.position, played, analysis: Analysis(vec![(played, score)]), insight: None })
    }

    /// Only one that can be read off the board.
    pub fn cause(&self) -> Option<Cause> {
        let attack = |position: &Position| Motif::threatened(&position.passed());
        match self.finding() {
            Finding::MissesWin(_) => {
                attack(&self.position).filter(|motif| motif.first_move() == Some(self.better())).map(Cause::Misses)
            }
            Finding::Loses(_) => Cause::at_a_glance(&self.position, self.played)
                .or_else(|| attack(&self.position.after(self.played)).map(Cause::Allows)),
            _ => None,
        }
    }
}
