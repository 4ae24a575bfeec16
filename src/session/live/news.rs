//! What has changed in a room between one state and the next.

use super::{Connection, Live};
use crate::archive::Scene;
use crate::protocol::{State, TimeControl};
use crate::rules::Side;
use crate::session::{Context, Event, Link, Remark};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LiveNews {
    /// The second seat is free, and this link leads to it.
    Invited(String),
    Entered(Scene, Option<TimeControl>),
    Unreachable(Outage),
    Reconnected,
    Joined,
    /// Somebody came or went. With no side, it is the player's friend.
    Presence(Option<Side>, bool),
    /// Of a rematch if the game is over, and otherwise of a draw.
    Offer {
        by: Option<Side>,
        is_own: bool,
        is_over: bool,
    },
    /// The player's own milliseconds.
    TimeLeft(u64),
    /// For `status`.
    Standing {
        connection: Connection,
        is_friend_here: Option<bool>,
        awaits_guest: bool,
        clocks: Option<[u64; 2]>,
    },
}

/// Why the server at an address is of no use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outage {
    Silent(String),
    Distrusted(String),
}

impl Live {
    pub(super) fn tell(&self, context: &mut Context, last: Option<&State>, before: &Scene, was_down: bool) {
        let Some(state) = self.state() else { return };
        let say = |context: &mut Context, news| context.say(Remark::Live(news));
        let named = |side: Side| state.you.is_none().then_some(side);
        match last {
            None if !state.has_guest && state.you.is_some() => self.hand_out_link(context),
            None => say(context, LiveNews::Entered(self.shown.clone(), state.clock.map(|clock| clock.control))),
            Some(last) if last.round != state.round => {
                context.events.extend([Event::Cleared, Event::Said(Remark::NewGame(self.shown.clone()))])
            }
            Some(_) => {
                context.events.extend(was_down.then_some(Event::Said(Remark::Live(LiveNews::Reconnected))));
                self.tell_of_board(context, before);
            }
        }
        for side in Side::BOTH.into_iter().filter(|&side| Some(side) != state.you) {
            let (was_here, is_here) =
                (last.is_none_or(|last| last.present[side as usize]), state.present[side as usize]);
            if last.is_some_and(|last| !last.has_guest) && state.has_guest {
                say(context, LiveNews::Joined);
            } else if was_here != is_here && state.has_guest {
                say(context, LiveNews::Presence(named(side), is_here));
            }
        }
        if let Some(side) = state.offer.filter(|_| last.is_none_or(|last| last.offer != state.offer)) {
            say(context, LiveNews::Offer { by: named(side), is_own: Some(side) == state.you, is_over: self.is_over() });
        }
        let is_new_turn = state.is_your_turn && self.shown.line != before.line;
        let time = self.running_clock().filter(|_| is_new_turn).and_then(|side| self.time_left(side));
        context.events.extend(time.map(|left| Event::Spoken(Remark::Live(LiveNews::TimeLeft(left)))));
    }

    fn hand_out_link(&self, context: &mut Context) {
        context.events.extend(Link::is_local(&self.ticket.server).then_some(Event::Said(Remark::RoomIsLocal)));
        context.say(Remark::Live(LiveNews::Invited(self.invitation().link())));
    }

    pub fn standing(&self) -> LiveNews {
        let [red, yellow] = Side::BOTH.map(|side| self.time_left(side));
        LiveNews::Standing {
            connection: self.connection,
            is_friend_here: self.state().zip(self.side()).map(|(state, own)| state.present[!own as usize]),
            awaits_guest: self.awaits_guest(),
            clocks: red.zip(yellow).map(Into::into),
        }
    }
}
