//! The player's places in live rooms. A live game joins the other games once it has ended.

use super::saved::{self, Saved};
use super::{Archive, Filing, GameId, Players, Record, Scene, id::stamp};
use crate::protocol::{Act, Token, Wish};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// Beyond this many, the oldest that has no game going on is dropped.
const TICKETS_KEPT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// The page's address. The secret goes to no other.
    pub server: String,
    pub room: Token,
    pub secret: Token,
    pub wish: Wish,
    /// The round and the board, as the server last had them.
    pub seen: Option<(u32, Scene)>,
    /// A move that the server has yet to acknowledge.
    pub pending: Option<Act>,
    /// When the board last changed.
    pub touched: u64,
}

impl Ticket {
    pub fn new(server: String, room: Token, wish: Wish) -> Self {
        Self { server, room, secret: Token::random(), wish, seen: None, pending: None, touched: stamp() }
    }

    pub fn id(&self) -> GameId {
        GameId::of(self.secret.as_str().bytes())
    }

    /// What the game that was last seen is kept under, once it is over.
    pub fn game_id(&self) -> Option<GameId> {
        let (round, scene) = self.seen.as_ref()?;
        Some(GameId::of(
            self.room.as_str().bytes().chain(round.to_le_bytes()).chain([scene.players.lone_human()? as u8]),
        ))
    }

    /// The board, if the player has a seat in a game that is not over.
    pub fn unfinished(&self) -> Option<&Scene> {
        self.seen
            .as_ref()
            .map(|(_, scene)| scene)
            .filter(|scene| !scene.is_over() && scene.players.lone_human().is_some())
    }
}

impl Archive {
    pub fn ticket(&self, id: GameId) -> Option<&Ticket> {
        self.tickets.get(&id)
    }

    /// The latest first.
    pub fn tickets(&self) -> Vec<&Ticket> {
        let mut tickets: Vec<_> = self.tickets.values().collect();
        tickets.sort_by_key(|ticket| Reverse(ticket.touched));
        tickets
    }

    pub fn keep_ticket(&mut self, ticket: Ticket) {
        if let Some((id, (_, scene))) = ticket.game_id().zip(ticket.seen.as_ref()) {
            self.keep_live_game(id, scene);
        }
        self.save(Saved::Ticket(ticket));
        let spare = self.tickets().into_iter().skip(TICKETS_KEPT).rfind(|ticket| ticket.unfinished().is_none());
        spare.map(Ticket::id).into_iter().for_each(|id| self.drop_ticket(id));
    }

    pub fn drop_ticket(&mut self, id: GameId) {
        self.tickets.remove(&id);
        self.store.remove(saved::ticket_key(id));
    }

    /// One that ended before both sides had moved was no game.
    fn keep_live_game(&mut self, id: GameId, scene: &Scene) {
        let own = scene
            .players
            .lone_human()
            .filter(|_| scene.is_over() && scene.line.len() >= 2 && !self.games.contains_key(&id));
        let Some(own) = own else { return };
        let mut record = Record::new(id, scene.contest.clone(), Players::TWO_HUMANS);
        (record.filing, record.started, record.link) = (Filing::Listed, Some(stamp()), Some(id));
        record.given = record.plies_where(|side| side != own);
        record.ended = record.started.max(self.earliest_end(&record));
        self.save(Saved::Game(Box::new(record)));
    }
}
