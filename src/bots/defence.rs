//! An estimate of how well the towers hold each route against each foe, and of what one more
//! tower or tier would change.

use std::collections::BTreeMap;

use bevy::math::Vec2;

use super::lanes::{sample, vaulted};
use super::outlook::{self, Cover, Foe, Way};
use crate::level::Catalog;
use crate::nav::{Cell, Route};
use crate::sim::{Game, Stats, Surroundings, Threat, Tower, centre};

/// A typical file of enemies, in cells. A route that comes back sooner finds the tower still busy.
const FILE: f64 = 20.0;
/// The share of the enemies in its range that a tower keeps chilled.
const CHILLED: f64 = 0.6;
/// Towers are taken to deal at least this share of an enemy's toughness, to keep the risk finite.
const FLOOR: f64 = 0.3;

/// A route or an air lane, in steps of about one cell.
struct Lane {
    way: Way,
    steps: Vec<LanePiece>,
    /// The sum of its steps' fire.
    fire: f64,
}

struct LanePiece {
    at: Vec2,
    length: f64,
    /// How much longer than usual enemies take over it.
    linger: f64,
    /// The damage a second that the towers can aim at it.
    fire: f64,
}

/// One foe on one lane.
struct Front {
    lane: usize,
    foe: Foe,
    damage: f64,
}

pub struct Defence<'a> {
    catalog: &'a Catalog,
    towers: BTreeMap<Cell, Tower>,
    lanes: Vec<Lane>,
    fronts: Vec<Front>,
    /// For each armed tower, its boost and what it deals on each front.
    shares: BTreeMap<Cell, (f64, Vec<f64>)>,
}

impl<'a> Defence<'a> {
    pub fn new(game: &'a Game, routes: &[Route]) -> Self {
        let catalog = &*game.setup().catalog;
        let towers: BTreeMap<_, _> = game.towers().map(|tower| (tower.at, tower)).collect();
        let (foes, threat) = (outlook::foes(game), game.what_if().threat());
        let chillers: Vec<_> = towers
            .values()
            .map(|it| (it.at, Stats::alone(it.spec(catalog))))
            .filter(|it| it.1.chill.is_some())
            .collect();
        let mut lanes = Vec::new();
        for way in [Way::Foot, Way::Vault, Way::Air] {
            if foes.iter().any(|foe| foe.way == way) {
                let paths = match way {
                    Way::Foot => routes.iter().map(|route| route.cells.clone()).collect(),
                    Way::Vault => vaulted(game, routes).into_iter().map(|it| it.cells).collect(),
                    Way::Air => sample(game.board().air_lanes()),
                };
                lanes.extend(paths.iter().map(|path| Lane::new(path, way, &threat, &chillers)));
            }
        }
        let fronts = lanes.iter().enumerate().flat_map(|(index, lane)| {
            let users = foes.iter().filter(|foe| foe.way == lane.way);
            users.map(move |&foe| Front { lane: index, foe, damage: FLOOR * foe.toughness })
        });
        let fronts = fronts.collect();
        let mut defence = Self { catalog, towers, lanes, fronts, shares: BTreeMap::new() };
        for tower in defence.towers.values().filter(|tower| tower.spec(catalog).weapon.is_some()) {
            let stats = Stats::new(tower.spec(catalog), defence.surroundings(tower.at));
            let dealt = defence.dealt(tower.at, &stats);
            defence.fronts.iter_mut().zip(&dealt).for_each(|(front, more)| front.damage += more);
            defence.shares.insert(tower.at, (stats.surroundings.boost, dealt));
        }
        defence
    }

    pub fn surroundings(&self, cell: Cell) -> Surroundings {
        Surroundings::at(cell, self.catalog, |cell| self.towers.get(&cell).copied())
    }

    /// How much less risk there would be with this tier on `cell`, in place of what stands there.
    pub fn relief(&self, cell: Cell, stats: &Stats) -> f64 {
        let mut extra = self.dealt(cell, stats);
        let mut add = |dealt: &[f64], factor: f64| {
            extra.iter_mut().zip(dealt).for_each(|(extra, dealt)| *extra += dealt * factor);
        };
        if let Some((_, replaced)) = self.shares.get(&cell) {
            add(replaced, -1.0);
        }
        if let Some(beacon) = stats.boost {
            for (at, (boost, dealt)) in &self.shares {
                if (1..=beacon.reach).contains(&(at.x - cell.x).abs().max((at.y - cell.y).abs())) {
                    add(dealt, ((1.0 + beacon.damage) / boost - 1.0).max(0.0));
                }
            }
        }
        if stats.chill.is_some() {
            let delays: Vec<_> = self.lanes.iter().map(|lane| lane.delay(cell, stats)).collect();
            add(&self.fronts.iter().map(|it| it.damage * delays[it.lane]).collect::<Vec<_>>(), 1.0);
        }
        let fronts = self.fronts.iter().zip(extra);
        fronts.map(|(front, extra)| front.risk(0.0) - front.risk(extra)).sum()
    }

    fn dealt(&self, cell: Cell, stats: &Stats) -> Vec<f64> {
        let covers: Vec<_> = self.lanes.iter().map(|lane| lane.cover(cell, stats)).collect();
        self.fronts.iter().map(|it| it.foe.damage_from(stats, covers[it.lane])).collect()
    }
}

impl Front {
    /// Squared, so that the front nearest to giving way gets the gold.
    fn risk(&self, extra_damage: f64) -> f64 {
        let strain = self.foe.toughness / (self.damage + extra_damage);
        self.foe.weight * strain * strain
    }
}

impl Lane {
    fn new(corners: &[Cell], way: Way, threat: &Threat, chillers: &[(Cell, Stats)]) -> Self {
        let mut steps = Vec::new();
        for pair in corners.windows(2) {
            let (from, to) = (centre(pair[0]), centre(pair[1]));
            let count = from.distance(to).round();
            for step in 1..=count as u32 {
                let at = from.lerp(to, step as f32 / count);
                let cell = Cell::new(at.x.round() as i32, at.y.round() as i32);
                let lingers =
                    chillers.iter().map(|(tower, stats)| linger(stats, at - centre(*tower)));
                steps.push(LanePiece {
                    at,
                    length: f64::from(from.distance(to) / count),
                    linger: lingers.fold(1.0, f64::max),
                    fire: f64::from(threat.damage_per_second(cell)),
                });
            }
        }
        let fire = steps.iter().map(|step| step.fire * step.linger).sum();
        Self { way, steps, fire }
    }

    fn cover(&self, cell: Cell, stats: &Stats) -> Cover {
        let (mut cover, mut since_covered) = (Cover::default(), FILE);
        for step in &self.steps {
            if stats.covers(step.at - centre(cell)) {
                cover.length += step.length * step.linger;
                cover.passes += since_covered.min(FILE) / FILE;
                since_covered = 0.0;
            } else {
                since_covered += step.length;
            }
        }
        cover
    }

    /// The share that a chilling tower would add to the time spent under the others' fire.
    fn delay(&self, cell: Cell, stats: &Stats) -> f64 {
        let slower =
            |step: &LanePiece| (linger(stats, step.at - centre(cell)) - step.linger).max(0.0);
        self.steps.iter().map(|step| step.fire * slower(step)).sum::<f64>() / self.fire.max(1.0)
    }
}

/// How much longer than usual a tower makes enemies take over a point `offset` from it.
fn linger(stats: &Stats, offset: Vec2) -> f64 {
    let chill = stats.chill.filter(|_| stats.covers(offset));
    chill.map_or(1.0, |chill| 1.0 + CHILLED * (1.0 / f64::from(chill.speed) - 1.0))
}
