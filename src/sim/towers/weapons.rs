//! Aiming and firing.
//!
//! A weapon's behaviours combine: some add to who is struck (a beam, a ring, a splash, a chain), one
//! has a shot fly to the target first, and others add chill or poison.

use bevy::prelude::*;

use super::doom::Doom;
use super::spread::Spread;
use super::{Projectile, Stats, Targeting, Tower, Towers};
use crate::level::Weapon;
use crate::nav::Relief;
use crate::sim::enemies::{Blow, Crowd, Hit, Sighting};
use crate::sim::schedule::{Phase, Tick};
use crate::sim::{Announcement, Ledger, Setup};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, fire.in_set(Phase::Fire));
}

pub(super) fn fire(
    mut commands: Commands,
    mut towers: Query<(&mut Tower, &Stats)>,
    mut doom: Doom,
    index: Res<Towers>,
    crowd: Res<Crowd>,
    (setup, ledger): (Res<Setup>, Res<Ledger>),
    mut hits: MessageWriter<Hit>,
    mut news: MessageWriter<Announcement>,
) -> Result {
    if crowd.is_empty() {
        return Ok(());
    }
    doom.tally();
    for &entity in index.armed.values() {
        let (mut tower, stats) = towers.get_mut(entity)?;
        let is_ready = tower.reloaded_at <= ledger.tick && !tower.is_silent(ledger.tick);
        let Some(weapon) = stats.weapon.filter(|_| is_ready) else {
            continue;
        };
        let gunner = Gunner { stats, weapon, crowd: &crowd, relief: &setup.level.relief };
        let Some(target) = gunner.choose(tower.targeting, &doom) else { continue };
        let struck = if stats.shot.is_some() {
            let shot = Projectile::new(&tower, stats, target, ledger.tick);
            doom.expect_shot(&shot);
            commands.spawn(shot);
            vec![(target.at, target.flying)]
        } else {
            let (blow, victims) = (gunner.blow(&tower, target), gunner.victims(target));
            for (victim, share) in &victims {
                doom.expect_blow(victim.entity, &blow.times(*share));
                hits.write(Hit(victim.entity, blow.times(*share)));
            }
            let burst = |radius| Announcement::Burst { at: target.at, kind: tower.kind, radius };
            news.write_batch(stats.splash.map(|splash| burst(splash.radius)));
            victims.iter().map(|(victim, _)| (victim.at, victim.flying)).collect()
        };
        tower.reloaded_at = ledger.tick + weapon.reload;
        news.write(Announcement::Fired {
            from: tower.at,
            kind: tower.kind,
            grade: tower.grade(),
            target: target.id,
            struck,
        });
    }
    Ok(())
}

/// A loaded tower, looking at the crowd.
struct Gunner<'a> {
    relief: &'a Relief,
    stats: &'a Stats,
    weapon: Weapon,
    crowd: &'a Crowd,
}

impl<'a> Gunner<'a> {
    fn in_reach(&self) -> impl Iterator<Item = &'a Sighting> {
        let can_hit = |it: &&Sighting| {
            (self.weapon.air || !it.flying) && self.stats.covers(it.at, self.relief)
        };
        self.crowd.near(self.stats.origin, self.stats.longest_range()).filter(can_hit)
    }

    /// The best target by `targeting` that is still worth a shot.
    fn choose(&self, targeting: Targeting, doom: &Doom) -> Option<&'a Sighting> {
        let rank = |enemy: &Sighting| match targeting {
            Targeting::First => enemy.remaining,
            Targeting::Last => -enemy.remaining,
            Targeting::Strongest => -enemy.health,
            Targeting::Closest => enemy.at.distance_squared(self.stats.origin),
        };
        let beats =
            |a: &Sighting, b: &Sighting| rank(a).total_cmp(&rank(b)).then(a.id.cmp(&b.id)).is_lt();
        self.in_reach().fold(None, |best, enemy| {
            let better = best.is_none_or(|best| beats(enemy, best)) && !doom.awaits(enemy.entity);
            if better { Some(enemy) } else { best }
        })
    }

    fn blow(&self, tower: &Tower, target: &Sighting) -> Blow {
        Blow {
            tower: tower.id,
            from: tower.at,
            aimed_at: target.id,
            damage: self.weapon.damage,
            pierces_armour: self.weapon.pierces_armour,
            chill: self.stats.chill,
            poison: self.stats.poison,
        }
    }

    /// Who is struck when it hits `target` at once, each with the share of the damage that it takes.
    fn victims(&self, target: &Sighting) -> Vec<(Sighting, f64)> {
        let (mut spread, stats) = (Spread::new(self.crowd, self.weapon.air), self.stats);
        spread.strike([target]);
        if stats.ring.is_some() || stats.beam.is_some() {
            let in_line = |enemy: &Sighting| {
                axis(enemy.at - self.stats.origin) == axis(target.at - self.stats.origin)
            };
            spread.strike(self.in_reach().filter(|it| stats.ring.is_some() || in_line(it)));
        }
        stats.splash.iter().for_each(|splash| spread.splash(target.at, splash));
        stats.chain.iter().for_each(|chain| spread.chain(target.at, chain));
        spread.victims
    }
}

/// The row or column direction that an offset lies nearest to.
pub fn axis(offset: Vec2) -> Vec2 {
    match offset.x.abs() >= offset.y.abs() {
        true => Vec2::X * offset.x.signum(),
        false => Vec2::Y * offset.y.signum(),
    }
}
