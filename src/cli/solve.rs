//! `solve` and `analyze`.

use super::arguments::{Resources, Search};
use super::{Done, Failure, positions};
use crate::rules::{Cell, Game, Position};
use crate::solver::{Book, Monitor, Options, Solver, Stopped, TableError};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// Work that is over sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

impl Resources {
    pub fn solver(&self, book: Book) -> Result<Solver, Failure> {
        // The system would promise more than it has, and end the program when the table filled.
        if self.table_mb > Options::DEFAULT_TABLE_MB {
            let mut system = sysinfo::System::new();
            system.refresh_memory();
            let memory = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
            if self.table_mb as u64 >= memory >> 20 {
                return Err(Failure::Message(format!("{} of {} MiB", TableError(self.table_mb), memory >> 20)));
            }
        }
        Solver::new(Options { threads: self.threads, table_mb: self.table_mb, book }).map_err(Failure::from_cause)
    }
}

pub fn print_scores(game: Game, search: &Search) -> Done {
    search_each(game, search, |solver, entry, monitor, reply| {
        let score = solver.score(&entry.position, monitor)?;
        write!(reply, " {score}").expect("a string grows");
        let expected = entry.expected_score.filter(|&expected| expected != i32::from(score.0));
        Ok(expected.map(|expected| format!("the score is {score}, not the expected {expected}")))
    })
}

pub fn print_analyses(game: Game, search: &Search) -> Done {
    search_each(game, search, |solver, entry, monitor, reply| {
        let analysis = solver.analyze(&entry.position, monitor)?;
        for cell in all_moves(&entry.position) {
            *reply += &cell.and_then(|cell| analysis.score_of(cell)).map_or(" -".into(), |score| format!(" {score}"));
        }
        Ok(None)
    })
}

/// Columns a to g, or squares a1, b1 … d4. None where the move is illegal.
fn all_moves(position: &Position) -> impl Iterator<Item = Option<Cell>> {
    let rules = position.game().rules();
    let rows = if rules.has_gravity() { 1 } else { rules.rows() };
    (0..rows).flat_map(move |row| (0..rules.columns()).map(move |column| position.resolve(Cell::new(column, row)).ok()))
}

fn search_each(
    game: Game,
    search: &Search,
    mut answer: impl FnMut(&mut Solver, &positions::Entry, &Monitor, &mut String) -> Result<Option<String>, Stopped>,
) -> Done {
    let mut solver = search.resources.solver(if search.no_book { Book::default() } else { Book::built_in() })?;
    let watcher = std::io::stderr().is_terminal().then(watch_long_searches);
    positions::answer_each(game, search.file.as_deref(), |entry, reply| {
        let (monitor, bar, start) =
            (Monitor::default(), watcher.as_ref().map(|_| ProgressBar::hidden()), Instant::now());
        if let Some((watcher, bar)) = watcher.as_ref().zip(bar.clone()) {
            watcher.send((bar.with_message(entry.name.clone()), monitor.clone())).ok();
        }
        let complaint = answer(&mut solver, entry, &monitor, reply).expect("nothing stops this search");
        if search.stats {
            write!(reply, " {} {}", monitor.nodes(), (start.elapsed().as_nanos() + 500) / 1000)
                .expect("a string grows");
        }
        bar.inspect(ProgressBar::finish_and_clear);
        complaint.map_or(Ok(()), Err)
    })
}

/// A thread that shows the bar of each search sent to it, once that search proves long.
fn watch_long_searches() -> Sender<(ProgressBar, Monitor)> {
    let (sender, searches) = mpsc::channel::<(ProgressBar, Monitor)>();
    std::thread::spawn(move || {
        let mut latest = None;
        loop {
            match searches.recv_timeout(PATIENCE) {
                Ok(search) => latest = Some(search),
                Err(RecvTimeoutError::Timeout) => latest.take().into_iter().for_each(show_progress),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    });
    sender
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
