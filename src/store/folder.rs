//! The rules that keep a file safe: a spare is kept, a damaged one is set aside, and a newer one is
//! left alone.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::backlog::Backlog;
use super::envelope::Format;
use super::kept::Changes;
use super::{Storage, StoreError};

/// The ending added to the name of a file's last good version.
pub const SPARE: &str = "bak";

/// The player's data folder.
pub struct Folder {
    pub root: PathBuf,
    pub storage: Arc<dyn Storage>,
    pub changes: Mutex<Changes>,
    backlog: Mutex<Backlog>,
}

/// What a file held when it was read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes))
    }
}

/// Nothing under these locks is left half changed by a panic.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Folder {
    pub fn new(storage: Arc<dyn Storage>, root: PathBuf) -> Self {
        Self { root, storage, changes: Mutex::default(), backlog: Mutex::default() }
    }

    pub fn backlog(&self) -> MutexGuard<'_, Backlog> {
        lock(&self.backlog)
    }

    /// Runs a write of the backlog, where it stays if it fails.
    pub fn attempt(&self, name: &str) -> Result<(), StoreError> {
        let Some(write) = self.backlog().get(name) else { return Ok(()) };
        let result = write(self);
        self.backlog().settle(name, &write, &result);
        result
    }

    pub fn or_report<T>(&self, result: Result<T, StoreError>) -> Option<T> {
        result.inspect_err(|error| self.backlog().report(error)).ok()
    }

    /// Runs `work` while no other copy of the game works under the same `name`.
    pub fn locked<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let _held = self.storage.lock(&self.root.join("locks").join(name));
        work()
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.storage.about(path).is_some()
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>, StoreError> {
        self.storage.read(path).map_err(StoreError::reading(path))
    }

    pub fn remove_if_unchanged(&self, path: &Path, as_read: Fingerprint) -> Result<(), StoreError> {
        let is_unchanged = self.read(path).is_ok_and(|bytes| Fingerprint::of(&bytes) == as_read);
        if is_unchanged { self.remove(path) } else { Ok(()) }
    }

    /// What `parse` makes of a file or else of its spare, or `None` if neither is there and sound.
    pub fn open<T>(
        &self,
        path: &Path,
        parse: impl Fn(&[u8], &Path) -> Result<T, StoreError>,
    ) -> Result<Option<T>, StoreError> {
        let spare = path.with_added_extension(SPARE);
        let mut troubles = Vec::new();
        let mut found = self.sound(path, &parse, &mut troubles);
        if let Ok(None) = found {
            found = self.sound(&spare, &parse, &mut troubles);
            if let Ok(Some(_)) = found {
                // Should this fail, the spare is simply found again.
                self.storage.rename(&spare, path).ok();
                troubles.extend(troubles.first().map(|_| "The last good one is used.".to_owned()));
            }
        }
        if !troubles.is_empty() {
            self.backlog().tell(troubles.join(" "));
        }
        found
    }

    /// What `parse` makes of one file, which is set aside if it is damaged.
    fn sound<T>(
        &self,
        path: &Path,
        parse: impl Fn(&[u8], &Path) -> Result<T, StoreError>,
        troubles: &mut Vec<String>,
    ) -> Result<Option<T>, StoreError> {
        match self.read(path).and_then(|bytes| parse(&bytes, path)) {
            Err(error) if error.is_missing_file() => Ok(None),
            Err(error @ StoreError::Damaged { .. }) => {
                let mut names = (1..).map(|n| path.with_added_extension(format!("damaged-{n}")));
                let aside = names.find(|name| !self.exists(name)).unwrap_or_default();
                // One that cannot be moved stays an error, so that nothing is written over it.
                self.storage.rename(path, &aside).map_err(|_| error)?;
                let [name, aside] = [path, &aside].map(|it| it.file_name().unwrap_or_default());
                let (name, aside) = (name.display(), aside.display());
                troubles.push(format!("{name} was damaged and is set aside as {aside}."));
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// Writes `text`, a sealed `T`, and keeps what it replaces as the spare.
    pub fn replace<T: DeserializeOwned>(
        &self,
        path: &Path,
        format: Format,
        text: &str,
    ) -> Result<(), StoreError> {
        let old = self.open(path, |bytes, path| {
            format.open::<T>(bytes, path).map(|_| String::from_utf8_lossy(bytes).into_owned())
        })?;
        if let Some(old) = old.filter(|_| self.storage.keeps_spares()) {
            write(&*self.storage, &path.with_added_extension(SPARE), &old)?;
        }
        write(&*self.storage, path, text)
    }

    /// Removes a file, after the spare that would stand in for it.
    pub fn remove(&self, path: &Path) -> Result<(), StoreError> {
        let remove = |path: &Path| match self.storage.remove(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            other => other.map_err(StoreError::writing(path)),
        };
        remove(&path.with_added_extension(SPARE)).and_then(|()| remove(path))
    }
}

/// Writes a file atomically, making its folder if need be.
pub fn write(storage: &dyn Storage, path: &Path, text: &str) -> Result<(), StoreError> {
    let folder = path.parent().map_or(Ok(()), |folder| storage.make_folder(folder));
    folder.and_then(|()| storage.write(path, text)).map_err(StoreError::writing(path))
}
