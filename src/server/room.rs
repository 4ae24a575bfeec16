//! One room as it is stored, and what each act does to it.

use super::Moment;
use super::attendance::Attendance;
use super::clock::{Clock, OutOfTime};
use crate::protocol::{Act, ActKind, Denial, State, Terms, Token, both_have_moved};
use crate::rules::{Contest, Ruling, Side};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// All that the server keeps of a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "&str", into = "String")]
pub struct SecretHash(u128);

impl SecretHash {
    pub fn of(secret: &Token) -> Self {
        let digest = Sha256::digest(secret.as_str());
        Self(u128::from_be_bytes(*digest.first_chunk().expect("a digest is 32 bytes")))
    }
}

impl From<SecretHash> for String {
    fn from(hash: SecretHash) -> Self {
        format!("{:032x}", hash.0)
    }
}

impl TryFrom<&str> for SecretHash {
    type Error = std::num::ParseIntError;
    fn try_from(text: &str) -> Result<Self, Self::Error> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    serial: u64,
    round: u32,
    contest: Contest,
    host: SecretHash,
    guest: Option<SecretHash>,
    clock: Option<Clock>,
    offer: Option<Side>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    declined: Option<Side>,
    /// The id of each seat's last act.
    #[serde(default)]
    last_acts: [u64; 2],
    /// Red's wins, Yellow's wins and the draws, before this game.
    #[serde(default)]
    earlier: [u32; 3],
    started: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_withdrawn: bool,
}

impl Room {
    pub fn new(Terms { game, clock }: Terms, host: SecretHash) -> Result<Self, Denial> {
        if clock.is_some_and(|clock| !clock.is_reasonable()) {
            return Err(Denial::Malformed);
        }
        Ok(Self {
            serial: 0,
            round: 0,
            contest: Contest::new(game, Side::Red),
            host,
            guest: None,
            clock: clock.map(Clock::new),
            offer: None,
            declined: None,
            last_acts: [0; 2],
            earlier: [0; 3],
            started: None,
            is_withdrawn: false,
        })
    }

    /// None if the text has anything in it that this version would lose.
    pub fn read(text: &str) -> Option<Self> {
        let mut stored: serde_json::Value = serde_json::from_str(text).ok()?;
        // Version 1 of the database had this, and the moves now say the same.
        stored.as_object_mut()?.remove("guest_has_acted");
        let room = Self::deserialize(&stored).ok()?;
        crate::store::has_every_field(&serde_json::json!(room), &stored).then_some(room)
    }

    pub fn seat_of(&self, secret: SecretHash) -> Option<Side> {
        if self.host == secret {
            Some(Side::Red)
        } else if self.guest == Some(secret) {
            Some(Side::Yellow)
        } else {
            None
        }
    }

    pub fn has_guest(&self) -> bool {
        self.guest.is_some()
    }

    fn mover(&self) -> Option<Side> {
        (!self.contest.is_over()).then(|| self.contest.side_to_move())
    }

    /// When a flag will fall.
    pub fn deadline(&self) -> Option<u64> {
        self.clock.as_ref()?.deadline(self.mover()?)
    }

    /// For a room that has just been read. `starts` has the uptime at each start of the server, in order.
    pub fn note_restarts(&mut self, starts: &[u64]) {
        if let (Some(mover), Some(clock)) = (self.mover(), &mut self.clock) {
            for &start in starts {
                clock.note_restart(mover, start);
            }
        }
    }

    /// The room after an act, or after the mere passing of time, if it has changed. A flag that had fallen comes
    /// first, so the room may change even though the act is denied.
    pub fn after(
        &self,
        act: Option<(SecretHash, &Act)>,
        attendance: &Attendance,
        now: Moment,
    ) -> (Option<Self>, Result<(), Denial>) {
        let mut room = self.clone();
        room.tend_clock(attendance, now);
        let outcome = act.map_or(Ok(()), |(secret, act)| room.take_act(secret, act, now));
        room.tend_clock(attendance, now);
        if room == *self {
            return (None, outcome);
        }
        room.serial += 1;
        (Some(room), outcome)
    }

    /// Starts the clock once both are at the board, lets it go on for a player who is back, and drops the flag.
    fn tend_clock(&mut self, attendance: &Attendance, now: Moment) {
        let (Some(mut clock), Some(mover)) = (self.clock, self.mover()) else { return };
        if !clock.has_started && both_have_moved(&self.contest) && attendance.at_board(self, now) == [true; 2] {
            clock.start(now.uptime);
        }
        for side in Side::BOTH {
            if clock.awaits(side, now.uptime) && attendance.present(self)[side as usize] {
                clock.note_return(side, mover, now.uptime);
            }
        }
        self.clock = Some(clock);
        if clock.deadline(mover).is_some_and(|deadline| now.uptime >= deadline) {
            self.end(Ruling::OutOfTime(mover), now);
        }
    }

    fn take_act(&mut self, secret: SecretHash, act: &Act, now: Moment) -> Result<(), Denial> {
        if act.kind == ActKind::Join && self.seat_of(secret).is_none() {
            if self.has_guest() || self.is_withdrawn || self.contest.is_over() {
                return Err(Denial::SeatTaken);
            }
            self.guest = Some(secret);
        }
        let side = self.seat_of(secret).ok_or(Denial::NotSeated)?;
        if act.id.is_some_and(|id| id <= self.last_acts[side as usize]) {
            return Ok(());
        }
        if !self.is_done(side, act) {
            self.carry_out(side, act, now)?;
        }
        if let Some(id) = act.id {
            self.last_acts[side as usize] = id;
        }
        Ok(())
    }

    /// Whether the room is already as the act would have it.
    fn is_done(&self, side: Side, act: &Act) -> bool {
        let is_this_game = act.round == self.round;
        match &act.kind {
            ActKind::Move(name) => {
                let played = self.contest.pieces().nth(act.ply);
                is_this_game
                    && played.is_some_and(|(cell, by)| by == side && self.contest.game().move_name(cell) == *name)
            }
            ActKind::Swap => is_this_game && self.contest.swapped && self.contest.first == side,
            ActKind::Resign => is_this_game && self.contest.ruling == Some(Ruling::Resigned(side)),
            ActKind::Draw => is_this_game && !self.contest.is_over() && self.offer == Some(side),
            ActKind::Rematch => is_this_game && self.contest.is_over() && self.offer == Some(side),
            ActKind::Decline => is_this_game && self.declined == Some(!side),
            ActKind::Join => true,
            ActKind::FreeSeat => side == Side::Red && !self.has_guest(),
            ActKind::Withdraw => self.is_withdrawn,
        }
    }

    fn carry_out(&mut self, side: Side, act: &Act, now: Moment) -> Result<(), Denial> {
        let is_over = self.contest.is_over();
        let is_same_board = act.ply == self.contest.line.len();
        let is_offered = self.offer == Some(!side);
        let is_unanswered = side == Side::Red && self.round == 0 && !both_have_moved(&self.contest) && !is_over;
        match &act.kind {
            _ if act.round != self.round || self.is_withdrawn => return Err(Denial::Stale),
            ActKind::Move(name) if !is_over && is_same_board => self.play(side, name, act.thought, now)?,
            ActKind::Swap if self.mover() == Some(side) => self.swap(side)?,
            ActKind::Resign if !is_over => self.end(Ruling::Resigned(side), now),
            ActKind::Draw if !is_over && is_offered => self.end(Ruling::Agreed, now),
            ActKind::Draw if !is_over && is_same_board => self.make_offer(side),
            ActKind::Rematch if is_over && is_offered => self.begin_next_game(),
            ActKind::Rematch if is_over => self.make_offer(side),
            // An answer to an offer of a draw is no answer to a later one of a rematch.
            ActKind::Decline if is_offered && (is_same_board || !is_over) => self.decline(),
            ActKind::FreeSeat if is_unanswered => {
                self.guest = None;
                self.offer = None;
                self.last_acts[Side::Yellow as usize] = 0;
            }
            ActKind::Withdraw if is_unanswered && !self.has_guest() => self.is_withdrawn = true,
            _ => return Err(Denial::Stale),
        }
        Ok(())
    }

    /// A move turns down the other side's offer.
    fn play(&mut self, side: Side, name: &str, thought: Option<u64>, now: Moment) -> Result<(), Denial> {
        if side != self.contest.side_to_move() {
            return Err(Denial::NotYourTurn);
        }
        let aim = self.contest.game().parse_move(name).map_err(|_| Denial::Illegal)?;
        let cell = self.contest.resolve(aim).map_err(|_| Denial::Illegal)?;
        if let Some(clock) = &mut self.clock
            && let Err(OutOfTime) = clock.press(side, thought, now.uptime)
        {
            self.end(Ruling::OutOfTime(side), now);
            return Err(Denial::Stale);
        }
        self.contest.line.push(cell);
        self.started.get_or_insert(now.date);
        if self.contest.is_over() {
            self.clear_offers();
        } else if self.offer == Some(!side) {
            self.decline();
        }
        Ok(())
    }

    /// No clock runs this early.
    fn swap(&mut self, side: Side) -> Result<(), Denial> {
        self.contest.swap().map_err(|_| Denial::Illegal)?;
        if self.offer == Some(!side) {
            self.decline();
        }
        Ok(())
    }

    fn make_offer(&mut self, side: Side) {
        self.offer = Some(side);
        self.declined = None;
    }

    fn decline(&mut self) {
        self.declined = self.offer.take();
    }

    fn clear_offers(&mut self) {
        self.offer = None;
        self.declined = None;
    }

    fn end(&mut self, ruling: Ruling, now: Moment) {
        if let Some(clock) = &mut self.clock {
            clock.stop(self.contest.side_to_move(), now.uptime);
        }
        self.contest.ruling = Some(ruling);
        self.clear_offers();
    }

    fn begin_next_game(&mut self) {
        self.earlier = self.score();
        self.round += 1;
        self.contest = Contest::new(self.contest.game(), !self.contest.opener());
        self.clock = self.clock.map(|clock| Clock::new(clock.control));
        self.started = None;
        self.clear_offers();
    }

    fn score(&self) -> [u32; 3] {
        let mut score = self.earlier;
        if self.contest.is_over() && both_have_moved(&self.contest) {
            score[self.contest.winner().map_or(2, |side| side as usize)] += 1;
        }
        score
    }

    pub fn state(&self, secret: SecretHash, attendance: &Attendance, now: Moment) -> State {
        let (you, mover) = (self.seat_of(secret), self.mover());
        State {
            serial: self.serial,
            round: self.round,
            contest: self.contest.clone(),
            you,
            is_your_turn: you.is_some() && you == mover && !self.is_withdrawn,
            has_guest: self.has_guest(),
            present: attendance.present(self),
            at_board: attendance.at_board(self, now),
            clock: self.clock.map(|clock| clock.face(mover, now)),
            offer: self.offer,
            declined: self.declined,
            acknowledged: you.map_or(0, |side| self.last_acts[side as usize]),
            score: self.score(),
            started: self.started,
            is_withdrawn: self.is_withdrawn,
        }
    }
}
