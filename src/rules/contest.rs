//! A game between Red and Yellow, with no players, clock or storage: only what the rules decide.

use super::{Cell, Cells, Game, Line, MoveError, Outcome, Position};
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// Red's pieces carry a ring, and Yellow's a diamond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Red,
    Yellow,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Yellow];

    /// The name in links and files.
    pub fn id(self) -> &'static str {
        if self == Self::Red { "red" } else { "yellow" }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.id().eq_ignore_ascii_case(id))
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Live { turn: Side },
    Over { winner: Option<Side>, reason: EndReason },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndReason {
    /// A line or a patch was completed.
    Group,
    FullBoard,
    Ruled(Ruling),
}

/// How a game ends other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    Resigned(Side),
    OutOfTime(Side),
    Agreed,
}

impl Ruling {
    /// The name in files.
    pub fn id(self) -> String {
        match self {
            Self::Resigned(side) => format!("{}-resigned", side.id()),
            Self::OutOfTime(side) => format!("{}-out-of-time", side.id()),
            Self::Agreed => "agreed".into(),
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        let all = [Side::BOTH.map(Self::Resigned), Side::BOTH.map(Self::OutOfTime), [Self::Agreed; 2]];
        all.concat().into_iter().find(|ruling| ruling.id().eq_ignore_ascii_case(id))
    }

    fn winner(self) -> Option<Side> {
        if let Self::Resigned(loser) | Self::OutOfTime(loser) = self { Some(!loser) } else { None }
    }
}

/// ```
/// # use fourfold::rules::{Contest, EndReason, Game, Line, Side, Status};
/// let mut contest = Contest::of(Line::parse(Game::FourInARow, "ababab").unwrap(), Side::Yellow);
/// contest.play(Game::FourInARow.parse_move("a").unwrap()).unwrap();
/// assert_eq!(contest.status(), Status::Over { winner: Some(Side::Yellow), reason: EndReason::Group });
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    #[serde(flatten)]
    pub line: Line,
    /// Whose the first piece is.
    pub first: Side,
    /// Whether the other side played that piece, and this one took it under the swap rule.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swapped: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruling: Option<Ruling>,
}

impl Contest {
    pub fn new(game: Game, first: Side) -> Self {
        Self::of(Line::new(game), first)
    }

    pub fn of(line: Line, first: Side) -> Self {
        Self { line, first, swapped: false, ruling: None }
    }

    pub fn game(&self) -> Game {
        self.line.game()
    }

    pub fn position(&self) -> Position {
        self.line.position()
    }

    pub fn status(&self) -> Status {
        match self.position().outcome() {
            None if let Some(ruling) = self.ruling => {
                Status::Over { winner: ruling.winner(), reason: EndReason::Ruled(ruling) }
            }
            None => Status::Live { turn: self.side_to_move() },
            Some(Outcome::Won) => Status::Over { winner: Some(!self.side_to_move()), reason: EndReason::Group },
            Some(Outcome::Drawn) => Status::Over { winner: None, reason: EndReason::FullBoard },
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status(), Status::Over { .. })
    }

    pub fn winner(&self) -> Option<Side> {
        match self.status() {
            Status::Over { winner, .. } => winner,
            Status::Live { .. } => None,
        }
    }

    pub fn side_to_move(&self) -> Side {
        self.first.after(self.line.len())
    }

    /// The side that made the first move.
    pub fn opener(&self) -> Side {
        if self.swapped { !self.first } else { self.first }
    }

    pub fn may_swap(&self) -> bool {
        self.game().has_swap() && self.line.len() == 1 && !self.swapped && !self.is_over()
    }

    /// The side to move takes the first piece as its own, and the other side moves again.
    pub fn swap(&mut self) -> Result<(), MoveError> {
        if !self.game().has_swap() {
            return Err(MoveError::NoSwapRule);
        } else if !self.may_swap() {
            return Err(MoveError::NotTheTimeToSwap);
        }
        self.first = !self.first;
        self.swapped = true;
        Ok(())
    }

    /// The game at its first move, before any swap.
    #[must_use]
    pub fn before_swap(&self) -> Self {
        Self::of(self.line.prefix(1), self.opener())
    }

    /// The legal move that aiming at a cell means.
    pub fn resolve(&self, aim: Cell) -> Result<Cell, MoveError> {
        if self.is_over() { Err(MoveError::GameOver) } else { self.position().resolve(aim) }
    }

    /// Plays what aiming at a cell means, and says where the piece came to rest.
    pub fn play(&mut self, aim: Cell) -> Result<Cell, MoveError> {
        let cell = self.resolve(aim)?;
        self.line.push(cell);
        Ok(cell)
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Side)> {
        self.line.moves().iter().enumerate().map(|(ply, &cell)| (cell, self.first.after(ply)))
    }

    pub fn side_at(&self, cell: Cell) -> Option<Side> {
        self.pieces().find(|&(taken, _)| taken == cell).map(|(_, side)| side)
    }

    /// The free cells that would complete a group for this side.
    pub fn threats(&self, side: Side) -> Cells {
        let position = self.position();
        let pieces = if side == self.side_to_move() { position.mover() } else { position.waiter() };
        if position.is_over() { Cells::NONE } else { position.threats(pieces) }
    }

    /// Whether this is `earlier`, or `earlier` played on.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.opener() == earlier.opener()
            && self.game() == earlier.game()
            && earlier.kept_by(self) == earlier.line.len()
    }

    /// How many of this game's moves stand in `other` too. A swap counts with the first.
    pub fn kept_by(&self, other: &Self) -> usize {
        let shared = self.line.shared_length(&other.line);
        match (self.swapped, other.swapped) {
            (true, false) => 0,
            (false, true) => shared.min(1),
            _ => shared,
        }
    }

    /// The same game after its first `length` moves.
    #[must_use]
    pub fn prefix(&self, length: usize) -> Self {
        Self {
            line: self.line.prefix(length),
            first: if length == 0 { self.opener() } else { self.first },
            swapped: self.swapped && length > 0,
            ruling: if length >= self.line.len() { self.ruling } else { None },
        }
    }
}

/// The swap rule in one game, as links and exports give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapState {
    Off,
    On,
    Taken,
}

impl SwapState {
    pub fn of(contest: &Contest) -> Self {
        if contest.swapped && !contest.line.is_empty() {
            Self::Taken
        } else if contest.game().has_swap() {
            Self::On
        } else {
            Self::Off
        }
    }

    pub fn id(self) -> &'static str {
        ["off", "on", "taken"][self as usize]
    }

    /// No word at all means that it is off.
    pub fn from_id(id: &str) -> Option<Self> {
        let named = [Self::Off, Self::On, Self::Taken].into_iter().find(|state| state.id().eq_ignore_ascii_case(id));
        if id.is_empty() { Some(Self::Off) } else { named }
    }
}
