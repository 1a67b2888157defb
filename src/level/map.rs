//! The ground of a level, one [`Terrain`] to a cell, and the rules that its landmarks keep.

use std::fmt;

use crate::nav::{Cell, Course, Moves, Size};

/// What a letter of the map stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// The only ground that takes a tower.
    #[default]
    Grass,
    Paving,
    Rock,
    Water,
    Spawn,
    Base,
    /// Numbered from 1 to 9, in the order that enemies pass them.
    Checkpoint(u8),
}

impl Terrain {
    pub fn is_solid(self) -> bool {
        matches!(self, Terrain::Rock | Terrain::Water)
    }

    pub fn letter(self) -> char {
        match self {
            Terrain::Grass => '.',
            Terrain::Paving => '_',
            Terrain::Rock => '#',
            Terrain::Water => '~',
            Terrain::Spawn => 'S',
            Terrain::Base => 'B',
            Terrain::Checkpoint(number) => char::from(b'0' + number.clamp(1, 9)),
        }
    }

    pub fn from_letter(letter: char) -> Option<Terrain> {
        Some(match letter.to_ascii_uppercase() {
            '.' => Terrain::Grass,
            '_' => Terrain::Paving,
            '#' => Terrain::Rock,
            '~' => Terrain::Water,
            'S' => Terrain::Spawn,
            'B' => Terrain::Base,
            '1'..='9' => Terrain::Checkpoint(letter as u8 - b'0'),
            _ => return None,
        })
    }
}

/// A rectangle of terrain. It displays as the rows of a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: Size,
    cells: Vec<Terrain>,
}

/// A rule about landmarks that a map breaks.
pub(super) struct Flaw {
    pub cell: Option<Cell>,
    pub cause: String,
    pub fix: String,
}

impl Flaw {
    fn new(cell: Option<Cell>, cause: impl Into<String>, fix: impl Into<String>) -> Flaw {
        Flaw { cell, cause: cause.into(), fix: fix.into() }
    }
}

impl Map {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: i32 = 512;

    pub(super) fn from_fn(size: Size, terrain: impl FnMut(Cell) -> Terrain) -> Map {
        Map { size, cells: size.cells().map(terrain).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, cell: Cell) -> Option<Terrain> {
        self.size.index(cell).map(|index| self.cells[index])
    }

    /// Does nothing off the board.
    pub(super) fn set(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(index) = self.size.index(cell) {
            self.cells[index] = terrain;
        }
    }

    /// Every cell with its terrain, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Terrain)> {
        self.size.cells().zip(self.cells.iter().copied())
    }

    /// The cells of one terrain, in reading order.
    pub fn cells_of(&self, wanted: Terrain) -> impl Iterator<Item = Cell> {
        self.iter().filter(move |&(_, terrain)| terrain == wanted).map(|(cell, _)| cell)
    }

    pub(super) fn course(&self, moves: Moves) -> Course {
        Course {
            moves,
            spawns: self.cells_of(Terrain::Spawn).collect(),
            checkpoints: self.checkpoints().into_iter().map(|(_, cell)| cell).collect(),
            base: self.cells_of(Terrain::Base).collect(),
        }
    }

    /// Each checkpoint with its number, lowest first.
    fn checkpoints(&self) -> Vec<(u8, Cell)> {
        let numbered = |(cell, terrain)| match terrain {
            Terrain::Checkpoint(number) => Some((number, cell)),
            _ => None,
        };
        let mut checkpoints: Vec<_> = self.iter().filter_map(numbered).collect();
        checkpoints.sort_unstable();
        checkpoints
    }

    pub(super) fn check_landmarks(&self) -> Result<(), Flaw> {
        if self.cells_of(Terrain::Spawn).next().is_none() {
            return Err(Flaw::new(None, "the map has no spawn", "put an `S` where enemies enter"));
        }
        self.check_base()?;
        self.check_checkpoints()
    }

    fn check_base(&self) -> Result<(), Flaw> {
        let Some(first) = self.cells_of(Terrain::Base).next() else {
            return Err(Flaw::new(None, "the map has no base", "put a `B` where enemies head for"));
        };
        let mut rest = self.clone();
        let mut joined = vec![first];
        while let Some(cell) = joined.pop() {
            if rest.get(cell) == Some(Terrain::Base) {
                rest.set(cell, Terrain::Grass);
                joined.extend(cell.sides());
            }
        }
        rest.cells_of(Terrain::Base).next().map_or(Ok(()), |stray| {
            let cause = format!("the base is in pieces: {stray} is not joined to {first}");
            Err(Flaw::new(Some(stray), cause, "keep all the `B` cells side by side"))
        })
    }

    fn check_checkpoints(&self) -> Result<(), Flaw> {
        let mut numbered = self.checkpoints().into_iter().zip(1..=10);
        match numbered.find(|&((number, _), due)| number != due) {
            None => Ok(()),
            Some(((number, cell), due)) if number < due => Err(Flaw::new(
                Some(cell),
                format!("checkpoint {number} is on the map twice"),
                "give each checkpoint one cell and a number of its own",
            )),
            Some(((number, cell), due)) => Err(Flaw::new(
                Some(cell),
                format!("there is a checkpoint {number} but no checkpoint {due}"),
                "number the checkpoints from 1, without gaps",
            )),
        }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cells.chunks(self.size.width.max(1) as usize).try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(|terrain| terrain.letter()).collect::<String>())
        })
    }
}
