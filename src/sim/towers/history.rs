//! Undo with a full refund, for as long as no tick has run with enemies on the board.

use std::mem;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Planner, Sales, Tower, WaitingBuild, put, remove, tower_at};
use crate::level::Gold;
use crate::nav::Cell;
use crate::sim::board::sync_colliders;
use crate::sim::enemies::Roll;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::{Announcement, Ledger, Refusal, ledger};

pub(super) fn plugin(app: &mut App) {
    // Before the march, which may take the last enemy away, and after the first has entered.
    app.add_systems(Tick, (forget.before(Phase::March), forget.in_set(Phase::Sight)));
}

/// What one command changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub before: Vec<(Cell, Option<Tower>)>,
    pub paid: Gold,
    pub received: Gold,
    /// For a sale, what those before it had left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sales: Option<Sales>,
    /// Its builds that are still to be made. They are kept nowhere else, so they go with the step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<WaitingBuild>,
}

impl Step {
    pub(super) fn of(tower: Tower) -> Self {
        Self { before: vec![(tower.at, Some(tower))], ..default() }
    }

    fn is_empty(&self) -> bool {
        self.before.is_empty() && self.waiting.is_empty()
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, Deref)]
pub struct History(Vec<Step>);

impl History {
    pub(super) fn push(&mut self, step: Step) {
        self.0.extend(Some(step).filter(|step| !step.is_empty()));
    }

    /// Makes all that was done final. A build that still waits has done nothing, and can be undone.
    pub fn forget(&mut self) {
        self.change(|step| *step = Step { waiting: mem::take(&mut step.waiting), ..default() });
    }

    /// Changes each step, and drops those that are left with nothing to undo.
    pub(super) fn change(&mut self, change: impl FnMut(&mut Step)) {
        self.0.iter_mut().for_each(change);
        self.0.retain(|step| !step.is_empty());
    }
}

fn forget(mut history: ResMut<History>, roll: Res<Roll>) {
    if roll.count() > 0 {
        history.forget();
    }
}

pub fn undo(world: &mut World) -> Result<(), Refusal> {
    let step = world.resource::<History>().last().ok_or(Refusal::NothingToUndo)?.clone();
    Planner::with(world, |planner| {
        for &(cell, before) in &step.before {
            if before.is_some() && tower_at(planner.world, cell).is_none() {
                planner.trial.check(cell)?;
                planner.trial.suppose(cell, false);
            }
        }
        Ok(())
    })?;
    ledger::charge(world, step.received)?;
    world.resource_mut::<Ledger>().gold += step.paid;
    world.resource_mut::<History>().0.pop();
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
    sync_colliders(world);
    world.write_message(Announcement::Undone);
    Ok(())
}
