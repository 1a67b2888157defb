//! Where cells lie in the world.
//!
//! The board is centred on the origin with its lowest ground at height 0 and nodes one unit apart.
//! Columns run along +X and rows along +Z. A *point* is a place on the board in cells, so that
//! `(3.0, 2.0)` is the centre of cell `[3, 2]`.

use bevy::prelude::*;

use crate::level::Level;
use crate::nav::{Cell, Relief, Size};

/// How far one terrace lies above the next, in world units.
pub const TERRACE_HEIGHT: f32 = 0.5;

/// The point at the middle of a cell.
pub fn centre(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, cell.y as f32)
}

/// The cell that contains a point, on the board or off it.
pub fn cell_at(point: Vec2) -> Cell {
    (point + 0.5).floor().as_ivec2().to_array().into()
}

/// One node of the grid, as last sampled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridNode {
    pub cell: Cell,
    pub position: Vec3,
    pub walkable: bool,
}

/// Converts between cells, points and the world for one board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout<'a>(pub &'a Relief);

impl<'a> Layout<'a> {
    pub fn of(level: &'a Level) -> Self {
        Self(&level.relief)
    }

    pub fn size(self) -> Size {
        self.0.size()
    }

    pub fn extent(self) -> Vec2 {
        Vec2::new(self.size().width as f32, self.size().height as f32)
    }

    /// The world position of a point, at the height of its cell's terrace.
    pub fn on_terrace(self, point: Vec2) -> Vec3 {
        let flat = point + 0.5 - self.extent() / 2.0;
        Vec3::new(flat.x, f32::from(self.0.terrace(cell_at(point)).0) * TERRACE_HEIGHT, flat.y)
    }

    /// The world position of a point on the ground as it is drawn, where a ramp slopes.
    pub fn world(self, point: Vec2) -> Vec3 {
        let cell = cell_at(point);
        let climbed = |top| 0.5 + (point - centre(cell)).dot(centre(top) - centre(cell));
        self.on_terrace(point)
            + Vec3::Y * TERRACE_HEIGHT * self.0.top_of_ramp(cell).map_or(0.0, climbed)
    }

    /// The world position of a cell's node.
    pub fn node(self, cell: Cell) -> Vec3 {
        self.on_terrace(centre(cell))
    }

    /// The point under a world position.
    pub fn point(self, world: Vec3) -> Vec2 {
        world.xz() + self.extent() / 2.0 - 0.5
    }

    /// The cell that contains a world position, if it is over the board.
    pub fn cell(self, world: Vec3) -> Option<Cell> {
        let corner = (world.xz() + self.extent() / 2.0).floor();
        let cell = Cell::new(corner.x as i32, corner.y as i32);
        (corner.is_finite() && self.size().contains(cell)).then_some(cell)
    }

    /// The cells of the board that a box in the world reaches over, in reading order.
    pub fn cells_under(self, min: Vec3, max: Vec3) -> impl Iterator<Item = Cell> + use<> {
        let last = self.extent().as_ivec2() - 1;
        let min = self.point(min).round().as_ivec2().max(IVec2::ZERO);
        let max = self.point(max).round().as_ivec2().min(last);
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_world_point_maps_to_the_cell_that_contains_it() {
        for size in [Size::new(20, 20), Size::new(7, 4)] {
            let relief = Relief::flat(size);
            let layout = Layout(&relief);
            for cell in size.cells() {
                for nudge in [-0.5, 0.0, 0.49] {
                    assert_eq!(layout.cell(layout.node(cell) + nudge), Some(cell));
                }
            }
            assert_eq!(layout.cell(layout.node(Cell::new(0, 0)) - 0.51), None);
            assert_eq!(layout.cell(Vec3::X * layout.extent().x / 2.0), None);
            assert_eq!(layout.cell(Vec3::NAN), None);
        }
    }
}
