//! Who plays each side.

use crate::opponents::{Level, NoSuchLevel, Opponent};
use crate::rules::{Contest, Game, Side};
use serde::{Deserialize, Serialize};
use std::ops::{Deref, Index};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    Human,
    /// A person at another device.
    Friend,
    #[serde(untagged)]
    Computer(Level),
}

impl Player {
    /// The name in commands and files.
    pub fn id(self) -> String {
        match self {
            Self::Human => "human".into(),
            Self::Friend => "friend".into(),
            Self::Computer(level) => level.id(),
        }
    }

    pub fn named(game: Game, name: &str) -> Result<Self, NoSuchLevel> {
        let person = [Self::Human, Self::Friend].into_iter().find(|person| person.id().eq_ignore_ascii_case(name));
        let level =
            || Opponent::named(game, name).map(|found| Self::Computer(Level::from_id(name).unwrap_or(found.level)));
        person.map_or_else(level, Ok)
    }

    /// Whom a score is kept against.
    #[must_use]
    pub fn as_rival(self) -> Self {
        if let Self::Computer(level) = self { Self::Computer(level.as_rival()) } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Players {
    pub red: Player,
    pub yellow: Player,
}

impl Players {
    pub const TWO_HUMANS: Self = Self::against(Side::Red, Player::Human);

    /// A person on `side`, and their opponent.
    pub const fn against(side: Side, opponent: Player) -> Self {
        match side {
            Side::Red => Self { red: Player::Human, yellow: opponent },
            Side::Yellow => Self { red: opponent, yellow: Player::Human },
        }
    }

    /// The side of the one person at this device, if there is just one.
    pub fn lone_human(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self[side] == Player::Human && self[!side] != Player::Human)
    }

    pub fn has(self, player: Player) -> bool {
        self.red == player || self.yellow == player
    }

    pub fn can_play(self, game: Game) -> bool {
        Side::BOTH.into_iter().all(|side| match self[side] {
            Player::Human | Player::Friend => true,
            Player::Computer(level) => Opponent::at(game, level).is_some(),
        })
    }

    /// With each level replaced by its like in that game.
    #[must_use]
    pub fn in_game(self, game: Game) -> Self {
        let [red, yellow] = Side::BOTH.map(|side| match self[side] {
            Player::Computer(level) => Player::Computer(level.in_game(game)),
            person => person,
        });
        Self { red, yellow }
    }
}

impl Default for Players {
    fn default() -> Self {
        Self::against(Side::Red, Player::Computer(Level::Medium))
    }
}

impl Index<Side> for Players {
    type Output = Player;
    fn index(&self, side: Side) -> &Player {
        if side == Side::Red { &self.red } else { &self.yellow }
    }
}

/// What a board shows: moves, and who is making them. It has no identity, so it may be copied.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    #[serde(flatten)]
    pub contest: Contest,
    #[serde(flatten)]
    pub players: Players,
}

impl Scene {
    /// The level whose turn it is.
    pub fn computer_to_move(&self) -> Option<Level> {
        match self.players[self.side_to_move()] {
            Player::Computer(level) if !self.is_over() => Some(level),
            _ => None,
        }
    }

    /// How many moves came before a person's last one, counting only from move `floor` on.
    pub fn before_last_human_move(&self, floor: usize) -> Option<usize> {
        (floor..self.line.len()).rev().find(|&ply| self.players[self.first.after(ply)] == Player::Human)
    }

    #[must_use]
    pub fn prefix(&self, length: usize) -> Self {
        Self { contest: self.contest.prefix(length), players: self.players }
    }
}

impl Deref for Scene {
    type Target = Contest;
    fn deref(&self) -> &Contest {
        &self.contest
    }
}
