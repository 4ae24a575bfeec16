//! What goes into a session.

use super::Line;
use crate::archive::{GameId, Player, Players, Seat, Settings};
use crate::coach::{Term, Theme};
use crate::protocol::{ActKind, Terms};
use crate::rules::{Cell, Game, Side, Size};

/// What a player wants, whichever device they said it with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    /// A text from the command box.
    Command(String),
    /// With gravity, any cell of a column means that column.
    Move(Cell),
    /// The move whose piece would come to rest on just this cell.
    Place(Cell),
    /// Takes the first move as one's own, under the swap rule.
    Swap,
    Undo,
    Redo,
    /// A new game, or the next puzzle.
    New,
    /// A step up to the last move of the game in progress returns to playing it.
    Step(Step),
    /// A step that never ends the study, so that its button is still there afterwards.
    Browse(Step),
    /// The clock's step through a line of best play.
    Tick,
    PauseOrPlay,
    /// Out of a line, a retry, a review or a puzzle, to what it came from.
    Done,
    Read(Reading),
    Aid(Aid),
    Go(Destination),
    Games(Upkeep),
    Live(LiveIntent),
    SetUp(SetUpIntent),
    /// Looks through the last games for a suggestion, and says it if asked to.
    Suggest {
        aloud: bool,
    },
    Repeat,
    ToggleBrief,
    CopyLink,
    CopyMoves,
    Configure(Settings),
}

impl Intent {
    /// The others come from a clock, or from a screen as it opens.
    pub fn is_by_player(&self) -> bool {
        !matches!(self, Self::Tick | Self::Suggest { aloud: false })
    }
}

/// Through the moves of the game on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forward,
    /// To the board after this many moves.
    To(usize),
}

/// Questions, which change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Status,
    Last,
    Moves,
    Rules,
    Size,
    /// On every command, or the one of this name.
    Help(Option<&'static str>),
    Part(Part),
    /// What can be typed here.
    WhatNow,
    Meaning(&'static Term),
    Glossary,
    Tally,
    Rating,
    Lessons,
    Themes,
}

/// Of the board. Columns and rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Column(u8),
    Row(u8),
    Cell(Cell),
    /// Both of those through this cell.
    Diagonals(Cell),
    /// How many pieces each column holds.
    Heights,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    Hint,
    ToggleAnalysis,
    ToggleThreats,
    Review,
    /// Shows best play, which moves on by itself where there is a clock.
    Why,
    /// The same, waiting for each step.
    WhyBySteps,
    /// The lesson for the comment on show.
    Learn,
    /// In the openings, that side's moves; and then those that are due.
    Drill(Option<Side>),
    ListErrors,
    /// Through a lesson's steps; or through a review's key moments, and then its other errors.
    Next,
    Previous,
    TryAgain(Retry),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retry {
    /// The error on show or, from a retry, the one after it.
    Next,
    Previous,
    As(Side),
}

/// Something else to put on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Leaves a review or a puzzle for the game in progress.
    Play,
    Game(Game),
    /// A new game with the same players, on this board or under this rule.
    Size(Size),
    SwapRule(bool),
    /// The same board, against this player.
    Opponent(Player),
    /// The same board, with these players.
    Seats(Players),
    /// A new game.
    Start(Seat),
    /// A link, or a move list.
    Link(String),
    /// A link in the page's address, which nobody may have chosen to open.
    Address(String),
    /// The unfinished game on show, or the one that was left last.
    Continue,
    Puzzle,
    /// Puzzles of this theme from now on, or of any.
    Theme(Game, Option<Theme>),
    /// At these moves, or else at the opening that the coach has just spoken of.
    Openings(Option<Line>),
    SetUp,
    /// The position that has been set up, with the score of each move.
    Analysis,
    /// A game against the computer from the opening on show, or from the position that has been set up.
    PlayOn,
    Daily,
    /// The first is 1.
    Lesson(Game, usize),
    /// A stored game: its review, or if it is unfinished, the game itself.
    Stored(Pick),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LiveIntent {
    Invite(Terms),
    List,
    /// One of the live games in the list.
    Resume(Pick),
    /// Anything but a move, in the game that the player is at.
    Act(ActKind),
    /// Whatever the friend offers.
    Accept,
    Clock,
    /// Reads the server's address, or sets it.
    Server(Option<String>),
}

/// Changes to a position that is being set up. With no side, a piece is erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetUpIntent {
    /// With what was chosen last.
    Press(Cell),
    /// With gravity, any cell of a column means that column.
    Put(Option<Side>, Cell),
    /// On just this cell.
    PutAt(Option<Side>, Cell),
    Choose(Option<Side>),
    Turn(Side),
    Clear,
    Undo,
}

/// Looking after the stored games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Upkeep {
    List,
    Delete(Pick),
    ResetTally,
    /// Undoes the last deletion or reset.
    Restore,
    /// This one, or the last to be deleted.
    RestoreGame(Option<GameId>),
    /// Of the running score on show.
    UndoReset,
    Export,
    /// Asks the platform for this file, or for one of the player's choosing.
    ChooseImport(Option<String>),
    /// That file's contents, or why they could not be read.
    Import(Result<Vec<u8>, String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The newest is 1.
    Number(usize),
    Id(GameId),
}

macro_rules! intents_from {
    ($($kind:ident => $variant:ident),*) => {$(
        impl From<$kind> for Intent {
            fn from(intent: $kind) -> Self {
                Self::$variant(intent)
            }
        }
    )*};
}

intents_from!(Step => Step, Reading => Read, Aid => Aid, Destination => Go, Upkeep => Games, LiveIntent => Live, SetUpIntent => SetUp);
