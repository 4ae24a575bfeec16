//! A session with its thinking done on the spot, and its words collected.

use fourfold::session::{Event, Intent, Session};
use fourfold::solver::{Monitor, Solver};
use fourfold::store::Store;

pub struct Table {
    pub session: Session,
    solver: Solver,
}

impl Table {
    pub fn new(store: Store) -> Self {
        Self { session: Session::new(store, fourfold::random(Some(1))), solver: Solver::default() }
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

    pub fn think(&mut self) {
        while let Some(question) = self.session.question() {
            question.think(&mut self.solver, &Monitor::default(), |answer| self.session.accept(answer)).unwrap();
        }
    }

    pub fn words(&mut self) -> String {
        self.session.take_events().iter().filter_map(Event::words).collect::<Vec<_>>().join(" ")
    }

    pub fn moves(&self) -> String {
        self.session.shown().line.to_string()
    }
}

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
