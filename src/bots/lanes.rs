//! Following routes, as they are and as an edit would leave them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::level::Tunnel;
use crate::nav::{Cell, Leg, Maze, Route, Vaults};
use crate::sim::{Scenario, tunnel_exit};

/// The most routes, or boulders, that a bot keeps in mind.
const ATTENTION: usize = 6;

/// As many of `all` as a bot keeps in mind, evenly spread.
pub fn sample<T>(all: Vec<T>) -> Vec<T> {
    let step = all.len().div_ceil(ATTENTION).max(1);
    all.into_iter().step_by(step).collect()
}

/// The cells on which a tower would change a route: its own, and those beside its diagonals.
pub fn trodden(routes: &[Route]) -> BTreeSet<Cell> {
    let steps = routes.iter().flat_map(|route| route.cells.windows(2));
    steps.flat_map(|it| [it[1], Cell::new(it[0].x, it[1].y), Cell::new(it[1].x, it[0].y)]).collect()
}

/// How some enemies will get to the base.
#[derive(Clone, Debug, PartialEq)]
pub struct Approach {
    pub passage: Passage,
    /// The cells that gates will have freed (`true`) or blocked by then.
    pub gates: Vec<(Cell, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passage {
    Foot,
    Air,
    Vault,
    /// Through the gaps that a breaker makes, with so many blows.
    Breach(u8),
    Tunnel(Tunnel),
}

impl Approach {
    /// The corners of the way from each spawn that a bot keeps in mind.
    pub fn paths(&self, scenario: &Scenario, air_lanes: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
        if self.passage == Passage::Air {
            return air_lanes.to_vec();
        }
        let mut maze = Cow::Borrowed(scenario.maze);
        if !self.gates.is_empty() {
            maze.to_mut().set_many(&self.gates);
        }
        let walk = |maze: &Maze, from| Some(maze.walk(from)?.collect());
        let vaults =
            (self.passage == Passage::Vault).then(|| Vaults::new(&maze, scenario.covered()));
        let path = |spawn| match (self.passage, &vaults) {
            (_, Some(vaults)) => Some(vaults.route_from(&maze, Leg(0), spawn)?.0.cells),
            (Passage::Breach(blows), _) => {
                let mut broken = Maze::clone(&maze);
                broken.break_through(scenario.covered().collect(), (Leg(0), spawn), blows);
                walk(&broken, spawn)
            }
            (Passage::Tunnel(tunnel), _) => {
                walk(&maze, tunnel_exit(&maze, spawn, tunnel).unwrap_or(spawn))
            }
            _ => walk(&maze, spawn),
        };
        sample(maze.course().spawns.clone()).into_iter().filter_map(path).collect()
    }
}

/// Looks at a maze with some cells freed (`true`) or blocked, and puts it back.
pub fn suppose<T>(maze: &mut Maze, edits: &[(Cell, bool)], look: impl FnOnce(&Maze) -> T) -> T {
    let before: Vec<_> = edits.iter().map(|&(cell, _)| (cell, maze.grid().is_free(cell))).collect();
    maze.set_many(edits);
    let seen = look(maze);
    maze.set_many(&before);
    seen
}
