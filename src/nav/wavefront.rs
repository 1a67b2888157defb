//! Dijkstra's algorithm without a heap, for filling distance fields.
//!
//! Distances are cut into bands one straight step wide. No step leads from a band into itself, so
//! a band can be expanded in any order, and no step leads further than two bands on.

use std::cmp::Reverse;
use std::mem;

use super::lattice::{Layer, Node, STRAIGHT, Steps};
use super::{Grid, Moves};

/// A node and a distance that it is known to have, at most.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub distance: u32,
    pub node: Node,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Wavefront {
    /// Where the next spread starts, in any order.
    pub seeds: Vec<Seed>,
    /// The band being expanded and the two after it.
    bands: [Vec<Node>; 3],
}

impl Wavefront {
    /// Uses up the seeds, lowering every distance that a way through one of them improves.
    pub fn spread(&mut self, grid: &Grid, moves: Moves, distance: &mut Layer<u32>) {
        self.seeds.sort_unstable_by_key(|seed| Reverse(seed.distance));
        let [band, next, after] = &mut self.bands;
        let mut floor = 0;
        loop {
            if band.is_empty() && next.is_empty() {
                let Some(seed) = self.seeds.last() else { return };
                floor = seed.distance;
            }
            let ceiling = floor + STRAIGHT;
            while let Some(seed) = self.seeds.pop_if(|seed| seed.distance < ceiling) {
                if seed.distance < distance[seed.node] {
                    distance[seed.node] = seed.distance;
                    band.push(seed.node);
                }
            }
            let split = ceiling + STRAIGHT;
            for &node in &*band {
                let here = distance[node];
                if here < floor {
                    // It found a shorter way since, and was expanded with an earlier band.
                    continue;
                }
                let around = grid.lattice.around(distance, node);
                let shorter = Steps::matching(around, |known, cost| here + cost < known);
                for step in shorter & grid.exits(node, moves) {
                    let (neighbour, there) =
                        (grid.lattice.neighbour(node, step), here + step.cost());
                    distance[neighbour] = there;
                    if there < split { &mut *next } else { &mut *after }.push(neighbour);
                }
            }
            band.clear();
            mem::swap(band, next);
            mem::swap(next, after);
            floor = ceiling;
        }
    }
}
