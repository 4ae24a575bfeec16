//! Boards as people draw them and as programs list them.

use super::{BoardError, Cell, Cells, Game, Line, Size};

/// Around and between the cells. The last is the selector that often follows an emoji.
const DECORATION: &str = "[]|,;/\"'`\u{fe0f}";
const EMPTY: &str = ".-_·0b⚪⚫⬜⬛";
const FIRST: &str = "x1r🔴";
const SECOND: &str = "o2y🟡";
const COLUMN_LABELS: [&str; 3] = ["abcdefghij", "12345678910", "0123456789"];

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
        let labels = column_labels(game);
        let rows = labels.iter().find_map(|labels| marks.strip_suffix(labels).or(marks.strip_prefix(labels)));
        let mut symbols: Vec<_> = rows.filter(|rows| rows.len() >= count).unwrap_or(&marks).chars().collect();
        if let Some(cells) = [1, 0].into_iter().find_map(|lowest| without_row_numbers(game, &symbols, lowest)) {
            symbols = cells;
        }
        let most_moves = 3 * usize::from(game.rules().rows());
        // The symbols that are also moves name only three columns.
        let might_be_moves =
            symbols.len() != count && symbols.len() <= most_moves && symbols.iter().all(|&mark| is_move(mark));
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
        if text.bytes().enumerate().any(|(at, byte)| matches!((at, byte | 0x20), (_, b'a'..=b'g') | (2.., b'3'..=b'9')))
        {
            return false;
        }
        let marks = marks(text);
        let is_drawn = !marks.chars().all(is_move);
        let numbered = marks.strip_prefix(|mark| matches!(mark, '3'..='9')).or(marks.strip_prefix("10"));
        let cells = numbered.filter(|_| is_drawn).unwrap_or(&marks);
        let (width, columns) = (cells.chars().count(), usize::from(game.rules().columns()));
        let cannot_be_moves =
            text.trim_start().starts_with("[[") || (width == columns && marks.bytes().all(|b| b == b'0'));
        cells.chars().all(is_symbol) && width.abs_diff(columns) <= 1 && (is_drawn || cannot_be_moves || !is_first)
    }

    /// Whether a line of a file only names the columns.
    pub fn is_labels(game: Game, text: &str) -> bool {
        text.trim().contains(' ') && column_labels(game).contains(&marks(text).as_str())
    }
}

fn column_labels(game: Game) -> [&'static str; 3] {
    let columns = game.rules().columns();
    COLUMN_LABELS.map(|labels| if columns == Size::MOST { labels } else { &labels[..usize::from(columns)] })
}

/// None unless each row starts with its number.
fn without_row_numbers(game: Game, mut symbols: &[char], lowest: u8) -> Option<Vec<char>> {
    let mut cells = Vec::new();
    for row in (lowest..lowest + game.rules().rows()).rev() {
        let number: Vec<_> = row.to_string().chars().collect();
        let (own, rest) = symbols.strip_prefix(&number[..])?.split_at_checked(game.rules().columns().into())?;
        cells.extend(own);
        symbols = rest;
    }
    symbols.is_empty().then_some(cells)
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
