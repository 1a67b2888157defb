//! The enemies to prepare for: those on the board, in the previewed wave, and seen lately.

use crate::level::{Catalog, EnemySpec, Group, TierSpec, Wave};
use crate::sim::Game;

/// How much each wave counts, from two before the present one to the one after it. That one is
/// previewed only while the present one is on.
const CONCERN: [(i64, f64); 4] = [(-2, 0.4), (-1, 0.4), (0, 1.0), (1, 0.5)];
/// The share of a hit that a bot expects to get through any armour.
const CHIP: f64 = 0.15;

/// How an enemy gets to the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Foot,
    Vault,
    Air,
}

impl Way {
    fn of(spec: &EnemySpec) -> Self {
        match (spec.flies, spec.vaults) {
            (true, _) => Way::Air,
            (_, true) => Way::Vault,
            _ => Way::Foot,
        }
    }
}

/// A group of enemies, as it bears on the choice of towers.
#[derive(Clone, Copy, Debug)]
pub struct Foe {
    pub way: Way,
    /// All that it takes to be rid of one: its health, its shield and what it splits into.
    pub toughness: f64,
    /// The lives at stake, scaled by how soon it comes.
    pub weight: f64,
    health: f64,
    armour: f64,
    speed: f64,
    /// How many enemies like it the towers must share their fire among.
    crowd: f64,
    /// The length of its file, in cells.
    file: f64,
}

/// How much of a route a tower has in range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cover {
    /// In cells, with chilled ones counting for more.
    pub length: f64,
    /// How many separate times a file of enemies comes by. Passes close together count for less.
    pub passes: f64,
}

pub fn foes(game: &Game) -> Vec<Foe> {
    let setup = game.setup();
    let present = i64::from(game.waves().called()) - i64::from(!game.waves().is_calm());
    let waves = CONCERN.into_iter().filter_map(|(ahead, concern)| {
        let index =
            u32::try_from(present + ahead).ok().filter(|&it| it <= game.waves().called())?;
        Some((setup.wave(index)?, concern))
    });
    let mut foes = Vec::new();
    for (wave, concern) in waves {
        let groups = super::lanes::sample(wave.groups.clone());
        let foe = |group| Foe::new(group, &wave, &setup.catalog, setup.health_factor(), concern);
        foes.extend(groups.iter().map(foe));
    }
    foes
}

impl Foe {
    fn new(group: &Group, wave: &Wave, catalog: &Catalog, factor: f64, concern: f64) -> Self {
        let spec = &catalog[group.enemy];
        let toughness = |group: &Group| {
            let spec = &catalog[group.enemy];
            let pieces = spec.split.map_or(0.0, |it| f64::from(it.count) * catalog[it.into].health);
            let shield = spec.shield.map_or(0.0, |shield| shield.share * spec.health);
            (spec.health + shield + pieces) * group.health * factor
        };
        let whole: f64 = wave.groups.iter().map(|it| toughness(it) * f64::from(it.count)).sum();
        let (count, speed) = (f64::from(group.count), f64::from(spec.speed));
        Self {
            way: Way::of(spec),
            toughness: toughness(group),
            weight: concern * count * spec.harm.0 as f64,
            health: spec.health * group.health * factor,
            armour: spec.armour.unwrap_or(0.0),
            speed,
            // The other groups are near it only part of the time.
            crowd: (count + whole / toughness(group)) / 2.0,
            file: ((count - 1.0) * group.gap * speed).max(1.0),
        }
    }

    /// The damage that each of the group can expect from one tower.
    pub fn damage_from(&self, spec: &TierSpec, cover: Cover) -> f64 {
        let Some(weapon) = spec.weapon.filter(|it| it.air || self.way != Way::Air) else {
            return 0.0;
        };
        if cover.length == 0.0 {
            return 0.0;
        }
        let (damage, reload) = (weapon.damage, weapon.reload.seconds());
        let armour = if weapon.pierces_armour { 0.0 } else { self.armour };
        let hit = (damage - armour).max(damage * CHIP);
        // The last hit on an enemy is partly wasted.
        let hit = (hit * self.health / (self.health + hit / 2.0)).min(self.health);

        // A tower deals no more than if it fired at this enemy all along, and no more than this
        // enemy's share of all that it fires while the file goes by.
        let busy = cover.length + cover.passes * self.file;
        let shared = busy * self.victims(spec, cover) / self.crowd;
        let under_fire =
            cover.length * shared / (cover.length * cover.length + shared * shared).sqrt();
        hit / reload * under_fire / self.speed
    }

    /// How many enemies one shot is likely to strike.
    fn victims(&self, spec: &TierSpec, cover: Cover) -> f64 {
        let density = self.crowd / self.file;
        let swept = match (spec.ring, spec.beam) {
            (Some(_), _) => 2.0 * cover.length,
            (_, Some(_)) => 0.5 * cover.length,
            _ => spec.splash.map_or(0.0, |splash| 1.6 * f64::from(splash.radius)),
        };
        let jumped = spec.chain.map_or(0.0, |chain| {
            let carried = chain.falloff * (density * f64::from(chain.reach)).min(1.0);
            (0..chain.jumps).fold(0.0, |further, _| carried * (1.0 + further))
        });
        1.0 + swept * density + jumped
    }
}
