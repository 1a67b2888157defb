//! Towers: what they are made of, and which stands where.

mod building;
mod doom;
mod history;
mod placement;
mod projectiles;
mod spread;
mod waiting;
mod weapons;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use building::{Sales, build, retarget, sell, upgrade};
pub use history::{History, undo};
pub use placement::{Plan, Planner};
pub use projectiles::Projectile;
pub use waiting::{WaitingBuild, cancel, queue};
pub use weapons::{axis, boost_at, covers};

use super::Setup;
use super::board::{Layout, Pose};
use crate::level::{Catalog, Gold, Ticks, Tier, TierSpec, TowerKind};
use crate::nav::Cell;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Towers>().add_plugins((
        weapons::plugin,
        projectiles::plugin,
        history::plugin,
        waiting::plugin,
    ));
}

/// Which of the enemies in its reach a tower goes for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    /// The one with the shortest route left.
    #[default]
    First,
    /// The one with the longest route left.
    Last,
    Strongest,
    Closest,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tower {
    pub at: Cell,
    pub kind: TowerKind,
    pub tier: Tier,
    pub targeting: Targeting,
    /// All that it has cost, upgrades included.
    pub spent: Gold,
    /// A shot from its cell that is older than this was another tower's.
    #[serde(default)]
    pub built_at: Ticks,
    pub reloaded_at: Ticks,
    pub damage: f64,
    pub kills: u64,
}

impl Tower {
    pub fn new(at: Cell, kind: TowerKind, spent: Gold) -> Self {
        Self {
            at,
            kind,
            tier: Tier::FIRST,
            targeting: default(),
            spent,
            built_at: default(),
            reloaded_at: default(),
            damage: 0.0,
            kills: 0,
        }
    }

    pub fn spec<'a>(&self, catalog: &'a Catalog) -> &'a TierSpec {
        catalog.tier(self.kind, self.tier).expect("a tower is only given tiers that its kind has")
    }
}

/// The towers by cell, in reading order, which is the order that they fire in.
#[derive(Resource, Default)]
pub struct Towers {
    all: BTreeMap<Cell, Entity>,
    armed: BTreeMap<Cell, Entity>,
    /// Kept apart because every shot looks for them on all the cells around its tower.
    beacons: BTreeMap<Cell, Entity>,
}

impl Towers {
    pub fn at(&self, cell: Cell) -> Option<Entity> {
        self.all.get(&cell).copied()
    }

    /// The tower on a cell, if it has a weapon.
    pub fn armed_at(&self, cell: Cell) -> Option<Entity> {
        self.armed.get(&cell).copied()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.all.keys().copied()
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.all.values().copied()
    }

    fn strike_off(&mut self, cell: Cell) -> Option<Entity> {
        self.armed.remove(&cell);
        self.beacons.remove(&cell);
        self.all.remove(&cell)
    }
}

pub fn tower_at(world: &World, cell: Cell) -> Option<Tower> {
    world.get::<Tower>(world.resource::<Towers>().at(cell)?).copied()
}

/// Stands a tower on its cell. One that is already there keeps its collider, so no gap opens.
pub fn put(world: &mut World, tower: Tower) {
    let setup = world.resource::<Setup>();
    let (layout, spec) = (Layout(setup.level.map.size()), *tower.spec(&setup.catalog));
    let entity = match world.resource::<Towers>().at(tower.at) {
        Some(standing) => standing,
        None => world.spawn(Pose::block(tower.at, 1, layout).obstacle()).id(),
    };
    weapons::arm(world.entity_mut(entity).insert(tower), &spec);
    let mut towers = world.resource_mut::<Towers>();
    towers.strike_off(tower.at);
    towers.all.insert(tower.at, entity);
    towers.armed.extend(spec.weapon.map(|_| (tower.at, entity)));
    towers.beacons.extend(spec.boost.map(|_| (tower.at, entity)));
}

fn remove(world: &mut World, cell: Cell) {
    if let Some(entity) = world.resource_mut::<Towers>().strike_off(cell) {
        world.despawn(entity);
    }
}
