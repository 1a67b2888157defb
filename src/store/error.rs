//! What can go wrong with a player's files, in words for the player.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::level::Fault;

#[derive(Debug, Error)]
pub enum StoreError {
    #[error("Cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("Cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is damaged or is not a {kind} file: {cause}", path.display())]
    Damaged { path: PathBuf, kind: &'static str, cause: String },
    #[error(
        "{} is from a newer version of Switchback (format {found}; this one reads up to {known}). \
         It is left as it is; update the game to open it",
        path.display()
    )]
    Newer { path: PathBuf, found: u64, known: u32 },
    /// A well-formed save or recording whose game this build cannot play. Another might.
    #[error("The stored game cannot be played: {0}")]
    Unplayable(String),
    #[error(
        "{} is not a {kind}, and a {kind} would replace it. It is left as it is; name another file",
        path.display()
    )]
    OtherKind { path: PathBuf, kind: &'static str },
    #[error(transparent)]
    Level(#[from] Fault),
    #[error("There is no start of wave {0} to go back to")]
    NoSuchWave(u32),
    #[error("That cannot be a level's file name: {0}")]
    BadName(&'static str),
}

impl StoreError {
    pub(super) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { path: path.into(), cause }
    }

    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.into(), cause }
    }

    /// Whether deleting something would help.
    pub fn is_lack_of_room(&self) -> bool {
        use io::ErrorKind::{QuotaExceeded, StorageFull};
        matches!(self, Self::Write { cause, .. } if matches!(cause.kind(), StorageFull | QuotaExceeded))
    }

    pub(super) fn is_missing_file(&self) -> bool {
        use io::ErrorKind::{NotADirectory, NotFound};
        matches!(self, Self::Read { cause, .. } if matches!(cause.kind(), NotFound | NotADirectory))
    }
}
