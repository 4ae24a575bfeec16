//! What a file says of each position, beside the position itself: comments, an expected score, a table's columns.

use serde_json::Value;

use super::gathering::Passage;
use crate::rules::forms::size_limit;
use crate::rules::{Base, Form, Line, NotationError, Position, Reader};

pub struct InputPosition {
    /// The moves as one word: as they were written, if that was in Fourfold's own notation.
    pub name: String,
    pub position: Position,
    pub expected_score: Option<i32>,
}

/// The names of a table's columns, in lower case.
pub struct Header {
    delimiter: u8,
    names: Vec<String>,
}

/// A passage, taken apart.
pub struct Entry {
    moves: Result<String, String>,
    score: Option<String>,
    pub id: Option<Value>,
}

fn fields(text: &str, delimiter: u8) -> csv::StringRecord {
    let mut csv = csv::ReaderBuilder::new();
    csv.has_headers(false).delimiter(delimiter).trim(csv::Trim::All).buffer_capacity(text.len() + 1);
    csv.from_reader(text.as_bytes()).records().flatten().next().unwrap_or_default()
}

fn delimiter(text: &str) -> u8 {
    text.split('"').step_by(2).flat_map(str::bytes).find(|byte| b",;\t".contains(byte)).unwrap_or(b',')
}

impl Header {
    const POSITIONS: [&str; 4] = ["moves", "position", "pos", "board"];

    /// None unless the line names a column of positions.
    pub fn read(text: &str) -> Option<Self> {
        let delimiter = delimiter(text);
        let names: Vec<_> = fields(text, delimiter).iter().map(str::to_lowercase).collect();
        let has_positions = names.iter().any(|name| Self::POSITIONS.contains(&name.as_str()));
        (has_positions && !text.trim_start().starts_with('{')).then_some(Self { delimiter, names })
    }

    fn entry(&self, text: &str) -> Entry {
        let row = fields(text, self.delimiter);
        let cells = || self.names.iter().map(String::as_str).zip(&row);
        let cell = |wanted| cells().find(|&(name, value)| name == wanted && !value.is_empty()).map(|(_, value)| value);
        // An empty cell is the empty board.
        let about_position: Vec<_> = cells()
            .filter(|(name, value)| Self::POSITIONS.contains(name) || (*name == "size" && !value.is_empty()))
            .collect();
        let moves = match about_position[..] {
            _ if row.len() > self.names.len() => {
                Err(format!("it has {} cells, and the header has {}", row.len(), self.names.len()))
            }
            [(name, moves)] if name != "size" => Ok(moves.into()),
            _ => Ok(about_position.into_iter().collect::<Value>().to_string()),
        };
        let id =
            |id: &str| id.parse::<i64>().ok().filter(|number| number.to_string() == id).map_or(id.into(), Value::from);
        Entry { moves, score: cell("score").map(String::from), id: cell("id").map(id) }
    }
}

/// A line without its comment, unless nothing is left of it.
pub fn without_comment(text: &str) -> Option<&str> {
    if text.len() > size_limit(text) {
        return Some(text);
    }
    Some(&text[..before_comment(text)]).filter(|rest| !rest.chars().all(Line::is_separator))
}

/// `#` starts a comment, but not within a link or a JSON object.
fn before_comment(text: &str) -> usize {
    let is_comment = |&at: &usize| {
        let (word, rest) = (text[..at].rsplit(' ').next().unwrap_or_default(), text[at..].split(' ').next());
        let is_fragment = word.contains('/') && rest.is_some_and(|rest| rest.contains('='));
        !is_fragment && text[..at].matches('"').count().is_multiple_of(2)
    };
    text.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(text.len())
}

impl Entry {
    pub fn of(Passage { text, is_gathered, .. }: &Passage, header: Option<&Header>, reader: Reader) -> Self {
        if let Some(header) = header {
            return header.entry(text);
        }
        let whole = || Self { moves: Ok(text.clone()), score: None, id: None };
        if text.trim_start().starts_with('{') {
            let object: Value = serde_json::from_str(text).unwrap_or_default();
            let score = object["score"].as_number().map(ToString::to_string);
            return Self { id: object.get("id").cloned(), score, ..whole() };
        } else if *is_gathered || text.len() > size_limit(text) {
            return whole();
        }
        let quoted = text.trim_start().starts_with('"').then(|| fields(text, delimiter(text)));
        let words: Vec<_> = match &quoted {
            Some(row) => row.iter().collect(),
            None => text.split(Line::is_separator).filter(|word| !word.is_empty()).take(3).collect(),
        };
        let is_digit = |word: &str| word.len() == 1 && word.starts_with(char::is_numeric);
        let may_be_moves = reader.base.is_some() || reader.form == Some(Form::Digits) || text.contains(',');
        match words[..] {
            [first, second] if may_be_moves && is_digit(first) && is_digit(second) => whole(),
            [word, score] if score.trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit()) => {
                Self { moves: Ok(word.into()), score: Some(score.into()), id: None }
            }
            [word] => Self { moves: Ok(word.into()), score: None, id: None },
            _ => whole(),
        }
    }

    pub fn read(&self, reader: Reader) -> Result<InputPosition, String> {
        let (moves, cells) = (self.moves.as_ref()?.as_str(), reader.game.size().cell_count());
        if moves.len() > size_limit(moves) {
            return Err(NotationError::TooLong(size_limit(moves)).to_string());
        } else if moves.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err("this is not UTF-8 text".into());
        }
        let read_score = |word: &String| {
            word.trim_end_matches(".0")
                .parse()
                .ok()
                .filter(|score: &i32| score.unsigned_abs() <= u32::from(cells) / 2)
                .ok_or_else(|| {
                    let word = &word[..word.floor_char_boundary(40)];
                    format!(
                        "{word} cannot be a score. If it is the position, start the file with a header like id,position"
                    )
                })
        };
        let line = reader.read(moves).map_err(|cause| cause.to_string())?;
        let expected_score = self.score.as_ref().map(read_score).transpose()?;
        let is_own_word = reader.base != Some(Base::Zero)
            && !moves.is_empty()
            && moves.len() == line.len()
            && moves.bytes().all(|byte| byte.is_ascii_digit())
            && moves.len() < usize::from(cells);
        let name = if is_own_word { moves.into() } else { line.to_string() };
        Ok(InputPosition { name, position: line.position(), expected_score })
    }
}
