//! Asks Rapier what overlaps a sphere at each node, and keeps track of which nodes to ask about.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{
    Collider, CollisionGroups, Group, QueryFilter, RapierContext, ReadRapierContext,
};

use super::solids::{Bounds, OBSTACLE, OPEN_GATE};
use super::{Board, Gates, Layout, Mazes};
use crate::nav::{Cell, Grid};
use crate::sim::Setup;

const NODE_RADIUS: f32 = 0.5;
/// A little less than a node, so that a block on one cell leaves its neighbours free.
pub const PROBE_RADIUS: f32 = 0.9 * NODE_RADIUS;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ChangedColliders>()
        .add_observer(note_bounds::<Insert>)
        .add_observer(note_bounds::<Discard>);
}

/// The bounds, old and new, of the colliders that changed since the nodes were sampled.
#[derive(Resource, Default)]
pub struct ChangedColliders(Vec<Bounds>);

fn note_bounds<E: EntityEvent>(
    on: On<E, Bounds>,
    all: Query<&Bounds>,
    mut changed: ResMut<ChangedColliders>,
) {
    changed.0.extend(all.get(on.event_target()));
}

impl ChangedColliders {
    /// Whether Rapier has anything to sync. While a level loads there is no board, and all is new.
    pub fn any(changed: Res<Self>, board: Option<Res<Board>>) -> bool {
        !changed.0.is_empty() || board.is_none()
    }

    /// The cells under them, in reading order.
    pub fn take_cells(&mut self, layout: Layout) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            self.0.drain(..).flat_map(|it| layout.cells_under(it.min, it.max)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// Sphere-overlap queries at nodes.
#[derive(SystemParam)]
pub struct Sampler<'w, 's> {
    rapier: ReadRapierContext<'w, 's>,
    setup: Res<'w, Setup>,
}

impl Sampler<'_, '_> {
    pub fn layout(&self) -> Layout<'_> {
        Layout::of(&self.setup.level)
    }

    /// Each cell, with whether its sphere is clear of obstacles.
    pub fn sample(&self, gates: Gates, cells: &[Cell]) -> Vec<(Cell, bool)> {
        let groups = if gates == Gates::Closed { OBSTACLE | OPEN_GATE } else { OBSTACLE };
        self.overlaps(QueryFilter::new().groups(CollisionGroups::new(Group::ALL, groups)), cells)
    }

    fn overlaps(&self, filter: QueryFilter, cells: &[Cell]) -> Vec<(Cell, bool)> {
        let (sphere, layout) = (Collider::ball(PROBE_RADIUS), self.layout());
        self.rapier().with_query_pipeline(filter, |query| {
            let overlaps = |at| query.intersect_shape(at, Quat::IDENTITY, &*sphere.raw).next();
            cells.iter().map(|&cell| (cell, overlaps(layout.node(cell)).is_none())).collect()
        })
    }

    /// The colliders that a sphere on the ground overlaps, in no fixed order.
    pub fn touching(&self, point: Vec2, radius: f32) -> Vec<Entity> {
        let (sphere, at) = (Collider::ball(radius), self.layout().on_terrace(point));
        self.rapier().with_query_pipeline(QueryFilter::new(), |query| {
            query.intersect_shape(at, Quat::IDENTITY, &*sphere.raw).collect()
        })
    }

    fn rapier(&self) -> RapierContext<'_> {
        self.rapier.single().expect("the plugin makes one context at startup")
    }

    /// The cells that one collider blocks, or would if it were an obstacle.
    pub fn footprint(&self, entity: Entity, bounds: &Bounds) -> Vec<Cell> {
        let only = |other| other == entity;
        let cells: Vec<Cell> = self.layout().cells_under(bounds.min, bounds.max).collect();
        let nodes = self.overlaps(QueryFilter::new().predicate(&only), &cells);
        nodes.into_iter().filter_map(|(cell, free)| (!free).then_some(cell)).collect()
    }
}

/// Samples every node, as a level loads.
pub fn sample_board(sampler: Sampler, mut changed: ResMut<ChangedColliders>) -> Board {
    changed.0.clear();
    let (level, size) = (&sampler.setup.level, sampler.layout().size());
    let cells: Vec<Cell> = size.cells().collect();
    let grid = |gates| {
        let nodes = sampler.sample(gates, &cells);
        Grid::on(level.relief.clone(), |cell| size.index(cell).is_some_and(|index| nodes[index].1))
    };
    let gated = level.obstacles.iter().any(super::fixtures::is_gate);
    Board::new(Mazes::new(
        grid(Gates::AsTheyStand),
        gated.then(|| grid(Gates::Closed)),
        level.course(),
    ))
}
