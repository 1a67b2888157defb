//! Puts enemies on the board and takes them off, keeping the index and the held cells in step.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;

use super::{
    Armour, Enemy, EnemyId, EnemyIndex, EnemyView, Gait, Healer, Health, Pace, Position, Regrows,
    Shielded, Shortcut, Silencer, Splitter, Stride, Ways, WeakerChills, tunnel_exit,
};
use crate::level::{EnemyKind, Split};
use crate::nav::Leg;
use crate::sim::board::Board;
use crate::sim::ledger::Dice;
use crate::sim::towers::Towers;
use crate::sim::{Setup, Way};

/// How far apart, in cells, the pieces of a splitter start.
const SPLIT_SPACING: f32 = 0.25;

#[derive(SystemParam)]
pub struct Spawner<'w, 's> {
    pub(super) commands: Commands<'w, 's>,
    pub(super) board: ResMut<'w, Board>,
    pub(super) setup: Res<'w, Setup>,
    pub(super) weaker_chills: ResMut<'w, WeakerChills>,
    towers: Res<'w, Towers>,
    index: ResMut<'w, EnemyIndex>,
    dice: ResMut<'w, Dice>,
}

impl Spawner<'_, '_> {
    pub fn crowd(&self) -> usize {
        self.index.count()
    }

    pub(super) fn ways(&self) -> Ways<'_> {
        Ways { board: &self.board, towers: &self.towers }
    }

    /// Lets in an enemy at the spawn whose `turn` it is.
    pub fn enter(&mut self, kind: EnemyKind, strength: f64, wave: u32, turn: usize) {
        let (spec, spawns) = (&self.setup.catalog[kind], &self.board.maze().course().spawns);
        let spawn = spawns[turn % spawns.len()];
        let tunnel = spec.leads.or(self.index.tunnel_of(wave)).filter(|_| !spec.flies);
        let exit = tunnel.and_then(|tunnel| tunnel_exit(self.board.maze(), spawn, tunnel));
        let (way, stride) = match exit {
            Some(exit) => {
                let dig = Stride::new(Gait::Dig, Leg(0), spawn, exit);
                (Way::Tunnel, Some(Stride { diverted: true, ..dig }))
            }
            None => {
                let shortcut = Shortcut::new(spec.vaults, spec.breaks);
                let way = if spec.flies { Way::Air } else { Way::Foot };
                (way, self.ways().stride(spec.flies, shortcut, Leg(0), spawn))
            }
        };
        let Some(stride) = stride else { return };
        let way = if stride.gait == Gait::Hop { Way::Vault } else { way };
        let enemy = Enemy { id: default(), kind, wave, strength, spawn: Some(spawn), way };
        self.recruit(enemy, stride, default());
    }

    /// Leaves a splitter's pieces in the stride where it died.
    pub(super) fn split(&mut self, parent: &Enemy, stride: Stride, walked: f32, split: Split) {
        for piece in 0..split.count {
            let travelled = (stride.travelled - SPLIT_SPACING * f32::from(piece)).max(0.0);
            let (stride, pace) = (Stride { travelled, ..stride }, Pace { walked, ..default() });
            self.recruit(Enemy { kind: split.into, ..*parent }, stride, pace);
        }
    }

    /// Gives a new enemy its id and its health.
    fn recruit(&mut self, enemy: Enemy, stride: Stride, pace: Pace) {
        let catalog = &self.setup.catalog;
        let spec = &catalog[enemy.kind];
        let luck = 1.0 + catalog.rules.health_spread * (2.0 * self.dice.random::<f64>() - 1.0);
        let full = spec.health * enemy.strength * self.setup.health_factor() * luck;
        let shield = spec.shield.map_or(0.0, |shield| shield.share * full);
        self.index.last_id = EnemyId(self.index.last_id.0 + 1);
        self.place(&EnemyView {
            enemy: Enemy { id: self.index.last_id, ..enemy },
            health: Health { now: full, full, shield, last_hit: default(), poison: None },
            pace,
            stride,
            can_vault: spec.vaults && stride.gait != Gait::Hop,
            smashes: spec.breaks,
            before: default(),
        });
    }

    /// Spawns an enemy with the behaviours of its kind.
    pub fn place(&mut self, view: &EnemyView) {
        let spec = &self.setup.catalog[view.enemy.kind];
        let position = Position { now: view.stride.point(), before: view.stride.point() };
        let mut entity =
            self.commands.spawn((view.enemy, view.health, view.pace, view.stride, position));
        if let Some(shortcut) = view.shortcut() {
            entity.insert(shortcut);
        }
        if let Some(share) = spec.regrows {
            entity.insert(Regrows(share));
        }
        if let Some(silence) = spec.silences {
            entity.insert(Silencer(silence));
        }
        if let Some(armour) = self.setup.catalog.armour(view.enemy.kind, view.enemy.strength) {
            entity.insert(Armour(armour));
        }
        if let Some(shield) = spec.shield {
            entity.insert(Shielded(shield));
        }
        if let Some(heal) = spec.heal {
            entity.insert(Healer(heal));
        }
        if let Some(split) = spec.split {
            entity.insert(Splitter(split));
        }
        self.index.add(&view.enemy, entity.id(), spec.leads);
        self.board.holds.add(&view.stride);
    }

    pub(super) fn dismiss(&mut self, entity: Entity, enemy: &Enemy, stride: &Stride) {
        self.commands.entity(entity).despawn();
        self.index.strike_off(enemy);
        self.weaker_chills.forget(enemy.id);
        self.board.holds.remove(stride);
    }
}
