//! What a live game's players and its server say to each other. docs/hosting.md describes it.

use crate::rules::{Contest, Game, Side};
use rand::RngExt;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const VERSION: u32 = 2;
/// Version 2 only adds to version 1, so the server speaks both.
pub const OLDEST_VERSION: u32 = 1;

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
        if is_token { Ok(Self(text.to_ascii_lowercase())) } else { Err(BadToken) }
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

    pub fn from_id(id: &str) -> Option<Self> {
        let (minutes, increment) = id.split_once('+')?;
        let seconds = minutes.trim().parse::<u16>().ok()?.checked_mul(60)?;
        Some(Self { seconds, increment: increment.trim().parse().ok()? })
    }

    /// Minutes and the increment: "3+3".
    pub fn id(self) -> String {
        format!("{}+{}", self.seconds / 60, self.increment)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub game: Game,
    pub clock: Option<TimeControl>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Hello(Hello),
    Act(Act),
    /// It is always answered, so it shows whether the connection still works.
    Ping {
        at_board: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    pub secret: Token,
    #[serde(rename = "wish")]
    pub purpose: Purpose,
    /// Whether the game is in view. A client that does not say always has it in view.
    pub at_board: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// Makes the room, unless it is there.
    Invite(Terms),
    /// Takes the second seat if it is free, and otherwise watches.
    Sit,
    /// To the seat that this secret has, or else to watch.
    Return,
}

/// It names the moment that it is meant for, so a stale one does nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Act {
    /// It rises with each of a player's acts, so one that is sent twice is done once.
    pub id: Option<u64>,
    /// Which of the room's games, from 0, and after how many of its moves.
    pub round: u32,
    pub ply: usize,
    #[serde(rename = "deed")]
    pub kind: ActKind,
    /// For how many milliseconds the player knew that it was their move. The rest was lag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thought: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ActKind {
    /// Written as in a link: `d`, or `b3`.
    Move(String),
    /// Takes the first move, under the swap rule.
    Swap,
    Resign,
    /// These two make an offer, or accept the other side's.
    Draw,
    Rematch,
    Decline,
    /// Takes the second seat.
    Join,
    /// These two are the inviter's: until the guest has moved, and while there is none.
    FreeSeat,
    Withdraw,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    State(Box<State>),
    Denied {
        reason: Denial,
        /// The act's id. With none, the connection itself is refused.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        act: Option<u64>,
    },
    Pong,
    Beat,
}

/// The whole room, as one visitor sees it. The inviter is Red.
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
    /// Whether Red and Yellow are connected, and whether they have this game in view.
    pub present: [bool; 2],
    pub at_board: [bool; 2],
    pub clock: Option<ClockFace>,
    /// Whose offer stands: of a draw during a game, and of a rematch after it.
    pub offer: Option<Side>,
    /// Whose offer was turned down, if that is the last thing that happened to one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declined: Option<Side>,
    /// The id of your last act that was done.
    pub acknowledged: u64,
    /// Red's wins, Yellow's wins and the draws, in this room.
    pub score: [u32; 3],
    /// When this game's first move was made, in milliseconds since 1970.
    pub started: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_withdrawn: bool,
}

impl State {
    /// Whether the guest has a seat that the inviter may still take away.
    pub fn can_free_seat(&self) -> bool {
        self.has_guest && self.round == 0 && !both_have_moved(&self.contest) && !self.contest.is_over()
    }

    /// Whether somebody may take the second seat.
    pub fn is_open(&self) -> bool {
        !self.has_guest && !self.is_withdrawn && !self.contest.is_over()
    }

    /// Whether the game has yet to get going, and only the other side is at the board.
    pub fn waits_for(&self, side: Side) -> bool {
        let is_starting = !both_have_moved(&self.contest) || self.clock.is_some_and(|clock| !clock.has_started);
        is_starting && !self.contest.is_over() && self.at_board[!side as usize] && !self.at_board[side as usize]
    }

    pub fn running_clock(&self) -> Option<Side> {
        self.clock?.running
    }
}

/// Until then no clock runs, and an ending counts for nothing.
pub fn both_have_moved(contest: &Contest) -> bool {
    contest.line.len() >= 2 || contest.swapped
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockFace {
    pub control: TimeControl,
    /// Red's and Yellow's milliseconds, when this was sent.
    pub left: [u64; 2],
    /// Once the clock has started, it stands only for the server's troubles.
    pub running: Option<Side>,
    pub has_started: bool,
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
    SeatTaken,
}

pub fn to_text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("plain data")
}
