//! Turns colliders into walkability, by asking Rapier what overlaps a sphere at each node.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{
    Collider, CollisionGroups, Group, NoUserData, PhysicsSet, QueryFilter, RapierPhysicsPlugin,
    ReadRapierContext, TimestepMode,
};

use super::solids::{OBSTACLE, OPEN_GATE, Solid};
use super::{Board, Layout};
use crate::nav::{Cell, Grid};
use crate::sim::Setup;

const NODE_RADIUS: f32 = 0.5;
/// A little less than a node, so that a block on one cell leaves its neighbours free.
pub const PROBE_RADIUS: f32 = 0.9 * NODE_RADIUS;

/// Rapier's own schedule. Queries see a collider only after it has run, so it runs right after each
/// edit, paused or not, and never otherwise: nothing on the board is dynamic.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct SyncColliders;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Time>()
        .init_resource::<Stale>()
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(SyncColliders))
        .add_systems(SyncColliders, resample.after(PhysicsSet::Writeback))
        .add_observer(mark_stale::<Insert>)
        .add_observer(mark_stale::<Discard>);
}

/// Brings the grid, and with it every route, up to date with the colliders.
pub fn sync_colliders(world: &mut World) {
    world.run_schedule(SyncColliders);
    world.clear_trackers();
}

/// The bounds, old and new, of the colliders that changed since the last sync.
#[derive(Resource, Default)]
struct Stale(Vec<Solid>);

fn mark_stale<E: EntityEvent>(on: On<E, Solid>, solids: Query<&Solid>, mut stale: ResMut<Stale>) {
    stale.0.extend(solids.get(on.event_target()));
}

/// Sphere-overlap queries at nodes.
#[derive(SystemParam)]
pub struct Probe<'w, 's> {
    rapier: ReadRapierContext<'w, 's>,
    setup: Res<'w, Setup>,
}

impl Probe<'_, '_> {
    fn layout(&self) -> Layout {
        Layout(self.setup.level.map.size())
    }

    /// Each cell, with whether its sphere is clear of the colliders that pass `filter`.
    fn sample(&self, filter: QueryFilter, cells: impl Iterator<Item = Cell>) -> Vec<(Cell, bool)> {
        let (sphere, layout) = (Collider::ball(PROBE_RADIUS), self.layout());
        let rapier = self.rapier.single().expect("the plugin makes one context at startup");
        rapier.with_query_pipeline(filter, |query| {
            let overlaps = |at| query.intersect_shape(at, Quat::IDENTITY, &*sphere.raw).next();
            cells.map(|cell| (cell, overlaps(layout.node(cell)).is_none())).collect()
        })
    }

    fn grid(&self, groups: Group) -> Grid {
        let size = self.layout().0;
        let nodes = self.sample(among(groups), size.cells());
        Grid::from_fn(size, |cell| size.index(cell).is_some_and(|index| nodes[index].1))
    }

    /// The cells that one collider blocks, or would if it were an obstacle.
    pub fn footprint(&self, entity: Entity, solid: &Solid) -> Vec<Cell> {
        let only = |other| other == entity;
        let cells = self.layout().cells_under(solid.min, solid.max);
        let nodes = self.sample(QueryFilter::new().predicate(&only), cells);
        nodes.into_iter().filter_map(|(cell, free)| (!free).then_some(cell)).collect()
    }
}

fn among(groups: Group) -> QueryFilter<'static> {
    QueryFilter::new().groups(CollisionGroups::new(Group::ALL, groups))
}

/// Samples every node: the grid as it stands and, where the level has gates, with them closed.
pub fn sample_all(probe: Probe) -> (Grid, Option<Grid>) {
    let gated = probe.setup.level.obstacles.iter().any(super::fixtures::is_gate);
    (probe.grid(OBSTACLE), gated.then(|| probe.grid(OBSTACLE | OPEN_GATE)))
}

fn resample(probe: Probe, mut stale: ResMut<Stale>, board: Option<ResMut<Board>>) {
    let changed = std::mem::take(&mut stale.0);
    // While a level loads there is no board yet, and all of it is about to be sampled.
    let Some(mut board) = board else { return };
    let layout = probe.layout();
    let mut cells: Vec<Cell> =
        changed.iter().flat_map(|solid| layout.cells_under(solid.min, solid.max)).collect();
    cells.sort_unstable();
    cells.dedup();

    board.maze.set_many(&probe.sample(among(OBSTACLE), cells.iter().copied()));
    if let Some(shut) = &mut board.shut {
        shut.set_many(&probe.sample(among(OBSTACLE | OPEN_GATE), cells.iter().copied()));
    }
    board.derived = default();
}
