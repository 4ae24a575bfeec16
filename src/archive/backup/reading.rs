//! An export, as it may come back from a spreadsheet.

use super::row::{COLUMNS, Row, RowError};
use super::{ImportError, MAX_IMPORT_BYTES};
use crate::archive::{GameId, Record};
use csv::StringRecord;

/// Files from format 1 have only these, and `result`, which is worked out from the moves.
const NEEDED_COLUMNS: [&str; 7] = ["started", "game", "red", "yellow", "first", "assisted", "moves"];

/// Each game, and whether the file gave its id.
pub fn read(bytes: &[u8], mut new_id: impl FnMut() -> GameId) -> Result<Vec<(Record, bool)>, ImportError> {
    if bytes.len() > MAX_IMPORT_BYTES {
        return Err(ImportError::TooLarge);
    }
    let text = str::from_utf8(bytes).map_err(|_| ImportError::NotText)?;
    let mut csv = csv::ReaderBuilder::new();
    csv.delimiter(delimiter(text)).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut csv = csv.from_reader(text.as_bytes());
    let mut rows = csv.records().flatten().filter(|row| row.iter().any(|value| !value.is_empty())).peekable();
    // Some spreadsheets put a title above the header.
    let header = rows.find(|row| row.iter().any(|name| column_name(name) == COLUMNS[0])).unwrap_or_default();
    let header: StringRecord = header.iter().map(column_name).collect();
    if let Some(missing) = NEEDED_COLUMNS.into_iter().find(|&name| !header.iter().any(|column| column == name)) {
        return Err(ImportError::NoColumn(missing));
    }

    if let Some(twice) = COLUMNS.into_iter().find(|&name| header.iter().filter(|&column| column == name).count() > 1) {
        return Err(ImportError::RepeatedColumn(twice));
    }

    let mut records = Vec::new();
    let (mut last_start, mut order) = (String::new(), 0);
    while let Some(mut values) = rows.next() {
        let offset = values.position().map_or(0, |position| position.byte() as usize);
        let failure = |cause| ImportError::Row(line_at(text, offset), cause);
        // A spreadsheet may leave out a row's last empty cells, but it ends the line.
        if values.len() < header.len() && rows.peek().is_none() && !text.ends_with(['\n', '\r']) {
            return Err(failure(RowError::CutOff));
        }
        while values.len() < header.len() {
            values.push_field("");
        }
        let row: Row = values.deserialize(Some(&header)).expect("every field is a text, and no column is there twice");
        order = if row.started == last_start { order + 1 } else { 0 };
        records.push((row.to_record(new_id(), order).map_err(failure)?, !row.id.is_empty()));
        last_start = row.started;
    }
    Ok(records)
}

/// Spreadsheets in many countries save with semicolons.
fn delimiter(text: &str) -> u8 {
    let header = text.split(['\n', '\r']).find(|line| line.to_lowercase().contains(COLUMNS[0])).unwrap_or_default();
    header.bytes().find(|byte| b",;\t|".contains(byte)).unwrap_or(b',')
}

/// `Rated Result` is `rated_result`.
fn column_name(heading: &str) -> &str {
    let letters = |name: &str| name.replace(|mark: char| !mark.is_alphanumeric(), "").to_lowercase();
    COLUMNS.into_iter().find(|&name| letters(name) == letters(heading)).unwrap_or(heading)
}

/// The csv crate starts a row at the line ends before it, and counts no lone CR.
fn line_at(text: &str, offset: usize) -> usize {
    let start = text.len() - text[offset..].trim_start_matches(['\n', '\r']).len();
    text[..start].replace("\r\n", "\n").matches(['\n', '\r']).count() + 1
}
