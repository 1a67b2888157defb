//! The engine's debug tools, in a build with the `dev` feature. F4 switches their overlays.

use bevy::dev_tools::fps_overlay::FpsOverlayPlugin;
use bevy::dev_tools::picking_debug::{DebugPickingMode, DebugPickingPlugin};
use bevy::dev_tools::states::log_transitions;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::ui_render::GlobalUiDebugOptions;

use super::{Dialog, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((FpsOverlayPlugin::default(), DebugPickingPlugin))
        .add_systems(
            PreUpdate,
            switch.run_if(input_just_pressed(KeyCode::F4)).after(bevy::input::InputSystems),
        )
        .add_systems(Update, (log_transitions::<Screen>, log_transitions::<Dialog>));
}

fn switch(mut nodes: ResMut<GlobalUiDebugOptions>, mut picking: ResMut<DebugPickingMode>) {
    nodes.enabled ^= true;
    *picking = if nodes.enabled { DebugPickingMode::Normal } else { DebugPickingMode::Disabled };
}
