//! Positions in any of the forms that players and programs use. docs/command-line.md lists them.

use super::diagram::Diagram;
use super::{BoardError, Cell, Game, Line, MAX_TEXT_BYTES, MoveError, NotationError};
use serde_json::Value;

/// The digit of the leftmost column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Zero,
    One,
}

impl Base {
    pub fn from_id(id: &str) -> Option<Self> {
        [("0", Self::Zero), ("1", Self::One)].into_iter().find_map(|(own, base)| (own == id).then_some(base))
    }
}

impl Line {
    /// Reads moves, a link, a board or a JSON object that holds one of those.
    ///
    /// One word of digits counts from 1 unless `base` says otherwise. Separated digits need a `base`.
    ///
    /// ```
    /// use fourfold::rules::{Base, Game, Line, NotationError};
    ///
    /// let read = |text, base| Line::read(Game::FourInARow, text, base).map(|line| line.to_string());
    /// assert_eq!(read("1. d1 d2 2. c1?! e1", None)?, "ddce");
    /// assert_eq!(read("[3, 3, 2, 4]", Some(Base::Zero))?, "ddce");
    /// assert_eq!(read("[3, 3, 2, 4]", None), Err(NotationError::NeedsBase));
    /// assert_eq!(read("....... ....... ....... ....... ...o... ...x...", None)?, "dd");
    /// # Ok::<(), NotationError>(())
    /// ```
    pub fn read(game: Game, text: &str, base: Option<Base>) -> Result<Self, NotationError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(NotationError::TooLong);
        }
        let text = text.trim_matches(|mark: char| mark.is_whitespace() || mark == '\u{feff}');
        if let Some(line) = (base != Some(Base::Zero)).then(|| Self::parse(game, text).ok()).flatten() {
            Ok(line)
        } else if text.starts_with('{') {
            read_object(game, text, base)
        } else if text.contains('=') {
            read_link(game, text)
        } else if let Some(diagram) = Diagram::find(game, text) {
            Ok(diagram.line()?)
        } else {
            read_moves(game, text, base)
        }
    }

    /// [`Self::read`], for a text that need not be of the `likely` game. One that is legal in both is of that game.
    pub fn read_any(likely: Game, text: &str, base: Option<Base>) -> Result<Self, NotationError> {
        Self::read(likely, text, base).or_else(|error| match error {
            // A slip in a list of cells would often make a legal game of Four-Patch.
            NotationError::Move { number: 2.., cause: MoveError::LandsElsewhere { .. } }
                if text.trim().contains(Self::is_separator) =>
            {
                Err(error)
            }
            NotationError::OtherGame { found, .. } => Self::read(found, text, base),
            _ => {
                let mut others = Game::ALL.into_iter().filter(|game| game.kind() != likely.kind());
                others.find_map(|game| Self::read(game, text, base).ok()).ok_or(error)
            }
        })
    }
}

/// The value of a field in a link's query or fragment.
pub fn link_field<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    // A link in a sentence brings that sentence's punctuation with it.
    let link = link.trim_end_matches(|last: char| !last.is_alphanumeric() && !"-=".contains(last));
    let mut fields = link.rsplit(['#', '?', '&']).filter_map(|field| field.split_once('='));
    fields.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

fn read_link(game: Game, link: &str) -> Result<Line, NotationError> {
    check_game(game, link_field(link, "game"), link_field(link, "size"))?;
    let moves = link_field(link, "moves").or(link_field(link, "pos")).ok_or(NotationError::NoPosition)?;
    Line::parse(game, moves)
}

fn read_object(game: Game, text: &str, base: Option<Base>) -> Result<Line, NotationError> {
    let object: Value = serde_json::from_str(text).map_err(|cause| NotationError::Json(cause.to_string()))?;
    check_game(game, object["game"].as_str(), object["size"].as_str())?;
    let line = match ["moves", "position", "pos", "board"].into_iter().find_map(|key| object.get(key)) {
        Some(Value::String(text)) => Line::read(game, text, base)?,
        Some(value @ (Value::Array(_) | Value::Number(_))) => Line::read(game, &value.to_string(), base)?,
        _ => return Err(NotationError::NoPosition),
    };
    let is_in_turn = object["mark"].as_u64().is_none_or(|mark| mark == line.len() as u64 % 2 + 1);
    if is_in_turn { Ok(line) } else { Err(BoardError::Turn.into()) }
}

/// A text that names its game and no size is of that game's usual board.
fn check_game(wanted: Game, id: Option<&str>, size: Option<&str>) -> Result<(), NotationError> {
    let mut found = id.and_then(Game::from_id).unwrap_or(wanted.plain());
    if let Some(size) = size {
        found = found.with_size(size.parse()?)?;
    }
    if found == wanted.plain() { Ok(()) } else { Err(NotationError::OtherGame { found, wanted: wanted.plain() }) }
}

fn read_moves(game: Game, text: &str, base: Option<Base>) -> Result<Line, NotationError> {
    let has_letters = text.contains(char::is_alphabetic);
    let words: Vec<_> = text
        .split(|mark| Line::is_separator(mark) || "[]\"'?!".contains(mark))
        .map(|word| if has_letters { without_number(word) } else { word })
        .filter(|word| !word.is_empty())
        .collect();
    let moves = words.concat();
    let is_digit = |mark: char| mark.is_ascii_digit();
    if words.is_empty() && !text.starts_with('[') {
        Line::parse(game, text)
    } else if !game.rules().has_gravity() || !moves.contains(is_digit) {
        Line::parse(game, &words.join(" "))
    } else if !moves.chars().all(is_digit) {
        read_cells(game, &words)
    } else if base.is_none() && (words.len() > 1 || text.starts_with('[')) {
        Err(NotationError::NeedsBase)
    } else if words.len() > 1 && words.iter().any(|word| word.len() > 1) {
        Err(NotationError::SeparatedDigits)
    } else if base == Some(Base::Zero) {
        let column = |digit: u8| (digit - b'0' < game.rules().columns()).then(|| Cell::at(digit - b'0', 0));
        let aim = |digit| column(digit).ok_or(MoveError::NotFromZero(char::from(digit), game.size()));
        Line::of_moves(game, moves.bytes(), |position, digit| position.resolve(aim(digit)?))
    } else if moves.contains('0') {
        Err(NotationError::Zero)
    } else {
        Line::parse(game, &moves)
    }
}

/// `1.`, `1)`, `1...` and `..` are a book's counting.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let after_number = rest.trim_start_matches(['.', ')', '…']);
    if after_number.len() < rest.len() && !after_number.starts_with(char::is_numeric) { after_number } else { word }
}

/// Each move names the cell where its piece lands.
fn read_cells(game: Game, words: &[&str]) -> Result<Line, NotationError> {
    let names: Vec<_> =
        words.iter().flat_map(|word| word.as_bytes().chunk_by(|_, next| next.is_ascii_digit())).collect();
    if !names.iter().all(|name| matches!(name, [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9'] | [_, b'1', b'0'])) {
        let stranger = words.iter().flat_map(|word| word.chars()).position(|mark| !mark.is_ascii_alphanumeric());
        return Err(stranger.and(Line::parse(game, &words.concat()).err()).unwrap_or(NotationError::Mixed));
    }
    Line::of_moves(game, names, |position, name| {
        let name = String::from_utf8_lossy(name);
        let lands = position.resolve(game.parse_move(&name[..1])?)?;
        let named = name.to_ascii_lowercase();
        if named == lands.to_string() { Ok(lands) } else { Err(MoveError::LandsElsewhere { named, lands }) }
    })
}
