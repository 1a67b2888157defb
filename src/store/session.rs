//! A game that is being played: it can be saved, rewound and recorded.

use std::path::Path;
use std::sync::Arc;

use super::recorder::Recorder;
use super::rewind::RewindPoints;
use super::{Save, Store, StoreError};
use crate::level::Ticks;
use crate::sim::{Command, Game, Outcome, Refusal, Reply, Snapshot};

/// A [`Game`] with its past. Dropping it ends its recordings at the present tick.
pub struct Session {
    game: Game,
    rewind_points: RewindPoints,
    recorder: Recorder,
}

impl Session {
    pub fn new(game: Game) -> Self {
        Self::with_past(game, RewindPoints::default())
    }

    pub(super) fn with_past(game: Game, rewind_points: RewindPoints) -> Self {
        Self { game, rewind_points, recorder: Recorder::default() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For queries only: a command or a tick that goes around the session is not recorded.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    pub fn apply(&mut self, command: &Command) -> Result<Reply, Refusal> {
        let before_wave = (*command == Command::Wave).then(|| Arc::new(self.game.snapshot()));
        let reply = self.game.apply(command)?;
        if let Some(point) = before_wave {
            self.recorder.wave(&point);
            self.rewind_points.reach(point);
        }
        let is_empty_drag = matches!(command, Command::BuildLine { .. }) && reply.built.is_empty();
        if !is_empty_drag {
            self.recorder.command(&self.game, command, &reply);
        }
        Ok(reply)
    }

    /// Lets time pass. It stops early if the game ends.
    pub fn advance(&mut self, ticks: Ticks) {
        let mut left = ticks;
        while left > Ticks(0) && self.game.ledger().outcome == Outcome::Playing {
            if !self.recorder.is_on() || self.game.is_idle() {
                return self.game.advance(left);
            }
            self.game.advance(Ticks(1));
            self.recorder.tick(&self.game);
            left -= Ticks(1);
        }
    }

    /// Records from here on into a file, which it replaces.
    pub fn record_to(&mut self, path: &Path) -> Result<(), StoreError> {
        self.recorder.start_file(&self.game, path)
    }

    /// Records from here on among the player's recordings. Nothing is written before a command.
    pub fn record_in(&mut self, store: &Store) {
        self.recorder.start_automatic(&self.game, store.clone());
    }

    /// Ends the recordings as dropping would, and tells if [`Session::record_to`]'s file is short.
    pub fn finish(mut self) -> Result<(), StoreError> {
        self.recorder.finish(&self.game)
    }

    /// The waves whose start [`Session::rewind`] can go back to, in order.
    pub fn rewind_points(&self) -> Vec<u32> {
        self.rewind_points.waves()
    }

    /// Goes back to just before a wave was called.
    pub fn rewind(&mut self, wave: u32) -> Result<(), StoreError> {
        let point = self.rewind_points.of_wave(wave).ok_or(StoreError::NoSuchWave(wave))?;
        self.go_back_to(&point)?;
        self.rewind_points.reach(point);
        Ok(())
    }

    /// Starts the level over, as a new game among the player's recordings.
    pub fn restart(&mut self) {
        let store = self.recorder.stop_automatic(&self.game);
        // Only an edited save holds a level whose opening cannot be played. That game goes on.
        if self.go_back_to(&Snapshot::opening(self.game.setup()).into()).is_ok() {
            self.rewind_points = RewindPoints::default();
        }
        if let Some(store) = store {
            self.record_in(&store);
        }
    }

    fn go_back_to(&mut self, snapshot: &Arc<Snapshot>) -> Result<(), StoreError> {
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

impl Drop for Session {
    fn drop(&mut self) {
        // Whoever can show the failure calls `finish`.
        self.recorder.finish(&self.game).ok();
    }
}
