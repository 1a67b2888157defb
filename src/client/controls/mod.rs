//! From devices to actions, and from actions to commands.
//!
//! The engine's picking and focus and the action map do the work, one event at a time: see [`steps`].

mod actions;
mod bindings;
mod commands;
mod cursor;
mod drag;
mod hand;
mod layout;
mod navigation;
mod pointer;
mod steering;
mod steps;

use bevy::input_focus::InputFocusSystems;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;

pub use actions::Action;
pub use bindings::{Hints, Rebinding};
pub use cursor::{Aim, Cursor, Gesture};
pub use hand::{Hand, Selection, Tool};
pub use navigation::Back;

use crate::client::shell::{Go, Open};
use crate::client::stage::report_edits;

pub(super) fn plugin(app: &mut App) {
    let step = (pointer::hover, pointer::follow, bindings::dispatch, report_edits).chain();
    let step = step
        .after(PickingSystems::Last)
        .after(InputManagerSystem::Update)
        .after(InputFocusSystems::Dispatch);
    app.init_resource::<pointer::Grip>().add_systems(PreUpdate, step).add_plugins((
        steps::plugin,
        bindings::plugin,
        navigation::plugin,
        cursor::plugin,
        hand::plugin,
        drag::plugin,
        commands::plugin,
        steering::plugin,
    ));
    app.add_observer(end_presses::<Open>).add_observer(end_presses::<Go>);
}

/// A press does not go on behind a dialog, or on another screen.
fn end_presses<E: Event>(
    _: On<E>,
    mut grip: ResMut<pointer::Grip>,
    mut cursor: ResMut<Cursor>,
    mut commands: Commands,
) {
    (*grip, cursor.is_pressed) = default();
    commands.trigger(Aim::at(Gesture::Abandon, default()));
}
