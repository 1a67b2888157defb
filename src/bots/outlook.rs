//! The enemies to prepare for, and what a tower can be expected to do to each.

use super::lanes::{Approach, Passage, sample};
use crate::level::{EnemyKind, Group, TierSpec, Wave};
use crate::nav::Cell;
use crate::sim::{Game, Setup, through_armour};

/// How much each wave counts to a bot, by how far after the present one it comes.
const CONCERN: [(u32, f64); 4] = [(0, 1.0), (1, 0.6), (2, 0.35), (3, 0.2)];
/// The seconds for which an enemy that regrows is taken to do so.
const REGROWING: f64 = 20.0;
/// The share of its fire that a tower beside a silencer's way is expected to keep.
const HUSHED: f64 = 0.45;
/// Chill bunches a file up, and a maze folds it, so a blast or a bolt finds this many times as many.
const BUNCHING: f64 = 2.3;

pub struct Outlook {
    pub foes: Vec<Foe>,
    pub air_lanes: Vec<Vec<Cell>>,
}

/// A group of enemies, as it bears on the choice of towers.
#[derive(Clone, Debug)]
pub struct Foe {
    pub kind: EnemyKind,
    pub count: f64,
    pub approach: Approach,
    /// All that it takes to be rid of one: its health, its shield and what it splits into.
    pub toughness: f64,
    /// The lives at stake, scaled by how soon it comes.
    pub weight: f64,
    health: f64,
    armour: f64,
    /// The share that it turns aside of hits aimed at others, over its whole life.
    deflects: f64,
    /// How near the towers are that its wave silences.
    silences: f32,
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
    /// How near the route comes.
    pub nearest: f32,
}

impl Outlook {
    /// The wave that is on, or else the coming one, and less so those after it.
    pub fn of(game: &Game) -> Self {
        Self::weighing(game, &CONCERN)
    }

    /// Only the wave that is on, or else the coming one.
    pub fn of_next_wave(game: &Game) -> Self {
        Self::weighing(game, &[(0, 1.0)])
    }

    fn weighing(game: &Game, concerns: &[(u32, f64)]) -> Self {
        let present = game.waves().present();
        let mut foes = Vec::new();
        for &(ahead, concern) in concerns {
            let index = present + ahead;
            let Some(wave) = game.setup().wave(index) else { continue };
            let gates = game.board().gate_moves(index);
            let foe = |group| Foe::new(&group, &wave, game.setup(), &gates, concern);
            foes.extend(sample(wave.groups.clone()).into_iter().map(foe));
        }
        Self { foes, air_lanes: sample(game.board().air_lanes()) }
    }
}

impl Foe {
    fn new(
        group: &Group,
        wave: &Wave,
        setup: &Setup,
        gates: &[(Cell, bool)],
        concern: f64,
    ) -> Self {
        let (catalog, factor) = (&setup.catalog, setup.health_factor());
        let (spec, company) =
            (&catalog[group.enemy], wave.groups.iter().map(|it| &catalog[it.enemy]));
        let toughness = |group: &Group| {
            let spec = &catalog[group.enemy];
            let pieces = spec.split.map_or(0.0, |it| f64::from(it.count) * catalog[it.into].health);
            let shares =
                spec.shield.map_or(0.0, |it| it.share) + REGROWING * spec.regrows.unwrap_or(0.0);
            (spec.health * (1.0 + shares) + pieces) * group.health * factor
        };
        let whole: f64 = wave.groups.iter().map(|it| toughness(it) * f64::from(it.count)).sum();
        let charge = spec.charge.map_or(0.0, |it| it.speed * f32::from(it.most) / 4.0);
        let (count, speed) = (f64::from(group.count), f64::from(spec.speed * (1.0 + charge)));
        let blows = company.clone().map(|it| it.breaks).max().unwrap_or(0);
        let passage = match company.clone().find_map(|it| it.leads) {
            _ if spec.flies => Passage::Air,
            Some(tunnel) => Passage::Tunnel(tunnel),
            None if blows > 0 => Passage::Breach(blows),
            None if spec.vaults => Passage::Vault,
            None => Passage::Foot,
        };
        Self {
            kind: group.enemy,
            count,
            approach: Approach {
                passage,
                gates: if spec.flies { Vec::new() } else { gates.to_vec() },
            },
            toughness: toughness(group),
            weight: concern * count * spec.harm.0 as f64,
            health: spec.health * group.health * factor,
            armour: catalog.armour(group.enemy, group.health).unwrap_or(0.0),
            deflects: spec.shield.map_or(0.0, |it| it.deflects * it.share / (1.0 + it.share)),
            silences: company
                .filter_map(|it| it.silences)
                .fold(0.0, |most, it| it.radius.max(most)),
            speed,
            // The other groups are near it only part of the time.
            crowd: (count + whole / toughness(group)) / 2.0,
            file: ((count - 1.0) * group.gap * speed).max(1.0),
        }
    }

    /// The damage that each of the group can expect from one tower.
    pub fn damage_from(&self, spec: &TierSpec, cover: Cover) -> f64 {
        let Some(weapon) = spec.weapon.filter(|it| it.air || self.approach.passage != Passage::Air)
        else {
            return 0.0;
        };
        if cover.length == 0.0 {
            return 0.0;
        }
        let (damage, reload) = (weapon.damage, weapon.reload.seconds());
        let armour = if weapon.pierces_armour { 0.0 } else { self.armour };
        let hit = through_armour(damage, armour) + spec.poison.map_or(0.0, |it| it.damage);
        // The last hit on an enemy is partly wasted.
        let hit = (hit * self.health / (self.health + hit / 2.0)).min(self.health);
        let hit = if cover.nearest - 0.5 < self.silences { HUSHED * hit } else { hit };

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
            (Some(_), _) => 1.3 * cover.length,
            (_, Some(beam)) => 0.4 * cover.length * f64::from(beam.width).sqrt(),
            _ => spec.splash.map_or(0.0, |splash| BUNCHING * 2.0 * f64::from(splash.radius)),
        };
        let jumped = spec.chain.map_or(0.0, |chain| {
            let carried = chain.falloff * (BUNCHING * density * f64::from(chain.reach)).min(1.0);
            (0..chain.jumps).fold(0.0, |further, _| carried * (1.0 + further))
        });
        1.0 + (swept * density + jumped) * (1.0 - self.deflects)
    }
}
