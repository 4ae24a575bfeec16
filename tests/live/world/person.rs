use fourfold::connection::{Connections, Order, Subscription};
use fourfold::session::{Event, Intent, Launch, LiveGame, Session, english};
use fourfold::solver::{Monitor, Solver};
use fourfold::store::{Entry, Exchange, Shelf, Store};
use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

/// A shelf for one window, which outlasts it.
#[derive(Clone, Default)]
struct Memory {
    entries: Arc<Mutex<BTreeMap<String, Entry>>>,
    is_read: bool,
}

impl Shelf for Memory {
    fn exchange(&mut self, writes: &[Entry]) -> io::Result<Exchange> {
        let mut entries = self.entries.lock().unwrap();
        let changes = if self.is_read { Vec::new() } else { entries.values().cloned().collect() };
        self.is_read = true;
        entries.extend(writes.iter().map(|entry| (entry.key.clone(), entry.clone())));
        Ok(Exchange::new(changes, writes))
    }

    fn set_aside(&mut self, entries: &[Entry]) -> io::Result<String> {
        panic!("the game cannot read what it wrote: {entries:?}")
    }

    fn export(&mut self, _: &str, _: &str) -> io::Result<String> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn read_format_1(&mut self, _: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn retire_format_1(&mut self, _: &[&str]) -> io::Result<()> {
        Ok(())
    }
}

pub struct Person {
    pub session: Session,
    pub connections: Connections,
    /// All that has happened since they were last taken.
    pub events: Vec<Event>,
    subscribed: Vec<Subscription>,
    memory: Memory,
    solver: Solver,
    seed: u64,
}

fn start(memory: &Memory, seed: u64) -> Session {
    let mut session = Session::new(Store::new(memory.clone()), fourfold::random(Some(seed)));
    session.set_page("https://example.org/".into());
    session.launch(Launch::default());
    session
}

impl Person {
    pub fn new(seed: u64) -> Self {
        let memory = Memory::default();
        Self {
            session: start(&memory, seed),
            connections: Connections::new(fourfold::random(Some(seed))),
            events: Vec::new(),
            subscribed: Vec::new(),
            memory,
            solver: Solver::default(),
            seed,
        }
    }

    pub fn restart(&mut self) {
        self.session = start(&self.memory, self.seed);
        self.connections = Connections::new(fourfold::random(Some(self.seed)));
        self.subscribed.clear();
    }

    pub fn type_in(&mut self, command: &str) {
        self.handle(Intent::Command(command.into()));
    }

    pub fn handle(&mut self, intent: Intent) {
        self.session.handle(intent);
        while let Some(question) = self.session.question() {
            question.think(&mut self.solver, &Monitor::default(), |answer| self.session.accept(answer)).unwrap();
        }
        self.events.extend(self.session.take_events());
    }

    /// The one live game that this person has.
    #[track_caller]
    pub fn game(&self) -> &LiveGame {
        let ticket = self.session.archive().tickets.latest_first()[0].id();
        self.session.live_games().get(ticket).expect("the live game")
    }

    pub fn take_words(&mut self) -> String {
        self.events
            .drain(..)
            .filter_map(|event| english::words(&event, english::Detail::Full))
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub(super) fn exchange(&mut self, time: u64) -> Vec<Order> {
        self.connections.tick(time);
        self.session.hear(self.connections.take_reports(), time);
        self.events.extend(self.session.take_events());
        let wanted = self.session.subscriptions();
        if wanted != self.subscribed {
            self.connections.subscribe(wanted.clone(), time);
            self.subscribed = wanted;
        }
        self.connections.take_orders()
    }
}
