//! The player's own levels, and any other level file that the editor has open.

use std::fmt;
use std::path::PathBuf;

use web_time::SystemTime;

use super::{Store, StoreError, keeper, platform};
use crate::level::{Fault, Source};

const FOLDER: &str = "levels";
const ENDING: &str = ".toml";
const LONGEST_STEM: usize = 60;

/// Where a level file is, or is to be.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelPlace(PathBuf);

impl LevelPlace {
    pub fn file(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn exists(&self) -> bool {
        platform::exists(&self.0)
    }

    pub fn read(&self) -> Result<Source, Fault> {
        platform::read_source(&self.0)
    }

    pub fn write(&self, source: &Source) -> Result<(), StoreError> {
        keeper::write(&self.0, &source.text)
    }

    /// When it last changed, where the platform can tell.
    pub fn modified(&self) -> Option<SystemTime> {
        platform::modified(&self.0)
    }
}

impl fmt::Display for LevelPlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

impl Store {
    /// The player's own levels, by file name.
    pub fn levels(&self) -> Vec<(LevelPlace, Result<Source, Fault>)> {
        let folder = self.keeper.root.join(FOLDER);
        let mut names = platform::list(&folder);
        names.retain(|name| name.to_lowercase().ends_with(ENDING) && !name.starts_with('.'));
        names.sort_by_key(|name| name.to_lowercase());
        let places = names.into_iter().map(|name| LevelPlace(folder.join(name)));
        places.map(|place| (place.clone(), place.read())).collect()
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
                return Ok(LevelPlace(
                    self.keeper.root.join(FOLDER).join(stem.to_owned() + ENDING),
                ));
            }
        };
        Err(StoreError::BadName(objection))
    }
}

fn is_device(stem: &str) -> bool {
    let stem = stem.to_lowercase();
    let numbered = stem.strip_suffix(char::is_numeric);
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(numbered, Some("com" | "lpt"))
}
