//! The placement check: would a tower here cut anyone off from the base?
//!
//! Whoever loses their way loses it at the tower, so it is enough to search from the cells beside
//! it. A cell no further from the base than the tower never needed the tower's cell, so a search
//! that reaches one has got out. A search that runs dry has walked a sealed pocket.

use super::{Cell, Maze, Moves};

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
                let way_out = pathfinder.search(
                    grid,
                    Moves::Four,
                    side(step),
                    |node| field.at(node),
                    |open| open.left <= level,
                );
                visited.extend(pathfinder.reached());
                // The sides that this search came to share its fate.
                for shared in sides.filter(|&step| pathfinder.has_reached(side(step))) {
                    sides.toggle(shared);
                }
                if way_out.is_some() {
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
