//! The small creatures that fill a wave.

use bevy::math::{Affine3A, Vec3};

use super::{AMBER, BONE, eyes, feet, shine, spike};
use crate::client::art::color::SOOT;
use crate::client::art::{Model, Rgb, Shape};

/// A round, horned imp.
pub(super) fn walker() -> Model {
    let hide = Rgb::hex(0xa81f3c);
    Model::default()
        .with(hide, Shape::ball(8, 0.23).raised(0.31))
        .with(hide.shade(0.6), feet(0.075, [0.12, 0.0, -0.02]))
        .with(
            hide.shade(0.8),
            Shape::gem(4, 0.06, 0.12).rolled(0.4).at([0.26, 0.24, -0.04]).mirrored(),
        )
        .with(hide.shade(0.7), spike([0.0, 0.2, 0.16], [0.0, 0.3, 0.38], 0.05))
        .with(BONE, Shape::rod(4, [0.12, 0.43, 0.0], [0.23, 0.52, -0.01], [0.05, 0.04]).mirrored())
        .with(BONE, spike([0.225, 0.5, -0.01], [0.2, 0.67, -0.06], 0.04).mirrored())
        .with(SOOT, Shape::cuboid([0.15, 0.045, 0.05]).at([0.0, 0.25, -0.21]))
        .with(shine(AMBER), eyes(0.052, [0.085, 0.385, -0.195]))
}

/// A lean fox, all nose, ears and tail.
pub(super) fn runner() -> Model {
    let fur = Rgb::hex(0xc2480f);
    let body = Shape::shell(5, &[(0.0, -0.24), (0.075, -0.14), (0.115, 0.08), (0.0, 0.2)]);
    let head = Shape::shell(5, &[(0.0, -0.08), (0.11, 0.02), (0.0, 0.26)]);
    let tail = Shape::shell(4, &[(0.02, 0.0), (0.07, 0.16)]);
    let trailing = |shape: Shape| shape.pitched(1.05).at([0.0, 0.27, 0.17]);
    Model::default()
        .with(fur, body.forward().raised(0.25))
        .with(fur, head.forward().at([0.0, 0.36, -0.16]))
        .with(fur, trailing(tail))
        .with(AMBER.glowing(0.6), trailing(Shape::shell(4, &[(0.07, 0.16), (0.0, 0.31)])))
        .with(SOOT, spike([0.06, 0.41, -0.15], [0.17, 0.58, 0.0], 0.045).mirrored())
        .with(fur.shade(0.5), spike([0.07, 0.24, -0.07], [0.13, 0.0, -0.25], 0.045).mirrored())
        .with(fur.shade(0.5), spike([0.05, 0.25, 0.11], [0.14, 0.0, 0.3], 0.05).mirrored())
        .with(shine(AMBER), eyes(0.036, [0.065, 0.41, -0.245]))
}

/// A one-eyed tick.
pub(super) fn swarm() -> Model {
    let shell = Rgb::hex(0x8c1470);
    let mut tick = Model::default()
        .with(shell, Shape::ball(6, 0.115).scaled([1.0, 0.85, 1.2]).at([0.0, 0.14, 0.02]))
        .with(Rgb::hex(0xff6ad0).glowing(0.6), spike([0.0, 0.2, 0.04], [0.0, 0.3, 0.13], 0.035))
        .with(shine(AMBER), Shape::gem(5, 0.052, 0.045).forward().at([0.0, 0.17, -0.105]));
    for z in [-0.07, 0.01, 0.09] {
        tick.add(SOOT, spike([0.08, 0.14, z], [0.2, 0.0, z * 1.9], 0.028).mirrored());
    }
    tick
}

/// A horned beetle under overlapping steel plates.
pub(super) fn armoured() -> Model {
    let steel = Rgb::hex(0x3a4468);
    let hide = Rgb::hex(0x20203a);
    let mut beetle = Model::default()
        .with(hide, Shape::lathe(4, &[(0.13, 0.0), (0.09, 0.2)]).forward().at([0.0, 0.18, -0.15]))
        .with(hide, feet(0.07, [0.22, 0.0, -0.12]))
        .with(hide, feet(0.07, [0.21, 0.0, 0.16]))
        .with(BONE, spike([0.0, 0.24, -0.3], [0.0, 0.47, -0.42], 0.045))
        .with(shine(Rgb::hex(0xff6a3a)), eyes(0.04, [0.075, 0.235, -0.335]));
    for (z, size, shade) in [(-0.09, 1.0, 1.1), (0.12, 0.86, 0.85)] {
        let plate = Shape::shell(6, &[(0.27, 0.1), (0.25, 0.29), (0.13, 0.43), (0.0, 0.44)]);
        let fitted = |shape: Shape| shape.scaled([size, size, 0.72]).at([0.0, 0.0, z]);
        beetle.add(steel.shade(shade), fitted(plate));
        beetle.add(Rgb::hex(0xe08a2e), fitted(Shape::shell(6, &[(0.31, 0.13), (0.26, 0.22)])));
        beetle.add(BONE, fitted(spike([0.17, 0.33, 0.0], [0.31, 0.5, 0.03], 0.05).mirrored()));
    }
    beetle
}

/// A crested guard behind a shining shield.
pub(super) fn shielded() -> Model {
    let (hide, ward) = (Rgb::hex(0x1f3fa8), Rgb::hex(0x6fe6ff));
    let held = |shape: Shape| shape.pitched(-1.3).at([0.0, 0.24, -0.22]);
    let crest = Shape::gem(4, 0.5, 0.12).scaled([0.07, 1.0, 0.34]).at([0.0, 0.57, 0.08]);
    Model::default()
        .with(hide, Shape::ball(6, 0.2).scaled([1.0, 1.25, 1.0]).at([0.0, 0.33, 0.05]))
        .with(hide.shade(0.6), feet(0.07, [0.11, 0.0, 0.05]))
        .with(hide.shade(0.75), Shape::gem(4, 0.08, 0.1).at([0.23, 0.32, -0.03]).mirrored())
        .with(ward.glowing(0.5), crest)
        .with(ward.glowing(0.7), held(Shape::hoop(6, 0.25, 0.055).scaled([1.1, 1.0, 0.9])))
        .with(hide.shade(1.25), held(Shape::gem(6, 0.2, 0.07).scaled([1.1, 1.0, 0.9])))
        .with(shine(ward), held(Shape::cone(4, 0.045, 0.08).raised(0.04)))
        .with(shine(AMBER), eyes(0.042, [0.07, 0.5, -0.085]))
}

/// A hooded figure whose staff bears a cross.
pub(super) fn healer() -> Model {
    let (robe, balm) = (Rgb::hex(0x0b5546), Rgb::hex(0xa6ff8a));
    let hat = |profile: &[(f32, f32)]| Shape::shell(7, profile).pitched(0.35).at([0.0, 0.45, 0.02]);
    let bar = |size: [f32; 3]| Shape::cuboid(size).at([0.27, 0.62 - size[1] / 2.0, -0.12]);
    Model::default()
        .with(robe.shade(0.85), Shape::shell(7, &[(0.24, 0.0), (0.11, 0.32)]))
        .with(SOOT, Shape::ball(5, 0.135).at([0.0, 0.37, -0.02]))
        .with(robe, hat(&[(0.0, 0.0), (0.25, 0.0), (0.18, 0.03)]))
        .with(balm.mix(BONE, 0.6).glowing(0.5), hat(&[(0.18, 0.03), (0.1, 0.11)]))
        .with(robe, hat(&[(0.1, 0.11), (0.0, 0.32)]))
        .with(robe, spike([0.25, 0.26, -0.11], [0.02, 0.3, 0.0], 0.05))
        .with(BONE, Shape::rod(3, [0.27, 0.0, -0.12], [0.27, 0.52, -0.12], [0.012, 0.012]))
        .with(shine(balm), bar([0.075, 0.25, 0.075]))
        .with(shine(balm), bar([0.25, 0.075, 0.07]))
        .with(shine(balm), bar([0.07, 0.07, 0.25]))
        .with(shine(balm), eyes(0.038, [0.055, 0.38, -0.14]))
}

/// Three blobs that have not quite come apart.
pub(super) fn splitter() -> Model {
    let ooze = Rgb::hex(0x6a1fb0);
    let blob = |shade| {
        let drop = [(0.75, 0.0), (1.0, 0.6), (0.7, 1.35), (0.0, 1.7)];
        Model::default()
            .with(ooze.shade(shade), Shape::shell(7, &drop))
            .with(
                shine(Rgb::hex(0xd8ff5a)),
                Shape::gem(5, 0.36, 0.2).pitched(-1.15).at([0.0, 0.98, -0.82]),
            )
            .with(SOOT, Shape::gem(3, 0.07, 0.24).pitched(0.42).at([0.0, 1.05, -0.98]))
    };
    let mut cluster = Model::default();
    for (size, shade, place) in [
        (0.2, 1.0, [0.0, 0.12, 0.1]),
        (0.165, 0.8, [-0.17, 0.0, -0.08]),
        (0.15, 1.15, [0.18, 0.0, -0.07]),
    ] {
        let scale = Affine3A::from_scale(Vec3::new(size, size * 1.15, size));
        cluster.append(&blob(shade), Affine3A::from_translation(place.into()) * scale);
    }
    cluster.with(ooze.shade(0.7), Shape::shell(7, &[(0.21, 0.0), (0.15, 0.12)]).at([0.0, 0.0, 0.1]))
}

/// A bat with scalloped wings.
pub(super) fn flyer() -> Model {
    let fur = Rgb::hex(0x35237a);
    let (shoulder, wrist, tip) = ([0.07, 0.24, -0.06], [0.24, 0.3, -0.17], [0.45, 0.38, 0.03]);
    let trailing = [[0.32, 0.35, 0.03], [0.28, 0.37, 0.19], [0.18, 0.31, 0.09], [0.05, 0.27, 0.17]];
    let wing = Shape::sheet(&[&[wrist, tip], &trailing[..], &[shoulder]].concat());
    Model::default()
        .with(fur, Shape::ball(6, 0.125).scaled([1.0, 1.0, 1.35]).raised(0.22))
        .with(Rgb::hex(0x8c2a94), wing.mirrored())
        .with(fur, Shape::rod(3, shoulder, wrist, [0.022, 0.016]).mirrored())
        .with(fur, spike(wrist, tip, 0.022).mirrored())
        .with(fur, spike([0.05, 0.29, -0.07], [0.1, 0.46, -0.09], 0.04).mirrored())
        .with(fur, spike([0.0, 0.21, 0.12], [0.0, 0.22, 0.36], 0.035))
        .with(shine(AMBER), eyes(0.038, [0.055, 0.27, -0.14]))
}

/// A frog crouched on tall, folded legs.
pub(super) fn vaulter() -> Model {
    let (skin, stripe) = (Rgb::hex(0x0b7482), Rgb::hex(0xff9a2a));
    let knee = [0.28, 0.5, 0.1];
    let body = Shape::ball(6, 0.17).scaled([1.0, 0.8, 1.35]).pitched(0.45);
    Model::default()
        .with(skin, body.at([0.0, 0.24, -0.03]))
        .with(skin.shade(0.85), Shape::rod(4, [0.1, 0.16, 0.12], knee, [0.07, 0.04]).mirrored())
        .with(skin.shade(0.7), spike(knee, [0.27, 0.0, 0.22], 0.042).mirrored())
        .with(stripe.glowing(0.4), Shape::gem(4, 0.052, 0.07).at(knee).mirrored())
        .with(stripe, spike([0.3, 0.03, 0.0], [0.27, 0.02, 0.26], 0.04).mirrored())
        .with(skin.shade(0.7), spike([0.1, 0.24, -0.12], [0.15, 0.0, -0.22], 0.04).mirrored())
        .with(shine(AMBER), Shape::gem(5, 0.058, 0.065).at([0.095, 0.39, -0.16]).mirrored())
        .with(SOOT, Shape::gem(3, 0.014, 0.04).at([0.1, 0.4, -0.215]).mirrored())
}
