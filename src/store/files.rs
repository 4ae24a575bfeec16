//! Writing whole files so that they survive a power cut, and a failure leaves nothing behind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Writes beside the file and renames, so that no reader ever sees half of it. The name beside it
/// is fixed, so the next run takes over what a killed one left.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_added_extension("partial");
    let written = File::create(&partial).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))?;
    sync_name(path)
}

/// A new file, named like `name` with something unique before the extension.
pub fn create_unique(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    fs::create_dir_all(folder)?;
    let file = tempfile::Builder::new().prefix(&format!("{stem}-")).suffix(extension).tempfile_in(folder);
    let mut file = file.map_err(|error| error.kind())?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    let path = file.keep()?.1;
    sync_name(&path).map(|()| path)
}

/// A new name is safe only once its folder is on the disk. Windows cannot open a folder to ask.
pub fn sync_name(path: &Path) -> io::Result<()> {
    match std::path::absolute(path)?.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// None if there is no such file.
pub fn if_present<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// A file of the player's, cut just past `limit`, or why it cannot be read.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}
