//! `switchback play`

use std::path::PathBuf;

use clap::Args;

use super::options::{CatalogOption, GameOptions, LEVEL_HELP, RecordOption};
use super::{Failure, open_window};
use crate::client::Launch;
use crate::store::Session;

/// Play a level in a window
#[derive(Args)]
pub struct Play {
    #[arg(help = LEVEL_HELP)]
    level: PathBuf,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    catalog: CatalogOption,
    #[command(flatten)]
    record: RecordOption,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let mut session = Session::new(self.game.start(&self.level, &self.catalog)?);
        self.record.start(&mut session, self.catalog.catalog.iter().chain([&self.level]))?;
        open_window(Launch::Play(session))
    }
}
