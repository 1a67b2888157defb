//! Slow versions, written straight from the rules, that share no code with the fast ones.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::nav::{Cell, Cost, Course, Grid, Leg, Moves};

/// The legal steps from a cell, in reading order.
pub fn steps(grid: &Grid, moves: Moves, from: Cell) -> impl Iterator<Item = (Cell, Cost)> {
    let square = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    square.filter_map(move |(dx, dy)| {
        let to = from.offset(dx, dy);
        let clear = [to, from.offset(dx, 0), from.offset(0, dy)].map(|cell| grid.is_free(cell));
        let [here, there, across, down] = [from, to, from.offset(dx, 0), from.offset(0, dy)]
            .map(|cell| grid.relief().footing(cell));
        let rise = i32::from(there.terrace.0) - i32::from(here.terrace.0);
        let can_climb = rise == 0 || (rise == 1 && here.is_ramp) || (rise == -1 && there.is_ramp);
        let is_level = [there, across, down].iter().all(|it| it.terrace == here.terrace);
        match (dx * dx + dy * dy, moves, clear) {
            (1, _, [true, true, true]) if can_climb => Some((to, Cost::STRAIGHT)),
            (2, Moves::Eight, [true, true, true]) if is_level => Some((to, Cost::DIAGONAL)),
            _ => None,
        }
    })
}

/// The length of a walk, or `None` if one of its steps is not legal.
pub fn length_of(grid: &Grid, moves: Moves, cells: &[Cell]) -> Option<Cost> {
    let cost = |pair: &[Cell]| steps(grid, moves, pair[0]).find(|step| step.0 == pair[1]);
    cells.windows(2).map(|pair| Some(cost(pair)?.1)).sum()
}

/// The distance from each cell to the nearest target.
pub fn dijkstra(grid: &Grid, moves: Moves, targets: &[Cell]) -> BTreeMap<Cell, Cost> {
    let free = targets.iter().filter(|&&cell| grid.is_free(cell));
    let mut heap: BinaryHeap<_> = free.map(|&cell| Reverse((Cost::ZERO, cell))).collect();
    let mut distances = BTreeMap::new();
    while let Some(Reverse((distance, cell))) = heap.pop() {
        if let Entry::Vacant(unsettled) = distances.entry(cell) {
            unsettled.insert(distance);
            heap.extend(
                steps(grid, moves, cell).map(|(next, cost)| Reverse((distance + cost, next))),
            );
        }
    }
    distances
}

/// The free cells joined by straight steps to one of `starts`.
pub fn flood(grid: &Grid, starts: &[Cell]) -> BTreeSet<Cell> {
    let (mut wet, mut stack) = (BTreeSet::new(), starts.to_vec());
    while let Some(cell) = stack.pop() {
        if grid.is_free(cell) && wet.insert(cell) {
            stack.extend(steps(grid, Moves::Four, cell).map(|(next, _)| next));
        }
    }
    wet
}

pub fn with_wall(grid: &Grid, wall: Cell) -> Grid {
    Grid::on(grid.relief().clone(), |cell| cell != wall && grid.is_free(cell))
}

/// For each leg, the distance from each cell through the remaining checkpoints to the base.
pub struct Remaining(Vec<BTreeMap<Cell, Cost>>);

impl Remaining {
    pub fn new(grid: &Grid, course: &Course) -> Self {
        let mut legs = vec![dijkstra(grid, course.moves, &course.base)];
        for &checkpoint in course.checkpoints.iter().rev() {
            let beyond = legs[0].get(&checkpoint).copied();
            let leg = dijkstra(grid, course.moves, &[checkpoint]).into_iter();
            legs.insert(0, leg.filter_map(|(cell, cost)| Some((cell, cost + beyond?))).collect());
        }
        Self(legs)
    }

    pub fn get(&self, leg: Leg, cell: Cell) -> Option<Cost> {
        self.0[usize::from(leg.0)].get(&cell).copied()
    }
}
