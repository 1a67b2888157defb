//! Jump point search from the `grid_pathfinding` crate.
//!
//! Its diagonals always cut corners, so its eight-way routes are often illegal here, and the check
//! needs the connected components of a second, four-way grid.

use grid_pathfinding::{PathingGrid, waypoints_to_path};
use grid_util::{Point, ValueGrid};
use switchback::nav::{Cell, Cost, Grid, Moves};

use crate::script::{Contender, Script, legal_length};

pub fn pathing_grid(grid: &Grid, moves: Moves) -> PathingGrid {
    let size = grid.size();
    let mut pathing = PathingGrid::new(size.width as usize, size.height as usize, false);
    for cell in size.cells().filter(|&cell| !grid.is_free(cell)) {
        pathing.set(cell.x, cell.y, true);
    }
    pathing.allow_diagonal_move = moves == Moves::Eight;
    // The setting that the crate's own timings use.
    pathing.improved_pruning = false;
    pathing.generate_components();
    pathing
}

fn point(cell: Cell) -> Point {
    Point::new(cell.x, cell.y)
}

/// Only the turning points, which is the crate's cheapest answer.
pub fn waypoints(pathing: &PathingGrid, from: Cell, to: Cell) -> Option<Vec<Point>> {
    pathing.get_waypoints_single_goal(point(from), point(to), false)
}

pub fn length(grid: &Grid, waypoints: Vec<Point>) -> Option<Cost> {
    let cells: Vec<_> =
        waypoints_to_path(waypoints).iter().map(|at| Cell::new(at.x, at.y)).collect();
    legal_length(grid, &cells)
}

pub struct JumpPoints<'a> {
    script: &'a Script,
    four_way: PathingGrid,
    eight_way: PathingGrid,
    routes: Vec<Option<Vec<Point>>>,
}

impl<'a> JumpPoints<'a> {
    pub fn new(script: &'a Script) -> Self {
        let [four_way, eight_way] =
            [Moves::Four, Moves::Eight].map(|moves| pathing_grid(&script.board.grid, moves));
        Self { script, four_way, eight_way, routes: Vec::new() }
    }
}

impl Contender for JumpPoints<'_> {
    fn edit(&mut self, cell: Cell, free: bool) -> bool {
        let (walkers, base) = (&self.script.walkers, self.script.board.base);
        self.overrule(cell, free);
        // The eight-way components are left stale: a route is only sought once it is known to exist.
        self.four_way.update();
        if walkers.iter().any(|&at| self.four_way.unreachable(&point(at), &point(base))) {
            self.overrule(cell, true);
            return false;
        }
        self.routes = walkers.iter().map(|&at| waypoints(&self.eight_way, at, base)).collect();
        true
    }

    fn overrule(&mut self, cell: Cell, free: bool) {
        self.four_way.set(cell.x, cell.y, !free);
        self.eight_way.set(cell.x, cell.y, !free);
    }

    fn length(&self, walker: usize, grid: &Grid) -> Option<Cost> {
        length(grid, self.routes.get(walker)?.clone()?)
    }
}
