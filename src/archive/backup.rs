//! Games as CSV, out and in. docs/storage.md lists the columns.

use super::saved::Saved;
use super::{Archive, BadId, Ending, Filing, GameId, Player, Players, Rated, Record, RecordKind, Scene};
use crate::opponents::NoSuchLevel;
use crate::protocol::TimeControl;
use crate::rules::{Contest, Game, Line, NotationError, Ruling, Side};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::time::{Duration, UNIX_EPOCH};

pub const MAX_IMPORT_BYTES: usize = 16 << 20;
const FILE_NAME: &str = "fourfold-games.csv";
/// The end of the year 9999, in seconds: dates have four digits.
const LAST_DATE: u64 = 253_402_300_799;
const COLUMNS: [&str; 17] = [
    "started",
    "game",
    "red",
    "yellow",
    "first",
    "result",
    "assisted",
    "moves",
    "id",
    "ended",
    "given",
    "link",
    "rated_result",
    "rated_against",
    "ruling",
    "kind",
    "clock",
];
/// Files from format 1 have only these, and `result` is worked out from the moves.
const NEEDED_COLUMNS: [&str; 7] = ["started", "game", "red", "yellow", "first", "assisted", "moves"];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Row {
    started: String,
    game: String,
    red: String,
    yellow: String,
    first: String,
    result: String,
    assisted: String,
    moves: String,
    id: String,
    ended: String,
    given: String,
    link: String,
    rated_result: String,
    rated_against: String,
    ruling: String,
    kind: String,
    clock: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: usize,
    /// They were here already, and the file had more of them.
    pub updated: usize,
    pub known: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("the file is over the limit of {} MiB", MAX_IMPORT_BYTES >> 20)]
    TooLarge,
    #[error("the file is not UTF-8 text")]
    NotText,
    #[error("the file has no column {0:?}, so it is not an export of Fourfold's")]
    NoColumn(&'static str),
    #[error("line {0}: {1}")]
    Row(u64, RowError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowError {
    #[error("{value:?} cannot be in the column {column}, which holds {wanted}")]
    Value { column: &'static str, value: String, wanted: &'static str },
    #[error("a column is there twice")]
    RepeatedColumn,
    #[error(transparent)]
    Level(#[from] NoSuchLevel),
    #[error(transparent)]
    Moves(#[from] NotationError),
    #[error(transparent)]
    Id(#[from] BadId),
}

fn date(milliseconds: u64) -> String {
    humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs((milliseconds / 1000).min(LAST_DATE)))
        .to_string()
}

fn bad(column: &'static str, value: &str, wanted: &'static str) -> RowError {
    RowError::Value { column, value: value.chars().take(40).collect(), wanted }
}

impl Row {
    fn of(record: &Record) -> Self {
        let scene = record.row();
        let undecided = if scene.is_over() { "draw" } else { "unfinished" };
        let player = |side| if scene.players[side] == Player::Friend { Player::Human } else { scene.players[side] };
        let (given, link, clock) = match record.kind {
            RecordKind::Here => ("none", None, None),
            RecordKind::Opened { link } => ("both", link, None),
            RecordKind::ByLinks { side, link } => ((!side).id(), Some(link), None),
            RecordKind::Live { side, clock } => ((!side).id(), Some(record.id), clock),
        };
        Self {
            started: date(record.started()),
            game: scene.game().rules().id().into(),
            red: player(Side::Red).id(),
            yellow: player(Side::Yellow).id(),
            first: scene.first.id().into(),
            result: scene.winner().map_or(undecided, Side::id).into(),
            assisted: record.helped.to_string(),
            moves: scene.line.to_string(),
            id: record.id.to_string(),
            ended: record.ended.map(date).unwrap_or_default(),
            given: given.into(),
            link: link.map(String::from).unwrap_or_default(),
            rated_result: record.rated().map(|rated| rated.result.id().into()).unwrap_or_default(),
            rated_against: record.rated().map(|rated| rated.against.id()).unwrap_or_default(),
            ruling: scene.ruling.map(Ruling::id).unwrap_or_default(),
            kind: record.kind.id().into(),
            clock: clock.map(TimeControl::id).unwrap_or_default(),
        }
    }

    /// Files from format 2 have no `kind`. In those, only a live game has a ruling.
    fn record_kind(&self, players: Players, link: Option<GameId>) -> Result<RecordKind, RowError> {
        let given = self.given.to_lowercase();
        let own = Side::from_id(&given).map(|friend| !friend);
        if own.is_none() && !["", "none", "both"].contains(&given.as_str()) {
            return Err(bad("given", &self.given, "none, red, yellow or both"));
        }
        let clock = TimeControl::from_id(&self.clock);
        if clock.is_none() && !self.clock.is_empty() {
            return Err(bad("clock", &self.clock, "minutes and seconds, like 3+3"));
        }
        let is_live = self.kind.eq_ignore_ascii_case("live") || !self.ruling.is_empty();
        Ok(match (own, link) {
            (Some(side), _) if players == Players::TWO_HUMANS && is_live => RecordKind::Live { side, clock },
            (Some(side), Some(link)) if players == Players::TWO_HUMANS => RecordKind::ByLinks { side, link },
            _ if given.is_empty() || given == "none" => RecordKind::Here,
            _ => RecordKind::Opened { link },
        })
    }

    /// `order` keeps games of one second in the file's order.
    fn to_record(&self, new_id: GameId, order: u64) -> Result<Record, RowError> {
        let time = |column, value: &str| {
            let time = humantime::parse_rfc3339_weak(&value.to_uppercase()).ok();
            let since_1970 = time.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            let wanted = "a date like 2027-01-31T18:00:00Z";
            since_1970.map(|time| time.as_secs() * 1000 + order.min(999)).ok_or_else(|| bad(column, value, wanted))
        };
        let id = |text: &str| (!text.is_empty()).then(|| text.parse()).transpose();
        let game = Game::from_id(&self.game).ok_or_else(|| bad("game", &self.game, "four-in-a-row or four-patch"))?;
        let player = |column, name: &str| match Player::named(game, name)? {
            Player::Friend => Err(bad(column, name, "human or a level")),
            player => Ok(player),
        };
        let players = Players { red: player("red", &self.red)?, yellow: player("yellow", &self.yellow)? };
        let first = Side::from_id(&self.first).ok_or_else(|| bad("first", &self.first, "red or yellow"))?;
        let ruling = Ruling::from_id(&self.ruling);
        if ruling.is_none() && !self.ruling.is_empty() {
            return Err(bad("ruling", &self.ruling, "agreed, or a ruling like red-resigned"));
        }
        let scene = Scene { contest: Contest { line: Line::parse(game, &self.moves)?, first, ruling }, players };
        if scene.line.is_empty() {
            return Err(bad("moves", &self.moves, "at least one move"));
        }
        let started = time("started", &self.started)?;
        let ended = if self.ended.is_empty() { started } else { time("ended", &self.ended)? };
        let mut record = Record {
            filing: Filing::Listed,
            helped: self
                .assisted
                .to_lowercase()
                .parse()
                .map_err(|_| bad("assisted", &self.assisted, "true or false"))?,
            started: Some(started),
            ended: scene.is_over().then_some(ended),
            scene,
            ..Record::new(id(&self.id)?.unwrap_or(new_id), Contest::new(game, first), players)
        };
        record.set_kind(self.record_kind(players, id(&self.link)?)?);
        if record.helped && !self.rated_result.is_empty() {
            let result = Ending::ALL.into_iter().find(|ending| ending.id().eq_ignore_ascii_case(&self.rated_result));
            let result = result.ok_or_else(|| bad("rated_result", &self.rated_result, "win, loss or draw"))?;
            let Player::Computer(against) = Player::named(game, &self.rated_against)? else {
                return Err(bad("rated_against", &self.rated_against, "a level"));
            };
            record.first_ending = Some(Rated { against, result });
        }
        Ok(record)
    }
}

impl Archive {
    /// Oldest first. Where it went comes as [`super::Change::Exported`]. False if nothing is kept.
    pub fn export(&mut self, on_board: &[GameId]) -> bool {
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        csv.write_record(COLUMNS).expect("memory takes it");
        self.list(on_board).iter().rev().for_each(|record| csv.serialize(Row::of(record)).expect("memory takes it"));
        let text = String::from_utf8(csv.into_inner().expect("memory takes it")).expect("it was written from strings");
        self.store.export(FILE_NAME, text);
        self.store.keeps_anything()
    }

    /// Takes the whole file or none of it. A game that is here already is not added again.
    pub fn import(&mut self, bytes: &[u8]) -> Result<Imported, ImportError> {
        let records = self.read_csv(bytes)?;
        let mut by_second = HashMap::<_, Vec<_>>::new();
        self.games.values().for_each(|record| by_second.entry(record.started() / 1000).or_default().push(record.id));
        let mut imported = Imported::default();
        for (record, has_id) in records {
            // A file from format 1 has no ids, so its games are known by their start and their moves.
            let twins = by_second.entry(record.started() / 1000).or_default();
            let twin = |is_twin: &dyn Fn(&Scene) -> bool| twins.iter().position(|id| is_twin(self.games[id].row()));
            let twin = twin(&|known| *known == record.scene)
                .or_else(|| twin(&|known| known.continues(&record.scene) || record.scene.continues(known)));
            let id = twin.filter(|_| !has_id).map_or(record.id, |index| twins.swap_remove(index));
            let known = self.games.get(&id).cloned();
            let merged = known.clone().map_or(record.clone(), |known| updated(known, record));
            match known {
                Some(known) if known == merged => imported.known += 1,
                Some(known) if !known.is_deleted() => imported.updated += 1,
                _ => imported.added += 1,
            }
            self.save(Saved::Game(Box::new(merged)));
        }
        Ok(imported)
    }

    /// Each game, and whether the file gave its id.
    fn read_csv(&mut self, bytes: &[u8]) -> Result<Vec<(Record, bool)>, ImportError> {
        if bytes.len() > MAX_IMPORT_BYTES {
            return Err(ImportError::TooLarge);
        }
        let text = str::from_utf8(bytes).map_err(|_| ImportError::NotText)?;
        // Spreadsheets in many countries save with semicolons, and some put a title above the header.
        let from_header =
            text.split(['\n', '\r']).find(|line| line.to_lowercase().contains(COLUMNS[0])).unwrap_or(text);
        let delimiter = from_header.bytes().find(|byte| b",;\t|".contains(byte)).unwrap_or(b',');
        let mut csv = csv::ReaderBuilder::new();
        csv.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut csv = csv.from_reader(text.as_bytes());
        let mut rows = csv.records().flatten().filter(|row| row.iter().any(|value| !value.is_empty()));
        let header: csv::StringRecord = rows
            .find(|row| row.iter().any(|name| name.eq_ignore_ascii_case(COLUMNS[0])))
            .unwrap_or_default()
            .iter()
            .map(str::to_lowercase)
            .collect();
        if let Some(missing) = NEEDED_COLUMNS.into_iter().find(|&name| !header.iter().any(|column| column == name)) {
            return Err(ImportError::NoColumn(missing));
        }
        let mut latest = (String::new(), 0);
        let read = |mut values: csv::StringRecord| {
            let line = values.position().map_or(0, csv::Position::line);
            let failure = |cause| ImportError::Row(line, cause);
            (values.len()..header.len()).for_each(|_| values.push_field(""));
            let row: Row = values.deserialize(Some(&header)).map_err(|_| failure(RowError::RepeatedColumn))?;
            latest = (row.started.clone(), if latest.0 == row.started { latest.1 + 1 } else { 0 });
            let record = row.to_record(GameId::new(&mut self.random), latest.1).map_err(failure)?;
            Ok((record, !row.id.is_empty()))
        };
        rows.map(read).collect()
    }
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
        known.first_ending = known.rated().or(read.rated().filter(|_| read.helped));
    }
    known.helped |= read.helped;
    known.file_as(Filing::Draft);
    let is_later = read.ended.map(|ended| ended / 1000) > known.ended.map(|ended| ended / 1000);
    let before = known.clone();
    let merged = if known.row().contest == read.scene.contest {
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
    if merged.is_sound() { merged } else { before }
}
