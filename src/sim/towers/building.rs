//! Building towers.

use bevy::prelude::*;

use super::history::{History, UndoStep};
use super::{Plan, Sales, Tower, TowerId, Towers, put, tower_at};
use crate::level::{Ticks, TowerKind};
use crate::nav::Cell;
use crate::sim::rebuild::{Placement, rebuild};
use crate::sim::{Announcement, Ledger, Reply, Setup};

pub fn build(world: &mut World, kind: TowerKind, cells: &[Cell]) -> Reply {
    let (step, reply) = raise(world, kind, cells);
    world.resource_mut::<History>().push(step);
    reply
}

/// What came of a [`Placement`], with the step that would undo it.
#[derive(Message)]
pub(super) struct Placed(UndoStep, Reply);

/// Builds on each cell that allows it.
pub(super) fn raise(world: &mut World, kind: TowerKind, cells: &[Cell]) -> (UndoStep, Reply) {
    world.write_message(Placement { kind, cells: cells.to_vec() });
    rebuild(world);
    let placed = world.resource_mut::<Messages<Placed>>().drain().next();
    placed.map(|Placed(step, reply)| (step, reply)).expect("every placement is answered")
}

/// Pays for a plan's towers and spawns them. A new tower is loaded, unless one that was sold had
/// just fired.
pub fn spawn_planned(world: &mut World, Plan { towers, refused, price }: Plan) {
    let built: Vec<Cell> = towers.iter().map(|tower| tower.at).collect();
    let catalog = &world.resource::<Setup>().catalog;
    let covered = towers.iter().flat_map(|tower| catalog[tower.kind].cells(tower.at));
    let before = covered.map(|cell| (cell, tower_at(world, cell))).collect();
    let last_id = Some(world.resource::<Towers>().last_id);
    world.resource_mut::<Ledger>().gold -= price;
    for tower in towers {
        let weapon = tower.spec(&world.resource::<Setup>().catalog).weapon;
        let loaded = world.resource::<Ledger>().tick + weapon.map_or(Ticks(0), |it| it.reload);
        let reloaded_at = world.resource::<Sales>().reloaded_at.min(loaded);
        let id = TowerId(world.resource::<Towers>().last_id.0 + 1);
        world.resource_mut::<Towers>().last_id = id;
        let silent_until = weapon.map_or(Ticks(0), |_| world.resource::<Sales>().silent_until);
        put(world, Tower { id, reloaded_at, silent_until, ..tower });
        world.write_message(Announcement::Built { at: tower.at });
    }
    let step = UndoStep { before, paid: price, last_id, ..default() };
    world.write_message(Placed(step, Reply { built, refused, ..default() }));
}
