//! What goes into a session, and what comes out.

use super::{Players, Settings, Side};
use crate::rules::{Cell, Game};

/// What a player wants, whichever device they said it with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    /// With gravity, any cell of a column means that column.
    Move(Cell),
    /// A text from the command box.
    Command(String),
    Undo,
    Redo,
    /// A new game, or the next puzzle.
    New,
    Seat(Players),
    Switch(Game),
    /// Leaves a review or a puzzle for the game in progress.
    Play,

    Status,
    Last,
    Moves,
    Rules,
    Help,

    Hint,
    ToggleAnalysis,
    ToggleThreats,
    Review,
    Back,
    Forward,
    /// Shows the game after this many moves.
    Goto(usize),

    /// Goes to the player's first error, or their next.
    TryAgain,
    Puzzle,
    Daily,

    CopyLink,
    CopyMoves,
    /// A link, or a move list.
    Open(String),
    /// Goes on with the unfinished game on show, or the one that a link interrupted.
    Resume,
    Games,
    /// Reviews a stored game. The newest is 0.
    OpenGame(usize),
    Export,
    Configure(Settings),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Said(String),
    /// For the ear only: the board already shows it.
    Spoken(String),
    /// Nothing was changed, for this reason.
    Refused(String),
    /// Trouble with what is stored.
    Warned(String),
    Moved(Cell, Side),
    Ended(Ending),
    /// The board was cleared for a new game.
    Cleared,
    /// For the clipboard.
    Copied(String),
}

/// How a game or a puzzle ended, for the people at this device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Win,
    Loss,
    Draw,
}

impl Event {
    /// The words that a listener gets.
    pub fn words(&self) -> Option<&str> {
        match self {
            Self::Said(text) | Self::Spoken(text) | Self::Refused(text) | Self::Warned(text) => Some(text),
            _ => None,
        }
    }
}

/// Why an intent changed nothing, as a sentence.
pub(super) struct Refusal(pub String);

impl<T: ToString> From<T> for Refusal {
    fn from(cause: T) -> Self {
        Self(super::speech::sentence(&cause.to_string()))
    }
}
