//! The larger creatures, between the troops and the bosses.

use super::{AMBER, BONE, eyes, shine, spike};
use crate::client::art::color::SOOT;
use crate::client::art::{Model, Rgb, Shape};

/// A boar, all shoulders and tusks, with a burning mane.
pub(super) fn charger() -> Model {
    let hide = Rgb::hex(0x5a2c1c);
    let body = Shape::shell(6, &[(0.0, -0.36), (0.13, -0.27), (0.22, 0.08), (0.13, 0.24)]);
    let head = Shape::lathe(5, &[(0.16, 0.0), (0.065, 0.25)]).pitched(-1.9);
    let bend = [0.23, 0.19, -0.39];
    let mut boar = Model::default()
        .with(hide, body.forward().raised(0.29))
        .with(hide.shade(1.35), head.at([0.0, 0.27, -0.18]))
        .with(SOOT, spike([0.12, 0.22, -0.08], [0.16, 0.0, -0.16], 0.07).mirrored())
        .with(SOOT, spike([0.08, 0.24, 0.2], [0.13, 0.0, 0.33], 0.06).mirrored())
        .with(BONE, Shape::rod(4, [0.06, 0.18, -0.33], bend, [0.04, 0.04]).mirrored())
        .with(BONE, spike([0.22, 0.18, -0.37], [0.2, 0.38, -0.52], 0.042).mirrored())
        .with(shine(AMBER), eyes(0.036, [0.08, 0.34, -0.3]));
    for (y, z) in [(0.43, -0.17), (0.46, -0.03), (0.41, 0.12)] {
        let bristle = spike([0.0, y, z], [0.0, y + 0.15, z + 0.17], 0.055);
        boar.add(Rgb::hex(0xff5a2a).glowing(0.6), bristle);
    }
    boar
}

/// A stooped troll whose knuckles drag, with moss and a toadstool on its hump.
pub(super) fn troll() -> Model {
    let (hide, moss) = (Rgb::hex(0x2c4a4a), Rgb::hex(0x3f6e22));
    let stooped = |shape: Shape| shape.pitched(-0.4).at([0.0, 0.3, 0.1]);
    let elbow = [0.31, 0.4, 0.0];
    Model::default()
        .with(hide, stooped(Shape::shell(6, &[(0.0, -0.04), (0.11, 0.03), (0.18, 0.33)])))
        .with(moss, stooped(Shape::shell(6, &[(0.2, 0.3), (0.13, 0.44), (0.0, 0.48)])))
        .with(hide.shade(0.7), spike([0.1, 0.0, 0.1], [0.07, 0.5, 0.1], 0.055).mirrored())
        .with(hide, Shape::rod(3, [0.14, 0.6, -0.03], elbow, [0.04, 0.03]).mirrored())
        .with(hide.shade(1.3), Shape::rod(3, elbow, [0.29, 0.03, -0.2], [0.025, 0.06]).mirrored())
        .with(hide.shade(1.4), Shape::gem(5, 0.11, 0.12).at([0.0, 0.58, -0.26]))
        .with(hide.shade(1.8), spike([0.0, 0.58, -0.32], [0.0, 0.47, -0.47], 0.04))
        .with(hide.shade(1.4), spike([0.07, 0.6, -0.25], [0.25, 0.69, -0.24], 0.035).mirrored())
        .with(Rgb::hex(0xffb08a).glowing(0.6), Shape::cone(5, 0.075, 0.07).at([0.09, 0.76, 0.02]))
        .with(shine(AMBER), eyes(0.032, [0.055, 0.62, -0.33]))
}

/// A long-necked dragon with a plated back.
pub(super) fn drake() -> Model {
    let (scales, steel) = (Rgb::hex(0x4a1420), Rgb::hex(0xa9b6d0));
    let (shoulder, wrist, tip) = ([0.1, 0.28, -0.1], [0.32, 0.44, -0.24], [0.6, 0.36, 0.02]);
    let trailing = [[0.43, 0.36, 0.02], [0.4, 0.32, 0.22], [0.26, 0.32, 0.1], [0.08, 0.26, 0.2]];
    let wing = Shape::sheet(&[&[wrist, tip], &trailing[..], &[shoulder]].concat());
    let body =
        Shape::shell(5, &[(0.0, -0.6), (0.06, -0.26), (0.15, 0.04), (0.06, 0.22), (0.05, 0.36)]);
    let head = Shape::shell(4, &[(0.0, -0.05), (0.085, 0.04), (0.0, 0.28)]);
    let mut drake = Model::default()
        .with(scales, body.forward().raised(0.24))
        .with(scales.shade(1.5), head.forward().at([0.0, 0.27, -0.33]))
        .with(Rgb::hex(0xc2341f), wing.mirrored())
        .with(steel, spike(wrist, shoulder, 0.028).mirrored())
        .with(steel, spike(wrist, tip, 0.028).mirrored())
        .with(BONE, spike([0.05, 0.32, -0.36], [0.13, 0.48, -0.25], 0.028).mirrored())
        .with(steel, Shape::gem(4, 0.07, 0.025).turned(0.8).at([0.0, 0.24, 0.53]))
        .with(shine(AMBER), eyes(0.03, [0.06, 0.33, -0.43]));
    for (size, y, z) in [(0.13, 0.33, -0.07), (0.105, 0.31, 0.08), (0.075, 0.28, 0.22)] {
        drake.add(steel, Shape::shell(5, &[(size, 0.0), (0.0, 0.14)]).pitched(0.2).at([0.0, y, z]));
    }
    drake
}
