//! Games as CSV, out and in. docs/storage.md lists the columns.

mod reading;
mod row;

use super::{Filing, GameId, Games, Players, Record, RecordKind, Scene};
use row::{COLUMNS, Row, RowError};
use std::collections::HashMap;

pub const MAX_IMPORT_BYTES: usize = 128 << 20;
pub const FILE_NAME: &str = "fourfold-games.csv";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: usize,
    /// They were here already, and the file had more of them.
    pub updated: usize,
    pub known: usize,
    /// They have been deleted here, and stay so.
    pub deleted: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("the file is over the limit of {} MiB", MAX_IMPORT_BYTES >> 20)]
    TooLarge,
    #[error("the file is not UTF-8 text")]
    NotText,
    #[error("the file has no column {0:?}, so it is not an export of Fourfold's")]
    NoColumn(&'static str),
    #[error("the header has the column {0:?} twice")]
    RepeatedColumn(&'static str),
    #[error("line {0}: {1}")]
    Row(usize, RowError),
}

/// Oldest first.
pub fn export(games: &Games, on_board: &[GameId]) -> String {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    csv.write_record(COLUMNS).expect("memory takes it");
    for record in games.list(on_board).iter().rev() {
        csv.serialize(Row::of(record)).expect("memory takes it");
    }
    String::from_utf8(csv.into_inner().expect("memory takes it")).expect("it was written from strings")
}

/// Takes the whole file or none of it. A game that is here already is not added again.
pub fn import(games: &mut Games, bytes: &[u8]) -> Result<Imported, ImportError> {
    let records = reading::read(bytes, || games.new_id())?;
    let mut by_second = HashMap::<_, Vec<_>>::new();
    for record in games.all() {
        by_second.entry(record.started() / 1000).or_default().push(record.id);
    }
    let mut imported = Imported::default();
    for (record, has_id) in records {
        let twins = by_second.entry(record.started() / 1000).or_default();
        let id = if has_id { record.id } else { take_twin(games, twins, &record.scene).unwrap_or(record.id) };
        match games.get(id) {
            Some(known) if known.is_deleted() => imported.deleted += 1,
            None if games.gone.get(&id).is_some() => imported.deleted += 1,
            None if twins
                .iter()
                .filter_map(|&id| games.get(id))
                .any(|known| is_from_the_other_seat(known, &record)) =>
            {
                imported.known += 1
            }
            Some(known) => {
                let merged = updated(known.clone(), record);
                if merged == *known {
                    imported.known += 1;
                } else {
                    imported.updated += 1;
                    games.put(merged);
                }
            }
            None => {
                imported.added += 1;
                games.put(record);
            }
        }
    }
    Ok(imported)
}

/// A file from format 1 has no ids, so its games are known by their start and their moves.
fn take_twin(games: &Games, twins: &mut Vec<GameId>, scene: &Scene) -> Option<GameId> {
    let rows = || twins.iter().filter_map(|&id| games.get(id)).map(Record::row);
    let same = rows().position(|known| known == scene);
    let index = same.or_else(|| rows().position(|known| known.continues(scene) || scene.continues(known)))?;
    Some(twins.swap_remove(index))
}

/// Each player of a live game has it under an id of their own, with the same start.
fn is_from_the_other_seat(known: &Record, read: &Record) -> bool {
    let seats_differ = match (known.kind, read.kind) {
        (RecordKind::Live { side: own, .. }, RecordKind::Live { side: other, .. }) => own != other,
        _ => false,
    };
    seats_differ && known.row().contest == read.scene.contest
}

/// A known game, with whatever more of it a file has: further moves, or a later ending.
fn updated(mut known: Record, read: Record) -> Record {
    if known.scene.game() != read.scene.game() {
        return known;
    }
    // A game that began for two at one device may have gone on by links at another.
    if known.kind == RecordKind::Here && known.scene.players == Players::TWO_HUMANS {
        known.set_kind(read.kind);
    }
    if known.helped || read.helped || read.ended > known.ended.map(|ended| ended + 1000) {
        known.first_ending = known.rated().or(read.first_ending);
    }
    known.helped |= read.helped;
    known.file_as(Filing::Draft);
    let is_later = read.ended.map(|ended| ended / 1000) > known.ended.map(|ended| ended / 1000);
    let before = known.clone();
    let is_taken_back = known.undone.as_ref().is_some_and(|undone| undone.starts_with(&read.scene.line));
    let merged = if known.row().contest == read.scene.contest || (is_taken_back && !read.scene.is_over()) {
        known
    } else if known.ended.is_none() && read.scene.continues(&known.scene) {
        Record { id: known.id, started: known.started, helped: known.helped, ..read }
    } else if is_later && known.scene.is_over() {
        Record { scene: read.scene, ended: read.ended, helped: true, undone: None, ..known }
    } else if is_later {
        Record { standing: Some(read.scene), ended: read.ended, helped: true, filing: Filing::Listed, ..known }
    } else {
        known
    };
    // A friend's seat must agree with the kind, whatever the file says.
    if merged.is_possible() { merged } else { before }
}
