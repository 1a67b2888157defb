//! Which tower stands where, and keeping each one's [`Stats`] true to its place.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use bevy::prelude::*;

use super::{Place, Stats, Tower, TowerId, stats};
use crate::nav::Cell;
use crate::sim::Setup;
use crate::sim::board::{Board, Footprint};
use crate::sim::rebuild::{Rebuild, RoutesChanged, reroute_enemies};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Towers>().add_systems(
        Rebuild,
        resolve_stats.after(reroute_enemies).run_if(resource_exists::<Board>),
    );
}

/// Finds towers by cell.
#[derive(Resource, Default)]
pub struct Towers {
    /// By each cell of their footprints.
    covering: BTreeMap<Cell, Entity>,
    /// By their first cell, in reading order, which is the order that they fire in.
    all: BTreeMap<Cell, Entity>,
    pub(super) armed: BTreeMap<Cell, Entity>,
    /// Those with a bonus, which a change to the routes may bear on.
    shaped: BTreeSet<Entity>,
    /// Those whose stats are out of date.
    stale: BTreeSet<Entity>,
    /// The id of the tower that was built last.
    pub last_id: TowerId,
}

impl Towers {
    pub fn at(&self, cell: Cell) -> Option<Entity> {
        self.covering.get(&cell).copied()
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.covering.keys().copied()
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.all.values().copied()
    }

    /// Notes that a tower has come or gone, for those that it bears on.
    fn disturb(&mut self, tower: &Tower, setup: &Setup) {
        let reach = match tower.spec(&setup.catalog).boost {
            Some(boost) => boost.reach,
            None if self.shaped.is_empty() => return,
            None => 1,
        };
        let around = stats::around(tower, &setup.catalog, reach);
        self.stale.extend(around.filter_map(|(cell, _)| self.covering.get(&cell)));
    }
}

pub fn tower_at(world: &World, cell: Cell) -> Option<Tower> {
    world.get::<Tower>(world.resource::<Towers>().at(cell)?).copied()
}

/// Stands a tower in place of whatever is on its cells. One with the same footprint hands on its
/// collider. The next rebuild gives it its stats.
pub fn put(world: &mut World, tower: Tower) {
    world.resource_scope(|world, setup: Mut<Setup>| {
        let (footprint, spec) = (tower.footprint(&setup), tower.spec(&setup.catalog));
        let there = world.resource::<Towers>().at(tower.at);
        let alike = there.filter(|&entity| world.get(entity) == Some(&footprint));
        let old = tower_at(world, tower.at);
        let entity = alike.unwrap_or_else(|| {
            footprint.iter().for_each(|&cell| take_down(world, &setup, cell));
            world.spawn((tower.pose(&setup).obstacle(), footprint.clone())).id()
        });
        world.entity_mut(entity).insert((tower, Stats::alone(&tower, &setup)));

        let mut towers = world.resource_mut::<Towers>();
        towers.covering.extend(footprint.iter().map(|&cell| (cell, entity)));
        towers.all.insert(tower.at, entity);
        towers.armed.remove(&tower.at);
        towers.shaped.remove(&entity);
        if spec.weapon.is_some() {
            towers.armed.insert(tower.at, entity);
            towers.stale.insert(entity);
        }
        towers.shaped.extend(spec.bonus.map(|_| entity));
        old.iter().chain([&tower]).for_each(|tower| towers.disturb(tower, &setup));
    });
}

/// Takes away the tower that covers a cell, with its collider.
pub fn remove(world: &mut World, cell: Cell) {
    world.resource_scope(|world, setup: Mut<Setup>| take_down(world, &setup, cell));
}

fn take_down(world: &mut World, setup: &Setup, cell: Cell) {
    let Some(entity) = world.resource::<Towers>().at(cell) else { return };
    let Some((tower, footprint)) = world.entity_mut(entity).take::<(Tower, Footprint)>() else {
        return;
    };
    world.despawn(entity);
    let mut towers = world.resource_mut::<Towers>();
    footprint.iter().for_each(|cell| _ = towers.covering.remove(cell));
    towers.all.remove(&tower.at);
    towers.armed.remove(&tower.at);
    towers.shaped.remove(&entity);
    towers.disturb(&tower, setup);
}

fn resolve_stats(
    mut routes_changed: MessageReader<RoutesChanged>,
    mut index: ResMut<Towers>,
    towers: Query<&Tower>,
    mut all_stats: Query<&mut Stats>,
    (setup, board): (Res<Setup>, Res<Board>),
) {
    let mut stale = mem::take(&mut index.stale);
    if routes_changed.read().count() > 0 {
        stale.extend(&index.shaped);
    }
    let tower_at = |cell| towers.get(index.at(cell)?).ok().copied();
    let place = Place { setup: &setup, tower_at: &tower_at, shape: &|| board.route_shape() };
    for entity in stale {
        if let (Ok(tower), Ok(mut stats)) = (towers.get(entity), all_stats.get_mut(entity)) {
            *stats = place.stats(tower);
        }
    }
}
