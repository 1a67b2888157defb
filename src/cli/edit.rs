//! `switchback edit`

use std::path::PathBuf;

use clap::Args;

use super::{Failure, open_window};
use crate::client::Launch;
use crate::level::{Catalog, Draft, Fault, Source};
use crate::store::LevelPlace;

/// Open the level editor
#[derive(Args)]
pub struct Edit {
    /// A level file, a built-in level to start from, or the path of a new file
    level: Option<PathBuf>,
}

impl Edit {
    pub fn run(self) -> Result<(), Failure> {
        open_window(Launch::Edit(self.level.map(draft_of).transpose()?))
    }
}

/// The draft, and where it is to be saved if that is known.
fn draft_of(path: PathBuf) -> Result<(Option<LevelPlace>, Draft), Fault> {
    let place = LevelPlace::file(path.clone());
    match Source::find(&path) {
        Ok(source) => {
            let place = source.built_in.is_none().then_some(place).filter(|_| path.is_file());
            Ok((place, Draft::open(source, &Catalog::built_in())?))
        }
        Err(_) if !place.exists() => Ok((Some(place), Draft::default())),
        Err(fault) => Err(fault),
    }
}
