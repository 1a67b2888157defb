//! Puts enemies on the board and takes them off, keeping the index and the held cells in step.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;

use super::{
    Armour, Enemy, EnemyId, EnemyIndex, EnemyView, Gait, Healer, Health, Pace, Position, Shielded,
    Splitter, Stride, Vaulter, Ways, WeakerChills,
};
use crate::level::{EnemyKind, Split};
use crate::nav::Leg;
use crate::sim::Setup;
use crate::sim::board::Board;
use crate::sim::ledger::Dice;
use crate::sim::towers::Towers;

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
        if let Some(stride) = self.ways().stride(spec.flies, spec.vaults, Leg(0), spawn) {
            self.recruit(kind, strength, wave, stride, default());
        }
    }

    /// Leaves a splitter's pieces in the stride where it died.
    pub(super) fn split(&mut self, parent: &Enemy, stride: Stride, walked: f32, split: Split) {
        for piece in 0..split.count {
            let travelled = (stride.travelled - SPLIT_SPACING * f32::from(piece)).max(0.0);
            let (stride, pace) = (Stride { travelled, ..stride }, Pace { walked, ..default() });
            self.recruit(split.into, parent.strength, parent.wave, stride, pace);
        }
    }

    fn recruit(&mut self, kind: EnemyKind, strength: f64, wave: u32, stride: Stride, pace: Pace) {
        let catalog = &self.setup.catalog;
        let spec = &catalog[kind];
        let luck = 1.0 + catalog.rules.health_spread * (2.0 * self.dice.random::<f64>() - 1.0);
        let full = spec.health * strength * self.setup.health_factor() * luck;
        let shield = spec.shield.map_or(0.0, |shield| shield.share * full);
        self.index.last_id = EnemyId(self.index.last_id.0 + 1);
        self.place(&EnemyView {
            enemy: Enemy { id: self.index.last_id, kind, wave, strength },
            health: Health { now: full, full, shield, last_hit: default() },
            pace,
            stride,
            can_vault: spec.vaults && stride.gait == Gait::Walk,
            before: default(),
        });
    }

    /// Spawns an enemy with the behaviours of its kind.
    pub fn place(&mut self, view: &EnemyView) {
        let spec = &self.setup.catalog[view.enemy.kind];
        let position = Position { now: view.stride.point(), before: view.stride.point() };
        let mut entity =
            self.commands.spawn((view.enemy, view.health, view.pace, view.stride, position));
        if view.can_vault {
            entity.insert(Vaulter);
        }
        if let Some(armour) = spec.armour {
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
        self.index.add(&view.enemy, entity.id());
        self.board.holds.add(&view.stride);
    }

    pub(super) fn dismiss(&mut self, entity: Entity, enemy: &Enemy, stride: &Stride) {
        self.commands.entity(entity).despawn();
        self.index.strike_off(enemy);
        self.weaker_chills.forget(enemy.id);
        self.board.holds.remove(stride);
    }
}
