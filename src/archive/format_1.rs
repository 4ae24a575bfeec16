//! Migrating format 1. Doing it twice changes nothing, so a kill at any point loses nothing.

use super::collection::Stored;
use super::tally::Reset;
use super::{Archive, Filing, GameId, Place, Progress, Record, Results, Rivalry, Scene, Seat, Settings};
use crate::rules::{Game, Line, Side};
use crate::store::Entry;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::HashMap;

const SETTINGS: &str = "settings.json";
const LOG: &str = "games.jsonl";
const FILES: [&str; 4] = [LOG, "four-in-a-row.json", "four-patch.json", SETTINGS];

#[derive(Deserialize)]
struct OldGame {
    #[serde(flatten)]
    scene: Scene,
    assisted: bool,
    started: u64,
}

#[derive(Deserialize)]
struct OldDocument {
    current: OldGame,
    undone: Option<Line>,
    tally: OldTally,
    interrupted: Option<OldGame>,
    puzzles: Progress,
}

#[derive(Deserialize)]
struct OldTally {
    red: u32,
    yellow: u32,
    draws: u32,
}

#[derive(Deserialize)]
struct OldSettings {
    #[serde(default)]
    game: Game,
    #[serde(flatten)]
    settings: Settings,
}

impl OldGame {
    /// The id comes from the game, so that two windows which migrate at once agree.
    fn to_record(&self, filing: Filing) -> Record {
        let text = serde_json::to_vec(&self.scene).expect("plain data");
        Record {
            scene: self.scene.clone(),
            filing: if self.scene.is_over() { Filing::Listed } else { filing },
            helped: self.assisted,
            started: Some(self.started),
            ended: self.scene.is_over().then_some(self.started),
            ..Record::new(GameId::seeded(self.started, text), self.scene.prefix(0).contest, self.scene.players)
        }
    }

    fn is_sound(&self) -> bool {
        self.to_record(Filing::Listed).is_possible()
    }
}

/// Collects the texts that cannot be read.
#[derive(Default)]
struct Reader {
    damaged: Vec<Entry>,
}

impl Reader {
    fn read<T: DeserializeOwned>(&mut self, text: &str, is_sound: impl Fn(&T) -> bool) -> Option<T> {
        let value = serde_json::from_str(text).ok().filter(is_sound);
        if value.is_none() {
            self.damaged.push(Entry::of_text(String::new(), Some(text.into())));
        }
        value
    }
}

/// Format 1 told games apart by when they started.
type ByStart = HashMap<u64, Vec<GameId>>;

/// Returns the names of the files that it has read.
pub fn migrate(archive: &mut Archive) -> Vec<&'static str> {
    let files: HashMap<_, _> = archive.store.read_format_1(&FILES).into_iter().collect();
    if files.is_empty() {
        return Vec::new();
    }
    let text = |name| files.get(name).map(|bytes| String::from_utf8_lossy(bytes).replace('\u{feff}', ""));
    let (mut reader, mut by_start) = (Reader::default(), ByStart::new());
    for record in archive.games.all() {
        by_start.entry(record.started()).or_default().push(record.id);
    }
    for line in text(LOG).unwrap_or_default().lines().filter(|line| !line.trim().is_empty()) {
        if let Some(game) = reader.read(line, OldGame::is_sound) {
            take_in(archive, &game, Filing::Listed, &mut by_start);
        }
    }
    let old = text(SETTINGS).and_then(|text| reader.read(&text, |old: &OldSettings| old.settings.is_sound(&())));
    let mut place = Place { game: old.as_ref().map(|old| old.game).unwrap_or_default(), ..Place::default() };
    if let Some(old) = old
        && archive.settings.get(&()).is_none()
    {
        archive.settings.replace(old.settings);
    }
    for (game, name) in Game::ALL.into_iter().zip(&FILES[1..]) {
        let fits = |old: &OldGame| old.scene.game() == game && old.is_sound();
        let is_sound = |old: &OldDocument| fits(&old.current) && old.interrupted.iter().all(fits);
        if let Some(document) = text(name).and_then(|text| reader.read(&text, is_sound)) {
            place.left.extend(take_in_document(archive, document, &mut by_start));
        }
    }
    if archive.place.get(&()).is_none() {
        place.left.sort_by_key(|seat| seat.game == place.game);
        archive.place.replace(place);
    }
    if !reader.damaged.is_empty() {
        archive.store.set_aside(reader.damaged);
    }
    FILES.into_iter().filter(|name| files.contains_key(name)).collect()
}

/// A game was logged when it ended and each time it was left, so some are the start of others.
fn take_in(archive: &mut Archive, old: &OldGame, filing: Filing, by_start: &mut ByStart) -> GameId {
    let (new, siblings) = (old.to_record(filing), by_start.entry(old.started).or_default());
    let is_same = |id: &&GameId| {
        let known = stored(archive, **id).row();
        known.continues(&old.scene) || old.scene.continues(known)
    };
    let Some(&id) = siblings.iter().rfind(is_same) else {
        let id = new.id;
        siblings.push(id);
        archive.games.put(new);
        return id;
    };
    let known = stored(archive, id).clone();
    let helped = known.helped || new.helped;
    let longer = if new.scene.line.len() > known.row().line.len() { new } else { known.clone() };
    archive.games.put(Record { id, helped, filing: known.filing.max(longer.filing), ..longer });
    id
}

/// Returns the game that a link had interrupted.
fn take_in_document(archive: &mut Archive, old: OldDocument, by_start: &mut ByStart) -> Option<Seat> {
    let (scene, game) = (&old.current.scene, old.current.scene.game());
    let interrupted = old.interrupted.map(|interrupted| take_in(archive, &interrupted, Filing::Begun, by_start));
    let is_new_here = archive.seats.get(&game).is_none();
    // The game may have been taken back from an ending that is in the log.
    let logged = by_start.get(&old.current.started).and_then(|siblings| siblings.last().copied());
    let taken_back = logged.filter(|id| stored(archive, *id).row().is_over() && !scene.is_over());
    let has_begun = !scene.line.is_empty() || old.undone.is_some();
    let id = taken_back.or_else(|| has_begun.then(|| take_in(archive, &old.current, Filing::Begun, by_start)));
    if is_new_here && let Some(id) = id {
        let undone = old.undone.filter(|undone| undone.starts_with(&scene.line));
        archive.games.edit(id, |record| {
            if record.scene.line != scene.line {
                record.take_back_to(record.scene.contest.prefix(0));
            }
            record.scene = scene.clone();
            record.undone = undone.or(record.undone.take());
        });
    }
    if archive.learning.progress.get(&game).is_none() {
        archive.learning.progress.set(game, old.puzzles);
    }
    if is_new_here {
        carry_score(archive, scene, &old.tally, id);
        archive.seats.set(game, Seat { game, id, players: scene.players, first: scene.first });
    }
    interrupted.map(|id| Seat::of(stored(archive, id)))
}

/// The score is counted from as many of the latest games as fit in it, and the rest is carried.
fn carry_score(archive: &mut Archive, current: &Scene, old: &OldTally, current_id: Option<GameId>) {
    let (rivalry, mut carried) = (Rivalry::new(current.game(), current.players), Results::default());
    for (winner, count) in [(Some(Side::Red), old.red), (Some(Side::Yellow), old.yellow), (None, old.draws)] {
        *carried.count_for(current.players, winner) = count;
    }
    // The game on the board was not in the old tally, and counts by its own ending.
    let counts = |record: &&Record| record.ended.is_some() && !record.is_deleted() && record.rivalry() == Some(rivalry);
    let others = archive.games.all().filter(counts).filter(|record| Some(record.id) != current_id);
    let mut earlier: Vec<_> = others.map(|record| (record.row().players, record)).collect();
    earlier.sort_by_key(|(_, record)| record.ended);
    let taken_back = if current.is_over() { None } else { current_id.and_then(|id| stored(archive, id).ended) };
    let mut since = taken_back.map_or(0, |ended| ended.saturating_add(1));
    earlier.retain(|(_, record)| record.ended >= Some(since));
    for run in earlier.chunk_by(|a, b| a.1.ended == b.1.ended).rev() {
        let less = |mut left: Results, (players, record): &(_, &Record)| {
            let count = left.count_for(*players, record.row().winner());
            *count = count.checked_sub(1)?;
            Some(left)
        };
        let Some(left) = run.iter().try_fold(carried, less) else {
            since = run[0].1.started().saturating_add(1);
            break;
        };
        carried = left;
    }
    archive.games.put_reset(Reset { rivalry, since, carried, before: None });
    if current.is_over()
        && let Some(id) = current_id
    {
        archive.games.edit(id, |record| record.ended = record.ended.map(|ended| ended.max(since)));
    }
}

fn stored(archive: &Archive, id: GameId) -> &Record {
    archive.games.get(id).expect("it has just been taken in")
}
