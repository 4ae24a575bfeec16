//! One game's clock. Times are milliseconds of [`super::Uptime`], and `mover` is the side whose turn it is.

use super::Moment;
use crate::protocol::{ClockFace, TimeControl};
use crate::rules::Side;
use serde::{Deserialize, Serialize};

/// How much lag is not charged to a player: for one move, and in a whole game.
pub const LAG_FOR_A_MOVE: u64 = 3000;
pub const LAG_FOR_A_GAME: u64 = 15_000;
/// After a restart, a player's clock waits this long for them. Firefox may not reconnect for a minute.
pub const WAIT_AFTER_RESTART: u64 = 120_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    /// What each side had when this turn began.
    left: [u64; 2],
    /// How much of this turn had been spent at `since`.
    #[serde(default)]
    spent: u64,
    since: u64,
    #[serde(default)]
    pub has_started: bool,
    #[serde(default)]
    lag_forgiven: [u64; 2],
    /// Each side's clock stands until then, unless that player comes back sooner.
    #[serde(default)]
    awaited_until: [u64; 2],
}

pub struct OutOfTime;

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let left = [1000 * u64::from(control.seconds); 2];
        Self { control, left, spent: 0, since: 0, has_started: false, lag_forgiven: [0; 2], awaited_until: [0; 2] }
    }

    pub fn start(&mut self, now: u64) {
        self.has_started = true;
        self.since = now;
    }

    fn runs_from(&self, mover: Side) -> u64 {
        self.since.max(self.awaited_until[mover as usize])
    }

    fn spent_at(&self, mover: Side, now: u64) -> u64 {
        if self.has_started { self.spent + now.saturating_sub(self.runs_from(mover)) } else { 0 }
    }

    fn lag_allowed(&self, mover: Side) -> u64 {
        LAG_FOR_A_MOVE.min(LAG_FOR_A_GAME.saturating_sub(self.lag_forgiven[mover as usize]))
    }

    /// When the flag falls. A move that was made in time may still be on its way until then.
    pub fn deadline(&self, mover: Side) -> Option<u64> {
        let allowed = self.left[mover as usize] + self.lag_allowed(mover);
        self.has_started.then(|| self.runs_from(mover) + allowed.saturating_sub(self.spent))
    }

    fn count_up_to(&mut self, mover: Side, now: u64) {
        self.spent = self.spent_at(mover, now);
        self.since = self.since.max(now);
    }

    /// Charges a move that arrives now, and adds the increment.
    pub fn press(&mut self, mover: Side, thought: Option<u64>, now: u64) -> Result<(), OutOfTime> {
        if !self.has_started {
            return Ok(());
        }
        let spent = self.spent_at(mover, now);
        let lag = spent.saturating_sub(thought.unwrap_or(spent)).min(self.lag_allowed(mover));
        if spent - lag >= self.left[mover as usize] {
            return Err(OutOfTime);
        }
        self.left[mover as usize] -= spent - lag;
        self.left[mover as usize] += 1000 * u64::from(self.control.increment);
        self.lag_forgiven[mover as usize] += lag;
        self.spent = 0;
        self.since = self.since.max(now);
        Ok(())
    }

    /// For a game that ends other than by a move.
    pub fn stop(&mut self, mover: Side, now: u64) {
        self.left[mover as usize] = self.left[mover as usize].saturating_sub(self.spent_at(mover, now));
    }

    /// Nothing happens if the clock has been touched since that start of the server.
    pub fn note_restart(&mut self, mover: Side, start: u64) {
        if self.has_started && self.since < start {
            self.count_up_to(mover, start);
            self.awaited_until = [start + WAIT_AFTER_RESTART; 2];
        }
    }

    pub fn awaits(&self, side: Side, now: u64) -> bool {
        now < self.awaited_until[side as usize]
    }

    pub fn note_return(&mut self, side: Side, mover: Side, now: u64) {
        self.count_up_to(mover, now);
        self.awaited_until[side as usize] = 0;
    }

    /// `mover` is none once the game is over.
    pub fn face(&self, mover: Option<Side>, now: Moment) -> ClockFace {
        let mut face =
            ClockFace { control: self.control, left: self.left, running: None, has_started: self.has_started };
        if let Some(mover) = mover {
            face.left[mover as usize] = self.left[mover as usize].saturating_sub(self.spent_at(mover, now.uptime));
            if self.has_started && !now.is_uptime_standing && !self.awaits(mover, now.uptime) {
                face.running = Some(mover);
            }
        }
        face
    }
}
