//! The drop from a cell to a lower neighbour: layered rock under a lip of turf, or a waterfall.

use bevy::math::Vec3;

use super::{ACROSS, BoardPlan, Detail, Ground};
use crate::client::art::color::{SOOT, WHITE};
use crate::client::art::nature::Chance;
use crate::client::art::{Model, Paint, Palette, Rgb, Shape};
use crate::nav::{Cell, Relief};
use crate::sim::TERRACE_HEIGHT;

/// How far the lip lies above the ground, which is just clear of the flagstones.
const LIFT: f32 = 0.009;

/// The edges of a cell that are cliffs, each with the cell at its foot.
fn drops(relief: &Relief, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
    let sides = ACROSS.into_iter().map(move |(dx, dy)| cell.offset(dx, dy)).enumerate();
    sides.filter(move |&(_, low)| {
        relief.terrace(low) < relief.terrace(cell) && relief.top_of_ramp(low) != Some(cell)
    })
}

/// The most triangles that a cell's cliffs take.
pub(super) fn cost(detail: Detail, relief: &Relief, cell: Cell) -> usize {
    let cliff = |(_, low)| {
        let layers = usize::from(relief.terrace(cell).above(relief.terrace(low)));
        match detail {
            Detail::Sketch => 2,
            Detail::Bare => 4,
            Detail::Plain => 10 + 6 * layers,
            Detail::Fine | Detail::Rich => 16 + 12 * layers,
        }
    };
    drops(relief, cell).map(cliff).sum()
}

pub(super) fn build(model: &mut Model, land: &BoardPlan, cell: Cell) {
    for (edge, low) in drops(&land.relief, cell) {
        let corners = land.corners(cell);
        let cliff = Cliff { land, cell, low, edge, ends: [corners[edge], corners[(edge + 1) % 4]] };
        if [cell, low].iter().all(|it| land.ground(it.x, it.y) == Ground::Water) {
            cliff.waterfall(model);
        } else {
            cliff.rock(model);
        }
    }
}

/// A line along a cliff: how far it stands out, how far it hangs below its terrace, and how much
/// it wanders from both.
type Seam = [f32; 3];

struct Cliff<'a> {
    land: &'a BoardPlan,
    cell: Cell,
    low: Cell,
    edge: usize,
    /// The ends of its top edge, left then right as seen from below.
    ends: [Vec3; 2],
}

impl Cliff<'_> {
    fn outward(&self) -> Vec3 {
        let (dx, dy) = ACROSS[self.edge];
        Vec3::new(dx as f32, 0.0, dy as f32)
    }

    /// The plain upright face, sunk by `depth`.
    fn face(&self, model: &mut Model, depth: f32, colors: [Rgb; 2]) {
        let [left, right] = self.ends.map(|end| end - Vec3::Y * depth);
        let foot = self.land.level(self.low) - depth;
        let [top, bottom] = colors.map(Paint::from);
        let corners = [left, left.with_y(foot), right.with_y(foot), right];
        model.add_quad(corners, [top, bottom, bottom, top]);
    }

    fn waterfall(&self, model: &mut Model) {
        let water = Palette::of(self.land.look).shallows;
        self.face(model, self.land.water_depth(), [water.mix(WHITE, 0.2), water.mix(WHITE, 0.85)]);
    }

    fn rock(&self, model: &mut Model) {
        let (land, palette) = (self.land, Palette::of(self.land.look));
        let [soil, clay, bedrock] = palette.strata;
        // Whatever stands out from this face, it leaves no crack to see through.
        self.face(model, 0.0, [clay, bedrock.shade(0.7)]);
        if land.detail == Detail::Sketch {
            return;
        }
        let [top, bottom] = [self.cell, self.low].map(|cell| land.relief.terrace(cell).0);
        let is_ramp = |cell| land.relief.footing(cell).is_ramp;
        // Nothing may overhang a ramp.
        let is_layered = land.detail > Detail::Bare && !is_ramp(self.low);
        if !is_ramp(self.cell) {
            // A pale line beside a dark one marks the edge even where the face is out of sight.
            let pale = land.toned(palette.sunlit_turf, self.cell).mix(WHITE, 0.34);
            let dark = palette.rim.mix(SOOT, 0.35);
            let (inner, brink) = ([-0.13, -LIFT, 0.06], [-0.02, -LIFT, 0.0]);
            let edge = [0.0, -LIFT, 0.0];
            if is_layered {
                let turf = [(dark, [0.05, 0.0, 0.02]), (palette.rim, [0.045, 0.1, 0.035])];
                self.bands(model, top, inner, &[(pale, brink), turf[0], turf[1]]);
            } else if land.detail > Detail::Bare {
                self.bands(model, top, inner, &[(pale, [-0.05, -LIFT, 0.0]), (dark, edge)]);
            } else {
                self.bands(model, top, inner, &[(dark, edge)]);
            }
        }
        if !is_layered {
            return;
        }
        for terrace in bottom + 1..=top {
            let layers = [
                (soil, [0.03, 0.21, 0.035]),
                (clay, [0.045, 0.35, 0.04]),
                (bedrock, [0.07, TERRACE_HEIGHT, 0.0]),
            ];
            self.bands(model, terrace, [0.005, 0.0, 0.0], &layers);
        }
        if !land.relief.size().contains(self.low) {
            self.shade_rim(model);
        }
    }

    /// Strips of colour below a seam, each down to a seam of its own.
    fn bands(&self, model: &mut Model, terrace: u8, first: Seam, bands: &[(Rgb, Seam)]) {
        let mut upper = self.seam(terrace, first);
        for &(color, seam) in bands {
            let lower = self.seam(terrace, seam);
            for (low, high) in lower.array_windows().zip(upper.array_windows()) {
                let ([a, b], [d, c]) = (*low, *high);
                model.add(color, Shape::polygon(&[a, b, c, d]));
            }
            upper = lower;
        }
    }

    /// The points of a seam, whose ends meet those of the next cliffs round the same terrace.
    fn seam(&self, terrace: u8, [reach, depth, roughness]: Seam) -> Vec<Vec3> {
        let (relief, outward) = (&self.land.relief, self.outward());
        let point = |place: Vec3, way: Vec3| {
            // Seeded by the place, so that two cliffs agree on the end that they share.
            let key = [place.x * 2.0, place.z * 2.0, f32::from(terrace) + depth * 100.0];
            let seed = key.iter().fold(0_i64, |seed, &part| seed * 4099 + part.round() as i64);
            let mut chance = Chance::seeded(seed.cast_unsigned());
            let [out, down] = [0.6, 1.0].map(|share| chance.between(-share, share) * roughness);
            let height =
                f32::from(terrace) * TERRACE_HEIGHT - depth - down * (depth * 10.0).clamp(0.0, 1.0);
            place.with_y(height) + way * (reach + out)
        };
        let [left, right] = [(0, 3), (1, 1)].map(|(end, turn)| {
            let (dx, dy) = ACROSS[(self.edge + turn) % 4];
            let is_high = |cell: Cell| relief.terrace(cell.offset(dx, dy)).0 >= terrace;
            let mitre = match (is_high(self.cell), is_high(self.low)) {
                (false, _) => 1.0,
                (true, true) => -1.0,
                (true, false) => 0.0,
            };
            point(self.ends[end], outward + Vec3::new(dx as f32, 0.0, dy as f32) * mitre)
        });
        if self.land.detail < Detail::Fine {
            return vec![left, right];
        }
        vec![left, point(self.ends[0].midpoint(self.ends[1]), outward), right]
    }

    /// Cells darken their own corners under a cliff, but the rim is one strip and cannot.
    fn shade_rim(&self, model: &mut Model) {
        let rim = Palette::of(self.land.look).rim;
        let [left, right] = self.ends.map(|end| end.with_y(0.004));
        let (out, [dark, light]) = (self.outward() * 0.4, [rim.shade(0.7), rim].map(Paint::from));
        model.add_quad([left, left + out, right + out, right], [dark, light, light, dark]);
    }
}
