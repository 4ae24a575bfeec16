//! How a game is won, as a player would put it. Each motif holds whichever best moves are played.

use super::best_play::mostly_ends_under;
use super::tactics::{Blow, BlowShape, forcing_win, group_for};
use super::threats::{is_lasting, suits_mover};
use crate::rules::{Cell, Cells, Position};
use crate::solver::{Monitor, Plan, Solver, Stopped};
use serde::{Deserialize, Serialize};

/// A player can follow an attack that ends within this many plies.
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
    Squeeze(Squeeze),
    /// After it, every move loses to an attack, though passing would not.
    GiveWay {
        play: Cell,
    },
    /// A win in so many `moves`. If `play` is quiet, it prepares an attack that starts with `next`.
    Buildup {
        play: Cell,
        next: Option<Cell>,
        moves: u8,
    },
    /// It makes a threat on a row that suits the winner. The game may well end elsewhere.
    GoodRow {
        play: Cell,
        is_odd: bool,
    },
}

/// The rest of the board fills up, until the loser must play under a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squeeze {
    pub threat: Cell,
    pub group: Cells,
    /// The move that makes it. None if it stands already.
    pub made_with: Option<Cell>,
    /// A threat of the loser's, higher in the same column.
    pub undercuts: Option<Cell>,
    /// Odd rows suit the side that started, and even rows the other.
    pub suits_winner: bool,
}

impl Motif {
    /// What the mover gets from `line`, which is best play to the end, if that has a name.
    pub fn find(
        start: &Position,
        line: &[Cell],
        solver: &mut Solver,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stopped> {
        let Some(&play) = line.first() else { return Ok(None) };
        let end = line.iter().fold(*start, |position, &cell| position.after(cell));
        let plan = Plan::after(&start.after(play)).map(|plan| (Self::Plan { play, plan }, plan.wins()));
        if end.winning_cells().is_empty() {
            return Ok(plan.map(|(motif, _)| motif));
        } else if line.len().is_multiple_of(2) {
            return Ok(None);
        } else if let Some(attack) = Self::attack(start, line) {
            return Ok(Some(attack));
        } else if let Some(squeeze) = Squeeze::of(start, line)
            && mostly_ends_under(start, line, solver, monitor)?
        {
            return Ok(Some(Self::Squeeze(squeeze)));
        }
        Ok(match plan {
            Some((plan, true)) if line.len() > SHORT => Some(plan),
            _ if line.len() <= NEAR => Some(Self::short_win(start, line)),
            _ => Self::good_row(start, play),
        })
    }

    /// If the loser never has a choice.
    fn attack(start: &Position, line: &[Cell]) -> Option<Self> {
        let Some(last) = line.len().checked_sub(3) else { return Some(Self::Win(line[0])) };
        let (mut position, mut threats) = (*start, Vec::new());
        for pair in line[..last].chunks(2) {
            position = position.after(pair[0]);
            if position.blocks().is_empty() {
                return None;
            }
            threats.push(pair[0]);
            position = position.after(pair[1]);
        }
        Some(Self::Attack { threats, blow: Blow::of(&position, line[last])? })
    }

    fn short_win(start: &Position, line: &[Cell]) -> Self {
        let (play, moves) = (line[0], line.len().div_ceil(2) as u8);
        let after = start.after(play);
        if !after.blocks().is_empty() {
            return Self::Buildup { play, next: None, moves };
        }
        let next = (1..=moves).find_map(|moves| forcing_win(&after.passed(), moves)).map(|attack| attack[0]);
        if next.is_none() && after.moves().iter().all(|reply| forcing_win(&after.after(reply), moves).is_some()) {
            return Self::GiveWay { play };
        }
        Self::Buildup { play, next, moves }
    }

    fn good_row(start: &Position, play: Cell) -> Option<Self> {
        let after = start.after(play);
        let made = after.threats(after.waiter()) - start.threats(start.mover());
        let threat = made.iter().find(|&threat| suits_mover(start, threat) && is_lasting(&after.passed(), threat))?;
        Some(Self::GoodRow { play, is_odd: threat.is_on_odd_row() })
    }

    /// Whether it can be worked out move by move.
    pub fn is_tactical(&self) -> bool {
        matches!(self, Self::Win(_) | Self::Attack { .. })
    }

    /// The move that it starts with, if it names one.
    pub fn first_move(&self) -> Option<Cell> {
        match *self {
            Self::Attack { ref threats, blow } => threats.first().copied().or(Some(blow.play)),
            Self::Squeeze(squeeze) => squeeze.made_with,
            Self::Win(play)
            | Self::Plan { play, .. }
            | Self::GiveWay { play }
            | Self::Buildup { play, .. }
            | Self::GoodRow { play, .. } => Some(play),
        }
    }

    pub fn id(&self, has_gravity: bool) -> &'static str {
        let by_row = |is_odd| if is_odd { "odd-threat" } else { "even-threat" };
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
            Self::Squeeze(squeeze) => by_row(squeeze.threat.is_on_odd_row()),
            Self::GoodRow { is_odd, .. } => by_row(*is_odd),
            Self::GiveWay { .. } => "give-way",
            Self::Buildup { .. } => "build-up",
        }
    }
}

impl Squeeze {
    /// If this one line ends so, at a threat that stands after its first move.
    fn of(start: &Position, line: &[Cell]) -> Option<Self> {
        let (play, &[.., under, threat]) = (line[0], line) else { return None };
        let after = start.after(play);
        let is_waiting = (after.threats(after.waiter()) - after.moves()).contains(threat);
        let over = start.threats(start.waiter()) & Cells::column(threat.column());
        (is_waiting && under.above() == threat && start.game().rules().has_gravity()).then(|| Self {
            threat,
            group: group_for(start, after.waiter(), threat),
            made_with: (!start.threats(start.mover()).contains(threat)).then_some(play),
            undercuts: over.iter().find(|own| own.row() > threat.row()),
            suits_winner: suits_mover(start, threat),
        })
    }
}
