//! `solve` and `analyze`.

use super::answering::{OutputLine, answer_each};
use super::arguments::{Resources, SearchArguments};
use super::positions::InputPosition;
use super::{Done, Failure};
use crate::rules::{Cell, Position, Reader};
use crate::solver::{Book, Limits, Monitor, Options, Pool, Solver, Stopped, TableError};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use serde_json::Value;
use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::RwLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// Work that is over sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);
/// In place of what was not found within the time limit.
const UNKNOWN: &str = "?";

impl Resources {
    pub fn pool(&self, book: Book) -> Result<Pool, Failure> {
        // The system would promise more than it has, and end the program when the table filled.
        if self.table_mb > Options::DEFAULT_TABLE_MB {
            let mut system = sysinfo::System::new();
            system.refresh_memory();
            let memory = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
            if self.table_mb as u64 >= memory >> 20 {
                return Err(Failure::Message(format!("{} of {} MiB", TableError(self.table_mb), memory >> 20)));
            }
        }
        check_threads(self.threads).map_err(Failure::Threads)?;
        Pool::new(Options { threads: self.threads, table_mb: self.table_mb, book }).map_err(Failure::from_cause)
    }
}

/// A search would quietly do without those that the system refuses.
fn check_threads(count: usize) -> std::io::Result<()> {
    let gate = RwLock::new(());
    std::thread::scope(|scope| {
        let _shut = gate.write();
        (1..count).try_for_each(|_| std::thread::Builder::new().spawn_scoped(scope, || drop(gate.read())).map(drop))
    })
}

fn outcome_name(outcome: i8) -> &'static str {
    ["loss", "draw", "win"][(outcome + 1) as usize]
}

pub fn print_scores(reader: Reader, search: &SearchArguments) -> Done {
    search_each(reader, search, |solver, InputPosition { position, expected_score, .. }, monitor, reply| {
        let key = if search.weak { "outcome" } else { "score" };
        if search.weak {
            let outcome = solver.outcome(position, monitor).inspect_err(|_| reply.add(key, UNKNOWN))?;
            reply.add(key, outcome_name(outcome));
            if let Some(expected) = expected_score.filter(|expected| expected.signum() != i32::from(outcome)) {
                reply.complain(format!("this is a {}, but the expected score is {expected}", outcome_name(outcome)));
            }
        } else {
            let score = solver.score(position, monitor).inspect_err(|_| reply.add(key, UNKNOWN))?;
            reply.add(key, score.0);
            if let Some(expected) = expected_score.filter(|&expected| expected != i32::from(score.0)) {
                reply.complain(format!("the score is {score}, not the expected {expected}"));
            }
        }
        Ok(())
    })
}

pub fn print_analyses(reader: Reader, search: &SearchArguments) -> Done {
    search_each(reader, search, |solver, InputPosition { position, .. }, monitor, reply| {
        let mut value = |cell: Cell, monitor: &Monitor| match position.after(cell) {
            next if search.weak => Ok(outcome_name(-solver.outcome(&next, monitor)?).into()),
            next => Ok((-solver.score(&next, monitor)?).0.into()),
        };
        let mut values: Vec<_> = all_moves(position).map(|cell| cell.map_or(Ok(Value::Null), Err)).collect();
        // Each move gets a share of half the time first, so that a hard one does not hide the easy ones.
        let share = search.time_limit.map(|limit| limit / (2 * position.moves().len() as u32));
        for time in share.into_iter().map(Some).chain([None]) {
            for slot in &mut values {
                if let Err(cell) = *slot {
                    *slot = value(cell, &monitor.part(Limits { time, nodes: None })).map_err(|Stopped| cell);
                }
            }
        }
        let is_whole = values.iter().all(Result::is_ok);
        let values: Value = values.into_iter().map(|value| value.unwrap_or(UNKNOWN.into())).collect();
        reply.add(if search.weak { "outcomes" } else { "scores" }, values);
        if is_whole { Ok(()) } else { Err(Stopped) }
    })
}

/// Columns from a on, or squares a1, b1 … d4. None where the move is illegal.
fn all_moves(position: &Position) -> impl Iterator<Item = Option<Cell>> {
    let rules = position.game().rules();
    let rows = if rules.has_gravity() { 1 } else { rules.rows() };
    (0..rows).flat_map(move |row| (0..rules.columns()).map(move |column| position.resolve(Cell::at(column, row)).ok()))
}

fn search_each(
    reader: Reader,
    search: &SearchArguments,
    answer: impl Fn(&mut Solver, &InputPosition, &Monitor, &mut OutputLine) -> Result<(), Stopped> + Sync,
) -> Done {
    let pool = search.resources.pool(if search.no_book { Book::default() } else { Book::built_in() })?;
    let watcher = std::io::stderr().is_terminal().then(watch_long_searches).transpose().map_err(Failure::Threads)?;
    let hire = || pool.solvers().into_iter().map(|solver| (solver, Monitor::default())).collect();
    answer_each(reader, &search.source, hire, |(solver, monitor): &mut (Solver, Monitor), entry, reply| {
        if watcher.is_some() || search.time_limit.is_some() {
            *monitor = Monitor::within(Limits { time: search.time_limit, nodes: None });
        }
        let bar = watcher.as_ref().map(|watcher| {
            let bar = ProgressBar::hidden().with_message(entry.name.clone());
            watcher.send((bar.clone(), monitor.clone())).ok();
            bar
        });
        let start = search.stats.then(|| (monitor.nodes(), Instant::now()));
        if let (Err(Stopped), Some(limit)) = (answer(solver, entry, monitor, reply), search.time_limit) {
            reply.complain(format!("it was not solved within {}", humantime::format_duration(limit)));
        }
        if let Some((nodes, time)) = start.map(|(nodes, start)| (monitor.nodes() - nodes, start.elapsed())) {
            reply.add("nodes", nodes);
            reply.add("microseconds", (time.as_nanos() as u64 + 500) / 1000);
        }
        bar.inspect(ProgressBar::finish_and_clear);
    })
}

/// A thread that shows the bar of the oldest search sent to it, once that search proves long.
fn watch_long_searches() -> std::io::Result<Sender<(ProgressBar, Monitor)>> {
    let (sender, searches) = mpsc::channel::<(ProgressBar, Monitor)>();
    std::thread::Builder::new().spawn(move || {
        let mut running = Vec::new();
        loop {
            let news = searches.recv_timeout(PATIENCE);
            running.retain(|(bar, _): &(ProgressBar, _)| !bar.is_finished());
            match news {
                Ok(search) => running.push(search),
                Err(RecvTimeoutError::Timeout) => running.first().cloned().into_iter().for_each(show_progress),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    })?;
    Ok(sender)
}

fn show_progress((bar, monitor): (ProgressBar, Monitor)) {
    let nodes =
        move |_: &ProgressState, text: &mut dyn Write| write!(text, "{}", HumanCount(monitor.nodes())).unwrap_or(());
    let style = ProgressStyle::with_template("{spinner} {msg}: {nodes} nodes in {elapsed}").expect("a valid template");
    if !bar.is_finished() {
        bar.set_style(style.with_key("nodes", nodes));
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.enable_steady_tick(Duration::from_millis(100));
    }
}
