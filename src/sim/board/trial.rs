//! Supposing a change to the grid without making it.

use super::Board;
use crate::nav::{Cell, Cut, Maze};
use crate::sim::Refusal;

/// The board as it would be after some edits. Dropping it puts the board back.
pub struct Trial<'a> {
    board: &'a mut Board,
    /// Edits whose repair waits until someone looks, since the last of a build is never looked at.
    pending: Vec<(Cell, bool)>,
    /// What to restore, in the live maze and in the one with gates closed.
    before: [Vec<(Cell, bool)>; 2],
}

impl<'a> Trial<'a> {
    pub(super) fn new(board: &'a mut Board) -> Self {
        Self { board, pending: Vec::new(), before: Default::default() }
    }

    /// Supposes a cell free or blocked. Each cell may be supposed once.
    pub fn suppose(&mut self, cell: Cell, free: bool) {
        self.pending.push((cell, free));
    }

    /// The maze with all that has been supposed.
    pub fn maze(&mut self) -> &mut Maze {
        if !self.pending.is_empty() {
            for (maze, before) in mazes(self.board).zip(&mut self.before) {
                let cells = self.pending.iter().map(|&(cell, _)| cell);
                before.extend(cells.map(|cell| (cell, maze.grid().is_free(cell))));
                maze.set_many(&self.pending);
            }
            self.pending.clear();
        }
        &mut self.board.maze
    }

    /// Whether a tower could stand on an empty grass cell, and if not, the first reason.
    pub fn check(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.maze();
        if !self.board.strictest().grid().is_free(cell) {
            return Err(Refusal::Unbuildable);
        }
        if self.board.is_held(cell) {
            return Err(Refusal::EnemyInTheWay);
        }
        let Board { maze, shut, holds, .. } = &mut *self.board;
        let size = maze.grid().size();
        let held = |cell| size.index(cell).is_some_and(|index| holds[index] > 0);
        shut.as_mut()
            .map_or(Ok(()), |shut| shut.check(cell, |_| false))
            .and_then(|()| maze.check(cell, held))
            .map_err(|sealed| match sealed.cut {
                Cut::Route => Refusal::BlocksRoute { pocket: sealed.pocket },
                Cut::Enemy => Refusal::TrapsEnemy { pocket: sealed.pocket },
            })
    }
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        for (maze, before) in mazes(self.board).zip(&self.before) {
            maze.set_many(before);
        }
    }
}

fn mazes(board: &mut Board) -> impl Iterator<Item = &mut Maze> {
    std::iter::once(&mut board.maze).chain(&mut board.shut)
}
