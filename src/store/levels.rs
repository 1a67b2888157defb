//! The player's own levels, and any other level file that the editor has open.

use std::fmt;
use std::path::{self, PathBuf};
use std::sync::Arc;

use web_time::SystemTime;

use super::{Storage, Store, StoreError, folder, storage};
use crate::level::{Catalog, Draft, Fault, Source};

const FOLDER: &str = "levels";
const ENDING: &str = ".toml";
const LONGEST_STEM: usize = 60;

/// Where a level file is, or is to be.
#[derive(Clone)]
pub struct LevelPlace {
    storage: Arc<dyn Storage>,
    path: PathBuf,
}

impl LevelPlace {
    pub fn file(path: PathBuf) -> Self {
        Self { storage: storage::platform(), path }
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    pub fn exists(&self) -> bool {
        self.storage.about(&self.path).is_some()
    }

    pub fn read(&self) -> Result<Source, Fault> {
        let name = self.to_string();
        Source::check_length(&name, self.storage.about(&self.path).map_or(0, |it| it.bytes))?;
        let bytes = self.storage.read(&self.path);
        Source::from_bytes(&name, &bytes.map_err(|error| Source::unreadable(&name, &error))?)
    }

    pub fn write(&self, source: &Source) -> Result<(), StoreError> {
        folder::write(&*self.storage, &self.path, &source.text)
    }

    /// When it last changed, where the platform can tell.
    pub fn modified(&self) -> Option<SystemTime> {
        self.storage.about(&self.path)?.modified
    }

    /// A path that leads here from any working directory.
    pub(super) fn whole_path(&self) -> Option<String> {
        // A browser has no working directory.
        Some(path::absolute(&self.path).as_ref().unwrap_or(&self.path).to_str()?.to_owned())
    }
}

impl PartialEq for LevelPlace {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl fmt::Debug for LevelPlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl fmt::Display for LevelPlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

impl Store {
    pub(super) fn place(&self, path: PathBuf) -> LevelPlace {
        LevelPlace { storage: self.folder.storage.clone(), path }
    }

    /// The player's own levels, by file name.
    pub fn levels(&self) -> Vec<LevelPlace> {
        let folder = self.folder.root.join(FOLDER);
        let mut names = self.folder.storage.list(&folder);
        names.retain(|name| name.to_lowercase().ends_with(ENDING) && !name.starts_with('.'));
        names.sort_by_key(|name| name.to_lowercase());
        names.into_iter().map(|name| self.place(folder.join(name))).collect()
    }

    /// The place among the player's levels for a file name that they typed.
    pub fn level_place(&self, file_stem: &str) -> Result<LevelPlace, StoreError> {
        let typed = file_stem.trim();
        let stem = typed.strip_suffix(ENDING).unwrap_or(typed).trim_end();
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_'".contains(letter);
        let objection = match stem {
            "" => "it is empty",
            _ if stem.chars().count() > LONGEST_STEM => "it is too long",
            _ if !stem.chars().all(is_plain) => "use only letters, digits, spaces, - and _",
            _ if is_device(stem) => "Windows keeps that name for a device",
            _ => {
                return Ok(self.place(self.folder.root.join(FOLDER).join(stem.to_owned() + ENDING)));
            }
        };
        Err(StoreError::BadName(objection))
    }

    /// A place among the player's levels that holds nothing yet, named like `stem` if that is allowed.
    pub fn unused_level_place(&self, stem: &str) -> LevelPlace {
        let numbered = (2..).flat_map(|n| [format!("{stem}-{n}"), format!("level-{n}")]);
        (std::iter::once(stem.to_owned()).chain(numbered))
            .filter_map(|stem| self.level_place(&stem).ok())
            .find(|place| !place.exists())
            .expect("the numbers do not run out")
    }

    /// Keeps a file among the player's levels if the editor can open it and they do not have it yet.
    pub fn import_level(&self, name: &str, bytes: &[u8]) -> Result<LevelPlace, StoreError> {
        let source = Source::from_bytes(name, bytes)?;
        Draft::open(source.clone(), &Catalog::built_in())?;
        let is_same = |place: &LevelPlace| place.read().is_ok_and(|it| it.text == source.text);
        if let Some(place) = self.levels().into_iter().find(is_same) {
            return Ok(place);
        }
        let place = self.unused_level_place(source.stem());
        place.write(&source).map(|()| place)
    }

    /// For when the player has said so. Whatever was waiting for the room is written.
    pub fn delete_level(&self, place: &LevelPlace) {
        let removed = place.storage.remove(&place.path).map_err(StoreError::writing(&place.path));
        self.folder.or_report(removed);
        self.catch_up();
    }
}

fn is_device(stem: &str) -> bool {
    let stem = stem.to_lowercase();
    let numbered = stem.strip_suffix(char::is_numeric);
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(numbered, Some("com" | "lpt"))
}
