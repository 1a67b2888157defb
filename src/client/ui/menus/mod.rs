//! The screens between games.

mod level_card;
mod levels;
mod library;
mod title;

use bevy::prelude::*;

pub use levels::onward;

use super::*;
use crate::client::screen::{Go, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((title::plugin, levels::plugin, library::plugin));
}

/// A screen's top row: its tabs, and the way back.
fn header(tabs: Element) -> Element {
    row()
        .wrap()
        .justify(JustifyContent::SpaceBetween)
        .with(tabs)
        .with(button("Back").sends(Go(Screen::Title)))
}

/// A sheet that keeps one height whatever is on it, so that its tabs stay under the pointer.
fn page(width: f32, ui: &Ui, parts: impl IntoIterator<Item = Element>) -> Element {
    let height = if ui.is_narrow() { 960.0 } else { 690.0 };
    sheet(ui, width, column().laid(|node| node.height = px(height)).with_all(parts))
}
