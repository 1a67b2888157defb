//! The window: it reads the simulation, sends it commands, and owns nothing that the rules need.

mod art;
mod audio;
mod clock;
mod editor;
mod games;
mod guide;
mod input;
mod keeping;
mod launch;
mod level_files;
mod platform;
mod probe;
mod room;
mod screen;
mod settings;
mod stage;
mod ui;
mod view;

use bevy::prelude::*;

pub use launch::{Launch, WindowError, run};

/// The parts of a frame, in order. Input comes before them all, in `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// The game ticks, and what it announces becomes messages.
    Play,
    /// Previews, surveys and advice are brought up to date, each within a time budget.
    Think,
    /// The board, the panels and the sound are made to match the game.
    Show,
    /// What `Show` drew is handed to the renderer.
    Flush,
}

fn plugin(app: &mut App) {
    app.configure_sets(Update, (Frame::Play, Frame::Think, Frame::Show, Frame::Flush).chain())
        .add_plugins((
            settings::plugin,
            screen::plugin,
            stage::plugin,
            clock::plugin,
            keeping::plugin,
            room::plugin,
            level_files::plugin,
            input::plugin,
            guide::plugin,
            view::plugin,
            ui::plugin,
            editor::plugin,
            audio::plugin,
            probe::plugin,
        ));
}
