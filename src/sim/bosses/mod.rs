//! Enemies that attack the maze. One smashes towers and one silences them; the tunnel of the third
//! is a stride like any other, and is in `enemies`.

mod menace;
mod silence;
mod smash;

use bevy::prelude::*;

pub use menace::{Menace, Plot};
pub use smash::Rubble;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((smash::plugin, silence::plugin));
}
