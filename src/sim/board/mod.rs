//! The node grid and the routes across it.
//!
//! Colliders decide what is walkable: `sampling` is the only code that leaves a change in a
//! [`Board`]'s grid. Everyone else asks "what if" through a [`Trial`], which puts all back.

mod fixtures;
mod layout;
mod sampling;
mod solids;
mod trial;

use std::sync::OnceLock;

use bevy::prelude::*;

pub use fixtures::{Fixture, Fixtures, clear_boulder, gates_are_set, spawn_fixtures};
pub use layout::{Layout, Node, centre};
pub use sampling::{PROBE_RADIUS, sample_all, sync_colliders};
pub use solids::{Pose, Solid, spawn_terrain};
pub use trial::Trial;

use super::Stride;
use super::towers::Towers;
use crate::nav::{Cell, Cost, Course, Cuts, Grid, Leg, Maze, Route, Vaults};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((sampling::plugin, fixtures::plugin));
}

#[derive(Resource)]
pub struct Board {
    /// The grid as it stands, which enemies walk.
    maze: Maze,
    /// The grid with every gate closed, on levels that have gates. It must keep a route too.
    shut: Option<Maze>,
    /// For each cell, how many ground enemies hold it.
    holds: Vec<u32>,
    derived: Derived,
}

/// What is worked out from the grid when first asked for, and dropped when the grid changes.
#[derive(Default)]
struct Derived {
    vaults: OnceLock<Vaults>,
    cuts: OnceLock<(Cuts, Option<Cuts>)>,
}

impl Board {
    pub fn new(grid: Grid, shut: Option<Grid>, course: Course) -> Self {
        Self {
            holds: vec![0; grid.size().area()],
            shut: shut.map(|grid| Maze::new(grid, course.clone())),
            maze: Maze::new(grid, course),
            derived: default(),
        }
    }

    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The maze with every gate closed.
    pub fn strictest(&self) -> &Maze {
        self.shut.as_ref().unwrap_or(&self.maze)
    }

    /// The sum of the spawns' routes.
    pub fn length(&self) -> Cost {
        total_length(&self.maze)
    }

    pub fn route_from(&mut self, leg: Leg, cell: Cell) -> Option<Route> {
        self.maze.route_from(leg, cell)
    }

    /// Each spawn's route.
    pub fn routes(&mut self) -> Vec<Route> {
        spawn_routes(&mut self.maze)
    }

    pub fn vaults(&self, towers: &Towers) -> &Vaults {
        self.derived.vaults.get_or_init(|| Vaults::new(&self.maze, towers.cells()))
    }

    pub fn is_held(&self, cell: Cell) -> bool {
        self.maze.grid().size().index(cell).is_some_and(|index| self.holds[index] > 0)
    }

    pub fn hold(&mut self, stride: &Stride) {
        self.count_holds(stride, 1);
    }

    pub fn release(&mut self, stride: &Stride) {
        self.count_holds(stride, -1);
    }

    fn count_holds(&mut self, stride: &Stride, change: i32) {
        let size = self.maze.grid().size();
        for index in stride.held().filter_map(|cell| size.index(cell)) {
            self.holds[index] = self.holds[index].strict_add_signed(change);
        }
    }

    /// The cells whose blocking would cut a spawn, a checkpoint or one of `enemies` off the base.
    pub fn chokepoints(&self, enemies: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let (live, shut) = (self.derived.cuts)
            .get_or_init(|| (Cuts::new(&self.maze), self.shut.as_ref().map(Cuts::new)));
        let mut cells = live.forbidden(enemies);
        if let Some(shut) = shut {
            cells.extend(shut.forbidden([]));
            cells.sort_unstable();
            cells.dedup();
        }
        cells
    }

    pub fn trial(&mut self) -> Trial<'_> {
        Trial::new(self)
    }
}

pub fn total_length(maze: &Maze) -> Cost {
    maze.lengths().into_iter().flatten().sum()
}

pub fn spawn_routes(maze: &mut Maze) -> Vec<Route> {
    let spawns = maze.course().spawns.clone();
    spawns.into_iter().filter_map(|spawn| maze.route_from(Leg(0), spawn)).collect()
}
