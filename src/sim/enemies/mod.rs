//! Enemies: what they are made of, and the index of those alive.
//!
//! An enemy's behaviours are components that combine. The catalog decides which ones a kind gets.

mod crowd;
mod harm;
mod march;
mod pace;
mod spawner;
mod stride;

use std::collections::BTreeMap;

use bevy::ecs::query::QueryData;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use crowd::{Crowd, Sighting};
pub use harm::{Blow, Hit};
pub use march::{Ways, air_lane, leg_at, stride_on_foot};
pub use pace::{Chilled, Pace, WeakerChills, is_juggled};
pub use spawner::Spawner;
pub use stride::{Gait, Stride};

use crate::level::{self, EnemyKind, Ticks};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EnemyIndex>().add_plugins((march::plugin, crowd::plugin, harm::plugin));
    // A query from outside a system finds nothing until all of its components are registered, and
    // a restored game is looked at before any system has run.
    app.world_mut().query::<EnemyParts>();
}

/// Numbers enemies in the order that they entered, which settles every tie between them.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct EnemyId(pub u64);

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub id: EnemyId,
    pub kind: EnemyKind,
    /// The number of the wave that it came with.
    pub wave: u32,
    /// Its group's health multiplier, which also sets its bounty.
    pub strength: f64,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub now: f64,
    pub full: f64,
    /// Taken before health is.
    pub shield: f64,
    pub last_hit: Ticks,
}

/// Where an enemy is, and was a tick ago. It follows from the [`Stride`].
#[derive(Component, Clone, Copy)]
pub struct Position {
    pub now: Vec2,
    pub before: Vec2,
}

/// Has not yet used its one hop over a tower.
#[derive(Component)]
pub struct Vaulter;

/// Takes this much off every hit.
#[derive(Component, Deref)]
pub struct Armour(f64);

/// Regains its shield when left alone.
#[derive(Component, Deref)]
pub struct Shielded(level::Shield);

/// Mends the enemies around it.
#[derive(Component, Deref)]
pub struct Healer(level::Heal);

/// Leaves smaller enemies where it dies.
#[derive(Component, Deref)]
pub struct Splitter(level::Split);

/// All that there is to one enemy: what a save keeps and what the window draws.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(opaque, Component, Debug, Serialize)]
pub struct EnemyView {
    #[serde(flatten)]
    pub enemy: Enemy,
    pub health: Health,
    pub pace: Pace,
    pub stride: Stride,
    pub can_vault: bool,
    /// Where it stood a tick ago, for drawing between ticks.
    #[serde(skip)]
    pub before: Vec2,
}

#[derive(QueryData)]
pub struct EnemyParts {
    enemy: &'static Enemy,
    health: &'static Health,
    pace: &'static Pace,
    stride: &'static Stride,
    position: &'static Position,
    can_vault: Has<Vaulter>,
}

impl EnemyPartsItem<'_, '_> {
    pub fn view(&self) -> EnemyView {
        EnemyView {
            enemy: *self.enemy,
            health: *self.health,
            pace: *self.pace,
            stride: *self.stride,
            can_vault: self.can_vault,
            before: self.position.before,
        }
    }
}

/// The living enemies.
#[derive(Resource, Default)]
pub struct EnemyIndex {
    entities: HashMap<EnemyId, Entity>,
    alive_by_wave: BTreeMap<u32, u64>,
    /// The id of the enemy that entered last.
    pub last_id: EnemyId,
}

impl EnemyIndex {
    pub fn count(&self) -> usize {
        self.entities.len()
    }

    pub fn entity(&self, id: EnemyId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn alive_in(&self, wave: u32) -> u64 {
        self.alive_by_wave.get(&wave).copied().unwrap_or(0)
    }

    fn add(&mut self, enemy: &Enemy, entity: Entity) {
        self.entities.insert(enemy.id, entity);
        *self.alive_by_wave.entry(enemy.wave).or_default() += 1;
    }

    fn strike_off(&mut self, enemy: &Enemy) {
        self.entities.remove(&enemy.id);
        match self.alive_in(enemy.wave) {
            0 | 1 => self.alive_by_wave.remove(&enemy.wave),
            alive => self.alive_by_wave.insert(enemy.wave, alive - 1),
        };
    }
}
