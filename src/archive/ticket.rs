//! The player's places in live rooms. A live game joins the other games once it has ended.

use super::id::stamp;
use super::{Collection, Filing, GameId, Games, Player, Players, Record, RecordKind, Scene, Stored};
use crate::protocol::{Act, State, Terms, Token, both_have_moved};
use crate::rules::Side;
use crate::store::Entry;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// A ticket with a seat is kept for good. Of those that only watched, this many are.
const WATCHED_KEPT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// The page's address. The secret goes to no other.
    pub server: String,
    pub room: Token,
    pub secret: Token,
    pub made: u64,
    /// With these, the room is still to be made.
    pub terms: Option<Terms>,
    /// The server's last word.
    pub seen: Option<State>,
    /// What the server has yet to acknowledge, in order.
    pub unsent: Vec<Act>,
    /// When the room last changed.
    pub touched: u64,
    /// The server has said that it has no such room. It may have it again one day.
    pub is_missing: bool,
}

impl Ticket {
    pub const WATCHED: Players = Players { red: Player::Friend, yellow: Player::Friend };

    pub fn new(server: String, room: Token, terms: Option<Terms>) -> Self {
        let (secret, made) = (Token::random(), stamp());
        Self { server, room, secret, made, terms, seen: None, unsent: Vec::new(), touched: made, is_missing: false }
    }

    pub fn id(&self) -> GameId {
        GameId::of(self.secret.as_str().bytes())
    }

    /// None for a watcher.
    pub fn side(&self) -> Option<Side> {
        self.seen.as_ref()?.you
    }

    /// Whether its secret opens a seat, or may by now.
    pub fn has_claim(&self) -> bool {
        self.side().is_some() || self.terms.is_some() || !self.unsent.is_empty()
    }

    /// The board, as the server last had it.
    pub fn scene(&self) -> Option<Scene> {
        let players = self.side().map_or(Self::WATCHED, |side| Players::against(side, Player::Friend));
        Some(Scene { contest: self.seen.as_ref()?.contest.clone(), players })
    }

    /// What the game that was last seen is kept under.
    pub fn game_id(&self) -> Option<GameId> {
        let round = self.seen.as_ref()?.round.to_le_bytes();
        Some(GameId::of(self.room.as_str().bytes().chain(round).chain([self.side()? as u8])))
    }

    /// Its game as the list of games has it: once it has ended, or while its room is missing.
    fn to_record(&self) -> Option<Record> {
        let (state, scene) = (self.seen.as_ref()?, self.scene()?);
        let is_listed =
            if scene.is_over() { both_have_moved(&scene) } else { self.is_missing && !scene.line.is_empty() };
        if !is_listed {
            return None;
        }
        let mut record = Record::new(self.game_id()?, scene.contest, scene.players);
        record.set_kind(RecordKind::Live { side: state.you?, clock: state.clock.map(|clock| clock.control) });
        record.filing = Filing::Listed;
        record.started = Some(state.started.unwrap_or(self.touched));
        record.ended = record.scene.is_over().then(stamp);
        Some(record)
    }
}

impl Stored for Ticket {
    type Key = GameId;
    const KIND: &str = "ticket";

    fn is_sound(&self, &id: &GameId) -> bool {
        self.id() == id
    }

    fn from_format_2(entry: &Entry) -> Option<Self> {
        super::format_2::ticket(entry)
    }
}

#[derive(Default)]
pub struct Tickets(pub(super) Collection<Ticket>);

impl Tickets {
    pub fn get(&self, id: GameId) -> Option<&Ticket> {
        self.0.get(&id)
    }

    pub fn latest_first(&self) -> Vec<&Ticket> {
        let mut tickets: Vec<_> = self.0.values().collect();
        tickets.sort_by_key(|ticket| Reverse((ticket.made, ticket.id())));
        tickets
    }

    /// For the room in which a stored game was played.
    pub fn of_game(&self, id: GameId) -> Option<&Ticket> {
        self.0.values().find(|ticket| ticket.game_id() == Some(id))
    }

    pub fn keep(&mut self, ticket: Ticket, games: &mut Games) {
        self.list_its_game(&ticket, games);
        self.0.set(ticket.id(), ticket);
        let watched = self.latest_first().into_iter().filter(|ticket| !ticket.has_claim());
        for id in watched.skip(WATCHED_KEPT).map(Ticket::id).collect::<Vec<_>>() {
            self.remove(id);
        }
    }

    pub fn remove(&mut self, id: GameId) {
        self.0.remove(&id);
    }

    fn list_its_game(&self, ticket: &Ticket, games: &mut Games) {
        let Some(id) = ticket.game_id() else { return };
        let was_over = self.get(ticket.id()).is_some_and(|kept| {
            kept.game_id() == Some(id) && kept.seen.as_ref().is_some_and(|state| state.contest.is_over())
        });
        let known = games.get(id);
        // A game that was listed once may have been deleted since.
        if was_over || known.is_some_and(|record| record.scene.is_over()) {
            return;
        }
        match ticket.to_record() {
            Some(record) if known.is_some_and(|known| known.scene == record.scene) => {}
            Some(mut record) => {
                games.count_its_ending(&mut record);
                games.put(record);
            }
            None => games.discard(id),
        }
    }
}
