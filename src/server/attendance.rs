//! Who is connected to a room just now, and what each was last told. None of it is stored.

use super::{Moment, Room, SecretHash};
use crate::protocol::{Denial, Reply, State};
use crate::rules::Side;

/// A connection that has stalled stays open for a while, but its player stops saying that they are at the board.
pub const AT_BOARD_FOR: u64 = 7000;

pub type VisitorId = u64;

#[derive(Default)]
pub struct Attendance {
    visitors: Vec<Visitor>,
    last_id: VisitorId,
}

struct Visitor {
    id: VisitorId,
    secret: SecretHash,
    /// A real time.
    at_board_until: u64,
}

/// A client that never says has the game in view for good.
fn at_board_until(at_board: Option<bool>, now: Moment) -> u64 {
    match at_board {
        Some(true) => now.real + AT_BOARD_FOR,
        Some(false) => 0,
        None => u64::MAX,
    }
}

impl Attendance {
    pub fn admit(
        &mut self,
        room: &Room,
        secret: SecretHash,
        at_board: Option<bool>,
        most_watchers: usize,
        now: Moment,
    ) -> Result<VisitorId, Denial> {
        let watchers = self.visitors.iter().filter(|visitor| room.seat_of(visitor.secret).is_none());
        if room.seat_of(secret).is_none() && watchers.count() >= most_watchers {
            return Err(Denial::TooManyWatchers);
        }
        self.last_id += 1;
        self.visitors.push(Visitor { id: self.last_id, secret, at_board_until: at_board_until(at_board, now) });
        Ok(self.last_id)
    }

    pub fn note_ping(&mut self, id: VisitorId, at_board: bool, now: Moment) {
        if let Some(visitor) = self.visitors.iter_mut().find(|visitor| visitor.id == id) {
            visitor.at_board_until = at_board_until(Some(at_board), now);
        }
    }

    pub fn remove(&mut self, id: VisitorId) {
        self.visitors.retain(|visitor| visitor.id != id);
    }

    pub fn present(&self, room: &Room) -> [bool; 2] {
        self.seats_with(room, |_| true)
    }

    pub fn at_board(&self, room: &Room, now: Moment) -> [bool; 2] {
        self.seats_with(room, |visitor| now.real < visitor.at_board_until)
    }

    fn seats_with(&self, room: &Room, counts: impl Fn(&Visitor) -> bool) -> [bool; 2] {
        Side::BOTH.map(|side| {
            self.visitors.iter().any(|visitor| counts(visitor) && room.seat_of(visitor.secret) == Some(side))
        })
    }
}

/// What one connection was last told, less the clock's figures, which it can work out.
#[derive(Default, PartialEq)]
pub struct LastTold {
    serial: Option<u64>,
    present: [bool; 2],
    at_board: [bool; 2],
    running: Option<Side>,
}

impl LastTold {
    /// The state, if it has any.
    pub fn news(&mut self, state: State) -> Option<Reply> {
        let State { serial, present, at_board, .. } = state;
        let told = Self { serial: Some(serial), present, at_board, running: state.running_clock() };
        if told == *self {
            return None;
        }
        *self = told;
        Some(Reply::State(Box::new(state)))
    }
}
