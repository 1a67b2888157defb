//! The starts of the waves that a game can go back to.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::marks;
use crate::sim::Snapshot;

/// How many towers, enemies and the like all the points may hold together: some tens of megabytes,
/// or hundreds of waves of an ordinary game. Beyond it the oldest go.
const MOST_WEIGHT: usize = 200_000;

/// The game just before each wave was called, oldest first, without the marks that the game
/// itself has. A copy shares the snapshots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RewindPoints(Vec<Arc<Snapshot>>);

/// The number of the wave that is called next.
pub fn coming_wave(snapshot: &Snapshot) -> u32 {
    snapshot.waves_called().saturating_add(1)
}

impl RewindPoints {
    pub fn waves(&self) -> Vec<u32> {
        self.0.iter().map(|point| coming_wave(point)).collect()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.0.iter_mut().map(Arc::make_mut)
    }

    pub fn of_wave(&self, wave: u32) -> Option<Arc<Snapshot>> {
        self.0.iter().find(|point| coming_wave(point) == wave).cloned()
    }

    /// Adds the newest point, in place of those of its own wave and any later.
    pub fn reach(&mut self, point: Snapshot) {
        let point = Arc::new(marks::abridged(point.with_wave_held(), usize::MAX));
        self.0.retain(|earlier| earlier.waves_called() < point.waves_called());
        let mut weight = point.weight();
        let too_old = self.0.iter().rposition(|earlier| {
            weight += 1 + earlier.weight();
            weight > MOST_WEIGHT
        });
        self.0.drain(..too_old.map_or(0, |last| last + 1));
        self.0.push(point);
    }

    /// Whether they can be the past of a game that has called this many waves.
    pub fn lead_up_to(&self, waves_called: u32) -> bool {
        self.0.is_sorted_by(|a, b| a.waves_called() < b.waves_called())
            && self.0.last().is_none_or(|last| last.waves_called() <= waves_called)
    }
}
