//! Rocks, trees and flowers, no two alike.

use std::f32::consts::TAU;

use bevy::math::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::color::TIMBER;
use super::shape::ring;
use super::{Look, Model, Palette, Rgb, Shape};

/// The seeded source of every irregularity, so that a level always looks the same.
pub(super) struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn seeded(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    pub fn happens(&mut self, likelihood: f32) -> bool {
        self.between(0.0, 1.0) < likelihood
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, TAU)
    }

    /// A level offset of at most `reach` along each axis.
    pub fn nudge(&mut self, reach: f32) -> Vec3 {
        Vec3::new(self.between(-reach, reach), 0.0, self.between(-reach, reach))
    }

    /// A slightly lighter or darker colour.
    pub fn vary(&mut self, color: Rgb) -> Rgb {
        color.shade(self.between(0.93, 1.06))
    }

    /// The rings of a profile, each point pulled in and down by up to `roughness`.
    pub fn rough_rings(
        &mut self,
        sides: usize,
        profile: &[(f32, f32)],
        roughness: f32,
    ) -> Vec<Vec<Vec3>> {
        let mut dent = |point: Vec3| {
            let [inward, down] = [(); 2].map(|()| self.between(1.0 - roughness, 1.0));
            point * Vec3::new(inward, down, inward)
        };
        profile
            .iter()
            .map(|&(radius, y)| ring(sides, radius, y).into_iter().map(&mut dent).collect())
            .collect()
    }
}

/// A weathered stone standing on the origin, of `5 * sides` triangles.
pub(super) fn rock(
    look: Look,
    sides: usize,
    radius: f32,
    height: f32,
    chance: &mut Chance,
) -> Model {
    let palette = Palette::of(look);
    let profile = [(radius, 0.0), (radius * 0.98, height * 0.55), (radius * 0.62, height)];
    let mut rings = chance.rough_rings(sides, &profile, 0.22);
    rings.push(vec![Vec3::Y * height; sides]);
    let turn = chance.angle();
    Model::default()
        .with(chance.vary(palette.rock), Shape::loft(&rings[..3]).turned(turn))
        .with(chance.vary(palette.rock_cap), Shape::loft(&rings[2..]).turned(turn))
        .grounded(height * 0.7)
}

/// The landscape's tree, about one unit tall and within 0.36 of its trunk.
pub(super) fn tree(look: Look, chance: &mut Chance) -> Model {
    let palette = Palette::of(look);
    let pick = chance.between(0.0, 1.0);
    let leaves = chance.vary(palette.foliage[usize::from(pick > 0.45) + usize::from(pick > 0.85)]);
    let trunk = Model::default().with(TIMBER, Shape::shell(4, &[(0.06, 0.0), (0.04, 0.35)]));
    match look {
        Look::Meadow if pick < 0.25 => conifer(trunk, leaves, leaves.shade(1.12)),
        Look::Meadow => {
            let crown = [(0.0, 0.22), (0.26, 0.33), (0.32, 0.6), (0.21, 0.88), (0.0, 1.0)];
            trunk.with(leaves, Shape::loft(&chance.rough_rings(6, &crown, 0.13)))
        }
        Look::Desert => cactus(leaves, chance),
        Look::Snow => conifer(trunk, leaves, palette.rock_cap),
    }
    .grounded(0.6)
}

fn conifer(mut tree: Model, needles: Rgb, tips: Rgb) -> Model {
    for (radius, foot, top) in [(0.31, 0.16, 0.66), (0.235, 0.43, 0.9)] {
        tree.add(needles, Shape::cone(6, radius, top - foot).raised(foot));
    }
    tree.with(tips, Shape::shell(6, &[(0.245 * 0.66, 0.6), (0.1, 0.74)]))
        .with(tips, Shape::cone(6, 0.15, 0.36).raised(0.72))
}

fn cactus(skin: Rgb, chance: &mut Chance) -> Model {
    let limb = |radius, height| {
        Shape::shell(5, &[(radius * 0.85, 0.0), (radius, height - radius), (0.0, height)])
    };
    let mut cactus = Model::default().with(skin, limb(0.1, 0.88));
    for side in [-1.0, 1.0] {
        let y = chance.between(0.22, 0.46);
        let elbow = Shape::shell(4, &[(0.05, 0.0), (0.05, 0.24)]).rolled(-1.35 * side);
        cactus.add(skin, elbow.raised(y));
        cactus.add(skin, limb(0.065, 0.32).at([0.22 * side, y, 0.0]));
    }
    cactus
}

/// A tuft of grass or a few flowers, low enough to lie under a route.
pub(super) fn sprig(look: Look, chance: &mut Chance) -> Model {
    let palette = Palette::of(look);
    let mut sprig = Model::default();
    let flower = chance.happens(0.35).then(|| palette.flowers[usize::from(chance.happens(0.4))]);
    for _ in 0..3 {
        match flower {
            Some(petals) => sprig.add(
                petals,
                Shape::disc(4, 0.025).turned(chance.angle()).raised(0.02).at(chance.nudge(0.13)),
            ),
            None => sprig.add(
                palette.tuft,
                Shape::shell(3, &[(0.018, 0.0), (0.0, 0.06)]).at(chance.nudge(0.08)),
            ),
        }
    }
    sprig
}
