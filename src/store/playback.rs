//! Plays a recording again, and notices where today's rules lead elsewhere.

use std::iter;

use thiserror::Error;

use super::recording::{EffectHash, Event, Line};
use super::rewind::{RewindPoints, coming_wave};
use super::{Recording, Session, StoreError, marks, save};
use crate::level::Ticks;
use crate::sim::{Announcement, Game, Outcome, Snapshot};

/// The first place where playing a recording's commands did not give what it recorded.
#[derive(Clone, Debug, PartialEq, Error)]
#[error("The game first differs from the recording at tick {tick}: {what}")]
pub struct Divergence {
    pub tick: Ticks,
    pub what: String,
}

/// A recording and how far it has been played. A rewind in it is played as it happened.
pub struct Playback {
    game: Game,
    recording: Recording,
    /// For each line and for the end, how many ticks of play come before it.
    timeline: Vec<Ticks>,
    next_line: usize,
    /// The recording's clock, which runs on where other rules have ended the game early.
    clock: Ticks,
    last_effect: EffectHash,
    divergence: Option<Divergence>,
    resynced: bool,
}

impl Playback {
    pub fn new(recording: Recording) -> Result<Self, StoreError> {
        let game = save::restore(recording.header.setup.clone(), &recording.header.snapshot)?;
        let clock = game.ledger().tick;
        let played = recording.lines.iter().scan((Ticks(0), clock), |(played, clock), line| {
            (*played, *clock) = (*played + (line.tick - *clock), line.tick_after());
            Some(*played)
        });
        Ok(Self {
            game,
            timeline: iter::once(Ticks(0)).chain(played).collect(),
            recording,
            next_line: 0,
            clock,
            last_effect: EffectHash::default(),
            divergence: None,
            resynced: false,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// See [`Game::announcements`].
    pub fn announcements(&mut self) -> Vec<Announcement> {
        self.game.announcements()
    }

    pub fn is_over(&self) -> bool {
        self.next_line == self.recording.lines.len()
    }

    /// How much has been played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let Some(line) = self.recording.lines.get(self.next_line) else { return 1.0 };
        let played = self.timeline[self.next_line + 1] - (line.tick - self.clock);
        played.0 as f32 / self.timeline[self.recording.lines.len()].0.max(1) as f32
    }

    /// Whether the rules have differed, so that a wave had to start from its snapshot.
    pub fn resynced(&self) -> bool {
        self.resynced
    }

    pub fn advance(&mut self, ticks: Ticks) {
        let mut left = ticks;
        while let Some(taken) = self.step(left) {
            left -= taken;
        }
    }

    /// Plays to the end, or to the first difference.
    pub fn verify(&mut self) -> Result<(), Divergence> {
        while self.divergence.is_none() && self.step(Ticks(u64::MAX)).is_some() {}
        self.divergence.clone().map_or(Ok(()), Err)
    }

    /// The waves that are called in it, in order.
    pub fn waves(&self) -> Vec<u32> {
        let mut waves: Vec<u32> = self.recording.lines.iter().filter_map(wave_called).collect();
        waves.sort_unstable();
        waves.dedup();
        waves
    }

    /// Goes to just before a wave is called; the last time, if the player tried it again.
    pub fn jump_to_wave(&mut self, wave: u32) {
        let lines = &self.recording.lines;
        let Some(call) = lines.iter().rposition(|line| wave_called(line) == Some(wave)) else {
            return;
        };
        // A wave without a snapshot is played up to from the last that has one.
        let start = lines[..=call].iter().rposition(|line| snapshot_of(line).is_some());
        let after = start.map_or(0, |index| index + 1);
        let snapshot = self.last_snapshot(after);
        if self.game.revert(&snapshot).is_ok() {
            let clock =
                start.map_or(snapshot.ledger.tick, |it| self.recording.lines[it].tick_after());
            (self.next_line, self.clock) = (after, clock);
            while self.next_line <= call && self.step(Ticks(u64::MAX)).is_some() {}
        }
    }

    /// The last snapshot among the first so many lines, with the marks that it leaves out.
    fn last_snapshot(&self, lines: usize) -> Snapshot {
        let mut last = &self.recording.header.snapshot;
        let mut known = Vec::new();
        for snapshot in self.recording.lines[..lines].iter().filter_map(snapshot_of) {
            known.truncate(marks::left_out(last));
            known.extend(&last.ledger.marks);
            last = snapshot;
        }
        marks::whole(last, &known)
    }

    /// A game of the player's own from this very tick.
    pub fn take_over(&self) -> Result<Session, StoreError> {
        let game = Game::restore(self.game.setup().clone(), &self.game.snapshot());
        let game = game.map_err(StoreError::Unplayable)?;
        let mut points = RewindPoints::default();
        for point in self.recording.lines[..self.next_line].iter().filter_map(snapshot_of) {
            if point.waves_called() <= game.waves().called() {
                points.reach(point.clone());
            }
        }
        Ok(Session::with_past(game, points))
    }

    /// Plays the next line if it is due, or else some of the time before it, up to `most`. Tells
    /// how much time that took, or `None` if nothing is left to do.
    fn step(&mut self, most: Ticks) -> Option<Ticks> {
        let line = self.recording.lines.get(self.next_line)?;
        let wait = line.tick - self.clock;
        if wait == Ticks(0) {
            self.play(line.clone());
            return Some(wait);
        }
        if most == Ticks(0) {
            return None;
        }
        let pulses = if let Event::Pulses(pulses) = &line.event { &pulses.0[..] } else { &[] };
        let rest = wait - Ticks(pulses.len() as u64);
        let pulse = (rest == Ticks(0)).then(|| pulses[pulses.len() - wait.0 as usize]);
        let is_still = self.game.is_idle() || self.game.ledger().outcome != Outcome::Playing;
        let taken = if is_still && pulse.is_none() { rest.min(most) } else { Ticks(1) };

        self.game.advance(taken);
        self.clock += taken;
        match pulse {
            _ if self.game.ledger().tick != self.clock => self.differ("the game is already over"),
            Some(pulse) if pulse != self.game.pulse() => {
                self.differ("the enemies, the gold or the lives are not the same");
            }
            None if !is_still => self.differ("the board is not at rest"),
            _ => {}
        }
        Some(taken)
    }

    fn play(&mut self, line: Line) {
        self.next_line += 1;
        match &line.event {
            Event::Command(command) => match self.game.apply(command) {
                Ok(reply) => self.last_effect = EffectHash::of(&self.game, &reply),
                Err(refusal) => self.differ(format!("a command is refused ({})", refusal.reason())),
            },
            Event::Effect(effect) if *effect != self.last_effect => {
                self.differ("a command has another effect");
            }
            Event::Hash(hash) if *hash != self.game.hash() => self.differ("the hash is another"),
            Event::Snapshot(snapshot) if !self.is_at(snapshot) => {
                self.differ(format!("wave {} starts from another state", coming_wave(snapshot)));
                self.resynced |= self.go_to_last_snapshot();
            }
            Event::Rewind(_) => _ = self.go_to_last_snapshot(),
            _ => {}
        }
        self.clock = line.tick_after();
    }

    fn is_at(&self, snapshot: &Snapshot) -> bool {
        *snapshot == marks::abridged(self.game.snapshot(), marks::left_out(snapshot))
    }

    fn go_to_last_snapshot(&mut self) -> bool {
        self.game
            .revert(&self.last_snapshot(self.next_line))
            .map_err(|cause| self.differ(cause))
            .is_ok()
    }

    fn differ(&mut self, what: impl Into<String>) {
        self.divergence.get_or_insert_with(|| Divergence { tick: self.clock, what: what.into() });
    }
}

fn wave_called(line: &Line) -> Option<u32> {
    match &line.event {
        Event::Snapshot(snapshot) => Some(coming_wave(snapshot)),
        Event::Wave(number) => Some(*number),
        _ => None,
    }
}

fn snapshot_of(line: &Line) -> Option<&Snapshot> {
    let (Event::Snapshot(snapshot) | Event::Rewind(snapshot)) = &line.event else { return None };
    Some(snapshot)
}
