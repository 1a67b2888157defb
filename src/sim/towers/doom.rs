//! Which enemies are as good as dead, so that no tower wastes a shot on them.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Projectile, Towers};
use crate::level::Ticks;
use crate::sim::board::Board;
use crate::sim::enemies::{Armour, Blow, EnemyIndex, EnemyParts, Ways};
use crate::sim::{Pace, Setup};

/// A tally of the damage that is sure to land. It is made afresh each tick,
/// so an enemy that is healed in time is a target again.
#[derive(SystemParam)]
pub(super) struct Doom<'w, 's> {
    shots: Query<'w, 's, &'static Projectile>,
    enemies: Query<'w, 's, (EnemyParts, Option<&'static Armour>)>,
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
        self.doomed.contains(&enemy)
    }

    pub fn expect_blow(&mut self, enemy: Entity, blow: &Blow) {
        let Ok((parts, armour)) = self.enemies.get(enemy) else { return };
        let (health, coming) = (parts.view().health, self.coming.entry(enemy).or_default());
        *coming += blow.damage_through(armour);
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
        let unchilled = Pace { chill: None, ..view.pace }.factor(&catalog.rules);
        let speed = catalog[view.enemy.kind].speed * unchilled;
        let ways = Ways { board: &self.board, towers: &self.towers };
        let tick = 1.0 / Ticks::PER_SECOND as f32;
        let seconds_left = ways.remaining(&view.stride, view.can_vault) as f32 / speed - tick;
        let gain = (shot.speed(catalog) - speed).max(0.0) * seconds_left.max(0.0);
        if gain >= shot.at.distance(view.stride.point()) {
            self.expect_blow(enemy, &shot.blow(catalog));
        }
    }
}
