use super::{BoardError, Cell, Cells, Game, Line, MoveError};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side that moved last completed a group.
    Won,
    Drawn,
}

/// The pieces on a board, seen from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Position {
    game: Game,
    mover: Cells,
    waiter: Cells,
    #[serde(skip)]
    won: bool,
}

#[derive(Deserialize)]
struct Unchecked {
    game: Game,
    mover: Cells,
    waiter: Cells,
}

impl TryFrom<Unchecked> for Position {
    type Error = BoardError;
    fn try_from(Unchecked { game, mover, waiter }: Unchecked) -> Result<Self, BoardError> {
        let starter_moves = (mover | waiter).len().is_multiple_of(2);
        let (first, second) = if starter_moves { (mover, waiter) } else { (waiter, mover) };
        match Self::from_board(game, first, second) {
            // It is sound in all that a search relies on.
            Err(BoardError::TooTangled) => Ok(Self { game, mover, waiter, won: game.rules().has_group(waiter) }),
            outcome => outcome,
        }
    }
}

impl Position {
    pub fn new(game: Game) -> Self {
        Self { game, mover: Cells::NONE, waiter: Cells::NONE, won: false }
    }

    /// `first` are the pieces of the side that started. [`Line::reaching`] gives the moves too.
    pub fn from_board(game: Game, first: Cells, second: Cells) -> Result<Self, BoardError> {
        Line::reaching(game, first, second).map(|line| line.position())
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// The pieces of the side to move.
    pub fn mover(&self) -> Cells {
        self.mover
    }

    /// The pieces of the side that moved last.
    pub fn waiter(&self) -> Cells {
        self.waiter
    }

    pub fn occupied(&self) -> Cells {
        self.mover | self.waiter
    }

    pub fn free_cells(&self) -> usize {
        usize::from(self.game.size().cell_count()) - self.ply()
    }

    /// Whether the next move may be taken by the other side. Scores know nothing of that.
    pub(crate) fn is_swap_opening(&self) -> bool {
        self.game.has_swap() && self.ply() == 0
    }

    /// How many moves have been played.
    pub fn ply(&self) -> usize {
        self.occupied().len()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.won { Some(Outcome::Won) } else { self.moves().is_empty().then_some(Outcome::Drawn) }
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// The legal moves: none once the game is over.
    pub fn moves(&self) -> Cells {
        if self.won { Cells::NONE } else { self.game.rules().playable(self.occupied()) }
    }

    /// The free cells, playable yet or not, that would complete a group of `pieces`.
    pub fn threats(&self, pieces: Cells) -> Cells {
        self.game.rules().completing(pieces) - self.occupied()
    }

    /// The moves that win at once.
    pub fn wins(&self) -> Cells {
        self.threats(self.mover) & self.moves()
    }

    /// The moves that take a cell where the other side would win at once.
    pub fn blocks(&self) -> Cells {
        self.threats(self.waiter) & self.moves()
    }

    /// The moves after which the other side cannot win at once.
    pub fn safe_moves(&self) -> Cells {
        self.moves().iter().filter(|&cell| self.after(cell).wins().is_empty()).collect()
    }

    /// The position after the move that aiming at a cell means. With gravity, only its column counts.
    ///
    /// ```
    /// use fourfold::rules::{Game, Line, MoveError};
    ///
    /// let (game, position) = (Game::FourInARow, Line::parse(Game::FourInARow, "dddddd")?.position());
    /// assert_eq!(position.play(game.parse_move("c")?)?.ply(), 7);
    /// assert_eq!(position.play(game.parse_move("d")?), Err(MoveError::ColumnFull('d')));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, aim: Cell) -> Result<Self, MoveError> {
        self.resolve(aim).map(|cell| self.after(cell))
    }

    /// The position after one of [`Self::moves`].
    #[must_use]
    pub(crate) fn after(&self, cell: Cell) -> Self {
        debug_assert!(self.moves().contains(cell), "{cell} is not a legal move");
        Self {
            game: self.game,
            mover: self.waiter,
            waiter: self.mover | cell.bit(),
            won: self.game.rules().has_group(self.mover | cell.bit()),
        }
    }

    /// The same pieces with the other side to move, which no game allows.
    pub(crate) fn passed(&self) -> Self {
        Self { mover: self.waiter, waiter: self.mover, ..*self }
    }

    #[cfg(all(feature = "cli", not(target_family = "wasm")))]
    pub(crate) fn mirrored(&self) -> Self {
        let last = self.game.size().columns() - 1;
        let mirror = |pieces: Cells| pieces.iter().map(|cell| Cell::at(last - cell.column(), cell.row())).collect();
        Self { mover: mirror(self.mover), waiter: mirror(self.waiter), ..*self }
    }

    /// Whether this is `earlier`, or a mirrored or turned copy of it, with any further pieces.
    pub(crate) fn grows_from(&self, earlier: &Self) -> bool {
        let rules = self.game.rules();
        let by_starter = |position: &Self| match position.ply() % 2 {
            0 => [position.mover, position.waiter],
            _ => [position.waiter, position.mover],
        };
        // With gravity, a board can only be mirrored.
        let symmetries = if rules.has_gravity() { 2 } else { 8 };
        let image = |cell: Cell, symmetry: u8| {
            let column = if symmetry & 1 == 0 { cell.column() } else { rules.columns() - 1 - cell.column() };
            let row = if symmetry & 2 == 0 { cell.row() } else { rules.rows() - 1 - cell.row() };
            if symmetry & 4 == 0 { Cell::at(column, row) } else { Cell::at(row, column) }
        };
        let fits = |symmetry| {
            let mut sides = by_starter(earlier).into_iter().zip(by_starter(self));
            sides.all(|(then, now)| then.iter().all(|cell| now.contains(image(cell, symmetry))))
        };
        self.game.plain() == earlier.game.plain() && (0..symmetries).any(fits)
    }

    /// How many groups a cell is in, which is a measure of how central it is.
    pub fn groups_through(&self, cell: Cell) -> usize {
        self.game.rules().groups().iter().filter(|group| group.contains(cell)).count()
    }

    /// Every group that the winner completed.
    pub fn winning_groups(&self) -> impl Iterator<Item = Cells> + use<> {
        let winner = self.waiter;
        self.game.rules().groups().iter().copied().filter(move |&group| (group - winner).is_empty())
    }

    /// The cells of all those groups.
    ///
    /// ```
    /// # use fourfold::rules::{Game, Line};
    /// // o o o . o o o
    /// // x x x x x x x
    /// let line = Line::parse(Game::FourInARow, "aabbcceeffggd").unwrap();
    /// assert_eq!(line.position().winning_cells().len(), 7);
    /// ```
    pub fn winning_cells(&self) -> Cells {
        self.winning_groups().fold(Cells::NONE, |cells, group| cells | group)
    }
}
