//! The solver, the opponents and the coach, for a position or a batch.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use fourfold::coach::Review;
use fourfold::rules::{Base, Line, Position, Size};
use fourfold::series::{Entrant, Series};
use fourfold::session::review_as_json;
use fourfold::solver::{Book, Limits, Monitor, Options, Pool, Score, Solver, Stopped, is_solved_in_time};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::invalid;
use crate::position::{Board, Boards, Played, Reader};
use crate::waiting::{self, wait_for};

const ILLEGAL: i8 = i8::MIN;
/// Less work than this is over before Ctrl-C could matter, and needs no thread.
const QUICK_NODES: u64 = 100_000;
/// A thread takes this many neighbours at once, since they are often of one game.
const RUN: usize = 16;

/// One position's answer: a value, and then a number for each column.
type Row = [i8; 1 + Size::MOST as usize];

#[derive(Clone, Copy)]
enum Task {
    Solve,
    Analyze,
    Label { is_fastest: bool },
    Act { entrant: Entrant, seed: u64 },
}

impl Task {
    fn answer(self, index: usize, position: &Position, solver: &mut Solver, monitor: &Monitor) -> Result<Row, Stopped> {
        let mut row = [ILLEGAL; _];
        match self {
            Self::Solve => row[0] = solver.score(position, monitor)?.0,
            Self::Analyze => {
                for (cell, score) in solver.analyze(position, monitor)?.0 {
                    row[1 + usize::from(cell.column())] = score.0;
                }
            }
            Self::Label { is_fastest } => {
                let (Score(value), moves) = solver.optimal_moves(position, is_fastest, monitor)?;
                row[0] = value;
                for cell in moves.iter() {
                    row[1 + usize::from(cell.column())] = 1;
                }
            }
            Self::Act { .. } if position.is_over() => row[0] = -1,
            Self::Act { entrant, seed } => {
                let random = &mut fourfold::random(Some(seed.wrapping_add(index as u64)));
                row[0] = entrant.choose(*position, solver, random, monitor)?.column() as i8;
            }
        }
        Ok(row)
    }
}

/// Calls from several threads take turns.
#[pyclass(frozen)]
pub struct Engine(Mutex<Pool>);

impl Engine {
    /// Waiting for its turn counts towards a call's time, and can be stopped.
    fn pool(&self, monitor: &Monitor) -> Result<MutexGuard<'_, Pool>, Stopped> {
        loop {
            match self.0.try_lock() {
                Ok(pool) => return Ok(pool),
                Err(_) => monitor.check()?,
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn with_solver<T>(
        &self,
        monitor: &Monitor,
        work: impl FnOnce(&mut Solver) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let pool = self.pool(monitor)?;
        work(&mut pool.solver().expect("no other call is at work"))
    }

    fn answer_quickly(&self, task: Task, position: &Position, monitor: &Monitor) -> Option<Row> {
        let pool = self.0.try_lock().ok()?;
        let part = monitor.part(Limits { nodes: Some(QUICK_NODES), time: None });
        task.answer(0, position, &mut pool.solver()?, &part).ok()
    }

    /// The later positions of a game speed up the earlier ones, so it works from the last row to the first.
    fn answer_all(&self, task: Task, Boards { positions, start }: &Boards, monitor: &Monitor) -> Vec<Option<Row>> {
        let (rows, next): (Vec<_>, _) = (positions.iter().map(|_| OnceLock::new()).collect(), AtomicUsize::new(0));
        let Ok(pool) = self.pool(monitor) else { return vec![None; positions.len()] };
        let solvers = pool.solvers();
        let run = RUN.min(positions.len().div_ceil(4 * solvers.len())).max(1);
        let work = |mut solver: Solver| -> Result<(), Stopped> {
            let firsts = std::iter::repeat_with(|| next.fetch_add(run, Relaxed));
            for back in firsts.flat_map(|first| first..first + run).take_while(|&back| back < positions.len()) {
                let index = positions.len() - 1 - back;
                let row = task.answer(start + index, &positions[index], &mut solver, monitor)?;
                rows[index].get_or_init(|| row);
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            for solver in solvers {
                scope.spawn(|| work(solver));
            }
        });
        rows.into_iter().map(OnceLock::into_inner).collect()
    }
}

/// `player` is a level's name and a seed.
fn task(name: &str, player: Option<(String, u64)>, position: Option<&Position>) -> PyResult<Task> {
    Ok(match (name, player.zip(position)) {
        (_, Some(((level, seed), position))) => {
            Task::Act { entrant: Entrant::named(position.game(), &level).map_err(invalid)?, seed }
        }
        ("analyze", _) => Task::Analyze,
        ("outcome", _) => Task::Label { is_fastest: false },
        ("fastest", _) => Task::Label { is_fastest: true },
        _ => Task::Solve,
    })
}

#[pymethods]
impl Engine {
    #[new]
    fn new(threads: Option<usize>, table_mb: usize, book: bool) -> PyResult<Self> {
        let (threads, book) =
            (threads.unwrap_or_else(Options::default_threads), if book { Book::built_in() } else { Book::default() });
        Ok(Self(Mutex::new(Pool::new(Options { threads, table_mb, book }).map_err(invalid)?)))
    }

    fn answer_one(
        &self,
        python: Python,
        name: &str,
        board: &Board,
        seconds: Option<f64>,
        player: Option<(String, u64)>,
    ) -> PyResult<Row> {
        let (position, monitor) = (&board.0.position(), &waiting::monitor(seconds)?);
        let task = task(name, player, Some(position))?;
        // Sample games count no nodes.
        let may_be_quick = !matches!(task, Task::Act { .. }) || is_solved_in_time(position.game());
        if may_be_quick && let Some(row) = python.detach(|| self.answer_quickly(task, position, monitor)) {
            return Ok(row);
        }
        let row = wait_for(python, monitor, || {
            self.with_solver(monitor, |solver| task.answer(0, position, solver, monitor))
        })?;
        row.map_err(|Stopped| PyTimeoutError::new_err("the position was not solved within the time limit"))
    }

    fn answer_many<'py>(
        &self,
        python: Python<'py>,
        name: &str,
        boards: &Boards,
        seconds: Option<f64>,
        player: Option<(String, u64)>,
    ) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let (task, monitor) = (task(name, player, boards.positions.first())?, &waiting::monitor(seconds)?);
        let rows = wait_for(python, monitor, || self.answer_all(task, boards, monitor))?;
        if let Some(index) = rows.iter().rposition(Option::is_none) {
            return Err(PyTimeoutError::new_err(format!("the time limit ran out at row {}", boards.start + index)));
        }
        PyArray1::from_iter(python, rows.into_iter().flatten().flatten())
            .reshape([boards.positions.len(), size_of::<Row>()])
    }

    /// As JSON. On a large board the time goes to proofs, and the rest is estimated.
    fn review(&self, python: Python, game: &Played, seconds: Option<f64>) -> PyResult<String> {
        let (line, limit) = (&game.0.line, waiting::monitor(seconds)?);
        let for_proofs = seconds
            .filter(|_| !is_solved_in_time(line.game()))
            .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        let monitor = &if for_proofs.is_some() { Monitor::default() } else { limit };
        let review = wait_for(python, monitor, || {
            self.with_solver(monitor, |solver| {
                Ok(match for_proofs {
                    Some(time) => Review::within(time, line, solver, monitor),
                    None => Review::of(line, solver, monitor),
                })
            })
        })?;
        let Some(review) = review.ok().filter(Review::is_complete) else {
            return Err(PyTimeoutError::new_err("the game was not reviewed within the time limit"));
        };
        Ok(review_as_json(&game.0, &review).to_string())
    }
}

/// The series' summary, as JSON. `policy` takes a board, and gives a column.
#[pyfunction]
pub fn evaluate(
    python: Python,
    policy: Py<PyAny>,
    reader: &Reader,
    terms: (String, u64, Option<usize>),
    limits: (Option<u64>, Option<f64>),
) -> PyResult<String> {
    let ((opponent, games, openings), (seed, seconds)) = (terms, limits);
    let (game, monitor) = (reader.0.game, &waiting::monitor(seconds)?);
    if openings > Some(Series::LONGEST_OPENING) {
        return Err(invalid(format!("an opening has at most {} moves", Series::LONGEST_OPENING)));
    }
    let entrants = [Entrant::Agent, Entrant::named(game, &opponent).map_err(invalid)?];
    let (mut series, mut failure) = (Series::new(entrants, Line::new(game), openings, true, seed), None);
    // The policy runs on the caller's thread, which holds its state. Between its moves, no wait is long.
    let mut ask = |_, line: &Line| {
        let column = Python::attach(|python| policy.call1(python, (Board(line.clone()),))?.extract(python));
        let column = column.map_err(|error| failure = Some(error)).map_err(|()| Stopped)?;
        let cell = game.numbered_move(column, Base::Zero).and_then(|aim| line.position().resolve(aim));
        Ok(cell.map_err(|cause| cause.to_string()))
    };
    let outcome = python.detach(|| (0..games).try_for_each(|_| series.play(monitor, &mut ask).map(drop)));
    match (failure, outcome) {
        (Some(error), _) => Err(error),
        (_, Err(Stopped)) => {
            Err(PyTimeoutError::new_err(format!("only {} games were played within the time limit", series.games())))
        }
        _ => Ok(series.summary().to_string()),
    }
}
