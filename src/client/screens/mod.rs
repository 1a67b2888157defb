//! The screens, the dialogs over them, and the lines that show on all of them.

mod dialogs;
pub mod editor;
mod facts;
mod files;
mod hud;
mod levels;
mod library;
mod notices;
mod pictures;
mod quitting;
mod title;

use bevy::prelude::*;

use super::controls::*;
use super::kit::*;
use super::shell::*;
use super::stage::{self, *};
use dialogs::no_room;
use pictures::Pictures;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        pictures::plugin,
        notices::plugin,
        files::plugin,
        quitting::plugin,
        title::plugin,
        levels::plugin,
        library::plugin,
        hud::plugin,
        editor::plugin,
        dialogs::plugin,
    ));
}

/// A menu screen: its tabs and the way back, over its parts. It keeps one height whatever is on it,
/// so that its tabs stay under the pointer.
fn page(width: f32, ui: &Ui, tabs: Element, parts: impl IntoIterator<Item = Element>) -> Element {
    let height = if ui.is_narrow() { 960.0 } else { 690.0 };
    let top = row().wrap().spread().with(tabs);
    let top = top.with(button("Back").sends(Go(Screen::Title)));
    sheet(ui, width, column().laid(|node| node.height = px(height)).with(top).with_all(parts))
}
