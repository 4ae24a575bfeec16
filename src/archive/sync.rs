//! Keeping the archive and the store alike, while other windows write too.

use super::saved::{self, Saved, Unreadable};
use super::{Archive, GameId, Seat, merge};
use crate::rules::Game;
use crate::store::{Entry, News, Trouble};
use std::io;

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
    pub fn work_in_background(&mut self, wake: impl Fn() + Send + 'static) {
        self.store.work_in_background(wake);
    }

    /// The next [`Self::sync`] looks for other windows' changes, and retries a save that failed.
    pub fn refresh(&mut self) {
        self.store.refresh();
    }

    pub fn is_saved(&self) -> bool {
        self.store.is_saved()
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// Sends changes to the store and takes in its news. With `waits`, to the very end.
    pub fn sync(&mut self, waits: bool) {
        let mut damaged = Vec::new();
        while let Some(news) = self.store.next_news(waits) {
            match news {
                News::Changed(Entry { key, text: None }) => self.forget(&key),
                News::Changed(theirs) => {
                    if let Some(saved) = self.read(theirs, &mut damaged) {
                        self.adopt(saved);
                    }
                }
                News::Clashed { base, theirs } => {
                    let own = self.held(&theirs.key);
                    let theirs = self.read(theirs, &mut damaged);
                    self.reconcile(Saved::read(&base).ok(), own, theirs);
                }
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

    fn read(&mut self, entry: Entry, damaged: &mut Vec<Entry>) -> Option<Saved> {
        entry.text.as_ref()?;
        match Saved::read(&entry) {
            Ok(saved) => return Some(saved),
            Err(Unreadable::Damaged) => damaged.push(entry),
            Err(Unreadable::NotUnderstood) => self.store.leave_alone(entry.key),
        }
        None
    }

    fn forget(&mut self, key: &str) {
        self.games.retain(|&id, _| saved::game_key(id) != key);
        self.drills.retain(|line, _| saved::drill_key(line) != key);
        self.tickets.retain(|&id, _| saved::ticket_key(id) != key);
        self.puzzles.retain(|&game, _| saved::puzzle_key(game) != key);
    }

    fn adopt(&mut self, theirs: Saved) {
        match &theirs {
            &Saved::Seat(after) => self.changes.push(Change::Seat { before: self.seat(after.game), after }),
            Saved::Ticket(ticket) => self.changes.push(Change::Ticket(ticket.id())),
            _ => {}
        }
        self.hold(theirs);
    }

    /// Games, settings and progress are merged. For the rest, this window's change is the later.
    fn reconcile(&mut self, base: Option<Saved>, own: Option<Saved>, theirs: Option<Saved>) {
        match (own, base, theirs) {
            (Some(Saved::Game(own)), base, Some(Saved::Game(theirs))) => {
                let base = if let Some(Saved::Game(base)) = base { Some(base) } else { None };
                let (merged, fork) = merge::games(base.as_deref(), *own, *theirs);
                if let Some(mut fork) = fork {
                    fork.id = GameId::new(&mut self.random);
                    self.changes.push(Change::Forked { shared: merged.id, own: fork.id });
                    self.save(Saved::Game(Box::new(fork)));
                }
                self.save(Saved::Game(Box::new(merged)));
            }
            (Some(Saved::Settings(own)), base, Some(Saved::Settings(theirs))) => {
                let base = if let Some(Saved::Settings(base)) = base { base } else { Default::default() };
                self.set_settings(own.merged(base, theirs));
            }
            (Some(Saved::Progress(game, own)), base, Some(Saved::Progress(_, theirs))) => {
                let base = if let Some(Saved::Progress(_, base)) = base { base } else { Default::default() };
                self.save(Saved::Progress(game, own.merged(&base, theirs, game)));
            }
            (Some(own), ..) => self.save(own),
            (None, _, Some(theirs)) => self.adopt(theirs),
            (None, _, None) => {}
        }
    }

    /// What this window has under a key.
    fn held(&self, key: &str) -> Option<Saved> {
        let game = key.strip_prefix("game/").and_then(|id| self.games.get(&id.parse().ok()?));
        let of_each_game = Game::ALL.into_iter().flat_map(|game| {
            let puzzle = self.puzzle(game).cloned().map(Saved::Puzzle);
            [Saved::Seat(self.seat(game)), Saved::Progress(game, self.progress(game))].into_iter().chain(puzzle)
        });
        (game.map(|record| Saved::Game(Box::new(record.clone()))).into_iter())
            .chain([Saved::Settings(self.settings()), Saved::Place(self.place())])
            .chain(of_each_game)
            .chain(self.resets.values().copied().map(Saved::Reset))
            .chain(self.drills.values().cloned().map(Saved::Drill))
            .chain(self.tickets.values().cloned().map(Box::new).map(Saved::Ticket))
            .chain(self.server.clone().map(Saved::Server))
            .find(|saved| saved.key() == key)
    }
}

impl Drop for Archive {
    fn drop(&mut self) {
        if !self.is_saved() {
            self.refresh();
        }
        self.sync(true);
    }
}
