//! Enemies: what they are made of, and the index of those alive.
//!
//! An enemy's behaviours are components that combine. The catalog decides which ones a kind gets.

mod crowd;
mod harm;
mod healing;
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
pub use harm::{Blow, Guard, Hit, Poisoned, through_armour};
pub use march::{Ways, air_lane, leg_at, stride_on_foot, tunnel_exit};
pub use pace::{Chilled, Pace, WeakerChills, is_juggled};
pub use spawner::Spawner;
pub use stride::{Gait, Stride};

use super::Way;
use crate::level::{self, EnemyKind, Ticks};
use crate::nav::Cell;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EnemyIndex>().add_plugins((
        march::plugin,
        crowd::plugin,
        harm::plugin,
        healing::plugin,
    ));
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
    /// Where it entered.
    #[serde(default)]
    pub spawn: Option<Cell>,
    /// How it has come so far.
    #[serde(default)]
    pub way: Way,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub now: f64,
    pub full: f64,
    /// Taken before health is.
    pub shield: f64,
    pub last_hit: Ticks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub poison: Option<Poisoned>,
}

/// Where an enemy is, and was a tick ago. It follows from the [`Stride`].
#[derive(Component, Clone, Copy)]
pub struct Position {
    pub now: Vec2,
    pub before: Vec2,
}

/// Makes for the tower that shortens its way most, to get past it.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    /// Has not yet used its one hop.
    Vault,
    /// May smash this many more.
    Smash(u8),
}

impl Shortcut {
    pub fn new(can_vault: bool, smashes: u8) -> Option<Self> {
        can_vault.then_some(Self::Vault).or((smashes > 0).then_some(Self::Smash(smashes)))
    }
}

/// Regains this share of its health each second.
#[derive(Component, Deref)]
pub struct Regrows(f64);

/// Silences the towers that it passes.
#[derive(Component, Deref)]
pub struct Silencer(level::Silence);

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
    /// How many more towers it may smash.
    #[serde(default)]
    pub smashes: u8,
    /// Where it stood a tick ago, for drawing between ticks.
    #[serde(skip)]
    pub before: Vec2,
}

impl EnemyView {
    pub(super) fn shortcut(&self) -> Option<Shortcut> {
        Shortcut::new(self.can_vault, self.smashes)
    }
}

#[derive(QueryData)]
pub struct EnemyParts {
    enemy: &'static Enemy,
    health: &'static Health,
    pace: &'static Pace,
    stride: &'static Stride,
    position: &'static Position,
    shortcut: Option<&'static Shortcut>,
}

impl EnemyPartsItem<'_, '_> {
    pub fn view(&self) -> EnemyView {
        EnemyView {
            enemy: *self.enemy,
            health: *self.health,
            pace: *self.pace,
            stride: *self.stride,
            can_vault: self.shortcut == Some(&Shortcut::Vault),
            smashes: match self.shortcut {
                Some(&Shortcut::Smash(left)) => left,
                _ => 0,
            },
            before: self.position.before,
        }
    }
}

/// The living enemies.
#[derive(Resource, Default)]
pub struct EnemyIndex {
    entities: HashMap<EnemyId, Entity>,
    alive_by_wave: BTreeMap<u32, u64>,
    /// Those who lead their wave by a tunnel, by its number and their id.
    leaders: BTreeMap<(u32, EnemyId), level::Tunnel>,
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

    /// The tunnel by which a wave is being led.
    fn tunnel_of(&self, wave: u32) -> Option<level::Tunnel> {
        self.leaders.range((wave, EnemyId(0))..=(wave, self.last_id)).next().map(|(_, &it)| it)
    }

    fn add(&mut self, enemy: &Enemy, entity: Entity, leads: Option<level::Tunnel>) {
        self.leaders.extend(leads.map(|tunnel| ((enemy.wave, enemy.id), tunnel)));
        self.entities.insert(enemy.id, entity);
        *self.alive_by_wave.entry(enemy.wave).or_default() += 1;
    }

    fn strike_off(&mut self, enemy: &Enemy) {
        self.entities.remove(&enemy.id);
        self.leaders.remove(&(enemy.wave, enemy.id));
        match self.alive_in(enemy.wave) {
            0 | 1 => self.alive_by_wave.remove(&enemy.wave),
            alive => self.alive_by_wave.insert(enemy.wave, alive - 1),
        };
    }
}
