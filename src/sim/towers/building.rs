//! The commands that build, sell and change towers.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::history::{History, UndoStep};
use super::{Plan, Targeting, Tower, TowerId, Towers, put, remove, tower_at};
use crate::level::{Ticks, TowerKind};
use crate::nav::Cell;
use crate::sim::enemies::EnemyIndex;
use crate::sim::rebuild::{Placement, rebuild};
use crate::sim::{Announcement, EnemyId, Ledger, Refusal, Reply, Setup, ledger};

/// What sales leave behind, so that selling and building again is no way round a rule.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sales {
    /// When the last of the sold towers would have reloaded. A new tower waits for that too.
    pub reloaded_at: Ticks,
    /// The last enemy to enter before the last sale. It and those before it can be led round.
    pub last_witness: EnemyId,
}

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
    let before = built.iter().map(|&cell| (cell, tower_at(world, cell))).collect();
    let last_id = Some(world.resource::<Towers>().last_id);
    world.resource_mut::<Ledger>().gold -= price;
    for tower in towers {
        let weapon = tower.spec(&world.resource::<Setup>().catalog).weapon;
        let loaded = world.resource::<Ledger>().tick + weapon.map_or(Ticks(0), |it| it.reload);
        let reloaded_at = world.resource::<Sales>().reloaded_at.min(loaded);
        let id = TowerId(world.resource::<Towers>().last_id.0 + 1);
        world.resource_mut::<Towers>().last_id = id;
        put(world, Tower { id, reloaded_at, ..tower });
        world.write_message(Announcement::Built { at: tower.at });
    }
    let step = UndoStep { before, paid: price, last_id, ..default() };
    world.write_message(Placed(step, Reply { built, refused, ..default() }));
}

pub fn sell(world: &mut World, at: Cell) -> Result<(), Refusal> {
    let tower = standing(world, at)?;
    let refund = world.resource::<Setup>().refund(tower.spent);
    world.resource_mut::<Ledger>().gold += refund;
    let earlier = *world.resource::<Sales>();
    world.insert_resource(Sales {
        reloaded_at: earlier.reloaded_at.max(tower.reloaded_at),
        last_witness: world.resource::<EnemyIndex>().last_id,
    });
    let step = UndoStep { received: refund, sales: Some(earlier), ..UndoStep::of(tower) };
    world.resource_mut::<History>().push(step);
    remove(world, at);
    rebuild(world);
    world.write_message(Announcement::Sold { at, refund });
    Ok(())
}

pub fn upgrade(world: &mut World, at: Cell) -> Result<(), Refusal> {
    let tower = standing(world, at)?;
    let tier = tower.tier.next();
    let price = world.resource::<Setup>().price(tower.kind, tier).ok_or(Refusal::TopTier)?;
    ledger::charge(world, price)?;
    world.resource_mut::<History>().push(UndoStep { paid: price, ..UndoStep::of(tower) });
    put(world, Tower { tier, spent: tower.spent + price, ..tower });
    world.write_message(Announcement::Upgraded { at });
    Ok(())
}

pub fn retarget(world: &mut World, at: Cell, targeting: Targeting) -> Result<(), Refusal> {
    let tower = standing(world, at)?;
    put(world, Tower { targeting, ..tower });
    Ok(())
}

fn standing(world: &World, at: Cell) -> Result<Tower, Refusal> {
    world.resource::<Setup>().level.map.get(at).ok_or(Refusal::OffBoard)?;
    tower_at(world, at).ok_or(Refusal::NoTower)
}
