//! Exact scores for both games.

mod analysis;
mod estimate;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub(crate) mod generate;
mod monitor;
mod openings;
mod patch;
mod pool;
mod row;
mod score;

pub use analysis::Analysis;
pub use monitor::{Limits, Monitor, Stopped};
pub use row::{Book, BookError, Plan, TableError};
pub(crate) use row::{Effort, sample};
pub use score::{Forecast, Score};
#[doc(hidden)]
pub use {
    estimate::{Estimate, Outlook},
    openings::random_opening,
};

use crate::rules::{Cell, Cells, Game, GameKind, Position};
use pool::Place;
use row::RowSolver;
use std::sync::Arc;

/// The largest board that is solved from its first move in a moment, with no book.
const MOST_CELLS_SOLVED_AT_ONCE: u8 = 32;

/// Whether every position of this game is solved while a player waits.
pub fn is_solved_in_time(game: Game) -> bool {
    game.has_standard_board() || game.size().cell_count() <= MOST_CELLS_SOLVED_AT_ONCE
}

/// What a solver may use.
pub struct Options {
    /// From 1 to [`Self::MAX_THREADS`]; any other number is taken as the nearest of those.
    pub threads: usize,
    /// The size that the table may grow to, in MiB.
    pub table_mb: usize,
    pub book: Book,
}

impl Options {
    pub const DEFAULT_TABLE_MB: usize = 64;

    /// The most threads that a search will use.
    pub const MAX_THREADS: usize = 256;

    pub fn default_threads() -> usize {
        // Beyond this, threads mostly repeat each other's work.
        std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: Self::default_threads(), table_mb: Self::DEFAULT_TABLE_MB, book: Book::built_in() }
    }
}

/// A table and some threads, for solvers that work on different positions at once.
///
/// ```
/// use fourfold::rules::{Game, Line};
/// use fourfold::solver::{Monitor, Options, Pool, Score};
///
/// let pool = Pool::new(Options { threads: 2, ..Options::default() })?;
/// let workers = pool.solvers().into_iter().zip(["ddcedfccb", "ccdd"]).map(|(mut solver, moves)| {
///     let position = Line::parse(Game::FourInARow, moves).unwrap().position();
///     std::thread::spawn(move || solver.score(&position, &Monitor::default()))
/// });
/// let scores: Vec<_> = workers.collect::<Vec<_>>().into_iter().map(|worker| worker.join().unwrap()).collect();
/// assert_eq!(scores, [Ok(Score(-3)), Ok(Score(18))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pool(Arc<pool::Pool>);

impl Pool {
    pub fn new(options: Options) -> Result<Self, TableError> {
        pool::Pool::new(options).map(Self)
    }

    /// One solver, if a thread is free for it. The other free threads help it.
    pub fn solver(&self) -> Option<Solver> {
        self.0.take_place().map(Solver::at)
    }

    /// A solver for each thread that is not at work. The thread of one that is dropped helps the others.
    pub fn solvers(&self) -> Vec<Solver> {
        std::iter::from_fn(|| self.solver()).collect()
    }
}

/// Keeps its tables from one question to the next, so related positions come faster.
///
/// ```
/// # use fourfold::{rules::{Game, Line}, solver::{Monitor, Score, Solver}};
/// // . . o o . . .
/// // . . x x . . .   x plays b or e, and cannot be stopped.
/// let position = Line::parse(Game::FourInARow, "ccdd").unwrap().position();
/// assert_eq!(Solver::default().score(&position, &Monitor::default()), Ok(Score(18)));
/// ```
pub struct Solver {
    row: RowSolver,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Options::default()).expect("the default table fits in memory")
    }
}

impl Solver {
    pub fn new(options: Options) -> Result<Self, TableError> {
        Ok(Self::at(pool::Pool::new(options)?.take_place().expect("at least one thread")))
    }

    fn at(place: Place) -> Self {
        Self { row: RowSolver::new(place) }
    }

    pub fn set_book(&mut self, book: Book) {
        self.row.book = book;
    }

    /// For a finished game, that of the side that would move next.
    pub fn score(&mut self, position: &Position, monitor: &Monitor) -> Result<Score, Stopped> {
        monitor.check()?;
        match (Score::obvious(position), position.game().kind()) {
            (Some(score), _) => Ok(score),
            (None, GameKind::FourInARow) => self.row.score(position, monitor),
            (None, GameKind::FourPatch) => Ok(self.row.place.own.patch.score(position, monitor)),
        }
    }

    /// 1 if the mover wins, 0 for a draw, -1 for a loss. Cheaper than the score.
    pub fn outcome(&mut self, position: &Position, monitor: &Monitor) -> Result<i8, Stopped> {
        monitor.check()?;
        match (Score::obvious(position), position.game().kind()) {
            (None, GameKind::FourInARow) => self.row.outcome(position, monitor),
            _ => Ok(self.score(position, monitor)?.outcome()),
        }
    }

    /// Whether the mover scores at least `target`. Far cheaper than the score when the target is
    /// a quick win or a quick loss.
    pub fn reaches(&mut self, position: &Position, target: Score, monitor: &Monitor) -> Result<bool, Stopped> {
        match (Score::obvious(position), position.game().kind()) {
            (None, GameKind::FourInARow) => self.row.reaches(position, target, monitor),
            _ => Ok(self.score(position, monitor)? >= target),
        }
    }

    /// Whether the mover scores at least `target` with this legal move.
    pub(crate) fn move_reaches(
        &mut self,
        (position, cell): (&Position, Cell),
        target: Score,
        monitor: &Monitor,
    ) -> Result<bool, Stopped> {
        let too_good_a_reply = Score(1_i8.saturating_sub(target.0));
        Ok(!self.reaches(&position.after(cell), too_good_a_reply, monitor)?)
    }

    /// The mover's score after each legal move.
    pub fn analyze(&mut self, position: &Position, monitor: &Monitor) -> Result<Analysis, Stopped> {
        let score = |cell| Ok((cell, -self.score(&position.after(cell), monitor)?));
        position.moves().iter().map(score).collect::<Result<_, _>>().map(Analysis)
    }

    /// The moves that keep the position's score. Cheaper than [`Self::analyze`].
    pub fn best_moves(&mut self, position: &Position, monitor: &Monitor) -> Result<Cells, Stopped> {
        Ok(self.optimal_moves(position, true, monitor)?.1)
    }

    /// The score and the best moves; or unless `is_fastest`, the outcome as 1, 0 or -1, and the moves that keep
    /// that, however slowly. In a lost position, those are all.
    pub fn optimal_moves(
        &mut self,
        position: &Position,
        is_fastest: bool,
        monitor: &Monitor,
    ) -> Result<(Score, Cells), Stopped> {
        let value = if is_fastest { self.score(position, monitor)? } else { Score(self.outcome(position, monitor)?) };
        if !is_fastest && value < Score::DRAW {
            return Ok((value, position.moves()));
        }
        let mut moves = Cells::NONE;
        for cell in position.moves().iter() {
            if self.move_reaches((position, cell), value, monitor)? {
                moves = moves | cell.bit();
            }
        }
        Ok((value, moves))
    }
}
