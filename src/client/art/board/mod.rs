//! The diorama that a level is played on: its cells, and the slab that carries them.

mod cells;
mod slab;

use bevy::math::Vec3;

use super::nature::Chance;
use super::{Look, Model};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Grass,
    Paving,
    Rock,
    Water,
}

/// The whole board, centred on the origin, with its turf at height zero.
pub fn board(look: Look, width: i32, height: i32, ground: impl Fn(i32, i32) -> Ground) -> Model {
    let (width, height) = (width.max(1), height.max(1));
    let cells: Vec<_> = coordinates(width, height).map(|(x, y)| ground(x, y)).collect();
    let land = BoardPlan { look, width, height, detail: Detail::affordable(&cells), cells };
    let mut model = Model::default();
    let mut chance = Chance::seeded(land.cells.len() as u64);
    slab::build(&mut model, &land, &mut chance);
    for (x, y) in coordinates(width, height) {
        cells::build(&mut model, &land, x, y, &mut chance);
    }
    model
}

fn coordinates(width: i32, height: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    /// At most four triangles to a cell, with the water level with the land.
    Bare,
    /// Sunken water, simple stones and a wooded rim.
    Plain,
    /// Adds flowers, flagstones and foam, and rounds the stones.
    Fine,
    /// Adds a second stone or a sapling to each rock.
    Rich,
}

impl Detail {
    /// The finest detail that keeps a board cheap to draw, even in software.
    fn affordable(cells: &[Ground]) -> Self {
        let budget = (cells.len() * 23).clamp(9_200, 150_000);
        [Self::Rich, Self::Fine, Self::Plain]
            .into_iter()
            .find(|detail| cells.iter().map(|&cell| detail.cost(cell)).sum::<usize>() <= budget)
            .unwrap_or(Self::Bare)
    }

    /// The mean number of triangles in a cell, rounded up.
    fn cost(self, ground: Ground) -> usize {
        match (self, ground) {
            (Self::Rich | Self::Fine, Ground::Grass) => 5,
            (Self::Rich | Self::Fine, Ground::Paving | Ground::Water) => 18,
            (Self::Rich, Ground::Rock) => 68,
            (Self::Fine, Ground::Rock) => 32,
            (_, Ground::Grass | Ground::Paving) => 2,
            (_, Ground::Rock) => 22,
            (_, Ground::Water) => 10,
        }
    }
}

struct BoardPlan {
    look: Look,
    width: i32,
    height: i32,
    cells: Vec<Ground>,
    detail: Detail,
}

impl BoardPlan {
    /// The rim beyond the edge counts as grass.
    fn ground(&self, x: i32, y: i32) -> Ground {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            self.cells[y as usize * self.width as usize + x as usize]
        } else {
            Ground::Grass
        }
    }

    /// How many of the four cells that meet at a grid point are of this ground.
    fn meeting(&self, x: i32, y: i32, ground: Ground) -> usize {
        let cells = [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)];
        cells.into_iter().filter(|&(x, y)| self.ground(x, y) == ground).count()
    }

    /// Where a grid point lies: the corner of cell `x`, `y` with the least X and Z.
    fn point(&self, x: i32, y: i32) -> Vec3 {
        Vec3::new(x as f32 - self.width as f32 / 2.0, 0.0, y as f32 - self.height as f32 / 2.0)
    }
}
