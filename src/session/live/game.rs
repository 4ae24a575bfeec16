//! One live game: what the server last said, what has yet to reach it, and what the player may do.

use super::{Invitation, LiveNews};
use crate::archive::{self, GameId, Results, Scene, Ticket};
use crate::connection::{Outage, Subscription};
use crate::protocol::{Act, ActKind, Denial, State};
use crate::rules::{Cell, Contest, Game, MoveError, Side};
use crate::session::{Context, Event, Refusal, Remark};

const MINUTE: u64 = 60_000;
const DAY: u64 = 24 * 60 * MINUTE;
/// For so long after a game's end, the friend may well offer a rematch.
const AFTERMATH: u64 = 10 * MINUTE;
/// No server keeps a room for longer than this without a change.
const ROOM_LIFE: u64 = 31 * DAY;
/// The player is told once a game when their clock passes each of these, in milliseconds.
const TIME_MARKS: [u64; 2] = [SHORT_OF_TIME, 10_000];
pub const SHORT_OF_TIME: u64 = 30_000;

pub struct LiveGame {
    id: GameId,
    pub ticket: Ticket,
    /// What the server has, and the player's own move if it has yet to get there.
    pub shown: Scene,
    pub connection: ConnectionState,
    /// When the ticket's state came, if that was in this run.
    pub(super) heard_at: Option<u64>,
    /// When the player learned that it is their move.
    pub(super) turn_began: u64,
    /// The id of the last act that was done or denied.
    pub(super) answered: u64,
    pub(super) told: Told,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionState {
    Connecting,
    Up,
    /// It is still being tried.
    Failing(Outage),
}

/// What the player has been told, so that it is said once, and its end is said too.
#[derive(Default)]
pub struct Told {
    pub introduction: bool,
    pub outage: bool,
    pub delay: bool,
    pub not_understood: bool,
    /// How many of [`TIME_MARKS`].
    pub time_marks: usize,
}

impl LiveGame {
    pub(super) fn new(ticket: Ticket, likely_game: Game) -> Self {
        let game = ticket.terms.map_or(likely_game, |terms| terms.game);
        let mut live = Self {
            id: ticket.id(),
            ticket,
            shown: Scene { contest: Contest::new(game, Side::Red), players: Ticket::WATCHED },
            connection: ConnectionState::Connecting,
            heard_at: None,
            turn_began: 0,
            answered: 0,
            told: Told::default(),
        };
        live.redraw();
        live
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn invitation(&self) -> Invitation {
        Invitation { server: self.ticket.server.clone(), room: self.ticket.room.clone() }
    }

    pub fn state(&self) -> Option<&State> {
        self.ticket.seen.as_ref()
    }

    /// By the server's word.
    pub fn is_over(&self) -> bool {
        self.state().is_some_and(|state| state.contest.is_over())
    }

    /// Whether the player has a seat in a game that is not over, with or without a friend in the other.
    pub fn is_going_on(&self) -> bool {
        let is_open = |state: &State| state.you.is_some() && !state.contest.is_over() && !state.is_withdrawn;
        self.state().is_some_and(is_open) && !self.ticket.is_missing
    }

    /// Whether its invitation was withdrawn, or its room has gone.
    pub fn is_abandoned(&self) -> bool {
        self.ticket.is_missing || self.state().is_some_and(|state| state.is_withdrawn)
    }

    pub fn is_being_played(&self) -> bool {
        self.is_going_on() && self.state().is_some_and(|state| state.has_guest)
    }

    /// Whether advice could still change its result. A room that went missing only lately may well come back.
    pub(super) fn is_undecided(&self) -> bool {
        let may_go_on = !self.ticket.is_missing || archive::now().saturating_sub(self.ticket.touched) < DAY;
        may_go_on && self.state().is_none_or(|state| !state.contest.is_over() && !state.is_withdrawn)
    }

    /// In milliseconds since 1970.
    pub(super) fn began(&self) -> u64 {
        self.state().and_then(|state| state.started).unwrap_or(self.ticket.made)
    }

    pub(super) fn may_have_news(&self, date: u64) -> bool {
        let life = match self.state() {
            _ if !self.ticket.has_claim() => return false,
            _ if !self.ticket.unsent.is_empty() => ROOM_LIFE,
            Some(state) if state.is_withdrawn => return false,
            Some(state) if state.contest.is_over() && state.offer.is_none() => AFTERMATH,
            // Only the server can say that a room has gone.
            _ if self.is_going_on() => return true,
            _ => ROOM_LIFE,
        };
        date.saturating_sub(self.ticket.touched) < life
    }

    pub(super) fn is_sending(&self) -> bool {
        !self.ticket.unsent.is_empty() && !matches!(self.connection, ConnectionState::Failing(_))
    }

    /// Whether the server has answered all that it has been asked, or cannot.
    pub fn is_settled(&self) -> bool {
        self.connection != ConnectionState::Connecting && (!self.is_sending() || self.told.delay)
    }

    pub fn is_unsent(&self, kind: &ActKind) -> bool {
        self.ticket.unsent.iter().any(|act| act.kind == *kind)
    }

    /// Where the player's move is drawn, while the server does not have it.
    pub fn unsent_move(&self) -> Option<Cell> {
        self.shown.line.moves().get(self.state()?.contest.line.len()).copied()
    }

    pub fn score(&self) -> Results {
        let [red, yellow, draws] = self.state().map_or([0; 3], |state| state.score);
        match archive::leading_side(self.shown.players) {
            Side::Red => Results { wins: red, draws, losses: yellow },
            Side::Yellow => Results { wins: yellow, draws, losses: red },
        }
    }

    /// In milliseconds. Out of touch, a clock that was running is taken to run on, as the real one does.
    pub fn time_left(&self, side: Side, time: u64) -> Option<u64> {
        let (clock, heard_at) = (self.state()?.clock?, self.heard_at?);
        let spent = if clock.running == Some(side) { time.saturating_sub(heard_at) } else { 0 };
        Some(clock.left[side as usize].saturating_sub(spent))
    }

    /// The player's own time, while it runs and they have yet to move.
    fn own_running_time(&self, time: u64) -> Option<u64> {
        let own = self.ticket.side()?;
        let is_running = self.state()?.running_clock() == Some(own) && self.unsent_move().is_none();
        // With no server in reach, nobody knows whether it does, and nothing could be sent.
        if is_running && !matches!(self.connection, ConnectionState::Failing(_)) {
            self.time_left(own, time)
        } else {
            None
        }
    }

    pub(super) fn next_warning(&self, time: u64) -> Option<u64> {
        Some(self.own_running_time(time)?.saturating_sub(*TIME_MARKS.get(self.told.time_marks)?))
    }

    /// The time left, if it has passed a further mark.
    pub(super) fn take_warning(&mut self, time: u64) -> Option<u64> {
        let left = self.own_running_time(time)?;
        let passed = TIME_MARKS.iter().filter(|&&mark| left <= mark).count();
        if passed <= self.told.time_marks {
            return None;
        }
        self.told.time_marks = passed;
        Some(left)
    }

    pub(super) fn subscription(&self, is_at_board: bool) -> Subscription {
        let Ticket { secret, terms, unsent, .. } = &self.ticket;
        let url = self.invitation().socket_url();
        Subscription { url, secret: secret.clone(), terms: *terms, unsent: unsent.clone(), is_at_board }
    }

    fn check_seat(&self) -> Result<(&State, Side), Refusal> {
        let state = self.state().ok_or(Refusal::NotConnected)?;
        match state.you {
            _ if state.is_withdrawn || self.is_unsent(&ActKind::Withdraw) => Err(Refusal::Withdrawn),
            Some(side) => Ok((state, side)),
            None if state.is_open() => Err(Refusal::NotJoined),
            None => Err(Refusal::Denied(Denial::NotSeated)),
        }
    }

    fn is_to_move(&self, side: Side) -> bool {
        side == self.shown.side_to_move() && !self.is_unsent(&ActKind::Swap)
    }

    pub(in crate::session) fn resolve(&self, aim: Cell) -> Result<Cell, Refusal> {
        let (_, side) = self.check_seat()?;
        if self.is_unsent(&ActKind::Resign) {
            Err(MoveError::GameOver.into())
        } else if self.is_to_move(side) || self.shown.is_over() {
            Ok(self.shown.resolve(aim)?)
        } else {
            Err(Refusal::Denied(Denial::NotYourTurn))
        }
    }

    /// Why the server would not do this.
    pub fn check_act(&self, kind: &ActKind) -> Result<(), Refusal> {
        if *kind == ActKind::Join {
            return match self.state() {
                Some(state) if state.you.is_some() => Err(Refusal::AlreadySeated),
                Some(state) if state.is_withdrawn => Err(Refusal::Withdrawn),
                Some(state) if !state.is_open() => Err(Refusal::Denied(Denial::SeatTaken)),
                Some(_) => Ok(()),
                None => Err(Refusal::NotConnected),
            };
        }
        let (state, own) = self.check_seat()?;
        let is_over = self.shown.is_over() || self.is_unsent(&ActKind::Resign);
        match kind {
            ActKind::Resign | ActKind::Draw | ActKind::Rematch if !state.has_guest => Err(Refusal::NoGuestYet),
            ActKind::Resign | ActKind::Draw if is_over => Err(MoveError::GameOver.into()),
            ActKind::Swap if self.shown.may_swap() && !self.is_to_move(own) => {
                Err(Refusal::Denied(Denial::NotYourTurn))
            }
            ActKind::Swap => Ok(self.shown.contest.clone().swap()?),
            ActKind::Rematch if !self.is_over() => Err(Refusal::GameGoesOn),
            ActKind::Draw | ActKind::Rematch if state.offer == Some(own) => Err(Refusal::OfferStands),
            ActKind::Decline if self.friends_offer().is_none() => Err(Refusal::NoOffer),
            ActKind::FreeSeat if own != Side::Red || !state.can_free_seat() => Err(Refusal::CannotFreeSeat),
            ActKind::Withdraw if !state.is_open() => Err(Refusal::CannotWithdraw),
            _ => Ok(()),
        }
    }

    /// A legal move on the player's own turn.
    pub(super) fn play(&mut self, context: &mut Context, cell: Cell, time: u64) {
        let (kind, side) = (ActKind::Move(self.shown.game().move_name(cell)), self.shown.side_to_move());
        let thought = self.heard_at.map(|_| time.saturating_sub(self.turn_began));
        self.queue(context, kind, thought);
        context.events.push(Event::Moved(cell, side));
        context.say(Remark::PlayedUnsent(self.shown.clone()));
        self.tell_if_delayed(context);
    }

    /// Asking twice for what is still on its way is asking once.
    pub(super) fn act(&mut self, context: &mut Context, kind: ActKind) -> Result<(), Refusal> {
        if self.is_unsent(&kind) {
            context.say(Remark::Live(LiveNews::Unsent(kind)));
            return Ok(());
        }
        self.check_act(&kind)?;
        self.queue(context, kind, None);
        self.tell_if_delayed(context);
        Ok(())
    }

    /// For a link that was opened by hand. Only the server knows whether the seat is free by now.
    pub(super) fn join(&mut self, context: &mut Context) {
        self.queue(context, ActKind::Join, None);
    }

    fn tell_if_delayed(&mut self, context: &mut Context) {
        if self.connection != ConnectionState::Up && self.told.introduction {
            self.tell_of_delay(context);
        }
    }

    fn queue(&mut self, context: &mut Context, kind: ActKind, thought: Option<u64>) {
        // The date keeps the acts of two windows in order.
        let last = self.ticket.unsent.last().and_then(|act| act.id).unwrap_or(0);
        let acknowledged = self.state().map_or(0, |state| state.acknowledged);
        let id = archive::now().max(last.max(acknowledged).max(self.answered) + 1);
        let (round, ply) = (self.state().map_or(0, |state| state.round), self.shown.line.len());
        self.ticket.unsent.push(Act { id: Some(id), round, ply, kind, thought });
        self.redraw();
        self.save(context);
    }

    /// Whichever window is still open sends them.
    pub(super) fn adopt_unsent(&mut self, theirs: &Ticket) {
        let known = self.ticket.unsent.last().and_then(|act| act.id).unwrap_or(0).max(self.answered);
        self.ticket.unsent.extend(theirs.unsent.iter().filter(|act| act.id > Some(known)).cloned());
        self.redraw();
    }

    pub(super) fn save(&self, context: &mut Context) {
        context.archive.tickets.keep(self.ticket.clone(), &mut context.archive.games);
    }

    pub(super) fn redraw(&mut self) {
        let (Some(mut scene), Some(state)) = (self.ticket.scene(), self.state()) else { return };
        for act in &self.ticket.unsent {
            if let ActKind::Move(name) = &act.kind
                && state.is_your_turn
                && (act.round, act.ply) == (state.round, scene.line.len())
                && let Ok(aim) = scene.game().parse_move(name)
            {
                scene.contest.play(aim).ok();
            }
        }
        self.shown = scene;
    }
}
