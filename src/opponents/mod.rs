//! The computer's levels.

mod four_in_a_row;
mod four_patch;
mod minimax;

use crate::Random;
use crate::rules::{Cell, Cells, Game, Position};
use crate::solver::{Monitor, Solver, Stopped};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The weakest first, here and in each game's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Easy,
    Aggressive,
    Medium,
    Hard,
    Perfect,
}

impl Level {
    /// The name in commands and files.
    pub fn id(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Aggressive => "aggressive",
            Self::Perfect => "perfect",
        }
    }
}

/// A level as one game plays it.
pub struct Opponent {
    pub level: Level,
    pub description: &'static str,
    /// The moves that it thinks equally good.
    candidates: fn(&mut Turn) -> Result<Cells, Stopped>,
}

/// What an opponent has to think with. The game is not over.
pub struct Turn<'a> {
    pub position: Position,
    pub solver: &'a mut Solver,
    pub random: &'a mut Random,
    pub monitor: &'a Monitor,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} has no level {name:?}; choose {}", .game.rules().title(), Opponent::names(*.game))]
pub struct NoSuchLevel {
    pub game: Game,
    pub name: String,
}

impl Opponent {
    pub fn all(game: Game) -> &'static [Self] {
        match game {
            Game::FourInARow => four_in_a_row::OPPONENTS,
            Game::FourPatch => four_patch::OPPONENTS,
        }
    }

    pub fn named(game: Game, name: &str) -> Result<&'static Self, NoSuchLevel> {
        let is_named = |opponent: &&Self| opponent.level.id().eq_ignore_ascii_case(name);
        Self::all(game).iter().find(is_named).ok_or_else(|| NoSuchLevel { game, name: name.into() })
    }

    pub fn at(game: Game, level: Level) -> Option<&'static Self> {
        Self::all(game).iter().find(|opponent| opponent.level == level)
    }

    fn names(game: Game) -> String {
        Self::all(game).iter().map(|opponent| opponent.level.id()).collect::<Vec<_>>().join(", ")
    }

    pub fn choose(&self, mut turn: Turn) -> Result<Cell, Stopped> {
        let candidates = (self.candidates)(&mut turn)?;
        Ok(pick(candidates, turn.random).expect("a game that is not over has a move"))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// One of the cells, at random.
pub fn pick(cells: Cells, random: &mut Random) -> Option<Cell> {
    cells.iter().nth(random.random_range(0..cells.len().max(1)))
}

impl Turn<'_> {
    /// The cells, if there are any and the opponent is paying attention.
    fn notice(&mut self, cells: Cells, chance: f64) -> Option<Cells> {
        (!cells.is_empty() && self.random.random_bool(chance)).then_some(cells)
    }

    fn win_or_block(&mut self, win_chance: f64, block_chance: f64) -> Option<Cells> {
        let (wins, blocks) = (self.position.wins(), self.position.blocks());
        self.notice(wins, win_chance).or_else(|| self.notice(blocks, block_chance))
    }

    fn easy_win_or_block(&mut self) -> Option<Cells> {
        self.win_or_block(0.5, 0.3)
    }

    /// Against two threats every move scores the same, but only a block looks like trying.
    fn exact(&mut self) -> Result<Cells, Stopped> {
        self.win_or_block(1.0, 1.0).map_or_else(|| self.solver.best_moves(&self.position, self.monitor), Ok)
    }
}

/// The cells with the highest value.
fn best_of<T: Ord + Copy>(values: impl Iterator<Item = (Cells, T)>) -> Cells {
    let mut best = (Cells::NONE, None);
    for (cells, value) in values {
        match Some(value).cmp(&best.1) {
            std::cmp::Ordering::Greater => best = (cells, Some(value)),
            std::cmp::Ordering::Equal => best.0 = best.0 | cells,
            std::cmp::Ordering::Less => {}
        }
    }
    best.0
}
