//! The heads of the towers. Each gains parts with its tier, so that rank shows in the outline.

use std::f32::consts::PI;

use bevy::math::{Quat, Vec3};

use super::Head;
use crate::client::art::color::{GOLD, IRON, SOOT, STONE, WHITE};
use crate::client::art::{Model, Rgb, Shape};

/// What holds poison. It is dark, so that the poison shines against any turf.
pub(super) const NIGHTSHADE: Rgb = Rgb::hex(0x47305e);

/// A shard of ice, standing on the origin.
pub(super) fn crystal(sides: usize, radius: f32, height: f32) -> Shape {
    Shape::shell(sides, &[(radius * 0.55, 0.0), (radius, height * 0.66), (0.0, height)])
}

/// A tongue of flame, standing on the origin.
pub(super) fn fire(radius: f32, height: f32) -> Shape {
    Shape::shell(5, &[(radius * 0.7, 0.0), (radius, height * 0.3), (0.0, height)])
}

/// A domed turret with a barrel for each tier.
pub(super) fn gun(accent: Rgb, tier: usize) -> Head {
    let radius = 0.21 + 0.025 * tier as f32;
    let dome = [(radius, 0.04), (radius, 0.19), (radius * 0.62, 0.3)];
    let mut head = Model::default()
        .with(IRON, Shape::shell(8, &[(radius - 0.03, 0.0), (radius - 0.03, 0.04)]))
        .with(accent, Shape::lathe(8, &dome))
        .with(STONE, Shape::prism(6, 0.075, 0.04).at([0.0, 0.3, 0.02]));
    for index in 0..tier {
        let place = [(index as f32 - (tier - 1) as f32 / 2.0) * 0.15, 0.16, 0.0];
        let bore = if tier == 1 { 0.07 } else { 0.055 };
        let barrel = Shape::shell(5, &[(bore, 0.1), (bore, 0.47)]);
        let mouth = Shape::prism(5, bore + 0.012, 0.08).raised(0.47);
        head.add(IRON, barrel.forward().at(place));
        head.add(accent.mix(WHITE, 0.45), mouth.forward().at(place));
    }
    Head { head, muzzle: Vec3::new(0.0, 0.16, -0.55) }
}

/// A fat pot that gapes at the sky.
pub(super) fn mortar(accent: Rgb, tier: usize) -> Head {
    const TILT: f32 = -0.55;
    let (radius, length) = (0.175 + 0.025 * tier as f32, 0.3 + 0.05 * tier as f32);
    let pivot = Vec3::new(0.0, 0.12, 0.07);
    let aimed = |shape: Shape| shape.pitched(TILT).at(pivot);
    let (lip, bore) = (radius + 0.03, radius - 0.045);
    let pot = [(0.1, -0.12), (radius + 0.02, 0.02), (radius, length - 0.08)];
    let rim = [(radius, length - 0.08), (lip, length - 0.06), (lip, length), (bore, length)];
    let cheek = Shape::lathe(4, &[(0.5, 0.0), (0.28, 0.24)]).scaled([0.1, 1.0, 0.38]);
    let mut head = Model::default()
        .with(accent.shade(0.9), aimed(Shape::lathe(8, &pot[..2])))
        .with(accent.shade(0.9), aimed(Shape::shell(8, &pot[1..])))
        .with(accent.mix(GOLD, 0.3), aimed(Shape::shell(8, &rim)))
        .with(SOOT, aimed(Shape::shell(8, &[(bore, length), (0.0, length - 0.2)])))
        .with(IRON, cheek.at([radius + 0.05, 0.0, 0.04]).mirrored());
    for band in 1..tier {
        let hoop = Shape::shell(8, &[(lip, 0.0), (lip, 0.04), (radius - 0.02, 0.05)]);
        head.add(IRON, aimed(hoop.raised(0.02 + 0.105 * band as f32)));
    }
    Head { head, muzzle: pivot + Quat::from_rotation_x(TILT) * Vec3::Y * length }
}

/// A cluster of ice crystals.
pub(super) fn frost(accent: Rgb, tier: usize) -> Head {
    let height = 0.46 + 0.08 * tier as f32;
    let shard = crystal(4, 0.075, 0.3 + 0.04 * tier as f32).pitched(-0.66).at([0.0, 0.0, -0.12]);
    let head = Model::default()
        .with(accent.shade(0.7), Shape::disc(6, 0.27).raised(0.01))
        .with(accent.mix(WHITE, 0.4).glowing(0.35), crystal(6, 0.13 + 0.01 * tier as f32, height))
        .with(accent.glowing(0.2), shard.around([3, 5, 7][tier - 1]));
    Head { head, muzzle: Vec3::Y * height * 0.7 }
}

/// A long rifle under a pointed roof.
pub(super) fn sniper(accent: Rgb, tier: usize) -> Head {
    let reach = 0.5 + 0.06 * tier as f32;
    let aimed = |shape: Shape| shape.forward().raised(0.09);
    let mut head = Model::default()
        .with(IRON, Shape::shell(6, &[(0.14, 0.0), (0.14, 0.15)]))
        .with(accent, Shape::cone(6, 0.2 + 0.015 * tier as f32, 0.22).raised(0.14))
        .with(IRON, aimed(Shape::lathe(5, &[(0.055, -0.3), (0.034, reach)])));
    for index in 0..tier {
        let brake = Shape::prism(4, 0.055, 0.06).raised(reach - 0.05 - 0.11 * index as f32);
        head.add(accent.mix(WHITE, 0.25).glowing(0.25), aimed(brake));
    }
    Head { head, muzzle: Vec3::new(0.0, 0.09, -reach) }
}

/// A long crystal that shines through upright rings.
pub(super) fn beam(accent: Rgb, tier: usize) -> Head {
    const AXIS: f32 = 0.27;
    let aimed = |shape: Shape| shape.forward().raised(AXIS);
    let crystal = Shape::shell(6, &[(0.0, -0.38), (0.13, -0.2), (0.1, 0.2), (0.0, 0.5)]);
    let mut head = Model::default()
        .with(IRON, Shape::cuboid([0.24, 0.09, 0.52]))
        .with(accent.mix(WHITE, 0.25).glowing(0.55), aimed(crystal));
    for index in 0..tier {
        let ring = Shape::hoop(8, 0.28 - 0.04 * index as f32, 0.085);
        head.add(accent.shade(0.8), aimed(ring.raised(0.17 * index as f32 - 0.06 * tier as f32)));
    }
    Head { head, muzzle: Vec3::new(0.0, AXIS, -0.5) }
}

/// A brazier with nozzles all round.
pub(super) fn flame(accent: Rgb, tier: usize) -> Head {
    let height = 0.26 + 0.09 * tier as f32;
    let bowl = [(0.2, 0.0), (0.31, 0.13), (0.31, 0.2), (0.24, 0.2), (0.23, 0.17)];
    let nozzle = Shape::lathe(4, &[(0.035, 0.24), (0.058, 0.44)]).forward().raised(0.12);
    let tongue = fire(0.085, height * 0.66).pitched(-0.2).at([0.0, 0.17, -0.12]);
    let head = Model::default()
        .with(accent, Shape::shell(8, &bowl))
        .with(accent.shade(0.55).glowing(0.6), Shape::disc(8, 0.23).raised(0.17))
        .with(IRON, nozzle.around(2 + 2 * tier))
        .with(Rgb::hex(0xff8a1e).glowing(0.8), tongue.around(3))
        .with(Rgb::hex(0xffdd55).glowing(0.9), fire(0.115, height).raised(0.17));
    Head { head, muzzle: Vec3::Y * 0.12 }
}

/// A mast of coils under a charged globe.
pub(super) fn tesla(accent: Rgb, tier: usize) -> Head {
    let top = 0.26 + 0.1 * tier as f32;
    let mut head = Model::default()
        .with(IRON, Shape::shell(6, &[(0.17, 0.0), (0.06, 0.09), (0.045, top)]))
        .with(accent.mix(WHITE, 0.55).glowing(0.7), Shape::ball(6, 0.135).raised(top));
    for index in 0..tier {
        let radius = 0.23 + 0.035 * (tier - 1) as f32 - 0.06 * index as f32;
        head.add(accent, Shape::hoop(8, radius, 0.08).raised(0.13 + 0.125 * index as f32));
    }
    let prong = Shape::rod(3, [0.1, top, 0.0], [0.3, top + 0.09, 0.0], [0.028, 0.0]);
    head.add(accent.glowing(0.4), prong.around(tier + 2));
    Head { head, muzzle: Vec3::Y * top }
}

/// A standing sun, whose rays multiply.
pub(super) fn beacon(accent: Rgb, tier: usize) -> Head {
    const HEART: f32 = 0.3;
    // Leaning back keeps the sun from ever being edge-on to a camera above it.
    let leaning = |shape: Shape| shape.pitched(-0.6).raised(HEART);
    let rays = 2 + 2 * tier;
    let ray = Shape::rod(4, [0.0, 0.0, -0.19], [0.0, 0.0, -0.38], [0.05, 0.0]);
    let head = Model::default()
        .with(accent.shade(0.8), Shape::lathe(6, &[(0.19, 0.0), (0.07, 0.08), (0.05, 0.2)]))
        .with(accent.mix(WHITE, 0.6).glowing(0.9), Shape::ball(6, 0.14).raised(HEART))
        .with(accent.glowing(0.25), leaning(Shape::hoop(8, 0.23, 0.065)))
        .with(accent.glowing(0.4), leaning(ray.turned(PI / rays as f32).around(rays)));
    Head { head, muzzle: Vec3::Y * HEART }
}

/// A flask with a swan's neck, fed by a vial for each tier.
pub(super) fn venom(accent: Rgb, tier: usize) -> Head {
    let (radius, top) = (0.18 + 0.02 * tier as f32, 0.4 + 0.06 * tier as f32);
    let flask = [(radius * 0.7, 0.0), (radius, 0.09), (radius, 0.2), (0.07, 0.33)];
    let (bend, spout) = ([0.0, top, -0.02], [0.0, top - 0.1, -0.42]);
    let mut head = Model::default()
        .with(NIGHTSHADE, Shape::shell(7, &flask[..2]))
        .with(accent.glowing(0.55), Shape::shell(7, &flask[1..]))
        .with(NIGHTSHADE, Shape::lathe(5, &[(0.09, 0.3), (0.06, top + 0.04)]))
        .with(NIGHTSHADE, Shape::rod(4, bend, spout, [0.055, 0.035]))
        .with(accent.glowing(0.9), Shape::gem(4, 0.055, 0.09).at(spout));
    for index in 0..tier {
        let turn = 0.95 * (index as f32 - (tier - 1) as f32 / 2.0);
        let racked = |shape: Shape| shape.pitched(0.35).at([0.0, 0.03, radius + 0.03]).turned(turn);
        head.add(accent.glowing(0.4), racked(Shape::shell(4, &[(0.05, 0.0), (0.05, 0.26)])));
        head.add(NIGHTSHADE, racked(Shape::cone(4, 0.065, 0.11).raised(0.26)));
    }
    Head { head, muzzle: spout.into() }
}
