//! Undo with a full refund, for as long as no tick has run with enemies on the board.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Planner, Tower, put, remove, tower_at};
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub before: Vec<(Cell, Option<Tower>)>,
    pub paid: Gold,
    pub received: Gold,
}

impl Step {
    pub(super) fn of(tower: Tower, paid: Gold, received: Gold) -> Self {
        Self { before: vec![(tower.at, Some(tower))], paid, received }
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, Deref)]
pub struct History(Vec<Step>);

impl History {
    pub(super) fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub fn forget(&mut self) {
        self.0.clear();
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
