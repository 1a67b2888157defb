//! The creatures. Each is dark and saturated, with a bright feature that reads from above.

mod beasts;
mod bosses;
mod ranks;
mod troops;

use super::{Model, Paint, Rgb, Shape};
use crate::level::{EnemyModel, Rank};

const BONE: Rgb = Rgb::hex(0xf0dfb8);
const AMBER: Rgb = Rgb::hex(0xffe04a);

/// An enemy standing on the origin. Ranks past the highest look like the highest.
pub fn enemy(model: EnemyModel, rank: Rank) -> Model {
    let body = match model {
        EnemyModel::Walker => troops::walker(),
        EnemyModel::Runner => troops::runner(),
        EnemyModel::Swarm => troops::swarm(),
        EnemyModel::Armoured => troops::armoured(),
        EnemyModel::Shielded => troops::shielded(),
        EnemyModel::Healer => troops::healer(),
        EnemyModel::Splitter => troops::splitter(),
        EnemyModel::Flyer => troops::flyer(),
        EnemyModel::Vaulter => troops::vaulter(),
        EnemyModel::Charger => beasts::charger(),
        EnemyModel::Troll => beasts::troll(),
        EnemyModel::Drake => beasts::drake(),
        EnemyModel::Boss => bosses::boss(),
        EnemyModel::Breaker => bosses::breaker(),
        EnemyModel::Widow => bosses::widow(),
        EnemyModel::Piper => bosses::piper(),
    };
    ranks::promoted(body, rank).grounded(0.25)
}

fn shine(color: Rgb) -> Paint {
    color.glowing(1.0)
}

/// Two eyes slanted into a scowl, given the place of the right one.
fn eyes(size: f32, place: [f32; 3]) -> Shape {
    Shape::gem(4, size, size * 0.95).scaled([1.0, 1.0, 0.7]).rolled(0.4).at(place).mirrored()
}

fn spike(from: [f32; 3], to: [f32; 3], radius: f32) -> Shape {
    Shape::rod(4, from, to, [radius, 0.0])
}

/// Two feet, given the place of the right one.
fn feet(size: f32, place: [f32; 3]) -> Shape {
    let foot = Shape::shell(4, &[(size, 0.0), (size * 0.55, size * 1.7)]);
    foot.scaled([1.0, 1.0, 1.4]).at(place).mirrored()
}
