//! A grid, a course across it, and the distance fields that steer every enemy along that course.

use std::{iter, slice};

use super::field::{Field, Scratch};
use super::lattice::Node;
use super::{Cell, Cost, Course, Grid, Leg, Pathfinder, Route};

/// A board that knows the shortest way on from every cell, and keeps knowing it through edits.
#[derive(Clone, Debug)]
pub struct Maze {
    pub(super) grid: Grid,
    pub(super) course: Course,
    /// One for each checkpoint, then one for the base.
    pub(super) fields: Vec<Field>,
    /// For each leg, the length of all those after it, if they have a route.
    beyond: Vec<Option<Cost>>,
    pub(super) pathfinder: Pathfinder,
    /// Where the last placement check looked.
    pub(super) visited: Vec<Node>,
    /// The nodes that have changed since the fields were repaired.
    unrouted: Vec<Node>,
    scratch: Scratch,
}

impl Maze {
    /// The course need not have a route, and its marks may be blocked.
    pub fn new(grid: Grid, mut course: Course) -> Self {
        // A `Leg` counts no further.
        course.checkpoints.truncate(u8::MAX.into());
        let targets = course.checkpoints.iter().map(slice::from_ref).chain([&course.base[..]]);
        let fields: Vec<_> = targets.map(|cells| Field::new(&grid, course.moves, cells)).collect();
        let mut maze = Self {
            grid,
            course,
            beyond: vec![Some(Cost::ZERO); fields.len()],
            fields,
            pathfinder: Pathfinder::default(),
            visited: Vec::new(),
            unrouted: Vec::new(),
            scratch: Scratch::default(),
        };
        maze.rebuild();
        maze
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Frees or blocks a cell, and with that reroutes everyone.
    pub fn set_free(&mut self, cell: Cell, free: bool) {
        self.set_many(&[(cell, free)]);
    }

    /// Like [`Self::set_free`] on each cell in turn, with one repair for them all.
    pub fn set_many(&mut self, edits: &[(Cell, bool)]) {
        self.set_nodes(edits);
        self.reroute();
    }

    /// Frees or blocks cells, and leaves the routes out of date until [`Self::reroute`].
    pub fn set_nodes(&mut self, edits: &[(Cell, bool)]) {
        self.unrouted.extend(edits.iter().filter_map(|&(cell, free)| self.grid.change(cell, free)));
    }

    /// Repairs the distance fields around the nodes that have changed.
    pub fn reroute(&mut self) {
        for field in &mut self.fields {
            field.repair(&self.grid, &self.unrouted, &mut self.scratch);
        }
        self.unrouted.clear();
        self.measure_legs();
    }

    /// Works out every distance afresh. Edits never need this; it is what a repair must equal.
    pub fn rebuild(&mut self) {
        for field in &mut self.fields {
            field.rebuild(&self.grid, &mut self.scratch);
        }
        self.measure_legs();
    }

    fn measure_legs(&mut self) {
        for (leg, &checkpoint) in self.course.checkpoints.iter().enumerate().rev() {
            self.beyond[leg] = self.remaining(Leg(leg as u8 + 1), checkpoint);
        }
    }

    /// The leg that ends at the base.
    pub fn last_leg(&self) -> Leg {
        Leg(self.course.checkpoints.len() as u8)
    }

    /// The length of the shortest way through the remaining checkpoints to the base.
    #[inline]
    pub fn remaining(&self, leg: Leg, cell: Cell) -> Option<Cost> {
        let (field, node) = self.locate(leg, cell)?;
        Some(Cost(field.at(node).into()) + self.beyond[usize::from(leg.0)]?)
    }

    /// Whether the leg ends at this cell.
    #[inline]
    pub fn is_target(&self, leg: Leg, cell: Cell) -> bool {
        let place = self.fields.get(usize::from(leg.0)).zip(self.grid.lattice.node(cell));
        place.is_some_and(|(field, node)| field.at(node) == 0)
    }

    /// Where an enemy steps next: `None` at the leg's target, or with no route.
    ///
    /// Of equally short steps it is the one that leaves the least distance, then the first in
    /// reading order, so it depends on the grid alone.
    #[inline]
    pub fn next_step(&self, leg: Leg, cell: Cell) -> Option<Cell> {
        let (field, node) = self.locate(leg, cell)?;
        Some(field.descend(&self.grid, node)?.after(cell))
    }

    /// The cells that an enemy passes from a spawn to the base, if there is a way.
    pub fn walk(&self, spawn: Cell) -> Option<impl Iterator<Item = Cell>> {
        self.remaining(Leg(0), spawn)?;
        let steps = iter::successors(Some((Leg(0), spawn)), |&(leg, at)| {
            let leg = Leg(leg.0 + u8::from(leg < self.last_leg() && self.is_target(leg, at)));
            Some((leg, self.next_step(leg, at)?))
        });
        Some(steps.map(|(_, cell)| cell))
    }

    /// The whole way to the base that [`Self::next_step`] leads along.
    pub fn route_from(&mut self, leg: Leg, cell: Cell) -> Option<Route> {
        let mut route = Route { cells: Vec::new(), length: self.remaining(leg, cell)? };
        for leg in leg.0..=self.last_leg().0 {
            let start = route.cells.pop().unwrap_or(cell);
            route.cells.append(&mut self.route_of_leg(Leg(leg), start)?.cells);
        }
        Some(route)
    }

    /// The way to the leg's own target. With the field as its heuristic, A* never leaves it.
    pub(super) fn route_of_leg(&mut self, leg: Leg, cell: Cell) -> Option<Route> {
        let (_, start) = self.locate(leg, cell)?;
        let field = &self.fields[usize::from(leg.0)];
        self.pathfinder.route(&self.grid, self.course.moves, start, |node| field.at(node))
    }

    /// The length of each spawn's route.
    pub fn lengths(&self) -> Vec<Option<Cost>> {
        self.course.spawns.iter().map(|&spawn| self.remaining(Leg(0), spawn)).collect()
    }

    /// The leg's field and the cell's node, if a route leads from there to the base.
    #[inline]
    pub(super) fn locate(&self, leg: Leg, cell: Cell) -> Option<(&Field, Node)> {
        let field = self.fields.get(usize::from(leg.0))?;
        let node = self.grid.lattice.node(cell)?;
        self.beyond[usize::from(leg.0)].and(field.get(node)).map(|_| (field, node))
    }
}
