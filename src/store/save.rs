//! A game put down at one tick, with all that it takes to pick it up again.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::envelope::Format;
use super::rewind::RewindPoints;
use super::shelf::Label;
use super::{Session, StoreError, keeper, platform};
use crate::level::Fault;
use crate::sim::{Game, Setup, Snapshot, StoredSetup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub(super) label: Label,
    pub(super) setup: StoredSetup,
    snapshot: Snapshot,
    rewind_points: RewindPoints,
}

impl Save {
    pub(super) const FORMAT: Format = Format { kind: "save", version: 1 };

    pub(super) fn new(game: &Game, rewind_points: RewindPoints) -> Self {
        let (setup, snapshot) = (game.setup().into(), game.snapshot());
        Self { label: Label::of(game), setup, snapshot, rewind_points }
    }

    pub fn read(path: &Path) -> Result<Self, StoreError> {
        Self::parse(&keeper::read(path)?, path)
    }

    /// The save in `bytes`. Errors blame `path`.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, StoreError> {
        Self::FORMAT.open(bytes, path)
    }

    /// Writes it atomically: a crash leaves the old file or the new one, whole.
    pub fn write(&self, path: &Path) -> Result<(), StoreError> {
        platform::write(path, &Self::FORMAT.seal(self)).map_err(StoreError::writing(path))
    }

    pub fn resume(self) -> Result<Session, StoreError> {
        let game = restore(self.setup, &self.snapshot)?;
        if !self.rewind_points.lead_up_to(game.waves_called()) {
            return Err(StoreError::Unplayable("its earlier waves are out of order".to_owned()));
        }
        Ok(Session::with_past(game, self.rewind_points))
    }
}

pub(super) fn restore(setup: StoredSetup, snapshot: &Snapshot) -> Result<Game, StoreError> {
    let unplayable = |fault: Fault| StoreError::Unplayable(fault.to_string());
    let setup = Setup::try_from(setup).map_err(unplayable)?;
    Game::restore(setup, snapshot).map_err(StoreError::Unplayable)
}
