//! Turns real time into ticks. Game speed is more ticks a frame, never longer ones.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::{Restaged, Stage};
use crate::client::shell::{Dialogs, Frame, Screen, Settings};
use crate::level::Ticks;
use crate::sim::Command;

/// The most real time that one frame makes up for.
const LONGEST_FRAME: f32 = 0.5;
/// Past this much work in a frame the game slows down instead of the window.
const TICKING_BUDGET: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    let before_ticks = (pause_on_lost_focus, pass_on_auto).chain().run_if(resource_exists::<Stage>);
    app.init_resource::<Clock>()
        .add_systems(Update, before_ticks.before(run_ticks).in_set(Frame::Play))
        .add_observer(|_: On<Restaged>, mut clock: ResMut<Clock>| *clock = default());
}

/// How many ticks pass in the time of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub struct Speed(pub u8);

impl Speed {
    pub const ALL: [Speed; 5] = [Speed(1), Speed(2), Speed(4), Speed(8), Speed(16)];

    /// The next faster, and after the fastest the slowest.
    pub fn next(self) -> Self {
        Self::ALL.into_iter().find(|speed| speed.0 > self.0).unwrap_or(Speed(1))
    }
}

#[derive(Resource, Reflect)]
#[reflect(Resource)]
pub struct Clock {
    pub speed: Speed,
    pub paused: bool,
    /// How far the picture is from the tick before last to the last, from 0 to 1.
    pub between: f32,
    /// The seconds of play that this frame stands for.
    pub passed: f32,
}

impl Default for Clock {
    fn default() -> Self {
        Self { speed: Speed(1), paused: false, between: 0.0, passed: 0.0 }
    }
}

fn pause_on_lost_focus(
    mut focus: MessageReader<WindowFocused>,
    mut clock: ResMut<Clock>,
    stage: Res<Stage>,
) {
    let lost = focus.read().last().is_some_and(|window| !window.focused);
    clock.paused |= lost && stage.is_live() && !stage.game().waves().is_calm();
}

pub(super) fn run_ticks(
    mut stage: ResMut<Stage>,
    mut clock: ResMut<Clock>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    dialogs: Res<Dialogs>,
) {
    let held = **screen == Screen::Play && (clock.paused || !dialogs.is_empty());
    let speed = if held { 0.0 } else { f32::from(clock.speed.0) };
    clock.passed = time.delta_secs().min(LONGEST_FRAME) * speed;
    clock.between += clock.passed * Ticks::PER_SECOND as f32;
    let began = Instant::now();
    while clock.between >= 1.0 && began.elapsed() < TICKING_BUDGET {
        stage.tick();
        clock.between -= 1.0;
    }
    clock.between = clock.between.fract();
}

/// Whether waves call themselves is the player's setting, and a game hears of it by a command. It
/// matters only during a wave, and a game that is merely looked at is not to change.
fn pass_on_auto(mut stage: ResMut<Stage>, settings: Res<Settings>, clock: Res<Clock>) {
    let (game, on) = (stage.game(), settings.auto_start);
    if game.waves().is_auto() != on
        && (!game.waves().is_calm() || game.waves().is_due())
        && stage.is_live()
        && !clock.paused
    {
        stage.order(&Command::Auto { on });
    }
}
