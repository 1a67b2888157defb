//! Ramps: timber slopes between pale kerbs, with an arrow that points uphill.

use bevy::math::Vec3;

use super::{BoardPlan, Detail};
use crate::client::art::color::{STONE, TIMBER, WORN_STONE};
use crate::client::art::{Model, Shape};
use crate::nav::Cell;
use crate::sim::TERRACE_HEIGHT;

const PLANKS: usize = 5;

/// The number of triangles in a ramp.
pub(super) fn cost(detail: Detail) -> usize {
    if detail <= Detail::Bare { 4 } else { 12 + 2 * PLANKS }
}

pub(super) fn build(model: &mut Model, land: &BoardPlan, cell: Cell) {
    let (uphill, rise) = match land.relief.top_of_ramp(cell) {
        Some(top) => {
            (Vec3::new((top.x - cell.x) as f32, 0.0, (top.y - cell.y) as f32), TERRACE_HEIGHT)
        }
        None => (Vec3::NEG_Z, 0.0),
    };
    let foot = land.corners(cell)[0] + Vec3::new(0.5, 0.0, 0.5) - uphill / 2.0;
    // A point of the slope, by how far it lies right of the middle and up from the foot.
    let on = |right: f32, up: f32| foot + uphill.cross(Vec3::Y) * right + uphill.with_y(rise) * up;
    let strip = |[left, right]: [f32; 2], [low, high]: [f32; 2]| {
        Shape::polygon(&[on(left, low), on(right, low), on(right, high), on(left, high)])
    };

    let below = |point: Vec3| point.with_y(foot.y);
    model.add(WORN_STONE, Shape::polygon(&[on(0.5, 0.0), below(on(0.5, 1.0)), on(0.5, 1.0)]));
    model.add(WORN_STONE, Shape::polygon(&[on(-0.5, 0.0), on(-0.5, 1.0), below(on(-0.5, 1.0))]));
    let is_planked = land.detail > Detail::Bare;
    model.add(TIMBER.shade(if is_planked { 0.5 } else { 1.1 }), strip([-0.5, 0.5], [0.0, 1.0]));
    if !is_planked {
        return;
    }
    for index in 0..PLANKS {
        let span = [0.12, 0.88].map(|edge| (index as f32 + edge) / PLANKS as f32);
        model
            .add(TIMBER.shade(1.0 + 0.09 * index as f32), strip([-0.39, 0.39], span).raised(0.007));
    }
    for side in [[-0.5, -0.39], [0.39, 0.5]] {
        model.add(STONE, strip(side, [0.0, 1.0]).raised(0.015));
    }
    let arrow =
        [(0.0, 0.76), (-0.25, 0.44), (-0.25, 0.24), (0.0, 0.54), (0.25, 0.24), (0.25, 0.44)];
    model.add(STONE, Shape::polygon(&arrow.map(|(right, up)| on(right, up))).raised(0.015));
}
