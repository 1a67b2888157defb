//! The final heads of the towers of frost, flame and venom.

use std::f32::consts::PI;

use bevy::math::Vec3;

use super::Head;
use super::weapons::{NIGHTSHADE, crystal, fire};
use crate::client::art::color::{GOLD, IRON, SOOT, WHITE};
use crate::client::art::{Model, Rgb, Shape};

pub(super) const BLAZE: Rgb = Rgb::hex(0xff8a1e);
pub(super) const WHITE_HEAT: Rgb = Rgb::hex(0xffdd55);

/// A great snowflake that lies level on a spire of ice.
pub(super) fn blizzard(accent: Rgb) -> Head {
    const FLAKE: f32 = 0.36;
    let snow = accent.mix(WHITE, 0.7).glowing(0.55);
    let arm = Shape::gem(4, 0.045, 0.27).forward().at([0.0, FLAKE, -0.3]);
    let barb = Shape::sheet(&[[0.0, FLAKE, -0.24], [0.17, FLAKE, -0.44], [0.0, FLAKE, -0.36]]);
    let head = Model::default()
        .with(accent.shade(0.55), Shape::disc(6, 0.29).raised(0.01))
        .with(accent.glowing(0.3), crystal(6, 0.13, 0.66))
        .with(snow, arm.around(6))
        .with(accent.glowing(0.5), barb.mirrored().around(6));
    Head { head, muzzle: Vec3::Y * FLAKE }
}

/// One lance of ice, with shards swept back from its root.
pub(super) fn icicle(accent: Rgb) -> Head {
    const AXIS: f32 = 0.28;
    let aimed = |shape: Shape| shape.forward().raised(AXIS);
    let lance = Shape::shell(6, &[(0.0, -0.3), (0.16, -0.02), (0.0, 0.85)]);
    let shard = crystal(4, 0.065, 0.46).pitched(2.3).at([0.0, 0.05, 0.06]);
    let head = Model::default()
        .with(accent.shade(0.55), Shape::lathe(6, &[(0.26, 0.0), (0.1, 0.2)]))
        .with(accent.mix(WHITE, 0.55).glowing(0.45), aimed(lance))
        .with(accent.glowing(0.2), aimed(shard.around(5)));
    Head { head, muzzle: Vec3::new(0.0, AXIS, -0.85) }
}

/// A shut iron kiln, white-hot at its doors, with one jet from its chimney.
pub(super) fn furnace(accent: Rgb) -> Head {
    let kiln = [(0.27, 0.0), (0.28, 0.2), (0.13, 0.36), (0.11, 0.44)];
    let door = Shape::lathe(4, &[(0.075, 0.03), (0.075, 0.15), (0.03, 0.21)]);
    let head = Model::default()
        .with(IRON, Shape::shell(8, &kiln[..2]))
        .with(accent, Shape::shell(8, &kiln[1..3]))
        .with(IRON, Shape::lathe(8, &[kiln[2], kiln[3], (0.16, 0.49)]))
        .with(WHITE_HEAT.glowing(1.0), door.at([0.0, 0.0, 0.235]).around(4))
        .with(WHITE_HEAT.mix(WHITE, 0.5).glowing(1.0), fire(0.095, 0.33).raised(0.48));
    Head { head, muzzle: Vec3::Y * 0.12 }
}

/// A wide, shallow pan whose flames spill out on every side.
pub(super) fn wildfire(accent: Rgb) -> Head {
    let outer = fire(0.09, 0.38).pitched(-0.85).rolled(0.25).at([0.0, 0.12, -0.3]);
    let inner = fire(0.09, 0.36).pitched(-0.35).at([0.0, 0.12, -0.14]);
    let head = Model::default()
        .with(accent, Shape::shell(8, &[(0.18, 0.0), (0.42, 0.12), (0.36, 0.15)]))
        .with(accent.shade(0.55).glowing(0.6), Shape::disc(8, 0.37).raised(0.14))
        .with(BLAZE.mix(accent, 0.3).glowing(0.8), outer.around(8))
        .with(WHITE_HEAT.mix(BLAZE, 0.3).glowing(0.9), inner.around(4));
    Head { head, muzzle: Vec3::Y * 0.15 }
}

/// A brimming cauldron, with a ladle cocked to throw.
pub(super) fn plague(accent: Rgb) -> Head {
    let pot = [(0.18, 0.0), (0.33, 0.14), (0.27, 0.3), (0.33, 0.35), (0.26, 0.35)];
    let (brew, ladle) = (accent.glowing(0.7), [0.0, 0.6, 0.38]);
    let mut head = Model::default()
        .with(NIGHTSHADE, Shape::shell(8, &pot))
        .with(brew, Shape::disc(8, 0.27).raised(0.34))
        .with(GOLD, Shape::gem(4, 0.07, 0.05).at([0.37, 0.24, 0.0]).mirrored())
        .with(NIGHTSHADE, Shape::rod(4, [0.0, 0.3, 0.05], ladle, [0.03, 0.03]))
        .with(NIGHTSHADE, Shape::cone(6, 0.14, 0.1).rolled(PI).at(ladle))
        .with(brew, Shape::gem(6, 0.1, 0.09).at(ladle).raised(0.02));
    for (size, place) in
        [(0.07, [0.1, 0.38, -0.08]), (0.05, [-0.12, 0.48, -0.05]), (0.04, [0.02, 0.62, -0.12])]
    {
        head.add(accent.mix(WHITE, 0.5).glowing(0.9), Shape::gem(5, size, size).at(place));
    }
    Head { head, muzzle: ladle.into() }
}

/// A cobra that rears from its coils to strike.
pub(super) fn viper(accent: Rgb) -> Head {
    let (skin, bend, nape) = (accent.glowing(0.25), [0.0, 0.36, 0.16], [0.0, 0.62, -0.14]);
    let hooded = |shape: Shape| shape.pitched(-0.85).at([0.0, 0.48, 0.02]);
    let skull = Shape::shell(4, &[(0.0, -0.08), (0.125, 0.1), (0.05, 0.42), (0.0, 0.44)]);
    let fang = Shape::rod(3, [0.04, 0.6, -0.5], [0.04, 0.44, -0.54], [0.02, 0.0]);
    let head = Model::default()
        .with(NIGHTSHADE, Shape::hoop(7, 0.31, 0.15).raised(0.07))
        .with(NIGHTSHADE.shade(1.4), Shape::hoop(7, 0.22, 0.14).raised(0.18))
        .with(skin, Shape::rod(5, [0.0, 0.1, 0.0], bend, [0.09, 0.08]))
        .with(skin, Shape::rod(5, bend, nape, [0.085, 0.07]))
        .with(NIGHTSHADE, hooded(Shape::gem(6, 0.3, 0.05).forward().scaled([1.0, 0.8, 1.0])))
        .with(skin, skull.forward().scaled([1.0, 0.65, 1.0]).at(nape))
        .with(SOOT, Shape::gem(3, 0.025, 0.03).at([0.08, 0.69, -0.32]).mirrored())
        .with(WHITE, fang.mirrored());
    Head { head, muzzle: Vec3::new(0.0, 0.58, -0.58) }
}
