//! Towers: what they are made of, and which stands where.

mod building;
mod doom;
mod history;
mod placement;
mod projectiles;
mod spread;
mod stats;
mod waiting;
mod weapons;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use building::{Sales, build, retarget, sell, spawn_planned, upgrade};
pub use history::{History, undo};
pub use placement::{Plan, Site};
pub use projectiles::Projectile;
pub use stats::{Stats, Surroundings};
pub use waiting::{WaitingBuild, cancel, queue};
pub use weapons::axis;

use super::Setup;
use super::board::{Footprint, Layout, Pose};
use crate::level::{Catalog, Gold, Ticks, Tier, TierSpec, TowerKind};
use crate::nav::Cell;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Towers>().init_resource::<Messages<building::Placed>>().add_plugins((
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

impl Targeting {
    pub const ALL: [Self; 4] = [Self::First, Self::Last, Self::Strongest, Self::Closest];

    pub fn title(self) -> &'static str {
        match self {
            Self::First => "First",
            Self::Last => "Last",
            Self::Strongest => "Strongest",
            Self::Closest => "Closest",
        }
    }
}

/// Numbers towers in the order that they were built. An upgrade keeps it, and so does an undone sale.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Reflect,
)]
pub struct TowerId(pub u64);

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(opaque, Component, Debug, Serialize)]
pub struct Tower {
    #[serde(default)]
    pub id: TowerId,
    /// The top left of its footprint.
    pub at: Cell,
    pub kind: TowerKind,
    pub tier: Tier,
    pub targeting: Targeting,
    /// All that it has cost, upgrades included.
    pub spent: Gold,
    pub reloaded_at: Ticks,
    pub damage: f64,
    pub kills: u64,
}

impl Tower {
    /// One that is not built yet, and so has no id.
    pub fn new(at: Cell, kind: TowerKind, spent: Gold) -> Self {
        Self {
            id: default(),
            at,
            kind,
            tier: Tier::FIRST,
            targeting: default(),
            spent,
            reloaded_at: default(),
            damage: 0.0,
            kills: 0,
        }
    }

    /// Its collider's shape and place.
    fn pose(&self, layout: Layout) -> Pose {
        Pose::block(self.at, 1, layout)
    }

    pub fn footprint(&self, layout: Layout) -> Footprint {
        self.pose(layout).footprint(layout)
    }

    /// Its tier as the catalog has it. What it really does is in its [`Stats`].
    pub fn spec<'a>(&self, catalog: &'a Catalog) -> &'a TierSpec {
        catalog.tier(self.kind, self.tier).expect("a tower is only given tiers that its kind has")
    }
}

/// Finds towers by cell.
#[derive(Resource, Default)]
pub struct Towers {
    /// By each cell of their footprints.
    covering: BTreeMap<Cell, Entity>,
    /// By their first cell, in reading order, which is the order that they fire in.
    all: BTreeMap<Cell, Entity>,
    armed: BTreeMap<Cell, Entity>,
    /// The id of the tower that was built last.
    pub last_id: TowerId,
}

impl Towers {
    pub fn at(&self, cell: Cell) -> Option<Entity> {
        self.covering.get(&cell).copied()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.covering.keys().copied()
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.all.values().copied()
    }
}

pub fn tower_at(world: &World, cell: Cell) -> Option<Tower> {
    world.get::<Tower>(world.resource::<Towers>().at(cell)?).copied()
}

/// Stands a tower on its cell. One that is already there keeps its collider, so no gap opens.
pub fn put(world: &mut World, tower: Tower) {
    let (old, layout) =
        (tower_at(world, tower.at), Layout(world.resource::<Setup>().level.map.size()));
    let entity = world.resource::<Towers>().at(tower.at).unwrap_or_else(|| {
        let footprint = tower.footprint(layout);
        let entity = world.spawn((tower.pose(layout).obstacle(), footprint.clone())).id();
        let mut towers = world.resource_mut::<Towers>();
        towers.all.insert(tower.at, entity);
        towers.covering.extend(footprint.iter().map(|&cell| (cell, entity)));
        entity
    });
    world.entity_mut(entity).insert(tower);
    resolve_stats(world, tower.at);
    old.into_iter().chain([tower]).for_each(|tower| resolve_neighbours(world, &tower));
}

fn remove(world: &mut World, cell: Cell) {
    let Some(entity) = world.resource::<Towers>().at(cell) else { return };
    let Some((tower, footprint)) = world.entity_mut(entity).take::<(Tower, Footprint)>() else {
        return;
    };
    world.despawn(entity);
    let mut towers = world.resource_mut::<Towers>();
    footprint.iter().for_each(|cell| _ = towers.covering.remove(cell));
    towers.all.remove(&tower.at);
    towers.armed.remove(&tower.at);
    resolve_neighbours(world, &tower);
}

fn resolve_stats(world: &mut World, cell: Cell) {
    let Some((entity, tower)) = world.resource::<Towers>().at(cell).zip(tower_at(world, cell))
    else {
        return;
    };
    let stats = Stats::of(&tower, &world.resource::<Setup>().catalog, |cell| tower_at(world, cell));
    world.entity_mut(entity).insert(stats);
    let armed = &mut world.resource_mut::<Towers>().armed;
    match stats.weapon {
        Some(_) => armed.insert(tower.at, entity),
        None => armed.remove(&tower.at),
    };
}

/// After a tower has come or gone, brings the stats of those that it bears on up to date.
fn resolve_neighbours(world: &mut World, tower: &Tower) {
    let catalog = &world.resource::<Setup>().catalog;
    if tower.spec(catalog).boost.is_some() {
        stats::neighbourhood(tower.at, catalog).for_each(|(cell, _)| resolve_stats(world, cell));
    }
}
