//! What to draw on the board for a cause or a hint.

use super::motif::Motif;
use super::{Advice, Buildup, Cause, Feature, Pointer};
use crate::rules::{Cell, Cells};
use crate::solver::Score;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sketch {
    /// Whether it shows the side that has the move in question, or the other one.
    pub is_movers: bool,
    /// That side's moves, in order.
    pub moves: Vec<Cell>,
    pub threats: Cells,
    /// The group that a distant threat belongs to.
    pub group: Cells,
    /// What a plan is sure to get.
    pub claimed: Cells,
    /// Where the opposite side comes to grief.
    pub crossed: Cells,
}

impl Sketch {
    /// The cells that the words name.
    pub fn cells(&self) -> Vec<Cell> {
        let others = (self.threats | self.claimed | self.crossed) - self.moves.iter().copied().collect();
        self.moves.iter().copied().chain(others.iter()).collect()
    }

    fn of_threats(is_movers: bool, threats: Cells) -> Self {
        Self { is_movers, threats, ..Self::default() }
    }
}

impl Motif {
    pub fn sketch(&self, is_movers: bool) -> Sketch {
        let threats = |threats: &[Cell]| Sketch::of_threats(is_movers, threats.iter().copied().collect());
        match self {
            Self::Win(cell) => threats(&[*cell]),
            Self::Attack { threats: forcing, blow } => Sketch {
                moves: forcing.iter().map(|each| each.play).chain([blow.play]).collect(),
                ..threats(&blow.threats)
            },
            Self::Plan { play, plan } => {
                Sketch { moves: vec![*play], claimed: plan.claimed, group: plan.group, ..threats(&[]) }
            }
            Self::Squeeze(squeeze) => Sketch {
                moves: squeeze.made_with.into_iter().collect(),
                group: squeeze.group,
                crossed: squeeze.undercuts.into_iter().collect(),
                ..threats(&[squeeze.threat])
            },
            Self::GiveWay { play } => Sketch { moves: vec![*play], ..threats(&[]) },
            Self::GoodRow { play, pieces, .. } => Sketch { moves: vec![*play], group: *pieces, ..threats(&[]) },
            Self::Stack { play, lower } => {
                Sketch { moves: play.iter().copied().collect(), ..threats(&[*lower, lower.above()]) }
            }
            Self::Buildup(Buildup { threats: forcing, quiet, next, .. }) => {
                let moves = forcing.iter().map(|each| each.play).chain([*quiet]).chain(next.map(|(cell, _)| cell));
                Sketch { moves: moves.collect(), ..threats(&[]) }
            }
        }
    }
}

impl Cause {
    pub fn sketch(&self) -> Sketch {
        match *self {
            Self::MissedBlock(threat) | Self::UnderThreat(threat) => Sketch::of_threats(false, threat.bit()),
            Self::Wasted(threat) => Sketch { crossed: threat.bit(), ..Sketch::default() },
            Self::Undercut { own, play } => Sketch { moves: vec![play], crossed: own.bit(), ..Sketch::default() },
            Self::KeyCell { cell, .. } => Sketch { moves: vec![cell], ..Sketch::default() },
            Self::OffCentre { better, .. } => Sketch { is_movers: true, moves: vec![better], ..Sketch::default() },
            Self::SpareMove(squeeze) => Motif::Squeeze(squeeze).sketch(false),
            Self::Allows(ref motif) => motif.sketch(false),
            Self::Misses(ref motif) => motif.sketch(true),
        }
    }
}

impl Advice {
    /// Until the move is given, the player's own moves are left out.
    pub fn sketch(&self, gives_move: bool) -> Sketch {
        let is_movers = self.grade.score() >= Score::DRAW;
        match (&self.pointer, &self.sequel.motif) {
            (Some(Pointer::Block(threat)), _) => Sketch::of_threats(false, threat.bit()),
            (_, Some(motif)) if gives_move || !is_movers => motif.sketch(is_movers),
            (Some(Pointer::Motif), Some(Motif::Win(cell))) => {
                let position = &self.grade.position;
                let group = super::tactics::group_for(position, position.mover(), *cell) - cell.bit();
                Sketch { is_movers, group, ..Sketch::default() }
            }
            (Some(Pointer::Motif), Some(motif)) => {
                let whole = motif.sketch(true);
                Sketch { moves: Vec::new(), group: whole.group - self.grade.position.moves(), ..whole }
            }
            (Some(Pointer::Danger(attack)), _) => attack.sketch(false),
            (Some(Pointer::Feature(Feature::MakesThree(pieces) | Feature::Spoils(pieces))), _) => {
                Sketch { group: *pieces, ..Sketch::default() }
            }
            (Some(Pointer::KeepOut(threats)), _) => Sketch::of_threats(false, *threats),
            (Some(Pointer::Temptation(_, cause)), _) if !gives_move => cause.sketch(),
            _ => Sketch::default(),
        }
    }
}
