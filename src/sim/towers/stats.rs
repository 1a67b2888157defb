//! What a tower does where it stands. Firing, the forecast, the bots and the panels all ask here.

use bevy::prelude::*;

use super::Tower;
use crate::level::{Catalog, TierSpec, Weapon};
use crate::nav::Cell;

/// What a place adds to whatever tower stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surroundings {
    /// The factor on damage. Beacons do not add up: the best in reach counts.
    pub boost: f64,
}

impl Surroundings {
    pub const PLAIN: Self = Self { boost: 1.0 };

    pub fn at(cell: Cell, catalog: &Catalog, tower_at: impl Fn(Cell) -> Option<Tower>) -> Self {
        let boosts = neighbourhood(cell, catalog).filter_map(|(other, distance)| {
            let boost = tower_at(other)?.spec(catalog).boost?;
            (distance <= boost.reach).then_some(boost.damage)
        });
        Self { boost: 1.0 + boosts.fold(0.0, f64::max) }
    }
}

/// The cells whose towers can bear on this one's, and on whose it can bear, with their distance.
pub(super) fn neighbourhood(
    cell: Cell,
    catalog: &Catalog,
) -> impl Iterator<Item = (Cell, i32)> + use<> {
    let tiers = catalog.towers.iter().flat_map(|tower| &tower.tiers);
    let reach = tiers.filter_map(|tier| Some(tier.boost?.reach)).max().unwrap_or(0);
    let around = (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)));
    around
        .filter(|&offset| offset != (0, 0))
        .map(move |(dx, dy)| (cell.offset(dx, dy), dx.abs().max(dy.abs())))
}

/// A tier's numbers with its surroundings worked in.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
pub struct Stats {
    #[deref]
    spec: TierSpec,
    pub surroundings: Surroundings,
}

impl Stats {
    pub fn new(tier: &TierSpec, surroundings: Surroundings) -> Self {
        let weapon = tier.weapon.map(|it| Weapon { damage: it.damage * surroundings.boost, ..it });
        Self { spec: TierSpec { weapon, ..*tier }, surroundings }
    }

    pub fn of(tower: &Tower, catalog: &Catalog, tower_at: impl Fn(Cell) -> Option<Tower>) -> Self {
        // Nothing bears on a tower that has no weapon, and most towers are walls.
        let tier = tower.spec(catalog);
        Self::new(
            tier,
            tier.weapon
                .map_or(Surroundings::PLAIN, |_| Surroundings::at(tower.at, catalog, tower_at)),
        )
    }

    /// What a tier would do with nothing around it.
    pub fn alone(tier: &TierSpec) -> Self {
        Self::new(tier, Surroundings::PLAIN)
    }

    /// Whether it can strike a point that lies `offset` from it.
    pub fn covers(&self, offset: Vec2) -> bool {
        self.weapon.is_some_and(|Weapon { min_range: near, range: far, .. }| {
            (near * near..=far * far).contains(&offset.length_squared())
                && self.beam.is_none_or(|beam| offset.abs().min_element() <= beam.width / 2.0)
        })
    }
}
