//! The lie of the land: each cell's terrace, the ramps between terraces, and the steps they allow.

use std::sync::Arc;

use serde::Serialize;

use super::{Cell, Size};

/// How high a cell lies, in terraces above the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Terrace(pub u8);

impl Terrace {
    pub const HIGHEST: Terrace = Terrace(3);

    /// By how many terraces it is higher than `other`, if at all.
    pub fn above(self, other: Terrace) -> u8 {
        self.0.saturating_sub(other.0)
    }
}

/// The ground of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    pub terrace: Terrace,
    /// A ramp lies on the lower of the two terraces that it joins.
    pub is_ramp: bool,
}

/// The footing of every cell of a board. It never changes in a game, and copies share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relief {
    size: Size,
    /// In reading order, or none if the board is flat.
    cells: Arc<[Footing]>,
}

impl Relief {
    pub fn flat(size: Size) -> Self {
        Self { size, cells: Arc::default() }
    }

    pub fn from_fn(size: Size, footing: impl FnMut(Cell) -> Footing) -> Self {
        let cells: Arc<[Footing]> = size.cells().map(footing).collect();
        let is_flat = cells.iter().all(|&cell| cell == Footing::default());
        if is_flat { Self::flat(size) } else { Self { size, cells } }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_flat(&self) -> bool {
        self.cells.is_empty()
    }

    /// All that is off the board lies on the lowest terrace.
    #[inline]
    pub fn footing(&self, cell: Cell) -> Footing {
        self.size.index(cell).and_then(|index| self.cells.get(index)).copied().unwrap_or_default()
    }

    #[inline]
    pub fn terrace(&self, cell: Cell) -> Terrace {
        self.footing(cell).terrace
    }

    pub fn highest(&self) -> Terrace {
        self.cells.iter().map(|cell| cell.terrace).max().unwrap_or_default()
    }

    /// Whether some cells all lie on one terrace.
    pub fn is_level(&self, cells: &[Cell]) -> bool {
        cells.array_windows().all(|&[a, b]| self.terrace(a) == self.terrace(b))
    }

    /// The cells beside this one that are one terrace higher. A sound ramp has exactly one.
    pub fn sides_above(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let here = self.terrace(cell);
        cell.sides().into_iter().filter(move |&side| self.terrace(side).above(here) == 1)
    }

    /// Where a cell leads up to, if it is a ramp.
    pub fn top_of_ramp(&self, cell: Cell) -> Option<Cell> {
        self.footing(cell).is_ramp.then(|| self.sides_above(cell).next()).flatten()
    }

    /// Whether no cliff is in the way of a step between two neighbours. A straight step may climb
    /// one terrace from a ramp; a diagonal needs its whole square level.
    pub fn allows(&self, from: Cell, to: Cell) -> bool {
        let climbs = |low: Cell, high: Cell| {
            self.footing(low).is_ramp && self.terrace(high).above(self.terrace(low)) == 1
        };
        match from.x == to.x || from.y == to.y {
            true => self.is_level(&[from, to]) || climbs(from, to) || climbs(to, from),
            false => self.is_level(&[from, to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)]),
        }
    }
}
