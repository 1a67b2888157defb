//! The rules that keep a file safe: a spare is kept, a damaged one is set aside, a newer one is left
//! alone, and the player hears of each trouble once.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::envelope::Format;
use super::{StoreError, platform};

/// The ending added to the name of a file's last good version.
pub const SPARE: &str = "bak";

/// A value of which the player has one, such as their settings.
pub trait Kept: Serialize + DeserializeOwned + Default {
    /// Its file's name, without the ending.
    const NAME: &str;
    /// Raise it when older builds must no longer touch the file. Files of lower versions are read
    /// into the same type, so a new field needs a default.
    const VERSION: u32;
}

fn format_of<T: Kept>() -> Format {
    Format { kind: T::NAME, version: T::VERSION }
}

/// The player's data folder.
pub struct Keeper {
    pub root: PathBuf,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    notices: Vec<String>,
    told: BTreeSet<String>,
    /// The [`Kept`] values that could not be written. They last as long as the game runs.
    unwritten: BTreeMap<&'static str, String>,
}

impl Keeper {
    pub fn new(root: PathBuf) -> Self {
        Self { root, memory: Mutex::default() }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut self.memory().notices)
    }

    /// Tells the player of a failure, unless they have heard of its like.
    pub fn report(&self, error: &StoreError) {
        let topic = match error {
            // One full disk fails the writes of many files.
            StoreError::Write { cause, .. } => cause.to_string(),
            _ => error.to_string(),
        };
        let mut memory = self.memory();
        if memory.told.insert(topic) {
            memory.notices.push(error.to_string());
        }
    }

    pub fn or_report<T>(&self, result: Result<T, StoreError>) -> Option<T> {
        result.inspect_err(|error| self.report(error)).ok()
    }

    /// Runs `work` while no other copy of the game works under the same `name`.
    pub fn locked<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        platform::locked(&self.root.join("locks").join(name), work)
    }

    pub fn load<T: Kept>(&self) -> T {
        self.locked(T::NAME, || self.current())
    }

    pub fn update<T: Kept>(&self, change: impl FnOnce(&mut T)) -> T {
        self.locked(T::NAME, || {
            let (format, mut value) = (format_of::<T>(), self.current());
            let before = format.seal(&value);
            change(&mut value);
            let after = format.seal(&value);
            if after != before {
                match self.or_report(self.replace::<T>(&self.path_of::<T>(), format, &after)) {
                    Some(()) => self.memory().unwritten.remove(T::NAME),
                    None => self.memory().unwritten.insert(T::NAME, after),
                };
            }
            value
        })
    }

    fn path_of<T: Kept>(&self) -> PathBuf {
        self.root.join(T::NAME).with_added_extension("json")
    }

    fn current<T: Kept>(&self) -> T {
        let (path, parse) =
            (self.path_of::<T>(), |bytes: &[u8], path: &Path| format_of::<T>().open(bytes, path));
        let unwritten = self.memory().unwritten.get(T::NAME).cloned();
        let value = match unwritten {
            Some(text) => parse(text.as_bytes(), &path).map(Some),
            None => self.open(&path, parse),
        };
        self.or_report(value).flatten().unwrap_or_default()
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
                platform::rename(&spare, path).ok();
                troubles.extend(troubles.first().map(|_| "The last good one is used.".to_owned()));
            }
        }
        if !troubles.is_empty() {
            self.memory().notices.push(troubles.join(" "));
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
        match read(path).and_then(|bytes| parse(&bytes, path)) {
            Err(error) if error.is_missing_file() => Ok(None),
            Err(error) if error.is_damage() => {
                let mut names = (1..).map(|n| path.with_added_extension(format!("damaged-{n}")));
                let aside = names.find(|name| !platform::exists(name)).unwrap_or_default();
                // One that cannot be moved stays an error, so that nothing is written over it.
                platform::rename(path, &aside).map_err(|_| error)?;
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
        if let Some(old) = old.filter(|_| platform::KEEPS_SPARES) {
            write(&path.with_added_extension(SPARE), &old)?;
        }
        write(path, text)
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, StoreError> {
    platform::read(path).map_err(StoreError::reading(path))
}

/// Writes a file atomically, making its folder if need be.
pub fn write(path: &Path, text: &str) -> Result<(), StoreError> {
    let written = platform::make_room_for(path).and_then(|()| platform::write(path, text));
    written.map_err(StoreError::writing(path))
}

/// Removes a file, after the spare that would stand in for it.
pub fn remove(path: &Path) -> Result<(), StoreError> {
    [&path.with_added_extension(SPARE), path].into_iter().try_for_each(
        |path| match platform::remove(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            other => other.map_err(StoreError::writing(path)),
        },
    )
}
