//! What a tower does where it stands. Firing, the forecast, the bots and the panels all ask here.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::Tower;
use crate::level::{Catalog, Feature, Poison, TierSpec, Weapon};
use crate::nav::{Cell, Relief, Size, Terrace};
use crate::sim::board::RouteShape;
use crate::sim::{Setup, cell_at, centre};

/// What a place adds to the tower that stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surroundings {
    /// The factor on damage from beacons. They do not add up: the best in reach counts.
    pub boost: f64,
    /// The extra range from beacons.
    pub range: f32,
    /// How many there are of the feature that its bonus is for, up to the most that count.
    pub features: u32,
}

/// A tier's numbers with its surroundings worked in.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
pub struct Stats {
    #[deref]
    spec: TierSpec,
    pub surroundings: Surroundings,
    /// The point that it fires from.
    pub origin: Vec2,
    /// That of the square that it fills.
    pub side: i32,
    pub terrace: Terrace,
    /// The extra range for each terrace that a target is below it.
    height_range: f32,
}

impl Stats {
    /// What a tower would do with no other tower and no route near it.
    pub fn alone(tower: &Tower, setup: &Setup) -> Self {
        Self {
            spec: *tower.spec(&setup.catalog),
            surroundings: Surroundings { boost: 1.0, range: 0.0, features: 0 },
            origin: tower.centre(&setup.catalog),
            side: setup.catalog[tower.kind].side,
            terrace: setup.level.relief.terrace(tower.at),
            height_range: setup.catalog.rules.height_range,
        }
    }

    /// The factor on damage from its bonus.
    pub fn bonus_factor(&self) -> f64 {
        1.0 + self.bonus.map_or(0.0, |bonus| bonus.damage * f64::from(self.surroundings.features))
    }

    /// Its range against a target on some terrace.
    pub fn range_over(&self, ground: Terrace) -> f32 {
        let extra = self.height_range * f32::from(self.terrace.above(ground));
        self.weapon.map_or(0.0, |weapon| weapon.range + extra)
    }

    /// Its range against the lowest ground.
    pub fn longest_range(&self) -> f32 {
        self.range_over(Terrace(0))
    }

    /// Whether it can strike a point.
    pub fn covers(&self, point: Vec2, relief: &Relief) -> bool {
        let Some(Weapon { min_range: near, range, .. }) = self.weapon else { return false };
        let offset = point - self.origin;
        let is_within = |far: f32| offset.length_squared() <= far * far;
        let is_below = || is_within(self.range_over(relief.terrace(cell_at(point))));
        (is_within(range) || (is_within(self.longest_range()) && is_below()))
            && offset.length_squared() >= near * near
            && self.beam.is_none_or(|beam| offset.abs().min_element() <= beam.width / 2.0)
    }

    /// The cells of the board whose centres it can strike, in reading order.
    pub fn cells_covered(&self, relief: &Relief) -> impl Iterator<Item = Cell> {
        let (first, last) =
            (self.origin - self.longest_range(), self.origin + self.longest_range());
        let (first, last) = (cell_at(first.max(Vec2::ZERO)), cell_at(last));
        let Size { width, height } = relief.size();
        let row = move |y| (first.x..=last.x.min(width - 1)).map(move |x| Cell::new(x, y));
        let square = (first.y..=last.y.min(height - 1)).flat_map(row);
        square.filter(|&cell| self.covers(centre(cell), relief))
    }

    fn multiply_damage(&mut self, factor: f64) {
        let TierSpec { weapon, poison, .. } = &mut self.spec;
        *weapon = weapon.map(|it| Weapon { damage: it.damage * factor, ..it });
        *poison = poison.map(|it| Poison { damage: it.damage * factor, ..it });
    }
}

/// All that a tower's stats depend on, beside the tower.
pub struct Place<'a> {
    pub setup: &'a Setup,
    pub tower_at: &'a dyn Fn(Cell) -> Option<Tower>,
    /// Asked for only by a tower whose bonus needs it.
    pub shape: &'a dyn Fn() -> &'a RouteShape,
}

impl Place<'_> {
    pub fn stats(&self, tower: &Tower) -> Stats {
        let (catalog, mut stats) = (&self.setup.catalog, Stats::alone(tower, self.setup));
        let Some(weapon) = &mut stats.spec.weapon else { return stats };
        for (cell, distance) in around(tower, catalog, catalog.longest_boost()) {
            let boost = (self.tower_at)(cell).and_then(|other| other.spec(catalog).boost);
            if let Some(boost) = boost.filter(|boost| distance <= boost.reach) {
                stats.surroundings.boost = stats.surroundings.boost.max(1.0 + boost.damage);
                stats.surroundings.range = stats.surroundings.range.max(boost.range);
            }
        }
        weapon.range += stats.surroundings.range;
        if let Some(bonus) = stats.bonus {
            stats.surroundings.features = self.count(bonus.feature, tower, &stats).min(bonus.most);
        }
        stats.multiply_damage(stats.surroundings.boost * stats.bonus_factor());
        stats
    }

    fn count(&self, feature: Feature, tower: &Tower, stats: &Stats) -> u32 {
        let (catalog, relief) = (&self.setup.catalog, &self.setup.level.relief);
        let touching = |is_wanted: &dyn Fn(&Tower) -> bool| {
            let others = around(tower, catalog, 1).filter_map(|(cell, _)| (self.tower_at)(cell));
            others.filter(is_wanted).map(|other| other.at).collect::<BTreeSet<_>>().len() as u32
        };
        let reach = stats.cells_covered(relief);
        match feature {
            Feature::Corners => (self.shape)().corners(reach),
            Feature::Straight => (self.shape)().longest_straight(reach),
            Feature::Passes => (self.shape)().returns(reach),
            Feature::Height => {
                let routes = reach.filter(|&cell| (self.shape)().crosses(cell));
                routes
                    .map(|cell| stats.terrace.above(relief.terrace(cell)))
                    .max()
                    .unwrap_or(0)
                    .into()
            }
            Feature::Neighbours => touching(&|other| other.spec(catalog).weapon.is_some()),
            Feature::Walls => touching(&|other| other.kind == catalog.wall()),
        }
    }
}

/// The cells within `reach` of a tower's square and outside it, each with its distance.
pub(super) fn around(
    tower: &Tower,
    catalog: &Catalog,
    reach: i32,
) -> impl Iterator<Item = (Cell, i32)> + use<> {
    let (at, last) = (tower.at, catalog[tower.kind].side - 1);
    let beyond = move |offset: i32| (-offset).max(offset - last);
    let square = Size::new(last + 1 + 2 * reach, last + 1 + 2 * reach).cells();
    (square.map(move |cell| (cell.x - reach, cell.y - reach)))
        .map(move |(dx, dy)| (at.offset(dx, dy), beyond(dx).max(beyond(dy))))
        .filter(|&(_, distance)| distance > 0)
}
