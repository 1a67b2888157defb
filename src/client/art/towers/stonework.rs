//! The pale turret that carries the weapon of a tower of one cell.

use std::f32::consts::FRAC_PI_4;

use super::{Design, Form};
use crate::client::art::color::{FOOTING, GOLD, STONE, WORN_STONE};
use crate::client::art::{Model, Shape};

/// The second tier adds corner posts, and the third raises them into gilded spires. A final form
/// has a coloured gallery with a gilded edge, over roofed turrets or gilded buttresses.
pub(super) fn turret(design: &Design, form: Form, top: f32) -> Model {
    let Design { accent, sides, radii: [foot, crown], .. } = *design;
    let is_final = matches!(form, Form::Final(_));
    let (neck, ledge) = (crown - 0.04, top - 0.09);
    let crown = if is_final { crown + 0.03 } else { crown };
    let [gallery, edge] = if is_final { [accent.shade(0.8), GOLD] } else { [STONE; 2] };
    let parapet = [(neck, ledge - 0.03), (crown, ledge), (crown, top + 0.02), (neck, top + 0.02)];
    let base = Model::default()
        .with(FOOTING, Shape::lathe(4, &[(0.47, 0.0), (0.45, 0.06)]))
        .with(STONE, Shape::shell(sides, &[(foot, 0.06), (neck, ledge - 0.03)]))
        .with(gallery, Shape::shell(sides, &parapet[..3]))
        .with(edge, Shape::shell(sides, &parapet[2..]))
        .with(WORN_STONE, Shape::shell(sides, &[(neck, top + 0.02), (neck - 0.02, top)]))
        .with(WORN_STONE, Shape::disc(sides, neck - 0.02).raised(top));

    let at_corners = |shape: Shape| shape.at([0.355, 0.0, 0.355]).around(4);
    let post = |height| Shape::shell(4, &[(0.1, 0.06), (0.085, height)]);
    match form {
        Form::Tier(..2) => base,
        Form::Tier(2) => base
            .with(STONE, at_corners(post(0.25)))
            .with(accent, at_corners(Shape::lathe(4, &[(0.1, 0.25), (0.07, 0.3)]))),
        Form::Tier(_) => {
            let spire = Shape::cone(4, 0.095, 0.2).turned(FRAC_PI_4).raised(0.35);
            base.with(STONE, at_corners(post(0.29)))
                .with(accent, at_corners(Shape::prism(4, 0.105, 0.06).raised(0.29)))
                .with(GOLD.glowing(0.2), at_corners(spire))
        }
        Form::Final(0) => {
            let eaves = (top - 0.1).min(0.42);
            let roof = [(0.124, eaves), (0.05, eaves + 0.12), (0.0, eaves + 0.22)];
            base.with(STONE, at_corners(Shape::shell(6, &[(0.12, 0.06), (0.1, eaves)])))
                .with(accent, at_corners(Shape::shell(6, &roof[..2])))
                .with(GOLD.glowing(0.3), at_corners(Shape::shell(6, &roof[1..])))
        }
        Form::Final(_) => {
            let pier = [(0.13, 0.06), (0.12, 0.2), (0.085, 0.25), (0.08, top.min(0.5) - 0.06)];
            let jewel = Shape::gem(4, 0.095, 0.1).raised(pier[3].1 + 0.03);
            base.with(STONE, at_corners(Shape::shell(4, &pier[..2])))
                .with(accent, at_corners(Shape::shell(4, &pier[1..3])))
                .with(STONE, at_corners(Shape::shell(4, &pier[2..])))
                .with(GOLD.glowing(0.3), at_corners(jewel))
        }
    }
}
