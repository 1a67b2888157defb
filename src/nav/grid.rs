//! Which cells can be walked on, and which steps lead out of each.

use std::fmt;

use super::lattice::{Lattice, Node, PerNode, Step, Steps};
use super::{Cell, Moves, Relief, Size};

/// The walkable cells of a board.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    pub(super) lattice: Lattice,
    relief: Relief,
    free: PerNode<bool>,
    /// The steps that no cliff is in the way of.
    links: PerNode<Steps>,
    /// Kept up to date on each edit, so that a search reads one byte instead of eight cells.
    free_neighbours: PerNode<Steps>,
    free_count: usize,
}

impl Grid {
    /// The longest side of a grid. A larger size is cut down to this.
    pub const MAX_SIDE: i32 = 1024;

    /// A grid with every cell free.
    pub fn open(size: Size) -> Self {
        Self::from_fn(size, |_| true)
    }

    /// A flat grid.
    pub fn from_fn(size: Size, is_free: impl Fn(Cell) -> bool) -> Self {
        Self::on(Relief::flat(size), is_free)
    }

    pub fn on(relief: Relief, is_free: impl Fn(Cell) -> bool) -> Self {
        let size = relief.size();
        let [width, height] = [size.width, size.height].map(|side| side.clamp(0, Self::MAX_SIDE));
        let lattice = Lattice::new(Size::new(width, height));
        let mut grid = Self {
            lattice,
            links: links(&lattice, &relief),
            relief,
            free: lattice.layer(false),
            free_neighbours: lattice.layer(Steps::default()),
            free_count: 0,
        };
        for cell in lattice.size.cells() {
            grid.set_free(cell, is_free(cell));
        }
        grid
    }

    pub fn size(&self) -> Size {
        self.lattice.size
    }

    pub fn relief(&self) -> &Relief {
        &self.relief
    }

    /// Whether the cell can be walked on. A cell off the board cannot.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.free_node(cell).is_some()
    }

    /// Frees or blocks a cell. A cell off the board stays blocked.
    pub fn set_free(&mut self, cell: Cell, free: bool) {
        self.change(cell, free);
    }

    /// Like [`Self::set_free`], and gives the cell's node if that changed anything.
    pub(super) fn change(&mut self, cell: Cell, free: bool) -> Option<Node> {
        let node = self.lattice.node(cell).filter(|&node| self.free[node] != free)?;
        self.toggle(node);
        Some(node)
    }

    /// Runs `look` on the grid as it would be with a free node blocked.
    pub(super) fn without<T>(&mut self, node: Node, look: impl FnOnce(&Grid) -> T) -> T {
        self.toggle(node);
        let seen = look(self);
        self.toggle(node);
        seen
    }

    fn toggle(&mut self, node: Node) {
        self.free[node] ^= true;
        self.free_count = if self.free[node] { self.free_count + 1 } else { self.free_count - 1 };
        for step in self.links[node] {
            self.free_neighbours[self.lattice.neighbour(node, step)].toggle(step.reversed());
        }
    }

    #[inline]
    pub(super) fn free_node(&self, cell: Cell) -> Option<Node> {
        self.lattice.node(cell).filter(|&node| self.free[node])
    }

    #[inline]
    pub(super) fn is_node_free(&self, node: Node) -> bool {
        self.free[node]
    }

    pub(super) fn free_count(&self) -> usize {
        self.free_count
    }

    /// The steps that may be taken from a node.
    #[inline]
    pub(super) fn exits(&self, node: Node, moves: Moves) -> Steps {
        self.free_neighbours[node].without_cut_corners() & Steps::of(moves)
    }

    /// The free nodes that share a side with this one.
    #[inline]
    pub(super) fn free_sides(&self, node: Node) -> impl Iterator<Item = Node> {
        self.exits(node, Moves::Four).map(move |step| self.lattice.neighbour(node, step))
    }
}

fn links(lattice: &Lattice, relief: &Relief) -> PerNode<Steps> {
    let mut links = lattice.layer(Steps::of(Moves::Eight));
    for cell in lattice.size.cells().take_while(|_| !relief.is_flat()) {
        let Some(node) = lattice.node(cell) else { continue };
        let cliffs = Step::ALL.into_iter().filter(|step| !relief.allows(cell, step.after(cell)));
        cliffs.for_each(|step| links[node].toggle(step));
    }
    links
}

/// Draws the grid as text, which is what a failed test needs to show: a free cell is its terrace,
/// and a ramp the letter at that place in the alphabet.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.size().cells().try_for_each(|cell| {
            let start = if cell.x == 0 { "\n" } else { "" };
            let footing = self.relief.footing(cell);
            let ground = char::from(footing.terrace.0 + if footing.is_ramp { b'a' } else { b'0' });
            write!(f, "{start}{}", if self.is_free(cell) { ground } else { '#' })
        })
    }
}
