//! The slow work that a session hands out: to a task, a web worker, or the terminal's own thread.

use crate::coach;
use crate::coach::{Advice, Branch, Grade, Insight, OwnGame, Puzzle, PuzzleOrder, Sequel, Slip, Weight};
use crate::opponents::{Choice, Level, Opponent, Turn};
use crate::rules::{Cell, Position};
use crate::solver::{Analysis, Estimate, Monitor, Score, Solver, Stopped};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveOrder {
    pub position: Position,
    pub level: Level,
    pub may_swap: bool,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    Move(MoveOrder),
    /// The score after every move of each position.
    Analyse(Vec<Position>),
    /// The same as far as the time allows, and estimates for the rest.
    Weigh(Vec<Position>),
    /// Best play after each of these moves, and the cause if it is an error.
    Explain(Vec<Grade>),
    Advise(Position, Analysis),
    /// Best play after a move that is proved, in a position that is not.
    Follow(Box<Grade>),
    Puzzle(PuzzleOrder),
    /// The moves of an opening.
    Explore(Position),
    /// The player's faults in each of these games.
    Survey(Vec<OwnGame>),
}

/// Each carries what it answers, so that a session can drop one that comes too late.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Move(MoveOrder, Choice),
    Score(Position, Score),
    Estimate(Position, Estimate),
    Insight(Position, Cell, Box<Insight>),
    Advice(Box<Advice>),
    Line(Position, Sequel),
    Puzzle(PuzzleOrder, Puzzle),
    Branches(Position, Vec<Branch>),
    Slips(OwnGame, Vec<Slip>),
}

impl Question {
    /// Whether answering this will also answer `other`.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Analyse(own), Self::Analyse(wanted)) | (Self::Weigh(own), Self::Weigh(wanted)) => {
                wanted.iter().all(|position| own.contains(position))
            }
            (Self::Explain(own), Self::Explain(wanted)) => wanted.iter().all(|grade| own.contains(grade)),
            (Self::Survey(own), Self::Survey(wanted)) => wanted.iter().all(|game| own.contains(game)),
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
                    opponent.take_turn(Turn { position: order.position, solver, random, monitor }, order.may_swap)?,
                ));
            }
            Self::Analyse(ref positions) => {
                for next in
                    positions.iter().flat_map(|position| position.moves().iter().map(|cell| position.after(cell)))
                {
                    deliver(Answer::Score(next, solver.score(&next, monitor)?));
                }
            }
            Self::Weigh(ref positions) => {
                coach::weigh(positions, coach::time_to_weigh(positions.len()), solver, monitor, |position, weight| {
                    match weight {
                        Weight::Proved(analysis) => {
                            for (cell, score) in analysis.0 {
                                deliver(Answer::Score(position.after(cell), -score));
                            }
                        }
                        Weight::Estimated(estimate) => deliver(Answer::Estimate(position, estimate)),
                    }
                })?
            }
            Self::Explain(ref grades) => {
                for grade in grades {
                    deliver(Answer::Insight(grade.position, grade.played, Box::new(grade.look_into(solver, monitor)?)));
                }
            }
            Self::Advise(position, ref analysis) => {
                deliver(Answer::Advice(Box::new(Advice::new(position, analysis.clone(), solver, monitor)?)));
            }
            Self::Follow(ref grade) => deliver(Answer::Line(grade.position, grade.sequel(solver, monitor)?)),
            Self::Explore(position) => {
                deliver(Answer::Branches(position, coach::branches(&position, solver, monitor)?))
            }
            Self::Survey(ref games) => {
                for game in games {
                    deliver(Answer::Slips(game.clone(), game.slips(solver, monitor)?));
                }
            }
            Self::Puzzle(order) => deliver(Answer::Puzzle(order, order.fill(solver, monitor)?)),
        }
        Ok(())
    }
}
