//! Shots in flight.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::spread::Spread;
use super::{Stats, Tower, TowerId, weapons};
use crate::level::{Branch, Catalog, Grade, Poison, Ticks, Tier, TowerKind};
use crate::nav::Cell;
use crate::sim::enemies::{Blow, Crowd, EnemyIndex, Hit, Position, Sighting};
use crate::sim::schedule::{Phase, Tick};
use crate::sim::{Announcement, EnemyId, Setup};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, fly.in_set(Phase::Fire).after(weapons::fire));
}

/// A shot follows its target. If that dies first, it lands where the target was last.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projectile {
    pub fired_at: Ticks,
    #[serde(default)]
    pub tower: TowerId,
    pub from: Cell,
    pub target: EnemyId,
    pub kind: TowerKind,
    pub tier: Tier,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<Branch>,
    pub damage: f64,
    /// The dose, if its tier poisons.
    #[serde(default)]
    pub poison: f64,
    pub at: Vec2,
    pub aim: Vec2,
    /// Whether its target flies.
    pub high: bool,
}

impl Projectile {
    pub(super) fn new(tower: &Tower, stats: &Stats, target: &Sighting, now: Ticks) -> Self {
        Self {
            fired_at: now,
            tower: tower.id,
            from: tower.at,
            target: target.id,
            kind: tower.kind,
            tier: tower.tier,
            branch: tower.branch,
            damage: stats.weapon.map_or(0.0, |weapon| weapon.damage),
            poison: stats.poison.map_or(0.0, |poison| poison.damage),
            at: stats.origin,
            aim: target.at,
            high: target.flying,
        }
    }

    pub fn grade(&self) -> Grade {
        Grade { tier: self.tier, branch: self.branch }
    }

    /// In cells a second.
    pub(super) fn speed(&self, catalog: &Catalog) -> f32 {
        let shot = catalog.tier(self.kind, self.grade()).and_then(|spec| spec.shot);
        shot.map_or(f32::MAX, |shot| shot.speed)
    }

    pub(super) fn blow(&self, catalog: &Catalog) -> Blow {
        let spec = catalog.tier(self.kind, self.grade());
        Blow {
            from: self.from,
            tower: self.tower,
            aimed_at: self.target,
            damage: self.damage,
            poison: spec.and_then(|it| it.poison).map(|it| Poison { damage: self.poison, ..it }),
            pierces_armour: spec.and_then(|it| it.weapon).is_some_and(|it| it.pierces_armour),
            chill: spec.and_then(|it| it.chill),
        }
    }

    /// What puts shots in an order of their own.
    pub fn key(&self) -> (Ticks, Cell, EnemyId) {
        (self.fired_at, self.from, self.target)
    }
}

fn fly(
    mut commands: Commands,
    mut shots: Query<(Entity, &mut Projectile)>,
    positions: Query<&Position>,
    index: Res<EnemyIndex>,
    crowd: Res<Crowd>,
    setup: Res<Setup>,
    mut hits: MessageWriter<Hit>,
    mut news: MessageWriter<Announcement>,
) {
    let mut landed = Vec::new();
    for (entity, mut shot) in &mut shots {
        let Some(spec) = setup.catalog.tier(shot.kind, shot.grade()) else { continue };
        if let Some(target) = index.entity(shot.target).and_then(|it| positions.get(it).ok()) {
            shot.aim = target.now;
        }
        let step = shot.speed(&setup.catalog) / Ticks::PER_SECOND as f32;
        shot.at = shot.at.move_towards(shot.aim, step);
        if shot.at == shot.aim {
            landed.push((*shot, spec));
            commands.entity(entity).despawn();
        }
    }

    landed.sort_unstable_by_key(|(shot, _)| shot.key());
    for (shot, spec) in landed {
        let blow = shot.blow(&setup.catalog);
        if spec.splash.is_none() && spec.chain.is_none() {
            hits.write_batch(index.entity(shot.target).map(|enemy| Hit(enemy, blow)));
            continue;
        }
        let mut spread = Spread::new(&crowd, spec.weapon.is_some_and(|weapon| weapon.air));
        spread.strike(crowd.near(shot.at, 0.0).find(|enemy| enemy.id == shot.target));
        if let Some(splash) = &spec.splash {
            spread.splash(shot.at, splash);
            news.write(Announcement::Burst { at: shot.at, kind: shot.kind, radius: splash.radius });
        }
        if let Some(chain) = &spec.chain {
            spread.chain(shot.at, chain);
        }
        hits.write_batch(
            spread.victims.iter().map(|(it, share)| Hit(it.entity, blow.times(*share))),
        );
    }
}
