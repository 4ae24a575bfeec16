//! Puzzles, found in random games and proved by the solver.

use crate::opponents::pick;
use crate::rules::{Cell, Game, Line, Position};
use crate::solver::{Monitor, Score, Solver, Stopped};
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// With fewer moves that do not lose at once, a puzzle would solve itself.
const FEWEST_CHOICES: usize = 3;
/// Steps of rank between one depth and the next.
const RANKS_PER_DEPTH: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Only one move wins, and it takes this many moves against the most stubborn defence.
    WinIn(u8),
    /// One move holds the draw, and all others lose.
    Save,
}

/// The same order gives the same puzzle everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleOrder {
    pub game: Game,
    /// How hard: from 0 to [`PuzzleOrder::top_rank`].
    pub rank: u8,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub line: Line,
    pub goal: Goal,
    pub solution: Cell,
}

/// The earliest ply at which proofs are quick, and the deepest win that is set.
fn limits(game: Game) -> (usize, u8) {
    match game {
        Game::FourInARow => (16, 7),
        Game::FourPatch => (2, 6),
    }
}

impl PuzzleOrder {
    pub fn top_rank(game: Game) -> u8 {
        (limits(game).1 - 1) * RANKS_PER_DEPTH - 1
    }

    /// `day` counts from 1970-01-01, in UTC.
    pub fn daily(game: Game, day: u64) -> Self {
        Self { game, rank: 2 + (day % 5) as u8, seed: day }
    }

    pub fn fill(self, solver: &mut Solver, monitor: &Monitor) -> Result<Puzzle, Stopped> {
        let random = &mut crate::random(Some(self.seed));
        let (first_ply, deepest) = limits(self.game);
        let depth = (2 + self.rank / RANKS_PER_DEPTH).min(deepest);
        let goal = if depth > 2 && random.random_bool(0.25) { Goal::Save } else { Goal::WinIn(depth) };
        let mut line = Line::new(self.game);
        loop {
            match pick(line.position().safe_moves(), random) {
                Some(cell) => line.push(cell),
                None => line = Line::new(self.game),
            }
            if line.len() >= first_ply
                && let Some(solution) = solution(&line.position(), goal, solver, monitor)?
            {
                return Ok(Puzzle { line, goal, solution });
            }
        }
    }
}

/// The one move that meets the goal, if this position is such a puzzle.
fn solution(position: &Position, goal: Goal, solver: &mut Solver, monitor: &Monitor) -> Result<Option<Cell>, Stopped> {
    let score = match goal {
        Goal::WinIn(moves) => {
            Score::win_on(position.ply() + 2 * usize::from(moves) - 1, position.game().rules().cell_count())
        }
        Goal::Save => Score::DRAW,
    };
    if position.safe_moves().len() < FEWEST_CHOICES
        || (goal != Goal::Save && score <= Score::DRAW)
        || solver.reaches(position, Score(score.0 + 1), monitor)?
        || !solver.reaches(position, score, monitor)?
    {
        return Ok(None);
    }
    let refutation = Score(1 - score.outcome());
    let mut solution = None;
    for cell in position.safe_moves().iter() {
        if !solver.reaches(&position.after(cell), refutation, monitor)? && solution.replace(cell).is_some() {
            return Ok(None);
        }
    }
    Ok(solution)
}
