use crate::rules::{Outcome, Position};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Neg};

/// The value of a position for the side to move, in Pascal Pons's convention: 0 is a draw, a win
/// on the game's n-th move is `(cells + 2 - n) / 2`, and a loss is the winner's score negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Score(pub i8);

/// A score as players think of it. The number counts the winner's own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forecast {
    WinsIn(u8),
    Draws,
    LosesIn(u8),
}

impl Score {
    pub const DRAW: Self = Self(0);

    /// The score of a side that wins with the game's `number`-th move.
    pub(crate) const fn win_on(number: usize, cell_count: u8) -> Self {
        Self((cell_count as i8 + 2 - number as i8) / 2)
    }

    /// The score of a position that needs no search: it is over, or the mover wins at once.
    pub fn obvious(position: &Position) -> Option<Self> {
        let win_on = |number| Self::win_on(number, position.game().rules().cell_count());
        match position.outcome() {
            Some(Outcome::Won) => Some(-win_on(position.ply())),
            Some(Outcome::Drawn) => Some(Self::DRAW),
            None => (!position.wins().is_empty()).then(|| win_on(position.ply() + 1)),
        }
    }

    /// 1 for a win, 0 for a draw, -1 for a loss.
    pub fn outcome(self) -> i8 {
        self.0.signum()
    }

    /// `position` is the one that this is the score of.
    pub fn forecast(self, position: &Position) -> Forecast {
        let moves_until = |winners_next_move| {
            let soonest = Self::win_on(winners_next_move, position.game().rules().cell_count());
            (soonest.0.max(0) as u8 + 1).saturating_sub(self.0.unsigned_abs())
        };
        match self.outcome() {
            0 => Forecast::Draws,
            1 => Forecast::WinsIn(moves_until(position.ply() + 1)),
            _ => Forecast::LosesIn(moves_until(position.ply() + 2)),
        }
    }
}

impl Neg for Score {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WinsIn(1) => f.write_str("wins now"),
            Self::WinsIn(moves) => write!(f, "wins in {moves}"),
            Self::Draws => f.write_str("draws"),
            Self::LosesIn(moves) => write!(f, "loses in {moves}"),
        }
    }
}
