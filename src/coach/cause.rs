//! Why a move was a fault: read from the position, from what follows it, and from what follows the better move.

use super::motif::SHORT;
use super::threats::{is_lasting, suits_mover};
use super::weighing::if_quick;
use super::{Buildup, Grade, Motif, Sequel, Squeeze};
use crate::rules::{Cell, Cells, Position};
use crate::solver::{Monitor, Score, Solver, Stopped};
use serde::{Deserialize, Serialize};

/// Later on, the threats matter more than the centre.
pub(super) const CENTRE_MATTERS_UNTIL: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    MissedBlock(Cell),
    /// The other side wins on top of the move, at this cell.
    UnderThreat(Cell),
    /// The move is under the mover's own threat at this cell, which is then blocked.
    Wasted(Cell),
    /// The reply `play` makes a threat under the mover's own, which would have won.
    Undercut {
        own: Cell,
        play: Cell,
    },
    /// The move does nothing, while this threat of the other side's waits for the board to fill.
    SpareMove(Squeeze),
    /// Only this reply punishes the move. The mover either brought it within reach, or should have taken it.
    KeyCell {
        cell: Cell,
        is_on_top: bool,
    },
    /// The most central move is the better one, and nothing nearer explains the error.
    OffCentre {
        played: Cell,
        better: Cell,
    },
    /// What the other side gets.
    Allows(Motif),
    /// What the better move would have got.
    Misses(Motif),
}

impl Cause {
    /// The plainest that applies. With no better move to go by, only what the move allows is found.
    pub(super) fn find(
        grade: &Grade,
        played: &Sequel,
        better: Option<&Sequel>,
        solver: &mut Solver,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stopped> {
        let position = &grade.position;
        if let Some(cause) = Self::at_a_glance(position, grade.played) {
            return Ok(Some(cause));
        }
        let mut causes = Vec::new();
        if let Some(allowed) = played.motif.clone()
            && grade.score() < Score::DRAW
        {
            causes.push(Self::allowing(grade, allowed));
        }
        if let Some(better) = better {
            if let Some(missed) = &better.motif
                && grade.best_score() >= Score::DRAW
                && is_missed(missed, grade)
            {
                causes.push(Self::Misses(missed.clone()));
            }
            causes.extend(harm_to_own_threat(position, &played.line, better));
            causes.extend(Self::off_centre(grade));
        }
        if causes.is_empty() {
            return Ok(
                if_quick(position.game(), 50, monitor, |part| key_cell(grade, &played.line, solver, part))?.flatten()
            );
        }
        Ok(causes.into_iter().min_by_key(Self::subtlety))
    }

    /// One that needs no search.
    pub(super) fn at_a_glance(position: &Position, played: Cell) -> Option<Self> {
        let replies = position.after(played).wins();
        if let Some(win) = position.wins().first() {
            Some(Self::Misses(Motif::Win(win)))
        } else if let Some(open) = (replies & position.moves()).first() {
            Some(Self::MissedBlock(open))
        } else {
            replies.first().map(Self::UnderThreat)
        }
    }

    fn allowing(grade: &Grade, allowed: Motif) -> Self {
        match allowed {
            Motif::Squeeze(squeeze) if squeeze.made_with.is_none() && is_idle(&grade.position, grade.played) => {
                Self::SpareMove(squeeze)
            }
            allowed => Self::Allows(allowed),
        }
    }

    /// Only by a margin that a player would see.
    pub(super) fn off_centre(grade: &Grade) -> Option<Self> {
        let (position, played, better) = (&grade.position, grade.played, grade.better().played);
        let offset = |cell: Cell| (2 * cell.column() + 1).abs_diff(position.game().rules().columns());
        let is_most_central = position.moves().iter().all(|cell| offset(cell) >= offset(better));
        let is_clear =
            offset(better) < offset(played) && position.groups_through(better) > position.groups_through(played) + 1;
        let outer_ones_fail = grade.faultless_moves().iter().all(|cell| offset(cell) < offset(played));
        (is_most_central && is_clear && outer_ones_fail && position.ply() < CENTRE_MATTERS_UNTIL)
            .then_some(Self::OffCentre { played, better })
    }

    /// Lower for one that is easier to take in.
    fn subtlety(&self) -> (usize, usize) {
        match self {
            Self::MissedBlock(_) | Self::UnderThreat(_) => (0, 0),
            Self::Wasted(_) | Self::Undercut { .. } => (2, 0),
            Self::SpareMove(_) => (7, 1),
            Self::OffCentre { .. } | Self::KeyCell { .. } => (9, 0),
            Self::Allows(motif) | Self::Misses(motif) => match *motif {
                Motif::Win(_) => (0, 0),
                Motif::Attack { ref threats, .. } => (1, threats.len()),
                _ if !motif.is_plain() => (8, 0),
                _ if motif.first_move().is_none() => (7, 1),
                Motif::Stack { .. } => (3, 0),
                Motif::Buildup(Buildup { moves, .. }) if 2 * usize::from(moves) - 1 <= SHORT => (3, moves.into()),
                Motif::Squeeze(_) | Motif::GiveWay { .. } => (4, 0),
                Motif::Plan { .. } => (5, 0),
                Motif::Buildup(Buildup { moves, .. }) => (6, moves.into()),
                Motif::GoodRow { .. } => (7, 0),
            },
        }
    }

    /// Whether it can be worked out move by move.
    pub fn is_tactical(&self) -> bool {
        match self {
            Self::Allows(motif) | Self::Misses(motif) => motif.is_tactical(),
            cause => matches!(cause, Self::MissedBlock(_) | Self::UnderThreat(_)),
        }
    }

    /// Whether it points at a threat that a learner can see coming, and that the better move changes.
    pub fn is_in_sight(&self) -> bool {
        match self {
            Self::Allows(Motif::GoodRow { .. }) | Self::Misses(Motif::GoodRow { .. }) => false,
            Self::Allows(motif) | Self::Misses(motif) => motif.is_plain() && motif.first_move().is_some(),
            cause => !matches!(cause, Self::OffCentre { .. } | Self::KeyCell { .. } | Self::SpareMove(_)),
        }
    }

    /// Its name in `review --json`.
    pub fn id(&self, has_gravity: bool) -> &'static str {
        match self {
            Self::MissedBlock(_) => "missed-block",
            Self::UnderThreat(_) => "under-threat",
            Self::Wasted(_) => "wasted-threat",
            Self::Undercut { .. } => "undercut",
            Self::SpareMove(_) => "spare-move",
            Self::KeyCell { .. } => "key-cell",
            Self::OffCentre { .. } => "centre",
            Self::Allows(motif) | Self::Misses(motif) => motif.id(has_gravity),
        }
    }
}

/// What the move has too is no reason for the better one.
fn is_missed(motif: &Motif, grade: &Grade) -> bool {
    match motif {
        Motif::GoodRow { .. } => Motif::good_row(&grade.position, grade.played).is_none(),
        motif => motif.first_move().is_some(),
    }
}

/// Only a threat that the better move keeps counts.
fn harm_to_own_threat(position: &Position, line: &[Cell], better: &Sequel) -> Option<Cause> {
    let (&[played, reply, ..], own) = (line, position.threats(position.mover()) - position.moves()) else {
        return None;
    };
    let winner = if let Some(Motif::Squeeze(squeeze)) = better.motif { Some(squeeze.threat) } else { None };
    if reply == played.above() && own.contains(reply) {
        let is_kept = !own.contains(better.line[0].above());
        let matters = winner == Some(reply) || (suits_mover(position, reply) && is_lasting(position, reply));
        return (is_kept && matters).then_some(Cause::Wasted(reply));
    }
    let winner = winner.filter(|&winner| own.contains(winner))?;
    let answered = position.after(played).after(reply);
    let made = answered.threats(answered.waiter()) - position.threats(position.waiter()) - answered.moves();
    let lowest = (made & Cells::column(winner.column())).first()?;
    (lowest < winner).then_some(Cause::Undercut { own: winner, play: reply })
}

fn key_cell(grade: &Grade, line: &[Cell], solver: &mut Solver, monitor: &Monitor) -> Result<Option<Cause>, Stopped> {
    let (after, Some(&cell)) = (grade.position.after(grade.played), line.get(1)) else { return Ok(None) };
    let is_on_top = !grade.position.moves().contains(cell);
    if !grade.verdict().changes_outcome() || !(is_on_top || cell == grade.better().played) || !after.blocks().is_empty()
    {
        return Ok(None);
    }
    let punishing = Score((-grade.score()).outcome());
    for other in (after.moves() - cell.bit()).iter() {
        if solver.move_reaches((&after, other), punishing, monitor)? {
            return Ok(None);
        }
    }
    Ok(Some(Cause::KeyCell { cell, is_on_top }))
}

/// It blocks no threat, and makes none.
fn is_idle(position: &Position, played: Cell) -> bool {
    let after = position.after(played);
    !position.blocks().contains(played)
        && (after.threats(after.waiter()) - position.threats(position.mover())).is_empty()
}
