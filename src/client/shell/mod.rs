//! The window, the player's settings and files, the platform, and which screen and dialog are up.

mod data;
#[cfg(feature = "dev")]
mod dev;
mod dialog;
pub mod platform;
mod screen;
mod settings;
mod window;

use bevy::prelude::*;

pub use data::{PlayerData, describe};
pub use dialog::{Callback, Choice, Close, Dialog, Dialogs, Open};
pub use screen::{Go, NARROW, Notice, Screen, is_board_open};
pub use settings::{Percent, Quality, Settings};

pub(super) fn plugin(app: &mut App) {
    let frame = (Frame::Play, Frame::Think, Frame::Camera, Frame::Show, Frame::Flush);
    app.configure_sets(Update, frame.chain()).init_resource::<Device>().add_plugins((
        data::plugin,
        settings::plugin,
        window::plugin,
        screen::plugin,
        dialog::plugin,
        #[cfg(feature = "dev")]
        dev::plugin,
    ));
}

/// The parts of a frame, in order. Input comes before them all, in `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// The game ticks, and what it announces becomes messages.
    Play,
    /// Previews, surveys and advice are brought up to date, each within a time budget.
    Think,
    /// The camera takes its place.
    Camera,
    /// The board, the panels and the sound are made to match the game.
    Show,
    /// What `Show` drew is handed to the renderer.
    Flush,
}

/// What the player last pointed with.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource)]
pub enum Device {
    #[default]
    Mouse,
    Keys,
    Touch,
    Gamepad,
}

impl Device {
    /// A press that moves no further than this, in logical pixels, is a click.
    pub fn slop(self) -> f32 {
        if self == Self::Touch { 12.0 } else { 7.0 }
    }
}
