//! Files that the player names on the command line. A save replaces only a save, and a recording
//! only a recording.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use super::envelope::{Format, Stamp};
use super::{StoreError, storage};

/// What a file says that it is. A pipe is not asked, as that would use it up.
pub fn stamp_of(path: &Path) -> Option<Stamp> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    Stamp::read(BufReader::new(file)).ok()
}

pub fn read(path: &Path) -> Result<Vec<u8>, StoreError> {
    storage::platform().read(path).map_err(StoreError::reading(path))
}

/// Refuses a path at which a file of this format would destroy something else, or cannot be.
pub fn check_replaceable(path: &Path, format: Format) -> Result<(), StoreError> {
    let refused = |kind, cause| Err(StoreError::writing(path)(io::Error::new(kind, cause)));
    let spelled = path.to_string_lossy();
    if path.is_dir() || matches!(spelled.rsplit(is_separator).next(), Some("" | "." | "..")) {
        return refused(ErrorKind::IsADirectory, "that names a folder; add a file's name");
    }
    match fs::metadata(path) {
        Ok(about) if about.is_file() && about.len() > 0 => {
            let stamp = stamp_of(path).filter(|stamp| stamp.switchback == format.kind);
            let other = || StoreError::OtherKind { path: path.into(), kind: format.kind };
            format.check_version(&stamp.ok_or_else(other)?, path)
        }
        Err(_) if path.parent().is_some_and(|it| it != Path::new("") && !it.is_dir()) => {
            refused(ErrorKind::NotFound, "there is no such folder")
        }
        _ => Ok(()),
    }
}

pub fn write(path: &Path, format: Format, text: &str) -> Result<(), StoreError> {
    check_replaceable(path, format)?;
    storage::platform().write(path, text).map_err(StoreError::writing(path))
}

/// A file that only grows. Each piece is handed to the system at once.
pub struct GrowingFile {
    path: PathBuf,
    file: File,
    bytes: u64,
}

impl GrowingFile {
    /// What was there stays whole unless all of `text` takes its place.
    pub fn start(path: &Path, format: Format, text: &str) -> Result<Self, StoreError> {
        // Closing a pipe after the first piece would tell its reader that there is no more.
        let is_stream = path.exists() && !path.is_file() && !path.is_dir();
        let (written, rest) = if is_stream { ("", text) } else { (text, "") };
        if !is_stream {
            write(path, format, written)?;
        }
        let file = File::options().append(true).open(path).map_err(StoreError::writing(path))?;
        Self { path: path.into(), file, bytes: written.len() as u64 }.with(rest)
    }

    /// A file that fails is given up: more lines after a torn one would spoil all before it.
    pub fn with(mut self, text: &str) -> Result<Self, StoreError> {
        self.bytes += text.len() as u64;
        let added =
            storage::check_size(self.bytes).and_then(|()| self.file.write_all(text.as_bytes()));
        added.map_err(StoreError::writing(&self.path))?;
        Ok(self)
    }
}
