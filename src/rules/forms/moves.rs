//! Moves, as columns or as the cells where the pieces land.

use super::{Base, Reader, Reading};
use crate::rules::{Cell, Game, Line, MoveError, NotationError};

impl Game {
    /// The move that a number means, where the leftmost column is `base`.
    pub fn numbered_move(self, number: i64, base: Base) -> Result<Cell, MoveError> {
        let column =
            u8::try_from(number.saturating_sub(base as i64)).ok().filter(|&column| column < self.size().columns());
        column.map(|column| Cell::at(column, 0)).ok_or_else(|| match base {
            Base::Zero => MoveError::NotFromZero(number, self.size()),
            Base::One => MoveError::NoSuchColumn(number.to_string(), self.size()),
        })
    }
}

pub fn of_numbers(game: Game, numbers: impl IntoIterator<Item = i64>, base: Base) -> Result<Line, NotationError> {
    Line::of_moves(game, numbers, |position, number| position.resolve(game.numbered_move(number, base)?))
}

/// Letters, or one word of digits. This is the last form to be tried, so it has a cause for any text.
pub fn read_word(Reader { game, base, .. }: Reader, text: &str) -> Reading {
    let (words, is_digit) = (words(text), |mark: char| mark.is_ascii_digit());
    Some(match words[..] {
        [digits] if game.rules().has_gravity() && digits.chars().all(is_digit) && !text.starts_with('[') => {
            match base {
                Some(Base::Zero) => of_numbers(game, digits.bytes().map(|digit| i64::from(digit - b'0')), Base::Zero),
                _ if digits.contains('0') => Err(NotationError::Zero),
                _ => Line::parse(game, digits),
            }
        }
        [_, ..] if !game.rules().has_gravity() || !words.concat().contains(is_digit) => {
            Line::parse(game, &words.join(" "))
        }
        _ if text.starts_with('[') && text.contains(is_digit) => return None,
        _ => Line::parse(game, text),
    })
}

pub fn read_cells(game: Game, text: &str) -> Reading {
    let words = words(text);
    let names: Vec<_> =
        words.iter().flat_map(|word| word.as_bytes().chunk_by(|_, next| next.is_ascii_digit())).collect();
    let is_cell = |name: &&[u8]| matches!(name, [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9'] | [_, b'1', b'0']);
    if names.is_empty() || !names.iter().all(is_cell) {
        return None;
    } else if !game.rules().has_gravity() {
        return Some(Line::parse(game, &words.concat()));
    }
    Some(Line::of_moves(game, names, |position, name| {
        let name = String::from_utf8_lossy(name).to_ascii_lowercase();
        let lands = position.resolve(game.parse_move(&name[..name.ceil_char_boundary(1)])?)?;
        if name == lands.to_string() { Ok(lands) } else { Err(MoveError::LandsElsewhere { named: name, lands }) }
    }))
}

/// Without a list's brackets and quotes, or a book's numbers and notes.
fn words(text: &str) -> Vec<&str> {
    let has_letters = text.contains(char::is_alphabetic);
    text.split(|mark| Line::is_separator(mark) || "[]\"'?!".contains(mark))
        .map(|word| if has_letters { without_number(word) } else { word })
        .filter(|word| !word.is_empty())
        .collect()
}

/// `1.`, `1)`, `1...` and `..` are a book's counting.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let after_number = rest.trim_start_matches(['.', ')', '…']);
    if after_number.len() < rest.len() && !after_number.starts_with(char::is_numeric) { after_number } else { word }
}
