//! Dijkstra's search for boards of any size and either move set, pausing as it goes.

use std::mem;

use super::board::Plots;
use super::pace::{Budget, STRIDE};
use super::router::Trail;
use super::spots::{CellNumber, Spots};
use crate::nav::{Cost, Moves};

/// A cell's distance from the source of the flood, offset so that zero can mean "blocked".
type Depth = u32;

const BLOCKED: Depth = 0;
const SOURCE: Depth = 1;
const DRY: Depth = Depth::MAX;
const STRAIGHT: Depth = Cost::STRAIGHT.0 as Depth;
const DIAGONAL: Depth = Cost::DIAGONAL.0 as Depth;

/// Measures legs on a [`Bordered`](super::board::Packing::Bordered) board.
pub struct Flood {
    steps: StepCosts,
    /// The depths before any wall or water.
    terrain: Vec<Depth>,
    depths: Vec<Depth>,
    /// With only two lengths of step, a queue for each stays sorted and no heap is needed.
    queues: [Queue; 2],
    /// The first of the goals that the last flood reached.
    nearest: CellNumber,
}

impl Flood {
    pub fn new(board: &Plots, rows: usize, stride: usize) -> Self {
        let mut terrain = vec![BLOCKED; rows * stride];
        board.free.iter().for_each(|spot| terrain[spot] = DRY);
        let steps = StepCosts::new(board, rows, stride);
        Self { steps, terrain, depths: Vec::new(), queues: Default::default(), nearest: 0 }
    }

    /// The length of a leg from the nearest of its starts, if all of them have a way.
    pub async fn measure(
        &mut self,
        board: &Plots,
        leg: usize,
        walls: &Spots,
        pace: &mut Budget,
    ) -> Option<Cost> {
        let reached = self.spread(&board.stops[leg + 1], &board.stops[leg], walls, pace).await;
        reached.then(|| Cost(u64::from(self.depths[self.nearest] - SOURCE)))
    }

    /// Marks one shortest way along the leg that was measured last, with the corners it needs free.
    pub async fn trace(&self, trail: &mut Trail, pace: &mut Budget) {
        trail.ways.clear();
        let mut at = self.nearest;
        while self.depths[at] > SOURCE {
            let mut step = (at, [at; 2]);
            self.steps.each(&self.depths, at, |to, length, corners| {
                if self.depths[to].saturating_add(length) == self.depths[at] {
                    step = (to, corners);
                }
            });
            at = step.0;
            step.1.into_iter().chain([at]).for_each(|spot| trail.ways.insert(spot));
            pace.spend(1).await;
        }
        trail.necks.0.copy_from_slice(&trail.ways.0);
    }

    /// Adds to `needed` the walls without which the leg would be shorter, from just two floods.
    pub async fn find_needed(
        &mut self,
        board: &Plots,
        leg: usize,
        walls: &Spots,
        needed: &mut Spots,
        pace: &mut Budget,
    ) {
        self.spread(&board.stops[leg + 1], &board.stops[leg], walls, pace).await;
        let length = self.depths[self.nearest];
        let mut to_end = mem::take(&mut self.depths);
        self.spread(&board.stops[leg], &board.stops[leg + 1], walls, pace).await;
        let (steps, from_start) = (&self.steps, &self.depths);

        for wall in walls.iter() {
            let mut through = DRY;
            steps.each(&to_end, wall, |to, step, _| {
                through = through.min(to_end[to].saturating_add(step))
            });
            to_end[wall] = through;
            // A short cut passes the wall's cell, or goes diagonally past its corner.
            steps.each(&to_end, wall, |from, _, _| {
                steps.each(&to_end, from, |to, step, _| {
                    if (from_start[from] - SOURCE).saturating_add(step).saturating_add(to_end[to])
                        < length
                    {
                        needed.insert(wall);
                    }
                });
            });
            to_end[wall] = BLOCKED;
            pace.spend(8).await;
        }
    }

    /// Floods from `sources` until all `goals` are under water, and tells whether they are.
    async fn spread(
        &mut self,
        sources: &Spots,
        goals: &Spots,
        walls: &Spots,
        pace: &mut Budget,
    ) -> bool {
        self.depths.clone_from(&self.terrain);
        walls.iter().for_each(|wall| self.depths[wall] = BLOCKED);
        self.queues.iter_mut().for_each(Queue::clear);
        for source in sources.iter() {
            self.depths[source] = SOURCE;
            self.queues[0].push(SOURCE, source);
        }
        pace.spend(self.depths.len() as u64 / 32).await;

        let all = goals.count();
        let (mut reached, mut visits) = (0, 0);
        while reached < all {
            let [straight, diagonal] = &mut self.queues;
            let queue =
                if straight.next_depth() <= diagonal.next_depth() { straight } else { diagonal };
            let Some((depth, at)) = queue.pop() else { break };
            if depth > self.depths[at] {
                continue;
            }
            if goals.contains(at) {
                if reached == 0 {
                    self.nearest = at;
                }
                reached += 1;
            }
            self.visit(at, depth);
            visits += 1;
            if visits == STRIDE {
                pace.spend(mem::take(&mut visits)).await;
            }
        }
        pace.spend(visits).await;
        reached == all
    }

    fn visit(&mut self, at: CellNumber, depth: Depth) {
        let depths = std::cell::Cell::from_mut(self.depths.as_mut_slice()).as_slice_of_cells();
        let is_free = |spot: CellNumber| depths[spot].get() != BLOCKED;
        self.steps.each_where(is_free, at, |to, length, _| {
            let deeper = depth.saturating_add(length);
            if deeper < depths[to].get() {
                depths[to].set(deeper);
                self.queues[usize::from(length == DIAGONAL)].push(deeper, to);
            }
        });
    }
}

/// The rule for stepping from cell to cell.
struct StepCosts {
    stride: usize,
    /// For each cell, a bit for each side that it may be left by, and one for each diagonal.
    links: Vec<u8>,
}

impl StepCosts {
    fn new(board: &Plots, rows: usize, stride: usize) -> Self {
        // Each diagonal lies between the side at its place and the next.
        const WAYS: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let ways = &WAYS[..if board.moves == Moves::Eight { 8 } else { 4 }];
        let mut links = vec![u8::MAX >> (8 - ways.len()); rows * stride];
        for cell in board.size.cells().take_while(|_| !board.relief.is_flat()) {
            for (bit, &(dx, dy)) in ways.iter().enumerate() {
                let is_cliff = !board.relief.allows(cell, cell.offset(dx, dy));
                links[board.packing.spot(cell)] ^= u8::from(is_cliff) << bit;
            }
        }
        Self { stride, links }
    }

    fn each(
        &self,
        depths: &[Depth],
        at: CellNumber,
        take: impl FnMut(CellNumber, Depth, [CellNumber; 2]),
    ) {
        self.each_where(|spot| depths[spot] != BLOCKED, at, take);
    }

    /// Calls `take` with the end and length of each legal step, and the two cells that it brushes.
    #[inline(always)]
    fn each_where(
        &self,
        is_free: impl Fn(CellNumber) -> bool,
        at: CellNumber,
        mut take: impl FnMut(CellNumber, Depth, [CellNumber; 2]),
    ) {
        let sides = [at + 1, at + self.stride, at - 1, at - self.stride];
        let (free, links) = (sides.map(&is_free), self.links[at]);
        for turn in 0..4 {
            if !free[turn] || links >> turn & 1 == 0 {
                continue;
            }
            let (side, next) = (sides[turn], sides[(turn + 1) % 4]);
            take(side, STRAIGHT, [side; 2]);
            if links >> (4 + turn) & 1 == 1 && free[(turn + 1) % 4] && is_free(side + next - at) {
                take(side + next - at, DIAGONAL, [side, next]);
            }
        }
    }
}

/// First in, first out; cheaper than a ring because it is emptied only between floods.
#[derive(Default)]
struct Queue {
    entries: Vec<(Depth, u32)>,
    head: usize,
}

impl Queue {
    fn clear(&mut self) {
        self.entries.clear();
        self.head = 0;
    }

    fn push(&mut self, depth: Depth, spot: CellNumber) {
        self.entries.push((depth, spot as u32));
    }

    fn next_depth(&self) -> Depth {
        self.entries.get(self.head).map_or(DRY, |entry| entry.0)
    }

    fn pop(&mut self) -> Option<(Depth, CellNumber)> {
        let &(depth, spot) = self.entries.get(self.head)?;
        self.head += 1;
        Some((depth, spot as CellNumber))
    }
}
