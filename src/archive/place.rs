//! Where the player was, for the next start and for other tabs to follow.

use super::{GameId, Players, Record};
use crate::rules::{Game, Side};
use serde::{Deserialize, Serialize};

/// A game to sit down at: a stored one, or else an empty board for these players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub game: Game,
    pub id: Option<GameId>,
    #[serde(flatten)]
    pub players: Players,
    pub first: Side,
}

impl Seat {
    pub fn new(game: Game) -> Self {
        Self { game, id: None, players: Players::default(), first: Side::Red }
    }

    pub fn of(record: &Record) -> Self {
        let scene = record.scene();
        let id = (!record.is_blank()).then_some(record.id());
        Self { game: scene.game(), id, players: scene.players, first: scene.first }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.players.can_play(self.game)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub game: Game,
    /// What the board shows in place of that game.
    pub resumed: Option<Resumed>,
    /// The games that were left, with the one that `continue` returns to last.
    pub left: Vec<Seat>,
    /// The ticket for the live game that the player is at, or has left for that.
    pub live: Option<GameId>,
}

/// What a restart comes back to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resumed {
    /// The one in hand.
    Puzzle(Game),
    /// The lesson's id, and the step from 0.
    Lesson(Game, String, usize),
}
