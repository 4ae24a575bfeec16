//! How a live game stands, for the screen and for the ear.

use super::{ConnectionState, LiveGame};
use crate::archive::Scene;
use crate::protocol::{ActKind, State, TimeControl};
use crate::rules::Side;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveSummary {
    pub scene: Scene,
    pub connection: ConnectionState,
    /// When the invitation was made or opened.
    pub made: u64,
    /// None for a watcher.
    pub friend: Option<Whereabouts>,
    pub is_open: bool,
    pub is_withdrawn: bool,
    pub control: Option<TimeControl>,
    pub clock: Option<ClockReading>,
    pub friends_offer: Option<Offer>,
    pub unsent: Option<ActKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    NotJoined,
    AtBoard,
    /// Connected, but at something else.
    Elsewhere,
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockReading {
    pub you: Option<Side>,
    /// Red's and Yellow's milliseconds.
    pub left: [u64; 2],
    pub waits_to_start: bool,
    pub waits_for_server: bool,
    /// No server answers, so it may or may not be running.
    pub is_guessed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Draw,
    Rematch,
}

/// Why a game waits for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Offer(Offer),
    YourMove,
    /// The friend is at the board, and the game has yet to get going.
    FriendWaits,
}

impl Offer {
    /// What can be offered in this state.
    pub fn of(state: &State) -> Self {
        if state.contest.is_over() { Self::Rematch } else { Self::Draw }
    }

    /// The act that makes it, or accepts it.
    pub fn act(self) -> ActKind {
        match self {
            Self::Draw => ActKind::Draw,
            Self::Rematch => ActKind::Rematch,
        }
    }
}

impl Whereabouts {
    pub fn of(side: Side, state: &State) -> Self {
        if side == Side::Yellow && !state.has_guest {
            Self::NotJoined
        } else if state.at_board[side as usize] {
            Self::AtBoard
        } else if state.present[side as usize] {
            Self::Elsewhere
        } else {
            Self::Away
        }
    }
}

impl LiveGame {
    /// One that the player has yet to answer. A move is an answer too.
    pub fn friends_offer(&self) -> Option<Offer> {
        let state = self.state()?;
        let is_unanswered = state.offer == Some(!state.you?) && self.ticket.unsent.is_empty();
        (is_unanswered && !self.ticket.is_missing).then(|| Offer::of(state))
    }

    pub fn call(&self) -> Option<Call> {
        if let Some(offer) = self.friends_offer() {
            return Some(Call::Offer(offer));
        }
        let (state, own) = (self.state()?, self.ticket.side()?);
        if !self.is_being_played() {
            None
        } else if state.is_your_turn && self.ticket.unsent.is_empty() {
            Some(Call::YourMove)
        } else if self.connection == ConnectionState::Up && state.waits_for(own) {
            Some(Call::FriendWaits)
        } else {
            None
        }
    }

    pub fn clock(&self, time: u64) -> Option<ClockReading> {
        let state = self.state()?;
        let (face, goes_on) = (state.clock?, !state.contest.is_over());
        Some(ClockReading {
            you: state.you,
            left: [self.time_left(Side::Red, time)?, self.time_left(Side::Yellow, time)?],
            is_guessed: goes_on && matches!(self.connection, ConnectionState::Failing(_)),
            waits_to_start: goes_on && !face.has_started,
            waits_for_server: goes_on && face.has_started && face.running.is_none(),
        })
    }

    pub fn summary(&self, time: u64) -> LiveSummary {
        let state = self.state();
        LiveSummary {
            scene: self.shown.clone(),
            connection: self.connection,
            made: self.ticket.made,
            friend: state.and_then(|state| Some(Whereabouts::of(!state.you?, state))),
            is_open: state.is_some_and(State::is_open),
            is_withdrawn: state.is_some_and(|state| state.is_withdrawn),
            control: state.and_then(|state| Some(state.clock?.control)),
            clock: self.clock(time),
            friends_offer: self.friends_offer(),
            unsent: self.ticket.unsent.first().map(|act| act.kind.clone()),
        }
    }
}
