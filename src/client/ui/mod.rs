//! Panels, menus and dialogs.
//!
//! Each is a system that describes itself every frame as a tree of [`Element`]s, from the game as
//! it is. The `kit` makes Bevy's UI nodes match, so no panel can go stale or be left behind.

mod dialogs;
mod facts;
mod hud;
mod kit;
mod menus;
mod notices;
mod pictures;

use bevy::prelude::*;

pub use facts::describe;
pub use kit::*;
pub use pictures::Pictures;

use super::screen::Screen;

/// Below this width, in interface units, panels stack instead of standing side by side.
const NARROW: f32 = 1000.0;

pub(super) fn plugin(app: &mut App) {
    // What shows for the moment that the board's shaders take to compile.
    app.insert_resource(ClearColor(theme::PANEL)).add_plugins((
        kit::plugin,
        pictures::plugin,
        notices::plugin,
        hud::plugin,
        menus::plugin,
        dialogs::plugin,
    ));
}

/// What a screen's panels take from the top left and the bottom right of a window of this size.
pub fn margins(screen: Screen, size: Vec2) -> [Vec2; 2] {
    match (screen, size.x < NARROW) {
        (Screen::Play, false) => [Vec2::new(8.0, 52.0), Vec2::new(8.0, 94.0)],
        (Screen::Play, true) => [Vec2::new(4.0, 104.0), Vec2::new(4.0, 176.0)],
        (Screen::Editor, false) => [Vec2::new(132.0, 56.0), Vec2::new(296.0, 50.0)],
        (Screen::Editor, true) => [Vec2::new(4.0, 150.0), Vec2::new(4.0, 330.0)],
        (_, false) => [Vec2::new(400.0, 40.0), Vec2::new(40.0, 40.0)],
        (_, true) => [Vec2::new(24.0, size.y * 0.55), Vec2::new(24.0, 16.0)],
    }
}
