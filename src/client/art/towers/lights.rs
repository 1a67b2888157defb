//! The final heads of the beam, the tesla and the beacon.

use std::f32::consts::FRAC_PI_2;

use bevy::math::Vec3;

use super::Head;
use super::elements::{BLAZE, WHITE_HEAT};
use super::weapons::fire;
use crate::client::art::color::{GOLD, IRON, TIMBER, WHITE};
use crate::client::art::{Model, Rgb, Shape};

/// A needle of crystal, far longer than its tower is wide.
pub(super) fn lance(accent: Rgb) -> Head {
    const AXIS: f32 = 0.22;
    let aimed = |shape: Shape| shape.forward().raised(AXIS);
    let needle = Shape::shell(6, &[(0.0, -0.5), (0.09, -0.3), (0.055, 0.55), (0.0, 0.92)]);
    let mut head = Model::default()
        .with(IRON, Shape::lathe(4, &[(0.5, 0.0), (0.35, 0.16)]).scaled([0.2, 1.0, 0.6]))
        .with(accent.mix(WHITE, 0.35).glowing(0.7), aimed(needle));
    for (color, radius, along) in
        [(accent.shade(0.8), 0.19, -0.2), (GOLD, 0.14, 0.12), (accent.shade(0.8), 0.115, 0.44)]
    {
        head.add(color, aimed(Shape::hoop(6, radius, 0.075).raised(along)));
    }
    Head { head, muzzle: Vec3::new(0.0, AXIS, -0.92) }
}

/// A broad bar of glass that splits its light into a fan.
pub(super) fn prism(accent: Rgb) -> Head {
    const AXIS: f32 = 0.24;
    let across = |shape: Shape| shape.forward().turned(FRAC_PI_2).at([0.0, AXIS, 0.12]);
    let mut head = Model::default()
        .with(IRON, Shape::cuboid([0.5, 0.12, 0.26]).at([0.0, 0.0, 0.08]))
        .with(accent.mix(WHITE, 0.35).glowing(0.5), across(Shape::prism(3, 0.11, 0.8).raised(-0.4)))
        .with(accent.shade(0.75), across(Shape::prism(3, 0.13, 0.08).raised(0.38)).mirrored());
    for (index, hue) in [0xff5a6a, 0xffb13d, 0xfff3a0, 0x62e0d0, 0xa684ff].into_iter().enumerate() {
        let aside = index as f32 - 2.0;
        let ray = Shape::gem(4, 0.055, 0.2).forward().at([0.0, AXIS, -0.28]).turned(-0.17 * aside);
        head.add(Rgb::hex(hue).glowing(0.8), ray.at([0.11 * aside, 0.0, 0.0]));
    }
    Head { head, muzzle: Vec3::new(0.0, AXIS, -0.45) }
}

/// A crown of forked bolts, each ending in a spark.
pub(super) fn storm(accent: Rgb) -> Head {
    const GLOBE: f32 = 0.52;
    let spark = accent.mix(WHITE, 0.6).glowing(0.9);
    let (knee, kink, tip) = ([0.3, 0.32, 0.0], [0.27, 0.18, 0.05], [0.47, 0.4, 0.0]);
    let bolt = |from, to| Shape::rod(3, from, to, [0.03, 0.012]).around(6);
    let head = Model::default()
        .with(IRON, Shape::shell(6, &[(0.19, 0.0), (0.06, 0.1), (0.045, GLOBE)]))
        .with(spark, Shape::ball(6, 0.12).raised(GLOBE))
        .with(accent.glowing(0.4), bolt([0.03, 0.2, 0.0], knee))
        .with(accent.glowing(0.4), bolt(kink, tip))
        .with(accent.glowing(0.4), bolt(knee, kink))
        .with(spark, Shape::gem(3, 0.045, 0.08).at(tip).around(6));
    Head { head, muzzle: Vec3::Y * GLOBE }
}

/// One thick coil of copper under a great globe.
pub(super) fn dynamo(accent: Rgb) -> Head {
    const GLOBE: f32 = 0.55;
    let mut head = Model::default()
        .with(accent.glowing(0.7), Shape::shell(8, &[(0.2, 0.0), (0.2, 0.4)]))
        .with(accent, Shape::lathe(8, &[(0.2, 0.33), (0.34, 0.39), (0.2, 0.46)]))
        .with(accent.mix(WHITE, 0.6).glowing(0.8), Shape::ball(8, 0.19).raised(GLOBE));
    for y in [0.06, 0.16, 0.26] {
        let winding = Shape::shell(8, &[(0.2, y - 0.05), (0.3, y), (0.2, y + 0.05)]);
        head.add(Rgb::hex(0xd9803a), winding);
    }
    Head { head, muzzle: Vec3::Y * GLOBE }
}

/// A tall blaze on a splayed stack of logs, ringed with sparks.
pub(super) fn bonfire(accent: Rgb) -> Head {
    let log = Shape::rod(4, [0.06, 0.02, 0.08], [0.38, 0.22, -0.06], [0.045, 0.045]);
    let tongue = fire(0.1, 0.4).pitched(-0.3).at([0.0, 0.1, -0.12]);
    let head = Model::default()
        .with(TIMBER.shade(0.8), log.around(6))
        .with(BLAZE.mix(accent, 0.45).glowing(0.8), tongue.around(4))
        .with(WHITE_HEAT.mix(WHITE, 0.5).glowing(1.0), fire(0.15, 0.6).raised(0.08))
        .with(accent.glowing(1.0), Shape::gem(3, 0.035, 0.07).at([0.42, 0.42, 0.1]).around(6));
    Head { head, muzzle: Vec3::Y * 0.35 }
}

/// A great glass in a gilded ring, which gathers the light into one bead.
pub(super) fn lens(accent: Rgb) -> Head {
    const HEART: f32 = 0.36;
    // As with the beacon's sun, leaning back keeps it from being edge-on.
    let leaning = |shape: Shape| shape.pitched(-0.6).raised(HEART);
    let fork = Shape::rod(4, [0.08, 0.0, 0.0], [0.36, HEART, 0.0], [0.05, 0.035]);
    let head = Model::default()
        .with(IRON, fork.mirrored())
        .with(accent.glowing(0.25), leaning(Shape::hoop(10, 0.37, 0.09)))
        .with(Rgb::hex(0x4f9cc4).glowing(0.3), leaning(Shape::gem(10, 0.29, 0.11)))
        .with(accent.mix(WHITE, 0.5).glowing(1.0), leaning(Shape::gem(4, 0.06, 0.08).raised(0.22)));
    Head { head, muzzle: Vec3::Y * HEART }
}
