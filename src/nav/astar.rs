//! The one A*. Routes, the placement check and the survey differ only in the moves, the heuristic
//! and the goal that they give it.

use super::frontier::{Frontier, Waiting};
use super::lattice::{DIAGONAL, Lattice, Node, PerNode, STRAIGHT, Step, Steps, UNREACHED};
use super::worklist::Worklist;
use super::{Cell, Cost, Grid, Moves, Route};

/// Finds shortest routes. It keeps its working memory, so a search allocates only its result.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    /// What the layers are sized for.
    lattice: Option<Lattice>,
    /// The shortest known way to each node: g.
    walked: PerNode<u32>,
    /// The last step of that way.
    arrived_by: PerNode<Step>,
    /// The nodes whose `walked` is set, so that the next search clears only those.
    reached: Worklist,
    frontier: Frontier,
}

impl Pathfinder {
    /// A shortest route between two cells: one cell long if they are the same, and `None` if there
    /// is no way or either is blocked.
    pub fn find_path(&mut self, grid: &Grid, moves: Moves, from: Cell, to: Cell) -> Option<Route> {
        let start = grid.free_node(from)?;
        grid.free_node(to)?;
        let saved_by_diagonal = match moves {
            Moves::Four => 0,
            Moves::Eight => 2 * STRAIGHT - DIAGONAL,
        };
        self.route(grid, moves, start, |node| {
            let cell = grid.lattice.cell(node);
            let (across, down) = (cell.x.abs_diff(to.x), cell.y.abs_diff(to.y));
            (across + down) * STRAIGHT - across.min(down) * saved_by_diagonal
        })
    }

    /// A shortest route to the nearest node where `heuristic` is zero.
    pub(super) fn route(
        &mut self,
        grid: &Grid,
        moves: Moves,
        start: Node,
        heuristic: impl Fn(Node) -> u32,
    ) -> Option<Route> {
        let end = self.search(grid, moves, start, heuristic, |open| open.left == 0)?;
        let mut node = end.node;
        let mut cells = vec![grid.lattice.cell(node)];
        while node != start {
            node = grid.lattice.neighbour(node, self.arrived_by[node].reversed());
            cells.push(grid.lattice.cell(node));
        }
        cells.reverse();
        Some(Route { cells, length: Cost(end.estimate.into()) })
    }

    /// Searches from one node until the best open node is a goal, or none is left.
    ///
    /// The heuristic must be consistent: across a step it changes by no more than the step costs.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        moves: Moves,
        start: Node,
        heuristic: impl Fn(Node) -> u32,
        is_goal: impl FnMut(Waiting) -> bool,
    ) -> Option<Waiting> {
        let left = heuristic(start);
        self.restart(grid, left);
        self.reach(start, 0, left);
        self.run(grid, moves, heuristic, is_goal)
    }

    /// Forgets the last search. No estimate in the next may be under `lowest`.
    pub(super) fn restart(&mut self, grid: &Grid, lowest: u32) {
        if self.lattice == Some(grid.lattice) {
            for &node in self.reached.iter() {
                self.walked[node] = UNREACHED;
            }
        } else {
            self.lattice = Some(grid.lattice);
            self.walked = grid.lattice.layer(UNREACHED);
            self.arrived_by = grid.lattice.layer(Step::default());
        }
        self.reached.clear();
        self.frontier.restart(lowest);
    }

    /// Opens a node, by a way shorter than any known.
    #[inline(always)]
    pub(super) fn reach(&mut self, node: Node, walked: u32, left: u32) {
        self.reached.push_if(self.walked[node] == UNREACHED, node);
        self.walked[node] = walked;
        self.frontier.push(Waiting { estimate: walked + left, left, node });
    }

    /// Expands the open nodes, lowest estimate first, until one is a goal.
    pub(super) fn run(
        &mut self,
        grid: &Grid,
        moves: Moves,
        heuristic: impl Fn(Node) -> u32,
        mut is_goal: impl FnMut(Waiting) -> bool,
    ) -> Option<Waiting> {
        while let Some(open) = self.frontier.pop() {
            let walked = self.walked[open.node];
            if walked != open.estimate - open.left {
                // A shorter way to this node was found after it was opened.
                continue;
            }
            if is_goal(open) {
                return Some(open);
            }
            let around = grid.lattice.around(&self.walked, open.node);
            let shorter = Steps::matching(around, |known, cost| walked + cost < known);
            for step in shorter & grid.exits(open.node, moves) {
                let next = grid.lattice.neighbour(open.node, step);
                self.arrived_by[next] = step;
                self.reach(next, walked + step.cost(), heuristic(next));
            }
        }
        None
    }

    /// Carries the last search on in no special order, to learn only whether a goal can be reached.
    pub(super) fn flood(&mut self, grid: &Grid, is_goal: impl Fn(Node) -> bool) -> bool {
        let mut done = 0;
        while let Some(&node) = self.reached.get(done) {
            if is_goal(node) {
                return true;
            }
            let exits = grid.exits(node, Moves::Four);
            self.reached.extend_where(&Step::STRAIGHTS, |step| {
                let side = grid.lattice.neighbour(node, step);
                // Any distance will do to mark a node as reached.
                let (known, offer) = (self.walked[side], exits.barrier(step));
                self.walked[side] = known.min(offer);
                ((known == UNREACHED) & (offer != UNREACHED), side)
            });
            done += 1;
        }
        false
    }

    /// Every node that the last search came to.
    pub(super) fn reached(&self) -> &[Node] {
        &self.reached
    }

    pub(super) fn has_reached(&self, node: Node) -> bool {
        self.walked[node] != UNREACHED
    }
}
