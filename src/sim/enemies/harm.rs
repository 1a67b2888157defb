//! Hits, and all that comes of them: armour, shields, poison, splitting and dying.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Armour, Enemy, EnemyId, Health, Pace, Shielded, Spawner, Splitter, Stride, WeakerChills,
};
use crate::level::{Chill, Poison};
use crate::nav::Cell;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::towers::{Tower, TowerId, Towers};
use crate::sim::{Announcement, Ledger, Setup};

/// The share of a hit that gets through any armour.
const CHIP: f64 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Messages<Hit>>()
        .add_systems(Tick, (take_hits, take_poison, die).chain().in_set(Phase::Resolve));
}

pub fn through_armour(damage: f64, armour: f64) -> f64 {
    (damage - armour).max(damage * CHIP)
}

/// What a weapon does to one enemy.
#[derive(Clone, Copy)]
pub struct Blow {
    /// The tower that gets the credit, if it still stands there.
    pub tower: TowerId,
    pub from: Cell,
    pub aimed_at: EnemyId,
    pub damage: f64,
    pub pierces_armour: bool,
    pub chill: Option<Chill>,
    pub poison: Option<Poison>,
}

impl Blow {
    pub fn times(self, share: f64) -> Self {
        let poison = self.poison.map(|it| Poison { damage: it.damage * share, ..it });
        Self { damage: self.damage * share, poison, ..self }
    }
}

/// What stands between a blow and an enemy's health.
#[derive(QueryData)]
pub struct Guard {
    enemy: &'static Enemy,
    armour: Option<&'static Armour>,
    shield: Option<&'static Shielded>,
}

impl GuardItem<'_, '_> {
    /// What gets through of a blow, apart from its poison.
    pub fn lets_through(&self, blow: &Blow, health: &Health) -> f64 {
        let armour = self.armour.filter(|_| !blow.pierces_armour).map_or(0.0, |armour| **armour);
        let shield = self.shield.filter(|_| health.shield > 0.0 && blow.aimed_at != self.enemy.id);
        through_armour(blow.damage, armour) * (1.0 - shield.map_or(0.0, |it| it.deflects))
    }
}

/// The poison in an enemy. The tower that added to it last gets the credit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Poisoned {
    pub left: f64,
    pub per_tick: f64,
    pub tower: TowerId,
    pub from: Cell,
}

/// A blow that landed this tick. Hits apply in the order written, so writers keep a fixed one.
#[derive(Message)]
pub struct Hit(pub Entity, pub Blow);

/// What each tower has dealt.
#[derive(SystemParam)]
pub(super) struct Tallies<'w, 's> {
    towers: Query<'w, 's, &'static mut Tower>,
    index: Res<'w, Towers>,
}

impl Tallies<'_, '_> {
    fn credit(&mut self, id: TowerId, at: Cell, damage: f64, is_kill: bool) {
        if let Some(mut tower) = self.index.at(at).and_then(|it| self.towers.get_mut(it).ok())
            && tower.id == id
        {
            tower.damage += damage;
            tower.kills = tower.kills.saturating_add(is_kill.into());
        }
    }
}

fn take_hits(
    mut hits: ResMut<Messages<Hit>>,
    mut enemies: Query<(Guard, &mut Health, &mut Pace)>,
    mut weaker: ResMut<WeakerChills>,
    mut tallies: Tallies,
    (setup, ledger): (Res<Setup>, Res<Ledger>),
) {
    for Hit(entity, blow) in hits.drain() {
        let Ok((guard, mut health, mut pace)) = enemies.get_mut(entity) else { continue };
        if health.now <= 0.0 {
            continue;
        }
        let damage = guard.lets_through(&blow, &health);
        let absorbed = damage.min(health.shield);
        let wound = (damage - absorbed).min(health.now);
        health.shield -= absorbed;
        health.now -= wound;
        health.last_hit = ledger.tick;
        tallies.credit(blow.tower, blow.from, absorbed + wound, health.now <= 0.0);

        if let Some(chill) = blow.chill.filter(|_| !setup.catalog[guard.enemy.kind].steady) {
            weaker.chill(guard.enemy.id, &mut pace, chill, ledger.tick);
        }
        if let Some(dose) = blow.poison.filter(|dose| dose.damage > 0.0) {
            let left = dose.damage + health.poison.map_or(0.0, |it| it.left);
            let per_tick = left / dose.lasts.0.max(1) as f64;
            health.poison = Some(Poisoned { left, per_tick, tower: blow.tower, from: blow.from });
        }
    }
}

pub(super) fn take_poison(mut enemies: Query<(&Enemy, &mut Health)>, mut tallies: Tallies) {
    let mut poisoned: Vec<_> = enemies
        .iter_mut()
        .filter(|(_, health)| health.poison.is_some() && health.now > 0.0)
        .collect();
    // A sum of floats depends on its order.
    poisoned.sort_unstable_by_key(|(enemy, _)| enemy.id);
    for (_, mut health) in poisoned {
        let Some(poison) = health.poison else { continue };
        let wound = poison.per_tick.min(poison.left).min(health.now);
        health.now -= wound;
        health.poison =
            Some(Poisoned { left: poison.left - wound, ..poison }).filter(|it| it.left > 0.0);
        tallies.credit(poison.tower, poison.from, wound, health.now <= 0.0);
    }
}

pub(super) fn die(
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
        let bounty = spawner.setup.income(catalog[enemy.kind].bounty.scaled(factor));
        ledger.gold += bounty;
        ledger.kills = ledger.kills.saturating_add(1);
        news.write(Announcement::Killed { at: stride.point(), kind: enemy.kind, bounty });
        if let Some(split) = splitter {
            spawner.split(enemy, *stride, pace.walked, **split);
        }
        spawner.dismiss(entity, enemy, stride);
    }
}
