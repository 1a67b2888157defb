//! The browser's `localStorage`. It holds only a few megabytes, so recordings give way to all else.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use web_sys::Storage;
use web_time::SystemTime;

use crate::level::{Fault, Source};
use crate::store::shelf::Shelf;

/// How many unmarked recordings are kept, and how many autosaves.
pub const AUTOMATIC_KEPT: usize = 3;
/// A key is replaced whole or not at all, so a spare would only use up the quota.
pub const KEEPS_SPARES: bool = false;

const LONGEST_RECORDING: usize = 1 << 20;

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok().flatten());
    storage.ok_or_else(|| io::Error::other("this browser does not let the page store anything"))
}

fn get(path: &Path) -> io::Result<String> {
    let text = storage().ok().and_then(|it| it.get_item(&path.to_string_lossy()).ok().flatten());
    text.ok_or_else(|| ErrorKind::NotFound.into())
}

fn set(path: &Path, text: &str) -> io::Result<()> {
    let full = |_| io::Error::new(ErrorKind::StorageFull, "the browser's storage is full");
    storage()?.set_item(&path.to_string_lossy(), text).map_err(full)
}

pub fn home() -> PathBuf {
    "switchback".into()
}

/// Tells apart the tabs that run at once.
pub fn copy_id() -> u32 {
    (js_sys::Math::random() * 1e6) as u32
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    get(path).map(String::into_bytes)
}

pub fn read_source(path: &Path) -> Result<Source, Fault> {
    let name = path.to_string_lossy();
    match read(path) {
        Ok(bytes) => Source::from_bytes(name, &bytes),
        Err(_) => Err(Fault::in_file(name, "the browser no longer has it", "import it again")),
    }
}

/// Replaces a key, and drops the oldest recordings for as long as there is no room.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    let folder = home().join(Shelf::Recordings.folder());
    loop {
        let Err(refusal) = set(path, text) else { return Ok(()) };
        remove(&folder.join(list(&folder).into_iter().min().ok_or(refusal)?))?;
    }
}

pub fn make_room_for(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &get(from)?)?;
    remove(from)
}

pub fn remove(path: &Path) -> io::Result<()> {
    let removed = storage()?.remove_item(&path.to_string_lossy());
    removed.map_err(|_| ErrorKind::PermissionDenied.into())
}

pub fn exists(path: &Path) -> bool {
    get(path).is_ok()
}

/// The browser keeps no dates.
pub fn modified(_: &Path) -> Option<SystemTime> {
    None
}

/// The names in a folder, in no fixed order.
pub fn list(folder: &Path) -> Vec<String> {
    let Ok(storage) = storage() else { return Vec::new() };
    let prefix = format!("{}/", folder.display());
    let name = |index| Some(storage.key(index).ok()??.strip_prefix(&prefix)?.to_owned());
    (0..storage.length().unwrap_or(0)).filter_map(name).collect()
}

/// A page has one thread, and `work` never yields to another.
pub fn locked<T>(_: &Path, work: impl FnOnce() -> T) -> T {
    work()
}

/// A key whose text only grows.
pub struct Appender(PathBuf);

impl Appender {
    pub fn create(path: &Path) -> io::Result<Self> {
        set(path, "").map(|()| Self(path.into()))
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        let whole = get(&self.0)? + text;
        if whole.len() > LONGEST_RECORDING {
            return Err(io::Error::other("the recording is too long for the browser to keep"));
        }
        set(&self.0, &whole)
    }
}
