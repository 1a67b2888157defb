//! A game put down at one tick, with all that it takes to pick it up again.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::envelope::{Format, Opened};
use super::index::{Label, Standing};
use super::rewind::RewindPoints;
use super::{Session, StoreError, named, upgrade};
use crate::level::Fault;
use crate::sim::{Game, Outcome, Setup, Snapshot, StoredSetup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub(super) label: Label,
    setup: StoredSetup,
    snapshot: Snapshot,
    rewind_points: RewindPoints,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) bookmark: Option<Bookmark>,
}

/// Where in its game's recording an autosave was made, so that the recording can go on from there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Bookmark {
    pub bytes: usize,
    /// The lines that lead from there to the tick of the save.
    pub unrecorded: String,
}

impl Save {
    pub(super) const FORMAT: Format = Format { kind: "save", version: 3 };

    pub(super) fn new(game: &Game, rewind_points: RewindPoints) -> Self {
        let (setup, snapshot) = (game.setup().into(), game.snapshot());
        Self { label: Label::of(game), setup, snapshot, rewind_points, bookmark: None }
    }

    pub(super) fn with_bookmark(self, bookmark: Bookmark) -> Self {
        Self { bookmark: Some(bookmark), ..self }
    }

    /// Whether there is a file at `path` that says that it is a save.
    pub fn is_at(path: &Path) -> bool {
        named::stamp_of(path).is_some_and(|stamp| stamp.switchback == Self::FORMAT.kind)
    }

    pub fn read(path: &Path) -> Result<Self, StoreError> {
        Self::parse(&named::read(path)?, path)
    }

    /// The save in `bytes`. Errors blame `path`.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, StoreError> {
        let Opened { format, data: mut save } = Self::FORMAT.open::<Self>(bytes, path)?;
        upgrade::game(
            format,
            &mut save.setup,
            save.rewind_points.iter_mut().chain([&mut save.snapshot]),
        );
        Ok(save)
    }

    /// Writes it atomically, unless that would replace something other than a save.
    pub fn write(&self, path: &Path) -> Result<(), StoreError> {
        named::write(path, Self::FORMAT, &Self::FORMAT.seal(self))
    }

    pub fn resume(self) -> Result<Session, StoreError> {
        let game = restore(self.setup, &self.snapshot)?;
        if !self.rewind_points.lead_up_to(game.waves().called()) {
            return Err(StoreError::Unplayable("its earlier waves are out of order".to_owned()));
        }
        Ok(Session::with_past(game, self.rewind_points))
    }

    pub(super) fn is_over(&self) -> bool {
        self.snapshot.ledger.outcome != Outcome::Playing
    }

    /// `None` if its level cannot be read.
    pub(super) fn standing(&self) -> Option<Standing> {
        let level = Setup::try_from(self.setup.clone()).ok()?.level.id();
        Some(Standing { level, over: self.is_over() })
    }
}

pub(super) fn restore(setup: StoredSetup, snapshot: &Snapshot) -> Result<Game, StoreError> {
    let unplayable = |fault: Fault| StoreError::Unplayable(fault.to_string());
    let setup = Setup::try_from(setup).map_err(unplayable)?;
    Game::restore(setup, snapshot).map_err(StoreError::Unplayable)
}
