//! The faults of a level that only show once its colliders are sampled.

use bevy::prelude::*;

use super::board::{Layout, Pose, TERRACE_HEIGHT};
use super::{Game, Setup, Snapshot, snapshot};
use crate::level::{Fault, Level, Obstacle, Role};
use crate::nav::{Cell, Grid, Moves, Route, Terrace};

/// Each gate and boulder is a collider of its own, and Rapier pairs up those that overlap.
const MOST_FIXTURES: usize = 256;
/// The heights at which a step is tested against an obstacle: an enemy's feet and its head.
const STEP_HEIGHTS: [f32; 2] = [0.02, 0.4];
/// No point of a step, at either height, is farther than this from the node that it leaves.
const STEP_REACH: f32 = 1.5;

/// A level as sampled, whether or not it can be played.
pub struct Inspection {
    pub grid: Grid,
    pub routes: Vec<Route>,
    /// What keeps it from being played.
    pub faults: Vec<Fault>,
    /// What will look wrong in play.
    pub warnings: Vec<Fault>,
}

/// Samples a level that may be unfinished.
pub fn inspect(setup: Setup) -> Result<Inspection, Fault> {
    check_limits(&setup.level)?;
    let opening = Snapshot::opening(&setup);
    let game = Game::from_world(snapshot::lay_out(setup, &opening));
    let (faults, mut warnings) = (faults(&game), game.warnings());
    if faults.is_empty() {
        warnings.extend(game.check_solution().err());
    }
    Ok(Inspection {
        grid: game.board().maze().grid().clone(),
        routes: game.board().routes(),
        faults,
        warnings,
    })
}

pub(super) fn check_limits(level: &Level) -> Result<(), Fault> {
    let mut fixtures = level.obstacles.iter().enumerate().filter(|(_, it)| it.role != Role::Fixed);
    fixtures.nth(MOST_FIXTURES).map_or(Ok(()), |(index, _)| {
        let cause = format!("a level may have at most {MOST_FIXTURES} gates and boulders");
        Err(level.fault_in_obstacle(index, cause, "remove some, or make them fixed obstacles"))
    })
}

/// The first few marks that are buried or cut off.
pub(super) fn faults(game: &Game) -> Vec<Fault> {
    const SHOWN: usize = 8;
    let (level, maze) = (&game.setup().level, game.board().inner().mazes().strictest());
    let course = maze.course();
    let marks = |cells: &[Cell], name| cells.iter().map(|&cell| (cell, name)).collect::<Vec<_>>();
    let starts =
        [marks(&course.checkpoints, "checkpoint"), marks(&course.spawns, "spawn")].concat();

    let all = starts.iter().copied().chain(marks(&course.base, "base"));
    let buried: Vec<Fault> = (all.filter(|&(cell, _)| !maze.grid().is_free(cell)).take(SHOWN))
        .map(|(cell, name)| {
            let cause = format!("the {name} at {cell} is buried under an obstacle");
            level.fault_at(cell, cause, "move the obstacle, shrink it or lift it clear")
        })
        .collect();
    if !buried.is_empty() {
        return buried;
    }
    let gated = game.board().fixtures().iter().any(|fixture| fixture.closed_in(0).is_some());
    let when = if gated { " with all gates closed" } else { "" };
    let reaches_base = |cell| maze.remaining(maze.last_leg(), cell).is_some();
    (starts.into_iter().filter(|&(cell, _)| !reaches_base(cell)).take(SHOWN))
        .map(|(cell, name)| {
            let cause = format!("there is no route from the {name} at {cell} to the base{when}");
            level.fault_at(cell, cause, "open a way of side-by-side cells through what blocks it")
        })
        .collect()
}

impl Game {
    /// The obstacles so thin that a step between two free nodes passes through them.
    pub fn warnings(&self) -> Vec<Fault> {
        const SHOWN: usize = 20;
        let (level, maze) = (&self.setup().level, self.board().inner().mazes().strictest());
        let crossed = level.obstacles.iter().enumerate().filter_map(|(index, obstacle)| {
            Some((index, crossing_step(obstacle, maze.grid(), level.moves)?))
        });
        (crossed.take(SHOWN))
            .map(|(index, (from, to))| {
                let cause = format!(
                    "this obstacle is so thin that the step from {from} to {to} passes through it"
                );
                let fix = "make it thicker, or move it over a row of cell centres";
                let mut warning = level.fault_in_obstacle(index, cause, fix);
                warning.cell = Some(from);
                warning
            })
            .collect()
    }
}

fn crossing_step(obstacle: &Obstacle, grid: &Grid, moves: Moves) -> Option<(Cell, Cell)> {
    let layout = Layout(grid.relief());
    let pose = Pose::of(obstacle, layout);
    let (bounds, collider) = (pose.bounds(), pose.collider());
    let highest =
        f32::from(Terrace::HIGHEST.0) * TERRACE_HEIGHT * f32::from(!grid.relief().is_flat());
    if bounds.min.y > highest + STEP_HEIGHTS[1] || bounds.max.y < STEP_HEIGHTS[0] {
        return None;
    }
    let ways = &[(1, 0), (0, 1), (1, 1), (-1, 1)][..if moves == Moves::Four { 2 } else { 4 }];
    // The bounds of a long, turned obstacle hold mostly cells that are nowhere near it.
    let is_near = |cell| {
        collider.distance_to_point(pose.centre, pose.rotation, layout.node(cell), true)
            <= STEP_REACH
    };
    (layout.cells_under(bounds.min - 1.0, bounds.max + 1.0))
        .filter(|&cell| grid.is_free(cell) && is_near(cell))
        .flat_map(|from| ways.iter().map(move |&(dx, dy)| (from, from.offset(dx, dy))))
        .filter(|&(from, to)| {
            [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
                .iter()
                .all(|&it| grid.is_free(it))
                && grid.relief().allows(from, to)
        })
        .find(|&(from, to)| {
            let (start, step) = (layout.node(from), layout.node(to) - layout.node(from));
            STEP_HEIGHTS.iter().any(|&height| {
                collider.intersects_ray(
                    pose.centre,
                    pose.rotation,
                    start + Vec3::Y * height,
                    step,
                    1.0,
                )
            })
        })
}
