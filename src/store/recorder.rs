//! Writes a game down as it is played.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::envelope::json_line;
use super::platform::{self, Appender};
use super::recording::{Effect, Event, Header, Line, Pulses};
use super::shelf::{Label, Shelf, Slot};
use super::{Store, StoreError};
use crate::level::Ticks;
use crate::sim::{Command, Game, Outcome, Reply, Snapshot};

/// Ten seconds, which is the most marching that a crash takes off a recording.
const PULSES_PER_LINE: usize = 600;

/// Sends the same lines to a named file, to the player's recordings, or to both.
#[derive(Default)]
pub struct Recorder {
    file: Option<Tape>,
    /// Why `file` was given up.
    failure: Option<StoreError>,
    automatic: Option<Automatic>,
    /// Those not yet written, and the tick of the last.
    pulses: Pulses,
    pulsed_at: Ticks,
}

struct Tape {
    path: PathBuf,
    appender: Appender,
}

impl Tape {
    fn start(path: &Path, text: &str) -> Result<Self, StoreError> {
        let appender = Appender::create(path).map_err(StoreError::writing(path))?;
        Self { path: path.into(), appender }.with(text)
    }

    /// A tape that fails is gone: more lines after a torn one would spoil all before it.
    fn with(mut self, text: &str) -> Result<Self, StoreError> {
        self.appender.append(text).map_err(StoreError::writing(&self.path))?;
        Ok(self)
    }
}

struct Automatic {
    store: Store,
    slot: Slot,
    /// The lines so far, until the player does something.
    held_back: Option<String>,
    tape: Option<Tape>,
}

impl Automatic {
    fn write(&mut self, text: &str) {
        match &mut self.held_back {
            Some(held_back) => held_back.push_str(text),
            None => {
                let keeper = &self.store.keeper;
                self.tape = self.tape.take().and_then(|tape| keeper.or_report(tape.with(text)));
            }
        }
    }

    /// Starts the file if there is none yet, and tells whether it did.
    fn begin(&mut self) -> bool {
        let Some(text) = self.held_back.take() else { return false };
        let path = self.store.keeper.path(&self.slot);
        let room = platform::make_room_for(&path).map_err(StoreError::writing(&path));
        self.tape = self.store.keeper.or_report(room.and_then(|()| Tape::start(&path, &text)));
        true
    }

    fn label(&self, game: &Game) {
        if self.tape.is_some() {
            let (slot, label) = (self.slot.clone(), Label::of(game));
            self.store.later(move |keeper| {
                keeper.label(&slot, label);
                Ok(())
            });
        }
    }
}

impl Recorder {
    pub fn is_on(&self) -> bool {
        self.file.is_some() || self.automatic.is_some()
    }

    pub fn start_file(&mut self, game: &Game, path: &Path) -> Result<(), StoreError> {
        self.write_pulses();
        self.file = Some(Tape::start(path, &Header::text_for(game))?);
        Ok(())
    }

    pub fn start_automatic(&mut self, game: &Game, store: Store) {
        self.stop_automatic(game);
        self.write_pulses();
        let (slot, held_back) = (Slot::fresh(Shelf::Recordings), Some(Header::text_for(game)));
        self.automatic = Some(Automatic { store, slot, held_back, tape: None });
    }

    pub fn stop_automatic(&mut self, game: &Game) -> Option<Store> {
        self.automatic.as_ref()?;
        self.seal(game);
        self.automatic.take().map(|automatic| automatic.store)
    }

    pub fn finish(&mut self, game: &Game) -> Result<(), StoreError> {
        self.seal(game);
        mem::take(self).failure.map_or(Ok(()), Err)
    }

    /// Notes the game as it was just before the wave that has now been called.
    pub fn wave(&mut self, before: &Arc<Snapshot>) {
        self.write(before.ledger.tick, || [Event::Snapshot(before.clone())]);
    }

    pub fn command(&mut self, game: &Game, command: &Command, reply: &Reply) {
        let events = || [Event::Command(command.clone()), Event::Effect(Effect::of(game, reply))];
        self.write(game.ledger().tick, events);
        if let Some(automatic) = &mut self.automatic
            && (automatic.begin() || *command == Command::Wave)
        {
            automatic.label(game);
        }
    }

    pub fn rewind(&mut self, left_at: Ticks, to: &Arc<Snapshot>) {
        self.write(left_at, || [Event::Rewind(to.clone())]);
    }

    /// Notes the tick that has just run. Those of an idle game need no note.
    pub fn tick(&mut self, game: &Game) {
        self.pulses.0.push(game.pulse());
        self.pulsed_at = game.ledger().tick;
        if game.ledger().outcome != Outcome::Playing {
            self.seal(game);
        } else if self.pulses.0.len() == PULSES_PER_LINE || game.is_idle() {
            self.write_pulses();
        }
    }

    /// Notes the present tick and state, so that the recording is whole up to here.
    pub fn seal(&mut self, game: &Game) {
        self.write(game.ledger().tick, || [Event::Hash(game.hash())]);
        if let Some(automatic) = &self.automatic {
            automatic.label(game);
        }
    }

    fn write<const N: usize>(&mut self, tick: Ticks, events: impl FnOnce() -> [Event; N]) {
        if self.is_on() {
            self.write_pulses();
            self.send(&events().map(|event| json_line(&Line { event, tick })).concat());
        }
    }

    fn write_pulses(&mut self) {
        if !self.pulses.0.is_empty() {
            let event = Event::Pulses(mem::take(&mut self.pulses));
            self.send(&json_line(&Line { event, tick: self.pulsed_at }));
        }
    }

    fn send(&mut self, text: &str) {
        match self.file.take().map(|tape| tape.with(text)).transpose() {
            Ok(tape) => self.file = tape,
            Err(error) => {
                self.automatic.iter().for_each(|it| it.store.keeper.report(&error));
                self.failure = Some(error);
            }
        }
        if let Some(automatic) = &mut self.automatic {
            automatic.write(text);
        }
    }
}
