use super::{Cell, Game, MAX_TEXT_BYTES, MoveError, NotationError, Position, Size};
use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Serialize};
use std::fmt;

/// No game has more moves, or takes more characters to write.
const MOST_MOVES: usize = Size::MOST_CELLS;

/// Legal moves from the empty board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Line {
    moves: ArrayVec<Cell, MOST_MOVES>,
    position: Position,
}

impl Line {
    pub fn new(game: Game) -> Self {
        Self { moves: ArrayVec::new(), position: Position::new(game) }
    }

    /// Reads Fourfold's own notation: `ddce`, `4435`, `B2, c3` or `-`. [`Self::read`] takes many more.
    ///
    /// ```
    /// # use fourfold::rules::{Game, Line};
    /// assert_eq!(Line::parse(Game::FourInARow, "4435").unwrap().to_string(), "ddce");
    /// ```
    pub fn parse(game: Game, text: &str) -> Result<Self, NotationError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(NotationError::TooLong(MAX_TEXT_BYTES));
        }
        if text.trim() == "-" {
            return Ok(Self::new(game));
        }
        let words = text.split(Self::is_separator).filter(|word| !word.is_empty());
        let has_digits = game.rules().has_gravity() && text.contains(|c: char| c.is_ascii_digit());
        let width = game.move_width();
        let names = words.clone().flat_map(|mut rest| {
            std::iter::from_fn(move || {
                let end = rest.char_indices().nth(width).map_or(rest.len(), |(at, _)| at);
                let name = &rest[..end];
                rest = &rest[end..];
                (end > 0).then_some(name)
            })
        });
        let line = Self::of_moves(game, names, |position, name| position.resolve(game.parse_move(name)?))?;
        if has_digits && text.contains(char::is_alphabetic) {
            Err(NotationError::Mixed)
        } else if has_digits && words.count() > 1 {
            Err(NotationError::SeparatedDigits)
        } else {
            Ok(line)
        }
    }

    pub(super) fn of_moves<T>(
        game: Game,
        names: impl IntoIterator<Item = T>,
        resolve: impl Fn(&Position, T) -> Result<Cell, MoveError>,
    ) -> Result<Self, NotationError> {
        let mut line = Self::new(game);
        for name in names {
            let cell = resolve(&line.position, name);
            line.push(cell.map_err(|cause| NotationError::Move { number: line.len() + 1, cause })?);
        }
        Ok(line)
    }

    pub(crate) fn is_separator(character: char) -> bool {
        character.is_whitespace() || matches!(character, ',' | ';')
    }

    pub fn game(&self) -> Game {
        self.position.game()
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The position before each move, then the one after the last.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(Position::new(self.game())), move |position| Some(position.after(*moves.next()?)))
    }

    /// Adds the move that aiming at a cell means, and says where the piece came to rest.
    pub fn play(&mut self, aim: Cell) -> Result<Cell, MoveError> {
        self.position.resolve(aim).inspect(|&cell| self.push(cell))
    }

    /// Adds a legal move.
    pub(crate) fn push(&mut self, cell: Cell) {
        self.position = self.position.after(cell);
        self.moves.push(cell);
    }

    /// How many moves the two lines have in common before they part.
    pub fn shared_length(&self, other: &Self) -> usize {
        self.moves.iter().zip(&other.moves).take_while(|(own, other)| own == other).count()
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        self.game() == other.game() && self.moves.starts_with(&other.moves)
    }

    /// The first `length` moves.
    #[must_use]
    pub fn prefix(&self, length: usize) -> Self {
        let mut prefix = Self::new(self.game());
        self.moves.iter().take(length).for_each(|&cell| prefix.push(cell));
        prefix
    }

    /// The same moves, in a game on the same board with other options.
    #[must_use]
    pub(crate) fn in_game(&self, game: Game) -> Self {
        let mut line = Self::new(game);
        self.moves.iter().for_each(|&cell| line.push(cell));
        line
    }

    #[must_use]
    pub(crate) fn plain(&self) -> Self {
        self.in_game(self.game().plain())
    }
}

/// A line is stored in its notation, and checked move by move when read.
#[derive(Serialize, Deserialize)]
struct Written {
    game: Game,
    moves: String,
}

impl From<Line> for Written {
    fn from(line: Line) -> Self {
        Self { game: line.game(), moves: line.to_string() }
    }
}

impl TryFrom<Written> for Line {
    type Error = NotationError;
    fn try_from(written: Written) -> Result<Self, NotationError> {
        Self::parse(written.game, &written.moves)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("-");
        }
        let width = self.game().move_width();
        let name = |cell: &Cell| [cell.letter(), char::from(b'1' + cell.row())].into_iter().take(width);
        let mut text = ArrayString::<MOST_MOVES>::new();
        self.moves.iter().flat_map(name).for_each(|character| text.push(character));
        f.write_str(&text)
    }
}
