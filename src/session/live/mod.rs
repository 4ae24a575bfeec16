//! Games with friends, through a server. Nothing here does input or output: subscriptions go out, and reports
//! come in. The player hears of each of their games, whatever is on the board.

mod address;
mod commands;
mod game;
mod news;
mod summary;

pub use address::Invitation;
pub(super) use commands::{act, carry_out, enter, follow, hear};
pub use game::{ConnectionState, LiveGame, SHORT_OF_TIME};
pub use news::LiveNews;
pub use summary::{Call, ClockReading, LiveSummary, Offer, Whereabouts};

use super::{Context, Event, Remark};
use crate::archive::{self, Archive, GameId, Ticket};
use crate::connection::Subscription;
use crate::rules::{Cell, Game, Line, Position};
use std::cmp::Reverse;

/// Any further games are shown as they were last seen.
const MOST_CONNECTIONS: usize = 16;

pub struct LiveGames {
    /// The latest invitation first.
    games: Vec<LiveGame>,
    /// As [`crate::connection::now`] last had it.
    time: u64,
}

impl LiveGames {
    pub(super) fn resume(archive: &Archive) -> Self {
        let games =
            archive.tickets.latest_first().into_iter().map(|ticket| LiveGame::new(ticket.clone(), Game::default()));
        Self { games: games.filter(|game| game.may_have_news(archive::now())).collect(), time: 0 }
    }

    pub fn time(&self) -> u64 {
        self.time
    }

    pub(super) fn set_time(&mut self, time: u64) {
        self.time = time;
    }

    pub fn get(&self, id: GameId) -> Option<&LiveGame> {
        self.games.iter().find(|game| game.id() == id)
    }

    fn get_mut(&mut self, id: GameId) -> &mut LiveGame {
        self.games.iter_mut().find(|game| game.id() == id).expect("a game stays while the player is at it")
    }

    /// Until the server answers, a room that has never been seen shows an empty board of `game`.
    fn add(&mut self, ticket: Ticket, game: Game) {
        if self.get(ticket.id()).is_none() {
            self.games.push(LiveGame::new(ticket, game));
            self.games.sort_by_key(|game| Reverse(game.ticket.made));
        }
    }

    /// Takes in a ticket that another window has made or changed.
    pub(super) fn adopt(&mut self, archive: &Archive, id: GameId) {
        let Some(ticket) = archive.tickets.get(id) else { return };
        if self.get(id).is_some() {
            self.get_mut(id).adopt_unsent(ticket);
        } else if ticket.side().is_some() {
            self.add(ticket.clone(), Game::default());
        }
    }

    /// Those that the `live` command numbers: the player's own, while there is something to do in them.
    pub fn listed(&self) -> impl Iterator<Item = &LiveGame> {
        self.games.iter().filter(|game| game.is_going_on() || game.call().is_some())
    }

    fn number_of(&self, id: GameId) -> Option<usize> {
        self.listed().position(|game| game.id() == id).map(|index| index + 1)
    }

    /// The first that waits for the player, other than the one on the board.
    pub fn calling(&self, on_board: Option<GameId>) -> Option<(&LiveGame, Call)> {
        self.listed().filter(|game| Some(game.id()) != on_board).find_map(|game| Some((game, game.call()?)))
    }

    /// Whether anything that the player has done may yet reach a server that is answering.
    pub fn is_sending(&self) -> bool {
        self.games.iter().any(LiveGame::is_sending)
    }

    pub(super) fn subscriptions(&self, at: Option<GameId>, on_board: Option<GameId>) -> Vec<Subscription> {
        let date = archive::now();
        let mut games: Vec<_> =
            self.games.iter().filter(|game| Some(game.id()) == at || game.may_have_news(date)).collect();
        games.sort_by_key(|game| (Some(game.id()) != at, game.ticket.unsent.is_empty(), !game.is_being_played()));
        games.truncate(MOST_CONNECTIONS);
        games.into_iter().map(|game| game.subscription(Some(game.id()) == on_board)).collect()
    }

    pub(super) fn introduce(&mut self, context: &mut Context, id: GameId) {
        let time = self.time;
        self.get_mut(id).introduce(context, time);
    }

    pub(super) fn play(&mut self, context: &mut Context, id: GameId, cell: Cell) {
        let time = self.time;
        self.get_mut(id).play(context, cell, time);
    }

    /// Milliseconds until the player must be told that time is short.
    pub fn next_warning(&self) -> Option<u64> {
        self.games.iter().filter_map(|game| game.next_warning(self.time)).min()
    }

    pub(super) fn warn_of_time(&mut self, context: &mut Context, on_board: Option<GameId>) {
        for index in 0..self.games.len() {
            let Some(left) = self.games[index].take_warning(self.time) else { continue };
            let id = self.games[index].id();
            if Some(id) == on_board {
                context.say(Remark::Live(LiveNews::TimeIsShort(left)));
                context.events.push(Event::Alerted);
            } else {
                self.tell_from_elsewhere(context, id, vec![LiveNews::TimeIsShort(left)]);
            }
        }
    }

    fn tell_from_elsewhere(&self, context: &mut Context, id: GameId, news: Vec<LiveNews>) {
        if !news.is_empty()
            && let Some(game) = self.get(id)
        {
            context.say(Remark::LiveElsewhere(game.shown.game(), news));
            if let Some(number) = self.number_of(id) {
                context.events.push(Event::Spoken(Remark::WayToLive(number)));
            }
            context.events.push(Event::Alerted);
        }
    }

    /// The games that the coach must not help with: those that are being played, and the one that is watched.
    fn undecided(&self, at: Option<GameId>) -> impl Iterator<Item = &LiveGame> {
        let is_played = |game: &LiveGame| game.state().is_some_and(|state| state.you.is_some() && state.has_guest);
        self.games.iter().filter(move |game| game.is_undecided() && (is_played(game) || Some(game.id()) == at))
    }

    /// Whether advice on this position would be advice on a live game.
    pub(super) fn forbids(&self, position: &Position, at: Option<GameId>) -> bool {
        self.undecided(at).any(|game| is_near(position, &game.shown.position()))
    }

    /// A game that `ended` before a live one began cannot have been set up to match it.
    pub(super) fn forbids_review(&self, line: &Line, ended: Option<u64>, at: Option<GameId>) -> bool {
        let mut games = self.undecided(at).filter(|game| ended.is_none_or(|ended| ended > game.began()));
        // One that parts from the live game before its last move says nothing of that.
        games.any(|game| {
            let mut later = line.positions().skip(game.shown.line.len().saturating_sub(1));
            later.any(|position| is_near(&position, &game.shown.position()))
        })
    }
}

/// The reach grows with the live game, so that one in its opening does not silence the coach in all others.
fn is_near(position: &Position, live: &Position) -> bool {
    live.ply() > 0
        && position.ply().abs_diff(live.ply()) <= live.ply() / 2
        && (position.grows_from(live) || live.grows_from(position))
}
