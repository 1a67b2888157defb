//! The grid as enemies walk it, and as it would be with every gate closed. Both must keep a route.

use std::iter;

use crate::nav::{Cell, Cost, Course, Grid, Leg, Maze, Route};

#[derive(Clone, Copy, PartialEq)]
pub enum Gates {
    AsTheyStand,
    Closed,
}

#[derive(Clone)]
pub struct Mazes {
    pub live: Maze,
    /// Only on a level that has gates.
    pub shut: Option<Maze>,
}

impl Mazes {
    pub fn new(grid: Grid, shut: Option<Grid>, course: Course) -> Self {
        Self {
            shut: shut.map(|grid| Maze::new(grid, course.clone())),
            live: Maze::new(grid, course),
        }
    }

    /// The maze with every gate closed.
    pub fn strictest(&self) -> &Maze {
        self.shut.as_ref().unwrap_or(&self.live)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Gates, &mut Maze)> {
        let shut = self.shut.as_mut().map(|maze| (Gates::Closed, maze));
        iter::once((Gates::AsTheyStand, &mut self.live)).chain(shut)
    }

    /// Makes some cells as they are in `other`.
    pub fn copy_cells(&mut self, other: &Mazes, cells: &[Cell]) {
        for ((_, ours), theirs) in self.iter_mut().zip([&other.live, other.strictest()]) {
            ours.set_many(
                &cells.iter().map(|&it| (it, theirs.grid().is_free(it))).collect::<Vec<_>>(),
            );
        }
    }
}

/// The sum of the spawns' routes.
pub fn total_length(maze: &Maze) -> Cost {
    maze.lengths().into_iter().flatten().sum()
}

pub fn spawn_routes(maze: &mut Maze) -> Vec<Route> {
    let spawns = maze.course().spawns.clone();
    spawns.into_iter().filter_map(|spawn| maze.route_from(Leg(0), spawn)).collect()
}
