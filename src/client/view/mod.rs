//! The board in three dimensions.
//!
//! Solid things are meshes in one [`Diorama`] material, which Bevy draws in one batch for each
//! model. Everything flat or fleeting is drawn afresh on the sheets of the [`Canvas`]. So the
//! number of draw calls does not grow with the number of enemies, walls, marks or sparks.

mod backdrop;
mod canvas;
mod debug;
mod effects;
mod enemies;
mod ghost;
mod glyphs;
mod marks;
mod materials;
mod menaces;
mod models;
mod reach;
mod routes;
mod scenery;
mod sun;
mod survey;
mod towers;
mod weapons;

use bevy::prelude::*;

pub use canvas::{Canvas, Pattern};
pub use materials::{Diorama, Ink};
pub use models::color;
pub use routes::Drawn;
pub use weapons::WeaponLook;

use crate::sim::Layout;

/// The colours of what is drawn on the board. Each meaning also has a pattern or a sign of its own.
pub mod hue {
    use bevy::color::Color;

    pub const ROUTE: Color = Color::srgb(1.0, 0.8, 0.16);
    pub const WOULD_BE: Color = Color::srgb(0.75, 0.97, 1.0);
    pub const REFUSED: Color = Color::srgb(0.95, 0.16, 0.14);
    pub const GAIN: Color = Color::srgb(0.1, 0.3, 0.85);
    pub const AIR: Color = Color::srgb(0.85, 0.6, 1.0);
    pub const HOP: Color = Color::srgb(0.2, 1.0, 0.85);
    pub const GOLD: Color = Color::srgb(1.0, 0.85, 0.25);
    pub const HEAL: Color = Color::srgb(0.45, 1.0, 0.5);
    pub const FROST: Color = Color::srgb(0.65, 0.9, 1.0);
    pub const FIRE: Color = Color::srgb(1.0, 0.5, 0.1);
    pub const POISON: Color = Color::srgb(0.7, 0.95, 0.1);
    pub const MENACE: Color = Color::srgb(1.0, 0.25, 0.6);
    pub const DUST: Color = Color::srgb(0.93, 0.88, 0.76);
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((materials::plugin, models::plugin, canvas::plugin)).add_plugins((
        sun::plugin,
        backdrop::plugin,
        scenery::plugin,
        towers::plugin,
        enemies::plugin,
        routes::plugin,
        survey::plugin,
        marks::plugin,
        menaces::plugin,
        ghost::plugin,
        effects::plugin,
        weapons::plugin,
        debug::plugin,
    ));
}

pub trait Raised {
    fn raised(self, by: f32) -> Self;
}

impl Raised for Vec3 {
    fn raised(self, by: f32) -> Self {
        self + Vec3::Y * by
    }
}

/// A world position, or the nearest to it that is over the board.
fn over_board(at: Vec3, layout: Layout) -> Vec3 {
    let half = layout.extent() / 2.0;
    Vec3::new(at.x.clamp(-half.x, half.x), at.y, at.z.clamp(-half.y, half.y))
}

/// Eases from 0 to 1, quickly at first.
fn ease_out(progress: f32) -> f32 {
    EaseFunction::CubicOut.sample_clamped(progress)
}

/// The turn about Y that points a model along a heading on the board.
fn facing(heading: Vec2) -> Quat {
    Quat::from_rotation_y(f32::atan2(-heading.x, -heading.y))
}
