//! The slow work that a session hands out: to a task, a web worker, or the terminal's own thread.

use crate::coach::{Puzzle, PuzzleOrder};
use crate::opponents::{Level, Opponent, Turn};
use crate::rules::{Cell, Position};
use crate::solver::{Monitor, Score, Solver, Stopped};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveOrder {
    pub position: Position,
    pub level: Level,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    Move(MoveOrder),
    /// The score after every move of each position.
    Analyse(Vec<Position>),
    Puzzle(PuzzleOrder),
}

/// Each carries what it answers, so that a session can drop one that comes too late.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Move(MoveOrder, Cell),
    Score(Position, Score),
    Puzzle(PuzzleOrder, Puzzle),
}

impl Question {
    /// Whether answering this will also answer `other`.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Analyse(own), Self::Analyse(wanted)) => wanted.iter().all(|position| own.contains(position)),
            _ => self == other,
        }
    }

    /// Hands each answer to `deliver` as soon as it is known.
    pub fn think(
        &self,
        solver: &mut Solver,
        monitor: &Monitor,
        mut deliver: impl FnMut(Answer),
    ) -> Result<(), Stopped> {
        match *self {
            Self::Move(order) => {
                let opponent = Opponent::at(order.position.game(), order.level).expect("a level of this game");
                let random = &mut crate::random(Some(order.seed));
                deliver(Answer::Move(
                    order,
                    opponent.choose(Turn { position: order.position, solver, random, monitor })?,
                ));
            }
            Self::Analyse(ref positions) => {
                for next in
                    positions.iter().flat_map(|position| position.moves().iter().map(|cell| position.after(cell)))
                {
                    deliver(Answer::Score(next, solver.score(&next, monitor)?));
                }
            }
            Self::Puzzle(order) => deliver(Answer::Puzzle(order, order.fill(solver, monitor)?)),
        }
        Ok(())
    }
}
