//! The relief of a generated level: cliffs across the enemies' way, ramps up them, and knolls.
//!
//! A cliff is kept only if every mark can still be reached by its ramps.

use super::MapDice;
use super::scenery::CLEARANCE;
use crate::level::{Heights, Map, Obstacle, Terrain};
use crate::nav::{Cell, Grid, Maze, Moves, Size, Terrace};

/// A board gets a cliff for each so many cells from the spawns to the base.
const CELLS_PER_CLIFF: i32 = 11;
/// The cells along a cliff from one ramp to the next, unless rock or water parts them.
const RAMP_SPACING: i32 = 7;

#[derive(Clone)]
pub struct Terraces {
    pub map: Map,
    pub heights: Heights,
    /// The cells that an obstacle may block.
    cluttered: Vec<Cell>,
}

impl Terraces {
    pub fn flat(map: Map, obstacles: &[Obstacle]) -> Self {
        let sites = obstacles.iter().map(|it| Cell::from(it.at.map(|at| at.round() as i32)));
        let mut land = Self {
            heights: Heights::from_fn(map.size(), |_| Terrace::default()),
            cluttered: sites.flat_map(|site| square(site, CLEARANCE)).collect(),
            map,
        };
        land.cluttered.sort_unstable();
        land
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.map.get(cell).is_some_and(|terrain| !terrain.is_solid())
            && self.cluttered.binary_search(&cell).is_err()
    }

    fn has_routes(&self) -> bool {
        let (relief, course) = (self.map.relief(Some(&self.heights)), self.map.course(Moves::Four));
        relief.is_level(&course.base)
            && Maze::new(Grid::on(relief, |cell| self.is_open(cell)), course)
                .lengths()
                .iter()
                .all(Option::is_some)
    }

    /// The land climbs towards the base, or where that is in the south away from it, so that no
    /// cliff turns its back on the camera.
    pub fn raise_cliffs(&mut self, dice: &mut MapDice) {
        let (Size { width, height }, course) = (self.map.size(), self.map.course(Moves::Four));
        let (spawn, base) = (course.spawns[0], course.base[0]);
        let runs_down = spawn.x > 0 && spawn.x < width - 1;
        let (length, breadth) = if runs_down { (height, width) } else { (width, height) };
        let cell = |along: i32, across: i32| match runs_down {
            true => Cell::new(across, height - 1 - along),
            false if base.x > spawn.x => Cell::new(along, across),
            false => Cell::new(width - 1 - along, across),
        };
        let cliffs = (length / CELLS_PER_CLIFF).min(Terrace::HIGHEST.0.into());
        for cliff in 1..=cliffs {
            let mut tried = self.clone();
            let (home, mut sway) = (length * cliff / (cliffs + 1), 0);
            let mut feet = Vec::new();
            for across in 0..breadth {
                if across % 3 == 0 {
                    sway = (sway + dice.roll(-1, 1)).clamp(-1, 1);
                }
                (home + sway..length).for_each(|along| tried.raise(cell(along, across)));
                feet.push(cell(home + sway - 1, across));
            }
            tried.lay_ramps(&feet, dice);
            if tried.has_routes() {
                *self = tried;
            }
        }
    }

    fn raise(&mut self, cell: Cell) {
        self.heights.set(cell, Terrace(self.heights.get(cell).unwrap_or_default().0 + 1));
    }

    /// Gives each open stretch along the foot of a cliff its ramps.
    fn lay_ramps(&mut self, feet: &[Cell], dice: &mut MapDice) {
        let (relief, mut ramps) = (self.map.relief(Some(&self.heights)), Vec::new());
        let can_climb = |&foot: &Cell| relief.sides_above(foot).any(|top| self.is_open(top));
        for stretch in feet.split(|foot| !self.is_open(*foot) || !can_climb(foot)) {
            for part in stretch.chunks(RAMP_SPACING as usize) {
                let mut fit = part.to_vec();
                fit.retain(|&foot| {
                    matches!(self.map.get(foot), Some(Terrain::Grass | Terrain::Paving))
                        && relief.sides_above(foot).count() == 1
                });
                ramps.extend((!fit.is_empty()).then(|| dice.pick(&fit)));
            }
        }
        ramps.into_iter().for_each(|ramp| self.map.set(ramp, Terrain::Ramp));
    }

    /// Small tables of high ground. Level grass all round each leaves every way open.
    pub fn raise_knolls(&mut self, dice: &mut MapDice) {
        let size = self.map.size();
        for _ in 0..size.area() / 40 {
            let at = Cell::new(dice.roll(0, size.width - 1), dice.roll(0, size.height - 1));
            let terrace = self.heights.get(at).filter(|&it| it < Terrace::HIGHEST);
            let is_lawn = |cell| {
                self.map.get(cell) == Some(Terrain::Grass)
                    && self.is_open(cell)
                    && self.heights.get(cell) == terrace
            };
            if square(at, 2).all(is_lawn) {
                Size::new(2, 2).cells().for_each(|it| self.raise(at.offset(it.x, it.y)));
            }
        }
    }
}

fn square(centre: Cell, reach: i32) -> impl Iterator<Item = Cell> {
    let cells = Size::new(2 * reach + 1, 2 * reach + 1).cells();
    cells.map(move |cell| centre.offset(cell.x - reach, cell.y - reach))
}
