//! Calling waves, letting their enemies in, and paying for the beaten ones.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::board::{Board, total_length};
use super::enemies::{EnemyIndex, Spawner};
use super::schedule::{Phase, Tick};
use super::{Announcement, Game, Ledger, Outcome, Refusal, Rubble, Setup, WaveMark};
use crate::level::{EnemyKind, Gold, Group, Lives, Ticks, Wave};

/// Enemies wait at their spawns while this many are on the board, which bounds memory.
const LARGEST_CROWD: usize = 1_000_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            call_due_wave.run_if(|waves: Res<Waves>| waves.due).before(Phase::March),
            let_enemies_in.in_set(Phase::Enter),
            pay_beaten_waves.in_set(Phase::Settle),
        ),
    );
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waves {
    pub called: u32,
    /// The waves with enemies on the board or still to enter, oldest first.
    pub marching: Vec<Marching>,
    /// The spawn whose turn it is when the next group comes, by its place in reading order.
    #[serde(default)]
    pub next_spawn: usize,
    /// Whether beating the last wave on the board calls the next.
    #[serde(default)]
    pub auto: bool,
    /// That has just happened, and the next tick begins with the call.
    #[serde(default)]
    pub due: bool,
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
    /// Where its first enemy enters. The others follow at the next spawns in turn.
    #[serde(default)]
    pub first_spawn: usize,
}

impl Column {
    fn is_due(&self, since_call: Ticks) -> bool {
        self.entered < self.count
            && Ticks::from_seconds(self.delay + self.gap * f64::from(self.entered)) <= since_call
    }
}

impl Marching {
    /// How many of its enemies are alive or still to come.
    pub fn left(&self, index: &EnemyIndex) -> u64 {
        let waiting: u64 = self.columns.iter().map(|c| u64::from(c.count - c.entered)).sum();
        waiting + index.alive_in(self.number)
    }
}

impl Waves {
    pub fn is_calm(&self) -> bool {
        self.marching.is_empty()
    }

    pub(super) fn set_auto(&mut self, on: bool) {
        self.auto = on;
        self.due &= on;
    }

    /// Lines a group up behind the last one, so that a small group does not always get the same spawn.
    fn deal(&mut self, group: &Group, spawns: usize) -> Column {
        let (&Group { enemy, count, gap, delay, health }, first_spawn) = (group, self.next_spawn);
        self.next_spawn = (first_spawn + count as usize) % spawns;
        Column { enemy, count, gap, delay, health, entered: 0, first_spawn }
    }

    /// The wave that is on, or else the coming one, counted from 0.
    pub fn present(&self) -> u32 {
        self.called - u32::from(!self.is_calm())
    }

    /// The pay for calling the next wave now. It shrinks as the last wave thins out, and is shared
    /// among the waves already marching, so that stacking many pays little.
    pub fn early_bonus(&self, index: &EnemyIndex, setup: &Setup) -> Gold {
        let Some(last) = self.marching.last() else { return Gold::ZERO };
        let size: f64 = last.columns.iter().map(|column| f64::from(column.count)).sum();
        let share_left = (last.left(index) as f64 / size.max(1.0)).min(1.0);
        setup.catalog.rules.early_bonus.scaled(share_left / self.marching.len() as f64)
    }
}

/// Questions about a game's waves.
#[derive(Clone, Copy)]
pub struct WavesView<'a>(pub(super) &'a Game);

impl<'a> WavesView<'a> {
    fn inner(self) -> &'a Waves {
        self.0.world.resource()
    }

    pub fn called(self) -> u32 {
        self.inner().called
    }

    /// Those that are over, not counting one that brought the base down.
    pub fn beaten(self) -> u32 {
        let lost = self.0.ledger().outcome == Outcome::Lost;
        self.called().saturating_sub(self.inner().marching.len().max(lost.into()) as u32)
    }

    /// The one that is on, or else the coming one, counted from 0.
    pub fn present(self) -> u32 {
        self.inner().present()
    }

    /// Whether the one with this number, from 1, has been called and is not beaten.
    pub fn is_marching(self, number: u32) -> bool {
        self.inner().marching.iter().any(|wave| wave.number == number)
    }

    /// Whether none is marching.
    pub fn is_calm(self) -> bool {
        self.inner().is_calm()
    }

    /// Whether beating one calls the next.
    pub fn is_auto(self) -> bool {
        self.inner().auto
    }

    /// Whether the next tick calls one by itself.
    pub fn is_due(self) -> bool {
        self.inner().due
    }

    pub fn coming(self) -> Option<Wave> {
        self.0.setup().wave(self.called())
    }

    /// The groups that have yet to enter, of the waves that are on and of the coming one, each
    /// with whether it is of the coming one.
    pub(super) fn awaited(self) -> Vec<(Column, bool)> {
        let mut waves = self.inner().clone();
        let spawns = self.0.board().maze().course().spawns.len();
        let groups = self.coming().unwrap_or_default().groups;
        let coming: Vec<_> = groups.iter().map(|group| (waves.deal(group, spawns), true)).collect();
        let marching =
            waves.marching.into_iter().flat_map(|wave| wave.columns).map(|it| (it, false));
        marching.chain(coming).filter(|(column, _)| column.entered < column.count).collect()
    }

    /// What calling the coming one now would pay.
    pub fn early_bonus(self) -> Gold {
        let setup = self.0.setup();
        setup.income(self.inner().early_bonus(self.0.world.resource(), setup))
    }
}

pub(super) fn call(world: &mut World) -> Result<(), Refusal> {
    let (setup, waves) = (world.resource::<Setup>(), world.resource::<Waves>());
    let wave = setup.wave(waves.called).ok_or(Refusal::NoMoreWaves)?;
    let (number, merit) = (waves.called + 1, waves.early_bonus(world.resource(), setup));
    let bonus = setup.income(merit);
    let board = world.resource::<Board>();
    let (length, spawns) = (total_length(board.maze()), board.maze().course().spawns.len());

    let mut ledger = world.resource_mut::<Ledger>();
    ledger.gold += bonus;
    ledger.earned.add_early_call(merit);
    let (called_at, mark) =
        (ledger.tick, WaveMark { length, lives: ledger.lives, gold: ledger.gold });
    ledger.marks.push(mark);

    let mut waves = world.resource_mut::<Waves>();
    (waves.called, waves.due) = (number, false);
    let columns = wave.groups.iter().map(|group| waves.deal(group, spawns)).collect();
    waves.marching.push(Marching { number, called_at, columns });
    world.write_message(Announcement::WaveCalled { number, bonus });
    Ok(())
}

fn call_due_wave(world: &mut World) {
    // Only an edited save has a wave due with none left, and this tick's end clears that.
    call(world).ok();
}

fn let_enemies_in(mut waves: ResMut<Waves>, ledger: Res<Ledger>, mut spawner: Spawner) {
    for wave in &mut waves.marching {
        for column in &mut wave.columns {
            while column.is_due(ledger.tick - wave.called_at) && spawner.crowd() < LARGEST_CROWD {
                let turn = column.first_spawn + column.entered as usize;
                spawner.enter(column.enemy, column.health, wave.number, turn);
                column.entered += 1;
            }
        }
    }
}

pub(super) fn pay_beaten_waves(
    mut waves: ResMut<Waves>,
    mut ledger: ResMut<Ledger>,
    mut news: MessageWriter<Announcement>,
    mut rubble: ResMut<Rubble>,
    index: Res<EnemyIndex>,
    board: Res<Board>,
    setup: Res<Setup>,
) {
    let (reward, was_marching) = (setup.income(setup.catalog.rules.wave_reward), !waves.is_calm());
    for beaten in waves.marching.extract_if(.., |wave| wave.left(&index) == 0) {
        // A maze that was taken down for the wave, or put up only at its end, earns nothing.
        let length =
            ledger.marks[beaten.number as usize - 1].length.min(total_length(board.maze()));
        ledger.earned.add_wave(length, board.maze().course().spawns.len());
        ledger.gold += reward;
        rubble.clear(beaten.number);
        news.write(Announcement::WaveBeaten { number: beaten.number, reward });
    }
    let goes_on = ledger.lives > Lives(0) && setup.wave_count() != Some(waves.called);
    waves.due = waves.auto && was_marching && waves.is_calm() && goes_on;
}
