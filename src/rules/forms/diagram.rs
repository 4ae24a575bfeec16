//! Boards as people draw them, and as the UCI data set lists them.

use super::Reading;
use crate::rules::{BoardError, Cell, Cells, Game, Line, NotationError, Size};

/// Around and between the cells. The last is the selector that often follows an emoji.
const DECORATION: &str = "[]|,;/\"'`\u{fe0f}";
/// A diagram has just one symbol from each.
const SYMBOLS: [&str; 3] = [".-_·0⚪⚫⬜⬛", "x1r🔴", "o2y🟡"];
const COLUMN_LABELS: [&str; 3] = ["abcdefghij", "12345678910", "0123456789"];

/// The top row comes first.
pub fn read(game: Game, text: &str) -> Reading {
    let (columns, count) = (usize::from(game.size().columns()), usize::from(game.size().cell_count()));
    let all = marks(text);
    let labels = column_labels(game);
    let rows = labels.iter().find_map(|labels| all.strip_suffix(labels).or(all.strip_prefix(labels)));
    let mut symbols: Vec<_> = rows.filter(|rows| rows.len() >= count).unwrap_or(&all).chars().collect();
    if let Some(cells) = [1, 0].into_iter().find_map(|lowest| without_row_numbers(game, &symbols, lowest)) {
        symbols = cells;
    }
    let known = symbols.iter().filter(|&&mark| is_symbol(mark)).count();
    let is_digits = symbols.iter().all(char::is_ascii_digit);
    // Digits are moves unless they fill the board, and those in brackets are an array.
    if known < columns || 4 * known < 3 * symbols.len() || (is_digits && (known != count || text.starts_with('['))) {
        return None;
    }
    Some(check(game, text, &symbols).map_err(Into::into).and_then(|()| {
        let rules = game.rules();
        pieces(game, &symbols, |index| Cell::at(index % rules.columns(), rules.rows() - 1 - index / rules.columns()))
    }))
}

fn check(game: Game, text: &str, symbols: &[char]) -> Result<(), BoardError> {
    if let Some(&stranger) = symbols.iter().find(|&&mark| !is_symbol(mark)) {
        return Err(BoardError::Symbol(stranger));
    }
    for alike in SYMBOLS {
        let mut used = symbols.iter().copied().filter(|&mark| alike.contains(mark));
        if let Some(first) = used.next()
            && let Some(other) = used.find(|&other| other != first)
        {
            return Err(BoardError::TwoSymbols(first, other));
        }
    }
    if symbols.len() != usize::from(game.size().cell_count()) {
        return Err(BoardError::Size { game, found: symbols.len() });
    }
    // Where the text shows its rows, they must be as wide as the board.
    let breaks: &[char] = if text.contains(['\n', ']', '/']) { &['\n', ']', '/'] } else { &[' '] };
    let widths: Vec<_> = text.split(breaks).map(|row| marks(row).chars().count()).filter(|&width| width > 0).collect();
    let is_even = widths.iter().all(|&width| width == widths[0]) && widths[0] * widths.len() == symbols.len();
    if is_even && ![1, usize::from(game.size().columns()), symbols.len()].contains(&widths[0]) {
        return Err(BoardError::Shape { game, found: vec![widths.len(), widths[0]] });
    }
    Ok(())
}

/// Column by column from the bottom, with commas between, and then perhaps the outcome.
pub fn read_uci(game: Game, text: &str) -> Reading {
    let text = text.to_lowercase();
    let mut fields: Vec<_> = text.split(',').map(str::trim).collect();
    let has_outcome = fields.pop_if(|last| ["win", "loss", "draw"].contains(last)).is_some();
    let symbol = |field: &&str| {
        [("b", '.'), ("x", 'x'), ("o", 'o')].into_iter().find(|(own, _)| own == field).map(|(_, mark)| mark)
    };
    let symbols: Vec<_> = fields.iter().map(symbol).collect::<Option<_>>()?;
    let rows = game.size().rows();
    if symbols.len() == usize::from(game.size().cell_count()) {
        Some(pieces(game, &symbols, |index| Cell::at(index / rows, index % rows)))
    } else {
        has_outcome.then(|| Err(BoardError::Size { game, found: symbols.len() }.into()))
    }
}

fn pieces(game: Game, symbols: &[char], cell: impl Fn(u8) -> Cell) -> Result<Line, NotationError> {
    let of = |side: &str| -> Cells {
        (0..).zip(symbols).filter(|(_, mark)| side.contains(**mark)).map(|(index, _)| cell(index)).collect()
    };
    Ok(Line::reaching(game, of(SYMBOLS[1]), of(SYMBOLS[2]))?)
}

/// For a board that comes a line at a time.
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub mod lines {
    use super::{Game, column_labels, is_symbol, marks};

    /// Digits could be moves, so they start a board only if they cannot be.
    pub fn is_row(game: Game, text: &str, is_first: bool) -> bool {
        // Most lines are moves, and show it at once.
        let has_move = |(at, byte): (usize, u8)| matches!((at, byte | 0x20), (0, b'a'..=b'j') | (2.., b'3'..=b'9'));
        if text.bytes().enumerate().any(has_move) {
            return false;
        }
        let is_numbers = text.contains(['[', ']']) && text.contains(['0', '1', '2']);
        let marks = if is_numbers { marks(&text.replace(".0", "").replace(['.', '-'], "")) } else { marks(text) };
        let is_drawn = !marks.chars().all(|mark| mark.is_ascii_digit());
        let numbered = marks.strip_prefix(|mark| matches!(mark, '3'..='9')).or(marks.strip_prefix("10"));
        let cells = numbered.filter(|_| is_drawn).unwrap_or(&marks);
        let (width, columns) = (cells.chars().count(), usize::from(game.size().columns()));
        let is_framed = text.trim_start().starts_with("[[") || text.trim_start().starts_with('|');
        let cannot_be_moves = is_framed || (width == columns && marks.bytes().all(|byte| byte == b'0'));
        // One stray symbol is for the reader to name.
        let strangers = cells.chars().filter(|&mark| !is_symbol(mark)).count();
        let fits = strangers == 0 || (strangers == 1 && cells.contains(['.', '-']) && width == columns);
        fits && width.abs_diff(columns) <= 1 && (is_drawn || cannot_be_moves || !is_first)
    }

    /// Whether it only names the columns.
    pub fn is_labels(game: Game, text: &str) -> bool {
        column_labels(game).contains(&marks(text).as_str())
    }
}

/// Like `+---+---+`.
pub fn is_rule(text: &str) -> bool {
    text.starts_with("+-") && text.ends_with("-+") && text.chars().all(|mark| "+-".contains(mark))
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
    let words = text.split_whitespace().filter(|word| !is_rule(word));
    words.flat_map(str::chars).filter(|&mark| !DECORATION.contains(mark)).flat_map(char::to_lowercase).collect()
}

fn is_symbol(mark: char) -> bool {
    SYMBOLS.iter().any(|symbols| symbols.contains(mark))
}
