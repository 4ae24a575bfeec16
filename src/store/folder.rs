use super::{LOG, MAX_ENTRY_BYTES, Shelf};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// A shelf on disk.
pub struct Folder {
    path: PathBuf,
    exports: PathBuf,
}

impl Folder {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { exports: path.clone(), path }
    }

    /// `FOURFOLD_DATA_DIR`, or else the platform's data folder, with exports among the downloads.
    pub fn standard() -> Self {
        if let Some(path) = std::env::var_os("FOURFOLD_DATA_DIR").filter(|path| !path.is_empty()) {
            return Self::new(path);
        }
        let path =
            directories::BaseDirs::new().map(|base| base.data_dir().to_owned()).unwrap_or_default().join("fourfold");
        let downloads = directories::UserDirs::new().and_then(|user| user.download_dir().map(Path::to_owned));
        Self { exports: downloads.unwrap_or_else(|| path.clone()), path }
    }

    /// Writes beside the file and renames, so that no reader ever sees half of it.
    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path)).map_err(|error| error.kind())?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    }

    /// A new, empty file, named like `name` with something unique before the extension.
    fn reserve(folder: &Path, name: &str, label: &str) -> io::Result<PathBuf> {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        fs::create_dir_all(folder)?;
        let file = tempfile::Builder::new().prefix(&format!("{stem}{label}")).suffix(extension).tempfile_in(folder);
        Ok(file.map_err(|error| error.kind())?.keep()?.1)
    }

    fn read_up_to(&self, name: &str, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match File::open(self.path.join(name)) {
            Ok(file) => file.take(limit).read_to_end(&mut bytes).map(|_| Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Shelf for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.read_up_to(name, MAX_ENTRY_BYTES as u64 + 1)
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        Self::replace(&self.path.join(name), text.as_bytes())
    }

    fn set_aside(&self, name: &str) -> io::Result<String> {
        let kept = Self::reserve(&self.path, name, ".damaged-")?;
        fs::rename(self.path.join(name), &kept)?;
        Ok(kept.display().to_string())
    }

    fn append(&self, line: &str) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let mut log = File::options().append(true).create(true).open(self.path.join(LOG))?;
        // One write, so that two windows do not mix. The break comes first, to end a torn line.
        log.write_all(format!("\n{line}").as_bytes())?;
        log.sync_data()
    }

    fn read_log(&self) -> io::Result<Vec<u8>> {
        self.read_up_to(LOG, u64::MAX).map(Option::unwrap_or_default)
    }

    fn export(&self, name: &str, text: &str) -> io::Result<String> {
        let path = Self::reserve(&self.exports, name, "-")?;
        fs::write(&path, text)?;
        Ok(path.display().to_string())
    }
}
