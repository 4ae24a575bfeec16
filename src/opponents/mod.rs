//! The computer's levels.

mod difficulty;
mod four_in_a_row;
mod four_patch;
mod level;
mod master;
mod minimax;
mod rung;
mod strength;
mod swap;

pub use difficulty::difficulty;
pub use level::Level;
pub use strength::{MEASURED_SIZES, NEWCOMER, Ratings, ranking, rating, rung_for};
pub use swap::Choice;

use crate::Random;
use crate::rules::{Cell, Cells, Game, GameKind, Line, Position};
use crate::solver::{Monitor, Solver, Stopped};
use rand::RngExt;
use rung::Rung;

/// A level as one game plays it.
#[derive(Clone, Copy)]
pub struct Opponent {
    pub level: Level,
    pub description: &'static str,
    style: Style,
}

#[derive(Clone, Copy)]
enum Style {
    /// It gives the moves that it thinks equally good.
    Rule(fn(&mut Turn) -> Result<Cells, Stopped>),
    Rung(Rung),
}

const fn rung(number: u8, lapse: u32, foresight: (usize, usize), whim: u32, description: &'static str) -> Opponent {
    Opponent {
        level: Level::Rung(number),
        description,
        style: Style::Rung(Rung { lapse, foresight, whim, samples: 0 }),
    }
}

const fn sampling_rung(number: u8, samples: u32, description: &'static str) -> Opponent {
    Opponent {
        level: Level::Rung(number),
        description,
        style: Style::Rung(Rung { lapse: 0, foresight: (3, 4), whim: 30, samples }),
    }
}

/// What an opponent has to think with. The game is not over.
pub struct Turn<'a> {
    pub position: Position,
    pub solver: &'a mut Solver,
    pub random: &'a mut Random,
    pub monitor: &'a Monitor,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} has no level {name:?}; choose {}", .game.plain().title(), Opponent::names(*.game))]
pub struct NoSuchLevel {
    pub game: Game,
    pub name: String,
}

impl Opponent {
    /// The named levels, the weakest first.
    pub fn all(game: Game) -> &'static [Self] {
        match game.kind() {
            GameKind::FourInARow => four_in_a_row::opponents(game),
            GameKind::FourPatch => four_patch::OPPONENTS,
        }
    }

    pub fn rungs(game: Game) -> &'static [Self] {
        match game.kind() {
            GameKind::FourInARow if game.has_standard_board() => four_in_a_row::RUNGS,
            GameKind::FourInARow => four_in_a_row::RUNGS_FOR_OTHER_SIZES,
            GameKind::FourPatch => four_patch::RUNGS,
        }
    }

    /// With no player to go by, the ladder is on a newcomer's rung.
    pub fn named(game: Game, name: &str) -> Result<&'static Self, NoSuchLevel> {
        let level = Level::from_id(name)
            .map(|level| if level == Level::LADDER { Level::Rung(rung_for(game, NEWCOMER)) } else { level });
        level
            .and_then(|level| Self::at(game, level))
            .ok_or_else(|| NoSuchLevel { game, name: name.chars().take(40).collect() })
    }

    pub fn at(game: Game, level: Level) -> Option<&'static Self> {
        Self::all(game).iter().chain(Self::rungs(game)).find(|opponent| opponent.level == level.as_played())
    }

    fn names(game: Game) -> String {
        let named: Vec<_> = Self::all(game).iter().map(|opponent| opponent.level.id()).collect();
        format!("{}, ladder, or a rung from 1 to {}", named.join(", "), Self::rungs(game).len())
    }

    pub fn choose(&self, mut turn: Turn) -> Result<Cell, Stopped> {
        let candidates = match &self.style {
            Style::Rule(rule) => rule(&mut turn)?,
            Style::Rung(rung) => {
                let Turn { position, solver, random, monitor } = &mut turn;
                let mut reaches = |cell, target| match cell {
                    Some(cell) => solver.move_reaches((position, cell), target, monitor),
                    None => solver.reaches(position, target, monitor),
                };
                rung.choose(*position, random, &mut reaches)?.bit()
            }
        };
        Ok(pick(candidates, turn.random).expect("a game that is not over has a move"))
    }
}

/// The rest of a game. The first of `opponents` has the side that started.
pub fn play_out(
    mut line: Line,
    opponents: [&Opponent; 2],
    solver: &mut Solver,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Line, Stopped> {
    while !line.position().is_over() {
        line.push(opponents[line.len() % 2].choose(Turn { position: line.position(), solver, random, monitor })?);
    }
    Ok(line)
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
