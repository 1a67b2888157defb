//! How an edit becomes a new maze: three systems, run whenever a collider comes, goes or moves,
//! paused or not.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{NoUserData, PhysicsSet, RapierPhysicsPlugin, TimestepMode};

use super::board::{Board, ChangedColliders, Sampler};
use super::towers::{self, Site, Tower, Towers};
use super::{Ledger, Rubble, Setup};
use crate::level::TowerKind;
use crate::nav::Cell;

/// Nothing on the board is dynamic, so this is also the only schedule that Rapier runs in.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rebuild;

pub(super) fn plugin(app: &mut App) {
    use PhysicsSet::{StepSimulation, SyncBackend, Writeback};
    app.init_resource::<Time>()
        .init_resource::<Messages<Placement>>()
        .init_resource::<Messages<GridChanged>>()
        .init_resource::<Messages<RoutesChanged>>()
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(Rebuild))
        .configure_sets(
            Rebuild,
            (SyncBackend, StepSimulation, Writeback).run_if(ChangedColliders::any),
        )
        .add_systems(
            Rebuild,
            (check_placement.before(SyncBackend), resample_nodes.after(Writeback), reroute_enemies)
                .chain()
                .distributive_run_if(resource_exists::<Board>),
        );
}

/// Runs the three systems. A sale, an undo, a gate or a boss asks for no [`Placement`]: it has changed its
/// colliders already, after the same A\* where that could block a route.
pub fn rebuild(world: &mut World) {
    world.run_schedule(Rebuild);
    world.clear_trackers();
}

/// Asks for a tower on each of some cells, in order.
#[derive(Message)]
pub struct Placement {
    pub kind: TowerKind,
    pub cells: Vec<Cell>,
}

/// These nodes have been sampled again.
#[derive(Message)]
pub(super) struct GridChanged(Vec<Cell>);

/// Every route takes account of these nodes now.
#[derive(Message)]
pub struct RoutesChanged(pub Vec<Cell>);

/// A\* decides what may be built. Each tower's footprint is taken from its collider and supposed
/// blocked; if a spawn, a checkpoint or an enemy would then have no route, it is refused. The others
/// are spawned. Previews make the same [`Site::plan`].
fn check_placement(
    mut placements: ResMut<Messages<Placement>>,
    mut board: ResMut<Board>,
    (setup, ledger, rubble): (Res<Setup>, Res<Ledger>, Res<Rubble>),
    (index, standing): (Res<Towers>, Query<&Tower>),
    mut commands: Commands,
) {
    for Placement { kind, cells } in placements.drain() {
        let tower_at = |cell| standing.get(index.at(cell)?).ok().copied();
        let site = Site::new(&setup, &ledger, &rubble, index.count(), &tower_at);
        let plan = site.plan(&mut board.trial(), kind, &cells);
        commands.queue(move |world: &mut World| towers::spawn_planned(world, plan));
    }
}

/// Colliders decide what is walkable. Rapier has just synced, and each node under a collider that
/// came, went or moved is blocked exactly if its sphere overlaps an obstacle.
fn resample_nodes(
    mut changed: ResMut<ChangedColliders>,
    sampler: Sampler,
    mut board: ResMut<Board>,
    mut grid_changed: MessageWriter<GridChanged>,
) {
    let cells = changed.take_cells(sampler.layout());
    if !cells.is_empty() {
        for (gates, maze) in board.mazes_mut() {
            maze.set_nodes(&sampler.sample(gates, &cells));
        }
        grid_changed.write(GridChanged(cells));
    }
}

/// Every enemy gets a shortest route again. None keeps a path: at the end of each stride it reads
/// its next from a distance field, so repairing the fields reroutes any crowd at once.
pub(super) fn reroute_enemies(
    mut grid_changed: ResMut<Messages<GridChanged>>,
    mut board: ResMut<Board>,
    mut routes_changed: MessageWriter<RoutesChanged>,
) {
    for GridChanged(cells) in grid_changed.drain() {
        board.mazes_mut().for_each(|(_, maze)| maze.reroute());
        routes_changed.write(RoutesChanged(cells));
    }
}
