//! Everything that is stored, and the key of each.

use super::tally::Reset;
use super::{Drill, GameId, Place, Progress, PuzzleInHand, Record, Seat, Settings, Ticket, format_2};
use crate::rules::{Game, Line};
use crate::store::{Entry, VERSION};

pub enum Saved {
    Drill(Drill),
    Game(Box<Record>),
    Place(Place),
    Progress(Game, Progress),
    Puzzle(PuzzleInHand),
    Reset(Reset),
    Seat(Seat),
    Server(String),
    Settings(Settings),
    Ticket(Box<Ticket>),
}

pub enum Unreadable {
    /// No Fourfold could have written it.
    Damaged,
    /// A later one may have.
    NotUnderstood,
}

pub fn game_key(id: GameId) -> String {
    format!("game/{id}")
}

pub fn drill_key(line: &Line) -> String {
    format!("drill/{}/{line}", line.game().rules().id())
}

pub fn ticket_key(id: GameId) -> String {
    format!("ticket/{id}")
}

pub fn puzzle_key(game: Game) -> String {
    format!("puzzle/{}", game.rules().id())
}

impl Saved {
    pub fn key(&self) -> String {
        match self {
            Self::Drill(drill) => drill_key(&drill.puzzle.line),
            Self::Game(record) => game_key(record.id),
            Self::Place(_) => "place".into(),
            Self::Progress(game, _) => format!("progress/{}", game.rules().id()),
            Self::Puzzle(in_hand) => puzzle_key(in_hand.line.game()),
            Self::Reset(Reset { rivalry, .. }) => {
                format!("score/{}/{}/{}", rivalry.game.rules().id(), rivalry.players[0].id(), rivalry.players[1].id())
            }
            Self::Seat(seat) => format!("seat/{}", seat.game.rules().id()),
            Self::Server(_) => "server".into(),
            Self::Ticket(ticket) => ticket_key(ticket.id()),
            Self::Settings(_) => "settings".into(),
        }
    }

    pub fn to_entry(&self) -> Entry {
        match self {
            Self::Drill(value) => Entry::new(self.key(), value),
            Self::Game(value) => Entry::new(self.key(), value),
            Self::Place(value) => Entry::new(self.key(), value),
            Self::Progress(_, value) => Entry::new(self.key(), value),
            Self::Puzzle(value) => Entry::new(self.key(), value),
            Self::Reset(value) => Entry::new(self.key(), value),
            Self::Seat(value) => Entry::new(self.key(), value),
            Self::Server(value) => Entry::new(self.key(), value),
            Self::Ticket(value) => Entry::new(self.key(), value),
            Self::Settings(value) => Entry::new(self.key(), value),
        }
    }

    pub fn read(entry: &Entry) -> Result<Self, Unreadable> {
        let is_sound = |saved: &Self| saved.is_sound() && saved.key() == entry.key;
        match entry.version() {
            Some(format_2::VERSION) => format_2::read(entry).filter(is_sound).ok_or(Unreadable::Damaged),
            Some(VERSION) => {
                let saved = Self::parse(entry).filter(|saved| is_sound(saved) && saved.to_entry().covers(entry));
                saved.ok_or(Unreadable::NotUnderstood)
            }
            Some(VERSION..) => Err(Unreadable::NotUnderstood),
            _ => Err(Unreadable::Damaged),
        }
    }

    pub(super) fn parse(entry: &Entry) -> Option<Self> {
        let (kind, name) = entry.key.split_once('/').unwrap_or((&entry.key, ""));
        Some(match kind {
            "drill" => Self::Drill(entry.value().ok()??),
            "game" => Self::Game(entry.value().ok()??),
            "place" => Self::Place(entry.value().ok()??),
            "progress" => Self::Progress(Game::from_id(name)?, entry.value().ok()??),
            "puzzle" => Self::Puzzle(entry.value().ok()??),
            "score" => Self::Reset(entry.value().ok()??),
            "seat" => Self::Seat(entry.value().ok()??),
            "server" => Self::Server(entry.value().ok()??),
            "ticket" => Self::Ticket(entry.value().ok()??),
            "settings" => Self::Settings(entry.value().ok()??),
            _ => return None,
        })
    }

    /// Whether the game could have made this. The types do not say it all.
    fn is_sound(&self) -> bool {
        match self {
            Self::Drill(drill) => super::progress::is_sound(&drill.puzzle),
            Self::Game(record) => record.is_sound(),
            Self::Place(place) => place.left.iter().all(Seat::is_sound),
            Self::Puzzle(in_hand) => in_hand.is_sound(),
            Self::Seat(seat) => seat.is_sound(),
            Self::Settings(settings) => settings.is_sound(),
            Self::Progress(..) | Self::Reset(_) | Self::Server(_) | Self::Ticket(_) => true,
        }
    }
}
