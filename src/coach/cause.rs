//! Why a move was an error: read from the position, from best play after it, and from the better move's.

use super::best_play::best_play;
use super::motif::{Making, Motif, SHORT, Squeeze};
use super::{Grade, recommend};
use crate::rules::{Cell, Cells, Position};
use crate::solver::{Monitor, Score, Solver, Stopped};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    MissedBlock(Cell),
    /// The other side wins on top of the move, at this cell.
    UnderThreat(Cell),
    /// The move is under the mover's own threat at this cell, which is then blocked.
    Wasted(Cell),
    /// The reply `play` makes a threat at `lower`, under the mover's own, which would have won.
    Undercut {
        own: Cell,
        lower: Cell,
        play: Cell,
    },
    /// The move does nothing, while this threat of the other side's waits for the board to fill.
    SpareMove(Squeeze),
    /// The better move is in more of the groups that could win, and nothing nearer explains the error.
    OffCentre {
        played: Cell,
        better: Cell,
    },
    /// What the other side gets.
    Allows(Motif),
    /// What the better move would have got.
    Misses(Motif),
}

/// A move and the better one, each with best play from there to the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Insight {
    /// It starts with the move itself.
    pub line: Vec<Cell>,
    /// Empty if the move is among the best.
    pub better_line: Vec<Cell>,
    pub cause: Option<Cause>,
}

impl Grade {
    /// The move, and best play after it.
    pub(super) fn line_from(&self, cell: Cell, solver: &mut Solver, monitor: &Monitor) -> Result<Vec<Cell>, Stopped> {
        let score = self.analysis.score_of(cell).expect("a legal move");
        Ok([vec![cell], best_play((&self.position, cell), score, solver, monitor)?].concat())
    }

    pub fn look_into(&self, solver: &mut Solver, monitor: &Monitor) -> Result<Insight, Stopped> {
        let line = self.line_from(self.played, solver, monitor)?;
        let better_line = match self.score() < self.best_score() {
            true => self.line_from(recommend(&self.position, &self.analysis), solver, monitor)?,
            false => Vec::new(),
        };
        let cause = self.verdict().is_error().then(|| Cause::of(self, &line, &better_line)).flatten();
        Ok(Insight { line, better_line, cause })
    }
}

impl Cause {
    /// The plainest that applies. With no better line, only what the move allows is found.
    pub(super) fn of(grade: &Grade, line: &[Cell], better_line: &[Cell]) -> Option<Self> {
        let (position, after) = (&grade.position, grade.position.after(grade.played));
        if let Some(win) = position.wins().first() {
            return Some(Self::Misses(Motif::Win(win)));
        } else if let Some(open) = (after.wins() & position.moves()).first() {
            return Some(Self::MissedBlock(open));
        } else if let Some(above) = after.wins().first() {
            return Some(Self::UnderThreat(above));
        }
        let missed = Motif::of(position, better_line);
        let allowed = Motif::of(&after, &line[1..]);
        let length = |motif: &Option<Motif>| match motif {
            Some(Motif::Attack { threats, .. }) => threats.len(),
            _ => usize::MAX,
        };
        if length(&allowed).min(length(&missed)) < usize::MAX {
            return if length(&allowed) <= length(&missed) {
                allowed.map(Self::Allows)
            } else {
                missed.map(Self::Misses)
            };
        }
        if let Some(harm) = harm_to_own_threat(position, line, better_line) {
            return Some(harm);
        }
        let is_quick_loss = grade.score() < Score::DRAW && line.len() <= SHORT + 1;
        let better = better_line.first().copied().filter(|&better| is_more_central(position, better, grade.played));
        let causes = [
            allowed.map(Self::Allows),
            missed.map(Self::Misses),
            better.map(|better| Self::OffCentre { played: grade.played, better }),
        ];
        let plainest = causes.into_iter().flatten().min_by_key(|cause| match cause {
            Self::Allows(_) if is_quick_loss => 0,
            Self::Allows(motif) | Self::Misses(motif) if motif.is_certain() => 1,
            Self::Allows(motif) | Self::Misses(motif) if motif.is_distant() => 4,
            Self::OffCentre { .. } => 3,
            _ => 2,
        });
        plainest.map(|cause| match cause {
            Self::Allows(Motif::Squeeze(squeeze))
                if squeeze.making == Making::Standing && is_idle(position, grade.played) =>
            {
                Self::SpareMove(squeeze)
            }
            cause => cause,
        })
    }

    /// Whether there is already something on the board to see.
    pub fn is_in_sight(&self) -> bool {
        match self {
            Self::Allows(motif) | Self::Misses(motif) => !motif.is_distant(),
            cause => !matches!(cause, Self::OffCentre { .. }),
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
            Self::OffCentre { .. } => "centre",
            Self::Allows(motif) | Self::Misses(motif) => motif.id(has_gravity),
        }
    }
}

/// Only a threat that the better move keeps counts.
fn harm_to_own_threat(position: &Position, line: &[Cell], better_line: &[Cell]) -> Option<Cause> {
    let (&[played, reply, ..], own) = (line, position.threats(position.mover())) else { return None };
    let spent = |line: &[Cell]| own.iter().find(|&threat| line.get(1) == Some(&threat) && line[0].above() == threat);
    if let Some(threat) = spent(line)
        && spent(better_line).is_none()
    {
        return Some(Cause::Wasted(threat));
    }
    let winner = *better_line.last().filter(|&&last| own.contains(last) && !better_line.len().is_multiple_of(2))?;
    let answered = position.after(played).after(reply);
    let new = answered.threats(answered.waiter()) - position.threats(position.waiter()) - answered.moves();
    let lower = (new & Cells::column(winner.column())).first().filter(|lower| lower.row() < winner.row())?;
    Some(Cause::Undercut { own: winner, lower, play: reply })
}

/// By a margin that a player would see.
fn is_more_central(position: &Position, cell: Cell, other: Cell) -> bool {
    let offset = |cell: Cell| (2 * cell.column() + 1).abs_diff(position.game().rules().columns());
    offset(cell) < offset(other) && position.groups_through(cell) > position.groups_through(other) + 1
}

/// It blocks no threat, and makes none.
fn is_idle(position: &Position, played: Cell) -> bool {
    let after = position.after(played);
    !position.blocks().contains(played)
        && (after.threats(after.waiter()) - position.threats(position.mover())).is_empty()
}
