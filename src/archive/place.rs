//! Where the player was, for the next start and for other tabs to follow.

use super::{GameId, Players, Record, Slot, Stored};
use crate::coach::OPENING_LENGTH;
use crate::rules::{Contest, Game, Pieces, Side};
use crate::store::Entry;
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
        Self { game: scene.game(), id, players: scene.players, first: scene.opener() }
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
    Puzzle(Game, Slot),
    /// The lesson's id, and the step from 0.
    Lesson(Game, String, usize),
    Opening(Contest),
    SetUp(Pieces),
}

/// Each kind of game has one, which is kept under its usual board.
impl Stored for Seat {
    type Key = Game;
    const KIND: &str = "seat";

    fn is_sound(&self, &game: &Game) -> bool {
        self.game.standard() == game && self.players.can_play(self.game)
    }
}

impl Stored for Place {
    type Key = ();
    const KIND: &str = "place";

    fn is_sound(&self, (): &()) -> bool {
        let fits = match &self.resumed {
            Some(Resumed::Opening(opening)) => {
                opening.game() == Game::FourInARow && opening.line.len() <= OPENING_LENGTH
            }
            Some(Resumed::SetUp(pieces)) => {
                (pieces.occupied() - pieces.game.rules().cells()).is_empty() && (pieces.red & pieces.yellow).is_empty()
            }
            _ => true,
        };
        fits && self.left.iter().all(|seat| seat.players.can_play(seat.game))
    }

    fn from_format_2(entry: &Entry) -> Option<Self> {
        super::format_2::place(entry)
    }
}
