//! Walls: whole, across a corner, and smashed.

use std::f32::consts::FRAC_PI_2;

use crate::client::art::color::{FOOTING, STONE, WORN_STONE};
use crate::client::art::nature::Chance;
use crate::client::art::{Model, Shape};

/// A piece of battlement that runs out to its neighbours at +X, +Z, -X and -Z.
pub fn wall(joins: [bool; 4]) -> Model {
    const WALK: f32 = 0.31;
    const HALF: f32 = 0.38;
    const PARAPET: f32 = 0.13;
    let walkway = WORN_STONE.shade(0.86);
    let merlon = Shape::cuboid([0.24, 0.14, 0.24]).at([HALF - 0.11, WALK, HALF - 0.11]);
    let mut wall = Model::default()
        .with(FOOTING, Shape::shell(4, &[(0.47, 0.0), (HALF, 0.07)]))
        .with(walkway, Shape::disc(4, HALF).raised(WALK))
        .with(STONE, merlon.around(4));
    let reach = |side: usize| if joins[side % 4] { 0.5 } else { HALF };
    // Each side is built facing +X, where the next side lies to +Z and the one before to -Z.
    for (side, joined) in joins.into_iter().enumerate() {
        let facing = |shape: Shape| shape.turned(-FRAC_PI_2 * side as f32);
        if joined {
            let length = 0.5 - HALF;
            let link = |shape: Shape| {
                facing(shape.scaled([length, 1.0, 2.0 * HALF - 0.02]).at([
                    0.5 - length / 2.0,
                    0.0,
                    0.0,
                ]))
            };
            wall.add(STONE, link(Shape::shell(4, &[(0.5, 0.0), (0.5, WALK)])));
            wall.add(walkway, link(Shape::disc(4, 0.5).raised(WALK)));
        } else {
            let (from, to) = (-reach(side + 3), reach(side + 1));
            let face = Shape::cuboid([PARAPET, WALK + 0.045, to - from]);
            wall.add(
                STONE.shade(0.96),
                facing(face.at([HALF - PARAPET / 2.0, 0.0, from.midpoint(to)])),
            );
        }
    }
    wall.grounded(0.3)
}

/// The stretch of wall between two towers that touch only at a corner, which no enemy can pass.
/// It is centred on that corner and runs along X.
pub fn corner_wall() -> Model {
    let merlons = Shape::cuboid([0.16, 0.1, 0.26]).at([0.17, 0.29, 0.0]).around(2);
    Model::default()
        .with(STONE.shade(0.96), Shape::cuboid([0.85, 0.29, 0.26]))
        .with(STONE, merlons)
        .grounded(0.3)
}

/// What is left of a smashed wall, low enough to walk over.
pub fn rubble() -> Model {
    let mut chance = Chance::seeded(4);
    let dust = chance.rough_rings(7, &[(0.43, 0.0), (0.26, 0.04), (0.0, 0.06)], 0.25);
    let mut heap = Model::default().with(FOOTING.mix(WORN_STONE, 0.3), Shape::loft(&dust));
    for index in 0..10 {
        // A spiral scatters the stones evenly, with the largest in the middle.
        let (reach, size) = (0.12 * (index as f32).sqrt(), 0.22 - 0.011 * index as f32);
        let stone = Shape::cuboid([size, size * 0.5, size * 0.72])
            .rolled(chance.between(-0.3, 0.3))
            .turned(chance.angle());
        let color = chance.vary(if index % 3 == 2 { WORN_STONE } else { STONE });
        heap.add(color, stone.at([reach, 0.0, 0.0]).turned(2.4 * index as f32));
    }
    heap.grounded(0.08)
}
