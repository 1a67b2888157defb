//! Builds that wait for an enemy to leave their cell. Each is checked and paid for when it is made.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::History;
use super::building::{build, raise};
use crate::level::TowerKind;
use crate::nav::Cell;
use crate::sim::board::Board;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::{Announcement, Refusal, Reply, Setup, waves};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        build_where_clear
            .run_if(|history: Res<History>| history.iter().any(|step| !step.waiting.is_empty()))
            .in_set(Phase::Settle)
            .before(waves::pay_beaten_waves),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaitingBuild {
    pub at: Cell,
    pub kind: TowerKind,
}

impl History {
    /// The waiting builds, oldest first. Of two on one cell, the later counts.
    pub fn waiting(&self) -> Vec<WaitingBuild> {
        let all = || self.iter().flat_map(|step| &step.waiting).enumerate();
        let last: BTreeMap<Cell, usize> = all().map(|(place, build)| (build.at, place)).collect();
        all().filter(|(place, build)| last[&build.at] == *place).map(|(_, &build)| build).collect()
    }

    fn stop_waiting(&mut self, is_over: impl Fn(Cell) -> bool) {
        self.change(|step| step.waiting.retain(|build| !is_over(build.at)));
    }
}

/// A drag in which the cells that enemies hold wait their turn, as part of the same step to undo.
pub fn queue(world: &mut World, kind: TowerKind, cells: &[Cell]) -> Reply {
    let (mut step, mut reply) = raise(world, kind, cells);
    let (offered, mut seen) = (world.resource::<Setup>().offers(kind), BTreeSet::new());
    for (at, refusal) in std::mem::take(&mut reply.refused) {
        match refusal {
            Refusal::EnemyInTheWay if !offered => reply.refused.push((at, Refusal::Locked)),
            Refusal::EnemyInTheWay if seen.insert(at) => reply.waiting.push(at),
            _ => reply.refused.push((at, refusal)),
        }
    }
    step.waiting = reply.waiting.iter().map(|&at| WaitingBuild { at, kind }).collect();
    world.resource_mut::<History>().push(step);
    reply
}

pub fn cancel(world: &mut World, at: Cell) -> Result<(), Refusal> {
    let mut history = world.resource_mut::<History>();
    history.waiting().iter().find(|build| build.at == at).ok_or(Refusal::NotWaiting)?;
    history.stop_waiting(|cell| cell == at);
    world.write_message(Announcement::BuildCancelled { at });
    Ok(())
}

fn build_where_clear(world: &mut World) {
    let mut ready = world.resource::<History>().waiting();
    let (catalog, holds) = (&world.resource::<Setup>().catalog, &world.resource::<Board>().holds);
    ready.retain(|build| !catalog[build.kind].cells(build.at).any(|cell| holds.contains(cell)));
    let cleared: BTreeSet<Cell> = ready.iter().map(|build| build.at).collect();
    world.resource_mut::<History>().stop_waiting(|cell| cleared.contains(&cell));
    for alike in ready.chunk_by(|a, b| a.kind == b.kind) {
        let cells: Vec<Cell> = alike.iter().map(|build| build.at).collect();
        for (at, refusal) in build(world, alike[0].kind, &cells).refused {
            world.write_message(Announcement::BuildDropped { at, refusal });
        }
    }
}
