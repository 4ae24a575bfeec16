use super::Game;
use crate::solver::is_solved_in_time;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Level {
    Easy,
    Aggressive,
    Medium,
    Hard,
    Perfect,
    /// In its place, on a board that is too large to solve in time.
    Master,
    /// Counted from 1.
    Rung(u8),
    /// This rung, picked for the player's rating. It is picked afresh for each game.
    Ladder(u8),
}

impl Level {
    /// The ladder, before a rung has been picked.
    pub const LADDER: Self = Self::Ladder(1);

    /// The name in commands and files.
    pub fn id(self) -> String {
        match self {
            Self::Easy => "easy".into(),
            Self::Aggressive => "aggressive".into(),
            Self::Medium => "medium".into(),
            Self::Hard => "hard".into(),
            Self::Perfect => "perfect".into(),
            Self::Master => "master".into(),
            Self::Rung(number) => number.to_string(),
            Self::LADDER => "ladder".into(),
            Self::Ladder(number) => format!("ladder-{number}"),
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        let id = id.to_lowercase();
        let named = [Self::Easy, Self::Aggressive, Self::Medium, Self::Hard, Self::Perfect, Self::Master, Self::LADDER];
        let numbered = match id.strip_prefix("ladder-") {
            Some(number) => number.parse().map(Self::Ladder),
            None => id.trim_start_matches("rung").trim_start().parse().map(Self::Rung),
        };
        numbered.ok().or(named.into_iter().find(|level| level.id() == id))
    }

    pub fn strongest(game: Game) -> Self {
        if is_solved_in_time(game) { Self::Perfect } else { Self::Master }
    }

    /// The level that takes this one's place in another game, or on another board.
    #[must_use]
    pub fn in_game(self, game: Game) -> Self {
        match self {
            Self::Perfect | Self::Master => Self::strongest(game),
            Self::Ladder(_) => Self::LADDER,
            _ if super::Opponent::at(game, self).is_none() => Self::Medium,
            _ => self,
        }
    }

    /// The ladder is one opponent, whichever rung it is on.
    #[must_use]
    pub fn as_rival(self) -> Self {
        if let Self::Ladder(_) = self { Self::LADDER } else { self }
    }

    /// The level that makes its moves.
    #[must_use]
    pub fn as_played(self) -> Self {
        if let Self::Ladder(number) = self { Self::Rung(number) } else { self }
    }
}

impl From<Level> for String {
    fn from(level: Level) -> Self {
        level.id()
    }
}

impl TryFrom<String> for Level {
    type Error = String;
    fn try_from(id: String) -> Result<Self, String> {
        Self::from_id(&id).ok_or(id)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rung(number) => write!(f, "Rung {number}"),
            Self::Ladder(_) => f.write_str("Ladder"),
            _ => fmt::Debug::fmt(self, f),
        }
    }
}
