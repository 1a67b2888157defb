//! How cells are laid out in flat arrays, and the eight steps between them.
//!
//! Every array has a border one cell wide, so a step from a cell on the board never needs an edge
//! test. Lengths are `u32` here: a shortest way covers at most two thirds of a board, so on the
//! largest one even the sum of two such ways fits.

use std::ops::{BitAnd, Index, IndexMut};

use super::{Cell, Cost, Moves, Size};

pub(super) const STRAIGHT: u32 = Cost::STRAIGHT.0 as u32;
pub(super) const DIAGONAL: u32 = Cost::DIAGONAL.0 as u32;
/// The distance of a cell that no way leads to.
pub(super) const UNREACHED: u32 = u32::MAX;

/// A cell's place in the padded arrays. Nodes sort in reading order, like cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node(pub u32);

/// One of the eight directions.
///
/// Their order is the tie rule. Of two equally good steps a diagonal leaves less distance, so the
/// diagonals come first; within each kind the order is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Step(u8);

impl Step {
    pub const ALL: [Step; 8] =
        [Step(0), Step(1), Step(2), Step(3), Step(4), Step(5), Step(6), Step(7)];
    pub const STRAIGHTS: [Step; 4] = [Step(4), Step(5), Step(6), Step(7)];
    const DELTAS: [(i32, i32); 8] =
        [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1)];

    #[inline]
    pub fn delta(self) -> (i32, i32) {
        Self::DELTAS[self.index()]
    }

    #[inline]
    pub fn cost(self) -> u32 {
        if self.0 < 4 { DIAGONAL } else { STRAIGHT }
    }

    #[inline]
    pub fn reversed(self) -> Step {
        Step(self.0 ^ 3)
    }

    #[inline]
    pub fn after(self, cell: Cell) -> Cell {
        let (dx, dy) = self.delta();
        cell.offset(dx, dy)
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(self.0 & 7)
    }
}

/// A set of steps, which iterates in the order of the tie rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Steps(u8);

impl Steps {
    #[inline]
    pub fn of(moves: Moves) -> Steps {
        match moves {
            Moves::Four => Steps(0xf0),
            Moves::Eight => Steps(0xff),
        }
    }

    /// The steps that pass `test`. It has no branches, which is what makes the searches fast.
    #[inline(always)]
    pub fn matching(around: [u32; 8], test: impl Fn(u32, u32) -> bool) -> Steps {
        let mut bits = 0;
        for (index, value) in (0..8).zip(around) {
            bits |= u8::from(test(value, Step(index).cost())) << index;
        }
        Steps(bits)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Zero for a step in the set and [`UNREACHED`] for any other, so that or-ing it into a
    /// distance bars that step without a branch.
    #[inline(always)]
    pub fn barrier(self, step: Step) -> u32 {
        static BARRIERS: [[u32; 8]; 256] = {
            let mut table = [[0; 8]; 256];
            let mut entry = 0;
            while entry < 256 * 8 {
                let (set, step) = (entry / 8, entry % 8);
                table[set][step] = if set >> step & 1 == 1 { 0 } else { UNREACHED };
                entry += 1;
            }
            table
        };
        BARRIERS[usize::from(self.0)][step.index()]
    }

    #[inline]
    pub fn toggle(&mut self, step: Step) {
        self.0 ^= 1 << step.index();
    }

    /// Drops each diagonal that lacks one of the two straight steps beside it.
    #[inline]
    pub fn without_cut_corners(self) -> Steps {
        const KEPT: [u8; 16] = {
            let mut kept = [0; 16];
            let mut sides = 0;
            while sides < 16 {
                let (up, left, right, down) =
                    (sides & 1, sides >> 1 & 1, sides >> 2 & 1, sides >> 3);
                let diagonals =
                    (up & left) | (up & right) << 1 | (down & left) << 2 | (down & right) << 3;
                kept[sides as usize] = 0xf0 | diagonals;
                sides += 1;
            }
            kept
        };
        Steps(self.0 & KEPT[usize::from(self.0 >> 4)])
    }
}

impl BitAnd for Steps {
    type Output = Steps;
    #[inline]
    fn bitand(self, other: Steps) -> Steps {
        Steps(self.0 & other.0)
    }
}

impl Iterator for Steps {
    type Item = Step;
    #[inline]
    fn next(&mut self) -> Option<Step> {
        if self.is_empty() {
            return None;
        }
        let first = Step(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// Turns cells into nodes and back, for one size of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    pub size: Size,
    stride: u32,
    offsets: [i32; 8],
}

impl Lattice {
    pub fn new(size: Size) -> Self {
        let stride = size.width + 2;
        Self { size, stride: stride as u32, offsets: Step::DELTAS.map(|(dx, dy)| dy * stride + dx) }
    }

    #[inline]
    pub fn node(&self, cell: Cell) -> Option<Node> {
        self.size
            .contains(cell)
            .then(|| Node((cell.y as u32 + 1) * self.stride + cell.x as u32 + 1))
    }

    #[inline]
    pub fn cell(&self, node: Node) -> Cell {
        Cell::new((node.0 % self.stride) as i32 - 1, (node.0 / self.stride) as i32 - 1)
    }

    #[inline]
    pub fn neighbour(&self, node: Node, step: Step) -> Node {
        Node(node.0.wrapping_add_signed(self.offsets[step.index()]))
    }

    /// A layer that holds `value` at every node.
    pub fn layer<T: Clone>(&self, value: T) -> PerNode<T> {
        PerNode(vec![value; self.stride as usize * (self.size.height as usize + 2)])
    }

    /// The values at the eight neighbours of a node on the board, in the order of [`Step`].
    #[inline(always)]
    pub fn around(&self, layer: &PerNode<u32>, node: Node) -> [u32; 8] {
        let (centre, stride) = (node.0 as usize, self.stride as usize);
        let row = |middle: usize| {
            let row = &layer.0[middle - 1..middle + 2];
            [row[0], row[1], row[2]]
        };
        let (below, level, above) = (row(centre + stride), row(centre), row(centre - stride));
        [above[0], above[2], below[0], below[2], above[1], level[0], level[2], below[1]]
    }
}

/// One value for each node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PerNode<T>(pub Vec<T>);

impl<T> Index<Node> for PerNode<T> {
    type Output = T;
    #[inline]
    fn index(&self, node: Node) -> &T {
        &self.0[node.0 as usize]
    }
}

impl<T> IndexMut<Node> for PerNode<T> {
    #[inline]
    fn index_mut(&mut self, node: Node) -> &mut T {
        &mut self.0[node.0 as usize]
    }
}
