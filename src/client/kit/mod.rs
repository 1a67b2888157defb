//! What every panel is made of.
//!
//! A panel is a system that describes itself every frame as a tree of [`Element`]s, from the game as
//! it is. Bevy's UI nodes are made to match, so no panel can go stale.

mod element;
mod focus;
mod nodes;
mod panel;
mod pointing;
pub mod theme;
mod widgets;

use bevy::prelude::*;

pub use element::{Element, Style};
pub use focus::{focus_next, focus_towards, press_focused, scroll_page, typed_text};
pub use panel::{AddPanel, Describe, Layer, Ui};
pub use pointing::{ButtonPressed, Pressable, wheel_pixels};
pub use widgets::*;

pub(super) fn plugin(app: &mut App) {
    // What shows for the moment that the board's shaders take to compile.
    app.insert_resource(ClearColor(theme::PANEL)).add_plugins((
        panel::plugin,
        nodes::plugin,
        focus::plugin,
        pointing::plugin,
    ));
}
