//! How a game is won, as a player would put it.

use super::Grade;
use super::tactics::{Blow, BlowShape, forcing_win, group_for};
use crate::rules::{Cell, Cells, Position};
use crate::solver::{Plan, Score};
use serde::{Deserialize, Serialize};

/// A finish that needs more pieces than this in each of its groups explains nothing yet.
const MOST_PIECES_TO_COME: usize = 2;
/// A finish that comes within this many plies needs no such footing.
const NEAR: usize = 11;
/// One within this many is plainer than any plan.
pub const SHORT: usize = 7;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motif {
    Win(Cell),
    /// After `threats`, each of which must be blocked at once.
    Attack {
        threats: Vec<Cell>,
        blow: Blow,
    },
    Plan {
        play: Cell,
        plan: Plan,
    },
    /// These three hold in the line of best play, and may not in others.
    Squeeze(Squeeze),
    /// The loser has nothing better than `concession`, but would be spared the attack by passing.
    GiveWay {
        concession: Cell,
        blow: Blow,
    },
    Buildup {
        play: Cell,
        blow: Blow,
    },
}

/// The rest of the board fills up, until the loser must play under a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squeeze {
    pub threat: Cell,
    pub group: Cells,
    pub making: Making,
    /// A threat of the loser's, higher in the same column.
    pub undercuts: Option<Cell>,
    /// Odd rows suit the side that started, and even rows the other.
    pub suits_winner: bool,
}

/// When a threat comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Making {
    Standing,
    Now(Cell),
    /// Some moves after this one.
    Later(Cell),
    /// So late that nothing on the board shows it yet.
    Distant,
}

impl Motif {
    /// What the mover gets from `line`, which is best play to the end, if that has a name.
    pub fn of(start: &Position, line: &[Cell]) -> Option<Self> {
        let &play = line.first()?;
        let mut positions = vec![*start];
        line.iter().for_each(|&cell| positions.push(positions[positions.len() - 1].after(cell)));
        let (end, plan) = (positions[line.len()], Plan::after(&positions[1]));
        if end.winning_cells().is_empty() {
            return plan.map(|plan| Self::Plan { play, plan });
        } else if line.len().is_multiple_of(2) {
            return None;
        } else if line.len() == 1 {
            return Some(Self::Win(play));
        }

        let last = line.len() - 3;
        let blow = Blow::of(&positions[last], line[last]);
        let is_forced = |ply: usize| !positions[ply].blocks().is_empty();
        let last_choice = (1..last).step_by(2).rfind(|&ply| !is_forced(ply));
        let is_in_sight = |threat: Cell| {
            let group = group_for(&end, positions[last + 1].waiter(), threat);
            line.len() <= NEAR || (group - positions[1].waiter() - threat.bit()).len() <= MOST_PIECES_TO_COME
        };
        match (blow, last_choice, plan.filter(|plan| plan.wins() && line.len() > SHORT)) {
            (Some(blow), None, _) => {
                Some(Self::Attack { threats: line[..last].iter().step_by(2).copied().collect(), blow })
            }
            (_, _, Some(plan)) => Some(Self::Plan { play, plan }),
            (None, ..) => Some(Self::Squeeze(Squeeze::of(&positions, line, is_in_sight(line[last + 2])))),
            (Some(blow), Some(ply), _) => blow.threats.into_iter().all(is_in_sight).then(|| {
                match forcing_win(&positions[ply].passed(), u8::MAX) {
                    None => Self::GiveWay { concession: line[ply], blow },
                    Some(_) => Self::Buildup { play, blow },
                }
            }),
        }
    }

    /// Of `line`, which starts with the graded move: the mover's, or if that loses the other side's.
    pub fn after(grade: &Grade, line: &[Cell]) -> Option<Self> {
        match grade.score() < Score::DRAW {
            true => Self::of(&grade.position.after(grade.played), &line[1..]),
            false => Self::of(&grade.position, line),
        }
    }

    /// Whether it holds whatever the other side does.
    pub fn is_certain(&self) -> bool {
        matches!(self, Self::Win(_) | Self::Attack { .. } | Self::Plan { .. })
    }

    pub fn is_distant(&self) -> bool {
        matches!(self, Self::Squeeze(Squeeze { making: Making::Distant, .. }))
    }

    pub fn id(&self, has_gravity: bool) -> &'static str {
        match self {
            Self::Win(_) => "missed-win",
            Self::Attack { threats, .. } if !threats.is_empty() => "forcing-sequence",
            Self::Attack { blow, .. } => match blow.shape {
                BlowShape::OpenThree => "open-three",
                BlowShape::Stacked => "stacked-threats",
                BlowShape::Fork if has_gravity => "two-threats",
                BlowShape::Fork => "fork",
            },
            Self::Plan { .. } => "plan",
            Self::Squeeze(Squeeze { undercuts: Some(_), .. }) => "undercut",
            Self::Squeeze(squeeze) if squeeze.threat.is_on_odd_row() => "odd-threat",
            Self::Squeeze(_) => "even-threat",
            Self::GiveWay { .. } => "give-way",
            Self::Buildup { .. } => "build-up",
        }
    }
}

impl Squeeze {
    /// `positions` has the one before each move of `line`, and the last.
    fn of(positions: &[Position], line: &[Cell], is_in_sight: bool) -> Self {
        let (start, threat, last) = (&positions[0], line[line.len() - 1], &positions[line.len() - 1]);
        let stands_in = |pieces| start.game().rules().completing(pieces).contains(threat);
        let making = match (stands_in(start.mover()), stands_in(positions[1].waiter())) {
            (true, _) => Making::Standing,
            (_, true) => Making::Now(line[0]),
            _ if is_in_sight => Making::Later(line[0]),
            _ => Making::Distant,
        };
        let over = start.threats(start.waiter()) & Cells::column(threat.column());
        let pieces = match making {
            Making::Later(_) | Making::Distant => last.mover(),
            _ => positions[1].waiter(),
        };
        Self {
            threat,
            group: group_for(start, pieces, threat),
            making,
            undercuts: over.iter().find(|own| own.row() > threat.row()),
            suits_winner: threat.is_on_odd_row() == start.ply().is_multiple_of(2),
        }
    }
}
