//! The ground of a level, one [`Terrain`] to a cell, and the rules that its landmarks keep.

use super::rows::{Letter, Rows};
use crate::nav::{Cell, Course, Footing, Moves, Relief, Terrace};

/// What a letter of the map stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// The only ground that takes a tower.
    #[default]
    Grass,
    Paving,
    /// Leads up to the one cell beside it that is a terrace higher.
    Ramp,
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
            Terrain::Ramp => '/',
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
            '/' => Terrain::Ramp,
            '#' => Terrain::Rock,
            '~' => Terrain::Water,
            'S' => Terrain::Spawn,
            'B' => Terrain::Base,
            '1'..='9' => Terrain::Checkpoint(letter as u8 - b'0'),
            _ => return None,
        })
    }
}

impl Letter for Terrain {
    const KEY: &str = "map";
    const LEGEND: &str =
        "use . grass, _ paving, / ramp, # rock, ~ water, S spawn, B base or 1-9 checkpoints";

    fn read(letter: char) -> Option<Self> {
        Self::from_letter(letter)
    }

    fn write(self) -> char {
        self.letter()
    }
}

impl Letter for Terrace {
    const KEY: &str = "heights";
    const LEGEND: &str = "use the digits 0 to 3";

    fn read(letter: char) -> Option<Self> {
        letter.to_digit(u32::from(Self::HIGHEST.0) + 1).map(|digit| Terrace(digit as u8))
    }

    fn write(self) -> char {
        char::from(b'0' + self.0)
    }
}

/// A rectangle of terrain.
pub type Map = Rows<Terrain>;
/// The terrace of each cell of a map.
pub type Heights = Rows<Terrace>;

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

    /// The lie of the land, with these heights if the level has any.
    pub(super) fn relief(&self, heights: Option<&Heights>) -> Relief {
        Relief::from_fn(self.size(), |cell| Footing {
            terrace: heights.and_then(|heights| heights.get(cell)).unwrap_or_default(),
            is_ramp: self.get(cell) == Some(Terrain::Ramp),
        })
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

    pub(super) fn check_landmarks(&self, relief: &Relief) -> Result<(), Flaw> {
        if self.cells_of(Terrain::Spawn).next().is_none() {
            return Err(Flaw::new(None, "the map has no spawn", "put an `S` where enemies enter"));
        }
        self.check_base(relief)?;
        self.check_checkpoints()?;
        self.cells_of(Terrain::Ramp).try_for_each(|ramp| check_ramp(ramp, relief))
    }

    fn check_base(&self, relief: &Relief) -> Result<(), Flaw> {
        let Some(first) = self.cells_of(Terrain::Base).next() else {
            return Err(Flaw::new(None, "the map has no base", "put a `B` where enemies head for"));
        };
        // Whoever can reach the base must be able to reach all of it: the placement check relies on that.
        if let Some(cell) =
            self.cells_of(Terrain::Base).find(|&cell| !relief.is_level(&[first, cell]))
        {
            let cause = format!("the base is not level: {cell} is on another terrace than {first}");
            return Err(Flaw::new(Some(cell), cause, "give all the `B` cells one height"));
        }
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

fn check_ramp(ramp: Cell, relief: &Relief) -> Result<(), Flaw> {
    let (cause, fix) = match relief.sides_above(ramp).count() {
        1 => return Ok(()),
        0 => (
            "leads nowhere: no cell beside it is one terrace higher",
            "put it at the foot of a cliff, on the lower terrace",
        ),
        _ => (
            "could lead up more than one way",
            "put it where just one of its four sides is a terrace higher",
        ),
    };
    Err(Flaw::new(Some(ramp), format!("the ramp at {ramp} {cause}"), fix))
}
