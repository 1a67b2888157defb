//! Levels and the catalog of towers and enemies: their files, and what is wrong with one.
//!
//! Nothing here knows the engine. Whether a level has a route depends on its colliders, so the
//! simulation decides that and comes back to [`Level::fault_at`] to say where.

mod built_in;
mod catalog;
mod challenge;
mod document;
mod draft;
mod endless;
mod fault;
mod file;
mod generator;
mod map;
mod obstacle;
mod rows;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod typos;
mod units;
mod wave;

pub use built_in::{BuiltIn, LevelKind, built_in_levels};
pub use catalog::{
    Beam, Bonus, Boost, BranchSpec, Catalog, Chain, Charge, Chill, EnemyModel, EnemyRole,
    EnemySpec, Feature, Heal, Poison, RankSpec, Ring, Rules, Shield, Shot, Silence, Splash, Split,
    TierSpec, TowerModel, TowerRole, TowerSpec, Tunnel, Weapon,
};
pub use challenge::Challenge;
pub use draft::Draft;
pub use fault::Fault;
pub use file::{Level, LevelId, Look, Spans};
pub use generator::{generate, generate_flat};
pub use map::{Heights, Map, Terrain};
pub use obstacle::{Obstacle, Role, Shape};
pub use source::{Source, Span};
pub use units::{Branch, EnemyKind, Gold, Grade, Lives, Points, Rank, Ticks, Tier, TowerKind};
pub use wave::{Group, Wave};

/// A fingerprint of `value` that is the same on every platform.
fn digest(value: &impl serde::Serialize) -> u64 {
    // Only maps with keys that are not text fail to serialize, and there are none here.
    xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(value).unwrap_or_default())
}
