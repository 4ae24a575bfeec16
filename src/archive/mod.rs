//! The one owner of all that a player has: games, scores, puzzle progress and settings. Everything
//! else refers to a game by its id.

pub mod backup;
mod collection;
mod drill;
mod format_1;
mod format_2;
mod games;
mod id;
mod kind;
mod learning;
mod merge;
mod place;
mod players;
mod progress;
mod puzzle;
mod rating;
mod record;
mod settings;
mod tally;
mod ticket;

pub use backup::{ImportError, Imported, MAX_IMPORT_BYTES};
pub use collection::Collection;
pub use drill::Drill;
pub use games::Games;
pub use id::{BadId, GameId, now};
pub use kind::RecordKind;
pub use learning::Learning;
pub use place::{Place, Resumed, Seat};
pub use players::{Player, Players, Scene};
pub use progress::{Progress, Tries};
pub use puzzle::{PuzzleInHand, Slot};
pub use rating::{Ending, History, Rated};
pub use record::{Filing, Record};
pub use settings::{ColourScheme, Motion, ServerAddress, Settings};
pub use tally::{OpeningResults, Reset, Results, Rivalry, Scores, leading_side};
pub use ticket::{Ticket, Tickets};

use crate::rules::Game;
use crate::store::{Entry, News, Store, Trouble};
use collection::{AnyCollection, Stored, Unreadable, key_of};
use std::io;

/// A change to any part of it is saved at the next [`Self::sync`].
pub struct Archive {
    pub games: Games,
    pub learning: Learning,
    pub tickets: Tickets,
    pub seats: Collection<Seat>,
    pub place: Collection<Place>,
    pub settings: Collection<Settings>,
    pub server: Collection<ServerAddress>,
    pub store: Store,
    /// Format 1's files, which may go once all that was in them is saved.
    migrated: Vec<&'static str>,
    changes: Vec<Change>,
}

/// What happened without the session's asking.
pub enum Change {
    /// Another window sat down at another game.
    Seat {
        before: Seat,
        after: Seat,
    },
    /// This window and another made different moves at once. This one's game goes on as `own`.
    Forked {
        shared: GameId,
        own: GameId,
    },
    /// Another window made or changed this one.
    Ticket(GameId),
    Trouble(Trouble),
    Recovered,
    Exported(io::Result<String>),
}

impl Archive {
    /// Reads everything, and waits for it. `seed` makes the ids of a run that keeps nothing.
    pub fn open(store: Store, seed: u64) -> Self {
        let mut archive = Self {
            games: Games::new(crate::random((!store.keeps_anything()).then_some(seed))),
            learning: Learning::default(),
            tickets: Tickets::default(),
            seats: Collection::default(),
            place: Collection::default(),
            settings: Collection::default(),
            server: Collection::default(),
            store,
            migrated: Vec::new(),
            changes: Vec::new(),
        };
        archive.sync(true);
        archive.migrated = format_1::migrate(&mut archive);
        archive.sync(true);
        archive.changes.retain(|change| matches!(change, Change::Trouble(_)));
        archive
    }

    pub fn seat(&self, game: Game) -> Seat {
        self.seats.get(&game.standard()).copied().unwrap_or(Seat::new(game.standard()))
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// Sends changes to the store and takes in its news. With `waits`, to the very end.
    pub fn sync(&mut self, waits: bool) {
        let mut damaged = Vec::new();
        while let Some(news) = self.next_news(waits) {
            match news {
                News::Changed(entry) => damaged.extend(self.take_in(entry, None)),
                News::Clashed { base, theirs } => damaged.extend(self.take_in(theirs, Some(&base))),
                News::Trouble(trouble) => self.changes.push(Change::Trouble(trouble)),
                News::Recovered => self.changes.push(Change::Recovered),
                News::Exported(outcome) => self.changes.push(Change::Exported(outcome)),
            }
        }
        if !damaged.is_empty() {
            self.store.set_aside(damaged);
            self.sync(waits);
        } else if !self.migrated.is_empty() && self.store.is_saved() {
            self.store.retire_format_1(std::mem::take(&mut self.migrated));
            self.sync(waits);
        }
    }

    fn collections(&mut self) -> [&mut dyn AnyCollection; 11] {
        [
            &mut self.games.records,
            &mut self.games.resets,
            &mut self.games.gone,
            &mut self.learning.progress,
            &mut self.learning.puzzles,
            &mut self.learning.drills,
            &mut self.tickets.0,
            &mut self.seats,
            &mut self.place,
            &mut self.settings,
            &mut self.server,
        ]
    }

    fn next_news(&mut self, waits: bool) -> Option<News> {
        let writes: Vec<_> = self.collections().into_iter().flat_map(AnyCollection::take_writes).collect();
        for entry in writes {
            self.store.put(entry);
        }
        self.store.next_news(waits)
    }

    /// Returns the entry if it is damaged. The one that it replaced then stands, as it will in the store.
    fn take_in(&mut self, entry: Entry, base: Option<&Entry>) -> Option<Entry> {
        match self.hand_to_its_collection(&entry, base) {
            Ok(()) => None,
            Err(Unreadable::NotUnderstood) => {
                self.store.leave_alone(entry.key);
                None
            }
            Err(Unreadable::Damaged) => {
                if let Some(earlier) = entry.earlier() {
                    self.hand_to_its_collection(&earlier, None).ok();
                }
                Some(entry)
            }
        }
    }

    fn hand_to_its_collection(&mut self, entry: &Entry, base: Option<&Entry>) -> Result<(), Unreadable> {
        let kind = entry.key.split('/').next().unwrap_or_default();
        if kind == Record::KIND || kind == Reset::KIND {
            self.games.forget_derived();
        }
        if kind == Record::KIND {
            let fork = self.games.take_in(entry, base)?;
            self.changes.extend(fork.map(|[shared, own]| Change::Forked { shared, own }));
            return Ok(());
        }
        let seat = key_of::<Seat>(entry).map(|game| self.seat(game));
        match self.collections().into_iter().find(|collection| collection.kind() == kind) {
            Some(collection) => collection.take_in(entry, base)?,
            None if entry.text.is_some() => return Err(Unreadable::of(entry)),
            None => {}
        }
        if base.is_none() {
            let seat_change = seat.map(|before| Change::Seat { before, after: self.seat(before.game) });
            self.changes.extend(seat_change);
            self.changes.extend(key_of::<Ticket>(entry).map(Change::Ticket));
        }
        Ok(())
    }
}

impl Drop for Archive {
    fn drop(&mut self) {
        if !self.store.is_saved() {
            self.store.refresh();
        }
        self.sync(true);
    }
}
