//! What a live game's players and its server say to each other. docs/hosting.md describes it.

use crate::rules::{Contest, Game, Side};
use rand::RngExt;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const VERSION: u32 = 1;
/// The server says something at least this often, so a longer silence is a dead connection.
pub const BEAT_SECONDS: u64 = 15;

/// A room's name or a seat's secret: 24 letters, which is 112 bits.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room's name is {} letters", Token::LENGTH)]
pub struct BadToken;

impl Token {
    const LENGTH: usize = 24;

    /// From the system, since no seed and no other token may give it away.
    pub fn random() -> Self {
        Self((0..Self::LENGTH).map(|_| UnwrapErr(SysRng).random_range('a'..='z')).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Token {
    type Error = BadToken;
    fn try_from(text: String) -> Result<Self, BadToken> {
        let is_token = text.len() == Self::LENGTH && text.bytes().all(|byte| byte.is_ascii_alphabetic());
        is_token.then(|| Self(text.to_ascii_lowercase())).ok_or(BadToken)
    }
}

/// It never shows itself, so it cannot reach a log by accident.
impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Token")
    }
}

/// Each side starts with `seconds`, and gains `increment` with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub seconds: u16,
    pub increment: u8,
}

impl TimeControl {
    pub const CHOICES: [Self; 3] =
        [Self { seconds: 60, increment: 2 }, Self { seconds: 180, increment: 3 }, Self { seconds: 600, increment: 5 }];

    pub fn is_reasonable(self) -> bool {
        (1..=600).contains(&self.seconds) && self.increment <= 10
    }

    /// Minutes and the increment: "3+3".
    pub fn id(self) -> String {
        format!("{}+{}", self.seconds / 60, self.increment)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub game: Game,
    pub clock: Option<TimeControl>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Hello { version: u32, secret: Token, wish: Wish },
    Act(Act),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wish {
    /// Makes the room, unless it is there.
    Invite(Terms),
    /// Takes the second seat if it is free, and otherwise watches.
    Sit,
    /// To the seat that this secret has, or else to watch.
    Return,
}

/// It names the moment that it is meant for, so a repeat or a stale one does nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Act {
    /// Which of the room's games, from 0, and after how many of its moves.
    pub round: u32,
    pub ply: usize,
    pub deed: ActKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ActKind {
    /// Written as in a link: `d`, or `b3`.
    Move(String),
    Resign,
    /// These two make an offer, or accept the other side's.
    Draw,
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    State(State),
    Denied { reason: Denial },
    Beat,
}

/// The whole room, as it is stored. The inviter is Red.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// It rises with each change that is stored.
    pub serial: u64,
    pub round: u32,
    #[serde(flatten)]
    pub contest: Contest,
    /// None for a watcher.
    pub you: Option<Side>,
    pub is_your_turn: bool,
    pub has_guest: bool,
    /// Whether Red and Yellow are connected.
    pub present: [bool; 2],
    pub clock: Option<ClockFace>,
    /// Whose offer stands: of a draw during a game, and of a rematch after it.
    pub offer: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockFace {
    pub control: TimeControl,
    /// Red's and Yellow's milliseconds, when this was sent.
    pub left: [u64; 2],
    pub running: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Denial {
    Version,
    Malformed,
    TooLarge,
    TooFast,
    NoSuchRoom,
    TooManyRooms,
    TooManyConnections,
    TooManyWatchers,
    ServerFull,
    /// Nothing was changed, since it could not be stored.
    Storage,
    NotSeated,
    NotYourTurn,
    Stale,
    Illegal,
}

/// What a connection tells its owner. It reconnects by itself.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Signal {
    /// It asks for the greeting.
    Opened,
    /// With when it came, in milliseconds since 1970.
    Heard(String, u64),
    Closed,
    /// Closed, because TLS failed. A page cannot tell that from any other failure.
    Distrusted,
}

pub fn to_text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("plain data")
}
