//! A puzzle in the form that the search reads: sets of numbered cells.

use std::iter;

use super::Puzzle;
use super::spots::{CellNumber, Spots};
use crate::nav::{Cell, Grid, Moves, Relief, Size};

/// How cells are numbered. Both ways leave spare spots at the edges, so that no step wraps round.
#[derive(Clone, Copy, Debug)]
pub enum Packing {
    /// Rows are dealt over a few words like cards, so that the row above or below is the same bits
    /// of the next word. Only small, flat, four-way boards are packed this way.
    Dealt { words: usize, stride: usize },
    /// Reading order, inside a border of one cell.
    Bordered { rows: usize, stride: usize },
}

impl Packing {
    fn new(relief: &Relief, moves: Moves) -> Self {
        let size = relief.size();
        let (width, height) = (size.width as usize, size.height as usize);
        let stride = width + 1;
        match [2, 4, 8, 16].into_iter().find(|words| words * (63 / stride) >= height.max(1)) {
            Some(words) if moves == Moves::Four && relief.is_flat() => {
                Self::Dealt { words, stride }
            }
            _ => Self::Bordered { rows: height + 2, stride: width + 2 },
        }
    }

    pub fn empty_set(self) -> Spots {
        Spots(match self {
            Self::Dealt { words, .. } => vec![0; words],
            Self::Bordered { rows, stride } => vec![0; (rows * stride).div_ceil(64)],
        })
    }

    /// The number of a cell that is on the board.
    pub fn spot(self, cell: Cell) -> CellNumber {
        let (x, y) = (cell.x as usize, cell.y as usize);
        match self {
            Self::Dealt { words, stride } => y % words * 64 + y / words * stride + x,
            Self::Bordered { stride, .. } => (y + 1) * stride + x + 1,
        }
    }

    pub fn cell(self, spot: CellNumber) -> Cell {
        let (x, y) = match self {
            Self::Dealt { words, stride } => {
                (spot % 64 % stride, spot % 64 / stride * words + spot / 64)
            }
            Self::Bordered { stride, .. } => (spot % stride - 1, spot / stride - 1),
        };
        Cell::new(x as i32, y as i32)
    }
}

/// What stays the same throughout a search.
pub struct Plots {
    pub size: Size,
    pub moves: Moves,
    pub relief: Relief,
    pub packing: Packing,
    pub free: Spots,
    pub buildable: Spots,
    /// The spawns, each checkpoint and the base. Leg `n` runs from stop `n` to the next.
    pub stops: Vec<Spots>,
    pub has_several_spawns: bool,
}

impl Plots {
    /// `None` if the course lacks an end, or starts or passes somewhere that cannot be walked.
    pub fn new(grid: &Grid, Puzzle { course, buildable, .. }: &Puzzle) -> Option<Self> {
        let size = grid.size();
        let packing = Packing::new(grid.relief(), course.moves);
        let walkable = |cells: &mut dyn Iterator<Item = Cell>| {
            let mut set = packing.empty_set();
            cells
                .filter(|&cell| grid.is_free(cell))
                .for_each(|cell| set.insert(packing.spot(cell)));
            set
        };
        let stops: Vec<Spots> = iter::once(course.spawns.as_slice())
            .chain(course.checkpoints.chunks(1))
            .chain([course.base.as_slice()])
            .map(|cells| walkable(&mut cells.iter().copied()))
            .collect();
        let mut buildable = walkable(&mut buildable.iter().copied());
        stops.iter().flat_map(Spots::iter).for_each(|spot| buildable.remove(spot));

        let sound = course.spawns.iter().all(|&spawn| grid.is_free(spawn))
            && stops.iter().all(|stop| stop.count() > 0);
        let free = walkable(&mut size.cells());
        let has_several_spawns = stops[0].count() > 1;
        sound.then_some(Self {
            size,
            moves: course.moves,
            relief: grid.relief().clone(),
            packing,
            free,
            buildable,
            stops,
            has_several_spawns,
        })
    }

    pub fn legs(&self) -> usize {
        self.stops.len() - 1
    }

    /// The cell's spot, if it may take a wall.
    pub fn plot(&self, cell: Cell) -> Option<CellNumber> {
        let spot = self.size.contains(cell).then(|| self.packing.spot(cell));
        spot.filter(|&spot| self.buildable.contains(spot))
    }
}
