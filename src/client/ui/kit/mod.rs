//! What every panel is made of.

mod element;
mod focus;
pub mod theme;
mod tree;
mod widgets;

use bevy::prelude::*;

pub use element::{Element, Style};
pub use focus::{
    Focus, Hit, Pressed, Shift, hit, press, press_focused, scroll, scroll_page, shift_focus,
};
pub use tree::{Layer, Pressable, Ui};
pub use widgets::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_plugins(tree::plugin);
}
