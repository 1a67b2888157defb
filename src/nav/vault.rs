//! Routes for an enemy that may hop over one tower, once.
//!
//! Each leg's walking field is copied and shortened from every cell where a hop pays. Legs are
//! taken last first, so that a hop here is weighed against the best one still to come.

use super::field::{Field, Scratch};
use super::lattice::{Lattice, Step};
use super::wavefront::Seed;
use super::{Cell, Cost, Leg, Maze, Route};

/// A jump in a straight line from a free cell, over a tower, to a free cell, all on one terrace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub from: Cell,
    pub over: Cell,
    pub to: Cell,
}

impl Hop {
    pub const COST: Cost = Cost(2 * Cost::STRAIGHT.0);

    fn all_from(from: Cell) -> [Hop; 4] {
        Step::STRAIGHTS.map(move |step| {
            let over = step.after(from);
            Hop { from, over, to: step.after(over) }
        })
    }

    /// The length of the hop and the walk from there to the base, unless it would pass a cliff.
    fn remaining(self, maze: &Maze, leg: Leg) -> Option<Cost> {
        let is_level = maze.grid.relief().is_level(&[self.from, self.over, self.to]);
        Some(Self::COST + maze.remaining(leg, self.to).filter(|_| is_level)?)
    }
}

impl Maze {
    /// Frees the towers' cells that one who may smash `most` of them would, and lists them in order.
    pub fn break_through(
        &mut self,
        mut towers: Vec<Cell>,
        mut from: (Leg, Cell),
        most: u8,
    ) -> Vec<Cell> {
        let smash = |_| {
            let vaults = Vaults::new(self, towers.iter().copied());
            let (leg, hop) = vaults.route_from(self, from.0, from.1)?.1?;
            from = (leg, hop.from);
            towers.retain(|&tower| tower != hop.over);
            self.set_free(hop.over, true);
            Some(hop.over)
        };
        (0..most).map_while(smash).collect()
    }
}

/// What a vaulter does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Walk(Cell),
    Hop(Hop),
}

/// The ways of an enemy that still has its hop. After the hop it follows the [`Maze`].
///
/// It holds until the next edit.
#[derive(Clone, Debug)]
pub struct Vaults {
    lattice: Lattice,
    /// Sorted.
    towers: Vec<Cell>,
    /// The last leg first, as far back as there is a route.
    legs: Vec<VaultLeg>,
    last_leg: Leg,
}

#[derive(Clone, Debug)]
struct VaultLeg {
    /// What is left from each node, less `beyond`.
    field: Field,
    /// What is left at the leg's target for one who gets there with the hop unspent.
    beyond: Cost,
}

impl Vaults {
    pub fn new(maze: &Maze, towers: impl IntoIterator<Item = Cell>) -> Self {
        let lattice = maze.grid.lattice;
        let mut towers: Vec<_> = towers.into_iter().collect();
        towers.sort_unstable();
        let mut vaults = Self { lattice, towers, legs: Vec::new(), last_leg: maze.last_leg() };
        let mut scratch = Scratch::default();
        for leg in (0..=maze.last_leg().0).rev().map(Leg) {
            let beyond = match maze.course.checkpoints.get(usize::from(leg.0)) {
                Some(&checkpoint) => vaults.remaining(Leg(leg.0 + 1), checkpoint),
                None => Some(Cost::ZERO),
            };
            let Some(beyond) = beyond else { break };
            let hops = vaults.towers.iter().flat_map(|&over| {
                Step::STRAIGHTS.map(move |step| Hop {
                    from: step.reversed().after(over),
                    over,
                    to: step.after(over),
                })
            });
            let shortcuts = hops.filter_map(|hop| {
                let (walking, node) = maze.locate(leg, hop.from)?;
                let distance = u32::try_from((hop.remaining(maze, leg)? - beyond).0).ok()?;
                (distance < walking.at(node)).then_some(Seed { distance, node })
            });
            let mut field = maze.fields[usize::from(leg.0)].clone();
            field.shorten(&maze.grid, shortcuts, &mut scratch);
            vaults.legs.push(VaultLeg { field, beyond });
        }
        vaults
    }

    fn leg(&self, leg: Leg) -> Option<&VaultLeg> {
        self.legs.get(usize::from(self.last_leg.0.checked_sub(leg.0)?))
    }

    /// The length of the shortest way to the base with at most one hop.
    pub fn remaining(&self, leg: Leg, cell: Cell) -> Option<Cost> {
        let VaultLeg { field, beyond } = self.leg(leg)?;
        Some(Cost(field.get(self.lattice.node(cell)?)?.into()) + *beyond)
    }

    /// The next move on that way: `None` at the leg's target, or with no route.
    pub fn next_move(&self, maze: &Maze, leg: Leg, cell: Cell) -> Option<Move> {
        let remaining = self.remaining(leg, cell)?;
        let field = &self.leg(leg)?.field;
        let (walking, node) = maze.locate(leg, cell)?;
        if field.at(node) == walking.at(node) {
            // No hop on this leg saves anything, so keep clear of those that merely tie.
            return maze.next_step(leg, cell).map(Move::Walk);
        }
        if let Some(step) = field.descend(&maze.grid, node) {
            return Some(Move::Walk(step.after(cell)));
        }
        Hop::all_from(cell)
            .into_iter()
            .filter(|hop| self.towers.binary_search(&hop.over).is_ok())
            .find(|hop| hop.remaining(maze, leg) == Some(remaining))
            .map(Move::Hop)
    }

    /// The whole way, and its hop with the leg of it, if one pays. The route leaves out the tower's own cell.
    pub fn route_from(
        &self,
        maze: &Maze,
        leg: Leg,
        cell: Cell,
    ) -> Option<(Route, Option<(Leg, Hop)>)> {
        let mut route = Route { cells: vec![cell], length: self.remaining(leg, cell)? };
        let (mut here, mut taken) = (cell, None);
        for leg in (leg.0..=self.last_leg.0).map(Leg) {
            while !maze.is_target(leg, here) {
                here = match taken {
                    Some(_) => maze.next_step(leg, here)?,
                    None => match self.next_move(maze, leg, here)? {
                        Move::Walk(next) => next,
                        Move::Hop(hop) => taken.insert((leg, hop)).1.to,
                    },
                };
                route.cells.push(here);
            }
        }
        Some((route, taken))
    }
}
