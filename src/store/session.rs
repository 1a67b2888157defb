//! A game that is being played: it can be saved, rewound and recorded.

use std::path::Path;

use super::autosave::{Autosave, Earlier};
use super::recorder::Recorder;
use super::recording::Header;
use super::rewind::RewindPoints;
use super::{Best, Entry, Save, Store, StoreError, marks};
use crate::level::Ticks;
use crate::sim::{Announcement, Command, Game, Outcome, Refusal, Reply, Snapshot};

/// A [`Game`] with its past. Dropping it saves the game, if it is kept in a store, and ends its
/// recordings at the present tick.
pub struct Session {
    game: Game,
    rewind_points: RewindPoints,
    recorder: Recorder,
    autosave: Option<Autosave>,
}

impl Session {
    pub fn new(game: Game) -> Self {
        Self::with_past(game, RewindPoints::default())
    }

    pub(super) fn with_past(game: Game, rewind_points: RewindPoints) -> Self {
        Self { game, rewind_points, recorder: Recorder::default(), autosave: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// See [`Game::announcements`].
    pub fn announcements(&mut self) -> Vec<Announcement> {
        self.game.announcements()
    }

    pub fn apply(&mut self, command: &Command) -> Result<Reply, Refusal> {
        let before_wave = (*command == Command::Wave).then(|| self.game.snapshot());
        let reply = self.game.apply(command)?;
        if command.names_many()
            && reply.built.is_empty()
            && reply.waiting.is_empty()
            && reply.changed.is_empty()
        {
            return Ok(reply);
        }
        before_wave.into_iter().for_each(|point| self.note_wave(point));
        self.recorder.command(&self.game, command, &reply);
        self.note_change();
        // A puzzle's best may be gone again by the next autosave.
        if let Some(autosave) = self.autosave.as_mut().filter(|_| self.game.setup().is_puzzle()) {
            autosave.note_result(Best::of(&self.game));
        }
        Ok(reply)
    }

    /// Lets time pass. It stops early if the game ends.
    pub fn advance(&mut self, ticks: Ticks) {
        for passed in (0..ticks.0).map(Ticks) {
            if self.game.is_idle() || self.game.ledger().outcome != Outcome::Playing {
                return self.game.advance(ticks - passed);
            }
            if self.game.waves().is_due() {
                self.note_wave(self.game.snapshot());
            }
            self.game.advance(Ticks(1));
            self.recorder.tick(&self.game);
            self.note_change();
        }
    }

    fn note_wave(&mut self, before: Snapshot) {
        self.recorder.wave(&before);
        self.rewind_points.reach(before);
    }

    fn note_change(&mut self) {
        self.autosave.iter_mut().for_each(Autosave::note_change);
    }

    /// Records from here on into a file, which must be new or a recording.
    pub fn record_to(&mut self, path: &Path) -> Result<(), StoreError> {
        self.recorder.start_file(&self.game, path)
    }

    /// Why [`Session::record_to`]'s file has been given up, if it just has.
    pub fn take_recording_failure(&mut self) -> Option<StoreError> {
        self.recorder.take_failure()
    }

    /// Ends the session as dropping would, and tells if [`Session::record_to`]'s file fails at that.
    pub fn finish(mut self) -> Result<(), StoreError> {
        self.end();
        self.take_recording_failure().map_or(Ok(()), Err)
    }

    fn end(&mut self) {
        self.prepare_autosave();
        self.recorder.finish(&self.game);
        self.autosave.take().into_iter().for_each(Autosave::close);
    }

    /// The waves whose start [`Session::rewind`] can go back to, in order.
    pub fn rewind_points(&self) -> Vec<u32> {
        self.rewind_points.waves()
    }

    /// Goes back to just before a wave was called.
    pub fn rewind(&mut self, wave: u32) -> Result<(), StoreError> {
        let point = self.rewind_points.of_wave(wave).ok_or(StoreError::NoSuchWave(wave))?;
        let point = marks::whole(&point, &self.game.ledger().marks);
        self.go_back_to(&point)?;
        self.rewind_points.reach(point);
        self.note_change();
        Ok(())
    }

    /// Gives this game up, and starts the level over as a new one.
    pub fn restart(&mut self) -> Result<(), StoreError> {
        // Only an edited save holds a level whose opening cannot be played. That game goes on.
        Game::new(self.game.setup().clone())?;
        let store = self.give_up();
        self.go_back_to(&Snapshot::opening(self.game.setup()))?;
        self.rewind_points = RewindPoints::default();
        store.inspect(|store| self.keep_in(store));
        Ok(())
    }

    fn go_back_to(&mut self, snapshot: &Snapshot) -> Result<(), StoreError> {
        let left_at = self.game.ledger().tick;
        self.recorder.seal(&self.game);
        self.game.revert(snapshot).map_err(StoreError::Unplayable)?;
        self.recorder.rewind(left_at, snapshot);
        Ok(())
    }

    /// It copies the present and shares the past, so it is cheap enough for a frame.
    pub fn save(&self) -> Save {
        Save::new(&self.game, self.rewind_points.clone())
    }
}

/// Among the player's games.
impl Session {
    /// Makes it one of the player's games, with an autosave and a replay of its own, unless it is
    /// one already. Nothing is written until it changes.
    pub fn keep_in(&mut self, store: &Store) {
        if self.autosave.is_none() {
            self.keep_as(store, None, None);
        }
    }

    pub(super) fn keep_as(
        &mut self,
        store: &Store,
        earlier: Option<Earlier>,
        recorded: Option<String>,
    ) {
        let recorded = recorded.unwrap_or_else(|| Header::text_for(&self.game));
        let autosave = Autosave::new(store.clone(), &self.game, earlier, recorded);
        self.recorder.start_replay(autosave.files());
        self.autosave = Some(autosave);
    }

    /// Deletes the game's autosave, which the player has asked for, and tells where it was kept.
    pub fn give_up(&mut self) -> Option<Store> {
        let mut autosave = self.autosave.take()?;
        self.recorder.end_replay(&self.game);
        autosave.give_up(&self.game);
        let store = autosave.store.clone();
        autosave.close();
        Some(store)
    }

    /// Whether anything has happened since the last autosave.
    pub fn is_unsaved(&self) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| !autosave.is_written())
    }

    /// Saves the game if it has changed, and returns at once.
    pub fn autosave(&mut self) {
        self.prepare_autosave();
        self.autosave.iter_mut().for_each(Autosave::write);
    }

    /// Leaves the game with the store, so that [`Store::catch_up`] can save it without the session.
    pub fn prepare_autosave(&mut self) {
        if let Some(autosave) = self.autosave.as_mut().filter(|it| it.needs_preparing()) {
            let save = Save::new(&self.game, self.rewind_points.clone());
            autosave.prepare(&self.game, save, self.recorder.held_back());
        }
    }

    /// Adds a save that nothing replaces. The autosave is made the newer of the two, so that
    /// continuing goes on with this game.
    pub fn save_for_good(&mut self, store: &Store) -> Result<(), StoreError> {
        let kept = store.keep_save(self.save());
        self.note_change();
        self.autosave();
        kept
    }

    /// Whether an entry is this very game's autosave or replay.
    pub fn owns(&self, entry: &Entry) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.owns(entry))
    }

    /// The player's best on its level, this game included.
    pub fn best(&self) -> Option<&Best> {
        self.autosave.as_ref().map(Autosave::best)
    }

    /// Keeps what the solver found for a puzzle whose file gives no par.
    pub fn note_par(&mut self, par: f64) {
        self.autosave.iter_mut().for_each(|autosave| autosave.note_result(Best::of_solver(par)));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.end();
    }
}
