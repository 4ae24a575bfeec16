//! What a move does, in so far as one look at the board and the scores shows it.

use super::Grade;
use super::grade::QUICK;
use super::tactics::Blow;
use crate::rules::{Cell, Position};
use crate::solver::{Analysis, Forecast, Score};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Blocks(Cell),
    Strikes(Blow),
    Threatens(Cell),
    OnlyWin,
    OnlyDraw,
    Leads(Forecast),
}

impl Grade {
    /// What the move does on the board, then what comes of it. A losing move's threats are no merit.
    pub fn reasons(&self) -> Vec<Reason> {
        let (position, cell, score) = (&self.position, self.played, self.score());
        let leads = Reason::Leads(score.forecast(position));
        if position.wins().contains(cell) {
            return vec![leads];
        }
        let is_whole = self.analysis.0.len() == position.moves().len();
        let is_only = is_whole && self.analysis.sound_moves() == cell.bit() && position.moves().len() > 1;
        // In a long win, a threat that is blocked at once is beside the point.
        let is_quick = matches!(self.forecast(), Forecast::WinsIn(..=QUICK));
        let threat = || if is_quick { position.after(cell).blocks().first().map(Reason::Threatens) } else { None };
        let reasons = [
            position.blocks().contains(cell).then_some(Reason::Blocks(cell)),
            Blow::of(position, cell).map(Reason::Strikes).or_else(threat),
            (is_only && score > Score::DRAW).then_some(Reason::OnlyWin),
            Some(if is_only && score == Score::DRAW { Reason::OnlyDraw } else { leads }),
        ];
        reasons.into_iter().flatten().collect()
    }
}

/// One of the best moves: the start of a forced win, then a block, then one that wastes no threat,
/// then the plainest.
pub fn recommend(position: &Position, analysis: &Analysis) -> Cell {
    let (best, score) = (analysis.best_moves(), analysis.best_score().expect("the game is not over"));
    let forcing = match score.forecast(position) {
        Forecast::WinsIn(moves) => super::tactics::forcing_win(position, moves).map(|line| line[0]),
        _ => None,
    };
    let plainest = super::best_play::plainest_first(position, None, score);
    let rank = |&cell: &Cell| {
        let keeps_threats =
            !position.threats(position.mover()).contains(cell.above()) || !position.game().rules().has_gravity();
        (
            Some(cell) == forcing,
            position.blocks().contains(cell),
            keeps_threats,
            Reverse(plainest.iter().take_while(|&&other| other != cell).count()),
        )
    };
    best.iter().max_by_key(rank).expect("the game is not over")
}
