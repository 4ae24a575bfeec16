//! A game with a friend, through a server. It does no input or output: signals come in, and texts go out.

mod address;
mod news;

pub use address::{Invitation, page_address};
pub use news::{LiveNews, Outage};

use super::{Context, Done, Ending, Event, Refusal, Remark};
use crate::archive::{Player, Players, Scene, Ticket, now};
use crate::protocol::{Act, ActKind, Denial, Reply, Request, Signal, State, VERSION, Wish, to_text};
use crate::rules::{Cell, Contest, Game, Side};

pub struct Live {
    pub ticket: Ticket,
    /// What the server has, and the player's own move if it has yet to get there.
    pub shown: Scene,
    pub connection: Connection,
    /// The server's last word in this run, and when it came.
    pub(super) last: Option<(State, u64)>,
    outgoing: Vec<String>,
    awaits_answer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    /// For the first time in this run.
    Trying,
    Up,
    Down,
}

/// The room is not there for this player, so there is nothing to stay for.
pub struct Gone(pub Refusal);

const WATCHING: Players = Players { red: Player::Friend, yellow: Player::Friend };

impl Live {
    /// Until the server answers, a room that has never been seen shows an empty board of `game`.
    pub fn new(ticket: Ticket, game: Game) -> Self {
        let shown = Scene { contest: Contest::new(game, Side::Red), players: WATCHING };
        let mut live = Self {
            ticket,
            shown,
            connection: Connection::Trying,
            last: None,
            outgoing: Vec::new(),
            awaits_answer: false,
        };
        live.redraw();
        live
    }

    pub fn invitation(&self) -> Invitation {
        Invitation { server: self.ticket.server.clone(), room: self.ticket.room.clone() }
    }

    /// The first message of a connection.
    pub fn greeting(&self) -> String {
        to_text(&Request::Hello { version: VERSION, secret: self.ticket.secret.clone(), wish: self.ticket.wish })
    }

    pub fn state(&self) -> Option<&State> {
        self.last.as_ref().map(|(state, _)| state)
    }

    pub fn side(&self) -> Option<Side> {
        self.shown.players.lone_human()
    }

    /// By the server's word.
    pub fn is_over(&self) -> bool {
        self.ticket.seen.as_ref().is_some_and(|(_, scene)| scene.is_over())
    }

    pub fn awaits_guest(&self) -> bool {
        self.state().is_some_and(|state| !state.has_guest)
    }

    /// Whether the server has answered all that it has been asked, or cannot.
    pub fn is_settled(&self) -> bool {
        self.connection == Connection::Down
            || (self.connection == Connection::Up && !self.awaits_answer && self.ticket.pending.is_none())
    }

    /// In milliseconds. A clock stands while there is no telling whether the server is running.
    pub fn time_left(&self, side: Side) -> Option<u64> {
        let (state, heard) = self.last.as_ref()?;
        let spent = if self.running_clock() == Some(side) { now().saturating_sub(*heard) } else { 0 };
        Some(state.clock?.left[side as usize].saturating_sub(spent))
    }

    pub fn running_clock(&self) -> Option<Side> {
        self.state()?.clock?.running.filter(|_| self.connection == Connection::Up)
    }

    pub(super) fn take_outgoing(&mut self) -> Vec<String> {
        std::mem::take(&mut self.outgoing)
    }

    pub(super) fn check_seat(&self) -> Result<Side, Refusal> {
        self.side().ok_or(if self.ticket.seen.is_some() {
            Refusal::Denied(Denial::NotSeated)
        } else {
            Refusal::NotConnected
        })
    }

    fn act(&self, deed: ActKind) -> Act {
        Act { round: self.ticket.seen.as_ref().map_or(0, |&(round, _)| round), ply: self.shown.line.len(), deed }
    }

    /// A legal move on the player's own turn. Without a connection, it waits for one.
    pub(super) fn play(&mut self, context: &mut Context, cell: Cell) {
        let act = self.act(ActKind::Move(self.shown.game().move_name(cell)));
        if self.connection == Connection::Up {
            self.outgoing.push(to_text(&Request::Act(act.clone())));
        }
        self.ticket.pending = Some(act);
        self.redraw();
        context.archive.keep_ticket(self.ticket.clone());
        context.report_move(self.shown.clone(), Remark::Played);
    }

    pub(super) fn propose(&mut self, deed: ActKind) -> Done {
        let side = self.check_seat()?;
        match (&deed, self.shown.is_over()) {
            (ActKind::Rematch, false) => return Err(Refusal::GameGoesOn),
            (ActKind::Resign | ActKind::Draw, true) => return Err(crate::rules::MoveError::GameOver.into()),
            _ if self.connection != Connection::Up => return Err(Refusal::NotConnected),
            (ActKind::Draw | ActKind::Rematch, _) if self.state().is_some_and(|state| state.offer == Some(side)) => {
                return Err(Refusal::OfferStands);
            }
            _ => {}
        }
        self.outgoing.push(to_text(&Request::Act(self.act(deed))));
        self.awaits_answer = true;
        Ok(())
    }

    pub(super) fn hear(&mut self, context: &mut Context, signal: Signal) -> Result<(), Gone> {
        match signal {
            Signal::Opened => self.outgoing = vec![self.greeting()],
            Signal::Closed => self.lose_connection(context, Outage::Silent(self.ticket.server.clone()))?,
            Signal::Distrusted => self.lose_connection(context, Outage::Distrusted(self.ticket.server.clone()))?,
            Signal::Heard(text, when) => {
                match serde_json::from_str(&text).unwrap_or(Reply::Denied { reason: Denial::Version }) {
                    Reply::State(state) => self.take_state(context, state, when),
                    Reply::Denied { reason } => self.take_denial(context, reason)?,
                    Reply::Beat => {}
                }
            }
        }
        Ok(())
    }

    fn lose_connection(&mut self, context: &mut Context, outage: Outage) -> Result<(), Gone> {
        if matches!(self.ticket.wish, Wish::Invite(_)) {
            return Err(Gone(Refusal::NoServer(outage)));
        } else if std::mem::replace(&mut self.connection, Connection::Down) != Connection::Down {
            context.say(Remark::Live(LiveNews::Unreachable(outage)));
        }
        Ok(())
    }

    fn take_denial(&mut self, context: &mut Context, reason: Denial) -> Result<(), Gone> {
        if matches!(reason, Denial::NoSuchRoom | Denial::Version) || self.ticket.seen.is_none() {
            return Err(Gone(Refusal::Denied(reason)));
        } else if self.connection == Connection::Up {
            (self.awaits_answer, self.ticket.pending) = (false, None);
            self.redraw();
            context.archive.keep_ticket(self.ticket.clone());
        }
        context.events.extend((self.connection != Connection::Down).then_some(Event::Refused(Refusal::Denied(reason))));
        Ok(())
    }

    fn take_state(&mut self, context: &mut Context, state: State, when: u64) {
        let was = std::mem::replace(&mut self.connection, Connection::Up);
        if was == Connection::Up && self.state().is_some_and(|last| state.serial < last.serial) {
            return;
        }
        let players = state.you.map_or(WATCHING, |side| Players::against(side, Player::Friend));
        let (seen, before) =
            (Some((state.round, Scene { contest: state.contest.clone(), players })), self.shown.clone());
        if seen != self.ticket.seen {
            self.ticket.touched = now();
        }
        (self.ticket.seen, self.ticket.wish, self.awaits_answer) = (seen, Wish::Return, false);
        self.ticket
            .pending
            .take_if(|act| !state.is_your_turn || (act.round, act.ply) != (state.round, state.contest.line.len()));
        self.outgoing.extend(
            self.ticket.pending.clone().filter(|_| was != Connection::Up).map(|act| to_text(&Request::Act(act))),
        );
        self.redraw();
        context.archive.keep_ticket(self.ticket.clone());
        let last = self.last.replace((state, when)).map(|(last, _)| last);
        self.tell(context, last.as_ref(), &before, was == Connection::Down);
    }

    fn redraw(&mut self) {
        let Some((_, seen)) = &self.ticket.seen else { return };
        self.shown = seen.clone();
        if let Some(Act { deed: ActKind::Move(name), .. }) = &self.ticket.pending {
            seen.game().parse_move(name).and_then(|aim| self.shown.contest.play(aim)).ok();
        }
    }

    fn tell_of_board(&self, context: &mut Context, before: &Scene) {
        let scene = &self.shown;
        if scene.line.len() == before.line.len() + 1 && scene.continues(before) && scene.ruling.is_none() {
            context.report_move(scene.clone(), Remark::Played);
        } else if scene.contest != before.contest {
            context.say(if scene.line == before.line {
                Remark::Result(scene.clone())
            } else {
                Remark::CaughtUp(scene.clone())
            });
            context.events.extend(Ending::of(scene).map(Event::Ended));
        }
    }
}
