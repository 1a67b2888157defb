//! The bosses, each about a cell wide.

use super::{AMBER, BONE, eyes, feet, shine, spike};
use crate::client::art::color::{GOLD, IRON, SOOT, TIMBER};
use crate::client::art::{Model, Rgb, Shape};

/// A crowned brute with a furnace in its chest.
pub(super) fn boss() -> Model {
    let (hide, ember) = (Rgb::hex(0x5c1230), Rgb::hex(0xff7a22));
    let torso = Shape::lathe(7, &[(0.17, 0.16), (0.33, 0.52), (0.27, 0.72), (0.1, 0.8)]);
    let pauldron = Shape::lathe(5, &[(0.15, 0.0), (0.09, 0.12)]).rolled(-0.5);
    let point = Shape::shell(3, &[(0.026, 0.0), (0.0, 0.15)]).pitched(-0.25).at([0.0, 0.0, -0.085]);
    let elbow = [0.27, 0.92, -0.2];
    let mut brute = Model::default()
        .with(hide, torso.scaled([1.0, 1.0, 0.85]).at([0.0, 0.0, 0.04]))
        .with(SOOT, feet(0.115, [0.17, 0.0, 0.03]))
        .with(hide.shade(1.5), Shape::ball(6, 0.17).at([0.0, 0.78, -0.17]))
        .with(hide, Shape::rod(4, [0.34, 0.62, 0.0], [0.41, 0.3, -0.08], [0.07, 0.06]).mirrored())
        .with(
            hide.shade(1.5),
            Shape::lathe(5, &[(0.08, 0.1), (0.115, 0.2), (0.08, 0.33)])
                .at([0.4, 0.0, -0.1])
                .mirrored(),
        )
        .with(IRON, pauldron.at([0.33, 0.63, 0.02]).mirrored())
        .with(GOLD, spike([0.38, 0.72, 0.02], [0.5, 0.92, 0.05], 0.042).mirrored())
        .with(BONE, Shape::rod(4, [0.11, 0.84, -0.17], elbow, [0.05, 0.04]).mirrored())
        .with(BONE, spike([0.265, 0.9, -0.2], [0.22, 1.1, -0.29], 0.042).mirrored())
        .with(GOLD.glowing(0.4), point.around(5).at([0.0, 0.88, -0.16]))
        .with(shine(ember), Shape::gem(4, 0.075, 0.12).at([0.0, 0.47, -0.2]))
        .with(shine(AMBER), eyes(0.045, [0.07, 0.81, -0.32]));
    for (y, z) in [(0.74, 0.12), (0.62, 0.25), (0.44, 0.24)] {
        brute.add(ember.glowing(0.8), spike([0.0, y, z], [0.0, y + 0.17, z + 0.17], 0.055));
    }
    brute
}

/// Gorm the Breaker: a bearded giant with a maul swung high.
pub(super) fn breaker() -> Model {
    let (skin, beard) = (Rgb::hex(0x39507a), Rgb::hex(0xff7a22));
    let torso = Shape::lathe(6, &[(0.22, 0.24), (0.26, 0.42), (0.35, 0.72), (0.14, 0.86)]);
    let (elbow, fist) = ([0.46, 0.56, -0.08], [0.36, 0.66, -0.3]);
    let swung = |shape: Shape| shape.pitched(0.55).rolled(0.2).at(fist);
    let crosswise =
        |from, to, radius| swung(Shape::rod(4, [from, 0.6, 0.0], [to, 0.6, 0.0], [radius; 2]));
    Model::default()
        .with(skin, torso.scaled([1.0, 1.0, 0.75]))
        .with(
            TIMBER.shade(0.6),
            Shape::shell(6, &[(0.3, 0.16), (0.26, 0.4)]).scaled([1.0, 1.0, 0.8]),
        )
        .with(SOOT, feet(0.12, [0.18, 0.0, 0.0]))
        .with(skin.shade(1.4), Shape::ball(6, 0.14).at([-0.02, 0.88, -0.16]))
        .with(IRON, Shape::cone(6, 0.15, 0.16).at([-0.02, 0.93, -0.15]))
        .with(beard.glowing(0.4), spike([-0.02, 0.82, -0.24], [-0.02, 0.46, -0.34], 0.11))
        .with(skin, Shape::rod(4, [0.3, 0.74, 0.0], elbow, [0.1, 0.075]).mirrored())
        .with(skin.shade(1.3), Shape::rod(4, elbow, fist, [0.065, 0.085]))
        .with(
            skin.shade(1.3),
            Shape::rod(4, [-0.45, 0.58, -0.07], [-0.43, 0.22, -0.16], [0.07, 0.1]),
        )
        .with(BONE, spike([-0.3, 0.78, 0.0], [-0.47, 1.0, 0.02], 0.065))
        .with(TIMBER, swung(Shape::prism(4, 0.03, 0.75).raised(-0.2)))
        .with(Rgb::hex(0xb9c0cf), crosswise(-0.25, 0.25, 0.135))
        .with(beard.glowing(0.8), crosswise(-0.18, -0.12, 0.15))
        .with(beard.glowing(0.8), crosswise(0.12, 0.18, 0.15))
        .with(shine(AMBER), eyes(0.036, [0.06, 0.89, -0.29]).at([-0.02, 0.0, 0.0]))
}

/// The Pale Widow: a veiled figure who rises from a spider's body.
pub(super) fn widow() -> Model {
    let (chitin, veil, hush) = (Rgb::hex(0x261a3a), Rgb::hex(0xe9e4f7), Rgb::hex(0xb98cff));
    let drape = [(0.23, 0.42), (0.12, 0.8), (0.13, 0.98), (0.0, 1.1)];
    let spine =
        Shape::rod(3, [0.0, 1.0, -0.07], [0.0, 1.22, 0.0], [0.02, 0.0]).at([0.0, 0.0, 0.08]);
    let mut widow = Model::default()
        .with(chitin, Shape::ball(7, 0.25).scaled([1.0, 0.95, 1.15]).at([0.0, 0.45, 0.23]))
        .with(chitin, Shape::gem(5, 0.17, 0.16).at([0.0, 0.36, -0.12]))
        .with(veil.glowing(0.35), Shape::shell(7, &drape).at([0.0, 0.0, -0.14]))
        .with(SOOT, Shape::gem(4, 0.075, 0.13).at([0.0, 0.88, -0.22]))
        .with(hush.glowing(0.7), spine.around(5).at([0.0, 0.0, -0.14]))
        .with(
            shine(Rgb::hex(0xff3a5a)),
            Shape::gem(4, 0.075, 0.05).turned(0.8).at([0.0, 0.67, 0.28]),
        )
        .with(shine(hush), eyes(0.03, [0.04, 0.9, -0.3]));
    for (z, reach) in [(-0.46, 0.38), (-0.17, 0.54), (0.15, 0.55), (0.46, 0.42)] {
        let knee = [reach * 0.78, 0.64, z * 0.75];
        widow.add(
            chitin.shade(1.4),
            Shape::rod(3, [0.1, 0.34, z * 0.2], knee, [0.03, 0.028]).mirrored(),
        );
        widow.add(veil.shade(0.85), Shape::rod(3, knee, [reach, 0.0, z], [0.03, 0.0]).mirrored());
    }
    widow
}

/// The Piper: a tall rat king in a pied cloak, who plays as he walks.
pub(super) fn piper() -> Model {
    let (fur, pink) = (Rgb::hex(0x4a4052), Rgb::hex(0xf09aa6));
    let cloak = Shape::shell(8, &[(0.36, 0.04), (0.2, 0.5), (0.17, 0.78), (0.0, 0.86)]);
    let snout = Shape::shell(5, &[(0.0, -0.12), (0.14, 0.0), (0.0, 0.32)]);
    let ear = |radius, z| Shape::gem(6, radius, 0.03).pitched(-0.9).at([0.21, 1.04, z]).mirrored();
    let point = Shape::shell(3, &[(0.03, 0.0), (0.0, 0.2)]).pitched(-0.2).at([0.0, 0.0, -0.06]);
    let (lips, bell) = ([0.0, 0.86, -0.26], [0.0, 0.6, -0.46]);
    let (elbow, curl) = ([0.42, 0.62, -0.14], [0.3, 0.12, 0.5]);
    let mut piper = Model::default()
        .with(fur, snout.forward().at([0.0, 0.92, -0.06]))
        .with(fur, ear(0.125, -0.02))
        .with(pink, ear(0.085, -0.045))
        .with(GOLD.glowing(0.4), point.around(5).at([0.0, 1.02, -0.04]))
        .with(fur, Shape::rod(3, [0.14, 0.74, 0.0], elbow, [0.05, 0.06]).mirrored())
        .with(fur.shade(1.3), spike(elbow, [0.0, 0.7, -0.39], 0.045).mirrored())
        .with(GOLD.glowing(0.4), Shape::rod(4, lips, bell, [0.02, 0.032]))
        .with(GOLD.glowing(0.6), Shape::rod(6, bell, [0.0, 0.53, -0.52], [0.03, 0.11]))
        .with(pink, Shape::rod(3, [0.0, 0.1, 0.28], curl, [0.04, 0.03]))
        .with(pink, spike(curl, [0.5, 0.5, 0.4], 0.035))
        .with(shine(Rgb::hex(0xff4a3a)), eyes(0.036, [0.075, 0.98, -0.18]));
    // A shell lays two triangles to a side, so each pair is one gore of the cloak.
    for (index, gore) in cloak.0.chunks(2).enumerate() {
        piper.add(Rgb::hex([0x8c1430, 0xd9a020][index % 2]), Shape(gore.to_vec()));
    }
    piper
}
