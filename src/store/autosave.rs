//! Keeps one game's autosave, replay and best results in step with its play.
//!
//! Only the session that made a [`GameId`] ever writes under it. To continue a game is to write it
//! under a new id, and then to remove the earlier files if nobody has touched them meanwhile. So two
//! windows on one game never overwrite each other: if both play on, both games are kept.

use std::io::ErrorKind;
use std::mem;
use std::sync::{Arc, Mutex};

use super::folder::{self, Fingerprint, Folder, lock};
use super::index::{GAMES, GameId, Label, Slot, Standing};
use super::save::Bookmark;
use super::{Best, Entry, Progress, Recording, Save, Store, StoreError};
use crate::level::LevelId;
use crate::sim::{Game, Outcome};

/// The files that a game was continued from, as they were read.
#[derive(Clone)]
pub struct Earlier {
    pub game: GameId,
    pub autosave: Fingerprint,
    /// `None` unless the new recording holds all the play of that one.
    pub recording: Option<Fingerprint>,
}

pub struct Autosave {
    pub store: Store,
    files: Arc<GameFiles>,
    level: LevelId,
    best: Best,
    status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Written,
    Changed,
    /// The store has the game as it is, and has not been told to write it.
    Prepared,
}

/// What a game's files should hold. The game's thread says, and the writer's makes it so.
pub struct GameFiles {
    id: GameId,
    wanted: Mutex<Wanted>,
}

#[derive(Default)]
struct Wanted {
    recording: String,
    /// How much of that its file has.
    recorded: usize,
    checkpoint: Option<Arc<Checkpoint>>,
    earlier: Option<Earlier>,
}

struct Checkpoint {
    /// `None` for a game that is won or given up.
    save: Option<Save>,
    label: Label,
    standing: Standing,
}

impl Autosave {
    /// Nothing is written until the game changes.
    pub fn new(store: Store, game: &Game, earlier: Option<Earlier>, recording: String) -> Self {
        let level = game.setup().level.id();
        let wanted = Mutex::new(Wanted { recording, earlier, ..Wanted::default() });
        Self {
            best: store.load::<Progress>().best(&level),
            files: GameFiles { id: GameId::fresh(), wanted }.into(),
            status: Status::Written,
            store,
            level,
        }
    }

    pub fn files(&self) -> Arc<GameFiles> {
        self.files.clone()
    }

    pub fn best(&self) -> &Best {
        &self.best
    }

    pub fn owns(&self, entry: &Entry) -> bool {
        let earlier = lock(&self.files.wanted).earlier.clone().map(|earlier| earlier.game);
        let mut ids = earlier.iter().chain([&self.files.id]);
        ids.any(|id| [id.autosave(), id.recording()].contains(&entry.slot))
    }

    pub fn note_change(&mut self) {
        self.status = Status::Changed;
    }

    pub fn needs_preparing(&self) -> bool {
        self.status == Status::Changed
    }

    pub fn is_written(&self) -> bool {
        self.status == Status::Written
    }

    /// Adds to the player's progress whatever is better than they have done.
    pub fn note_result(&mut self, result: Best) {
        let before = self.best.clone();
        self.best.merge(result);
        if self.best != before {
            let (level, best) = (self.level.clone(), self.best.clone());
            self.store.update(move |progress: &mut Progress| progress.merge(&level, best.clone()));
        }
    }

    /// Hands the store the game as it is. `unrecorded` is what the recorder is holding back.
    pub fn prepare(&mut self, game: &Game, save: Save, unrecorded: String) {
        self.note_result(Best::of(game));
        let bookmark = Bookmark { bytes: lock(&self.files.wanted).recording.len(), unrecorded };
        let outcome = game.ledger().outcome;
        let save = (outcome != Outcome::Won).then(|| save.with_bookmark(bookmark));
        self.hand_over(game, save, outcome != Outcome::Playing);
    }

    /// Has the autosave removed, and the replay kept as that of a finished game.
    pub fn give_up(&mut self, game: &Game) {
        let wanted = lock(&self.files.wanted);
        let has_files =
            wanted.recorded > 0 || wanted.checkpoint.is_some() || wanted.earlier.is_some();
        drop(wanted);
        if has_files || !self.is_written() {
            self.note_result(Best::of(game));
            self.hand_over(game, None, true);
        }
    }

    fn hand_over(&mut self, game: &Game, save: Option<Save>, over: bool) {
        let standing = Standing { level: self.level.clone(), over };
        let checkpoint = Checkpoint { save, label: Label::of(game), standing };
        lock(&self.files.wanted).checkpoint = Some(checkpoint.into());
        self.status = Status::Prepared;
        self.defer();
    }

    fn defer(&self) {
        let files = self.files();
        let write = move |folder: &Folder| folder.locked(GAMES, || files.write(folder));
        self.store.defer(&self.files.id.autosave().key(), write);
    }

    /// Has the store write what it was handed, and returns at once.
    pub fn write(&mut self) {
        if mem::replace(&mut self.status, Status::Written) != Status::Written {
            self.store.attempt_later(self.files.id.autosave().key());
        }
    }

    /// Writes the last lines of the recording too, if it has a file.
    pub fn close(self) {
        self.defer();
        self.store.attempt_later(self.files.id.autosave().key());
    }
}

impl GameFiles {
    pub fn record(&self, lines: &str) {
        lock(&self.wanted).recording.push_str(lines);
    }

    fn write(&self, folder: &Folder) -> Result<(), StoreError> {
        let Some(checkpoint) = lock(&self.wanted).checkpoint.clone() else {
            return self.write_recording(folder, false);
        };
        let Checkpoint { save, label, standing } = &*checkpoint;
        let (autosave, recording) = (self.id.autosave(), self.id.recording());
        // The save comes first: where room is short, it matters more than the replay.
        match save {
            Some(save) => folder.put_save(&autosave, save)?,
            None => folder.remove_save(&autosave)?,
        }
        let earlier = lock(&self.wanted).earlier.clone();
        if let Some(Earlier { game, autosave, .. }) = &earlier {
            folder.remove_if_unchanged(&folder.path(&game.autosave()), *autosave)?;
        }
        self.write_recording(folder, true)?;
        folder.change_index(|index| {
            index.describe(&recording, label, Some(standing));
            index.describe(&autosave, label, Some(standing));
            earlier.iter().for_each(|it| index.pass_mark(&it.game.recording(), &recording));
        })?;
        if let Some(Earlier { game, recording: Some(as_read), .. }) = &earlier {
            folder.remove_if_unchanged(&folder.path(&game.recording()), *as_read)?;
        }
        let mut wanted = lock(&self.wanted);
        wanted.earlier = None;
        wanted.checkpoint.take_if(|latest| Arc::ptr_eq(latest, &checkpoint));
        drop(wanted);
        folder.clear_finished(&self.id)
    }

    /// Appends the new lines. If there is no sound file to append to and it `may_start` one, it
    /// writes them all.
    fn write_recording(&self, folder: &Folder, may_start: bool) -> Result<(), StoreError> {
        let path = folder.path(&self.id.recording());
        let lines_from = |start: usize| lock(&self.wanted).recording[start..].to_owned();
        // Should anything below fail, the file may be torn, and the next write starts it afresh.
        let mut recorded = mem::take(&mut lock(&self.wanted).recorded);
        if recorded > 0 {
            let lines = lines_from(recorded);
            recorded = match folder.storage.append(&path, &lines) {
                Err(gone) if gone.kind() == ErrorKind::NotFound => 0,
                appended => {
                    appended.map(|()| recorded + lines.len()).map_err(StoreError::writing(&path))?
                }
            };
        }
        if recorded == 0 && may_start {
            let lines = lines_from(0);
            folder::write(&*folder.storage, &path, &lines)?;
            recorded = lines.len();
        }
        lock(&self.wanted).recorded = recorded;
        Ok(())
    }
}

impl Folder {
    pub fn put_save(&self, slot: &Slot, save: &Save) -> Result<(), StoreError> {
        self.replace::<Save>(&self.path(slot), Save::FORMAT, &Save::FORMAT.seal(save))
    }

    /// It is opened first, so that a damaged or newer file is not lost unseen.
    fn remove_save(&self, slot: &Slot) -> Result<(), StoreError> {
        let path = self.path(slot);
        self.open(&path, Save::parse)?.map_or(Ok(()), |_| self.remove(&path))
    }

    /// A game's recording up to the moment of its autosave, if more lines can follow that, and the
    /// file's fingerprint if nothing was done later.
    pub fn recording_up_to(
        &self,
        game: &GameId,
        save: &Save,
    ) -> Option<(String, Option<Fingerprint>)> {
        let (path, bookmark) = (self.path(&game.recording()), save.bookmark.as_ref()?);
        let bytes = self.read(&path).ok()?;
        let (before, after) = bytes.split_at_checked(bookmark.bytes)?;
        let text = str::from_utf8(before).ok()?.to_owned() + &bookmark.unrecorded;
        let all = (!Recording::has_play(after)).then(|| Fingerprint::of(&bytes));
        Recording::parse(text.as_bytes(), &path).ok()?.can_go_on().then_some((text, all))
    }
}
