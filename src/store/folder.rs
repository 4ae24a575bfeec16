//! A shelf on disk: a journal with an entry on each line, where the last line for a key stands.

use super::files::{create_unique, if_present, replace_file, sync_name};
use super::{Entry, Exchange, HashMap, Shelf};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub const JOURNAL: &str = "journal.jsonl";
/// The journal is replaced when it is compacted, so the lock is on a file that stays.
const LOCK: &str = "journal.lock";
/// Lines that have been superseded may take up this many bytes, and as much again as the rest.
const SLACK: u64 = 256 << 10;
const TAIL_BYTES: usize = 256;

pub struct Folder {
    path: PathBuf,
    exports: PathBuf,
    read: ReadMark,
    /// The journal's length when it was last without superseded lines.
    compact_length: u64,
}

/// How far the journal has been read. The bytes before that show whether it is still the same file.
#[derive(Clone, Default)]
struct ReadMark {
    offset: u64,
    tail: Vec<u8>,
}

impl ReadMark {
    fn pass(&mut self, bytes: &[u8]) {
        self.offset += bytes.len() as u64;
        self.tail.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }
}

impl Folder {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { exports: path.clone(), path, read: ReadMark::default(), compact_length: 0 }
    }

    /// `FOURFOLD_DATA_DIR`, or else the platform's data folder, with exports among the downloads.
    pub fn standard() -> Self {
        let path = Self::standard_path();
        let downloads = directories::UserDirs::new().and_then(|user| user.download_dir().map(Path::to_owned));
        match downloads {
            Some(exports) if Self::chosen_path().is_none() => Self { exports, ..Self::new(path) },
            _ => Self::new(path),
        }
    }

    pub fn standard_path() -> PathBuf {
        let usual =
            || directories::BaseDirs::new().map(|base| base.data_dir().to_owned()).unwrap_or_default().join("fourfold");
        Self::chosen_path().unwrap_or_else(usual)
    }

    fn chosen_path() -> Option<PathBuf> {
        std::env::var_os("FOURFOLD_DATA_DIR").filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    fn journal(&self) -> PathBuf {
        self.path.join(JOURNAL)
    }

    /// Other windows wait until the file is dropped.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.path)?;
        // Windows locks no file that is open only for appending.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(self.path.join(LOCK))?;
        file.lock().map(|()| file)
    }

    /// Every entry after a bookmark, which is moved past them.
    fn read_from(&self, bookmark: &mut ReadMark) -> io::Result<Vec<Entry>> {
        let mut bytes = Vec::new();
        if let Some(mut file) = if_present(File::open(self.journal()))? {
            let (length, start) = (file.metadata()?.len(), bookmark.offset - bookmark.tail.len() as u64);
            file.seek(SeekFrom::Start(start))?;
            file.take(length.saturating_sub(start)).read_to_end(&mut bytes)?;
        }
        let Some(new) = bytes.strip_prefix(&bookmark.tail[..]) else {
            *bookmark = ReadMark::default();
            return self.read_from(bookmark);
        };
        bookmark.pass(new);
        let text = String::from_utf8_lossy(new);
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
        Ok(lines.map(Entry::from_line).collect())
    }

    fn append(&self, entries: &[Entry], bookmark: &mut ReadMark) -> io::Result<()> {
        let mut file = File::options().write(true).create(true).truncate(false).open(self.journal())?;
        // A line that a power cut tore is ended first.
        let start = if bookmark.tail.last().is_some_and(|&byte| byte != b'\n') { "\n" } else { "" };
        let text = start.to_owned() + &lines(entries);
        file.seek(SeekFrom::End(0))?;
        let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
        written.inspect_err(|_| drop(file.set_len(bookmark.offset)))?;
        if bookmark.offset == 0 {
            sync_name(&self.journal())?;
            sync_name(&self.path)?;
        }
        bookmark.pass(text.as_bytes());
        Ok(())
    }

    /// Rewrites the journal with only the lines that stand once `unwanted` are gone. It is then read afresh.
    fn compact(&mut self, unwanted: &[Entry]) -> io::Result<()> {
        let mut entries = self.read_from(&mut ReadMark::default())?;
        let unwanted: HashSet<_> = unwanted.iter().map(|entry| &entry.text).collect();
        entries.retain(|entry| !unwanted.contains(&entry.text));
        let mut entries = standing(entries);
        entries.retain(|entry| entry.text.is_some());
        replace_file(&self.journal(), lines(&entries).as_bytes())?;
        self.read = ReadMark::default();
        Ok(())
    }
}

/// The last for each key, in order.
fn standing(entries: Vec<Entry>) -> Vec<Entry> {
    let (mut last, mut places) = (Vec::<Entry>::new(), HashMap::<String, usize>::new());
    let mut has_earlier = HashSet::new();
    for entry in entries.into_iter().rev() {
        match places.get(&entry.key) {
            Some(&place) if has_earlier.insert(place) => last[place].replaced = entry.text,
            Some(_) => {}
            None => {
                places.insert(entry.key.clone(), last.len());
                last.push(entry);
            }
        }
    }
    last.reverse();
    last
}

fn lines(entries: &[Entry]) -> String {
    entries.iter().map(|entry| entry.to_line() + "\n").collect()
}

impl Shelf for Folder {
    fn exchange(&mut self, writes: &[Entry]) -> io::Result<Exchange> {
        // Reading alone makes no files, and works where none can be made.
        let _lock = match writes {
            [] => File::open(self.path.join(LOCK)).and_then(|file| file.lock_shared().map(|()| file)).ok(),
            _ => Some(self.lock()?),
        };
        let mut bookmark = self.read.clone();
        let exchange = Exchange::new(standing(self.read_from(&mut bookmark)?), writes);
        if self.read.offset == 0 {
            let length = |entry: &Entry| entry.text.as_ref().map_or(0, String::len) as u64;
            self.compact_length = exchange.changes.iter().map(length).sum();
        }
        let appends = exchange.has_written && !writes.is_empty();
        if appends {
            self.append(writes, &mut bookmark)?;
        }
        self.read = bookmark;
        // The entries are safe, so a journal that cannot be compacted merely stays long.
        if appends && self.read.offset > SLACK + 2 * self.compact_length && self.compact(&[]).is_err() {
            self.compact_length = self.read.offset;
        }
        Ok(exchange)
    }

    fn set_aside(&mut self, entries: &[Entry]) -> io::Result<String> {
        let _lock = self.lock()?;
        let kept = create_unique(&self.path, "damaged.txt", lines(entries).as_bytes())?;
        self.compact(entries)?;
        Ok(kept.display().to_string())
    }

    fn export(&mut self, name: &str, text: &str) -> io::Result<String> {
        Ok(create_unique(&self.exports, name, text.as_bytes())?.display().to_string())
    }

    fn read_format_1(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        if_present(fs::read(self.path.join(name)))
    }

    /// They go to the first of `format-1`, `format-1-2`… that has room for them.
    fn retire_format_1(&mut self, names: &[&str]) -> io::Result<()> {
        let _lock = self.lock()?;
        let numbered = (2..).map(|number| format!("format-1-{number}"));
        let mut folders = std::iter::once("format-1".into()).chain(numbered).map(|name| self.path.join(name));
        let folder = folders.find(|folder| !names.iter().any(|name| folder.join(name).exists())).unwrap_or_default();
        for name in names.iter().filter(|name| self.path.join(name).exists()) {
            fs::create_dir_all(&folder)?;
            fs::rename(self.path.join(name), folder.join(name))?;
        }
        Ok(())
    }
}
