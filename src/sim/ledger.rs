//! The clock, the purse, the lives, and how the game ends.

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::schedule::{Phase, Tick};
use super::waves::{self, Waves};
use super::{Leaks, Refusal, Score, Setup};
use crate::level::{Gold, Lives, Ticks};
use crate::nav::Cost;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, close_tick.in_set(Phase::Settle).after(waves::pay_beaten_waves));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Playing,
    Won,
    Lost,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub tick: Ticks,
    pub gold: Gold,
    pub lives: Lives,
    pub outcome: Outcome,
    pub kills: u64,
    /// How things stood as each wave was called.
    pub marks: Vec<WaveMark>,
    /// The points won so far. [`Game::score`](super::Game::score) adds those for a win.
    #[serde(default)]
    pub earned: Score,
    #[serde(default)]
    pub leaks: Leaks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveMark {
    /// The sum of the spawns' routes.
    pub length: Cost,
    pub lives: Lives,
    pub gold: Gold,
}

impl Ledger {
    pub(super) fn opening(setup: &Setup) -> Self {
        Self {
            tick: default(),
            gold: setup.starting_gold(),
            lives: setup.starting_lives(),
            outcome: default(),
            kills: 0,
            marks: Vec::new(),
            earned: default(),
            leaks: default(),
        }
    }

    /// One to three for a win, by the share of lives kept; none otherwise.
    pub fn stars(&self, setup: &Setup) -> u8 {
        let kept = self.lives.0 as f64 / setup.starting_lives().0 as f64;
        match self.outcome {
            Outcome::Won => 1 + u8::from(kept >= 0.5) + u8::from(kept >= 0.9),
            _ => 0,
        }
    }
}

/// The simulation's one source of chance.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize, Deref, DerefMut)]
pub struct Dice(pub Xoshiro256PlusPlus);

/// What is left of `purse` after paying `price`.
pub(super) fn pay(setup: &Setup, purse: Gold, price: Gold) -> Result<Gold, Refusal> {
    match price <= purse {
        true => Ok(purse - price),
        false if setup.is_puzzle() => Err(Refusal::NoWalls),
        false => Err(Refusal::NoGold { short: price - purse }),
    }
}

/// Takes `price` from the player, or refuses and takes nothing.
pub(super) fn charge(world: &mut World, price: Gold) -> Result<(), Refusal> {
    let left = pay(world.resource(), world.resource::<Ledger>().gold, price)?;
    world.resource_mut::<Ledger>().gold = left;
    Ok(())
}

pub(super) fn close_tick(mut ledger: ResMut<Ledger>, waves: Res<Waves>, setup: Res<Setup>) {
    ledger.tick += Ticks(1);
    if ledger.lives == Lives(0) {
        ledger.outcome = Outcome::Lost;
    } else if waves.called > 0 && setup.wave_count() == Some(waves.called) && waves.is_calm() {
        ledger.outcome = Outcome::Won;
    }
}
