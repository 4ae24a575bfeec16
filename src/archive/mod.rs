//! The one owner of all that a player has: games, scores, puzzle progress and settings. Everything
//! else refers to a game by its id.

mod backup;
mod drill;
mod format_1;
mod format_2;
mod id;
mod kind;
mod merge;
mod place;
mod players;
mod progress;
mod rating;
mod record;
mod saved;
mod settings;
mod sync;
mod tally;
mod ticket;

pub use backup::{ImportError, Imported, MAX_IMPORT_BYTES};
pub use drill::Drill;
pub use id::{BadId, GameId, now};
pub use kind::RecordKind;
pub use place::{Place, Resumed, Seat};
pub use players::{Player, Players, Scene};
pub use progress::{Progress, PuzzleInHand, Tries};
pub use rating::{Ending, History, Rated};
pub use record::{Filing, Record};
pub use settings::{ColourScheme, Motion, Settings};
pub use sync::Change;
pub use tally::{Reset, Results, Rivalry, leading_side};
pub use ticket::Ticket;

use crate::Random;
use crate::rules::{Contest, Game, Line};
use crate::store::Store;
use saved::Saved;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Older deletions than this many are forgotten for good.
const DELETIONS_KEPT: usize = 20;

pub struct Archive {
    store: Store,
    /// For ids alone, so that they do not disturb the chances of play.
    random: Random,
    games: HashMap<GameId, Record>,
    resets: HashMap<Rivalry, Reset>,
    seats: HashMap<Game, Seat>,
    place: Option<Place>,
    progress: HashMap<Game, Progress>,
    puzzles: HashMap<Game, PuzzleInHand>,
    drills: HashMap<Line, Drill>,
    tickets: HashMap<GameId, Ticket>,
    server: Option<String>,
    settings: Option<Settings>,
    /// Format 1's files, which may go once all that was in them is saved.
    migrated: Vec<&'static str>,
    changes: Vec<Change>,
}

impl Archive {
    /// Reads everything, and waits for it. `seed` makes the ids of a run that keeps nothing.
    pub fn open(store: Store, seed: u64) -> Self {
        let mut archive = Self {
            random: crate::random((!store.keeps_anything()).then_some(seed)),
            store,
            games: HashMap::new(),
            resets: HashMap::new(),
            seats: HashMap::new(),
            place: None,
            progress: HashMap::new(),
            puzzles: HashMap::new(),
            drills: HashMap::new(),
            tickets: HashMap::new(),
            server: None,
            settings: None,
            migrated: Vec::new(),
            changes: Vec::new(),
        };
        archive.sync(true);
        archive.migrate_format_1();
        archive.changes.retain(|change| matches!(change, Change::Trouble(_)));
        archive
    }

    pub fn get(&self, id: GameId) -> Option<&Record> {
        self.games.get(&id)
    }

    /// Every game, the deleted ones too, in no order.
    pub fn all(&self) -> impl Iterator<Item = &Record> {
        self.games.values()
    }

    /// The list of games, newest first. A game that is just begun joins it when it leaves the board.
    pub fn list(&self, on_board: &[GameId]) -> Vec<&Record> {
        let is_listed = |record: &&Record| {
            let has_left = record.filing == Filing::Begun && !on_board.contains(&record.id);
            (record.filing == Filing::Listed || has_left) && !record.row().line.is_empty()
        };
        let mut list: Vec<_> = self.games.values().filter(is_listed).collect();
        list.sort_unstable_by_key(|record| Reverse((record.started, record.id)));
        list
    }

    /// Adds a game with no moves. It gets the id that is wanted if no other game has it.
    pub fn begin(&mut self, seat: Seat, wanted: Option<GameId>) -> GameId {
        let is_free = |id: &GameId| !self.games.contains_key(id) && !self.store.is_left_alone(&saved::game_key(*id));
        let id = wanted.filter(is_free).unwrap_or_else(|| GameId::new(&mut self.random));
        let players = self.matched(seat.game, seat.players);
        self.save(Saved::Game(Box::new(Record::new(id, Contest::new(seat.game, seat.first), players))));
        id
    }

    /// The only way to change a game. It is saved afterwards.
    pub fn edit<T>(&mut self, id: GameId, change: impl FnOnce(&mut Record) -> T) -> Option<T> {
        let mut record = self.games.get(&id)?.clone();
        let outcome = change(&mut record);
        if record.ended != self.games[&id].ended {
            record.ended = record.ended.max(self.earliest_end(&record));
        }
        if record != self.games[&id] {
            self.save(Saved::Game(Box::new(record)));
        }
        Some(outcome)
    }

    /// Removes a game for good.
    pub fn discard(&mut self, id: GameId) {
        self.games.remove(&id);
        self.store.remove(saved::game_key(id));
    }

    pub fn delete(&mut self, id: GameId) {
        self.edit(id, |record| record.filing = Filing::Deleted(id::stamp()));
        self.deleted().into_iter().skip(DELETIONS_KEPT).for_each(|id| self.discard(id));
    }

    /// The games that can be restored, the last to be deleted first.
    pub fn deleted(&self) -> Vec<GameId> {
        let mut deleted: Vec<_> = self.games.values().filter(|record| record.is_deleted()).collect();
        deleted.sort_unstable_by_key(|record| Reverse(record.filing));
        deleted.iter().map(|record| record.id).collect()
    }

    pub fn settings(&self) -> Settings {
        self.settings.unwrap_or_default()
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.save(Saved::Settings(settings));
    }

    /// The page's address, if the player has set one.
    pub fn server(&self) -> Option<&str> {
        self.server.as_deref()
    }

    pub fn set_server(&mut self, address: String) {
        self.save(Saved::Server(address));
    }

    pub fn seat(&self, game: Game) -> Seat {
        self.seats.get(&game).copied().unwrap_or(Seat::new(game))
    }

    pub fn place(&self) -> Place {
        self.place.clone().unwrap_or_default()
    }

    pub fn set_seat(&mut self, seat: Seat) {
        self.save(Saved::Seat(seat));
    }

    pub fn set_place(&mut self, place: Place) {
        self.save(Saved::Place(place));
    }

    pub fn progress(&self, game: Game) -> Progress {
        self.progress.get(&game).cloned().unwrap_or_default()
    }

    pub fn edit_progress(&mut self, game: Game, change: impl FnOnce(&mut Progress)) {
        let mut progress = self.progress(game);
        change(&mut progress);
        self.save(Saved::Progress(game, progress));
    }

    pub fn puzzle(&self, game: Game) -> Option<&PuzzleInHand> {
        self.puzzles.get(&game)
    }

    pub fn set_puzzle(&mut self, in_hand: PuzzleInHand) {
        self.save(Saved::Puzzle(in_hand));
    }

    pub fn drop_puzzle(&mut self, game: Game) {
        self.puzzles.remove(&game);
        self.store.remove(saved::puzzle_key(game));
    }

    fn save(&mut self, saved: Saved) {
        if !matches!(&saved, Saved::Game(record) if record.is_blank()) {
            self.store.put(saved.to_entry());
        }
        self.hold(saved);
    }

    fn hold(&mut self, saved: Saved) {
        match saved {
            Saved::Game(record) => drop(self.games.insert(record.id, *record)),
            Saved::Drill(drill) => drop(self.drills.insert(drill.puzzle.line.clone(), drill)),
            Saved::Place(place) => self.place = Some(place),
            Saved::Progress(game, progress) => drop(self.progress.insert(game, progress)),
            Saved::Puzzle(in_hand) => drop(self.puzzles.insert(in_hand.line.game(), in_hand)),
            Saved::Reset(reset) => drop(self.resets.insert(reset.rivalry, reset)),
            Saved::Seat(seat) => drop(self.seats.insert(seat.game, seat)),
            Saved::Server(address) => self.server = Some(address),
            Saved::Ticket(ticket) => drop(self.tickets.insert(ticket.id(), *ticket)),
            Saved::Settings(settings) => self.settings = Some(settings),
        }
    }
}
