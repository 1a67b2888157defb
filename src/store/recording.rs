//! The lines of a recording, and reading them.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::envelope::{Format, Opened, json_line};
use super::{StoreError, named, upgrade};
use crate::level::Ticks;
use crate::sim::{Command, Game, Hash, Reply, Snapshot, StoredSetup};

pub(super) const FORMAT: Format = Format { kind: "recording", version: 3 };

/// A game from some tick on, as the commands that were given and the checks on what came of them.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(super) header: Header,
    pub(super) lines: Vec<Line>,
    version: u32,
    /// Whether its last line is torn.
    torn: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    pub setup: StoredSetup,
    pub snapshot: Snapshot,
}

impl Header {
    pub fn text_for(game: &Game) -> String {
        FORMAT.seal(&Self { setup: game.setup().into(), snapshot: game.snapshot() })
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Line {
    #[serde(flatten)]
    pub event: Event,
    /// Whether the recording was closed here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub end: bool,
    pub tick: Ticks,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    /// The game just before a wave was called.
    Snapshot(Arc<Snapshot>),
    /// The number of a wave that was called on a board too crowded for a snapshot.
    Wave(u32),
    /// The game that the player went back to.
    Rewind(Arc<Snapshot>),
    /// What came of the command on the line before.
    Effect(EffectHash),
    /// One for each tick up to the line's own.
    Pulses(Pulses),
    /// The whole state, where play stopped.
    Hash(Hash),
    #[serde(untagged)]
    Command(Command),
}

/// A digest of what a command built and what it left of the purse and the routes. Unlike the
/// game's hash, its cost does not grow with the crowd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct EffectHash(u32);

impl EffectHash {
    pub fn of(game: &Game, reply: &Reply) -> Self {
        let facts = json_line(&(&reply.built, game.ledger().gold, game.board().lengths()));
        Self(xxh3_64(facts.as_bytes()) as u32)
    }
}

/// The [`Game::pulse`] after each of a run of ticks, written as two hex digits apiece.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Pulses(pub Vec<u8>);

impl From<Pulses> for String {
    fn from(pulses: Pulses) -> Self {
        pulses.0.iter().fold(String::new(), |mut text, pulse| {
            write!(text, "{pulse:02x}").ok();
            text
        })
    }
}

impl TryFrom<String> for Pulses {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let pulse = |at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok();
        let pulses: Option<_> = (0..text.len()).step_by(2).map(pulse).collect();
        pulses.map(Self).ok_or("pulses are pairs of hex digits")
    }
}

/// Every key that a line may have.
#[derive(Deserialize)]
struct Keys {
    tick: Ticks,
    r#do: Option<IgnoredAny>,
    snapshot: Option<Arc<Snapshot>>,
    wave: Option<u32>,
    rewind: Option<Arc<Snapshot>>,
    effect: Option<EffectHash>,
    pulses: Option<Pulses>,
    hash: Option<Hash>,
    #[serde(default)]
    end: bool,
}

impl Line {
    pub fn new(event: Event, tick: Ticks) -> Self {
        Self { event, end: false, tick }
    }

    fn parse(bytes: &[u8]) -> serde_json::Result<Self> {
        let keys: Keys = serde_json::from_slice(bytes)?;
        let command = keys.r#do.map(|_| serde_json::from_slice(bytes)).transpose()?;
        let event = (command.map(Event::Command))
            .or(keys.snapshot.map(Event::Snapshot))
            .or(keys.wave.map(Event::Wave))
            .or(keys.rewind.map(Event::Rewind))
            .or(keys.effect.map(Event::Effect))
            .or(keys.pulses.map(Event::Pulses))
            .or(keys.hash.map(Event::Hash));
        let event = event.ok_or_else(|| Error::custom("it is no kind of line that is known"))?;
        Ok(Self { event, end: keys.end, tick: keys.tick })
    }

    /// The clock once this line has been played.
    pub fn tick_after(&self) -> Ticks {
        match &self.event {
            Event::Rewind(snapshot) => snapshot.ledger.tick,
            _ => self.tick,
        }
    }
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        Self::parse(&named::read(path)?, path)
    }

    /// Whether a recording could be started at `path`, which is left as it is.
    pub fn check_place(path: &Path) -> Result<(), StoreError> {
        named::check_replaceable(path, FORMAT)
    }

    /// The recording in `bytes`, up to a last line that was cut off. Errors blame `path`.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, StoreError> {
        let numbered = bytes.split_inclusive(|&byte| byte == b'\n').zip(1..);
        let mut texts = numbered.filter(|(text, _)| !text.trim_ascii().is_empty());
        let first = texts.next().map_or(&[][..], |(text, _)| text);
        let Opened { format: version, data: header } = FORMAT.open::<Header>(first, path)?;
        let mut clock = header.snapshot.ledger.tick;
        let mut recording = Self { header, lines: Vec::new(), version, torn: false };
        for (text, number) in texts {
            let damaged = |cause: &str| FORMAT.damaged(path, format!("line {number}: {cause}"));
            match Line::parse(text) {
                Ok(line) if line.tick < clock => {
                    let cause = format!("tick {} comes after tick {clock}", line.tick);
                    return Err(damaged(&cause));
                }
                Ok(line) if line.tick > Snapshot::LAST_TICK => {
                    return Err(damaged("the tick is out of range"));
                }
                Ok(line) => {
                    clock = line.tick_after();
                    recording.lines.push(line);
                }
                Err(_) if !text.ends_with(b"\n") => recording.torn = true,
                Err(cause) => {
                    return Err(damaged(&cause.to_string().replace(" at line 1 ", " at ")));
                }
            }
        }
        let Self { header, lines, .. } = &mut recording;
        let snapshots = lines.iter_mut().filter_map(|line| match &mut line.event {
            Event::Snapshot(snapshot) | Event::Rewind(snapshot) => Some(Arc::make_mut(snapshot)),
            _ => None,
        });
        upgrade::game(version, &mut header.setup, snapshots.chain([&mut header.snapshot]));
        Ok(recording)
    }

    /// Whether it stops short of where it was closed, as after a crash or a broken download.
    pub fn is_cut_off(&self) -> bool {
        // Version 1 does not mark its last line, which is a hash.
        let closes =
            |line: &Line| line.end || (self.version == 1 && matches!(line.event, Event::Hash(_)));
        self.torn || !self.lines.last().is_some_and(closes)
    }

    /// Whether an earlier release made it, so that the rules and the hashes differ.
    pub fn is_of_earlier_release(&self) -> bool {
        self.version < FORMAT.version
    }

    /// Whether any of these lines is something that the player did.
    pub(super) fn has_play(lines: &[u8]) -> bool {
        let mut lines =
            lines.split(|&byte| byte == b'\n').filter_map(|text| Line::parse(text).ok());
        lines.any(|line| matches!(line.event, Event::Command(_) | Event::Rewind(_)))
    }

    /// Whether this build may add lines to it.
    pub(super) fn can_go_on(&self) -> bool {
        !self.torn && !self.is_of_earlier_release()
    }
}
