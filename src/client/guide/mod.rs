//! What the game works out for the player: previews, the survey, advice and the first lesson.

mod advice;
mod lesson;
mod menaces;
mod outlook;
mod upgrades;

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

pub use advice::{Advisor, Medal, Par};
pub use lesson::Lesson;
pub use menaces::Menaces;
pub use outlook::{Outlook, Preview};
pub use upgrades::{Upgrade, Upgrades};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        outlook::plugin,
        advice::plugin,
        lesson::plugin,
        menaces::plugin,
        upgrades::plugin,
    ));
}

/// How long one piece of slow work may run in a frame: a tenth of the last frame, within limits.
fn slice(time: &Time<Real>) -> Duration {
    (time.delta() / 10).clamp(Duration::from_millis(1), Duration::from_millis(25))
}

/// A function that says yes until this frame's slice is used up.
fn within_slice(time: &Time<Real>) -> impl FnMut() -> bool + use<> {
    let end = Instant::now() + slice(time);
    move || Instant::now() < end
}
