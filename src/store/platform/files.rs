//! The file system.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, process};

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;

use crate::level::{Fault, Source};

/// How many unmarked recordings are kept, and how many autosaves.
pub const AUTOMATIC_KEPT: usize = 20;
/// Whether a file's last good version is kept beside it.
pub const KEEPS_SPARES: bool = true;

/// Room for a save of the largest crowd that a game allows.
const LARGEST_FILE: u64 = 1 << 30;
/// A pipe does not tell its length, and may never end.
const LARGEST_STREAM: u64 = 64 << 20;

pub fn home() -> PathBuf {
    let chosen = env::var_os("SWITCHBACK_HOME").filter(|path| !path.is_empty());
    let usual = || Some(ProjectDirs::from("", "", "Switchback")?.data_dir().to_owned());
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".switchback".into())
}

/// Tells apart the copies of the game that run at once.
pub fn copy_id() -> u32 {
    process::id()
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let about = file.metadata()?;
    let most = if about.is_file() { LARGEST_FILE } else { LARGEST_STREAM };
    let mut bytes = Vec::new();
    if about.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        let cause = format!("it is larger than {} MiB", most >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

pub fn read_source(path: &Path) -> Result<Source, Fault> {
    Source::read(path)
}

/// Replaces a file all at once, and returns when that has reached the disk.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    // The swap would replace a link, a pipe or a device itself instead of writing through it.
    if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
        return fs::write(path, text);
    }
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// Makes the folder that `path` is to be in.
pub fn make_room_for(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// The names in a folder, in no fixed order.
pub fn list(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// Runs `work` while no other thread or process holds the lock file at `path`. Where there can be
/// no such file, as in a read-only folder, it runs all the same.
pub fn locked<T>(path: &Path, work: impl FnOnce() -> T) -> T {
    let file = make_room_for(path).and_then(|()| File::create(path));
    let _held = file.and_then(|file| file.lock().map(|()| file));
    work()
}

/// A file that only grows. Each piece is handed to the system at once.
pub struct Appender(File);

impl Appender {
    pub fn create(path: &Path) -> io::Result<Self> {
        File::create(path).map(Self)
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all(text.as_bytes())
    }
}
