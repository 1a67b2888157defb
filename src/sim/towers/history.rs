//! Undo with a full refund, for as long as no tick has run with enemies on the board.

use std::mem;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Sales, Tower, TowerId, Towers, WaitingBuild, put, remove, tower_at};
use crate::level::Gold;
use crate::nav::Cell;
use crate::sim::board::Board;
use crate::sim::enemies::EnemyIndex;
use crate::sim::rebuild::rebuild;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::{Announcement, Ledger, Refusal, ledger};

pub(super) fn plugin(app: &mut App) {
    // Before the march, which may take the last enemy away, and after the first has entered.
    app.add_systems(Tick, (forget.before(Phase::March), forget.in_set(Phase::Sight)));
}

/// What one command changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UndoStep {
    /// What stood on each cell. A tower of several cells is listed at its first.
    pub before: Vec<(Cell, Option<Tower>)>,
    pub paid: Gold,
    pub received: Gold,
    /// For a build, the last id that was taken before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_id: Option<TowerId>,
    /// For a sale, what those before it had left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sales: Option<Sales>,
    /// Its builds that are still to be made. They are kept nowhere else, so they go with the step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<WaitingBuild>,
}

impl UndoStep {
    fn is_empty(&self) -> bool {
        self.before.is_empty() && self.waiting.is_empty()
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, Deref)]
pub struct History(Vec<UndoStep>);

impl History {
    pub(super) fn push(&mut self, step: UndoStep) {
        self.0.extend(Some(step).filter(|step| !step.is_empty()));
    }

    /// Makes all that was done final. A build that still waits has done nothing, and can be undone.
    pub fn forget(&mut self) {
        self.change(|step| *step = UndoStep { waiting: mem::take(&mut step.waiting), ..default() });
    }

    /// Changes each step, and drops those that are left with nothing to undo.
    pub(in crate::sim) fn change(&mut self, change: impl FnMut(&mut UndoStep)) {
        self.0.iter_mut().for_each(change);
        self.0.retain(|step| !step.is_empty());
    }
}

fn forget(mut history: ResMut<History>, index: Res<EnemyIndex>) {
    if index.count() > 0 {
        history.forget();
    }
}

pub fn undo(world: &mut World) -> Result<(), Refusal> {
    let step = world.resource::<History>().last().ok_or(Refusal::NothingToUndo)?.clone();
    world.resource_scope(|world, mut board: Mut<Board>| check_undoing(world, &mut board, &step))?;
    let ledger = world.resource::<Ledger>();
    let purse = ledger::pay(world.resource(), ledger.gold + step.paid, step.received)?;
    world.resource_mut::<Ledger>().gold = purse;
    world.resource_mut::<History>().0.pop();
    if let Some(last_id) = step.last_id {
        world.resource_mut::<Towers>().last_id = last_id;
    }
    if let Some(sales) = step.sales {
        world.insert_resource(sales);
    }
    for (cell, before) in step.before {
        match before {
            Some(tower) => {
                // Choosing a target is no step of its own, so it outlasts an undone upgrade.
                let upgraded = tower_at(world, cell).filter(|now| now.kind == tower.kind);
                put(world, Tower { targeting: upgraded.unwrap_or(tower).targeting, ..tower });
            }
            None => remove(world, cell),
        }
    }
    rebuild(world);
    world.write_message(Announcement::Undone);
    Ok(())
}

/// Whether the cells that undoing a step would block again may be blocked.
fn check_undoing(world: &World, board: &mut Board, step: &UndoStep) -> Result<(), Refusal> {
    let (mut trial, is_covered) = (board.trial(), |cell| tower_at(world, cell).is_some());
    let emptied =
        step.before.iter().filter(|&&(cell, before)| before.is_none() && is_covered(cell));
    trial.suppose(&emptied.map(|&(cell, _)| cell).collect::<Vec<_>>(), true);
    step.before.iter().filter_map(|it| it.1).try_for_each(|tower| {
        let mut blocked = tower.footprint(world.resource()).to_vec();
        blocked.retain(|&cell| !is_covered(cell));
        trial.check(&blocked).inspect(|()| trial.suppose(&blocked, false))
    })
}
