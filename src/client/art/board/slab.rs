//! What surrounds the cells: a wooded rim, and the layers of earth beneath it.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Affine3A, Quat, Vec3};

use super::super::nature::{self, Chance};
use super::super::{Model, Shape};
use super::{BoardPlan, Detail};
use crate::client::art::Palette;

/// The width of the level part of the rim.
const RIM: f32 = 0.74;

/// A place on the edge of the cells, and the way out from it.
struct Post {
    place: Vec3,
    outward: Vec3,
}

pub(super) fn build(model: &mut Model, land: &BoardPlan, chance: &mut Chance) {
    let posts = outline(land);
    earth(model, land, &posts, chance);
    if land.detail > Detail::Bare {
        plant(model, land, &posts, chance);
    }
}

/// A post at every grid point round the edge, anticlockwise, fanning out at the corners.
fn outline(land: &BoardPlan) -> Vec<Post> {
    let (width, height) = (land.width, land.height);
    let corners = [(0, 0), (0, height), (width, height), (width, 0)].map(|(x, y)| land.point(x, y));
    let mut posts = Vec::new();
    for (side, length) in [height, width, height, width].into_iter().enumerate() {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let facing =
            |turn: f32| Quat::from_rotation_y((side as f32 + turn) * FRAC_PI_2) * Vec3::NEG_X;
        let along = (to - from).normalize();
        posts.extend(
            (0..=length).map(|i| Post { place: from + along * i as f32, outward: facing(0.0) }),
        );
        posts.extend([1.0, 2.0].map(|third| Post { place: to, outward: facing(third / 3.0) }));
    }
    posts
}

fn earth(model: &mut Model, land: &BoardPlan, posts: &[Post], chance: &mut Chance) {
    let palette = Palette::of(land.look);
    let [soil, clay, bedrock] = palette.strata;
    // A wide board needs a thicker slab to look like one.
    let thickness = (land.width.max(land.height) as f32 / 24.0).max(1.0);
    // Each band: its colour, then the reach, depth and roughness of its lower edge.
    let bands = [
        (palette.rim, RIM, 0.0, 0.0),
        (palette.rim.shade(1.06), 0.87, 0.1, 0.015),
        (palette.rim.shade(0.85), 0.86, 0.25, 0.04),
        (soil.shade(0.7), 0.76, 0.28, 0.02),
        (soil, 0.8, 0.7, 0.06),
        (clay, 0.81, 1.15, 0.08),
        (bedrock, 0.78, 1.8, 0.12),
        (bedrock.shade(0.75), 0.3, 2.3, 0.15),
    ];
    let mut upper: Vec<_> = posts.iter().map(|post| post.place).collect();
    for (color, reach, depth, roughness) in bands {
        let point = |post: &Post| {
            let drop = (depth + chance.between(-roughness, roughness)) * thickness;
            post.place + post.outward * (reach + chance.between(-roughness, roughness))
                - Vec3::Y * drop
        };
        let lower: Vec<_> = posts.iter().map(point).collect();
        model.add(color, Shape::loft(&[lower.clone(), upper]));
        upper = lower;
    }
}

/// Trees stay off the near edge, where they would hide the cells behind them.
fn plant(model: &mut Model, land: &BoardPlan, posts: &[Post], chance: &mut Chance) {
    let near_edge = land.point(0, land.height).z;
    for (post, along) in posts.iter().flat_map(|post| [(post, -0.25), (post, 0.25)]) {
        // Woods come in groves, with clearings between them.
        let density = 0.37 + 0.3 * (0.8 * post.place.x + 0.9 * post.place.z).cos();
        let (growth, size) = if post.place.z < near_edge && chance.happens(density) {
            (nature::tree(land.look, chance), chance.between(0.66, 1.2))
        } else if chance.happens(0.1) {
            (nature::rock(land.look, 5, 0.15, 0.15, chance), chance.between(0.6, 1.2))
        } else {
            (nature::sprig(land.look, chance), 1.0)
        };
        let along = post.outward.cross(Vec3::Y) * (along + chance.between(-0.15, 0.15));
        let place = post.place + post.outward * chance.between(0.42, 0.54) + along;
        let turn = Quat::from_rotation_y(chance.between(-0.7, 0.7));
        model.append(
            &growth,
            Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, place),
        );
    }
}
