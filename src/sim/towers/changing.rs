//! Selling, upgrading and retargeting. Each takes any number of towers, and is one step to undo.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::history::{History, UndoStep};
use super::{Targeting, Tower, Towers, put, remove, tower_at};
use crate::level::{Gold, Ticks};
use crate::nav::Cell;
use crate::sim::enemies::EnemyIndex;
use crate::sim::rebuild::rebuild;
use crate::sim::{Announcement, EnemyId, Ledger, Refusal, Reply, Setup, ledger};

/// What sales leave behind, so that selling and building again is no way round a rule.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sales {
    /// When the last of the sold towers would have reloaded. A new tower waits for that too.
    pub reloaded_at: Ticks,
    /// When the last of them would have stopped being silent, which a new tower waits for as well.
    #[serde(default)]
    pub silent_until: Ticks,
    /// The last enemy to enter before the last sale. It and those before it can be led round.
    pub last_witness: EnemyId,
}

pub fn sell(world: &mut World, cells: &[Cell]) -> Reply {
    change_each(world, cells, |world, tower, step| {
        let refund = sell_one(world, tower, step)?;
        world.write_message(Announcement::Sold { at: tower.at, refund });
        Ok(())
    })
}

/// Takes a tower down, and tells what that paid.
pub(super) fn sell_one(
    world: &mut World,
    tower: Tower,
    step: &mut UndoStep,
) -> Result<Gold, Refusal> {
    let setup = world.resource::<Setup>();
    let refund =
        setup.allows_selling().then(|| setup.refund(tower.spent)).ok_or(Refusal::NoSelling)?;
    world.resource_mut::<Ledger>().gold += refund;
    let earlier = *world.resource::<Sales>();
    world.insert_resource(Sales {
        reloaded_at: earlier.reloaded_at.max(tower.reloaded_at),
        silent_until: earlier.silent_until.max(tower.silent_until),
        last_witness: world.resource::<EnemyIndex>().last_id,
    });
    step.before.push((tower.at, Some(tower)));
    step.received += refund;
    step.sales.get_or_insert(earlier);
    remove(world, tower.at);
    Ok(refund)
}

/// A tower whose next tier branches takes the branch of this name, or else its first.
pub fn upgrade(world: &mut World, cells: &[Cell], branch: Option<&str>) -> Reply {
    change_each(world, cells, |world, tower, step| {
        let setup = world.resource::<Setup>();
        let named = branch.map(|name| setup.catalog[tower.kind].branch_named(name));
        let wanted = named.transpose().map_err(Refusal::BadCommand)?;
        let (grade, price) = (setup.upgrades(&tower))
            .find(|(grade, _)| grade.branch.zip(wanted).is_none_or(|(this, wanted)| this == wanted))
            .ok_or(Refusal::TopTier)?;
        ledger::charge(world, price)?;
        step.before.push((tower.at, Some(tower)));
        step.paid += price;
        put(world, Tower { spent: tower.spent + price, ..tower.with_grade(grade) });
        world.write_message(Announcement::Upgraded { at: tower.at });
        Ok(())
    })
}

pub fn retarget(world: &mut World, cells: &[Cell], targeting: Targeting) -> Reply {
    change_each(world, cells, |world, tower, _| {
        let entity = world.resource::<Towers>().at(tower.at).ok_or(Refusal::NoTower)?;
        world.entity_mut(entity).insert(Tower { targeting, ..tower });
        Ok(())
    })
}

/// Changes the tower on each cell, once however many of its cells are named, and then rebuilds.
fn change_each(
    world: &mut World,
    cells: &[Cell],
    change: impl Fn(&mut World, Tower, &mut UndoStep) -> Result<(), Refusal>,
) -> Reply {
    let (mut step, mut reply, mut seen) = (UndoStep::default(), Reply::default(), BTreeSet::new());
    let named: Vec<_> = cells.iter().map(|&cell| (cell, standing(world, cell))).collect();
    for (cell, tower) in named {
        if tower.as_ref().is_ok_and(|tower| !seen.insert(tower.id)) {
            continue;
        }
        match tower.and_then(|tower| change(world, tower, &mut step)) {
            Ok(()) => reply.changed.push(cell),
            Err(refusal) => reply.refused.push((cell, refusal)),
        }
    }
    world.resource_mut::<History>().push(step);
    rebuild(world);
    reply
}

pub(super) fn standing(world: &World, at: Cell) -> Result<Tower, Refusal> {
    world.resource::<Setup>().level.map.get(at).ok_or(Refusal::OffBoard)?;
    tower_at(world, at).ok_or(Refusal::NoTower)
}
