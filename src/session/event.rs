//! What comes out of a session. `english` has the words for it.

use super::{
    Bookmark, Brief, Chapter, Hint, LessonPlace, LinkError, LinkNote, LiveNews, LiveSummary, Opening, Part, SetUp,
    Study, Suggestion,
};
use crate::archive::{
    Ending, History, ImportError, Imported, Player, Players, Progress, Record, RecordKind, Results, Rivalry, Scene,
};
use crate::coach::{Advice, Grade, Review, Term, Theme};
use crate::connection::Outage;
use crate::opponents::{Level, NoSuchLevel};
use crate::protocol::Denial;
use crate::rules::{BoardError, Cell, Game, Line, MoveError, Pieces, Position, Side, SizeError};
use crate::solver::{Analysis, Estimate, Outlook};
use crate::store::Trouble;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Said(Remark),
    /// For the ear only: the board already shows it.
    Spoken(Remark),
    /// Nothing was changed, for this reason.
    Refused(Refusal),
    Warned(Trouble),
    /// What could not be saved has been.
    Recovered,
    Moved(Cell, Side),
    Ended(Ending),
    /// The board was cleared for a new game.
    Cleared,
    /// Another window changed the game on the board.
    Followed,
    /// The player has left something for what it was reached from.
    WentBack,
    /// A live game needs the player's attention.
    Alerted,
    /// For the clipboard.
    Copied(String),
    /// The platform is to read this file, or one that the player picks, for an import.
    FileWanted(Option<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Greeting(Scene),
    NewGame(Scene),
    Opened {
        scene: Scene,
        note: Option<LinkNote>,
        keeps_own_game: bool,
    },
    Played(Scene),
    /// A move that a server has yet to accept, so it has no result yet.
    PlayedUnsent(Scene),
    Swapped(Scene),
    SideLine(Scene),
    TookBack(Vec<Cell>, Scene),
    TookBackSwap(Scene),
    /// Another window changed the game on the board.
    Followed(Scene),
    /// Another window made a different move at the same moment.
    Forked,

    Status {
        scene: Scene,
        situation: Option<Situation>,
        with_threats: bool,
        /// False on an empty board, and on one that was set up.
        has_last_move: bool,
    },
    Board(Pieces),
    Part(Pieces, Part),
    Prompt(Prompt),
    /// The answer to `?`.
    WhatNow(Prompt),
    Repeated(Vec<Event>),
    /// Whether the words are now brief.
    BriefSwitched(bool),
    Meaning(&'static Term),
    Glossary,
    Exploring(Scene),
    Openings(Position, Vec<Opening>),
    SettingUp(SetUp),
    /// The same, with every piece.
    SetUpStatus(SetUp),
    Suggestion(Suggestion),
    LastMove(Scene),
    /// With how many of them only set the position up.
    Moves(Scene, usize),
    Rules(Game),
    Size(Game),
    Help(Option<&'static str>),
    /// The link that follows leads to this very computer.
    LinkIsLocal,
    /// In a game by links, the friend has yet to get the move.
    LinkIsDue,
    Link(String),
    MoveList(Line),

    Connecting,
    Live(LiveNews),
    /// Of a live game that is not in view.
    LiveElsewhere(Game, Vec<LiveNews>),
    /// Its number in the list.
    WayToLive(usize),
    /// The invitation that follows leads to this very computer.
    RoomIsLocal,
    /// A live game has ended other than by a move.
    Result(Scene),
    /// Several moves were made while the player was away.
    CaughtUp(Scene),
    LiveGames(Vec<LiveSummary>),
    Server(String),

    /// In a review, the hint that follows is for the player's opponent.
    HintIsFor(Side),
    Hint(Hint, Side, Box<Advice>),

    /// With this many of its moves on the board.
    LineStep(Chapter, usize),
    Analysis(Side, Position, Analysis),
    Threats(Scene),
    AnalysisSwitched(bool),
    /// In its place, on a large board.
    EstimatesSwitchedOn,
    ThreatsSwitched(bool),
    HiddenUntilSolved,
    Stepped(Study, Option<Review>),
    Reviewed(Study, Review),
    Errors(Scene, Review),
    /// These two are for a position that could not be solved in time.
    EstimatedHint(Hint, Side, Position, Estimate),
    Estimates(Side, Position, Estimate),
    /// Under the swap rule: the first move to make, and whether to take the other side's.
    FairOpening(Cell, Outlook),
    SwapAdvised(Outlook),

    Set(Brief),
    Correct(Grade),
    Solved(Grade),
    NoMoreErrors,
    WinsIn(u8),
    Held,
    LessonDone(LessonPlace),
    CourseDone,
    DrillDone,
    Lessons(Game, Progress),
    /// With how many drills of each are waiting.
    Themes(Progress, Vec<(Theme, usize)>),
    Rating(Game, History),
    Rerated(History),
    BetterMatch(Level, Ending),

    Tally(Players, Results),
    TallyReset,
    ResetUndone(Rivalry, Results),
    Games {
        count: usize,
        newest: Vec<Listing>,
        totals: Vec<((Game, Player), [Results; 2])>,
    },
    Deleted(Listing),
    Restored(Listing),
    Exported(String),
    Imported(Imported),
}

/// What a listener can type next. On the screen, buttons say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Board,
    Playing,
    GameOver,
    Live,
    Browsing,
    Reviewing,
    /// To the first key moment.
    FirstMoment,
    /// The lesson for a comment, counted from 0.
    Learn(usize),
    Line {
        has_better: bool,
    },
    Solving,
    NextStep,
    NextPuzzle,
    NextError,
    Openings,
    Exploring,
    SettingUp,
    Swap,
}

impl Event {
    pub(super) fn is_worth_repeating(&self) -> bool {
        match self {
            Self::Said(Remark::Repeated(_)) => false,
            event => matches!(event, Self::Said(_) | Self::Spoken(_) | Self::Refused(_) | Self::Warned(_)),
        }
    }
}

/// What the board is being used for, if not for the game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Situation {
    Studying(Bookmark),
    FindingPuzzle,
    Exercising(Brief),
    Showing,
    Exploring,
    Live(Box<LiveSummary>),
}

/// What the list of games says of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub scene: Scene,
    pub kind: RecordKind,
    pub is_helped: bool,
    pub started: u64,
}

impl Listing {
    pub fn of(record: &Record) -> Self {
        Self {
            scene: record.row().clone(),
            kind: record.kind(),
            is_helped: record.is_helped(),
            started: record.started(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Illegal(MoveError),
    ComputersTurn(Level),
    /// In a game by links.
    FriendsTurn,
    /// The move was meant for a board that another window has since changed.
    BoardChanged,
    NothingToUndo,
    NothingToRedo,
    NothingLeft,
    Level(NoSuchLevel),
    Size(SizeError),
    Link(LinkError),
    Command(CommandError),

    Denied(Denial),
    /// With the server's address.
    NoServer(Outage, String),
    NotConnected,
    NotLive,
    NoUndoLive,
    NoCoachLive,
    GameGoesOn,
    OfferStands,
    NoOffer,
    NoGuestYet,
    NotJoined,
    AlreadySeated,
    CannotFreeSeat,
    CannotWithdraw,
    Withdrawn,
    ScoreIsTheRooms,
    NotAnAddress,
    ServerIsGiven(String),

    NothingToReview,
    AtStart,
    AtEnd,
    OnlyMoves(usize),
    ReviewFirst,
    ReviewUnfinished,
    NoErrors,
    NoProvedError,
    Faultless,
    FirstError,
    WhichSide,
    NothingToShow,
    /// The position is too large to solve in time.
    NotProved,
    SwapDecides,
    SwapOnlyInGame,
    LineStarts,

    NoDrills(Theme),
    NothingToDrill(Side),
    OpeningEnds,
    NoLessonHere,
    NothingToRepeat,
    NotSettingUp,
    StillSettingUp,
    NothingToErase,
    /// In a set-up, the top of the column is another cell.
    OtherCell {
        named: Cell,
        lands: Cell,
    },
    /// Red's and Yellow's.
    PieceCounts([usize; 2]),
    TurnIsFixed(Side),
    OnlyWithTurn(Side),
    Board(BoardError),
    NoPositionToPlay,
    NoSuchTheme(Game),
    /// There are only this many.
    NoSuchLesson(usize),
    OnlyToLookAt,
    FirstStep,
    PuzzleOnItsWay,
    PuzzleSolved,
    PuzzleUnsolved,
    WrongMove(Side, Box<Grade>),

    NoSuchGame,
    NothingToReset,
    NothingToRestore,
    NothingIsSaved,
    ExportFailed(String),
    Unreadable(String),
    Import(ImportError),
}

/// Why a text from the command box means nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommandError {
    Empty,
    TooLong,
    Unknown(String),
    NoHelp(String),
    /// It could be a game, but is too short to be taken for one.
    FewMoves(String),
    Ambiguous(String, Vec<&'static str>),
    /// What follows this command's name does not fit it.
    Usage(&'static str),
    NotANumber(String),
    NoSuchGame(String),
}

macro_rules! refusals_from {
    ($($cause:ident => $variant:ident),*) => {$(
        impl From<$cause> for Refusal {
            fn from(cause: $cause) -> Self {
                Self::$variant(cause)
            }
        }
    )*};
}

refusals_from!(MoveError => Illegal, NoSuchLevel => Level, LinkError => Link, CommandError => Command, ImportError => Import, SizeError => Size);
