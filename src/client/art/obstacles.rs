//! The dress of a level's colliders: masonry, pillars, boulders and gates of any size.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Affine3A, Vec3};

use super::color::{GOLD, IRON, SOOT, TIMBER};
use super::nature::Chance;
use super::{Look, Model, Palette, Shape};

/// How many pieces of about `piece` fill `length`. Past `most`, the pieces grow instead.
fn pieces(length: f32, piece: f32, most: usize) -> usize {
    ((length / piece).round() as usize).clamp(1, most)
}

/// Builds with the longer side along X, and turns the result to fit `size`.
fn lengthwise(size: Vec3, build: impl FnOnce(Vec3) -> Model) -> Model {
    if size.x >= size.z {
        return build(size);
    }
    let mut turned = Model::default();
    turned.append(&build(Vec3::new(size.z, size.y, size.x)), Affine3A::from_rotation_y(FRAC_PI_2));
    turned
}

/// A wall or lintel of this full extent, in staggered courses under a coping.
pub fn block(look: Look, size: Vec3) -> Model {
    let palette = Palette::of(look);
    let mut chance = Chance::seeded(1);
    lengthwise(size, |size| {
        let joint = (size.min_element() * 0.1).min(0.035);
        let core = Shape::cuboid(size - Vec3::new(2.0 * joint, joint, 2.0 * joint));
        let mut wall = Model::default().with(palette.masonry.shade(0.62), core);
        let courses = pieces(size.y, 0.3, 5);
        let (stones, rows) = (pieces(size.x, 0.7, 12), pieces(size.z, 0.55, 3));
        let stone = size / Vec3::new(stones as f32, courses as f32, rows as f32);
        for (course, row) in (0..courses).flat_map(|course| (0..rows).map(move |row| (course, row)))
        {
            let coping = course + 1 == courses;
            let color = palette.masonry.mix(palette.rock_cap, if coping { 0.6 } else { 0.0 });
            let stagger = (course + row) % 2;
            let edge = |i: usize| ((i as f32 - stagger as f32 / 2.0) * stone.x).clamp(0.0, size.x);
            for index in 0..stones + stagger {
                let (from, to) = (edge(index), edge(index + 1));
                let extent = Vec3::new(to - from, stone.y, stone.z) - joint;
                let place = Vec3::new(
                    (from + to - size.x) / 2.0,
                    course as f32 * stone.y + joint,
                    (row as f32 + 0.5) * stone.z - size.z / 2.0,
                );
                wall.add(chance.vary(color), Shape::cuboid(extent).at(place));
            }
        }
        wall
    })
}

/// A column of stacked drums between a plinth and a capital.
pub fn pillar(look: Look, radius: f32, height: f32) -> Model {
    const SIDES: usize = 10;
    let palette = Palette::of(look);
    let mut chance = Chance::seeded(2);
    let (trim, shaft) = ((height * 0.16).min(0.2), radius * 0.82);
    let plinth = [(radius, 0.0), (radius, trim * 0.6), (shaft, trim)];
    let capital =
        [(shaft, height - trim), (radius, height - trim * 0.6), (radius, height - trim * 0.2)];
    let cap = [capital[2], (radius * 0.88, height)];
    let mut pillar = Model::default()
        .with(palette.masonry.shade(0.9), Shape::lathe(SIDES, &plinth))
        .with(palette.masonry, Shape::shell(SIDES, &capital))
        .with(palette.masonry.mix(palette.rock_cap, 0.6), Shape::lathe(SIDES, &cap));
    let drums = pieces(height, 0.35, 8);
    let rise = (height - 2.0 * trim) / drums as f32;
    for index in 0..drums {
        let drum = Shape::shell(
            SIDES,
            &[(shaft, 0.0), (shaft, rise * 0.88), (shaft * 0.93, rise * 0.94), (shaft, rise)],
        );
        pillar.add(chance.vary(palette.masonry), drum.raised(trim + rise * index as f32));
    }
    pillar.grounded(0.4)
}

/// A round boulder centred on the origin. A `clearable` one is split by veins of gold.
pub fn boulder(look: Look, radius: f32, clearable: bool) -> Model {
    const SIDES: usize = 7;
    let palette = Palette::of(look);
    let mut chance = Chance::seeded(u64::from(radius.to_bits()));
    let profile = [(0.0, -1.0), (0.72, -0.7), (0.97, -0.12), (0.86, 0.46), (0.5, 0.92), (0.0, 1.0)];
    let rings = chance.rough_rings(SIDES, &profile, 0.14);
    let sized = |shape: Shape| shape.scaled(Vec3::splat(radius));
    let rock = palette.rock.mix(SOOT, if clearable { 0.25 } else { 0.0 });
    let mut boulder = Model::default().with(rock, sized(Shape::loft(&rings[..5]))).with(
        if clearable { rock.shade(1.15) } else { palette.rock_cap },
        sized(Shape::loft(&rings[4..])),
    );
    if clearable {
        // Each vein runs down from the summit along the edges between facets.
        for start in [0, 2, 5] {
            let path = [(5, 0), (4, 0), (3, 0), (3, 1), (2, 1), (1, 1)]
                .map(|(ring, step)| rings[ring][(start + step) % SIDES].to_array());
            for leg in path.windows(2) {
                boulder.add(GOLD.glowing(0.7), sized(Shape::rod(4, leg[0], leg[1], [0.04, 0.04])));
            }
            boulder.add(GOLD.glowing(0.5), sized(Shape::gem(4, 0.11, 0.16).at(path[2])));
        }
    }
    boulder
}

/// A portcullis of this full extent: pointed timbers bound with iron.
pub fn gate(size: Vec3) -> Model {
    let mut chance = Chance::seeded(3);
    lengthwise(size, |size| {
        let mut gate = Model::default();
        let count = pieces(size.x, 0.27, 40);
        let pitch = size.x / count as f32;
        // A thick gate is two grilles, so that it still fills its collider.
        let depth = (size.z * 0.7).min(0.18);
        let faces: &[f32] = if size.z > 0.5 { &[-1.0, 1.0] } else { &[0.0] };
        for face in faces {
            let z = face * (size.z / 2.0 - depth * 0.7);
            for index in 0..count {
                let place = [(index as f32 + 0.5) * pitch - size.x / 2.0, 0.0, z];
                let fitted = |shape: Shape| shape.scaled([pitch * 0.68, size.y, depth]).at(place);
                gate.add(chance.vary(TIMBER.shade(1.15)), fitted(Shape::prism(4, 0.5, 0.84)));
                gate.add(
                    TIMBER.mix(GOLD, 0.4),
                    fitted(Shape::shell(4, &[(0.5, 0.84), (0.0, 1.0)])),
                );
            }
            for level in [0.2, 0.6] {
                let band = Shape::cuboid([size.x, size.y * 0.11, depth * 1.4]);
                gate.add(IRON, band.at([0.0, size.y * level, z]));
            }
        }
        let tie = Shape::cuboid([pitch * 0.5, size.y * 0.14, size.z]);
        gate.with(GOLD.shade(0.8), tie.at([(size.x - pitch) / 2.0, size.y * 0.585, 0.0]).mirrored())
    })
}
