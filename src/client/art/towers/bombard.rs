//! The bombard: a bastion of two cells by two, and the cannon upon it.

use bevy::math::Vec3;

use super::artillery::{barrel, mount};
use super::{Design, Form, Head};
use crate::client::art::color::{FOOTING, GOLD, IRON, STONE, TIMBER, WORN_STONE};
use crate::client::art::{Model, Rgb, Shape};

/// From upright: a cannon points a little above the horizon.
const TILT: f32 = 1.42;

/// Its corners rise with each tier, and end as a citadel's turrets or the thunderer's obelisks.
pub(super) fn bastion(design: &Design, form: Form, top: f32) -> Model {
    let Design { accent, sides, radii: [foot, crown], .. } = *design;
    let (rim, deck) = (top + 0.05, crown - 0.09);
    let base = Model::default()
        .with(FOOTING, Shape::lathe(4, &[(0.97, 0.0), (0.94, 0.07)]))
        .with(STONE, Shape::shell(sides, &[(foot, 0.07), (crown, top - 0.1)]))
        .with(accent, Shape::shell(sides, &[(crown, top - 0.1), (crown + 0.03, top - 0.03)]))
        .with(STONE, Shape::shell(sides, &[(crown + 0.03, top - 0.03), (crown, rim), (deck, rim)]))
        .with(WORN_STONE, Shape::shell(sides, &[(deck, rim), (deck, top), (0.0, top)]));

    let at_corners = |shape: Shape| shape.at([0.69, 0.0, 0.69]).around(4);
    let pier = |height: f32| at_corners(Shape::shell(4, &[(0.24, 0.07), (0.19, height)]));
    let cap = |height: f32| at_corners(Shape::lathe(4, &[(0.21, height), (0.15, height + 0.07)]));
    let spire = |foot: f32, tip: f32| at_corners(Shape::shell(4, &[(0.13, foot), (0.0, tip)]));
    match form {
        Form::Tier(..2) => base.with(STONE, pier(0.18)).with(WORN_STONE, cap(0.18)),
        Form::Tier(2) => base.with(STONE, pier(0.36)).with(accent, cap(0.36)),
        Form::Tier(_) => base
            .with(STONE, pier(0.44))
            .with(accent, cap(0.44))
            .with(GOLD.glowing(0.2), spire(0.51, 0.7)),
        Form::Final(0) => {
            let merlon = Shape::cuboid([0.16, 0.13, 0.11]).at([0.14, rim, crown - 0.05]);
            let roof = [(0.26, 0.5), (0.09, 0.66), (0.0, 0.78)];
            base.with(STONE, merlon.mirrored().around(4))
                .with(STONE, at_corners(Shape::shell(6, &[(0.24, 0.07), (0.2, 0.5)])))
                .with(accent, at_corners(Shape::shell(6, &roof[..2])))
                .with(GOLD.glowing(0.3), at_corners(Shape::shell(6, &roof[1..])))
        }
        Form::Final(_) => base
            .with(STONE, pier(0.3))
            .with(accent, cap(0.3))
            .with(STONE, at_corners(Shape::shell(4, &[(0.13, 0.37), (0.1, 0.52)])))
            .with(GOLD.glowing(0.3), at_corners(Shape::gem(4, 0.14, 0.14).raised(0.58)))
            .with(GOLD, Shape::shell(sides, &[(crown, rim + 0.01), (deck, rim + 0.01)])),
    }
}

/// A cannon with a hoop for each tier.
pub(super) fn cannon(accent: Rgb, tier: usize) -> Head {
    let growth = tier as f32;
    on_carriage(accent, 0.16 + 0.025 * growth, 0.56 + 0.11 * growth, tier)
}

/// One huge cannon, which reaches well out over its walls.
pub(super) fn thunderer(accent: Rgb) -> Head {
    let Head { head, muzzle } = on_carriage(GOLD.mix(accent, 0.25), 0.25, 1.22, 4);
    let shield = Shape::lathe(4, &[(0.5, 0.0), (0.36, 0.5)]).scaled([0.34, 1.0, 0.08]);
    Head {
        head: head.with(accent, shield.turned(-0.45).at([0.43, 0.03, -0.25]).mirrored()),
        muzzle,
    }
}

fn on_carriage(trim: Rgb, radius: f32, length: f32, hoops: usize) -> Head {
    let aim = mount([0.0, radius + 0.03, 0.08], TILT);
    let tube = [(0.0, -0.52), (radius, -0.4), (radius * 1.05, 0.0), (radius * 0.8, length)];
    let cheek = Shape::lathe(4, &[(0.5, 0.0), (0.25, radius + 0.12)]).scaled([0.14, 1.0, 0.75]);
    let mut head = Model::default()
        .with(TIMBER.shade(0.8), Shape::prism(8, 0.5, 0.05))
        .with(trim, cheek.at([radius + 0.07, 0.05, 0.08]).mirrored());
    head.append(&barrel(8, &tube, [IRON, trim]), aim);
    for index in 0..hoops {
        let along = 0.27 * index as f32 - 0.1;
        let girth = radius * (1.05 - 0.25 * along.max(0.0) / length);
        let hoop =
            Shape::shell(8, &[(girth - 0.01, -0.06), (girth + 0.04, 0.0), (girth - 0.02, 0.06)]);
        head.add(trim, hoop.raised(along).transformed(aim));
    }
    Head { head, muzzle: aim.transform_point3(Vec3::Y * (length + radius * 0.5)) }
}

/// A battlemented keep that turns, with twin cannon.
pub(super) fn citadel(accent: Rgb) -> Head {
    let merlon = Shape::cuboid([0.2, 0.13, 0.1]).at([0.0, 0.46, 0.39]);
    let mut head = Model::default()
        .with(STONE, Shape::shell(6, &[(0.48, 0.0), (0.42, 0.36)]))
        .with(accent, Shape::shell(6, &[(0.42, 0.36), (0.46, 0.46)]))
        .with(WORN_STONE, Shape::disc(6, 0.46).raised(0.46))
        .with(STONE, merlon.around(6))
        .with(accent, Shape::shell(6, &[(0.24, 0.46), (0.07, 0.62)]))
        .with(GOLD.glowing(0.3), Shape::shell(6, &[(0.07, 0.62), (0.0, 0.75)]));
    let gun = barrel(7, &[(0.16, 0.0), (0.12, 0.72)], [IRON, GOLD.mix(accent, 0.25)]);
    for x in [-0.21, 0.21] {
        head.append(&gun, mount([x, 0.26, -0.24], TILT));
    }
    Head { head, muzzle: mount([0.0, 0.26, -0.24], TILT).transform_point3(Vec3::Y * 0.8) }
}
