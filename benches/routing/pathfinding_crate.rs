//! The `pathfinding` crate, given every help: `u32` nodes, integer costs, a padded flat grid, and
//! successors that allocate nothing.

use std::collections::HashMap;

use pathfinding::prelude::{astar, dijkstra_all};
use switchback::nav::{Cell, Cost, Grid};

use crate::script::{Contender, Script};

const STRAIGHT: u32 = Cost::STRAIGHT.0 as u32;
const DIAGONAL: u32 = Cost::DIAGONAL.0 as u32;

/// In the order that they are offered.
const STEPS: [(i32, i32); 8] =
    [(0, -1), (-1, -1), (1, -1), (0, 1), (-1, 1), (1, 1), (-1, 0), (1, 0)];

pub struct Graph {
    free: Vec<bool>,
    stride: u32,
    /// For each node, a bit for each step that a cliff is in the way of. Empty on a flat board.
    cliffs: Vec<u8>,
}

impl Graph {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.size().width, grid.size().height);
        let padded = (-1..=height).flat_map(|y| (-1..=width).map(move |x| Cell::new(x, y)));
        let cliffs = padded.clone().take_while(|_| !grid.relief().is_flat()).map(|cell| {
            let steps = (0..)
                .zip(STEPS)
                .filter(|&(_, (dx, dy))| !grid.relief().allows(cell, cell.offset(dx, dy)));
            steps.map(|(bit, _)| 1 << bit).sum()
        });
        let (cliffs, stride) = (cliffs.collect(), width as u32 + 2);
        Self { free: padded.map(|cell| grid.is_free(cell)).collect(), stride, cliffs }
    }

    fn node(&self, cell: Cell) -> u32 {
        (cell.y as u32 + 1) * self.stride + cell.x as u32 + 1
    }

    pub fn set_free(&mut self, cell: Cell, free: bool) {
        let node = self.node(cell);
        self.free[node as usize] = free;
    }

    fn successors(&self, node: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        let (mut steps, mut count) = ([(0, 0); 8], 0);
        let is_free = |node: u32| self.free[node as usize];
        let mut cliffs = self.cliffs.get(node as usize).copied().unwrap_or(0);
        let mut offer = |to: u32, cost, allowed: bool| {
            steps[count] = (to, cost);
            count += usize::from(allowed & is_free(to) & (cliffs & 1 == 0));
            cliffs >>= 1;
        };
        for row in [node - self.stride, node + self.stride] {
            offer(row, STRAIGHT, true);
            offer(row - 1, DIAGONAL, is_free(row) & is_free(node - 1));
            offer(row + 1, DIAGONAL, is_free(row) & is_free(node + 1));
        }
        offer(node - 1, STRAIGHT, true);
        offer(node + 1, STRAIGHT, true);
        steps.into_iter().take(count)
    }

    pub fn astar(&self, from: Cell, to: Cell) -> Option<Cost> {
        let goal = self.node(to);
        let (column, row) = (goal % self.stride, goal / self.stride);
        let octile = |&node: &u32| {
            let (dx, dy) =
                ((node % self.stride).abs_diff(column), (node / self.stride).abs_diff(row));
            dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
        };
        let found =
            astar(&self.node(from), |&node| self.successors(node), octile, |&node| node == goal);
        found.map(|(_, cost)| Cost(cost.into()))
    }
}

/// How the crate is asked to reroute everyone.
#[derive(Clone, Copy)]
pub enum Method {
    /// One `dijkstra_all` from the base, which answers the check too.
    DijkstraAll,
    /// One `astar` for each walker, stopping at the first that finds no way.
    AstarEach,
}

pub struct Pathfinding<'a> {
    script: &'a Script,
    method: Method,
    graph: Graph,
    lengths: Vec<Cost>,
}

impl<'a> Pathfinding<'a> {
    pub fn new(script: &'a Script, method: Method) -> Self {
        Self { script, method, graph: Graph::new(&script.board.grid), lengths: Vec::new() }
    }

    fn reroute(&self) -> Option<Vec<Cost>> {
        let (graph, base, walkers) =
            (&self.graph, self.script.board.base, self.script.walkers.iter());
        match self.method {
            Method::AstarEach => walkers.map(|&at| graph.astar(at, base)).collect(),
            Method::DijkstraAll => {
                let ways: HashMap<_, _> =
                    dijkstra_all(&graph.node(base), |&node| graph.successors(node));
                walkers.map(|&at| Some(Cost(ways.get(&graph.node(at))?.1.into()))).collect()
            }
        }
    }
}

impl Contender for Pathfinding<'_> {
    fn edit(&mut self, cell: Cell, free: bool) -> bool {
        self.graph.set_free(cell, free);
        let Some(lengths) = self.reroute() else {
            self.graph.set_free(cell, true);
            return false;
        };
        self.lengths = lengths;
        true
    }

    fn overrule(&mut self, cell: Cell, free: bool) {
        self.graph.set_free(cell, free);
    }

    fn length(&self, walker: usize, _: &Grid) -> Option<Cost> {
        self.lengths.get(walker).copied()
    }
}
