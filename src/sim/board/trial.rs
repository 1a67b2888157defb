//! Supposing a change to the grid without making it.

use super::{Holds, Mazes};
use crate::nav::{Cell, Cut, Maze};
use crate::sim::Refusal;

/// The board as it would be after some edits. Dropping it puts the board back.
pub struct Trial<'a> {
    mazes: &'a mut Mazes,
    holds: &'a Holds,
    /// Edits whose repair waits until someone looks, since the last of a build is never looked at.
    pending: Vec<(Cell, bool)>,
    /// What to restore, in the live maze and in the one with gates closed.
    before: [Vec<(Cell, bool)>; 2],
}

impl<'a> Trial<'a> {
    pub fn new(mazes: &'a mut Mazes, holds: &'a Holds) -> Self {
        Self { mazes, holds, pending: Vec::new(), before: Default::default() }
    }

    /// Supposes some cells free or blocked.
    pub fn suppose(&mut self, cells: &[Cell], free: bool) {
        self.pending.extend(cells.iter().map(|&cell| (cell, free)));
    }

    /// The maze with all that has been supposed.
    pub fn maze(&mut self) -> &mut Maze {
        if !self.pending.is_empty() {
            for ((_, maze), before) in self.mazes.iter_mut().zip(&mut self.before) {
                let cells = self.pending.iter().map(|&(cell, _)| cell);
                before.extend(cells.map(|cell| (cell, maze.grid().is_free(cell))));
                maze.set_many(&self.pending);
            }
            self.pending.clear();
        }
        &mut self.mazes.live
    }

    /// Whether all of a footprint could be blocked, and if not, the first reason.
    pub fn check(&mut self, footprint: &[Cell]) -> Result<(), Refusal> {
        self.maze();
        if !footprint.iter().all(|&cell| self.mazes.strictest().grid().is_free(cell)) {
            return Err(Refusal::Unbuildable);
        }
        if footprint.iter().any(|&cell| self.holds.contains(cell)) {
            return Err(Refusal::EnemyInTheWay);
        }
        // Blocking a cell never opens a way, so the whole is allowed if each cell is in its turn.
        let mut partly = Trial::new(self.mazes, self.holds);
        footprint.iter().try_for_each(|&cell| {
            partly.keeps_routes_without(cell).inspect(|()| partly.suppose(&[cell], false))
        })
    }

    /// The four-way A\*.
    fn keeps_routes_without(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.maze();
        let Mazes { live, shut } = &mut *self.mazes;
        shut.as_mut()
            .map_or(Ok(()), |shut| shut.check(cell, |_| false))
            .and_then(|()| live.check(cell, |cell| self.holds.contains(cell)))
            .map_err(|sealed| match sealed.cut {
                Cut::Route => Refusal::BlocksRoute { pocket: sealed.pocket },
                Cut::Enemy => Refusal::TrapsEnemy { pocket: sealed.pocket },
            })
    }
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        for ((_, maze), before) in
            self.mazes.iter_mut().zip(&mut self.before).filter(|it| !it.1.is_empty())
        {
            // A cell that was supposed twice goes back to what it was first.
            before.reverse();
            maze.set_many(before);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Board, Layout, Pose};
    use super::*;
    use crate::nav::{Course, Grid, Moves, Relief, Size};

    #[test]
    fn a_wide_collider_is_accepted_or_refused_whole() {
        let size = Size::new(3, 5);
        let (spawns, base) = (vec![Cell::new(1, 0)], vec![Cell::new(1, 4)]);
        let course = Course { spawns, base, checkpoints: Vec::new(), moves: Moves::Eight };
        let mut board = Board::new(Mazes::new(Grid::open(size), None, course));
        let relief = Relief::flat(size);
        let layout = Layout(&relief);
        let block =
            |width| Pose::block(Cell::new(0, 2), Size::new(width, 1), layout).footprint(layout);
        assert_eq!(*block(2), [Cell::new(0, 2), Cell::new(1, 2)]);
        assert_eq!(board.trial().check(&block(2)), Ok(()));
        assert_eq!(board.trial().check(&block(3)).unwrap_err().reason(), "blocks_route");
        assert!(*board.maze().grid() == Grid::open(size));
    }
}
