use super::Entry;
use std::io;

/// Somewhere to keep entries, beside other writers: a folder, or the browser's storage.
pub trait Shelf: Send + Sync {
    /// Reads what has changed since the last call, and writes if [`Exchange::new`] allows it. No
    /// other window gets in between.
    fn exchange(&mut self, writes: &[Entry]) -> io::Result<Exchange>;
    /// Moves these entries to a place that nothing will overwrite, and names that place.
    fn set_aside(&mut self, entries: &[Entry]) -> io::Result<String>;
    /// Hands the player a file, and says where it went.
    fn export(&mut self, name: &str, text: &str) -> io::Result<String>;
    fn read_format_1(&mut self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Takes files that have been migrated out of the way.
    fn retire_format_1(&mut self, names: &[&str]) -> io::Result<()>;
}

pub struct Exchange {
    pub changes: Vec<Entry>,
    pub has_written: bool,
}

impl Exchange {
    /// Nothing may be written over a change that its writer has not seen.
    pub fn new(changes: Vec<Entry>, writes: &[Entry]) -> Self {
        let written: std::collections::HashSet<_> = writes.iter().map(|entry| &entry.key).collect();
        Self { has_written: !changes.iter().any(|change| written.contains(&change.key)), changes }
    }
}
