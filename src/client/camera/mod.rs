//! The camera: how it frames the board, and what it sees under a pointer.

mod picking;
mod rig;

use bevy::prelude::*;

pub use picking::{Picker, Spot};
pub use rig::{FIELD_OF_VIEW, Rig};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((rig::plugin, picking::plugin));
}
