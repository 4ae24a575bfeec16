//! What is kept between runs: versioned JSON values under keys, shared with other windows.
//! docs/storage.md has the format.

mod entry;
#[cfg(not(target_family = "wasm"))]
mod files;
#[cfg(not(target_family = "wasm"))]
mod folder;
mod jobs;
mod shelf;

pub use entry::{Entry, VERSION, has_every_field};
pub use shelf::{Exchange, Shelf};
#[cfg(not(target_family = "wasm"))]
pub use {
    files::{read_up_to, replace_file},
    folder::{Folder, JOURNAL},
};

use jobs::JobQueue;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::io;

/// Something wrong with what is stored. None of it stops play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// It lasts until [`News::Recovered`].
    CannotSave(String),
    Damaged {
        count: usize,
        kept_as: String,
    },
    Newer,
}

pub enum News {
    /// Another window wrote this, or it was there at the start. An entry with no text was removed.
    Changed(Entry),
    /// Another window wrote `theirs` while this one had a change to `base` unsaved. That change is
    /// dropped, for the reader to merge and put again.
    Clashed {
        base: Entry,
        theirs: Entry,
    },
    Trouble(Trouble),
    Recovered,
    Exported(io::Result<String>),
}

enum ShelfReply {
    Exchanged(Vec<Entry>, io::Result<Exchange>),
    SetAside(usize, io::Result<String>),
    Exported(io::Result<String>),
    Retired,
}

/// Never fails, and after [`Store::work_in_background`] never waits. The default one keeps nothing.
#[derive(Default)]
pub struct Store {
    queue: Option<JobQueue<ShelfReply>>,
    /// Each entry's text as the shelf last had it.
    saved: HashMap<String, String>,
    /// In order of key, so that a game is written before the `seat` that points to it.
    unsaved: BTreeMap<String, Option<String>>,
    /// Keys whose entries are not understood. They are left alone.
    frozen: HashSet<String>,
    wants_exchange: bool,
    is_failing: bool,
    news: VecDeque<News>,
}

impl Store {
    pub fn new(shelf: impl Shelf + 'static) -> Self {
        Self { queue: Some(JobQueue::new(Box::new(shelf))), wants_exchange: true, ..Self::default() }
    }

    pub fn keeps_anything(&self) -> bool {
        self.queue.is_some()
    }

    /// From now on a thread uses the shelf, and calls `wake` when there may be news.
    pub fn work_in_background(&mut self, wake: impl Fn() + Send + 'static) {
        self.queue = self.queue.take().map(|queue| queue.on_a_thread(wake));
    }

    pub fn put(&mut self, Entry { key, text, .. }: Entry) {
        let latest = self.unsaved.get(&key).map_or(self.saved.get(&key), Option::as_ref);
        if self.keeps_anything() && latest != text.as_ref() && !self.frozen.contains(&key) {
            self.unsaved.insert(key, text);
            self.wants_exchange = true;
        }
    }

    /// Looks for what other windows have written, and tries again whatever could not be saved.
    pub fn refresh(&mut self) {
        self.wants_exchange = true;
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    /// Nothing is written under this key from now on, since a newer Fourfold may need what is there.
    pub fn leave_alone(&mut self, key: String) {
        if self.frozen.is_empty() {
            self.news.push_back(News::Trouble(Trouble::Newer));
        }
        self.unsaved.remove(&key);
        self.frozen.insert(key);
    }

    /// Moves entries that cannot be read to where nothing will overwrite them.
    pub fn set_aside(&mut self, entries: Vec<Entry>) {
        for entry in &entries {
            self.saved.remove(&entry.key);
        }
        self.ask(move |shelf| ShelfReply::SetAside(entries.len(), shelf.set_aside(&entries)));
    }

    /// The answer comes as [`News::Exported`].
    pub fn export(&mut self, name: &'static str, text: String) {
        self.ask(move |shelf| ShelfReply::Exported(shelf.export(name, &text)));
    }

    /// Format 1's files, by name. This is for the start of a run, so it waits.
    pub fn read_format_1(&mut self, names: &[&'static str]) -> Vec<(&'static str, Vec<u8>)> {
        let Some(shelf) = self.queue.as_mut().and_then(JobQueue::shelf) else { return Vec::new() };
        let read = |&name: &&'static str| Ok(shelf.read_format_1(name)?.map(|bytes| (name, bytes)));
        // With one of them unread, the rest would be migrated wrongly.
        let files: io::Result<Vec<_>> = names.iter().map(read).filter_map(Result::transpose).collect();
        files.inspect_err(|cause| self.fail(cause)).unwrap_or_default()
    }

    /// If this fails, the next run migrates them again, which changes nothing.
    pub fn retire_format_1(&mut self, names: Vec<&'static str>) {
        self.ask(move |shelf| {
            shelf.retire_format_1(&names).ok();
            ShelfReply::Retired
        });
    }

    /// Keeps the shelf's work going. With `waits`, there is none left once this returns `None`.
    pub fn next_news(&mut self, waits: bool) -> Option<News> {
        while self.news.is_empty() {
            if self.wants_exchange && self.queue.as_ref()?.is_idle() {
                self.wants_exchange = false;
                let entry = |(key, text): (&String, &Option<String>)| Entry::of_text(key.clone(), text.clone());
                let writes: Vec<_> = self.unsaved.iter().map(entry).collect();
                self.ask(move |shelf| {
                    let outcome = shelf.exchange(&writes);
                    ShelfReply::Exchanged(writes, outcome)
                });
            }
            match self.queue.as_mut()?.next_reply(waits)? {
                ShelfReply::Exchanged(writes, Ok(exchange)) => self.take_in(writes, exchange),
                ShelfReply::Exchanged(_, Err(cause)) | ShelfReply::SetAside(_, Err(cause)) => self.fail(&cause),
                ShelfReply::SetAside(count, Ok(kept_as)) => {
                    self.news.push_back(News::Trouble(Trouble::Damaged { count, kept_as }));
                }
                ShelfReply::Exported(outcome) => self.news.push_back(News::Exported(outcome)),
                ShelfReply::Retired => {}
            }
        }
        self.news.pop_front()
    }

    fn ask(&mut self, job: impl FnOnce(&mut dyn Shelf) -> ShelfReply + Send + 'static) {
        if let Some(queue) = &mut self.queue {
            queue.ask(Box::new(job));
        }
    }

    fn take_in(&mut self, writes: Vec<Entry>, Exchange { changes, has_written }: Exchange) {
        if has_written {
            for entry in writes {
                if self.unsaved.get(&entry.key) == Some(&entry.text) {
                    self.unsaved.remove(&entry.key);
                }
                self.note_saved(&entry);
            }
            if self.is_failing {
                self.is_failing = false;
                self.news.push_back(News::Recovered);
            }
        } else {
            self.wants_exchange = true;
        }
        for theirs in changes {
            let base = Entry::of_text(theirs.key.clone(), self.note_saved(&theirs));
            if base.text == theirs.text {
                continue;
            }
            let clashes = self.unsaved.remove(&theirs.key).is_some();
            self.news.push_back(if clashes { News::Clashed { base, theirs } } else { News::Changed(theirs) });
        }
    }

    /// Returns the text that was saved before.
    fn note_saved(&mut self, entry: &Entry) -> Option<String> {
        match &entry.text {
            Some(text) => self.saved.insert(entry.key.clone(), text.clone()),
            None => self.saved.remove(&entry.key),
        }
    }

    fn fail(&mut self, cause: &io::Error) {
        if !self.is_failing {
            self.is_failing = true;
            self.news.push_back(News::Trouble(Trouble::CannotSave(cause.to_string())));
        }
    }
}
