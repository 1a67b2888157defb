//! The limits on towers and walls.

use std::collections::HashSet;

use super::assert_all_differ_in_outline;
use crate::client::art::{accent, height, side, tower, wall};
use crate::level::{Branch, Grade, Tier, TowerModel};

fn branch(number: u8) -> Grade {
    Grade { tier: Tier(4), branch: Some(Branch(number)) }
}

/// Every tower but the wall, in each of its forms.
fn turrets() -> impl Iterator<Item = (String, TowerModel, Grade)> {
    let tiers = [1, 2, 3].map(|tier| Grade::plain(Tier(tier)));
    let models = TowerModel::ALL.iter().filter(|(_, model)| *model != TowerModel::Wall);
    models.flat_map(move |&(name, model)| {
        let grades = tiers.into_iter().chain([0, 1].map(branch));
        grades.map(move |grade| (format!("{name} {grade:?}"), model, grade))
    })
}

#[test]
fn towers_keep_to_their_cells_and_their_budget() {
    for (name, model, grade) in turrets() {
        let (parts, half) = (tower(model, grade), side(model) / 2.0);
        let (low, high) = parts.base.bounds();
        assert!(low.min_element() >= -half && high.x.max(high.z) <= half, "{name}");
        assert!(high.x.min(high.z) > 0.9 * half, "{name}");

        let (is_large, top) = (side(model) > 1.0, parts.whole().bounds().1.y);
        assert!(top < if is_large || grade.branch.is_some() { 1.3 } else { 1.12 }, "{name}: {top}");
        assert!((height(model, grade) - top).abs() < 1e-4, "{name}");
        assert!(parts.whole().triangles().len() < if is_large { 600 } else { 500 }, "{name}");
    }
}

#[test]
fn every_tower_tier_and_branch_has_its_own_outline() {
    let wholes = turrets().map(|(name, model, grade)| (name, tower(model, grade).whole()));
    assert_all_differ_in_outline(wholes);
    let accents: HashSet<_> = TowerModel::ALL.iter().map(|it| accent(it.1).to_srgb8()).collect();
    assert_eq!(accents.len(), TowerModel::ALL.len());
}

#[test]
fn every_final_form_is_known_by_its_head_alone() {
    let finals = turrets().filter(|(_, _, grade)| grade.branch.is_some());
    let heads = finals.map(|(name, model, grade)| (name, tower(model, grade).head.clone()));
    assert_all_differ_in_outline(heads);
}

#[test]
fn tiers_and_branches_past_the_last_look_like_the_last() {
    let gun = |grade| tower(TowerModel::Gun, grade).whole();
    assert_eq!(gun(Grade::plain(Tier(9))), gun(Grade::plain(Tier(3))));
    assert_eq!(gun(branch(9)), gun(branch(1)));
    assert_eq!(gun(Grade { tier: Tier(2), ..branch(0) }), gun(branch(0)));
}

#[test]
fn a_wall_reaches_the_edge_of_its_cell_only_where_it_joins() {
    for bits in 0..16 {
        let joins = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let (low, high) = wall(joins).bounds();
        assert_eq!([high.x, high.z, -low.x, -low.z].map(|reach| reach > 0.499), joins);
        assert!(wall(joins).triangles().len() < 120);
    }
}
