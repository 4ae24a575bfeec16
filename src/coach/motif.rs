//! How a game is won, as a player would put it. Each motif holds whichever best moves are played.

use super::GoodRows;
use super::best_play::mostly;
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
    Attack {
        threats: Vec<Forcing>,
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
    /// Threats at `lower` and above it, which cannot be reached yet. With no `play`, they stand already.
    Stack {
        play: Option<Cell>,
        lower: Cell,
    },
    Buildup(Buildup),
    /// These `pieces` then make a threat on a row that suits the winner. The game may well end elsewhere.
    GoodRow {
        play: Cell,
        pieces: Cells,
        rows: GoodRows,
    },
}

/// A move that must be blocked at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forcing {
    pub play: Cell,
    pub block: Cell,
}

/// A short win in which the loser has a choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buildup {
    pub threats: Vec<Forcing>,
    /// The first move after those, which forces nothing.
    pub quiet: Cell,
    /// The first move of the attack that it prepares, and how that would end.
    pub next: Option<(Cell, Blow)>,
    pub moves: u8,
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
    /// The winner's, if the threat is on one of them.
    pub good_rows: Option<GoodRows>,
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
        } else if let Some(stack @ Self::Stack { lower, .. }) = Self::stack(start, play)
            && mostly(
                start,
                line,
                |game| game.ends_with(&[lower]) || game.ends_with(&[lower.above()]),
                solver,
                monitor,
            )?
        {
            return Ok(Some(stack));
        } else if let Some(squeeze) = Squeeze::of(start, line)
            && mostly(start, line, |game| game.ends_with(&line[line.len() - 2..]), solver, monitor)?
        {
            return Ok(Some(Self::Squeeze(squeeze)));
        }
        Ok(match plan {
            Some((plan, true)) if line.len() > SHORT && plan.is_plain() => Some(plan),
            _ if line.len() <= NEAR => Some(Self::short_win(start, line)),
            Some((plan, true)) => Self::good_row(start, play).or(Some(plan)),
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
            threats.push(Forcing { play: pair[0], block: pair[1] });
            position = position.after(pair[1]);
        }
        Some(Self::Attack { threats, blow: Blow::of(&position, line[last])? })
    }

    /// What the side that has just moved would do with another move, if that wins by force.
    pub(super) fn threatened(position: &Position) -> Option<Self> {
        let passed = position.passed();
        Self::attack(&passed, &(1..=SHORT.div_ceil(2) as u8).find_map(|moves| forcing_win(&passed, moves))?)
    }

    fn stack(start: &Position, play: Cell) -> Option<Self> {
        let after = start.after(play).passed();
        let (before, own) = (start.threats(start.mover()), after.threats(after.mover()));
        let lower = own.iter().find(|&lower| {
            own.contains(lower.above()) && is_lasting(&after, lower) && !after.threats(after.waiter()).contains(lower)
        })?;
        let was_there = before.contains(lower) && before.contains(lower.above());
        Some(Self::Stack { play: (!was_there).then_some(play), lower })
    }

    fn short_win(start: &Position, line: &[Cell]) -> Self {
        let (moves, mut threats, mut position) = (line.len().div_ceil(2) as u8, Vec::new(), *start);
        let mut rest = line;
        while let [threat, block, _, _, _, ..] = *rest
            && !position.after(threat).blocks().is_empty()
        {
            threats.push(Forcing { play: threat, block });
            position = position.after(threat).after(block);
            rest = &rest[2..];
        }
        let (quiet, after) = (rest[0], position.after(rest[0]));
        let next = Self::threatened(&after).and_then(|attack| match attack {
            Self::Attack { threats, blow } => Some((threats.first().map_or(blow.play, |first| first.play), blow)),
            _ => None,
        });
        let is_zugzwang = || {
            forcing_win(&after.passed(), moves).is_none()
                && after.moves().iter().all(|reply| forcing_win(&after.after(reply), moves).is_some())
        };
        if threats.is_empty() && is_zugzwang() {
            Self::GiveWay { play: quiet }
        } else {
            Self::Buildup(Buildup { threats, quiet, next, moves })
        }
    }

    pub(super) fn good_row(start: &Position, play: Cell) -> Option<Self> {
        let after = start.after(play);
        let made = after.threats(after.waiter()) - start.threats(start.mover());
        let threat = made.iter().find(|&threat| suits_mover(start, threat) && is_lasting(&after.passed(), threat))?;
        let pieces = group_for(start, after.waiter(), threat) - threat.bit();
        Some(Self::GoodRow { play, pieces, rows: GoodRows::through(start, threat)? })
    }

    /// Whether it can be worked out move by move.
    pub fn is_tactical(&self) -> bool {
        matches!(self, Self::Win(_) | Self::Attack { .. })
    }

    /// Whether its words say more than that the game is won, in a way that a learner can follow.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Plan { plan, .. } => plan.spares.is_empty(),
            Self::Buildup(buildup) => buildup.next.is_some(),
            _ => true,
        }
    }

    /// The move that it starts with, if it names one.
    pub fn first_move(&self) -> Option<Cell> {
        match *self {
            Self::Attack { ref threats, blow } => Some(threats.first().map_or(blow.play, |first| first.play)),
            Self::Squeeze(squeeze) => squeeze.made_with,
            Self::Stack { play, .. } => play,
            Self::Buildup(ref buildup) => Some(buildup.threats.first().map_or(buildup.quiet, |first| first.play)),
            Self::Win(play) | Self::Plan { play, .. } | Self::GiveWay { play } | Self::GoodRow { play, .. } => {
                Some(play)
            }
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
            Self::GoodRow { rows, .. } => by_row(rows.are_odd),
            Self::GiveWay { .. } => "give-way",
            Self::Stack { .. } => "stacked-threats",
            Self::Buildup(_) => "build-up",
        }
    }
}

impl Squeeze {
    /// If this one line ends in zugzwang, at a threat that stands after its first move.
    fn of(start: &Position, line: &[Cell]) -> Option<Self> {
        let (play, &[.., under, threat]) = (line[0], line) else { return None };
        let after = start.after(play);
        let cornered = line[..line.len() - 2].iter().fold(*start, |position, &cell| position.after(cell));
        let is_waiting =
            (after.threats(after.waiter()) - after.moves()).contains(threat) && cornered.blocks().is_empty();
        let over = start.threats(start.waiter()) & Cells::column(threat.column());
        (is_waiting && under.above() == threat && start.game().rules().has_gravity()).then(|| Self {
            threat,
            group: group_for(start, after.waiter(), threat),
            made_with: (!start.threats(start.mover()).contains(threat)).then_some(play),
            undercuts: over.first().filter(|lowest| lowest.row() > threat.row()),
            good_rows: GoodRows::through(start, threat),
        })
    }
}
