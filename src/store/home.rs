//! The player's data, as the rest of the game reaches it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autosave::Earlier;
use super::folder::{Fingerprint, Folder};
use super::index::{GAMES, Index, Slot};
use super::writer::Writer;
use super::{Entry, List, Playback, Recording, Save, Session, Storage, StoreError, storage};
use crate::level::LevelId;
use crate::sim::{Command, Game, Setup};

/// A handle on the player's data. Trouble with it never stops a game: it shows up in
/// [`Store::notices`]. Dropping the last handle waits for the writes that are under way.
#[derive(Clone)]
pub struct Store {
    pub(super) folder: Arc<Folder>,
    writer: Arc<Writer>,
}

impl Store {
    /// The folder named by `SWITCHBACK_HOME`, or else the platform's usual place.
    pub fn open() -> Self {
        Self::at(storage::home())
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self::on(storage::platform(), folder)
    }

    pub fn on(storage: Arc<dyn Storage>, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Folder::new(storage, folder.into()).into(), writer: Writer::new().into() }
    }

    /// Takes the messages that the player has yet to see.
    pub fn notices(&self) -> Vec<String> {
        self.folder.backlog().take_notices()
    }

    /// Whether something is only in memory, for want of room.
    pub fn lacks_room(&self) -> bool {
        self.folder.backlog().lacks_room()
    }

    /// Whether that has happened to anything new since the last call, so the player should be asked.
    pub fn take_room_request(&self) -> bool {
        self.folder.backlog().take_room_request()
    }

    /// Leaves a write for [`Store::catch_up`], in place of any other of that name.
    pub(super) fn defer(
        &self,
        name: &str,
        write: impl Fn(&Folder) -> Result<(), StoreError> + Send + Sync + 'static,
    ) {
        self.folder.backlog().add(name, Arc::new(write));
    }

    /// Does a write off this thread, after those before it. If it fails it stays deferred.
    pub(super) fn write(
        &self,
        name: &str,
        write: impl Fn(&Folder) -> Result<(), StoreError> + Send + Sync + 'static,
    ) {
        self.defer(name, write);
        self.attempt_later(name.to_owned());
    }

    pub(super) fn attempt_later(&self, name: String) {
        let folder = Arc::clone(&self.folder);
        // The backlog hears of a failure.
        self.writer.send(move || drop(folder.attempt(&name)));
    }

    /// Returns when everything handed over so far has been tried.
    pub fn flush(&self) {
        self.writer.wait();
    }

    /// Tries all that is not written yet, and tells whether all is written now.
    pub fn catch_up(&self) -> bool {
        self.flush();
        // One write may free the room that an earlier one lacked.
        let mut left = usize::MAX;
        loop {
            let names = self.folder.backlog().names();
            if names.len() >= std::mem::replace(&mut left, names.len()) {
                return names.is_empty();
            }
            names.into_iter().for_each(|name| self.attempt_later(name));
            self.flush();
        }
    }

    /// Adds a save that nothing replaces.
    pub fn keep_save(&self, save: Save) -> Result<(), StoreError> {
        let slot = Slot::fresh(List::Saves);
        let name = slot.key();
        self.flush();
        self.defer(&name, move |folder| {
            folder.put_save(&slot, &save)?;
            folder.change_index(|index| index.describe(&slot, &save.label, None))
        });
        self.folder.attempt(&name)
    }

    /// Newest first.
    pub fn list(&self, list: List) -> Vec<Entry> {
        self.flush();
        self.folder.entries(list)
    }

    /// The games of a level that are neither won nor lost, newest first.
    pub fn unfinished(&self, level: &LevelId) -> Vec<Entry> {
        let mut saves = self.list(List::Saves);
        saves.retain(|save| save.is_unfinished_game_of(level));
        saves
    }

    /// Resumes a save or, if that is damaged, the last good one before it. An autosave goes on as
    /// the same game with the same replay; any other starts a new one, and stays.
    pub fn open_save(&self, entry: &Entry) -> Result<Session, StoreError> {
        let parse =
            |bytes: &[u8], path: &Path| Ok((Save::parse(bytes, path)?, Fingerprint::of(bytes)));
        let (save, autosave) = self.open_entry(entry, parse)?;
        let game = entry.slot.game();
        let (recorded, recording) =
            game.as_ref().and_then(|it| self.folder.recording_up_to(it, &save)).unzip();
        let earlier = game.map(|game| Earlier { game, autosave, recording: recording.flatten() });
        let mut session = save.resume()?;
        session.keep_as(self, earlier, recorded);
        Ok(session)
    }

    /// A puzzle as it was last `left` with this catalog. If its file has changed since, the walls
    /// are laid on the new one; the old game stays unless they all fit.
    pub fn reopen_puzzle(&self, puzzle: &Setup, left: &[Entry]) -> Result<Session, StoreError> {
        let is_alike = |old: &Session| {
            let (old, new) = (&old.game().setup().catalog, &puzzle.catalog);
            (old.is_built_in() && new.is_built_in()) || old.source.text == new.source.text
        };
        let mut old = left.iter().filter_map(|save| self.open_save(save).ok()).find(is_alike);
        if let Some(same) =
            old.take_if(|it| it.game().setup().level.source.text == puzzle.level.source.text)
        {
            return Ok(same);
        }
        let mut new = Session::new(Game::new(puzzle.clone())?);
        new.keep_in(self);
        if let Some(mut old) = old {
            let tower = puzzle.catalog[puzzle.catalog.wall()].name.clone();
            let cells = old.game().towers().map(|wall| wall.at).collect();
            let laid = new.apply(&Command::BuildLine { tower, cells });
            new.autosave();
            if laid.is_ok_and(|reply| reply.refused.is_empty()) && self.catch_up() {
                old.give_up();
            }
        }
        Ok(new)
    }

    pub(super) fn open_entry<T>(
        &self,
        entry: &Entry,
        parse: impl Fn(&[u8], &Path) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.flush();
        let path = self.folder.path(&entry.slot);
        let gone = io::Error::new(ErrorKind::NotFound, "no good copy of it is left");
        let opened = self.folder.locked(GAMES, || self.folder.open(&path, parse))?;
        opened.ok_or_else(|| StoreError::reading(&path)(gone))
    }

    pub fn open_recording(&self, entry: &Entry) -> Result<Playback, StoreError> {
        self.flush();
        let path = self.folder.path(&entry.slot);
        Playback::new(Recording::parse(&self.folder.read(&path)?, &path)?)
    }

    /// A marked recording is kept however old it gets.
    pub fn mark(&self, entry: &Entry, marked: bool) -> Result<(), StoreError> {
        self.flush();
        self.folder.change_index(|index| index.mark(entry, marked))?;
        // Or an index that is damaged next would fall back on one without the star.
        self.folder.renew_spare::<Index>()
    }

    /// For when the player has said so. Whatever was waiting for the room is written.
    pub fn delete(&self, entry: &Entry) {
        self.flush();
        self.folder.backlog().forget(&entry.slot.key());
        let remove = || self.folder.remove(&self.folder.path(&entry.slot));
        self.folder.or_report(self.folder.locked(GAMES, remove));
        self.catch_up();
    }
}
