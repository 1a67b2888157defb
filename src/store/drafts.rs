//! The editor's unsaved work, kept as it changes so that it outlasts the program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::envelope::Format;
use super::folder::{Fingerprint, Folder};
use super::index::{GAMES, Label, Slot};
use super::{Entry, LevelPlace, List, Store, StoreError};
use crate::level::Source;

const FORMAT: Format = Format { kind: "draft", version: 1 };

/// A level as it is in the editor.
#[derive(Clone, Debug, PartialEq)]
pub struct UnsavedLevel {
    pub title: String,
    pub source: Source,
    /// Where Save would write it, and the text that it had when it was last opened or saved.
    pub place: Option<LevelPlace>,
    pub saved: Arc<str>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    title: String,
    source: Source,
    path: Option<String>,
    saved: Arc<str>,
}

/// The file of one spell of editing. Like a game's, it has one writer, and takes the place of the
/// file that it was opened from only if that is still as it was.
#[derive(Clone)]
pub struct DraftFile {
    store: Store,
    slot: Slot,
    earlier: Option<(PathBuf, Fingerprint)>,
}

impl Store {
    pub fn new_draft(&self) -> DraftFile {
        DraftFile { store: self.clone(), slot: Slot::fresh(List::Drafts), earlier: None }
    }

    pub fn open_draft(&self, entry: &Entry) -> Result<(UnsavedLevel, DraftFile), StoreError> {
        let parse = |bytes: &[u8], path: &Path| {
            Ok((FORMAT.open(bytes, path)?.data, Fingerprint::of(bytes)))
        };
        let (Stored { title, source, path, saved }, as_read) = self.open_entry(entry, parse)?;
        let place = path.map(|path| self.place(path.into()));
        let earlier = Some((self.folder.path(&entry.slot), as_read));
        Ok((
            UnsavedLevel { title, source, place, saved },
            DraftFile { earlier, ..self.new_draft() },
        ))
    }
}

impl DraftFile {
    pub fn owns(&self, entry: &Entry) -> bool {
        let path = self.store.folder.path(&entry.slot);
        entry.slot == self.slot
            || self.earlier.as_ref().is_some_and(|(earlier, _)| *earlier == path)
    }

    /// Whether it has no file, as when another window has opened it and gone on from there.
    pub fn is_missing(&self) -> bool {
        let folder = &self.store.folder;
        let mut paths =
            self.earlier.iter().map(|(path, _)| path.clone()).chain([folder.path(&self.slot)]);
        !paths.any(|path| folder.exists(&path))
    }

    /// Writes the level as it is now, and returns at once.
    pub fn keep(&self, UnsavedLevel { title, source, place, saved }: UnsavedLevel) {
        let label = Label { title: title.clone(), detail: "unsaved changes".to_owned() };
        let stored = Stored { title, source, path: place.and_then(|it| it.whole_path()), saved };
        self.supersede(move |folder, slot| {
            folder.replace::<Stored>(&folder.path(slot), FORMAT, &FORMAT.seal(&stored))?;
            folder.change_index(|index| index.describe(slot, &label, None))
        });
    }

    /// For when the level is saved, or the player has discarded the changes.
    pub fn discard(&self) {
        self.supersede(|folder, slot| folder.remove(&folder.path(slot)));
    }

    fn supersede(
        &self,
        write: impl Fn(&Folder, &Slot) -> Result<(), StoreError> + Send + Sync + 'static,
    ) {
        let (slot, earlier) = (self.slot.clone(), self.earlier.clone());
        self.store.write(&self.slot.key(), move |folder| {
            folder.locked(GAMES, || {
                write(folder, &slot)?;
                earlier
                    .iter()
                    .try_for_each(|(path, as_read)| folder.remove_if_unchanged(path, *as_read))
            })
        });
    }
}
