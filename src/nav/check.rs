//! The placement check: would a tower here cut anyone off from the base?
//!
//! Whoever loses their way loses it at the tower, so it is enough to search from the cells beside
//! it. A cell no further from the base than the tower never needed the tower's cell, so a search
//! that reaches one has got out. A search that runs dry has walked a sealed pocket.

use super::field::Field;
use super::lattice::Node;
use super::{Cell, Grid, Maze, Moves, Pathfinder};

/// A search that is still going after this many cells is most likely walking a large pocket. Its
/// heuristic is no help there, so the rest is walked without the cost of keeping an order.
const PATIENCE: usize = 400;

/// What a refused placement would cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// A spawn or a checkpoint.
    Route,
    /// Only living enemies.
    Enemy,
}

/// Why a cell may not be blocked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sealed {
    pub cut: Cut,
    /// The cells of each pocket that would hold a spawn, a checkpoint or an enemy.
    pub pocket: Vec<Cell>,
}

impl Maze {
    /// Whether every spawn, checkpoint and enemy that has a way to the base would keep one with
    /// `cell` blocked. The maze is left as it was.
    ///
    /// Whether anything stands on `cell` itself is for the caller to see.
    pub fn check(&mut self, cell: Cell, holds_enemy: impl Fn(Cell) -> bool) -> Result<(), Sealed> {
        let Self { grid, course, fields, pathfinder, visited, .. } = self;
        visited.clear();
        let field = &fields[course.checkpoints.len()];
        let Some(tower) = grid.lattice.node(cell) else { return Ok(()) };
        let Some(level) = field.get(tower) else { return Ok(()) };

        let mut sealed = Sealed { cut: Cut::Enemy, pocket: Vec::new() };
        grid.without(tower, |grid| {
            let mut sides = grid.exits(tower, Moves::Four);
            let side = |step| grid.lattice.neighbour(tower, step);
            while let Some(step) = sides.next() {
                let gets_out = gets_out(pathfinder, grid, field, side(step), level);
                visited.extend_from_slice(pathfinder.reached());
                // The sides that this search came to share its fate.
                for shared in sides.filter(|&step| pathfinder.has_reached(side(step))) {
                    sides.toggle(shared);
                }
                if gets_out {
                    continue;
                }
                let pocket = pathfinder.reached().iter().map(|&node| grid.lattice.cell(node));
                let mut marks = course.protected().filter_map(|mark| grid.lattice.node(mark));
                if marks.any(|mark| pathfinder.has_reached(mark)) {
                    sealed.cut = Cut::Route;
                } else if !pocket.clone().any(&holds_enemy) {
                    continue;
                }
                sealed.pocket.extend(pocket);
            }
        });
        if sealed.pocket.is_empty() { Ok(()) } else { Err(sealed) }
    }

    /// The cells that the last [`Self::check`] looked at, in reading order.
    pub fn last_visited(&self) -> Vec<Cell> {
        let mut nodes = self.visited.clone();
        nodes.sort_unstable();
        nodes.dedup();
        nodes.into_iter().map(|node| self.grid.lattice.cell(node)).collect()
    }
}

/// Whether a four-way search from `start` reaches a cell whose distance is `level` or less.
fn gets_out(
    pathfinder: &mut Pathfinder,
    grid: &Grid,
    field: &Field,
    start: Node,
    level: u32,
) -> bool {
    let mut expanded = 0;
    let end = pathfinder.search(
        grid,
        Moves::Four,
        start,
        |node| field.at(node),
        |open| {
            expanded += 1;
            open.left <= level || expanded > PATIENCE
        },
    );
    end.is_some_and(|end| {
        end.left <= level || pathfinder.flood(grid, |node| field.at(node) <= level)
    })
}
