//! The marks of rank, fitted to any creature: it grows, and bears a standard on its back.

use bevy::math::{Affine3A, Vec3};

use crate::client::art::color::{GOLD, SOOT, WHITE};
use crate::client::art::{Model, Rgb, Shape};
use crate::level::Rank;

pub(super) fn promoted(body: Model, rank: Rank) -> Model {
    let rank = rank.min(Rank::HIGHEST).0;
    if rank == 0 {
        return body;
    }
    let (low, high) = body.bounds();
    // Every creature gains about the same width, so that a boss still fits its lane.
    let growth = 1.0 + 0.045 * f32::from(rank) / (high.x - low.x).max(0.55);
    let mut promoted = Model::default();
    promoted.append(&body, Affine3A::from_scale(Vec3::splat(growth)));

    let root = Vec3::new(0.0, low.y.midpoint(high.y), high.z * 0.3) * growth;
    let top = root.with_y(high.y * growth + 0.02);
    let size = Vec3::splat(0.6 + 0.55 * high.y);
    promoted.add(SOOT, Shape::shell(3, &[(0.018, 0.0), (0.018, top.y - root.y + 0.04)]).at(root));
    promoted.append(&standard(rank), Affine3A::from_translation(top) * Affine3A::from_scale(size));
    promoted
}

/// A bronze pennant, then silver wings, then a golden crown. Each is solid, so
/// that it keeps its outline from above whichever way its bearer walks.
fn standard(rank: u8) -> Model {
    let blade = |width: f32, length: f32| {
        Shape::shell(4, &[(0.0, 0.0), (width, length * 0.4), (0.0, length)])
    };
    match rank {
        1 => {
            let (bronze, flown) =
                (Rgb::hex(0xb8581c), |shape: Shape| shape.pitched(0.9).raised(0.08));
            let pennant = Shape::shell(4, &[(0.0, -0.03), (0.085, 0.03), (0.0, 0.42)]);
            Model::default()
                .with(bronze.glowing(0.3), flown(pennant))
                .with(bronze.mix(WHITE, 0.7).glowing(0.7), blade(0.05, 0.26).raised(0.12))
        }
        2 => {
            let wing = blade(0.06, 0.38).rolled(-0.75).pitched(0.35);
            Model::default().with(Rgb::hex(0xe6f0ff).glowing(0.6), wing.mirrored())
        }
        _ => {
            let point = blade(0.042, 0.28).pitched(-0.45).at([0.0, 0.03, -0.11]);
            Model::default()
                .with(Rgb::hex(0x5c1230), Shape::lathe(5, &[(0.06, 0.0), (0.14, 0.1)]))
                .with(GOLD.mix(WHITE, 0.15).glowing(0.8), point.around(5))
                .with(Rgb::hex(0xff3a4a).glowing(0.8), blade(0.035, 0.16).raised(0.08))
        }
    }
}
