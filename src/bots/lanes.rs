//! Following routes, as they are and as an edit would leave them.

use std::collections::BTreeSet;

use crate::nav::{Cell, Leg, Maze, Route, Vaults};
use crate::sim::Game;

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

/// The steps from a spawn to the base, if there is a way.
pub fn walk(maze: &Maze, spawn: Cell) -> Option<impl Iterator<Item = (Cell, Cell)>> {
    maze.remaining(Leg(0), spawn)?;
    let (mut leg, mut at) = (Leg(0), spawn);
    Some(std::iter::from_fn(move || {
        if leg < maze.last_leg() && maze.is_target(leg, at) {
            leg.0 += 1;
        }
        let next = maze.next_step(leg, at)?;
        Some((std::mem::replace(&mut at, next), next))
    }))
}

/// The ways that vaulters would take from where `routes` begin.
pub fn vaulted(game: &Game, routes: &[Route]) -> Vec<Route> {
    let vaults = Vaults::new(game.board().maze(), game.towers().map(|tower| tower.at));
    let vaulted = |route: &Route| vaults.route_from(game.board().maze(), Leg(0), route.cells[0]);
    routes.iter().filter_map(vaulted).map(|(route, _)| route).collect()
}

/// Looks at a maze with some cells freed (`true`) or blocked, and puts it back.
pub fn suppose<T>(maze: &mut Maze, edits: &[(Cell, bool)], look: impl FnOnce(&Maze) -> T) -> T {
    let before: Vec<_> = edits.iter().map(|&(cell, _)| (cell, maze.grid().is_free(cell))).collect();
    maze.set_many(edits);
    let seen = look(maze);
    maze.set_many(&before);
    seen
}
