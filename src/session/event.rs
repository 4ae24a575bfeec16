//! What comes out of a session. `english` has the words for it.

use super::{Bookmark, Brief, Chapter, Hint, LessonPlace, LinkError, LinkNote, LiveNews, LiveSummary, Part, Study};
use crate::archive::{
    Ending, History, ImportError, Imported, Player, Players, Progress, Record, RecordKind, Results, Rivalry, Scene,
};
use crate::coach::{Advice, Grade, Review};
use crate::connection::Outage;
use crate::opponents::{Level, NoSuchLevel};
use crate::protocol::Denial;
use crate::rules::{Cell, Game, Line, MoveError, Position, Side};
use crate::solver::Analysis;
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
    SideLine(Scene),
    TookBack(Vec<Cell>, Scene),
    /// Another window changed the game on the board.
    Followed(Scene),
    /// Another window made a different move at the same moment.
    Forked,

    Status {
        scene: Scene,
        situation: Option<Situation>,
        with_threats: bool,
    },
    Board(Scene),
    BoardOffered,
    Part(Scene, Part),
    LastMove(Scene),
    Moves(Scene),
    Rules(Game),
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

    Hint(Hint, Side, Box<Advice>),
    Lines(Vec<Chapter>),
    /// With this many of its moves on the board.
    LineStep(Chapter, usize),
    Analysis(Side, Position, Analysis),
    Threats(Scene),
    AnalysisSwitched(bool),
    ThreatsSwitched(bool),
    Stepped(Bookmark, Scene, Option<Grade>),
    Reviewed(Study, Review),
    Errors(Scene, Review),

    Set(Brief),
    Correct(Grade),
    Solved(Grade),
    NoMoreErrors,
    WinsIn(u8),
    Held,
    LessonDone(LessonPlace),
    CourseDone,
    Lessons(Game, Progress),
    /// With how many of the player's own errors are waiting.
    Themes(Game, Progress, usize),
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

/// What the board is being used for, if not for the game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Situation {
    Studying(Bookmark),
    FindingPuzzle,
    Exercising(Brief),
    Showing,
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
    Faultless,
    FirstError,
    WhichSide,
    NothingToShow,
    LineStarts,

    NoDrills,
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

refusals_from!(MoveError => Illegal, NoSuchLevel => Level, LinkError => Link, CommandError => Command, ImportError => Import);
