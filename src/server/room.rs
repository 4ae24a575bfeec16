//! One room's games, as the judge sees them. Times are milliseconds of the server's own clock.

use crate::protocol::{Act, ActKind, ClockFace, Denial, State, Terms, TimeControl};
use crate::rules::{Contest, Ruling, Side};
use serde::{Deserialize, Serialize};

/// The clocks start once each side has moved, so nobody is charged for waiting for a friend.
const FREE_MOVES: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    serial: u64,
    round: u32,
    contest: Contest,
    /// The hashes of the two secrets.
    host: String,
    guest: Option<String>,
    guest_has_acted: bool,
    clock: Option<Clock>,
    offer: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Clock {
    control: TimeControl,
    /// What each side had at `since`.
    left: [u64; 2],
    since: u64,
}

impl Clock {
    fn new(control: TimeControl) -> Self {
        Self { control, left: [1000 * u64::from(control.seconds); 2], since: 0 }
    }
}

impl Room {
    pub fn new(Terms { game, clock }: Terms, host: String) -> Self {
        let (contest, clock) = (Contest::new(game, Side::Red), clock.map(Clock::new));
        Self { serial: 0, round: 0, contest, host, guest: None, guest_has_acted: false, clock, offer: None }
    }

    pub fn seat_of(&self, key: &str) -> Option<Side> {
        (self.host == key).then_some(Side::Red).or((self.guest.as_deref() == Some(key)).then_some(Side::Yellow))
    }

    pub fn has_guest(&self) -> bool {
        self.guest.is_some()
    }

    /// A visitor who has gone without doing anything may have been a program that previews links.
    pub fn seated(&self, key: &str, is_guest_present: bool) -> Option<Self> {
        let is_free = !self.guest_has_acted && !is_guest_present && self.seat_of(key).is_none();
        is_free.then(|| Self { serial: self.serial + 1, guest: Some(key.into()), ..self.clone() })
    }

    fn running(&self) -> Option<Side> {
        (self.contest.line.len() >= FREE_MOVES && !self.contest.is_over()).then(|| self.contest.side_to_move())
    }

    /// When a flag will fall.
    pub fn deadline(&self) -> Option<u64> {
        self.clock.zip(self.running()).map(|(clock, side)| clock.since + clock.left[side as usize])
    }

    fn clock_at(&self, now: u64) -> Option<Clock> {
        let mut clock = self.clock?;
        if let Some(side) = self.running() {
            clock.left[side as usize] = clock.left[side as usize].saturating_sub(now.saturating_sub(clock.since));
        }
        Some(Clock { since: now.max(clock.since), ..clock })
    }

    fn next(&self, now: u64) -> Self {
        Self { serial: self.serial + 1, clock: self.clock_at(now), ..self.clone() }
    }

    /// The room once the flag has fallen, if it has.
    pub fn flagged(&self, now: u64) -> Option<Self> {
        let mut room = self.deadline().filter(|&deadline| now >= deadline).map(|_| self.next(now))?;
        room.end(Ruling::OutOfTime(self.contest.side_to_move()));
        Some(room)
    }

    fn end(&mut self, ruling: Ruling) {
        (self.contest.ruling, self.offer) = (Some(ruling), None);
    }

    /// None if the act has been done already.
    pub fn after(&self, side: Side, Act { round, ply, deed }: &Act, now: u64) -> Result<Option<Self>, Denial> {
        let (game, moves) = (self.contest.game(), self.contest.line.moves());
        let is_repeat = match deed {
            ActKind::Move(name) => moves
                .get(*ply)
                .is_some_and(|&cell| game.move_name(cell) == *name && self.contest.first.after(*ply) == side),
            ActKind::Resign => self.contest.ruling == Some(Ruling::Resigned(side)),
            ActKind::Draw | ActKind::Rematch => self.offer == Some(side),
        };
        let is_timely =
            self.contest.is_over() == (*deed == ActKind::Rematch) && (*ply == moves.len() || *deed == ActKind::Resign);
        if *round != self.round || !(is_timely || is_repeat) {
            return Err(Denial::Stale);
        } else if is_repeat {
            return Ok(None);
        }
        let mut room = self.next(now);
        room.guest_has_acted |= side == Side::Yellow;
        match deed {
            ActKind::Move(name) => room.play(side, name)?,
            ActKind::Resign => room.end(Ruling::Resigned(side)),
            ActKind::Draw | ActKind::Rematch if self.offer.is_none() => room.offer = Some(side),
            ActKind::Draw => room.end(Ruling::Agreed),
            ActKind::Rematch => {
                (room.round, room.contest) = (self.round + 1, Contest::new(game, !self.contest.first));
                (room.clock, room.offer) = (self.clock.map(|clock| Clock::new(clock.control)), None);
            }
        }
        Ok(Some(room))
    }

    /// A move turns down the other side's offer.
    fn play(&mut self, side: Side, name: &str) -> Result<(), Denial> {
        if side != self.contest.side_to_move() {
            return Err(Denial::NotYourTurn);
        }
        let was_running = self.running().is_some();
        self.contest.game().parse_move(name).and_then(|aim| self.contest.play(aim)).map_err(|_| Denial::Illegal)?;
        self.offer = self.offer.filter(|&offerer| offerer == side && !self.contest.is_over());
        if let Some(clock) = self.clock.as_mut().filter(|_| was_running) {
            clock.left[side as usize] += 1000 * u64::from(clock.control.increment);
        }
        Ok(())
    }

    pub fn state(&self, you: Option<Side>, present: [bool; 2], now: u64) -> State {
        State {
            serial: self.serial,
            round: self.round,
            contest: self.contest.clone(),
            you,
            is_your_turn: !self.contest.is_over() && you == Some(self.contest.side_to_move()),
            has_guest: self.has_guest(),
            present,
            clock: self.clock_at(now).map(|Clock { control, left, .. }| ClockFace {
                control,
                left,
                running: self.running(),
            }),
            offer: self.offer,
        }
    }
}
