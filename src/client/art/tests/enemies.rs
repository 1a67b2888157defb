//! The limits on enemies and their ranks.

use super::assert_all_differ_in_outline;
use crate::client::art::enemy;
use crate::level::{EnemyModel, Rank};

const BOSSES: [EnemyModel; 4] =
    [EnemyModel::Boss, EnemyModel::Breaker, EnemyModel::Widow, EnemyModel::Piper];

fn ranked() -> impl Iterator<Item = (String, EnemyModel, Rank)> {
    EnemyModel::ALL.iter().flat_map(|&(name, model)| {
        (0..=Rank::HIGHEST.0).map(move |rank| (format!("{name} {rank}"), model, Rank(rank)))
    })
}

#[test]
fn every_enemy_and_rank_has_its_own_outline() {
    assert_all_differ_in_outline(ranked().map(|(name, model, rank)| (name, enemy(model, rank))));
}

#[test]
fn enemies_stay_cheap_and_about_a_cell_wide() {
    for (name, model, rank) in ranked() {
        let budget = if BOSSES.contains(&model) { 400 } else { 200 };
        let (standard, figure) = (if rank == Rank(0) { 0 } else { 80 }, enemy(model, rank));
        assert!(figure.triangles().len() < budget + standard, "{name}");
        let (low, high) = figure.bounds();
        assert!(low.y > -0.05 && low.min_element() > -0.72 && high.x.max(high.z) < 0.72, "{name}");
    }
}

#[test]
fn the_named_bosses_stand_as_tall_as_the_first() {
    let [first, named @ ..] = BOSSES.map(|model| enemy(model, Rank(0)).bounds().1.y);
    assert!(named.iter().all(|&height| height >= first), "{named:?}");
}

#[test]
fn ranks_past_the_highest_look_like_the_highest() {
    assert_eq!(enemy(EnemyModel::Troll, Rank(200)), enemy(EnemyModel::Troll, Rank::HIGHEST));
}
