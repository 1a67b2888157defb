//! The terrain of a generated level: landmarks, the trails between them, ridges and lakes.
//!
//! It is shaped with enemies heading east along the longer side, and turned into place at the end.

use super::MapDice;
use crate::level::{Look, Map, Terrain};
use crate::nav::{Cell, Size};

pub struct Land {
    pub map: Map,
    /// Paving marks the cells that must stay walkable; the rest is grass.
    trails: Map,
}

impl Land {
    pub fn new(size: Size, look: Look, dice: &mut MapDice) -> Land {
        let upright = size.height > size.width || size.height == size.width && dice.one_in(3);
        let lying = if upright { Size::new(size.height, size.width) } else { size };
        let field = Map::from_fn(lying, |_| Terrain::Grass);
        let mut land = Land { map: field.clone(), trails: field };
        land.lay_course(dice);
        land.raise_ridges(dice);
        land.fill_lakes(look, dice);
        land.roughen_edges(dice);
        land.sweep_puddles();

        let reversed = dice.one_in(3);
        let origin = |cell: Cell| {
            let (x, y) = if upright { (cell.y, cell.x) } else { (cell.x, cell.y) };
            Cell::new(if reversed { lying.width - 1 - x } else { x }, y)
        };
        let turned =
            |map: &Map| Map::from_fn(size, |cell| map.get(origin(cell)).unwrap_or_default());
        Land { map: turned(&land.map), trails: turned(&land.trails) }
    }

    /// Whether everything within `radius` is grass that no trail needs.
    pub fn is_spare(&self, centre: Cell, radius: i32) -> bool {
        disc(centre, radius).all(|c| self.map.get(c) == Some(Terrain::Grass) && !self.on_trail(c))
    }

    fn on_trail(&self, cell: Cell) -> bool {
        self.trails.get(cell) == Some(Terrain::Paving)
    }

    /// The radius of a typical feature: larger on a larger board, but less than in proportion.
    fn scale(&self) -> i32 {
        (self.map.size().height.isqrt() / 2).max(1)
    }

    fn lay_course(&mut self, dice: &mut MapDice) {
        let Size { width, height } = self.map.size();
        let base = Cell::new(width - 2 - dice.roll(0, width / 16), dice.roll(2, height - 4));
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            self.map.set(base.offset(dx, dy), Terrain::Base);
        }

        let checkpoints = if height >= 12 { dice.pick(&[0, 0, 0, 0, 1, 2]) } else { 0 };
        let mut stops = Vec::new();
        for number in 1..=checkpoints {
            // On alternate sides, starting so that the last is across the board from the base.
            let south = (base.y < height / 2) == ((checkpoints - number) % 2 == 0);
            let inset = dice.roll(2, height / 4);
            let x = width * number / (checkpoints + 1) + dice.roll(-1, 1);
            let stop = Cell::new(x, if south { height - 1 - inset } else { inset });
            self.map.set(stop, Terrain::Checkpoint(number as u8));
            stops.push(stop);
        }
        stops.push(base);

        let spawns = dice.pick(&[1, 1, 2, 2, 3]).min(height / 6);
        let band = height / spawns;
        for place in 0..spawns {
            let spawn = Cell::new(0, place * band + dice.roll(1, band - 2));
            self.map.set(spawn, Terrain::Spawn);
            for x in 1..=dice.roll(0, width / 10).min(4) {
                self.map.set(spawn.offset(x, 0), Terrain::Paving);
            }
            self.lay_trail(spawn, stops[0], dice);
        }
        for leg in stops.windows(2) {
            self.lay_trail(leg[0], leg[1], dice);
        }
        if height >= 12 && dice.one_in(2) {
            self.pave_square(dice);
        }
    }

    /// Meanders east to `end` in side-by-side cells.
    fn lay_trail(&mut self, mut at: Cell, end: Cell, dice: &mut MapDice) {
        let (height, stride) = (self.map.size().height, 4 * self.scale() + 2);
        while at != end {
            let (x, bends) = (at.x + dice.roll(stride, 2 * stride), (end.x - at.x) / stride + 1);
            let y = at.y + (end.y - at.y) / bends + dice.roll(-stride, stride);
            let bend = if x + 3 < end.x { Cell::new(x, y.clamp(1, height - 2)) } else { end };
            line(at, bend).for_each(|cell| self.trails.set(cell, Terrain::Paving));
            at = bend;
        }
    }

    /// A patch that takes no towers, which the maze has to go around or put up with.
    fn pave_square(&mut self, dice: &mut MapDice) {
        let Size { width, height } = self.map.size();
        let corner = Cell::new(dice.roll(width / 4, width * 2 / 3), dice.roll(1, height * 2 / 3));
        let size = Size::new(dice.roll(2, 2 * self.scale()), dice.roll(2, 2 * self.scale()));
        for cell in size.cells() {
            self.cover(corner.offset(cell.x, cell.y), Terrain::Paving);
        }
    }

    /// Wandering lines of rock across the enemies' way.
    fn raise_ridges(&mut self, dice: &mut MapDice) {
        let (Size { width, height }, scale) = (self.map.size(), self.scale());
        let ridges = (width / (6 * scale + 4)).max(1) + i32::from(width >= 20 && dice.one_in(2));
        for ridge in 1..=ridges {
            let home = width * ridge / (ridges + 1) + dice.roll(-scale, scale);
            let (mut x, mut drift, mut thickness) = (home, 0, dice.roll(1, scale));
            let (mut rock_left, mut gap_left) = (dice.roll(2 * scale, 8 * scale), 0);
            for y in 0..height {
                if dice.one_in(3) {
                    drift = dice.roll(-1, 1);
                    thickness = (thickness + dice.roll(-1, 1)).clamp(1, scale);
                }
                let next = (x + drift).clamp(home - 2 * scale, home + 2 * scale);
                if gap_left > 0 {
                    gap_left -= 1;
                } else {
                    for x in x.min(next)..(x.max(next) + 1).max(next + thickness) {
                        self.raise(Cell::new(x, y));
                    }
                    rock_left -= 1;
                    if rock_left == 0 {
                        (rock_left, gap_left) =
                            (dice.roll(3 * scale, 8 * scale), dice.roll(2, 2 * scale));
                    }
                }
                x = next;
            }
        }
    }

    fn fill_lakes(&mut self, look: Look, dice: &mut MapDice) {
        let (size, scale) = (self.map.size(), self.scale());
        let cells_a_lake = scale * scale * if look == Look::Desert { 120 } else { 60 };
        for _ in 0..(size.area() as i32 / cells_a_lake).max(1) {
            let mut centre = Cell::new(dice.roll(2, size.width - 3), dice.roll(0, size.height - 1));
            for _ in 0..dice.roll(scale.min(2), 2 * scale.min(3) - 1) {
                let radius = dice.roll((scale + 1) / 2, scale);
                for cell in disc(centre, radius) {
                    if self.on_trail(cell) {
                        self.cover(cell, Terrain::Paving);
                    } else if !self.is_near_landmark(cell) {
                        self.cover(cell, Terrain::Water);
                    }
                }
                centre = centre.offset(dice.roll(-radius, radius), dice.roll(-radius, radius));
            }
        }
    }

    /// Outcrops along the long sides, so that the board is not a bare rectangle.
    fn roughen_edges(&mut self, dice: &mut MapDice) {
        let (Size { width, height }, scale) = (self.map.size(), self.scale());
        for _ in 0..width / (4 * scale + 2) {
            let centre = Cell::new(dice.roll(0, width - 1), dice.pick(&[-1, height]));
            disc(centre, dice.roll(1, scale)).for_each(|cell| self.raise(cell));
        }
    }

    /// Dries what other features have left of a lake where that is a single cell.
    fn sweep_puddles(&mut self) {
        for cell in self.map.cells_of(Terrain::Water).collect::<Vec<_>>() {
            if !cell.sides().iter().any(|&side| self.map.get(side) == Some(Terrain::Water)) {
                self.map.set(cell, Terrain::Grass);
            }
        }
    }

    /// Puts rock, but leaves a pass around a trail.
    fn raise(&mut self, cell: Cell) {
        let in_pass = self.on_trail(cell) || self.on_trail(cell.offset(0, 1));
        if !in_pass && !self.is_near_landmark(cell) {
            self.cover(cell, Terrain::Rock);
        }
    }

    fn cover(&mut self, cell: Cell, terrain: Terrain) {
        if self.map.get(cell) == Some(Terrain::Grass) {
            self.map.set(cell, terrain);
        }
    }

    fn is_near_landmark(&self, cell: Cell) -> bool {
        disc(cell, self.scale().min(2))
            .filter_map(|near| self.map.get(near))
            .any(|near| matches!(near, Terrain::Spawn | Terrain::Base | Terrain::Checkpoint(_)))
    }
}

/// The cells within about `radius` and a half of `centre`.
fn disc(centre: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    let square = Size::new(2 * radius + 1, 2 * radius + 1);
    square.cells().filter_map(move |cell| {
        let (dx, dy) = (cell.x - radius, cell.y - radius);
        (dx * dx + dy * dy <= radius * (radius + 1)).then_some(centre.offset(dx, dy))
    })
}

/// The straightest run of side-by-side cells from `from` to `to`, with both.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs() + dy.abs();
    (0..=steps).map(move |step| {
        let across = (step * dx.abs() + steps / 2) / steps.max(1);
        from.offset(across * dx.signum(), (step - across) * dy.signum())
    })
}
