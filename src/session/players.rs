use crate::opponents::{Level, NoSuchLevel, Opponent};
use crate::rules::Game;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Index, Not};

/// Red's pieces carry a ring, and Yellow's a diamond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Red,
    Yellow,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Yellow];

    /// The side that moves after `ply` moves, when this one started.
    pub fn after(self, ply: usize) -> Self {
        if ply.is_multiple_of(2) { self } else { !self }
    }
}

impl Not for Side {
    type Output = Self;
    fn not(self) -> Self {
        if self == Self::Red { Self::Yellow } else { Self::Red }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    Human,
    #[serde(untagged)]
    Computer(Level),
}

impl Player {
    pub fn named(game: Game, name: &str) -> Result<Self, NoSuchLevel> {
        if name.eq_ignore_ascii_case("human") {
            Ok(Self::Human)
        } else {
            Opponent::named(game, name).map(|opponent| Self::Computer(opponent.level))
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Human => f.write_str("Human"),
            Self::Computer(level) => level.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Players {
    pub red: Player,
    pub yellow: Player,
}

impl Players {
    pub const TWO_HUMANS: Self = Self::against(Player::Human);

    pub const fn against(opponent: Player) -> Self {
        Self { red: Player::Human, yellow: opponent }
    }

    /// The side of a person who plays the computer.
    pub fn lone_human(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self[side] == Player::Human && self[!side] != Player::Human)
    }

    pub fn has_human(self) -> bool {
        self.red == Player::Human || self.yellow == Player::Human
    }

    pub fn can_play(self, game: Game) -> bool {
        Side::BOTH.into_iter().all(|side| match self[side] {
            Player::Human => true,
            Player::Computer(level) => Opponent::at(game, level).is_some(),
        })
    }

    /// "You" or "Hard" where that tells the sides apart, and otherwise the colour.
    pub fn name(self, side: Side) -> String {
        match self[side] {
            _ if self.red == self.yellow => side.to_string(),
            Player::Human => "You".into(),
            computer => computer.to_string(),
        }
    }

    /// "You win", or "Hard wins".
    pub fn does(self, side: Side, verb: &str) -> String {
        format!("{} {verb}{}", self.name(side), if self.lone_human() == Some(side) { "" } else { "s" })
    }
}

impl Default for Players {
    fn default() -> Self {
        Self::against(Player::Computer(Level::Medium))
    }
}

impl Index<Side> for Players {
    type Output = Player;
    fn index(&self, side: Side) -> &Player {
        if side == Side::Red { &self.red } else { &self.yellow }
    }
}

impl fmt::Display for Players {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} against {}", self.name(Side::Red), self.name(Side::Yellow))
    }
}
