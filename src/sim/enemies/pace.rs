//! What makes an enemy faster or slower than its kind.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Enemy, EnemyId, Stride};
use crate::level::{Chill, EnemySpec, Rules, Ticks};
use crate::nav::Maze;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    /// How often the player has turned it back or led it round.
    pub turns: u16,
    /// The coldest that is running. Chills do not add up.
    pub chill: Option<Chilled>,
    /// The length of its finished strides, in cells.
    #[serde(default)]
    pub walked: f32,
    /// How many strides it has made since it last changed direction.
    #[serde(default)]
    pub run: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chilled {
    pub speed: f32,
    pub until: Ticks,
}

impl Pace {
    /// In cells a second.
    pub fn speed(&self, spec: &EnemySpec, rules: &Rules) -> f32 {
        let haste = 1.0 + rules.turn_haste * f32::from(self.turns);
        let charge = spec.charge.map_or(0.0, |it| it.speed * f32::from(self.run.min(it.most)));
        spec.speed * (haste * self.chill.map_or(1.0, |it| it.speed) * (1.0 + charge))
    }
}

/// Whether the player is juggling an enemy that follows `stride` with `next`, which hastens it.
///
/// That is turning it back, or leading it round: lengthening its way yet again when it has walked
/// further than any route is long. Only a sale can keep that up, so an enemy that has seen none
/// (it entered after `last_witness`) is never counted as led.
pub fn is_juggled(
    (enemy, pace, stride): (&Enemy, &Pace, &Stride),
    next: &Stride,
    maze: &Maze,
    last_witness: EnemyId,
) -> bool {
    let is_set_back = || {
        let onward = stride.onward.zip(maze.remaining(stride.leg, stride.next));
        onward.is_some_and(|(before, now)| now > before)
    };
    let has_lapped = || {
        let walked = f64::from(pace.walked + stride.length());
        maze.lengths().into_iter().flatten().all(|route| walked > route.cells())
    };
    let is_turned_back = next.leg == stride.leg && stride.is_reversed_by(next.next);
    let is_led_round = || enemy.id <= last_witness && is_set_back() && has_lapped();
    !stride.diverted && (is_turned_back || is_led_round())
}

/// For the few enemies that have any, the weaker chills that outlast the one in their [`Pace`],
/// coldest first. Each takes over when those before it have run out.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, Deref)]
pub struct WeakerChills(BTreeMap<EnemyId, Vec<Chilled>>);

impl WeakerChills {
    pub(super) fn chill(&mut self, id: EnemyId, pace: &mut Pace, chill: Chill, now: Ticks) {
        let new = Chilled { speed: chill.speed, until: now + chill.lasts };
        self.rearrange(id, pace, Some(new), now);
    }

    /// Lets the chills that are over go.
    pub(super) fn thaw(&mut self, id: EnemyId, pace: &mut Pace, now: Ticks) {
        if pace.chill.is_some_and(|chill| chill.until <= now) {
            self.rearrange(id, pace, None, now);
        }
    }

    pub(super) fn forget(&mut self, id: EnemyId) {
        self.0.remove(&id);
    }

    fn rearrange(&mut self, id: EnemyId, pace: &mut Pace, new: Option<Chilled>, now: Ticks) {
        let mut all = self.0.remove(&id).unwrap_or_default();
        all.extend(pace.chill.into_iter().chain(new));
        all.sort_unstable_by(|a, b| a.speed.total_cmp(&b.speed).then(b.until.cmp(&a.until)));
        let mut covered_until = now;
        all.retain(|chill| {
            let outlasts = chill.until > covered_until;
            covered_until = covered_until.max(chill.until);
            outlasts
        });
        pace.chill = all.first().copied();
        if all.len() > 1 {
            self.0.insert(id, all.split_off(1));
        }
    }
}
