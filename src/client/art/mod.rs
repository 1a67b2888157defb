//! Every model in the game, built from code as flat-shaded, coloured triangles.
//!
//! Y is up, a cell is one unit square and the ground is at zero. Models face -Z.

mod board;
mod color;
mod enemies;
mod landmarks;
mod look;
mod model;
mod nature;
mod obstacles;
mod portrait;
mod shape;
#[cfg(test)]
mod tests;
mod towers;

pub use board::{Ground, board};
pub use color::{Paint, Rgb};
pub use enemies::enemy;
pub use landmarks::{burrow, checkpoint, keep, portal};
pub use look::sky;
pub use model::Model;
pub use obstacles::{block, boulder, gate, pillar};
pub use portrait::portrait;
pub use shape::Shape;
pub use towers::{accent, corner_wall, height, rubble, side, tower, wall};

use look::Palette;

use crate::level::Look;
