//! Which enemies are as good as dead, so that no tower wastes a shot on them.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Projectile, Towers};
use crate::level::Ticks;
use crate::sim::board::Board;
use crate::sim::enemies::{Blow, EnemyIndex, EnemyParts, Guard, Ways};
use crate::sim::{EnemyView, Pace, Setup};

/// A tally of the damage that is sure to land. It is made afresh each tick,
/// so an enemy that is healed in time is a target again.
#[derive(SystemParam)]
pub(super) struct Doom<'w, 's> {
    shots: Query<'w, 's, &'static Projectile>,
    enemies: Query<'w, 's, (EnemyParts, Guard)>,
    index: Res<'w, EnemyIndex>,
    board: Res<'w, Board>,
    towers: Res<'w, Towers>,
    setup: Res<'w, Setup>,
    coming: Local<'s, EntityHashMap<f64>>,
    doomed: Local<'s, EntityHashSet>,
}

impl Doom<'_, '_> {
    /// Starts over from the shots in flight.
    pub fn tally(&mut self) {
        self.coming.clear();
        self.doomed.clear();
        let mut shots: Vec<Projectile> = self.shots.iter().copied().collect();
        // A sum of floats depends on its order.
        shots.sort_unstable_by_key(Projectile::key);
        shots.iter().for_each(|shot| self.expect_shot(shot));
    }

    pub fn awaits(&self, enemy: Entity) -> bool {
        self.doomed.contains(&enemy) || self.dies_of_poison(enemy)
    }

    fn dies_of_poison(&self, enemy: Entity) -> bool {
        let Ok(view) = self.enemies.get(enemy).map(|(parts, _)| parts.view()) else { return false };
        view.health.poison.is_some_and(|poison| {
            let seconds = view.health.now / poison.per_tick / Ticks::PER_SECOND as f64;
            poison.left > view.health.now && seconds < f64::from(self.at_top_speed(&view).1)
        })
    }

    /// An enemy's speed with no chill and a full charge, and the seconds to the base at that.
    fn at_top_speed(&self, view: &EnemyView) -> (f32, f32) {
        let (catalog, pace) =
            (&self.setup.catalog, Pace { chill: None, run: u8::MAX, ..view.pace });
        let speed = pace.speed(&catalog[view.enemy.kind], &catalog.rules);
        let ways = Ways { board: &self.board, towers: &self.towers };
        let remaining = ways.remaining(&view.stride, view.shortcut().is_some()) as f32;
        (speed, remaining / speed - 1.0 / Ticks::PER_SECOND as f32)
    }

    pub fn expect_blow(&mut self, enemy: Entity, blow: &Blow) {
        let Ok((parts, guard)) = self.enemies.get(enemy) else { return };
        let (health, coming) = (parts.view().health, self.coming.entry(enemy).or_default());
        *coming += guard.lets_through(blow, &health);
        if *coming >= health.now + health.shield {
            self.doomed.insert(enemy);
        }
    }

    /// A shot counts only if it would catch its target before the base, even if that ran straight
    /// away from it with no chill. Its splash is not counted: who will be near then is not known.
    pub fn expect_shot(&mut self, shot: &Projectile) {
        let catalog = &self.setup.catalog;
        let Some(enemy) = self.index.entity(shot.target) else { return };
        let Ok(view) = self.enemies.get(enemy).map(|(parts, _)| parts.view()) else { return };
        let (speed, seconds_left) = self.at_top_speed(&view);
        let gain = (shot.speed(catalog) - speed).max(0.0) * seconds_left.max(0.0);
        if gain >= shot.at.distance(view.stride.point()) {
            self.expect_blow(enemy, &shot.blow(catalog));
        }
    }
}
