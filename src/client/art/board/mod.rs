//! The diorama that a level is played on: its cells, and the slab that carries them.

mod cells;
mod cliffs;
mod ramps;
mod slab;

use bevy::math::Vec3;

use super::color::WHITE;
use super::nature::Chance;
use super::{Look, Model, Rgb};
use crate::nav::{Cell, Relief};
use crate::sim::TERRACE_HEIGHT;

const WATER_DEPTH: f32 = 0.17;
/// A cell's corners, anticlockwise from above.
const CORNERS: [(i32, i32); 4] = [(0, 0), (0, 1), (1, 1), (1, 0)];
/// The neighbour across the edge that starts at each corner.
const ACROSS: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Grass,
    Paving,
    Rock,
    Water,
}

/// The whole board, centred on the origin, with its lowest terrace at height zero.
pub fn board(look: Look, relief: &Relief, ground: impl Fn(i32, i32) -> Ground) -> Model {
    let (width, height) = (relief.size().width.max(1), relief.size().height.max(1));
    let cells: Vec<_> = coordinates(width, height).map(|(x, y)| ground(x, y)).collect();
    let detail = Detail::affordable(&cells, relief);
    let land = BoardPlan { look, width, height, cells, relief: relief.clone(), detail };
    let mut model = Model::default();
    let mut chance = Chance::seeded(land.cells.len() as u64);
    slab::build(&mut model, &land, &mut chance);
    for (x, y) in coordinates(width, height) {
        let cell = Cell::new(x, y);
        if relief.footing(cell).is_ramp {
            ramps::build(&mut model, &land, cell);
        } else {
            cells::build(&mut model, &land, x, y, &mut chance);
        }
        cliffs::build(&mut model, &land, cell);
    }
    model
}

fn coordinates(width: i32, height: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    /// Rocks are only a colour, and cliffs have no lip.
    Sketch,
    /// At most four triangles to a cell or a cliff, with the water level with the land.
    Bare,
    /// Sunken water, simple stones, layered cliffs and a wooded rim.
    Plain,
    /// Adds flowers, flagstones and foam, and rounds the stones and the cliffs.
    Fine,
    /// Adds a second stone or a sapling to each rock.
    Rich,
}

impl Detail {
    /// The finest detail that keeps a board cheap to draw, even in software.
    fn affordable(cells: &[Ground], relief: &Relief) -> Self {
        let budget = (cells.len() * 23).clamp(9_200, 150_000);
        let cost = |detail: Self| {
            let cell = |(cell, &ground): (Cell, &Ground)| {
                let is_ramp = relief.footing(cell).is_ramp;
                let surface = if is_ramp { ramps::cost(detail) } else { detail.cost(ground) };
                surface + cliffs::cost(detail, relief, cell)
            };
            relief.size().cells().zip(cells).map(cell).sum::<usize>()
        };
        [(Self::Rich, budget), (Self::Fine, budget), (Self::Plain, budget), (Self::Bare, 1_150_000)]
            .into_iter()
            .find(|&(detail, budget)| cost(detail) <= budget)
            .map_or(Self::Sketch, |(detail, _)| detail)
    }

    /// The mean number of triangles in a cell, rounded up.
    fn cost(self, ground: Ground) -> usize {
        match (self, ground) {
            (Self::Rich | Self::Fine, Ground::Grass) => 5,
            (Self::Rich | Self::Fine, Ground::Paving | Ground::Water) => 18,
            (Self::Rich, Ground::Rock) => 68,
            (Self::Fine, Ground::Rock) => 32,
            (Self::Bare, Ground::Rock) => 4,
            (Self::Bare | Self::Sketch, _) | (_, Ground::Grass | Ground::Paving) => 2,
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
    relief: Relief,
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

    /// The height of a cell's terrace.
    fn level(&self, cell: Cell) -> f32 {
        f32::from(self.relief.terrace(cell).0) * TERRACE_HEIGHT
    }

    /// How far below its terrace the water lies.
    fn water_depth(&self) -> f32 {
        if self.detail <= Detail::Bare { 0.0 } else { WATER_DEPTH }
    }

    /// A cell's corners on its terrace, in the order of [`CORNERS`].
    fn corners(&self, cell: Cell) -> [Vec3; 4] {
        CORNERS.map(|(dx, dy)| self.point(cell.x + dx, cell.y + dy).with_y(self.level(cell)))
    }

    /// A colour as it looks on a cell: each terrace is paler than the one below.
    fn toned(&self, color: Rgb, cell: Cell) -> Rgb {
        let terrace = f32::from(self.relief.terrace(cell).0);
        color.shade(1.0 + 0.04 * terrace).mix(WHITE, 0.07 * terrace)
    }

    /// Where a grid point lies: the corner of cell `x`, `y` with the least X and Z.
    fn point(&self, x: i32, y: i32) -> Vec3 {
        Vec3::new(x as f32 - self.width as f32 / 2.0, 0.0, y as f32 - self.height as f32 / 2.0)
    }
}
