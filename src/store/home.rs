//! The player's data, as the rest of the game reaches it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use super::errands::Errands;
use super::keeper::{self, Keeper};
use super::shelf::{Shelf, Slot};
use super::{Entry, Kept, Playback, Recording, Save, Session, StoreError, platform};
use crate::sim::Setup;

/// The lock that guards every save.
const SAVES: &str = "saves";

/// A handle on the player's data. Trouble with it never stops a game: it shows up in
/// [`Store::notices`]. Dropping the last handle waits for the writes that are under way.
#[derive(Clone)]
pub struct Store {
    pub(super) keeper: Arc<Keeper>,
    errands: Arc<Errands>,
}

impl Store {
    /// The folder named by `SWITCHBACK_HOME`, or else the platform's usual place.
    pub fn open() -> Self {
        Self::at(platform::home())
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { keeper: Keeper::new(folder.into()).into(), errands: Errands::new().into() }
    }

    /// Takes the messages that the player has yet to see.
    pub fn notices(&self) -> Vec<String> {
        self.keeper.take_notices()
    }

    /// The stored value, or the default if there is none that can be used.
    pub fn load<T: Kept>(&self) -> T {
        self.keeper.load()
    }

    /// Changes the value as it is stored now, so that another running copy's changes survive.
    pub fn update<T: Kept>(&self, change: impl FnOnce(&mut T)) -> T {
        self.keeper.update(change)
    }

    /// As [`Store::update`], but it returns at once.
    pub fn update_later<T: Kept>(&self, change: impl FnOnce(&mut T) + Send + 'static) {
        self.later(|keeper| {
            keeper.update(change);
            Ok(())
        });
    }

    /// Does `errand` off this thread, after those before it.
    pub(super) fn later(
        &self,
        errand: impl FnOnce(&Keeper) -> Result<(), StoreError> + Send + 'static,
    ) {
        let keeper = Arc::clone(&self.keeper);
        self.errands.send(move || keeper.or_report(errand(&keeper)).unwrap_or_default());
    }

    /// Returns when everything handed over so far is written.
    pub fn flush(&self) {
        self.errands.wait();
    }

    /// Replaces the automatic save of this level and mode. It returns at once.
    pub fn autosave(&self, save: Save) {
        self.later(move |keeper| put(keeper, &Slot::autosave(&save.setup), save));
    }

    /// Adds a save that nothing replaces.
    pub fn keep_save(&self, save: Save) -> Result<(), StoreError> {
        put(&self.keeper, &Slot::fresh(Shelf::Saves), save)
    }

    /// Removes the automatic save of a level and mode.
    pub fn clear_autosave(&self, setup: &Setup) {
        let slot = Slot::autosave(&setup.into());
        self.later(move |keeper| {
            let path = keeper.path(&slot);
            // Opened first, so that a damaged or newer file is not lost unseen.
            let clear =
                || keeper.open(&path, Save::parse)?.map_or(Ok(()), |_| keeper::remove(&path));
            keeper.locked(SAVES, clear)
        });
    }

    /// Newest first, the automatic ones among them.
    pub fn saves(&self) -> Vec<Entry> {
        self.flush();
        self.keeper.entries(Shelf::Saves)
    }

    /// Resumes a save or, if that is damaged, the last good one before it.
    pub fn open_save(&self, entry: &Entry) -> Result<Session, StoreError> {
        self.flush();
        let path = self.keeper.path(&entry.slot);
        let open = || self.keeper.open(&path, |bytes, path| Save::parse(bytes, path)?.resume());
        let gone = std::io::Error::new(ErrorKind::NotFound, "no good copy of it is left");
        self.keeper.locked(SAVES, open)?.ok_or_else(|| StoreError::reading(&path)(gone))
    }

    /// Newest first: the last twenty (three in a browser), and any that are marked.
    pub fn recordings(&self) -> Vec<Entry> {
        self.flush();
        self.keeper.entries(Shelf::Recordings)
    }

    pub fn open_recording(&self, entry: &Entry) -> Result<Playback, StoreError> {
        Playback::new(Recording::read(&self.keeper.path(&entry.slot))?)
    }

    /// A marked recording is kept however old it gets.
    pub fn mark(&self, entry: &Entry, marked: bool) {
        self.keeper.mark(entry, marked);
    }

    pub fn delete(&self, entry: &Entry) {
        let slot = entry.slot.clone();
        self.later(move |keeper| keeper.locked(SAVES, || keeper::remove(&keeper.path(&slot))));
    }
}

fn put(keeper: &Keeper, slot: &Slot, save: Save) -> Result<(), StoreError> {
    let (path, text) = (keeper.path(slot), Save::FORMAT.seal(&save));
    keeper.locked(SAVES, || keeper.replace::<Save>(&path, Save::FORMAT, &text))?;
    keeper.label(slot, save.label);
    Ok(())
}
