//! Dijkstra's algorithm without a heap, for filling distance fields.
//!
//! Distances are cut into bands one straight step wide. No step leads from a band into itself, so
//! a band can be expanded in any order.

use std::cmp::Reverse;
use std::mem;

use super::lattice::{Node, PerNode, STRAIGHT, Step};
use super::worklist::Worklist;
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
    /// The nodes whose distance has fallen since they were last expanded.
    waiting: Worklist,
    /// Those of them in the band being expanded, and those beyond it.
    band: Worklist,
    later: Worklist,
}

impl Wavefront {
    /// Uses up the seeds, lowering every distance that a way through one of them improves.
    pub fn spread(&mut self, grid: &Grid, moves: Moves, distance: &mut PerNode<u32>) {
        let Self { seeds, waiting, band, later } = self;
        seeds.sort_unstable_by_key(|seed| Reverse(seed.distance));
        let mut floor = 0;
        loop {
            if waiting.is_empty() {
                let Some(seed) = seeds.last() else { return };
                floor = seed.distance;
            }
            let ceiling = floor + STRAIGHT;
            while let Some(Seed { distance: offer, node }) = seeds.pop_if(|s| s.distance < ceiling)
            {
                waiting.push_if(offer < distance[node], node);
                distance[node] = distance[node].min(offer);
            }
            band.clear();
            later.clear();
            // A node under the floor found a shorter way, and was expanded with an earlier band.
            band.extend_where(waiting, |node| {
                (distance[node].wrapping_sub(floor) < STRAIGHT, node)
            });
            later.extend_where(waiting, |node| (distance[node] >= ceiling, node));
            mem::swap(waiting, later);
            expand(band, grid, moves, distance, waiting);
            floor = ceiling;
        }
    }
}

/// Offers each neighbour of the band a way through it, and lists those that take it.
fn expand(
    band: &[Node],
    grid: &Grid,
    moves: Moves,
    distance: &mut PerNode<u32>,
    improved: &mut Worklist,
) {
    for &node in band {
        let (here, exits) = (distance[node], grid.exits(node, moves));
        improved.extend_where(&Step::ALL, |step| {
            let neighbour = grid.lattice.neighbour(node, step);
            let offer = (here + step.cost()) | exits.barrier(step);
            let known = &mut distance[neighbour];
            let is_shorter = offer < *known;
            *known = offer.min(*known);
            (is_shorter, neighbour)
        });
    }
}
