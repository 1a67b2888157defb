//! One palette and one spacing scale for the whole interface.

use bevy::color::Color;

pub const PANEL: Color = Color::srgb(0.085, 0.11, 0.16);
pub const PANEL_EDGE: Color = Color::srgb(0.24, 0.28, 0.36);
pub const BUTTON: Color = Color::srgb(0.19, 0.235, 0.32);
pub const WELL: Color = Color::srgb(0.055, 0.07, 0.11);
/// Behind pictures of enemies, which are dark.
pub const MOUNT: Color = Color::srgb(0.62, 0.7, 0.62);
pub const SHADE: Color = Color::srgba(0.03, 0.04, 0.08, 0.7);

pub const TEXT: Color = Color::srgb(0.97, 0.95, 0.89);
pub const MUTED: Color = Color::srgb(0.67, 0.72, 0.8);
pub const ON_ACCENT: Color = Color::srgb(0.16, 0.11, 0.03);
pub const ACCENT: Color = Color::srgb(1.0, 0.79, 0.28);
pub const GOOD: Color = Color::srgb(0.55, 0.92, 0.6);
pub const BAD: Color = Color::srgb(1.0, 0.5, 0.46);
pub const COOL: Color = Color::srgb(0.5, 0.8, 1.0);

pub const TIGHT: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const WIDE: f32 = 16.0;
pub const ROUND: f32 = 8.0;
/// The height of a button: enough for a finger.
pub const CONTROL: f32 = 34.0;
