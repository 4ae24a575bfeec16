//! When to connect to a room, send again and give a connection up. The window, the terminal and the page all
//! run this, apart from their frames. It does no input or output, and takes the time as an argument.

mod policy;

use crate::Random;
use crate::protocol::{Act, Denial, State, Terms, Token};
use policy::Connection;
use std::sync::LazyLock;
use web_time::Instant;

/// Milliseconds on a clock that nobody can set. Every time here is one of these.
pub fn now() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_millis() as u64
}

/// A room that a session wants to hear from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subscription {
    pub url: String,
    pub secret: Token,
    /// With these, the room is still to be made.
    pub terms: Option<Terms>,
    /// They go one at a time, each until it is answered.
    pub unsent: Vec<Act>,
    pub is_at_board: bool,
}

pub type SocketId = u32;

/// What the platform is to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Open(SocketId, String),
    Send(SocketId, String),
    Close(SocketId),
}

/// What the platform tells of a socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    Opened,
    Heard(String),
    Closed,
    /// Closed, because TLS failed. A page cannot tell that from any other failure.
    Distrusted,
}

/// What the session is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub url: String,
    pub time: u64,
    pub update: Update,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    State(Box<State>),
    /// The act with this id. After [`Denial::Storage`] it is sent again.
    Denied(u64, Denial),
    /// A connection is being replaced, or is no longer wanted.
    Lost,
    /// No new one could be made. There will be further attempts.
    Failed(Outage),
    NotUnderstood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outage {
    Silent,
    Distrusted,
    Refused(Denial),
    NotUnderstood,
}

/// One connection for each subscription.
pub struct Connections {
    all: Vec<Connection>,
    /// A hidden tab has no game in view, whatever its session last said.
    is_hidden: bool,
    output: Output,
}

struct Output {
    orders: Vec<Order>,
    reports: Vec<Report>,
    last_socket: SocketId,
    random: Random,
}

impl Connections {
    pub fn new(random: Random) -> Self {
        let output = Output { orders: Vec::new(), reports: Vec::new(), last_socket: 0, random };
        Self { all: Vec::new(), is_hidden: false, output }
    }

    /// From now on, these and no others.
    pub fn subscribe(&mut self, subscriptions: Vec<Subscription>, now: u64) {
        let mut old = std::mem::take(&mut self.all);
        for wanted in subscriptions {
            let known = old.iter().position(|connection| connection.wanted.url == wanted.url);
            let mut connection = known.map_or_else(|| Connection::new(wanted.clone()), |index| old.swap_remove(index));
            connection.want(wanted, now);
            self.all.push(connection);
        }
        for connection in old {
            connection.close(now, &mut self.output);
        }
        self.tick(now);
    }

    /// Also for a device that has woken or found a network: whatever was waiting is tried at once.
    pub fn set_hidden(&mut self, is_hidden: bool, now: u64) {
        self.is_hidden = is_hidden;
        for connection in &mut self.all {
            connection.hurry(now, &mut self.output);
        }
        self.tick(now);
    }

    pub fn signal(&mut self, socket: SocketId, signal: Signal, now: u64) {
        if let Some(connection) = self.all.iter_mut().find(|connection| connection.socket() == Some(socket)) {
            match signal {
                Signal::Opened => connection.greet(now, &mut self.output),
                Signal::Heard(text) => connection.hear(&text, now, &mut self.output),
                Signal::Closed => connection.give_up(None, now, &mut self.output),
                Signal::Distrusted => connection.give_up(Some(Outage::Distrusted), now, &mut self.output),
            }
        }
        self.tick(now);
    }

    /// Does whatever is due.
    pub fn tick(&mut self, now: u64) {
        for connection in &mut self.all {
            while connection.due(self.is_hidden) <= now {
                connection.proceed(self.is_hidden, now, &mut self.output);
            }
        }
    }

    /// When [`Self::tick`] is next needed.
    pub fn next_tick(&self) -> Option<u64> {
        self.all.iter().map(|connection| connection.due(self.is_hidden)).min()
    }

    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.output.orders)
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.output.reports)
    }

    /// Each room's latest state, and when it came. A hidden tab has no session to ask.
    pub fn states(&self) -> impl Iterator<Item = &(State, u64)> {
        self.all.iter().filter_map(|connection| connection.last.as_ref())
    }
}
