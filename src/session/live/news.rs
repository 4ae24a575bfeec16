//! Taking in what a connection reports, and telling the player what is new in it.

use super::{ClockReading, ConnectionState, LiveGame, LiveSummary, Offer};
use crate::archive::{self, Scene};
use crate::connection::{Outage, Update};
use crate::protocol::{Act, ActKind, Denial, State};
use crate::rules::Side;
use crate::session::{Context, Ending, Event, Link, Prompt, Refusal, Remark};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LiveNews {
    /// The second seat is free, and this link leads to it.
    Invited(String),
    Entered(Box<LiveSummary>),
    /// With the server's address.
    Unreachable(Outage, String),
    Reconnected,
    NotUnderstood,
    Unsent(ActKind),
    /// The server is answering, but cannot store anything.
    ServerIsStuck,
    Sent,

    Joined,
    SeatFreed,
    SeatLost,
    Withdrawn,
    /// Somebody came or went. With no side, it is the player's friend.
    Presence(Option<Side>, bool),
    YouOffer(Offer),
    FriendOffers(Offer),
    SideOffers(Side, Offer),
    YouDecline(Offer),
    FriendDeclines(Offer),

    /// These three are told only of a game that is not on the board.
    YourMove,
    RematchAccepted,
    Over(Scene),

    /// The player's own milliseconds.
    TimeLeft(u64),
    TimeIsShort(u64),
    Clock(Option<ClockReading>),
}

/// A state, and what it took the place of.
struct Arrival {
    before: Option<State>,
    shown_before: Scene,
    /// The player's acts that it acknowledges.
    done: Vec<Act>,
    is_first_in_run: bool,
    was_missing: bool,
}

impl LiveGame {
    /// On the board it tells the player itself. Otherwise it returns what they must hear, wherever they are.
    pub(super) fn hear(
        &mut self,
        context: &mut Context,
        update: Update,
        time: u64,
        is_on_board: bool,
    ) -> Vec<LiveNews> {
        match update {
            Update::State(state) => {
                let arrival = self.take_state(context, *state, time);
                if !is_on_board {
                    return self.news_for_elsewhere(&arrival);
                }
                self.tell_on_board(context, &arrival, time);
            }
            Update::Denied(_, Denial::Storage) if self.told.delay => {}
            Update::Denied(_, Denial::Storage) => {
                self.told.delay = true;
                context.say(Remark::Live(LiveNews::ServerIsStuck));
            }
            Update::Denied(id, reason) => self.take_denial(context, id, reason, time, is_on_board),
            Update::Lost => {
                self.connection = ConnectionState::Connecting;
                if is_on_board {
                    self.tell_of_delay(context);
                }
            }
            Update::Failed(outage) => return self.take_outage(context, outage, is_on_board),
            Update::NotUnderstood => {
                if is_on_board && !self.told.not_understood {
                    self.told.not_understood = true;
                    context.say(Remark::Live(LiveNews::NotUnderstood));
                }
            }
        }
        Vec::new()
    }

    fn take_state(&mut self, context: &mut Context, state: State, time: u64) -> Arrival {
        let moment = |state: &State| (state.round, state.contest.line.len(), state.is_your_turn);
        let last = self.state();
        let is_changed = last.is_none_or(|last| last.serial != state.serial || last.contest != state.contest);
        let is_new_game = last.is_some_and(|last| last.round != state.round);
        if self.heard_at.is_none() || last.map(moment) != Some(moment(&state)) {
            self.turn_began = time;
        }
        if is_new_game {
            self.told.time_marks = 0;
        }
        if is_changed {
            self.ticket.touched = archive::now();
        }
        self.answered = self.answered.max(state.acknowledged);
        let arrival = Arrival {
            done: self.ticket.unsent.extract_if(.., |act| act.id <= Some(self.answered)).collect(),
            before: self.ticket.seen.replace(state),
            shown_before: self.shown.clone(),
            is_first_in_run: self.heard_at.is_none(),
            was_missing: self.ticket.is_missing,
        };
        self.heard_at = Some(time);
        self.connection = ConnectionState::Up;
        self.redraw();
        // Who is connected changes often, and is not worth a write.
        if is_changed || self.ticket.is_missing || !arrival.done.is_empty() {
            self.ticket.terms = None;
            self.ticket.is_missing = false;
            self.save(context);
        }
        arrival
    }

    fn take_denial(&mut self, context: &mut Context, id: u64, reason: Denial, time: u64, is_on_board: bool) {
        self.answered = self.answered.max(id);
        self.ticket.unsent.retain(|act| act.id > Some(id));
        self.told.delay = false;
        self.redraw();
        self.save(context);
        // Whoever has lost their seat has been told so.
        if !is_on_board || reason == Denial::NotSeated {
            return;
        }
        if self.told.introduction {
            context.refuse(Refusal::Denied(reason));
        } else {
            // The link was opened too late for a seat, which the introduction says.
            self.introduce(context, time);
        }
    }

    fn take_outage(&mut self, context: &mut Context, outage: Outage, is_on_board: bool) -> Vec<LiveNews> {
        let is_new = self.connection != ConnectionState::Failing(outage);
        let has_gone_missing = outage == Outage::Refused(Denial::NoSuchRoom) && !self.ticket.is_missing;
        let was_going_on = self.is_going_on();
        self.connection = ConnectionState::Failing(outage);
        if has_gone_missing {
            self.ticket.is_missing = true;
            self.save(context);
        }
        let news = LiveNews::Unreachable(outage, self.ticket.server.clone());
        if is_on_board && is_new {
            self.told.outage = true;
            context.say(Remark::Live(news));
            if !self.ticket.is_missing {
                self.tell_of_delay(context);
            }
        } else if has_gone_missing && was_going_on {
            return vec![news];
        }
        Vec::new()
    }

    pub(super) fn tell_of_delay(&mut self, context: &mut Context) {
        if let Some(act) = self.ticket.unsent.first()
            && !self.told.delay
        {
            self.told.delay = true;
            context.say(Remark::Live(LiveNews::Unsent(act.kind.clone())));
        }
    }

    /// Says how the game stands, or if that is not known yet, says it once it is.
    pub(super) fn introduce(&mut self, context: &mut Context, time: u64) {
        self.told.introduction = self.connection == ConnectionState::Up && !self.is_unsent(&ActKind::Join);
        let summary = self.summary(time);
        if let ConnectionState::Failing(outage) = self.connection {
            self.told.outage = true;
            context.say(Remark::Live(LiveNews::Unreachable(outage, self.ticket.server.clone())));
        } else if !self.told.introduction {
            context.say(Remark::Connecting);
        } else if summary.is_open && self.ticket.side().is_some() {
            self.hand_out_link(context);
        } else {
            context.say(Remark::Live(LiveNews::Entered(Box::new(summary))));
            if self.shown.line.len() > 2 {
                context.prompt(Prompt::Board);
            }
        }
    }

    fn hand_out_link(&self, context: &mut Context) {
        if Link::is_local(&self.ticket.server) {
            context.say(Remark::RoomIsLocal);
        }
        context.say(Remark::Live(LiveNews::Invited(self.invitation().link())));
    }

    fn tell_on_board(&mut self, context: &mut Context, arrival: &Arrival, time: u64) {
        if self.told.outage && self.told.introduction {
            context.say(Remark::Live(LiveNews::Reconnected));
        }
        self.told.outage = false;
        if self.told.delay && self.ticket.unsent.is_empty() {
            self.told.delay = false;
            context.say(Remark::Live(LiveNews::Sent));
        }
        let has_joined = arrival.done.iter().any(|act| act.kind == ActKind::Join);
        let (Some(before), true) = (&arrival.before, self.told.introduction && !has_joined) else {
            if !self.is_unsent(&ActKind::Join) {
                self.introduce(context, time);
            }
            return;
        };
        let Some(state) = self.state() else { return };
        self.tell_of_board(context, before, &arrival.shown_before);
        for news in changes(before, state, &arrival.done) {
            if matches!(news, LiveNews::Joined | LiveNews::FriendOffers(_)) {
                context.events.push(Event::Alerted);
            }
            context.say(Remark::Live(news));
        }
        for side in
            Side::BOTH.into_iter().filter(|&side| Some(side) != state.you && before.has_guest && state.has_guest)
        {
            if before.present[side as usize] != state.present[side as usize] {
                let named = if state.you.is_none() { Some(side) } else { None };
                context.say(Remark::Live(LiveNews::Presence(named, state.present[side as usize])));
            }
        }
        let is_new_turn = state.is_your_turn && state.contest.line != before.contest.line;
        if is_new_turn && let Some(left) = state.running_clock().and_then(|side| self.time_left(side, time)) {
            context.events.push(Event::Spoken(Remark::Live(LiveNews::TimeLeft(left))));
        }
    }

    fn tell_of_board(&self, context: &mut Context, before: &State, shown_before: &Scene) {
        let scene = self.shown.clone();
        let is_new_game = self.state().is_some_and(|state| state.round != before.round);
        let has_ended = self.is_over() && (is_new_game || !before.contest.is_over());
        let is_next_move = scene.continues(shown_before) && scene.line.len() == shown_before.line.len() + 1;
        if scene.swapped && !shown_before.swapped && !is_new_game {
            context.report_swap(scene.prefix(1));
        }
        if is_new_game {
            context.events.push(Event::Cleared);
            context.say(Remark::NewGame(scene.prefix(0)));
        } else if is_next_move && scene.ruling.is_none() {
            let offers_swap = scene.may_swap() && self.ticket.side().is_some();
            context.report_move(scene, Remark::Played);
            if offers_swap {
                context.prompt(Prompt::Swap);
            }
            return;
        }
        if scene.line != shown_before.line && !scene.line.is_empty() {
            context.say(Remark::CaughtUp(scene.clone()));
        } else if has_ended {
            context.say(Remark::Result(scene.clone()));
        }
        if has_ended {
            context.events.extend(Ending::of(&scene).map(Event::Ended));
        }
    }

    fn news_for_elsewhere(&mut self, arrival: &Arrival) -> Vec<LiveNews> {
        self.told.outage = false;
        self.told.delay &= !self.ticket.unsent.is_empty();
        let (Some(state), Some(before)) = (self.state(), &arrival.before) else { return Vec::new() };
        if state.you.is_none() && before.you.is_none() {
            return Vec::new();
        }
        let mut news = changes(before, state, &arrival.done);
        news.retain(|news| {
            matches!(
                news,
                LiveNews::Joined | LiveNews::SeatLost | LiveNews::FriendOffers(_) | LiveNews::FriendDeclines(_)
            )
        });
        if arrival.was_missing && self.is_being_played() {
            news.push(LiveNews::Reconnected);
        }
        if state.round > before.round {
            news.push(LiveNews::RematchAccepted);
        }
        if self.is_over() && (state.round, &state.contest) != (before.round, &before.contest) {
            news.push(LiveNews::Over(self.shown.clone()));
        }
        let turn = |state: &State| (state.round, state.contest.line.len(), state.contest.swapped, state.has_guest);
        let is_to_move = state.is_your_turn && state.has_guest && self.unsent_move().is_none();
        if is_to_move && (arrival.is_first_in_run || arrival.was_missing || turn(state) != turn(before)) {
            news.push(LiveNews::YourMove);
        }
        news
    }
}

/// What has happened to the seats and the offers. `done` has the player's acts that have just been acknowledged.
fn changes(before: &State, state: &State, done: &[Act]) -> Vec<LiveNews> {
    let mut news = Vec::new();
    if before.you.is_some() && state.you.is_none() {
        news.push(LiveNews::SeatLost);
    } else if before.has_guest && !state.has_guest {
        news.push(LiveNews::SeatFreed);
    } else if !before.has_guest && state.has_guest && state.you == Some(Side::Red) {
        news.push(LiveNews::Joined);
    } else if !before.has_guest && state.has_guest && state.you.is_none() {
        news.push(LiveNews::Presence(Some(Side::Yellow), true));
    }
    if state.is_withdrawn && !before.is_withdrawn {
        news.push(LiveNews::Withdrawn);
    }

    let offer = Offer::of(state);
    let was_done = |kind: ActKind| done.iter().any(|act| act.kind == kind && act.round == state.round);
    let is_same_question = (before.round, Offer::of(before)) == (state.round, offer);
    // An offer can be made and turned down between one state and the next.
    let is_new_offer = !is_same_question || before.offer != state.offer || was_done(ActKind::Decline);
    let is_new_refusal = !is_same_question || before.declined != state.declined || was_done(offer.act());
    match (state.offer, state.declined, state.you) {
        (Some(by), _, Some(own)) if is_new_offer && by == own => news.push(LiveNews::YouOffer(offer)),
        (Some(_), _, Some(_)) if is_new_offer => news.push(LiveNews::FriendOffers(offer)),
        (Some(by), _, None) if is_new_offer => news.push(LiveNews::SideOffers(by, offer)),
        (None, Some(of), Some(own)) if is_new_refusal && of == own => news.push(LiveNews::FriendDeclines(offer)),
        (None, Some(_), Some(_)) if is_new_refusal => news.push(LiveNews::YouDecline(offer)),
        _ => {}
    }
    news
}
