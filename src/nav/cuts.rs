//! Every cell that the placement check would refuse, found for the whole board at once.
//!
//! One low-link depth-first search from the base finds the chokepoints: the cells that are the only
//! way out of some region. Each cell remembers the nearest one that it depends on, so the cells
//! that would trap an enemy are a chain that starts where it stands.

use super::lattice::{Lattice, Node, PerNode, Steps};
use super::{Cell, Grid, Maze, Moves};

/// The chokepoints of a maze. It holds until the next edit, wherever the enemies go.
#[derive(Clone, Debug)]
pub struct Cuts {
    lattice: Lattice,
    /// For each node, the nearest chokepoint on all of its ways to the base, or [`NONE`].
    depends_on: PerNode<u32>,
    chokepoints: Vec<Node>,
    /// Which chokepoints a spawn or a checkpoint depends on.
    on_route: Vec<bool>,
}

const NONE: u32 = u32::MAX;

impl Cuts {
    pub fn new(maze: &Maze) -> Self {
        let lattice = maze.grid.lattice;
        let tree = search_from_base(&maze.grid, &maze.course.base);

        let mut chokepoints: Vec<_> =
            tree.iter().filter(|branch| branch.hangs).map(|branch| branch.parent).collect();
        chokepoints.sort_unstable();
        chokepoints.dedup();
        let mut number = lattice.layer(NONE);
        for (index, &node) in (0..).zip(&chokepoints) {
            number[node] = index;
        }
        let mut depends_on = lattice.layer(NONE);
        // Reversed, the tree lists each parent before its children.
        for branch in tree.iter().rev() {
            let source = if branch.hangs { &number } else { &depends_on };
            depends_on[branch.node] = source[branch.parent];
        }

        let mut cuts = Self { lattice, depends_on, chokepoints, on_route: Vec::new() };
        cuts.on_route =
            cuts.needed_by(maze.course.protected(), vec![false; cuts.chokepoints.len()]);
        cuts
    }

    /// The cells whose blocking would cut off a spawn, a checkpoint or one of these enemies, in
    /// reading order.
    pub fn forbidden(&self, enemy_cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let needed = self.needed_by(enemy_cells, self.on_route.clone());
        let nodes = self.chokepoints.iter().zip(needed).filter(|&(_, needed)| needed);
        nodes.map(|(&node, _)| self.lattice.cell(node)).collect()
    }

    /// Adds the chokepoints that `cells` depend on. A chain stops where an earlier one passed.
    fn needed_by(&self, cells: impl IntoIterator<Item = Cell>, mut needed: Vec<bool>) -> Vec<bool> {
        for mut node in cells.into_iter().filter_map(|cell| self.lattice.node(cell)) {
            while let Some(mark @ false) = needed.get_mut(self.depends_on[node] as usize) {
                *mark = true;
                node = self.chokepoints[self.depends_on[node] as usize];
            }
        }
        needed
    }
}

/// An edge of the search tree.
struct Branch {
    node: Node,
    parent: Node,
    /// Whether every way from the node to the base leads through the parent.
    hangs: bool,
}

/// A node whose neighbours are still being tried.
struct Visit {
    node: Node,
    untried: Steps,
    /// The earliest rank that its subtree touches.
    low: u32,
}

/// The search tree, children before parents. The stack is explicit, since a maze can be one
/// corridor half a million cells long.
fn search_from_base(grid: &Grid, base: &[Cell]) -> Vec<Branch> {
    const UNSEEN: u32 = u32::MAX;
    let roots: Vec<_> = base.iter().filter_map(|&cell| grid.free_node(cell)).collect();
    let mut rank = grid.lattice.layer(UNSEEN);
    for &root in &roots {
        // All cells of the base count as one, which is never cut.
        rank[root] = 0;
    }
    let visit = |node, low| Visit { node, untried: grid.exits(node, Moves::Four), low };
    let mut tree = Vec::with_capacity(grid.free_count());
    let mut stack = Vec::new();
    let mut seen = 0;
    for root in roots {
        let mut top = visit(root, 0);
        loop {
            if let Some(step) = top.untried.next() {
                let next = grid.lattice.neighbour(top.node, step);
                if rank[next] == UNSEEN {
                    seen += 1;
                    rank[next] = seen;
                    stack.push(top);
                    top = visit(next, seen);
                } else {
                    top.low = top.low.min(rank[next]);
                }
            } else if let Some(parent) = stack.pop() {
                let hangs = parent.node != root && top.low >= rank[parent.node];
                tree.push(Branch { node: top.node, parent: parent.node, hangs });
                top = Visit { low: parent.low.min(top.low), ..parent };
            } else {
                break;
            }
        }
    }
    tree
}
