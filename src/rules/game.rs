use super::{Cell, Cells, Size, SizeError, four_in_a_row::FourInARow, four_patch::FourPatch};
use serde::{Deserialize, Serialize};

/// What sets one board apart from another.
pub trait Rules: Sync {
    /// The name on the command line and in links.
    fn id(&self) -> &'static str;
    fn title(&self) -> &'static str;
    /// How to win, in a line.
    fn aim(&self) -> &'static str;
    /// The rules as a player reads or hears them.
    fn explanation(&self) -> &'static str;
    fn size(&self) -> Size;
    fn cells(&self) -> Cells;
    /// Whether a move names a column, and the piece falls.
    fn has_gravity(&self) -> bool;
    /// Every set of cells that wins.
    fn groups(&self) -> &'static [Cells];
    /// The cells where the next piece can come to rest.
    #[doc(hidden)]
    fn playable(&self, occupied: Cells) -> Cells;
    /// The cells, free or not, that would complete a group of these pieces.
    #[doc(hidden)]
    fn completing(&self, pieces: Cells) -> Cells;
    /// Whether these pieces hold a whole group.
    #[doc(hidden)]
    fn has_group(&self, pieces: Cells) -> bool;

    fn columns(&self) -> u8 {
        self.size().columns()
    }

    fn rows(&self) -> u8 {
        self.size().rows()
    }

    fn cell_count(&self) -> u8 {
        self.size().cell_count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum GameKind {
    FourInARow,
    FourPatch,
}

impl GameKind {
    /// On its usual board.
    pub const fn standard(self) -> Game {
        Game::ALL[self as usize]
    }
}

/// A kind of game, its board's size, and its options.
///
/// ```
/// use fourfold::rules::{Game, Line};
///
/// let game = Game::FourInARow.with_size("9x7".parse()?)?;
/// assert_eq!(Line::parse(game, "ei")?.position().moves().len(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Game {
    kind: GameKind,
    size: Size,
    has_swap: bool,
}

#[expect(non_upper_case_globals, reason = "callers write and match the usual games as they would an enum's variants")]
impl Game {
    pub const FourInARow: Self = Self::in_a_row(Size::STANDARD);
    pub const FourPatch: Self = Self { kind: GameKind::FourPatch, size: Size::of(4, 4), has_swap: false };
}

impl Game {
    /// Each kind, on its usual board.
    pub const ALL: [Self; 2] = [Self::FourInARow, Self::FourPatch];

    pub const fn in_a_row(size: Size) -> Self {
        Self { kind: GameKind::FourInARow, size, has_swap: false }
    }

    pub fn kind(self) -> GameKind {
        self.kind
    }

    pub fn size(self) -> Size {
        self.size
    }

    /// Whether the second player may take the first move as their own.
    pub fn has_swap(self) -> bool {
        self.has_swap
    }

    /// Whether it has other sizes, and the swap rule.
    pub fn has_options(self) -> bool {
        self.kind == GameKind::FourInARow
    }

    pub fn with_size(self, size: Size) -> Result<Self, SizeError> {
        if self.has_options() || size == self.size { Ok(Self { size, ..self }) } else { Err(SizeError::Fixed) }
    }

    pub fn with_swap(self, has_swap: bool) -> Result<Self, SizeError> {
        if self.has_options() || !has_swap { Ok(Self { has_swap, ..self }) } else { Err(SizeError::Fixed) }
    }

    /// The same board with no options. Ratings and puzzles belong to that.
    #[must_use]
    pub fn plain(self) -> Self {
        Self { has_swap: false, ..self }
    }

    /// The same kind on its usual board, which has the course.
    #[must_use]
    pub fn standard(self) -> Self {
        self.kind.standard()
    }

    pub fn has_standard_board(self) -> bool {
        self.size == self.standard().size
    }

    #[inline]
    pub fn rules(self) -> &'static dyn Rules {
        match self.kind {
            GameKind::FourInARow => FourInARow::of(self.size),
            GameKind::FourPatch => &FourPatch,
        }
    }

    /// A kind on its usual board.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.rules().id().eq_ignore_ascii_case(id))
    }

    /// "Four-in-a-Row", or "Four-in-a-Row 9x9 with swap".
    pub fn title(self) -> String {
        let size = if self.has_standard_board() { String::new() } else { format!(" {}", self.size) };
        format!("{}{size}{}", self.rules().title(), if self.has_swap { " with swap" } else { "" })
    }

    /// The cell that stands for all those that mean the same move.
    pub fn aim_of(self, cell: Cell) -> Cell {
        if self.rules().has_gravity() { Cell::at(cell.column(), 0) } else { cell }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::FourInARow
    }
}

/// As it is stored and sent: `four-in-a-row`, or `four-in-a-row:9x9:swap`.
impl From<Game> for String {
    fn from(game: Game) -> Self {
        let size = if game == game.standard() { String::new() } else { format!(":{}", game.size) };
        format!("{}{size}{}", game.rules().id(), if game.has_swap { ":swap" } else { "" })
    }
}

impl TryFrom<String> for Game {
    type Error = String;
    fn try_from(name: String) -> Result<Self, String> {
        let sized = |id, size: &str| Self::from_id(id)?.with_size(size.parse().ok()?).ok();
        let game = match name.split(':').collect::<Vec<_>>()[..] {
            [id] => Self::from_id(id),
            [id, size] => sized(id, size),
            [id, size, "swap"] => sized(id, size).and_then(|game| game.with_swap(true).ok()),
            _ => None,
        };
        game.ok_or_else(|| format!("there is no game {name:?}"))
    }
}
