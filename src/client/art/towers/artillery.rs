//! The final heads of the gun, the mortar and the sniper.

use bevy::math::{Affine3A, Vec3};

use super::Head;
use crate::client::art::color::{GOLD, IRON, SOOT, TIMBER, WHITE};
use crate::client::art::{Model, Rgb, Shape};

/// A barrel of this profile along Y, which ends in a flared ring about a dark bore.
pub(super) fn barrel(sides: usize, profile: &[(f32, f32)], [metal, ring]: [Rgb; 2]) -> Model {
    let (radius, end) = profile.last().copied().unwrap_or_default();
    let (lip, bore, mouth) = (radius * 1.25, radius * 0.75, end + radius * 0.6);
    Model::default()
        .with(metal, Shape::shell(sides, profile))
        .with(
            ring,
            Shape::shell(sides, &[(radius, end - radius * 0.4), (lip, mouth), (bore, mouth)]),
        )
        .with(SOOT, Shape::shell(sides, &[(bore, mouth), (0.0, end)]))
}

/// Puts what was built along Y on a pivot, leaning ahead by `tilt` from upright.
pub(super) fn mount(pivot: [f32; 3], tilt: f32) -> Affine3A {
    Affine3A::from_translation(pivot.into()) * Affine3A::from_rotation_x(-tilt)
}

/// A fat ring of short barrels between two drums of shot.
pub(super) fn gatling(accent: Rgb) -> Head {
    const AXIS: f32 = 0.25;
    let aimed = |shape: Shape| shape.forward().raised(AXIS);
    let ringed = |shape: Shape| aimed(shape.at([0.155, 0.0, 0.0]).around(6));
    let drum = Shape::rod(6, [0.18, 0.19, 0.14], [0.37, 0.19, 0.14], [0.15, 0.15]);
    let head = Model::default()
        .with(accent, aimed(Shape::lathe(6, &[(0.12, -0.32), (0.23, -0.2), (0.23, 0.06)])))
        .with(IRON, ringed(Shape::shell(4, &[(0.042, 0.06), (0.042, 0.42)])))
        .with(accent.mix(WHITE, 0.55), ringed(Shape::prism(4, 0.05, 0.08).raised(0.42)))
        .with(GOLD, aimed(Shape::prism(6, 0.2, 0.045).raised(0.25)))
        .with(GOLD.shade(0.9), drum.mirrored());
    Head { head, muzzle: Vec3::new(0.0, AXIS, -0.5) }
}

/// One long, heavy barrel out of a wedge of armour.
pub(super) fn long_gun(accent: Rgb) -> Head {
    const AXIS: f32 = 0.18;
    let aimed = |shape: Shape| shape.forward().raised(AXIS);
    let hull = Shape::lathe(4, &[(0.24, 0.0), (0.26, 0.12), (0.16, 0.32)]).scaled([1.0, 1.0, 1.2]);
    let brake = Shape::cuboid([0.28, 0.13, 0.16]).raised(0.76);
    let head = Model::default()
        .with(accent, hull.at([0.0, 0.0, 0.1]))
        .with(IRON, aimed(Shape::shell(6, &[(0.105, 0.1), (0.075, 0.8)])))
        .with(GOLD, aimed(Shape::prism(6, 0.125, 0.07).raised(0.27)))
        .with(accent.mix(WHITE, 0.45), aimed(brake))
        .with(SOOT, aimed(Shape::disc(6, 0.055).raised(0.895)))
        .with(GOLD, Shape::cuboid([0.07, 0.05, 0.3]).at([0.0, 0.32, 0.1]));
    Head { head, muzzle: Vec3::new(0.0, AXIS, -0.89) }
}

/// Five small pots, splayed like a hand.
pub(super) fn cluster(accent: Rgb) -> Head {
    let pot = barrel(6, &[(0.125, 0.0), (0.1, 0.27)], [accent.shade(0.9), accent.mix(GOLD, 0.6)]);
    let mut head = Model::default().with(IRON, Shape::lathe(6, &[(0.33, 0.0), (0.27, 0.1)]));
    head.append(&pot, mount([0.0, 0.2, 0.0], 0.1));
    for turn in [0.8, -0.8, 2.35, -2.35] {
        head.append(&pot, Affine3A::from_rotation_y(turn) * mount([0.0, 0.06, -0.19], 0.5));
    }
    head.add(accent.shade(0.7), Shape::shell(6, &[(0.12, 0.1), (0.12, 0.22)]));
    Head { head, muzzle: Vec3::Y * 0.5 }
}

/// A long barrel that points steeply up from between two wheels.
pub(super) fn howitzer(accent: Rgb) -> Head {
    let aim = mount([0.0, 0.16, 0.14], 0.72);
    let tube = [(0.0, -0.16), (0.19, -0.08), (0.18, 0.25), (0.125, 0.3), (0.11, 0.76)];
    let wheel = Shape::rod(8, [0.2, 0.19, 0.1], [0.29, 0.19, 0.1], [0.2, 0.18]);
    let mut head = Model::default()
        .with(IRON, wheel.mirrored())
        .with(IRON, Shape::prism(8, 0.15, 0.06).raised(0.42).transformed(aim));
    head.append(&barrel(8, &tube, [accent.shade(0.9), accent.mix(GOLD, 0.6)]), aim);
    Head { head, muzzle: aim.transform_point3(Vec3::Y * 0.82) }
}

/// Three hooded rifles in a fan.
pub(super) fn marksmen(accent: Rgb) -> Head {
    let mut head = Model::default().with(TIMBER, Shape::prism(6, 0.32, 0.04));
    for (turn, [x, z]) in [(0.0, [0.0, -0.12]), (-0.4, [0.21, 0.12]), (0.4, [-0.21, 0.12])] {
        let posted = |shape: Shape| shape.turned(turn).at([x, 0.04, z]);
        let aimed = |shape: Shape| posted(shape.forward().raised(0.07));
        head.add(IRON, posted(Shape::shell(4, &[(0.08, 0.0), (0.08, 0.12)])));
        head.add(accent, posted(Shape::cone(6, 0.145, 0.19).raised(0.11)));
        head.add(IRON, aimed(Shape::shell(4, &[(0.04, 0.0), (0.028, 0.52)])));
        let brake = Shape::prism(4, 0.048, 0.07).raised(0.5);
        head.add(accent.mix(WHITE, 0.25).glowing(0.25), aimed(brake));
    }
    Head { head, muzzle: Vec3::new(0.0, 0.11, -0.69) }
}

/// A winged lookout on stilts, with the longest rifle of all.
pub(super) fn eyrie(accent: Rgb) -> Head {
    const AXIS: f32 = 0.27;
    let aimed = |shape: Shape| shape.forward().raised(AXIS);
    let stilt = Shape::rod(3, [0.16, 0.0, 0.16], [0.08, 0.2, 0.08], [0.025, 0.025]);
    let wing = Shape::sheet(&[
        [0.1, 0.3, -0.08],
        [0.5, 0.48, 0.02],
        [0.36, 0.36, 0.1],
        [0.42, 0.36, 0.2],
        [0.1, 0.26, 0.14],
    ]);
    let head = Model::default()
        .with(TIMBER, stilt.around(4))
        .with(TIMBER.shade(1.2), Shape::lathe(6, &[(0.11, 0.17), (0.18, 0.24)]))
        .with(IRON, Shape::shell(6, &[(0.11, 0.24), (0.11, 0.33)]))
        .with(accent, Shape::cone(6, 0.18, 0.18).raised(0.32))
        .with(GOLD.glowing(0.3), wing.mirrored())
        .with(IRON, aimed(Shape::lathe(5, &[(0.05, -0.25), (0.03, 0.8)])))
        .with(accent.mix(WHITE, 0.25).glowing(0.25), aimed(Shape::gem(4, 0.06, 0.12).raised(0.74)));
    Head { head, muzzle: Vec3::new(0.0, AXIS, -0.85) }
}
