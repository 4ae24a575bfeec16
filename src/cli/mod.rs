//! The command line. docs/command-line.md is its manual.

mod answering;
mod arguments;
mod bench;
mod console;
mod gathering;
mod generate;
mod lines;
mod matches;
mod play;
mod positions;
mod program;
mod puzzles;
mod ratings;
mod review;
#[cfg(feature = "server")]
mod serve;
mod solve;
mod worksheet;

use crate::session::Session;
use crate::store::{Folder, Store};
use arguments::{Arguments, CliCommand, Setup};
use clap::{CommandFactory, Parser};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("cannot start a thread: {0}. Try a smaller --threads")]
    Threads(io::Error),
    /// Each bad line has had its own message.
    #[error("some lines were bad")]
    BadLines,
}

impl Failure {
    fn from_cause(cause: impl ToString) -> Self {
        Self::Message(cause.to_string())
    }
}

type Done = Result<(), Failure>;

pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::BadLines) => ExitCode::FAILURE,
        Err(failure) => {
            complain(failure).ok();
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { notation, setup, command }: Arguments) -> Done {
    let (game, reader) = (notation.game()?, notation.reader()?);
    if command.is_some() && setup != Setup::default() {
        return Err(Failure::from_cause("--level, --moves, --swap and --seed go after the subcommand"));
    }
    match command {
        None => open_window(&|| setup.start(notation, Store::new(Folder::standard()))),
        Some(CliCommand::Play { setup, save, no_board }) => play::run(&setup, notation, save, no_board),
        Some(CliCommand::Move { level, seed, source }) => matches::print_moves(reader, &level, seed, &source),
        Some(CliCommand::Match(terms)) => matches::print_match(notation, &terms),
        Some(CliCommand::Levels { json }) => ratings::print_levels(game, json),
        Some(CliCommand::Solve(search)) => solve::print_scores(reader, &search),
        Some(CliCommand::Analyze(search)) => solve::print_analyses(reader, &search),
        Some(CliCommand::Review { json, time_limit, moves }) => {
            review::print(notation, &moves.join(" "), time_limit, json)
        }
        Some(CliCommand::Puzzles(wanted)) => puzzles::print(game, &wanted),
        #[cfg(feature = "server")]
        Some(CliCommand::Serve(hosting)) => serve::run(hosting),
        Some(CliCommand::Bench { features: false }) => bench::print_signature(),
        Some(CliCommand::Bench { features: true }) => bench::print_features(),
        Some(CliCommand::Generate(asset)) => generate::run(asset, notation.names_game().then_some(game)),
        Some(CliCommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "fourfold", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

#[cfg(feature = "gui")]
fn open_window(start: &dyn Fn() -> Result<Session, Failure>) -> Done {
    crate::app::run(start()?).map_err(Failure::Message)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: &dyn Fn() -> Result<Session, Failure>) -> Done {
    Err(Failure::from_cause("this build has no window. To play in the terminal, run: fourfold play"))
}

/// It overwrites nothing.
fn create_file(path: &Path) -> Result<File, Failure> {
    File::create_new(path).map_err(|cause| Failure::Message(format!("cannot create {}: {cause}", path.display())))
}

/// A closed standard error is no reason to stop, unless the answers go the same way.
fn complain(message: impl std::fmt::Display) -> io::Result<()> {
    match writeln!(io::stderr(), "fourfold: {}", printable(&message.to_string())) {
        Err(error) if same_file::Handle::stderr().ok() == same_file::Handle::stdout().ok() => Err(error),
        _ => Ok(()),
    }
}

/// A file's name or contents must not be able to steer the terminal.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}
