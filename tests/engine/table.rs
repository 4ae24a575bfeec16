//! A session with its thinking done on the spot, and its words collected.

use fourfold::session::{Event, Intent, Remark, Session, english};
use fourfold::solver::{Monitor, Solver};
use fourfold::store::{Folder, Store};
use std::path::Path;

pub struct Table {
    pub session: Session,
    solver: Solver,
}

impl Table {
    pub fn new(store: Store) -> Self {
        Self { session: Session::new(store, fourfold::random(Some(1))), solver: Solver::default() }
    }

    /// A window on a data folder.
    pub fn at(folder: &Path) -> Self {
        Self::new(Store::new(Folder::new(folder)))
    }

    /// Sends commands, separated by semicolons, and returns what the last one led to.
    pub fn send(&mut self, commands: &str) -> String {
        let mut words = String::new();
        for command in commands.split("; ") {
            self.session.handle(Intent::Command(command.into()));
            self.think();
            words = self.words();
        }
        words
    }

    /// As [`Self::send`], for one command.
    pub fn events_of(&mut self, command: &str) -> Vec<Event> {
        self.session.handle(Intent::Command(command.into()));
        self.think();
        self.session.take_events()
    }

    pub fn best_move(&mut self) -> String {
        let position = self.session.shown().position();
        let best = self.solver.best_moves(&position, &Monitor::default()).unwrap();
        position.game().move_name(best.first().unwrap())
    }

    pub fn think(&mut self) {
        while let Some(question) = self.session.question() {
            question.think(&mut self.solver, &Monitor::default(), |answer| self.session.accept(answer)).unwrap();
        }
    }

    pub fn words(&mut self) -> String {
        let detail = self.session.detail();
        self.session
            .take_events()
            .iter()
            .filter_map(|event| english::words(event, detail))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The moves of each stored game, newest first.
    pub fn rows(&self) -> Vec<String> {
        self.session.games().iter().map(|record| record.row().line.to_string()).collect()
    }

    pub fn link(&mut self) -> String {
        self.send("copy").split_once("Link: ").expect("a link").1.into()
    }

    /// Plays the best moves until the puzzle is solved, and counts them.
    pub fn solve_puzzle(&mut self) -> usize {
        let is_solved = |_: &usize| {
            let best = self.best_move();
            self.events_of(&best).iter().any(|event| matches!(event, Event::Said(Remark::Solved(_) | Remark::Held)))
        };
        (1..=21).find(is_solved).expect("no puzzle is longer")
    }

    pub fn moves(&self) -> String {
        self.session.shown().line.to_string()
    }
}

/// Two people's moves, of which the first wins.
pub const WIN: &str = "a; b; a; b; a; b; a";

/// A table that keeps nothing, after these commands.
pub fn after(commands: &str) -> Table {
    let mut table = Table::new(Store::default());
    table.send(commands);
    table
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}
