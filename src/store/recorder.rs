//! Writes a game down as it is played.

use std::mem;
use std::path::Path;
use std::sync::Arc;

use super::autosave::GameFiles;
use super::envelope::json_line;
use super::named::GrowingFile;
use super::recording::{EffectHash, Event, FORMAT, Header, Line, Pulses};
use super::rewind::coming_wave;
use super::{StoreError, marks};
use crate::level::Ticks;
use crate::sim::{Command, Game, Outcome, Reply, Snapshot};

/// Ten seconds, which is the most marching that a crash takes off a recording.
const PULSES_PER_LINE: usize = 600;
/// How many enemies, shots and the like the waves' snapshots may list in all: so many to begin
/// with, and so many more with each wave. However crowded a game, its size is linear in its waves.
const ALLOWANCE: (usize, usize) = (2000, 200);
/// The towers of an ordinary board do not count against that.
const FREE_TOWERS: usize = 1000;

/// Sends the same lines to a named file, to the replay among the player's games, or to both.
#[derive(Default)]
pub struct Recorder {
    file: Option<GrowingFile>,
    /// Why `file` was given up.
    failure: Option<StoreError>,
    replay: Option<Arc<GameFiles>>,
    /// Those not yet written, and the tick of the last.
    pulses: Pulses,
    pulsed_at: Ticks,
    /// How many of the game's marks a reader has met by now.
    marks_written: usize,
    allowance: usize,
}

impl Recorder {
    fn is_on(&self) -> bool {
        self.file.is_some() || self.replay.is_some()
    }

    pub fn start_file(&mut self, game: &Game, path: &Path) -> Result<(), StoreError> {
        self.begin();
        self.file = Some(GrowingFile::start(path, FORMAT, &Header::text_for(game))?);
        Ok(())
    }

    pub fn start_replay(&mut self, files: Arc<GameFiles>) {
        self.begin();
        self.replay = Some(files);
    }

    fn begin(&mut self) {
        self.write_pulses();
        (self.marks_written, self.allowance) = (0, ALLOWANCE.0);
    }

    pub fn end_replay(&mut self, game: &Game) {
        self.write_pulses();
        self.replay.take().inspect(|replay| replay.record(&last_line(game)));
    }

    pub fn finish(&mut self, game: &Game) {
        if self.is_on() {
            self.write_pulses();
            self.send(&last_line(game));
            (self.file, self.replay) = (None, None);
        }
    }

    pub fn take_failure(&mut self) -> Option<StoreError> {
        self.failure.take()
    }

    /// Notes the game as it was just before a wave was called, or only the wave if that is too much.
    pub fn wave(&mut self, before: &Snapshot) {
        let free = before.ledger.marks.len() + before.tower_count().min(FREE_TOWERS);
        self.allowance += ALLOWANCE.1;
        let left = self.allowance.checked_sub(before.weight() - free);
        self.allowance = left.unwrap_or(self.allowance);
        self.write(before.ledger.tick, |recorder| match left {
            Some(_) => [Event::Snapshot(recorder.abridged(before))],
            None => [Event::Wave(coming_wave(before))],
        });
    }

    pub fn command(&mut self, game: &Game, command: &Command, reply: &Reply) {
        self.write(game.ledger().tick, |_| {
            [Event::Command(command.clone()), Event::Effect(EffectHash::of(game, reply))]
        });
    }

    pub fn rewind(&mut self, left_at: Ticks, to: &Snapshot) {
        self.write(left_at, |recorder| [Event::Rewind(recorder.abridged(to))]);
    }

    fn abridged(&mut self, snapshot: &Snapshot) -> Arc<Snapshot> {
        let known = mem::replace(&mut self.marks_written, snapshot.ledger.marks.len());
        marks::abridged(snapshot.clone(), known).into()
    }

    /// Notes the tick that has just run. Those of an idle game need no note.
    pub fn tick(&mut self, game: &Game) {
        if !self.is_on() {
            return;
        }
        self.pulses.0.push(game.pulse());
        self.pulsed_at = game.ledger().tick;
        if game.ledger().outcome != Outcome::Playing {
            self.seal(game);
        } else if self.pulses.0.len() == PULSES_PER_LINE || game.is_idle() {
            self.write_pulses();
        }
    }

    /// Notes the present tick and state.
    pub fn seal(&mut self, game: &Game) {
        self.write(game.ledger().tick, |_| [Event::Hash(game.hash())]);
    }

    /// The line of the pulses that are not written yet, if there are any.
    pub fn held_back(&self) -> String {
        let line = Line::new(Event::Pulses(self.pulses.clone()), self.pulsed_at);
        if self.pulses.0.is_empty() { String::new() } else { json_line(&line) }
    }

    fn write<const N: usize>(&mut self, tick: Ticks, events: impl FnOnce(&mut Self) -> [Event; N]) {
        if self.is_on() {
            self.write_pulses();
            let lines = events(self).map(|event| json_line(&Line::new(event, tick)));
            self.send(&lines.concat());
        }
    }

    fn write_pulses(&mut self) {
        self.send(&self.held_back());
        self.pulses.0.clear();
    }

    fn send(&mut self, text: &str) {
        match self.file.take().map(|file| file.with(text)).transpose() {
            Ok(file) => self.file = file,
            Err(error) => self.failure = Some(error),
        }
        self.replay.iter().for_each(|replay| replay.record(text));
    }
}

fn last_line(game: &Game) -> String {
    json_line(&Line { end: true, ..Line::new(Event::Hash(game.hash()), game.ledger().tick) })
}
