use super::Score;
use crate::rules::{Cell, Cells};
use serde::{Deserialize, Serialize};

/// The mover's score after each legal move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis(pub Vec<(Cell, Score)>);

impl Analysis {
    pub fn score_of(&self, cell: Cell) -> Option<Score> {
        self.0.iter().find(|(candidate, _)| *candidate == cell).map(|&(_, score)| score)
    }

    pub fn best_score(&self) -> Option<Score> {
        self.0.iter().map(|&(_, score)| score).max()
    }

    pub fn best_moves(&self) -> Cells {
        let best = self.best_score();
        self.moves_where(|score| Some(score) == best)
    }

    /// The moves that keep the best outcome, however slowly.
    pub fn sound_moves(&self) -> Cells {
        let best = self.best_score().map(Score::outcome);
        self.moves_where(|score| Some(score.outcome()) == best)
    }

    fn moves_where(&self, keep: impl Fn(Score) -> bool) -> Cells {
        self.0.iter().filter(|&&(_, score)| keep(score)).map(|&(cell, _)| cell).collect()
    }
}
