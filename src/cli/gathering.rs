//! Lines into passages. Most positions take a line each, and a drawn board or a JSON value may take several.

use crate::rules::{Form, Reader};

use crate::rules::forms::diagram::{is_rule, lines};
use crate::rules::forms::size_limit;

/// The text of one position, and the number of its first line.
pub struct Passage {
    pub number: u64,
    pub text: String,
    /// Whether it began as a board or a JSON value of several lines.
    pub is_gathered: bool,
}

enum Awaited {
    Rows(u8),
    ClosingBracket,
}

pub struct Gatherer {
    pub reader: Reader,
    unfinished: Option<(Passage, Awaited)>,
    follows_board: bool,
}

/// How many more brackets the text opens than it closes.
fn depth(text: &str) -> isize {
    text.matches(['[', '{']).count() as isize - text.matches([']', '}']).count() as isize
}

impl Gatherer {
    pub fn new(reader: Reader) -> Self {
        Self { reader, unfinished: None, follows_board: false }
    }

    pub fn is_idle(&self) -> bool {
        self.unfinished.is_none()
    }

    /// Adds to `passages` any that this line ends.
    pub fn take(&mut self, number: u64, text: String, passages: &mut Vec<Passage>) {
        if is_rule(text.trim())
            || (std::mem::take(&mut self.follows_board) && lines::is_labels(self.reader.game, &text))
        {
            return;
        }
        let is_whole = match &mut self.unfinished {
            Some((passage, Awaited::ClosingBracket)) => {
                passage.text += &text;
                (depth(&text) < 0 && depth(&passage.text) <= 0) || passage.text.len() > size_limit(&passage.text)
            }
            Some((passage, Awaited::Rows(rows))) if lines::is_row(self.reader.game, &text, false) => {
                passage.text += &format!("\n{text}");
                *rows -= 1;
                self.follows_board = *rows == 0;
                *rows == 0
            }
            _ => {
                self.finish(passages);
                self.begin(number, text, passages);
                false
            }
        };
        if is_whole {
            self.finish(passages);
        }
    }

    fn begin(&mut self, number: u64, text: String, passages: &mut Vec<Passage>) {
        let start = text.trim();
        let awaited = if ["{", "["].contains(&start) || (start.starts_with("[[") && depth(start) > 0) {
            Some(Awaited::ClosingBracket)
        } else {
            self.starts_board(start).then(|| Awaited::Rows(self.reader.game.size().rows() - 1))
        };
        let passage = Passage { number, text, is_gathered: awaited.is_some() };
        match awaited {
            Some(awaited) => self.unfinished = Some((passage, awaited)),
            None => passages.push(passage),
        }
    }

    /// On a tall board, a row of zeros can be moves that count from 0.
    fn starts_board(&self, text: &str) -> bool {
        let wants_moves = matches!(self.reader.form, Some(Form::Moves | Form::Digits));
        !wants_moves && lines::is_row(self.reader.game, text, true) && self.reader.read(text).is_err()
    }

    pub fn finish(&mut self, passages: &mut Vec<Passage>) {
        passages.extend(self.unfinished.take().map(|(passage, _)| passage));
    }
}
