//! The surface of one cell: turf, flagstones, rocks or water.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Affine3A, Quat, Vec3};

use super::super::color::WHITE;
use super::super::nature::{self, Chance};
use super::super::{Model, Paint, Rgb, Shape};
use super::{ACROSS, BoardPlan, CORNERS, Detail, Ground, WATER_DEPTH};
use crate::client::art::Palette;
use crate::nav::Cell;

pub(super) fn build(model: &mut Model, land: &BoardPlan, x: i32, y: i32, chance: &mut Chance) {
    let centre = land.point(x, y) + Vec3::new(0.5, land.level(Cell::new(x, y)), 0.5);
    let mut cell = Patch { model, land, x, y, centre, chance };
    match land.ground(x, y) {
        Ground::Grass => cell.grass(),
        Ground::Paving => cell.paving(),
        Ground::Rock => cell.rocks(),
        Ground::Water => cell.water(),
    }
}

struct Patch<'a> {
    model: &'a mut Model,
    land: &'a BoardPlan,
    x: i32,
    y: i32,
    centre: Vec3,
    chance: &'a mut Chance,
}

impl Patch<'_> {
    fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// The share of the light that reaches a grid point past the cliffs that stand over it.
    fn daylight(&self, x: i32, y: i32) -> f32 {
        let relief = &self.land.relief;
        let here = relief.terrace(self.cell());
        let is_over = |&(dx, dy): &(i32, i32)| relief.terrace(Cell::new(x - dx, y - dy)) > here;
        [1.0, 0.84, 0.78, 0.72, 0.72][CORNERS.into_iter().filter(is_over).count()]
    }

    /// Covers the cell with a face that takes its colours from the grid points at its corners.
    fn floor(&mut self, level: f32, color: impl Fn(i32, i32) -> Rgb) {
        let paints = CORNERS.map(|(dx, dy)| {
            let (x, y) = (self.x + dx, self.y + dy);
            self.land.toned(color(x, y), self.cell()).shade(self.daylight(x, y)).into()
        });
        let corners = self.land.corners(self.cell()).map(|corner| corner + Vec3::Y * level);
        self.model.add_quad(corners, paints);
    }

    fn place(&mut self, part: &Model, offset: Vec3) {
        self.model.append(part, Affine3A::from_translation(self.centre + offset));
    }

    fn turf(&mut self) {
        let (land, palette) = (self.land, Palette::of(self.land.look));
        let chequer = if (self.x + self.y) % 2 == 0 { 1.0 } else { 0.945 };
        self.floor(0.0, |x, y| {
            let shelter = 1.0 - 0.055 * land.meeting(x, y, Ground::Rock) as f32;
            palette.turf.mix(palette.sunlit_turf, patchiness(x, y)).shade(chequer * shelter)
        });
    }

    fn grass(&mut self) {
        self.turf();
        if self.land.detail >= Detail::Fine && self.chance.happens(0.24) {
            let (sprig, offset) =
                (nature::sprig(self.land.look, self.chance), self.chance.nudge(0.3));
            self.place(&sprig, offset);
        }
    }

    fn paving(&mut self) {
        let stone = Palette::of(self.land.look).paving;
        if self.land.detail < Detail::Fine {
            let stone = self.chance.vary(stone);
            return self.floor(0.0, |_, _| stone);
        }
        self.floor(0.0, |_, _| stone.shade(0.78));
        let light = CORNERS.map(|(dx, dy)| self.daylight(self.x + dx, self.y + dy) / 4.0);
        let stone = self.land.toned(stone, self.cell()).shade(light.iter().sum());
        // Two courses, each split at its own place, laid crosswise from cell to cell.
        let turn = FRAC_PI_2 * ((self.x + self.y) % 2) as f32;
        for z in [-0.25, 0.25] {
            let split = self.chance.between(-0.17, 0.17);
            for (from, to) in [(-0.5, split), (split, 0.5)] {
                let flag =
                    flagstone((to - from) / 2.0 - 0.02, 0.23).at([(from + to) / 2.0, 0.004, z]);
                self.model.add(self.chance.vary(stone), flag.turned(turn).at(self.centre));
            }
        }
    }

    fn rocks(&mut self) {
        let look = self.land.look;
        let height = self.chance.between(0.36, 0.58);
        if self.land.detail == Detail::Sketch {
            return self.floor(0.0, |_, _| Palette::of(look).rock);
        }
        if self.land.detail == Detail::Bare {
            let peak = Shape::shell(4, &[(0.5, 0.0), (0.0, height)]).at(self.centre);
            return self.model.add(self.chance.vary(Palette::of(look).rock), peak);
        }
        self.turf();
        if self.land.detail < Detail::Rich {
            let (sides, radius) =
                if self.land.detail == Detail::Fine { (6, 0.48) } else { (4, 0.42) };
            let rock = nature::rock(look, sides, radius, height, self.chance);
            return self.place(&rock, Vec3::ZERO);
        }
        let corner = FRAC_PI_2 * (self.chance.between(0.0, 4.0).floor() + 0.5);
        let aside = Quat::from_rotation_y(corner) * Vec3::X;
        let wooded = self.chance.happens(0.3);
        let (radius, height) = if wooded { (0.37, height * 0.62) } else { (0.45, height) };
        let rock = nature::rock(look, 6, radius, height, self.chance);
        self.place(&rock, aside * (radius - 0.5));
        let companion = if wooded {
            let mut sapling = Model::default();
            sapling
                .append(&nature::tree(look, self.chance), Affine3A::from_scale(Vec3::splat(0.6)));
            sapling
        } else {
            nature::rock(look, 5, 0.18, height * 0.48, self.chance)
        };
        self.place(&companion, aside * 0.38);
    }

    fn water(&mut self) {
        let (land, palette) = (self.land, Palette::of(self.land.look));
        let level = -land.water_depth();
        self.floor(level, |x, y| {
            let open = land.meeting(x, y, Ground::Water) == 4;
            let depth = if open { 1.0 - 0.3 * patchiness(x, y) } else { 0.2 };
            palette.shallows.mix(palette.deep_water, depth)
        });
        if land.detail <= Detail::Bare {
            return;
        }
        for (edge, (dx, dy)) in ACROSS.into_iter().enumerate() {
            if land.ground(self.x + dx, self.y + dy) != Ground::Water {
                self.bank(edge);
            }
        }
        if land.detail >= Detail::Fine && self.chance.happens(0.45) {
            let glint = Shape::disc(4, 0.5).scaled([self.chance.between(0.15, 0.32), 1.0, 0.035]);
            let place = self.centre + Vec3::Y * (level + 0.006) + self.chance.nudge(0.22);
            self.model.add(palette.shallows.mix(WHITE, 0.35).glowing(0.3), glint.at(place));
        }
    }

    /// The drop from the land to the water along one edge, with foam at its foot.
    fn bank(&mut self, edge: usize) {
        let palette = Palette::of(self.land.look);
        let corners = self.land.corners(self.cell());
        let (from, to) = (corners[edge], corners[(edge + 1) % 4]);
        let down = Vec3::NEG_Y * WATER_DEPTH;
        let [wet, dry] = [palette.strata[0], palette.strata[1]].map(Paint::from);
        self.model.add_quad([from, to, to + down, from + down], [dry, dry, wet, wet]);
        if self.land.detail >= Detail::Fine {
            let inward = self.centre - from.midpoint(to);
            let bulge = from.lerp(to, self.chance.between(0.3, 0.7));
            let bulge = bulge + inward * self.chance.between(0.14, 0.26);
            let foam = Shape::polygon(&[from, to, to + inward * 0.12, bulge, from + inward * 0.12]);
            self.model.add(palette.shallows.mix(WHITE, 0.6), foam.raised(0.006 - WATER_DEPTH));
        }
    }
}

/// A flat stone with two of its corners chipped.
fn flagstone(x: f32, z: f32) -> Shape {
    const CHIP: f32 = 0.055;
    let outline = [(-x, -z), (-x, z - CHIP), (CHIP - x, z), (x, z), (x, CHIP - z), (x - CHIP, -z)];
    Shape::polygon(&outline.map(|(x, z)| Vec3::new(x, 0.0, z)))
}

/// Broad, soft patches from 0 to 1, which keep a large field from looking tiled.
fn patchiness(x: i32, y: i32) -> f32 {
    let (x, y) = (x as f32, y as f32);
    0.5 + 0.27 * (0.43 * x + 1.7 * (0.29 * y).sin()).sin() + 0.23 * (0.51 * y - 0.17 * x).cos()
}
