//! An estimate of how well the towers hold each route against each foe, and of what one more
//! tower or tier would change.

use std::collections::BTreeMap;
use std::iter;

use bevy::math::Vec2;

use super::lanes::Approach;
use super::outlook::{Cover, Foe, Outlook};
use crate::level::EnemyKind;
use crate::nav::{Cell, Relief};
use crate::sim::{Scenario, Stats, Threat, cell_at, centre};

/// A typical file of enemies, in cells. A route that comes back sooner finds the tower still busy.
const FILE: f64 = 20.0;
/// The share of the enemies in its range that a tower keeps chilled.
const CHILLED: f64 = 0.45;
/// Towers are taken to deal at least this share of an enemy's toughness, to keep the risk finite.
const FLOOR: f64 = 0.3;
/// A purchase is valued by what this first part of its damage does. Risk falls ever more slowly, so
/// by the whole of it many cheap towers would always seem better than one good one.
const FIRST_PART: f64 = 0.1;
/// A beacon or a frost also helps the towers that are yet to come, so its help counts for more.
const FORESIGHT: f64 = 1.35;
/// The estimate is rough, so a wave is called safe only with this much to spare.
const SAFETY: f64 = 1.5;
/// No step of a lane is longer.
const LONGEST_STEP: f32 = 1.5;

/// A route or an air lane, in steps of about one cell.
struct Lane<'a> {
    approach: &'a Approach,
    relief: &'a Relief,
    steps: Vec<LanePiece>,
    /// The sum of its steps' fire.
    fire: f64,
}

struct LanePiece {
    at: Vec2,
    /// How far along the lane it begins.
    begins_at: f64,
    length: f64,
    /// How much longer than usual enemies take over it.
    linger: f64,
    /// The damage a second that the towers can aim at it.
    fire: f64,
}

/// One foe on one lane.
struct Front<'a> {
    lane: usize,
    foe: &'a Foe,
    damage: f64,
}

/// How the towers stand against one kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub risk: f64,
    /// What one of them would take, averaged over their groups and ways.
    pub mean_damage: f64,
    /// What one would take, and what it takes to stop it, where the towers hold them worst.
    pub damage: f64,
    pub toughness: f64,
}

pub struct Defence<'a> {
    lanes: Vec<Lane<'a>>,
    fronts: Vec<Front<'a>>,
    /// For each armed tower, its boost and what it deals on each front.
    shares: BTreeMap<Cell, (f64, Vec<f64>)>,
}

impl<'a> Defence<'a> {
    pub fn new(scenario: &Scenario<'a>, outlook: &'a Outlook) -> Self {
        let armed: Vec<_> = scenario.armed().map(|(tower, stats)| (tower.at, stats)).collect();
        let threat = Threat::new(scenario.setup, armed.iter().map(|&(_, stats)| stats));
        let chillers: Vec<_> =
            armed.iter().map(|it| it.1).filter(|it| it.chill.is_some()).collect();
        let (mut lanes, relief) = (Vec::<Lane>::new(), &scenario.setup.level.relief);
        for Foe { approach, .. } in &outlook.foes {
            if lanes.iter().all(|lane| lane.approach != approach) {
                let paths = approach.paths(scenario, &outlook.air_lanes);
                lanes.extend(
                    paths.iter().map(|it| Lane::new(it, approach, relief, &threat, &chillers)),
                );
            }
        }
        let fronts = lanes.iter().enumerate().flat_map(|(index, lane)| {
            let users = outlook.foes.iter().filter(|foe| foe.approach == *lane.approach);
            users.map(move |foe| Front { lane: index, foe, damage: FLOOR * foe.toughness })
        });
        let fronts = fronts.collect();
        let mut defence = Self { lanes, fronts, shares: BTreeMap::new() };
        for (at, stats) in armed {
            let dealt = defence.dealt(&stats);
            defence.fronts.iter_mut().zip(&dealt).for_each(|(front, more)| front.damage += more);
            defence.shares.insert(at, (stats.surroundings.boost, dealt));
        }
        defence
    }

    pub fn risk(&self) -> f64 {
        self.fronts.iter().map(|front| front.risk(0.0)).sum()
    }

    /// What the towers could deal to all the foes, if none of them died of it.
    pub fn damage(&self) -> f64 {
        let share = |front: &Front| {
            let lanes = self.lanes.iter().filter(|lane| *lane.approach == front.foe.approach);
            front.foe.count / lanes.count() as f64
        };
        self.fronts.iter().map(|it| share(it) * it.dealt()).sum()
    }

    /// Whether every foe would take well more than it can.
    pub fn is_safe(&self) -> bool {
        self.fronts.iter().all(|front| front.dealt() >= SAFETY * front.foe.toughness)
    }

    pub fn by_kind(&self) -> BTreeMap<EnemyKind, Match> {
        let of_kind = |kind| {
            let fronts = || self.fronts.iter().filter(move |front| front.foe.kind == kind);
            let held = |front: &&Front| front.dealt() / front.foe.toughness;
            let worst = fronts().min_by(|a, b| held(a).total_cmp(&held(b)))?;
            let standing = Match {
                risk: fronts().map(|it| it.risk(0.0)).sum(),
                mean_damage: fronts().map(Front::dealt).sum::<f64>() / fronts().count() as f64,
                damage: worst.dealt(),
                toughness: worst.foe.toughness,
            };
            Some((kind, standing))
        };
        self.fronts.iter().filter_map(|front| of_kind(front.foe.kind)).collect()
    }

    /// How much less risk there would be with these stats on `cell`, in place of what stands there.
    pub fn relief(&self, cell: Cell, stats: &Stats) -> f64 {
        let mut extra = self.dealt(stats);
        let mut add = |dealt: &[f64], factor: f64| {
            extra.iter_mut().zip(dealt).for_each(|(extra, dealt)| *extra += dealt * factor);
        };
        if let Some((_, replaced)) = self.shares.get(&cell) {
            add(replaced, -1.0);
        }
        if let Some(beacon) = stats.boost {
            for (at, (boost, dealt)) in &self.shares {
                if (1..=beacon.reach).contains(&(at.x - cell.x).abs().max((at.y - cell.y).abs())) {
                    add(dealt, ((1.0 + beacon.damage) / boost - 1.0).max(0.0) * FORESIGHT);
                }
            }
        }
        if stats.chill.is_some() {
            let delays: Vec<_> = self.lanes.iter().map(|lane| lane.delay(stats)).collect();
            let gains = self.fronts.iter().map(|it| it.dealt() * delays[it.lane]);
            add(&gains.collect::<Vec<_>>(), FORESIGHT);
        }
        let fronts = self.fronts.iter().zip(extra);
        fronts
            .map(|(front, extra)| (front.risk(0.0) - front.risk(FIRST_PART * extra)) / FIRST_PART)
            .sum()
    }

    fn dealt(&self, stats: &Stats) -> Vec<f64> {
        let covers: Vec<_> = self.lanes.iter().map(|lane| lane.cover(stats)).collect();
        self.fronts.iter().map(|it| it.foe.damage_from(stats, covers[it.lane])).collect()
    }
}

impl Front<'_> {
    /// What the towers really deal to one of them.
    fn dealt(&self) -> f64 {
        self.damage - FLOOR * self.foe.toughness
    }

    /// Squared, so that the front nearest to giving way gets the gold.
    fn risk(&self, extra_damage: f64) -> f64 {
        let strain = self.foe.toughness / (self.damage + extra_damage);
        self.foe.weight * strain * strain
    }
}

impl<'a> Lane<'a> {
    fn new(
        corners: &[Cell],
        approach: &'a Approach,
        relief: &'a Relief,
        threat: &Threat,
        chillers: &[Stats],
    ) -> Self {
        let mut steps = Vec::<LanePiece>::new();
        for pair in corners.windows(2) {
            let (from, to) = (centre(pair[0]), centre(pair[1]));
            let count = from.distance(to).round();
            for step in 1..=count as u32 {
                let at = from.lerp(to, step as f32 / count);
                let lingers = chillers.iter().map(|stats| linger(stats, at, relief));
                steps.push(LanePiece {
                    at,
                    begins_at: steps.last().map_or(0.0, |last| last.begins_at + last.length),
                    length: f64::from(from.distance(to) / count),
                    linger: lingers.fold(1.0, f64::max),
                    fire: f64::from(threat.damage_per_second(cell_at(at))),
                });
            }
        }
        let fire = steps.iter().map(|step| step.fire * step.linger).sum();
        Self { approach, relief, steps, fire }
    }

    /// The steps that a tower covers. Most of a route is far from it, and is passed over in strides.
    fn covered(&self, stats: &Stats) -> impl Iterator<Item = &LanePiece> {
        let (mut next, range) = (0, stats.longest_range());
        let near = iter::from_fn(move || {
            loop {
                let step = self.steps.get(next)?;
                let beyond = step.at.distance(stats.origin) - range;
                next += 1 + (beyond / LONGEST_STEP) as usize;
                if beyond <= 0.01 {
                    return Some(step);
                }
            }
        });
        near.filter(|step| stats.covers(step.at, self.relief))
    }

    fn cover(&self, stats: &Stats) -> Cover {
        let (mut cover, mut left_at) = (Cover { nearest: f32::MAX, ..Cover::default() }, -FILE);
        for step in self.covered(stats) {
            cover.nearest = cover.nearest.min(step.at.distance(stats.origin));
            cover.length += step.length * step.linger;
            cover.passes += (step.begins_at - left_at).min(FILE) / FILE;
            left_at = step.begins_at + step.length;
        }
        cover
    }

    /// The share that a chilling tower would add to the time spent under the others' fire.
    fn delay(&self, stats: &Stats) -> f64 {
        let slower =
            |step: &LanePiece| (linger(stats, step.at, self.relief) - step.linger).max(0.0);
        self.covered(stats).map(|step| step.fire * slower(step)).sum::<f64>() / self.fire.max(1.0)
    }
}

/// How much longer than usual a tower makes enemies take over a point.
fn linger(stats: &Stats, point: Vec2, relief: &Relief) -> f64 {
    let chill = stats.chill.filter(|_| stats.covers(point, relief));
    chill.map_or(1.0, |chill| 1.0 + CHILLED * (1.0 / f64::from(chill.speed) - 1.0))
}
