//! The window: it reads the simulation, sends it commands, and owns nothing that the rules need.
//!
//! Each room imports only from those before it in [`plugin`], and speaks to later ones by events
//! that it defines.

mod art;
mod audio;
mod camera;
mod controls;
mod guide;
mod kit;
mod launch;
mod probe;
mod screens;
mod shell;
mod stage;
mod view;

use bevy::prelude::*;

pub use launch::{Launch, WindowError, install, run};
pub use probe::observe;

fn plugin(app: &mut App) {
    app.add_plugins((
        shell::plugin,
        kit::plugin,
        stage::plugin,
        camera::plugin,
        controls::plugin,
        guide::plugin,
        view::plugin,
        audio::plugin,
        screens::plugin,
        probe::plugin,
    ));
}
