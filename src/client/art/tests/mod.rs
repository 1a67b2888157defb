//! The limits that the renderer and the camera rely on.

mod boards;
mod enemies;
mod towers;

use bevy::math::{Affine3A, Vec3};

use super::*;
use crate::level::{EnemyModel, Rank};

/// Positive only if the faces of a closed model point outwards.
fn volume(model: &Model) -> f32 {
    model.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn silhouette(model: &Model) -> Vec<bool> {
    portrait(model, 30).chunks(4).map(|pixel| pixel[3] > 127).collect()
}

fn assert_all_differ_in_outline(models: impl Iterator<Item = (String, Model)>) {
    let outlines: Vec<_> = models.map(|(name, model)| (name, silhouette(&model))).collect();
    for (index, (name, outline)) in outlines.iter().enumerate() {
        for (other, other_outline) in &outlines[..index] {
            let differing = outline.iter().zip(other_outline).filter(|(a, b)| a != b).count();
            assert!(differing >= 12, "{name} and {other} differ in {differing} pixels");
        }
    }
}

#[test]
fn solids_face_outwards_even_when_reflected() {
    let brick = Model::default().with(Rgb::hex(0), Shape::cuboid([1.0, 2.0, 3.0]).mirrored());
    let mut reflection = Model::default();
    reflection.append(&brick, Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0)));
    assert!((volume(&brick) - 12.0).abs() < 1e-3);
    assert!((volume(&reflection) - 12.0).abs() < 1e-3);
}

#[test]
fn colours_survive_the_trip_through_linear_light() {
    let linear = Rgb::hex(0x0580ff).to_linear();
    assert!((linear[1] - 0.2159).abs() < 1e-3);
    assert_eq!(Rgb::from_linear(linear).to_srgb8(), [0x05, 0x80, 0xff]);
}

#[test]
fn damage_past_a_ruin_looks_like_a_ruin() {
    assert_eq!(keep(200, true), keep(3, true));
}

#[test]
fn rubble_and_burrows_lie_low_in_their_cell() {
    for (model, height) in [(rubble(), 0.15), (burrow(), 0.2)] {
        let (low, high) = model.bounds();
        assert!(low.min_element() >= -0.5 && high.max_element() <= 0.5, "{low} to {high}");
        assert!(high.y < height && model.triangles().len() < 160, "{}", high.y);
    }
}

#[test]
fn blocks_and_gates_fill_their_extent_within_a_budget_at_any_size() {
    for size in [[3.0, 1.0, 1.0], [0.2, 2.0, 6.0], [500.0, 40.0, 300.0]].map(Vec3::from) {
        for model in [block(Look::Snow, size), gate(size)] {
            let (low, high) = model.bounds();
            assert!((high - low).abs_diff_eq(size, 0.05), "{size} is built as {}", high - low);
            assert!(low.y.abs() < 1e-3 && model.triangles().len() < 2_500);
        }
    }
}

#[test]
fn a_portrait_fits_its_square_and_has_soft_edges() {
    let picture = portrait(&enemy(EnemyModel::Boss, Rank(0)), 48);
    let alpha: Vec<_> = picture.chunks(4).map(|pixel| pixel[3]).collect();
    assert_eq!(alpha.len(), 48 * 48);
    assert!(alpha.chunks(48).all(|row| row[0] == 0 && row[47] == 0));
    assert_eq!(alpha[24 * 48 + 24], 255);
    assert!(alpha.iter().any(|alpha| (1..255).contains(alpha)));
    assert_eq!(portrait(&Model::default(), 4), [0; 64]);
}
