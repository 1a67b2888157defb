//! Calling waves, letting their enemies in, and paying for the beaten ones.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::enemies::{Muster, Roll};
use super::schedule::{Phase, Tick};
use super::{Announcement, Ledger, Refusal, Setup, WaveMark};
use crate::level::{EnemyKind, Gold, Group, Ticks};

/// Enemies wait at their spawns while this many are on the board, which bounds memory.
const LARGEST_CROWD: usize = 1_000_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (let_enemies_in.in_set(Phase::Enter), pay_beaten_waves.in_set(Phase::Settle)),
    );
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waves {
    pub called: u32,
    /// The waves with enemies on the board or still to enter, oldest first.
    pub marching: Vec<Marching>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marching {
    pub number: u32,
    pub called_at: Ticks,
    pub columns: Vec<Column>,
}

/// A group of a wave on its way in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub enemy: EnemyKind,
    pub count: u32,
    pub gap: f64,
    pub delay: f64,
    pub health: f64,
    pub entered: u32,
}

impl From<&Group> for Column {
    fn from(&Group { enemy, count, gap, delay, health }: &Group) -> Self {
        Self { enemy, count, gap, delay, health, entered: 0 }
    }
}

impl Column {
    fn is_due(&self, since_call: Ticks) -> bool {
        self.entered < self.count
            && Ticks::from_seconds(self.delay + self.gap * f64::from(self.entered)) <= since_call
    }
}

impl Marching {
    /// How many of its enemies are alive or still to come.
    pub fn left(&self, roll: &Roll) -> u64 {
        let waiting: u64 = self.columns.iter().map(|c| u64::from(c.count - c.entered)).sum();
        waiting + roll.alive_in(self.number)
    }
}

impl Waves {
    pub fn is_calm(&self) -> bool {
        self.marching.is_empty()
    }

    /// The wave that is on, or else the coming one, counted from 0.
    pub fn present(&self) -> u32 {
        self.called - u32::from(!self.is_calm())
    }

    /// The pay for calling the next wave now. It shrinks as the last wave thins out, and is shared
    /// among the waves already marching, so that stacking many pays little.
    pub fn early_bonus(&self, roll: &Roll, setup: &Setup) -> Gold {
        let Some(last) = self.marching.last() else { return Gold::ZERO };
        let size: f64 = last.columns.iter().map(|column| f64::from(column.count)).sum();
        let share_left = (last.left(roll) as f64 / size.max(1.0)).min(1.0);
        setup.catalog.rules.early_bonus.scaled(share_left / self.marching.len() as f64)
    }
}

pub(super) fn call(world: &mut World) -> Result<(), Refusal> {
    let (setup, waves) = (world.resource::<Setup>(), world.resource::<Waves>());
    let wave = setup.wave(waves.called).ok_or(Refusal::NoMoreWaves)?;
    let (number, bonus) = (waves.called + 1, waves.early_bonus(world.resource(), setup));
    let length = world.resource::<Board>().length();

    let mut ledger = world.resource_mut::<Ledger>();
    ledger.gold += bonus;
    let (called_at, mark) =
        (ledger.tick, WaveMark { length, lives: ledger.lives, gold: ledger.gold });
    ledger.marks.push(mark);

    let mut waves = world.resource_mut::<Waves>();
    waves.called = number;
    let columns = wave.groups.iter().map(Column::from).collect();
    waves.marching.push(Marching { number, called_at, columns });
    world.write_message(Announcement::WaveCalled { number, bonus });
    Ok(())
}

fn let_enemies_in(mut waves: ResMut<Waves>, ledger: Res<Ledger>, mut muster: Muster) {
    for wave in &mut waves.marching {
        for column in &mut wave.columns {
            while column.is_due(ledger.tick - wave.called_at) && muster.crowd() < LARGEST_CROWD {
                muster.enter(column.enemy, column.health, wave.number, column.entered as usize);
                column.entered += 1;
            }
        }
    }
}

pub(super) fn pay_beaten_waves(
    mut waves: ResMut<Waves>,
    mut ledger: ResMut<Ledger>,
    mut news: MessageWriter<Announcement>,
    roll: Res<Roll>,
    setup: Res<Setup>,
) {
    let reward = setup.catalog.rules.wave_reward;
    for beaten in waves.marching.extract_if(.., |wave| wave.left(&roll) == 0) {
        ledger.gold += reward;
        news.write(Announcement::WaveBeaten { number: beaten.number, reward });
    }
}
