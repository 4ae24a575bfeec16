//! One room's connection.

use super::{Order, Outage, Output, Report, SocketId, Subscription, Update};
use crate::protocol::{Act, Denial, Hello, Purpose, Reply, Request, State, VERSION, to_text};
use rand::RngExt;

/// How long an answer may take, at least and at most. Between the two, it is twice the last one's time.
const ANSWER_TIME: (u64, u64) = (1750, 8000);
/// How long connecting may take, and then greeting, at first and after failures.
const OPENING_TIME: (u64, u64) = (4000, 8000);
/// Between pings: while a friend's move may come at any moment, while the game is in view, and otherwise.
const EXPECTANT_PING: u64 = 750;
const BOARD_PING: u64 = 3000;
const BACKGROUND_PING: u64 = 15_000;
/// Before an act that the server could not store is sent again.
const STORAGE_RETRY: u64 = 1000;
/// Between attempts to connect: at first, at most while somebody waits, and at most otherwise.
const FIRST_REST: u64 = 250;
const URGENT_REST: u64 = 2000;
const IDLE_REST: u64 = 15_000;
/// A server that refuses us is asked this many times less often than one that is silent.
const REFUSAL_FACTOR: u64 = 4;

pub struct Connection {
    pub wanted: Subscription,
    phase: Phase,
    /// Since the last answer.
    failures: u32,
    /// How long that answer took.
    round_trip: u64,
    /// The id of the last act that was done or denied.
    answered: u64,
    /// The latest state, and when it came.
    pub last: Option<(State, u64)>,
}

enum Phase {
    Resting {
        until: u64,
    },
    /// Until the first state comes. `outage` is what to report if none does. `since` is when it began, and then
    /// when the greeting was sent.
    Opening {
        socket: SocketId,
        since: u64,
        told_at_board: bool,
        outage: Outage,
    },
    Up(Conversation),
}

struct Conversation {
    socket: SocketId,
    told_at_board: bool,
    last_ping: u64,
    awaits_pong: bool,
    /// The act that awaits its answer, and when it was sent.
    in_flight: Option<(u64, u64)>,
    next_act_at: u64,
}

impl Conversation {
    fn ping(&mut self, at_board: bool, now: u64, output: &mut Output) {
        self.told_at_board = at_board;
        self.last_ping = now;
        self.awaits_pong = true;
        output.orders.push(Order::Send(self.socket, to_text(&Request::Ping { at_board })));
    }

    /// When the oldest message that is still unanswered was sent.
    fn asked_at(&self) -> Option<u64> {
        let ping = self.awaits_pong.then_some(self.last_ping);
        ping.into_iter().chain(self.in_flight.map(|(_, sent)| sent)).min()
    }
}

impl Connection {
    pub fn new(wanted: Subscription) -> Self {
        Self { wanted, phase: Phase::Resting { until: 0 }, failures: 0, round_trip: 0, answered: 0, last: None }
    }

    pub fn socket(&self) -> Option<SocketId> {
        match self.phase {
            Phase::Resting { .. } => None,
            Phase::Opening { socket, .. } | Phase::Up(Conversation { socket, .. }) => Some(socket),
        }
    }

    pub fn want(&mut self, wanted: Subscription, now: u64) {
        if self.wanted != wanted
            && let Phase::Resting { until } = &mut self.phase
        {
            *until = now;
        }
        self.wanted = wanted;
    }

    pub fn hurry(&mut self, now: u64, output: &mut Output) {
        match &mut self.phase {
            Phase::Resting { until } => *until = now,
            Phase::Up(talk) if !talk.awaits_pong => talk.ping(talk.told_at_board, now, output),
            _ => {}
        }
    }

    fn next_act(&self) -> Option<&Act> {
        self.wanted.unsent.iter().find(|act| act.id > Some(self.answered))
    }

    fn has_running_clock(&self) -> bool {
        self.last.as_ref().is_some_and(|(state, _)| state.running_clock().is_some())
    }

    fn answer_time(&self) -> u64 {
        (2 * self.round_trip).clamp(ANSWER_TIME.0, ANSWER_TIME.1)
    }

    /// A stalled connection looks like a friend who is thinking, so only pings can tell the two apart.
    fn ping_interval(&self, is_at_board: bool) -> u64 {
        let expects_move = self.last.as_ref().is_some_and(|(state, _)| {
            let friend_is_here = state.you.is_some_and(|own| state.present[!own as usize]);
            friend_is_here && !state.is_your_turn && !state.contest.is_over()
        });
        match (is_at_board || self.has_running_clock(), expects_move) {
            (true, true) => EXPECTANT_PING,
            (true, false) => BOARD_PING,
            (false, _) => BACKGROUND_PING,
        }
    }

    /// When there is next something to do.
    pub fn due(&self, is_hidden: bool) -> u64 {
        let talk = match &self.phase {
            Phase::Resting { until } => return *until,
            Phase::Opening { since, .. } if self.failures <= 1 => return since + OPENING_TIME.0,
            Phase::Opening { since, .. } => return since + OPENING_TIME.1,
            Phase::Up(talk) => talk,
        };
        let is_at_board = self.wanted.is_at_board && !is_hidden;
        let mut due = talk.asked_at().map_or(u64::MAX, |asked| asked + self.answer_time());
        if talk.in_flight.is_none() && self.next_act().is_some() {
            due = due.min(talk.next_act_at);
        }
        if !talk.awaits_pong {
            let interval = if talk.told_at_board == is_at_board { self.ping_interval(is_at_board) } else { 0 };
            due = due.min(talk.last_ping + interval);
        }
        due
    }

    /// Does one thing that is due.
    pub fn proceed(&mut self, is_hidden: bool, now: u64, output: &mut Output) {
        let is_at_board = self.wanted.is_at_board && !is_hidden;
        let answer_time = self.answer_time();
        let next_act = self.next_act().cloned();
        match &mut self.phase {
            Phase::Resting { .. } => self.open(is_at_board, now, output),
            Phase::Opening { .. } => self.give_up(None, now, output),
            Phase::Up(talk) if talk.asked_at().is_some_and(|asked| now >= asked + answer_time) => {
                self.give_up(None, now, output);
                // A stall is the network's doing, so there is no crowd to make way for.
                self.open(is_at_board, now, output);
            }
            Phase::Up(talk) => match next_act {
                Some(act) if talk.in_flight.is_none() && now >= talk.next_act_at => {
                    talk.in_flight = act.id.map(|id| (id, now));
                    output.orders.push(Order::Send(talk.socket, to_text(&Request::Act(act))));
                }
                _ => talk.ping(is_at_board, now, output),
            },
        }
    }

    fn open(&mut self, is_at_board: bool, now: u64, output: &mut Output) {
        output.last_socket += 1;
        let socket = output.last_socket;
        self.phase = Phase::Opening { socket, since: now, told_at_board: is_at_board, outage: Outage::Silent };
        output.orders.push(Order::Open(socket, self.wanted.url.clone()));
    }

    pub fn greet(&mut self, now: u64, output: &mut Output) {
        let Phase::Opening { socket, told_at_board, ref mut since, .. } = self.phase else { return };
        *since = now;
        // A room that has been seen is never made again: the server may only have lost its folder for a while.
        let purpose = match self.wanted.terms {
            Some(terms) if self.last.is_none() => Purpose::Invite(terms),
            _ => Purpose::Return,
        };
        let secret = self.wanted.secret.clone();
        let hello = Hello { version: VERSION, secret, purpose, at_board: Some(told_at_board) };
        output.orders.push(Order::Send(socket, to_text(&Request::Hello(hello))));
    }

    fn report(&self, update: Update, now: u64, output: &mut Output) {
        output.reports.push(Report { url: self.wanted.url.clone(), time: now, update });
    }

    pub fn close(self, now: u64, output: &mut Output) {
        output.orders.extend(self.socket().map(Order::Close));
        self.report(Update::Lost, now, output);
    }

    pub fn give_up(&mut self, cause: Option<Outage>, now: u64, output: &mut Output) {
        let update = match self.phase {
            Phase::Opening { outage, .. } => Update::Failed(cause.unwrap_or(outage)),
            _ => Update::Lost,
        };
        let is_urgent = self.wanted.is_at_board || self.has_running_clock() || self.next_act().is_some();
        let mut longest = if is_urgent { URGENT_REST } else { IDLE_REST };
        if matches!(update, Update::Failed(Outage::Refused(_))) {
            longest *= REFUSAL_FACTOR;
        }
        let rest = (FIRST_REST << self.failures.min(16)).min(longest);
        output.orders.extend(self.socket().map(Order::Close));
        // After a restart, the server's visitors must not all come back at once.
        self.phase = Phase::Resting { until: now + output.random.random_range(rest / 2..=rest) };
        self.failures += 1;
        self.report(update, now, output);
    }

    pub fn hear(&mut self, text: &str, now: u64, output: &mut Output) {
        match serde_json::from_str(text) {
            Ok(Reply::State(state)) => self.take_state(*state, now, output),
            Ok(Reply::Denied { reason, act: Some(id) }) => self.take_denial(id, reason, now, output),
            Ok(Reply::Denied { reason, act: None }) => self.give_up(Some(Outage::Refused(reason)), now, output),
            Ok(Reply::Pong) => self.take_pong(now),
            Ok(Reply::Beat) => {}
            Err(_) => match &mut self.phase {
                Phase::Opening { outage, .. } => *outage = Outage::NotUnderstood,
                _ => self.report(Update::NotUnderstood, now, output),
            },
        }
    }

    fn take_pong(&mut self, now: u64) {
        if let Phase::Up(talk) = &mut self.phase {
            talk.awaits_pong = false;
            self.round_trip = now - talk.last_ping;
            self.failures = 0;
        }
    }

    fn take_state(&mut self, state: State, now: u64, output: &mut Output) {
        self.answered = self.answered.max(state.acknowledged);
        match &mut self.phase {
            Phase::Opening { socket, told_at_board, since, .. } => {
                self.round_trip = now - *since;
                self.phase = Phase::Up(Conversation {
                    socket: *socket,
                    told_at_board: *told_at_board,
                    last_ping: now,
                    awaits_pong: false,
                    in_flight: None,
                    next_act_at: now,
                });
            }
            Phase::Up(talk) if talk.in_flight.is_some_and(|(id, _)| id <= self.answered) => {
                talk.in_flight = None;
                self.failures = 0;
            }
            _ => {}
        }
        self.last = Some((state.clone(), now));
        self.report(Update::State(Box::new(state)), now, output);
    }

    fn take_denial(&mut self, id: u64, reason: Denial, now: u64, output: &mut Output) {
        let Phase::Up(talk) = &mut self.phase else { return };
        talk.in_flight = None;
        if reason == Denial::Storage {
            talk.next_act_at = now + STORAGE_RETRY;
        } else {
            self.answered = self.answered.max(id);
        }
        self.report(Update::Denied(id, reason), now, output);
    }
}
