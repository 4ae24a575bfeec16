//! Whole sessions, the real connection policy and the real room logic, on virtual time. Only the network and the
//! disk are made up.

mod person;
mod server;

pub use person::Person;
pub use server::Server;

use fourfold::connection::{Order, Signal, SocketId};
use fourfold::protocol::State;
use fourfold::rules::Side;
use std::collections::{BTreeMap, VecDeque};

/// Milliseconds.
pub const STEP: u64 = 50;
pub const RED: usize = 0;
pub const YELLOW: usize = 1;
pub const WATCHER: usize = 2;

/// A person's number, and one of their sockets.
pub type PipeId = (usize, SocketId);

/// One TCP connection. Each signal waits with the time at which it arrives.
#[derive(Default)]
struct Pipe {
    up: VecDeque<(u64, Signal)>,
    down: VecDeque<(u64, Signal)>,
    /// Nothing passes either way, and neither end is told.
    is_stalled: bool,
}

pub struct World {
    pub time: u64,
    pub server: Server,
    pub people: [Person; 3],
    /// For each person: the time that a message takes, and whether new connections hang too.
    pub delays: [u64; 3],
    pub is_offline: [bool; 3],
    pipes: BTreeMap<PipeId, Pipe>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let people = [0, 1, 2].map(|index| Person::new(3 * seed + index));
        Self {
            time: 0,
            server: Server::default(),
            people,
            delays: [STEP; 3],
            is_offline: [false; 3],
            pipes: BTreeMap::new(),
        }
    }

    /// Red has invited with this command, and Yellow has opened the link by hand.
    pub fn with_players(seed: u64, invitation: &str) -> Self {
        let mut world = Self::new(seed);
        world.say(RED, invitation);
        let link = world.link();
        world.say(YELLOW, &link);
        world.people.iter_mut().for_each(|person| drop(person.take_words()));
        world
    }

    pub fn link(&self) -> String {
        self.people[RED]
            .session
            .archive()
            .tickets
            .latest_first()
            .first()
            .map(|ticket| format!("#room={}", ticket.room.as_str()))
            .unwrap()
    }

    /// The room as the server has it, for a watcher.
    pub fn state(&self) -> State {
        self.server.state(self.time).expect("the room")
    }

    pub fn time_left(&self, side: Side) -> u64 {
        self.state().clock.expect("a clock").left[side as usize]
    }

    /// Types a command, lets half a second pass, and returns what that person has heard since they last did.
    pub fn say(&mut self, person: usize, command: &str) -> String {
        self.people[person].type_in(command);
        self.pass(500);
        self.words(person)
    }

    /// The players take turns, from the one whose turn it is.
    pub fn play(&mut self, moves: &str) {
        for name in moves.chars() {
            self.say(self.state().contest.side_to_move() as usize, &name.to_string());
        }
    }

    pub fn words(&mut self, person: usize) -> String {
        self.people[person].take_words()
    }

    pub fn pass(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds / STEP {
            self.step();
        }
    }

    /// Returns how long it took.
    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> u64 {
        let start = self.time;
        while !is_so(self) {
            assert!(self.time - start < 3_600_000, "it did not happen in an hour");
            self.step();
        }
        self.time - start
    }

    fn pipes_of(&mut self, person: usize) -> impl Iterator<Item = &mut Pipe> {
        self.pipes.iter_mut().filter(move |((owner, _), _)| *owner == person).map(|(_, pipe)| pipe)
    }

    /// The person's open connections go silent for good. New ones work.
    pub fn stall(&mut self, person: usize) {
        self.pipes_of(person).for_each(|pipe| pipe.is_stalled = true);
    }

    pub fn set_offline(&mut self, person: usize, is_offline: bool) {
        self.is_offline[person] = is_offline;
        if is_offline {
            self.stall(person);
        }
    }

    /// Both ends are told, and what was on its way is lost.
    pub fn cut(&mut self, person: usize) {
        let time = self.time;
        for pipe in self.pipes_of(person) {
            pipe.up = [(time, Signal::Closed)].into();
            pipe.down = [(time, Signal::Closed)].into();
        }
    }

    /// The program ends, and starts again on what it had stored.
    pub fn reload(&mut self, person: usize) {
        for id in self.pipes.keys().copied().filter(|id| id.0 == person).collect::<Vec<_>>() {
            self.pipes.remove(&id);
            self.server.hang_up(id);
        }
        self.people[person].restart();
    }

    pub fn kill_server(&mut self) {
        self.server.kill();
        (0..3).for_each(|person| self.cut(person));
    }

    pub fn step(&mut self) {
        self.time += STEP;
        let time = self.time;
        let has_arrived = |(due, _): &mut (u64, Signal)| *due <= time;
        let mut replies = Vec::new();
        for (&id, pipe) in self.pipes.iter_mut().filter(|(_, pipe)| !pipe.is_stalled) {
            while let Some((_, signal)) = pipe.up.pop_front_if(has_arrived) {
                replies.extend(self.server.receive(id, signal, time).into_iter().map(|reply| (id, reply)));
            }
            while let Some((_, signal)) = pipe.down.pop_front_if(has_arrived) {
                self.people[id.0].connections.signal(id.1, signal, time);
            }
        }
        replies.extend(self.server.tick(time));
        for (id, signal) in replies {
            if let Some(pipe) = self.pipes.get_mut(&id) {
                pipe.down.push_back((time + self.delays[id.0], signal));
            }
        }
        for person in 0..3 {
            for order in self.people[person].exchange(time) {
                self.carry_out(person, order);
            }
        }
    }

    fn carry_out(&mut self, person: usize, order: Order) {
        let due = self.time + self.delays[person];
        let (socket, signal) = match order {
            Order::Open(socket, _) => {
                self.pipes.insert((person, socket), Pipe { is_stalled: self.is_offline[person], ..Pipe::default() });
                (socket, Signal::Opened)
            }
            Order::Send(socket, text) => (socket, Signal::Heard(text)),
            Order::Close(socket) => (socket, Signal::Closed),
        };
        self.pipes.get_mut(&(person, socket)).expect("an open socket").up.push_back((due, signal));
    }
}
