//! Aiming and firing.
//!
//! A weapon's behaviours are components that combine: some add to who is struck (a beam, a ring, a
//! splash, a chain), one has a shot fly to the target first, and one adds chill.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::doom::Doom;
use super::spread::Spread;
use super::{Projectile, Targeting, Tower, Towers};
use crate::level::{self, Catalog, TierSpec};
use crate::nav::Cell;
use crate::sim::enemies::{Blow, Crowd, Hit, Sighting};
use crate::sim::schedule::{Phase, Tick};
use crate::sim::{Announcement, Ledger, Setup, centre};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, fire.in_set(Phase::Fire));
}

#[derive(Component, Deref)]
pub(super) struct Weapon(level::Weapon);

/// Strikes all along the row or column of its target.
#[derive(Component, Deref)]
pub(super) struct Beam(level::Beam);

/// Strikes all in range.
#[derive(Component)]
pub(super) struct Ring;

/// Also strikes those near its target.
#[derive(Component, Deref)]
pub(super) struct Splasher(level::Splash);

/// Jumps on from its target to the nearest enemy, weaker each time.
#[derive(Component, Deref)]
pub(super) struct Chain(level::Chain);

/// Strikes by a shot that has to fly to its target, and spreads from there when it lands.
#[derive(Component)]
pub(super) struct Launcher;

/// Slows what it strikes.
#[derive(Component, Deref)]
pub(super) struct Chiller(level::Chill);

/// Gives a tower the behaviours of its tier, and takes away any others.
pub(super) fn arm(tower: &mut EntityWorldMut, spec: &TierSpec) {
    fn set<C: Component>(tower: &mut EntityWorldMut, behaviour: Option<C>) {
        match behaviour {
            Some(behaviour) => tower.insert(behaviour),
            None => tower.remove::<C>(),
        };
    }
    set(tower, spec.weapon.map(Weapon));
    set(tower, spec.beam.map(Beam));
    set(tower, spec.ring.map(|_| Ring));
    set(tower, spec.chain.map(Chain));
    set(tower, spec.splash.map(Splasher));
    set(tower, spec.shot.map(|_| Launcher));
    set(tower, spec.chill.map(Chiller));
}

/// Whether a tower of this tier can strike a point that lies `offset` from it.
pub fn covers(spec: &TierSpec, offset: Vec2) -> bool {
    spec.weapon.is_some_and(|weapon| reaches(&weapon, spec.beam.as_ref(), offset))
}

fn reaches(weapon: &level::Weapon, beam: Option<&level::Beam>, offset: Vec2) -> bool {
    let (near, far) = (weapon.min_range, weapon.range);
    (near * near..=far * far).contains(&offset.length_squared())
        && beam.is_none_or(|beam| offset.abs().min_element() <= beam.width / 2.0)
}

/// The factor on the damage of a tower on `cell`. Beacons do not add up: the best in reach counts.
pub fn boost_at(cell: Cell, catalog: &Catalog, tower_at: impl Fn(Cell) -> Option<Tower>) -> f64 {
    let tiers = catalog.towers.iter().flat_map(|tower| &tower.tiers);
    let reach = tiers.filter_map(|tier| Some(tier.boost?.reach)).max().unwrap_or(0);
    let around = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
    let boosts = around.filter(|&offset| offset != (0, 0)).filter_map(|(dx, dy)| {
        let boost = tower_at(cell.offset(dx, dy))?.spec(catalog).boost?;
        (dx.abs().max(dy.abs()) <= boost.reach).then_some(boost.damage)
    });
    1.0 + boosts.fold(0.0, f64::max)
}

#[derive(QueryData)]
pub(super) struct Armament {
    weapon: &'static Weapon,
    beam: Option<&'static Beam>,
    ring: Has<Ring>,
    splash: Option<&'static Splasher>,
    chain: Option<&'static Chain>,
    launcher: Has<Launcher>,
    chiller: Option<&'static Chiller>,
}

impl ArmamentItem<'_, '_> {
    fn in_reach<'c>(&self, from: Vec2, crowd: &'c Crowd) -> impl Iterator<Item = &'c Sighting> {
        crowd.near(from, self.weapon.range).filter(move |enemy| {
            (self.weapon.air || !enemy.flying)
                && reaches(self.weapon, self.beam.map(|it| &**it), enemy.at - from)
        })
    }

    /// Who is struck when it hits `target` at once, each with the share of the damage that it takes.
    fn victims(&self, from: Vec2, target: &Sighting, crowd: &Crowd) -> Vec<(Sighting, f64)> {
        let mut spread = Spread::new(crowd, self.weapon.air);
        spread.strike([target]);
        if self.ring || self.beam.is_some() {
            let in_line = |enemy: &Sighting| axis(enemy.at - from) == axis(target.at - from);
            spread.strike(self.in_reach(from, crowd).filter(|it| self.ring || in_line(it)));
        }
        if let Some(splash) = self.splash {
            spread.splash(target.at, splash);
        }
        if let Some(chain) = self.chain {
            spread.chain(target.at, chain);
        }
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

/// The best target by `targeting` that is still worth a shot.
fn choose<'a>(
    enemies: impl Iterator<Item = &'a Sighting>,
    targeting: Targeting,
    from: Vec2,
    doom: &Doom,
) -> Option<&'a Sighting> {
    let rank = |enemy: &Sighting| match targeting {
        Targeting::First => enemy.remaining,
        Targeting::Last => -enemy.remaining,
        Targeting::Strongest => -enemy.health,
        Targeting::Closest => enemy.at.distance_squared(from),
    };
    let beats =
        |a: &Sighting, b: &Sighting| rank(a).total_cmp(&rank(b)).then(a.id.cmp(&b.id)).is_lt();
    enemies.fold(None, |best, enemy| {
        let better = best.is_none_or(|best| beats(enemy, best)) && !doom.awaits(enemy.entity);
        if better { Some(enemy) } else { best }
    })
}

pub(super) fn fire(
    mut commands: Commands,
    mut towers: Query<&mut Tower>,
    armaments: Query<Armament>,
    mut doom: Doom,
    roster: Res<Towers>,
    crowd: Res<Crowd>,
    ledger: Res<Ledger>,
    setup: Res<Setup>,
    mut hits: MessageWriter<Hit>,
    mut news: MessageWriter<Announcement>,
) -> Result {
    if crowd.is_empty() {
        return Ok(());
    }
    doom.tally();
    for &entity in roster.armed.values() {
        let tower = *towers.get(entity)?;
        if tower.reloaded_at > ledger.tick {
            continue;
        }
        let (arms, from) = (armaments.get(entity)?, centre(tower.at));
        let Some(target) = choose(arms.in_reach(from, &crowd), tower.targeting, from, &doom) else {
            continue;
        };
        let beacon = |cell| towers.get(*roster.beacons.get(&cell)?).ok().copied();
        let damage = arms.weapon.damage * boost_at(tower.at, &setup.catalog, beacon);
        let struck = if arms.launcher {
            let shot = Projectile::new(&tower, target, damage, ledger.tick);
            doom.expect_shot(&shot);
            commands.spawn(shot);
            vec![(target.at, target.flying)]
        } else {
            let blow = Blow {
                from: tower.at,
                fired_at: ledger.tick,
                damage,
                pierces_armour: arms.weapon.pierces_armour,
                chill: arms.chiller.map(|chill| **chill),
            };
            let victims = arms.victims(from, target, &crowd);
            for (victim, share) in &victims {
                doom.expect_blow(victim.entity, &blow.times(*share));
                hits.write(Hit(victim.entity, blow.times(*share)));
            }
            if let Some(&Splasher(level::Splash { radius })) = arms.splash {
                news.write(Announcement::Burst { at: target.at, kind: tower.kind, radius });
            }
            victims.iter().map(|(victim, _)| (victim.at, victim.flying)).collect()
        };
        towers.get_mut(entity)?.reloaded_at = ledger.tick + arms.weapon.reload;
        news.write(Announcement::Fired {
            from: tower.at,
            kind: tower.kind,
            target: target.id,
            struck,
        });
    }
    Ok(())
}
