//! A board as a problem for the maze solver, and whether a puzzle's own solution holds.

use super::{Command, Game};
use crate::level::Fault;
use crate::nav::solve::Puzzle;

impl Game {
    /// The board as it stands, gates included.
    pub fn puzzle(&self, walls: u32) -> Puzzle {
        let (maze, shut) = (self.board().maze(), self.board().inner().mazes().strictest().grid());
        Puzzle {
            grid: maze.grid().clone(),
            shut: (shut != maze.grid()).then(|| shut.clone()),
            course: maze.course().clone(),
            buildable: self
                .layout()
                .size()
                .cells()
                .filter(|&cell| self.board().is_open_grass(cell))
                .collect(),
            walls,
        }
    }

    /// Builds the `solution` of a puzzle that has one on a board of its own, to see it reach `par`.
    pub fn check_solution(&self) -> Result<(), Fault> {
        let (setup, level) = (self.setup(), &self.setup().level);
        let Some(walls) = level.walls.filter(|_| !level.solution.is_empty()) else { return Ok(()) };
        let fault = |cause: String| {
            let fix =
                "correct `par` and `solution`, which `switchback solve` finds, or remove both";
            level.fault_in_solution(cause, fix)
        };
        if level.solution.len() > walls as usize {
            let count = level.solution.len();
            return Err(fault(format!(
                "the solution has {count} walls, and the puzzle allows {walls}"
            )));
        }
        let mut game = Game::new(setup.clone())?;
        let tower = setup.catalog[setup.catalog.wall()].name.clone();
        let reply = game.apply(&Command::BuildLine { tower, cells: level.solution.clone() });
        if let Some((cell, refusal)) = reply.unwrap_or_default().refused.first() {
            return Err(fault(format!("the solution's wall at {cell} is refused: {refusal}")));
        }
        match (game.board().shortest_length().cells(), level.par) {
            (length, Some(par)) if length < par => Err(fault(format!(
                "the solution gives a route of {length}, short of the par of {par}"
            ))),
            _ => Ok(()),
        }
    }
}
