//! Boards as people draw them and as programs list them.

use super::{BoardError, Cell, Cells, Game, Line};

/// Around and between the cells. The last is the selector that often follows an emoji.
const DECORATION: &str = "[]|,;/\"'`\u{fe0f}";
const EMPTY: &str = ".-_·0b⚪⚫⬜⬛";
const FIRST: &str = "x1r🔴";
const SECOND: &str = "o2y🟡";
const COLUMN_LABELS: [&str; 3] = ["abcdefg", "1234567", "0123456"];

/// A text that holds nothing but cells, the top row first.
pub struct Diagram {
    game: Game,
    symbols: Vec<char>,
    /// As in the UCI data set: column by column, from the bottom.
    is_by_columns: bool,
}

impl Diagram {
    /// None if the text has other things in it, or might be moves.
    pub fn find(game: Game, text: &str) -> Option<Self> {
        let (columns, count) = (usize::from(game.rules().columns()), usize::from(game.rules().cell_count()));
        let mut marks = marks(text);
        let outcome = ["win", "loss", "draw"].into_iter().find(|word| marks.ends_with(word));
        marks.truncate(marks.len() - outcome.map_or(0, str::len));
        let labels = COLUMN_LABELS.map(|labels| &labels[..columns]);
        let rows = labels.iter().find_map(|labels| marks.strip_suffix(labels).or(marks.strip_prefix(labels)));
        let mut symbols: Vec<_> = rows.filter(|rows| rows.len() >= count).unwrap_or(&marks).chars().collect();
        if symbols.len() == count + usize::from(game.rules().rows()) && symbols[0] > '2' && symbols[0].is_numeric() {
            symbols = symbols.chunks(columns + 1).flat_map(|row| &row[1..]).copied().collect();
        }
        // Three columns hold only 18 moves.
        let might_be_moves = symbols.len() != count && symbols.len() <= 18 && symbols.iter().all(|&mark| is_move(mark));
        let is_by_columns = outcome.is_some() || symbols.contains(&'b');
        (symbols.len() >= columns && symbols.iter().all(|&mark| is_symbol(mark)) && !might_be_moves).then_some(Self {
            game,
            symbols,
            is_by_columns,
        })
    }

    pub fn line(&self) -> Result<Line, BoardError> {
        let (game, rules) = (self.game, self.game.rules());
        if self.symbols.len() != usize::from(rules.cell_count()) {
            return Err(BoardError::Size { game, found: self.symbols.len() });
        }
        let cell = |index: u8| match self.is_by_columns {
            true => Cell::at(index / rules.rows(), index % rules.rows()),
            false => Cell::at(index % rules.columns(), rules.rows() - 1 - index / rules.columns()),
        };
        let pieces = |side: &str| -> Cells {
            (0..).zip(&self.symbols).filter(|(_, mark)| side.contains(**mark)).map(|(index, _)| cell(index)).collect()
        };
        Line::reaching(game, pieces(FIRST), pieces(SECOND))
    }
}

#[cfg(not(target_family = "wasm"))]
impl Diagram {
    /// Whether a line of a file is one row of a board. Digits could be moves, so they start a board
    /// only if they cannot be.
    pub fn is_row(game: Game, text: &str, is_first: bool) -> bool {
        // Most lines are moves, and show it at once.
        if text.bytes().enumerate().any(|(at, byte)| matches!((at, byte | 0x20), (_, b'a'..=b'g') | (2.., b'3'..=b'7')))
        {
            return false;
        }
        let marks = marks(text);
        let is_drawn = !marks.chars().all(is_move);
        let cells = marks.strip_prefix(|mark| is_drawn && matches!(mark, '3'..='6')).unwrap_or(&marks);
        let (width, columns) = (cells.chars().count(), usize::from(game.rules().columns()));
        let cannot_be_moves =
            text.trim_start().starts_with("[[") || (width == columns && marks.bytes().all(|b| b == b'0'));
        cells.chars().all(is_symbol) && width.abs_diff(columns) <= 1 && (is_drawn || cannot_be_moves || !is_first)
    }

    /// Whether a line of a file only names the columns.
    pub fn is_labels(game: Game, text: &str) -> bool {
        text.trim().contains(' ')
            && COLUMN_LABELS.iter().any(|labels| marks(text) == labels[..usize::from(game.rules().columns())])
    }
}

fn marks(text: &str) -> String {
    // Many programs write the second player as -1, and some write whole numbers with a point.
    let text = if text.contains(['0', '[', ',']) { text.replace("-1", "2") } else { text.into() };
    let text = if text.contains('[') && ["0.", "1.", "2."].iter().any(|number| text.contains(number)) {
        text.replace(".0", "").replace('.', "")
    } else {
        text
    };
    text.chars()
        .filter(|&mark| !mark.is_whitespace() && !DECORATION.contains(mark))
        .flat_map(char::to_lowercase)
        .collect()
}

fn is_symbol(mark: char) -> bool {
    [EMPTY, FIRST, SECOND].iter().any(|symbols| symbols.contains(mark))
}

fn is_move(mark: char) -> bool {
    mark == 'b' || mark.is_ascii_digit()
}
