//! A server with one room. It stands in for the sockets, the tasks and SQLite.

use super::PipeId;
use fourfold::connection::Signal;
use fourfold::protocol::{Act, Denial, Hello, Purpose, Reply, Request, State, Token, to_text};
use fourfold::server::{Attendance, LastTold, Moment, Room, SecretHash, Uptime, VisitorId};
use std::collections::BTreeMap;

/// The real server closes a connection that has been silent for about this long.
const SILENCE: u64 = 30_000;

#[derive(Clone, Default)]
pub struct Disk {
    room: Option<String>,
    uptime: u64,
    starts: Vec<u64>,
}

pub struct Server {
    pub disk: Disk,
    pub is_disk_full: bool,
    /// None while it is not running.
    uptime: Option<Uptime>,
    room: Option<Room>,
    attendance: Attendance,
    visits: BTreeMap<PipeId, Visit>,
}

struct Visit {
    secret: SecretHash,
    id: VisitorId,
    told: LastTold,
    last_heard: u64,
}

impl Default for Server {
    fn default() -> Self {
        let (disk, attendance, visits) = Default::default();
        Self { disk, is_disk_full: false, uptime: Some(Uptime::new(0, 0)), room: None, attendance, visits }
    }
}

fn heard(reply: &Reply) -> Signal {
    Signal::Heard(to_text(reply))
}

impl Server {
    pub fn is_running(&self) -> bool {
        self.uptime.is_some()
    }

    pub(super) fn kill(&mut self) {
        self.uptime = None;
        self.attendance = Attendance::default();
        self.visits.clear();
    }

    pub fn start(&mut self, time: u64) {
        self.disk.uptime += 1;
        self.disk.starts.push(self.disk.uptime);
        self.uptime = Some(Uptime::new(self.disk.uptime, time));
        self.room = self.disk.room.as_deref().map(|text| Room::read(text).expect("it wrote this itself"));
        if let Some(room) = &mut self.room {
            room.note_restarts(&self.disk.starts);
        }
    }

    fn now(&self, time: u64) -> Moment {
        self.uptime.unwrap_or(Uptime::new(self.disk.uptime, time)).at(time, fourfold::archive::now())
    }

    pub fn state(&self, time: u64) -> Option<State> {
        let stranger = SecretHash::of(&Token::try_from("x".repeat(24)).unwrap());
        Some(self.room.as_ref()?.state(stranger, &self.attendance, self.now(time)))
    }

    fn store(&mut self, room: Option<Room>, time: u64) -> Result<(), Denial> {
        if self.is_disk_full {
            return Err(Denial::Storage);
        }
        self.disk.uptime = self.now(time).uptime;
        self.uptime = Some(Uptime::new(self.disk.uptime, time));
        if let Some(room) = room {
            self.disk.room = Some(to_text(&room));
            self.room = Some(room);
        }
        Ok(())
    }

    fn act(&mut self, act: Option<(SecretHash, &Act)>, time: u64) -> Result<(), Denial> {
        let (changed, outcome) =
            self.room.as_ref().ok_or(Denial::NoSuchRoom)?.after(act, &self.attendance, self.now(time));
        if changed.is_some() {
            self.store(changed, time)?;
        }
        outcome
    }

    pub(super) fn hang_up(&mut self, pipe: PipeId) {
        if let Some(visit) = self.visits.remove(&pipe) {
            self.attendance.remove(visit.id);
        }
    }

    pub(super) fn receive(&mut self, pipe: PipeId, signal: Signal, time: u64) -> Vec<Signal> {
        let text = match signal {
            _ if !self.is_running() => return vec![Signal::Closed],
            Signal::Opened => return vec![Signal::Opened],
            Signal::Heard(text) => text,
            Signal::Closed | Signal::Distrusted => {
                self.hang_up(pipe);
                return Vec::new();
            }
        };
        let request = serde_json::from_str(&text).unwrap();
        if let Request::Hello(hello) = &request
            && let Err(reason) = self.admit(pipe, hello, time)
        {
            return vec![heard(&Reply::Denied { reason, act: None }), Signal::Closed];
        }
        let Some(visit) = self.visits.get_mut(&pipe) else { return vec![Signal::Closed] };
        let (secret, id) = (visit.secret, visit.id);
        visit.last_heard = time;
        let mut replies = Vec::new();
        match request {
            Request::Act(act) => match self.act(Some((secret, &act)), time) {
                Ok(()) => self.visits.get_mut(&pipe).unwrap().told = LastTold::default(),
                Err(reason) => return vec![heard(&Reply::Denied { reason, act: act.id })],
            },
            Request::Ping { at_board } => {
                self.attendance.note_ping(id, at_board, self.now(time));
                replies.push(Reply::Pong);
            }
            Request::Hello(_) => {}
        }
        self.act(None, time).ok();
        replies.extend(self.news(pipe, time));
        replies.iter().map(heard).collect()
    }

    fn admit(&mut self, pipe: PipeId, hello: &Hello, time: u64) -> Result<(), Denial> {
        let (secret, now) = (SecretHash::of(&hello.secret), self.now(time));
        if let (None, Purpose::Invite(terms)) = (&self.room, hello.purpose) {
            self.store(Some(Room::new(terms, secret)?), time)?;
        }
        let id =
            self.attendance.admit(self.room.as_ref().ok_or(Denial::NoSuchRoom)?, secret, hello.at_board, 50, now)?;
        self.visits.insert(pipe, Visit { secret, id, told: LastTold::default(), last_heard: time });
        Ok(())
    }

    fn news(&mut self, pipe: PipeId, time: u64) -> Option<Reply> {
        let now = self.now(time);
        let visit = self.visits.get_mut(&pipe).unwrap();
        visit.told.news(self.room.as_ref().unwrap().state(visit.secret, &self.attendance, now))
    }

    /// Stores the uptime, drops a flag that is due, and tells everybody what is new.
    pub(super) fn tick(&mut self, time: u64) -> Vec<(PipeId, Signal)> {
        if !self.is_running() {
            return Vec::new();
        }
        if time.is_multiple_of(400) {
            self.store(None, time).ok();
        }
        let mut replies = Vec::new();
        for pipe in self.visits.keys().copied().collect::<Vec<_>>() {
            if self.room.as_ref().and_then(Room::deadline).is_some_and(|deadline| deadline <= self.now(time).uptime) {
                self.act(None, time).ok();
            }
            if time - self.visits[&pipe].last_heard > SILENCE {
                self.hang_up(pipe);
                replies.push((pipe, Signal::Closed));
            } else if let Some(reply) = self.news(pipe, time) {
                replies.push((pipe, heard(&reply)));
            }
        }
        replies
    }
}
