//! Single moves as people write them, and why one may be refused.

use super::{BoardError, Cell, Cells, Form, Game, Position, Size, SizeError};
use thiserror::Error;

/// The longest move list, command or link that is read at all.
pub const MAX_TEXT_BYTES: usize = 4096;
/// The same for a JSON object.
pub const MAX_JSON_BYTES: usize = 1 << 20;
/// A wider board has only letters for its columns, since 10 would read as two moves.
const MOST_DIGITS: u8 = 9;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum MoveError {
    #[error("the game is over")]
    GameOver,
    #[error("column {0} is full")]
    ColumnFull(char),
    #[error("a piece in column {} would land on {lands}, not {named}", .lands.letter())]
    LandsElsewhere { named: String, lands: Cell },
    #[error("square {0} is taken")]
    Taken(Cell),
    #[error("there is no column {0:?}; use {columns}", columns = column_names(*.1))]
    NoSuchColumn(String, Size),
    #[error("there is no column {0}; counted from 0, the last is {last}", last = .1.columns() - 1)]
    NotFromZero(i64, Size),
    #[error("there is no square {0:?}; use a1 to d4")]
    NoSuchSquare(String),
    #[error("this game is played without the swap rule")]
    NoSwapRule,
    #[error("a swap can only be the answer to the first move")]
    NotTheTimeToSwap,
}

fn column_names(size: Size) -> String {
    let letters = format!("a to {}", Cell::at(size.columns() - 1, 0).letter());
    if size.columns() <= MOST_DIGITS { format!("{letters}, or 1 to {}", size.columns()) } else { letters }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum NotationError {
    #[error("move {number}: {cause}")]
    Move { number: usize, cause: MoveError },
    #[error("the text is longer than the limit of {0} bytes")]
    TooLong(usize),
    #[error("letters and digits are mixed; write the columns as ddce, 4435 or d1 d2 c1 e1")]
    Mixed,
    #[error("digits with separators could be moves or scores; write them as one word, like 4435")]
    SeparatedDigits,
    #[error("programs count columns from 0 or from 1; say which with --base 0 or --base 1")]
    NeedsBase,
    #[error(
        "there is no column 0; if columns count from 0, say so with --base 0, \
         or the other lines from the same source may be misread too"
    )]
    Zero,
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("those are moves of {}, not {}", .found.title(), .wanted.title())]
    OtherGame { found: Game, wanted: Game },
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("it gives no position: a link needs moves or pos, and a JSON object moves, position or board")]
    NoPosition,
    #[error("it could be in the form {}, which give different positions; name the form", Form::names(.0))]
    Ambiguous(Vec<Form>),
    #[error("it does not have the shape and the symbols of the form {}", .0.id())]
    NotInForm(Form),
    #[error("it is in none of the forms of a position; a board's numbers are 0, 1, and 2 or -1")]
    NoForm,
    #[error("a board does not say in what order its moves were made; give the moves")]
    OnlyABoard,
    #[error("its fields {0} and {1} give different positions")]
    FieldsDiffer(&'static str, &'static str),
}

impl Game {
    /// How many characters one move takes.
    pub(super) fn move_width(self) -> usize {
        if self.rules().has_gravity() { 1 } else { 2 }
    }

    /// The cell that a text names. With gravity, only its column means anything.
    #[inline]
    pub fn parse_move(self, text: &str) -> Result<Cell, MoveError> {
        let (size, has_gravity) = (self.size(), self.rules().has_gravity());
        let index = |byte: u8, first: u8, count: u8| {
            byte.to_ascii_lowercase().checked_sub(first).filter(|&index| index < count)
        };
        let letter = |byte| index(byte, b'a', size.columns());
        let cell = match (has_gravity, text.as_bytes()) {
            (true, &[byte]) if size.columns() > MOST_DIGITS => letter(byte).zip(Some(0)),
            (true, &[byte]) => letter(byte).or(index(byte, b'1', size.columns())).zip(Some(0)),
            (false, &[column, row]) => letter(column).zip(index(row, b'1', size.rows())),
            _ => None,
        };
        cell.map(|(column, row)| Cell::at(column, row)).ok_or_else(|| match has_gravity {
            true => MoveError::NoSuchColumn(text.into(), size),
            false => MoveError::NoSuchSquare(text.into()),
        })
    }

    /// A cell of this game's board, written like `d1`.
    pub fn parse_cell(self, text: &str) -> Option<Cell> {
        self.rules().cells().iter().find(|cell| cell.to_string().eq_ignore_ascii_case(text))
    }

    /// A move as it is spoken: "column d", or "square b3".
    pub fn place_name(self, cell: Cell) -> String {
        format!("{} {}", if self.rules().has_gravity() { "column" } else { "square" }, self.move_name(cell))
    }

    /// A move as it is written: `d`, or `b3`.
    pub fn move_name(self, cell: Cell) -> String {
        let mut name = cell.to_string();
        name.truncate(self.move_width());
        name
    }
}

impl Position {
    /// The legal move that aiming at a cell means: that cell, or where its column's piece lands.
    #[inline]
    pub fn resolve(&self, aim: Cell) -> Result<Cell, MoveError> {
        let (game, moves) = (self.game(), self.moves());
        if moves.is_empty() {
            Err(MoveError::GameOver)
        } else if aim.column() >= game.size().columns() || aim.row() >= game.size().rows() {
            Err(MoveError::NoSuchSquare(aim.to_string()))
        } else if game.rules().has_gravity() {
            (moves & Cells::column(aim.column())).first().ok_or(MoveError::ColumnFull(aim.letter()))
        } else {
            (moves & aim.bit()).first().ok_or(MoveError::Taken(aim))
        }
    }
}
