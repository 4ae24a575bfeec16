//! What is kept between runs: a few documents and a log, as versioned JSON. See docs/storage.md.

#[cfg(not(target_family = "wasm"))]
mod folder;

#[cfg(not(target_family = "wasm"))]
pub use folder::Folder;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::{HashMap, HashSet, VecDeque};
use std::io;

const VERSION: u64 = 1;
pub const LOG: &str = "games.jsonl";
/// A document or a line of the log that is longer than this was not written by the game.
pub const MAX_ENTRY_BYTES: usize = 64 << 10;

/// Somewhere to keep bytes: a folder, or the browser's storage.
pub trait Shelf: Send + Sync {
    /// May stop once it has more than [`MAX_ENTRY_BYTES`].
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the document whole, or not at all.
    fn write(&self, name: &str, text: &str) -> io::Result<()>;
    /// Gives the document a name that nothing will overwrite, and returns that name.
    fn set_aside(&self, name: &str) -> io::Result<String>;
    /// Adds a line to the log, safely beside other writers.
    fn append(&self, line: &str) -> io::Result<()>;
    fn read_log(&self) -> io::Result<Vec<u8>>;
    /// Hands the player a file, and says where it went.
    fn export(&self, name: &str, text: &str) -> io::Result<String>;
}

pub trait Stored: Serialize + DeserializeOwned {
    /// Whether the game could have written this under that name. The types do not say it all.
    fn belongs_in(&self, name: &str) -> bool;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

enum Unreadable {
    Newer,
    Damaged(String),
}

/// Never fails: trouble becomes a notice for the player. The default store keeps nothing.
#[derive(Default)]
pub struct Store {
    shelf: Option<Box<dyn Shelf>>,
    /// Each document as last read or saved, so that only changes are written.
    documents: HashMap<&'static str, String>,
    /// Lines that the shelf has not taken yet.
    backlog: VecDeque<String>,
    notices: Vec<String>,
    already_told: HashSet<String>,
}

impl Store {
    pub fn new(shelf: impl Shelf + 'static) -> Self {
        let mut store = Self::default();
        store.shelf = Some(Box::new(shelf));
        store
    }

    pub fn load<T: Stored>(&mut self, name: &'static str, fresh: T) -> T {
        let content = self.read(name).ok().flatten().unwrap_or(fresh);
        self.documents.insert(name, encode(&content));
        content
    }

    /// If another window has saved since this one did, returns what that window wrote.
    pub fn save<T: Stored>(&mut self, name: &'static str, content: &T) -> Option<T> {
        let text = encode(content);
        // A game must reach the log before the document that holds its moves is replaced.
        if self.documents.get(name) == Some(&text) || !self.flush() {
            return None;
        }
        let displaced = self.read::<T>(name).ok()?;
        self.attempt("save", |shelf| shelf.write(name, &text))?;
        let own = self.documents.insert(name, text);
        displaced.filter(|displaced| Some(encode(displaced)) != own)
    }

    pub fn append(&mut self, entry: &impl Serialize) {
        self.backlog.push_back(encode(entry));
        self.flush();
    }

    /// Whether the shelf now holds every line that was appended.
    pub fn flush(&mut self) -> bool {
        while let Some(line) = self.backlog.front().cloned()
            && self.attempt("save", |shelf| shelf.append(&line)).is_some()
        {
            self.backlog.pop_front();
        }
        self.backlog.is_empty()
    }

    /// Every entry of the log that can be read, saved yet or not.
    pub fn log<T: Stored>(&mut self) -> Vec<T> {
        let saved = self.attempt("read your games", |shelf| shelf.read_log()).unwrap_or_default();
        let lines = saved.split(|&byte| byte == b'\n').chain(self.backlog.iter().map(String::as_bytes));
        let lines: Vec<_> = lines.filter(|line| !line.trim_ascii().is_empty()).collect();
        let entries: Vec<T> = lines.iter().filter_map(|line| decode(LOG, line).ok()).collect();
        if entries.len() < lines.len() {
            let count = lines.len() - entries.len();
            self.tell(format!(
                "Stored games that are damaged or from a newer Fourfold: {count}. They are kept, but not listed."
            ));
        }
        entries
    }

    pub fn export(&self, name: &str, text: &str) -> io::Result<String> {
        self.shelf.as_ref().ok_or_else(|| io::Error::other("nothing is being saved in this run"))?.export(name, text)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// An error means that there may be a document, and that it must be left alone.
    fn read<T: Stored>(&mut self, name: &str) -> Result<Option<T>, ()> {
        let Some(bytes) = self.attempt("read what was saved", |shelf| shelf.read(name)).ok_or(())? else {
            return Ok(None);
        };
        match decode(name, &bytes) {
            Ok(content) => Ok(Some(content)),
            Err(Unreadable::Newer) => {
                self.tell(format!(
                    "{name} is from a newer Fourfold. It is kept as it is, so this part is not being saved."
                ));
                Err(())
            }
            Err(Unreadable::Damaged(cause)) => {
                let kept = self.attempt(&format!("move the damaged {name}"), |shelf| shelf.set_aside(name)).ok_or(())?;
                self.tell(format!("{name} is damaged ({cause}). It is kept as {kept}."));
                Ok(None)
            }
        }
    }

    fn attempt<T>(&mut self, task: &str, action: impl FnOnce(&dyn Shelf) -> io::Result<T>) -> Option<T> {
        let failure = match action(self.shelf.as_deref()?) {
            Ok(value) => return Some(value),
            Err(failure) => failure,
        };
        self.tell(format!(
            "Fourfold cannot {task}: {failure}. Play goes on, and your games stay under Games until you quit."
        ));
        None
    }

    fn tell(&mut self, notice: String) {
        if self.already_told.insert(notice.clone()) {
            self.notices.push(notice);
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

fn encode(content: &impl Serialize) -> String {
    serde_json::to_string(&Versioned { version: VERSION, content }).expect("plain data")
}

fn decode<T: Stored>(name: &str, bytes: &[u8]) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    if bytes.len() > MAX_ENTRY_BYTES {
        return Err(Unreadable::Damaged(format!("it is over {MAX_ENTRY_BYTES} bytes long")));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string());
    if serde_json::from_slice::<Header>(bytes).map_err(damaged)?.version > VERSION {
        return Err(Unreadable::Newer);
    }
    let content = serde_json::from_slice::<Versioned<T>>(bytes).map_err(damaged)?.content;
    if content.belongs_in(name) { Ok(content) } else { Err(Unreadable::Damaged("a value is out of range".into())) }
}
