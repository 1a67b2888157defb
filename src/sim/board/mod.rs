//! The node grid and the routes across it.
//!
//! Colliders decide what is walkable: only `resample_nodes` leaves a change in a [`Board`]'s grid.
//! Everyone else asks "what if" through a [`Trial`], which puts all back.

mod fixtures;
mod layout;
mod mazes;
mod route_shape;
mod sampling;
mod solids;
mod trial;
mod view;

use std::sync::OnceLock;

use bevy::prelude::*;

pub use fixtures::{Fixture, Fixtures, clear_boulder, gates_are_set, spawn_fixtures};
pub use layout::{GridNode, Layout, TERRACE_HEIGHT, cell_at, centre};
pub use mazes::{Gates, Mazes, spawn_routes, total_length};
pub use route_shape::RouteShape;
pub use sampling::{ChangedColliders, PROBE_RADIUS, Sampler, sample_board};
pub use solids::{Bounds, Footprint, Pose, spawn_terrain};
pub use trial::Trial;
pub use view::BoardView;

use super::Stride;
use super::towers::Towers;
use crate::nav::{Cell, Cuts, Maze, Size, Vaults};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((sampling::plugin, fixtures::plugin));
}

#[derive(Resource)]
pub struct Board {
    mazes: Mazes,
    pub holds: Holds,
    derived: Derived,
}

/// What is worked out from the grid when first asked for, and dropped when the grid changes.
#[derive(Default)]
struct Derived {
    vaults: OnceLock<Vaults>,
    shape: OnceLock<RouteShape>,
    cuts: OnceLock<(Cuts, Option<Cuts>)>,
}

impl Board {
    fn new(mazes: Mazes) -> Self {
        let size = mazes.live.grid().size();
        Self { mazes, holds: Holds { size, counts: vec![0; size.area()] }, derived: default() }
    }

    /// The grid as it stands, which enemies walk.
    pub fn maze(&self) -> &Maze {
        &self.mazes.live
    }

    pub fn mazes(&self) -> &Mazes {
        &self.mazes
    }

    pub(super) fn mazes_mut(&mut self) -> impl Iterator<Item = (Gates, &mut Maze)> {
        self.derived = default();
        self.mazes.iter_mut()
    }

    pub fn vaults(&self, towers: &Towers) -> &Vaults {
        self.derived.vaults.get_or_init(|| Vaults::new(self.maze(), towers.cells()))
    }

    pub fn route_shape(&self) -> &RouteShape {
        self.derived.shape.get_or_init(|| RouteShape::of(self.maze()))
    }

    /// The cells whose blocking would cut a spawn, a checkpoint or one of `enemies` off the base.
    pub fn chokepoints(&self, enemies: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let (live, shut) = (self.derived.cuts)
            .get_or_init(|| (Cuts::new(self.maze()), self.mazes.shut.as_ref().map(Cuts::new)));
        let mut cells = live.forbidden(enemies);
        if let Some(shut) = shut {
            cells.extend(shut.forbidden([]));
            cells.sort_unstable();
            cells.dedup();
        }
        cells
    }

    pub fn trial(&mut self) -> Trial<'_> {
        Trial::new(&mut self.mazes, &self.holds)
    }
}

/// For each cell, how many ground enemies hold it.
pub struct Holds {
    size: Size,
    counts: Vec<u32>,
}

impl Holds {
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.index(cell).is_some_and(|index| self.counts[index] > 0)
    }

    pub fn add(&mut self, stride: &Stride) {
        self.count(stride, 1);
    }

    pub fn remove(&mut self, stride: &Stride) {
        self.count(stride, -1);
    }

    fn count(&mut self, stride: &Stride, change: i32) {
        for index in stride.held().filter_map(|cell| self.size.index(cell)) {
            self.counts[index] = self.counts[index].strict_add_signed(change);
        }
    }
}
