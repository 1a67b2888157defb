//! The commands that build, sell and change towers.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::history::{History, Step};
use super::{Plan, Planner, Targeting, Tower, put, remove, tower_at};
use crate::level::{Ticks, TowerKind};
use crate::nav::Cell;
use crate::sim::board::sync_colliders;
use crate::sim::enemies::Roll;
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

/// Builds on each cell that allows it, and returns the step that would undo that.
pub(super) fn raise(world: &mut World, kind: TowerKind, cells: &[Cell]) -> (Step, Reply) {
    let Plan { towers, refused, price } = Planner::with(world, |planner| planner.plan(kind, cells));
    let built: Vec<Cell> = towers.iter().map(|tower| tower.at).collect();
    let before = built.iter().map(|&cell| (cell, tower_at(world, cell))).collect();
    if !built.is_empty() {
        world.resource_mut::<Ledger>().gold -= price;
        for tower in towers {
            let tower = as_of_now(world, tower);
            put(world, tower);
            world.write_message(Announcement::Built { at: tower.at });
        }
        sync_colliders(world);
    }
    (Step { before, paid: price, ..default() }, Reply { built, refused, ..default() })
}

/// A new tower is loaded, unless one that was sold had just fired.
fn as_of_now(world: &World, tower: Tower) -> Tower {
    let (now, spec) =
        (world.resource::<Ledger>().tick, tower.spec(&world.resource::<Setup>().catalog));
    let reload = spec.weapon.map_or(Ticks(0), |weapon| weapon.reload);
    let reloaded_at = world.resource::<Sales>().reloaded_at.min(now + reload);
    Tower { built_at: now, reloaded_at, ..tower }
}

pub fn sell(world: &mut World, at: Cell) -> Result<(), Refusal> {
    let tower = standing(world, at)?;
    let refund = world.resource::<Setup>().refund(tower.spent);
    world.resource_mut::<Ledger>().gold += refund;
    let earlier = *world.resource::<Sales>();
    world.insert_resource(Sales {
        reloaded_at: earlier.reloaded_at.max(tower.reloaded_at),
        last_witness: world.resource::<Roll>().last_id,
    });
    let step = Step { received: refund, sales: Some(earlier), ..Step::of(tower) };
    world.resource_mut::<History>().push(step);
    remove(world, at);
    sync_colliders(world);
    world.write_message(Announcement::Sold { at, refund });
    Ok(())
}

pub fn upgrade(world: &mut World, at: Cell) -> Result<(), Refusal> {
    let tower = standing(world, at)?;
    let tier = tower.tier.next();
    let price = world.resource::<Setup>().price(tower.kind, tier).ok_or(Refusal::TopTier)?;
    ledger::charge(world, price)?;
    world.resource_mut::<History>().push(Step { paid: price, ..Step::of(tower) });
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
