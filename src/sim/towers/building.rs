//! The commands that build, sell and change towers.

use bevy::prelude::*;

use super::history::{History, Step};
use super::{Plan, Planner, Targeting, Tower, put, remove, tower_at};
use crate::level::{Gold, TowerKind};
use crate::nav::Cell;
use crate::sim::board::sync_colliders;
use crate::sim::{Announcement, Ledger, Refusal, Reply, Setup, ledger};

pub fn build(world: &mut World, kind: TowerKind, cells: &[Cell]) -> Reply {
    let Plan { towers, refused, price } = Planner::with(world, |planner| planner.plan(kind, cells));
    let built: Vec<Cell> = towers.iter().map(|tower| tower.at).collect();
    if !built.is_empty() {
        let before = built.iter().map(|&cell| (cell, tower_at(world, cell))).collect();
        world.resource_mut::<History>().push(Step { before, paid: price, received: Gold::ZERO });
        world.resource_mut::<Ledger>().gold -= price;
        for tower in towers {
            put(world, tower);
            world.write_message(Announcement::Built { at: tower.at });
        }
        sync_colliders(world);
    }
    Reply { built, refused }
}

pub fn sell(world: &mut World, at: Cell) -> Result<(), Refusal> {
    let tower = standing(world, at)?;
    let refund = world.resource::<Setup>().refund(tower.spent);
    world.resource_mut::<Ledger>().gold += refund;
    world.resource_mut::<History>().push(Step::of(tower, Gold::ZERO, refund));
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
    world.resource_mut::<History>().push(Step::of(tower, price, Gold::ZERO));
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
