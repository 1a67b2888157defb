//! Format 1 of the catalog has no `model` or `role`. An entry gets those of its name, if there are
//! any, and otherwise the model that suits what it does.

use super::{EnemyModel, EnemySpec, TierSpec, TowerModel};

pub fn of_name<T: Copy>(name: &str, words: &[(&str, T)]) -> Option<T> {
    words.iter().find(|(word, _)| *word == name).map(|&(_, meaning)| meaning)
}

pub fn tower_model(name: &str, first: &TierSpec) -> TowerModel {
    of_name(name, TowerModel::ALL).unwrap_or(match first {
        it if it.weapon.is_none() => TowerModel::Beacon,
        it if it.beam.is_some() => TowerModel::Beam,
        it if it.ring.is_some() => TowerModel::Flame,
        it if it.chain.is_some() => TowerModel::Tesla,
        it if it.chill.is_some() => TowerModel::Frost,
        it if it.splash.is_some() => TowerModel::Mortar,
        it if it.shot.is_some() => TowerModel::Gun,
        _ => TowerModel::Sniper,
    })
}

pub fn enemy_model(enemy: &EnemySpec) -> EnemyModel {
    of_name(&enemy.name, EnemyModel::ALL).unwrap_or(match enemy {
        it if it.flies => EnemyModel::Flyer,
        it if it.vaults => EnemyModel::Vaulter,
        it if it.heal.is_some() => EnemyModel::Healer,
        it if it.split.is_some() => EnemyModel::Splitter,
        it if it.shield.is_some() => EnemyModel::Shielded,
        it if it.armour.is_some() => EnemyModel::Armoured,
        _ => EnemyModel::Walker,
    })
}
