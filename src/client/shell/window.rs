//! Keeps the window and the size of the interface as the settings ask.

use bevy::prelude::*;
use bevy::text::FontAtlasSet;
use bevy::window::{PresentMode, WindowMode};

use super::{Frame, Settings};

/// The interface is laid out for a window at least this many units wide and high.
const DESIGN_SIZE: Vec2 = Vec2::new(680.0, 720.0);
/// The interface grows in steps of one part in so many, since each size has its glyphs drawn anew.
const SCALE_STEPS: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (apply_settings.run_if(resource_changed::<Settings>), scale_interface);
    app.add_systems(Update, systems.in_set(Frame::Play));
}

fn apply_settings(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = match settings.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    window.present_mode =
        if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
}

fn scale_interface(
    settings: Res<Settings>,
    window: Single<&Window>,
    mut scale: ResMut<UiScale>,
    mut glyphs: ResMut<FontAtlasSet>,
) {
    let fit = (window.size() / DESIGN_SIZE).min_element();
    // Past the design size the interface grows more slowly than the board.
    let steps = (fit.min(fit.sqrt()).max(0.5) * SCALE_STEPS + 0.2).floor();
    let wanted = steps / SCALE_STEPS * settings.ui_scale.factor();
    if scale.0 != wanted {
        scale.0 = wanted;
        // The engine would keep those of every size that there has been.
        glyphs.clear();
    }
}
