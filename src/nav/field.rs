//! The distance from every cell to a target, shared by all enemies and repaired after each edit.
//!
//! The repair is Ramalingam and Reps's: drop the cells that lost their last shortest way, then
//! spread distances into them from the cells around.

use super::lattice::{Node, PerNode, Step, Steps, UNREACHED};
use super::wavefront::{Seed, Wavefront};
use super::{Cell, Grid, Moves};

/// A repair that has dropped more than one free cell in this many gives way to a rebuild.
const REBUILD_SHARE: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Field {
    moves: Moves,
    targets: Vec<Node>,
    distance: PerNode<u32>,
}

/// Working memory that the fields of one maze share.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    /// The nodes whose distance must be worked out again, each with the one it had.
    dropped: Vec<Seed>,
    wavefront: Wavefront,
}

impl Field {
    /// It reaches nothing until it is [rebuilt](Self::rebuild).
    pub fn new(grid: &Grid, moves: Moves, targets: &[Cell]) -> Self {
        let targets = targets.iter().filter_map(|&cell| grid.lattice.node(cell)).collect();
        Self { moves, targets, distance: grid.lattice.layer(UNREACHED) }
    }

    /// The distance to the nearest target, or [`UNREACHED`].
    #[inline]
    pub fn at(&self, node: Node) -> u32 {
        self.distance[node]
    }

    #[inline]
    pub fn get(&self, node: Node) -> Option<u32> {
        Some(self.at(node)).filter(|&distance| distance != UNREACHED)
    }

    /// The first step of a shortest way from a reached node, by the tie rule.
    #[inline]
    pub fn descend(&self, grid: &Grid, node: Node) -> Option<Step> {
        self.ways_down(grid, node).next()
    }

    #[inline(always)]
    fn ways_down(&self, grid: &Grid, node: Node) -> Steps {
        let here = self.at(node);
        let around = grid.lattice.around(&self.distance, node);
        Steps::matching(around, |there, cost| there == here.wrapping_sub(cost))
            & grid.exits(node, self.moves)
    }

    pub fn rebuild(&mut self, grid: &Grid, scratch: &mut Scratch) {
        self.distance.0.fill(UNREACHED);
        let targets = self.targets.iter().filter(|&&node| grid.is_node_free(node));
        let seeds = targets.map(|&node| Seed { distance: 0, node });
        scratch.wavefront.seeds.extend(seeds);
        scratch.wavefront.spread(grid, self.moves, &mut self.distance);
    }

    /// Gives some nodes a shortcut, and passes the saving on.
    pub fn shorten(
        &mut self,
        grid: &Grid,
        seeds: impl Iterator<Item = Seed>,
        scratch: &mut Scratch,
    ) {
        scratch.wavefront.seeds.extend(seeds);
        scratch.wavefront.spread(grid, self.moves, &mut self.distance);
    }

    /// Brings the field up to date with a grid in which the `changed` nodes were freed or blocked.
    pub fn repair(&mut self, grid: &Grid, changed: &[Node], scratch: &mut Scratch) {
        if !self.drop_stranded(grid, changed, &mut scratch.dropped) {
            return self.rebuild(grid, scratch);
        }
        let seeds = &mut scratch.wavefront.seeds;
        seeds.extend(scratch.dropped.iter().filter_map(|old| self.best_offer(grid, old.node)));
        for &node in changed.iter().filter(|&&node| grid.is_node_free(node)) {
            if self.targets.contains(&node) {
                seeds.push(Seed { distance: 0, node });
            }
            // Freeing a cell also opens the diagonals between the cells beside it.
            let opened = grid.free_sides(node).chain([node]);
            seeds.extend(opened.filter_map(|node| self.best_offer(grid, node)));
        }
        scratch.wavefront.spread(grid, self.moves, &mut self.distance);
    }

    /// Drops every node left with no shortest way. Gives up, with `false`, if they are too many.
    fn drop_stranded(&mut self, grid: &Grid, changed: &[Node], dropped: &mut Vec<Seed>) -> bool {
        dropped.clear();
        let blocked = || changed.iter().copied().filter(|&node| !grid.is_node_free(node));
        for node in blocked() {
            self.distance[node] = UNREACHED;
        }
        for node in blocked() {
            for step in Step::ALL {
                let neighbour = grid.lattice.neighbour(node, step);
                if !matches!(self.at(neighbour), 0 | UNREACHED) {
                    self.drop_if_stranded(grid, neighbour, dropped);
                }
            }
        }
        let limit = grid.free_count() / REBUILD_SHARE;
        let mut done = 0;
        while let Some(&Seed { distance, node }) = dropped.get(done) {
            if dropped.len() > limit {
                return false;
            }
            let around = grid.lattice.around(&self.distance, node);
            let ways_up = Steps::matching(around, |there, cost| there == distance + cost);
            for step in ways_up & grid.exits(node, self.moves) {
                self.drop_if_stranded(grid, grid.lattice.neighbour(node, step), dropped);
            }
            done += 1;
        }
        true
    }

    #[inline(always)]
    fn drop_if_stranded(&mut self, grid: &Grid, node: Node, dropped: &mut Vec<Seed>) {
        if self.ways_down(grid, node).is_empty() {
            dropped.push(Seed { distance: self.at(node), node });
            self.distance[node] = UNREACHED;
        }
    }

    /// The shortest way from a node through one of its neighbours, if that beats what it has.
    #[inline(always)]
    fn best_offer(&self, grid: &Grid, node: Node) -> Option<Seed> {
        let around = grid.lattice.around(&self.distance, node);
        let reached = Steps::matching(around, |there, _| there != UNREACHED);
        let offers = (reached & grid.exits(node, self.moves))
            .map(|step| self.at(grid.lattice.neighbour(node, step)) + step.cost());
        let distance = offers.min().filter(|&distance| distance < self.at(node))?;
        Some(Seed { distance, node })
    }
}
