//! The positions in a file: most take a line each, and a drawn board or a JSON value may take several.

use crate::rules::{Base, Diagram, Game, Line, MAX_TEXT_BYTES, NotationError, Position};

/// The text of one position, and the number of its first line.
pub struct Passage {
    pub number: u64,
    text: String,
}

pub struct InputPosition {
    /// The moves as one word: as they were written, if that was in Fourfold's own notation.
    pub name: String,
    pub position: Position,
    pub expected_score: Option<i32>,
}

enum Awaited {
    Rows(u8),
    Bracket(char),
}

pub struct Gatherer {
    game: Game,
    lines: u64,
    unfinished: Option<(Passage, Awaited)>,
    follows_board: bool,
}

impl Gatherer {
    pub fn new(game: Game) -> Self {
        Self { game, lines: 0, unfinished: None, follows_board: false }
    }

    /// Adds to `passages` any that this line ends.
    pub fn take(&mut self, mut text: String, passages: &mut Vec<Passage>) {
        self.lines += 1;
        text.truncate(before_comment(&text));
        let is_blank = text.chars().all(Line::is_separator) && text.len() <= MAX_TEXT_BYTES;
        if is_blank || (std::mem::take(&mut self.follows_board) && Diagram::is_labels(self.game, &text)) {
            return;
        }
        let is_whole = match &mut self.unfinished {
            Some((passage, Awaited::Bracket(bracket))) => {
                passage.text += &text;
                text.starts_with(*bracket) || passage.text.len() > MAX_TEXT_BYTES
            }
            Some((passage, Awaited::Rows(rows))) if Diagram::is_row(self.game, &text, false) => {
                passage.text += &text;
                *rows -= 1;
                self.follows_board = *rows == 0;
                *rows == 0
            }
            _ => {
                self.finish(passages);
                let awaited = match text.trim() {
                    "{" => Some(Awaited::Bracket('}')),
                    "[" => Some(Awaited::Bracket(']')),
                    row => Diagram::is_row(self.game, row, true).then(|| Awaited::Rows(self.game.rules().rows() - 1)),
                };
                let passage = Passage { number: self.lines, text };
                match awaited {
                    Some(awaited) => self.unfinished = Some((passage, awaited)),
                    None => passages.push(passage),
                }
                false
            }
        };
        if is_whole {
            self.finish(passages);
        }
    }

    pub fn finish(&mut self, passages: &mut Vec<Passage>) {
        passages.extend(self.unfinished.take().map(|(passage, _)| passage));
    }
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

impl Passage {
    pub fn read(&self, game: Game, base: Option<Base>) -> Result<InputPosition, String> {
        let text = self.text.as_str();
        if text.len() > MAX_TEXT_BYTES {
            return Err(NotationError::TooLong.to_string());
        } else if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err("this is not UTF-8 text".into());
        }
        let mut words = text.split(Line::is_separator).filter(|word| !word.is_empty());
        let is_digit = |word: &str| word.len() == 1 && word.starts_with(char::is_numeric);
        let (moves, expected_score) = match [words.next(), words.next(), words.next()] {
            [Some(first), Some(second), None] if base.is_some() && is_digit(first) && is_digit(second) => (text, None),
            [Some(word), Some(score), None] if let Ok(score) = score.parse() => (word, Some(score)),
            [Some(word), None, _] => (word, None),
            _ => (text, None),
        };
        let line = Line::read(game, moves, base).map_err(|cause| cause.to_string())?;
        let is_own_word = base != Some(Base::Zero)
            && moves.len() == line.len()
            && moves.bytes().all(|byte| byte.is_ascii_digit())
            && moves.len() < usize::from(game.rules().cell_count());
        let name = if is_own_word { moves.into() } else { line.to_string() };
        Ok(InputPosition { name, position: line.position(), expected_score })
    }
}
