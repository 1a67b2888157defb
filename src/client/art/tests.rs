//! The limits that the renderer and the camera rely on.

use std::collections::HashSet;

use bevy::math::{Affine3A, Vec3};

use super::*;
use crate::level::{EnemyModel, Tier, TowerModel};

const LOOKS: [Look; 3] = [Look::Meadow, Look::Desert, Look::Snow];
const GROUNDS: [Ground; 4] = [Ground::Grass, Ground::Paving, Ground::Rock, Ground::Water];

fn bounds(model: &Model) -> (Vec3, Vec3) {
    let points = || model.triangles().flatten();
    (points().fold(Vec3::INFINITY, Vec3::min), points().fold(Vec3::NEG_INFINITY, Vec3::max))
}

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

/// Every tower but the wall, at each tier.
fn turrets() -> impl Iterator<Item = (String, &'static towers::TowerParts)> {
    let models = TowerModel::ALL.iter().filter(|(_, model)| *model != TowerModel::Wall);
    models.flat_map(|&(name, model)| {
        [1, 2, 3].map(|tier| (format!("{name} {tier}"), tower(model, Tier(tier))))
    })
}

#[test]
fn towers_keep_to_their_cell_and_their_budget() {
    for (name, parts) in turrets() {
        let (low, high) = bounds(&parts.base);
        assert!(low.min_element() >= -0.5 && high.x.max(high.z) <= 0.5, "{name}");
        assert!(bounds(&parts.whole()).1.y < 1.12, "{name}");
        assert!(parts.whole().triangles().len() < 500, "{name}");
    }
}

#[test]
fn every_tower_and_tier_has_its_own_outline() {
    assert_all_differ_in_outline(turrets().map(|(name, parts)| (name, parts.whole())));
    let accents: HashSet<_> = TowerModel::ALL.iter().map(|it| accent(it.1).to_srgb8()).collect();
    assert_eq!(accents.len(), TowerModel::ALL.len());
}

#[test]
fn every_enemy_has_its_own_outline_and_stays_cheap() {
    assert_all_differ_in_outline(EnemyModel::ALL.iter().map(|it| (it.0.into(), enemy(it.1))));
    for &(name, model) in EnemyModel::ALL {
        let budget = if model == EnemyModel::Boss { 400 } else { 200 };
        assert!(enemy(model).triangles().len() < budget, "{name}");
    }
}

#[test]
fn ranks_past_the_last_get_the_last_model() {
    assert_eq!(tower(TowerModel::Gun, Tier(9)).whole(), tower(TowerModel::Gun, Tier(3)).whole());
    assert_eq!(keep(200, true), keep(3, true));
}

#[test]
fn a_wall_reaches_the_edge_of_its_cell_only_where_it_joins() {
    for bits in 0..16 {
        let joins = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let (low, high) = bounds(&wall(joins));
        assert_eq!([high.x, high.z, -low.x, -low.z].map(|reach| reach > 0.499), joins);
        assert!(wall(joins).triangles().len() < 120);
    }
}

#[test]
fn a_small_board_stays_cheap_whatever_it_is_made_of() {
    for (look, ground) in LOOKS.into_iter().flat_map(|look| GROUNDS.map(|ground| (look, ground))) {
        for every in [1, 2, 3, 4, 7] {
            let mix = |x, y| if (x + y) % every == 0 { ground } else { Ground::Grass };
            let triangles = board(look, 20, 20, mix).triangles().len();
            assert!(triangles < 15_000, "{look:?} {ground:?} 1 in {every}: {triangles}");
        }
    }
}

#[test]
fn the_largest_board_of_solid_rock_stays_within_budget() {
    assert!(board(Look::Meadow, 512, 512, |_, _| Ground::Rock).triangles().len() < 1_200_000);
}

#[test]
fn scenery_leaves_open_cells_and_the_near_edge_clear() {
    for look in LOOKS {
        let ground = |x, _| if x < 5 { Ground::Grass } else { Ground::Paving };
        let model = board(look, 12, 8, ground);
        assert_eq!(model, board(look, 12, 8, ground));
        for point in model.triangles().flatten() {
            assert!(point.x.abs() >= 6.0 || point.z.abs() >= 4.0 || point.y <= 0.061, "{point}");
            assert!(point.x.abs() >= 6.0 || point.z < 4.0 || point.y < 0.2, "{point}");
        }
    }
}

#[test]
fn blocks_and_gates_fill_their_extent_within_a_budget_at_any_size() {
    for size in [[3.0, 1.0, 1.0], [0.2, 2.0, 6.0], [500.0, 40.0, 300.0]].map(Vec3::from) {
        for model in [block(Look::Snow, size), gate(size)] {
            let (low, high) = bounds(&model);
            assert!((high - low).abs_diff_eq(size, 0.05), "{size} is built as {}", high - low);
            assert!(low.y.abs() < 1e-3 && model.triangles().len() < 2_500);
        }
    }
}

#[test]
fn a_portrait_fits_its_square_and_has_soft_edges() {
    let picture = portrait(&enemy(EnemyModel::Boss), 48);
    let alpha: Vec<_> = picture.chunks(4).map(|pixel| pixel[3]).collect();
    assert_eq!(alpha.len(), 48 * 48);
    assert!(alpha.chunks(48).all(|row| row[0] == 0 && row[47] == 0));
    assert_eq!(alpha[24 * 48 + 24], 255);
    assert!(alpha.iter().any(|alpha| (1..255).contains(alpha)));
    assert_eq!(portrait(&Model::default(), 4), [0; 64]);
}
