//! Hits, and all that enemies do about them: armour, shields, healing, splitting and dying.

use bevy::prelude::*;

use super::{
    Armour, Crowd, Enemy, Healer, Health, Pace, Position, Shielded, Sighting, Spawner, Splitter,
    Stride, WeakerChills,
};
use crate::level::{Chill, Heal, Ticks, Weapon};
use crate::nav::Cell;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::towers::{Tower, TowerId, Towers};
use crate::sim::{Announcement, Ledger};

/// The share of a hit that gets through any armour.
const CHIP: f64 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Messages<Hit>>()
        .add_systems(Tick, (take_hits, recharge, heal, die).chain().in_set(Phase::Resolve));
}

/// What a weapon does to one enemy.
#[derive(Clone, Copy)]
pub struct Blow {
    /// The tower that gets the credit, if it still stands there.
    pub tower: TowerId,
    pub from: Cell,
    pub damage: f64,
    pub pierces_armour: bool,
    pub chill: Option<Chill>,
}

impl Blow {
    pub fn new(tower: &Tower, weapon: Weapon, chill: Option<Chill>) -> Self {
        let Weapon { damage, pierces_armour, .. } = weapon;
        Self { tower: tower.id, from: tower.at, damage, pierces_armour, chill }
    }

    pub fn times(self, share: f64) -> Self {
        Self { damage: self.damage * share, ..self }
    }

    pub fn damage_through(&self, armour: Option<&Armour>) -> f64 {
        let armour = armour.filter(|_| !self.pierces_armour).map_or(0.0, |armour| **armour);
        (self.damage - armour).max(self.damage * CHIP)
    }
}

/// A blow that landed this tick. Hits apply in the order written, so writers keep a fixed one.
#[derive(Message)]
pub struct Hit(pub Entity, pub Blow);

fn take_hits(
    mut hits: ResMut<Messages<Hit>>,
    mut enemies: Query<(&Enemy, &mut Health, &mut Pace, Option<&Armour>)>,
    mut weaker: ResMut<WeakerChills>,
    mut tallies: Query<&mut Tower>,
    towers: Res<Towers>,
    ledger: Res<Ledger>,
) {
    for Hit(entity, blow) in hits.drain() {
        let Ok((enemy, mut health, mut pace, armour)) = enemies.get_mut(entity) else { continue };
        if health.now <= 0.0 {
            continue;
        }
        let damage = blow.damage_through(armour);
        let absorbed = damage.min(health.shield);
        let wound = (damage - absorbed).min(health.now);
        health.shield -= absorbed;
        health.now -= wound;
        health.last_hit = ledger.tick;

        if let Some(chill) = blow.chill {
            weaker.chill(enemy.id, &mut pace, chill, ledger.tick);
        }
        if let Some(mut tower) = towers.at(blow.from).and_then(|it| tallies.get_mut(it).ok())
            && tower.id == blow.tower
        {
            tower.damage += absorbed + wound;
            tower.kills = tower.kills.saturating_add(u64::from(health.now <= 0.0));
        }
    }
}

fn recharge(mut enemies: Query<(&mut Health, &Shielded)>, ledger: Res<Ledger>) {
    for (mut health, shield) in &mut enemies {
        if ledger.tick - health.last_hit > shield.delay {
            let whole = shield.share * health.full;
            let gain = whole * shield.recharge / Ticks::PER_SECOND as f64;
            health.shield = (health.shield + gain).min(whole);
        }
    }
}

/// All healers pulse on the same beat, and an enemy takes only the best pulse that reaches it:
/// otherwise a pack of healers could not be killed.
fn heal(
    healers: Query<(&Position, &Healer)>,
    mut patients: Query<&mut Health>,
    crowd: Res<Crowd>,
    ledger: Res<Ledger>,
    mut news: MessageWriter<Announcement>,
) {
    let mut pulses: Vec<(Heal, Crowd)> = Vec::new();
    for (position, &Healer(heal)) in &healers {
        if !ledger.tick.0.is_multiple_of(heal.every.0) {
            continue;
        }
        news.write(Announcement::Healed { at: position.now, radius: heal.radius });
        if pulses.iter().all(|(known, _)| *known != heal) {
            let alike = |it: &Sighting| healers.get(it.entity).is_ok_and(|it| **it.1 == heal);
            pulses.push((heal, crowd.only(alike)));
        }
    }
    if pulses.is_empty() {
        return;
    }
    // The wounded look for a healer, and not the other way round, since they can stop at the first.
    pulses.sort_unstable_by(|a, b| b.0.share.total_cmp(&a.0.share));
    for patient in crowd.iter() {
        let reaches = |(heal, healers): &&(Heal, Crowd)| {
            healers.near(patient.at, heal.radius).any(|healer| healer.id != patient.id)
        };
        if let Ok(mut health) = patients.get_mut(patient.entity)
            && (health.now > 0.0 && health.now < health.full)
            && let Some((heal, _)) = pulses.iter().find(reaches)
        {
            health.now = (health.now + heal.share * health.full).min(health.full);
        }
    }
}

fn die(
    enemies: Query<(Entity, &Enemy, &Health, &Stride, &Pace, Option<&Splitter>)>,
    mut spawner: Spawner,
    mut ledger: ResMut<Ledger>,
    mut news: MessageWriter<Announcement>,
) {
    let mut dead: Vec<_> = enemies.iter().filter(|(_, _, health, ..)| health.now <= 0.0).collect();
    dead.sort_unstable_by_key(|(_, enemy, ..)| enemy.id);
    for (entity, enemy, _, stride, pace, splitter) in dead {
        let catalog = &spawner.setup.catalog;
        let factor = libm::pow(enemy.strength.max(1.0), catalog.rules.bounty_power);
        let bounty = catalog[enemy.kind].bounty.scaled(factor);
        ledger.gold += bounty;
        ledger.kills = ledger.kills.saturating_add(1);
        news.write(Announcement::Killed { at: stride.point(), kind: enemy.kind, bounty });
        if let Some(split) = splitter {
            spawner.split(enemy, *stride, pace.walked, **split);
        }
        spawner.dismiss(entity, enemy, stride);
    }
}
