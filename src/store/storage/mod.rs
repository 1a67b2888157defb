//! Where bytes are kept: in files, or in a browser under keys that look like paths.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod files;
mod packed;

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use web_time::SystemTime;

#[cfg(target_arch = "wasm32")]
pub(super) use browser::{copy_id, home, platform};
#[cfg(not(target_arch = "wasm32"))]
pub use files::Files;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use files::{copy_id, home, platform};
pub use packed::{KeyValue, Packed};

/// The most that is read or written as one file: room for a save of the largest crowd.
const LARGEST_FILE: u64 = 1 << 30;

/// Refuses to write what could not be read again.
pub(super) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > LARGEST_FILE { Err(too_large(LARGEST_FILE)) } else { Ok(()) }
}

fn too_large(most: u64) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {} MiB", most >> 20))
}

/// What is known of a file without reading it.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// The room that it takes.
    pub bytes: u64,
    pub modified: Option<SystemTime>,
}

/// A place for files. A change that finds no room fails with [`ErrorKind::StorageFull`].
pub trait Storage: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Replaces a file all at once or not at all.
    fn write(&self, path: &Path, text: &str) -> io::Result<()>;

    /// Adds to a file that is there. A failure may leave a part of `text` behind.
    fn append(&self, path: &Path, text: &str) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// `None` if there is no such file.
    fn about(&self, path: &Path) -> Option<About>;

    /// The names in a folder, in no fixed order.
    fn list(&self, folder: &Path) -> Vec<String>;

    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Keeps other running copies from the same lock until the result is dropped, where it can.
    fn lock(&self, _path: &Path) -> Option<File> {
        None
    }

    /// Whether files can be damaged, so that the last good version is worth its room.
    fn keeps_spares(&self) -> bool {
        false
    }
}
