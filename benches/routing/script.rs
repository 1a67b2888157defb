//! The seeded edits that every contender makes, and how its answers are judged.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use switchback::nav::{Cell, Cost, Grid, Leg};

use crate::boards::Board;

const ENEMIES: usize = 100;
const EDITS: usize = 100;
/// One edit in this many is a sale.
const SALE_EVERY: usize = 5;

pub struct Script {
    pub board: Board,
    /// Where the enemies stand; the spawn counts as the first.
    pub walkers: Vec<Cell>,
    pub edits: Vec<Edit>,
}

pub struct Edit {
    pub cell: Cell,
    pub is_sale: bool,
    /// The length of each walker's route afterwards, or `None` if the placement must be refused.
    pub lengths: Option<Vec<Cost>>,
}

impl Script {
    /// Every second placement is on the spawn's route as it then runs; the rest fall anywhere.
    pub fn new(board: &Board, seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut maze = board.maze();
        let mut ground: Vec<_> = board.grid.size().cells().collect();
        ground.retain(|&cell| cell != board.base && maze.remaining(Leg(0), cell).is_some());
        let mut walkers = vec![board.spawn];
        walkers.extend(ground.sample(rng, ENEMIES));

        let (mut edits, mut towers, mut on_route) = (Vec::new(), Vec::new(), false);
        for number in 1..=EDITS {
            let is_sale = number % SALE_EVERY == 0 && !towers.is_empty();
            let cell = if is_sale {
                towers.swap_remove(rng.random_range(0..towers.len()))
            } else {
                on_route = !on_route;
                let route = maze.route_from(Leg(0), board.spawn).expect("no edit seals the route");
                let mut choices = if on_route { route.cells } else { ground.clone() };
                choices.retain(|&cell| {
                    maze.grid().is_free(cell) && cell != board.base && !walkers.contains(&cell)
                });
                *choices.choose(rng).expect("a route has cells without enemies")
            };
            // The verdict comes from a rebuild, so that the check and the repair are judged too.
            let mut edited = maze.clone();
            edited.set_free(cell, is_sale);
            edited.rebuild();
            let lengths: Option<_> =
                walkers.iter().map(|&at| edited.remaining(Leg(0), at)).collect();
            if lengths.is_some() {
                maze = edited;
                towers.extend((!is_sale).then_some(cell));
            }
            edits.push(Edit { cell, is_sale, lengths });
        }
        Self { board: board.clone(), walkers, edits }
    }
}

/// One way to check a placement and reroute everyone.
pub trait Contender {
    /// Makes the edit and reroutes every walker, or refuses it. This is the work that is timed.
    fn edit(&mut self, cell: Cell, free: bool) -> bool;

    /// Sets the cell as the script has it, where this contender's verdict was wrong.
    fn overrule(&mut self, cell: Cell, free: bool);

    /// The length of the route that a walker was given; `None` if it breaks the rules.
    fn length(&self, walker: usize, grid: &Grid) -> Option<Cost>;
}

/// The length of a walk, if each step is to a neighbour and cuts no corner.
pub fn legal_length(grid: &Grid, cells: &[Cell]) -> Option<Cost> {
    let cost = |step: &[Cell]| {
        let (dx, dy) = (step[1].x - step[0].x, step[1].y - step[0].y);
        let touched = [step[1], step[0].offset(dx, 0), step[0].offset(0, dy)];
        match (dx * dx + dy * dy, touched.into_iter().all(|cell| grid.is_free(cell))) {
            (1, true) => Some(Cost::STRAIGHT),
            (2, true) => Some(Cost::DIAGONAL),
            _ => None,
        }
    };
    cells.windows(2).map(cost).sum()
}
