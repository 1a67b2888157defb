//! Towers and walls: the pale stonework, which grows with each tier, and the weapon upon it.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use std::sync::LazyLock;

use bevy::math::{Affine3A, Vec3};

use super::color::{FOOTING, GOLD, STONE, WORN_STONE};
use super::weapons::{self, Head};
use super::{Model, Rgb, Shape};
use crate::level::{Tier, TowerModel};

#[derive(Clone, Debug)]
pub struct TowerParts {
    pub base: Model,
    /// The part that turns and recoils, modelled about its own pivot.
    pub head: Model,
    /// How high the pivot sits.
    pub head_height: f32,
    /// Where shots leave, relative to the pivot.
    pub muzzle: Vec3,
}

impl TowerParts {
    /// The base with the head in place.
    pub fn whole(&self) -> Model {
        let mut whole = self.base.clone();
        whole.append(&self.head, Affine3A::from_translation(Vec3::Y * self.head_height));
        whole
    }
}

/// What sets one kind of tower apart.
struct Design {
    accent: Rgb,
    sides: usize,
    /// The radius of the stonework at its foot and at its top.
    radii: [f32; 2],
    /// The height of the stonework at the first tier.
    height: f32,
    weapon: fn(Rgb, usize) -> Head,
}

impl Design {
    /// `None` for the wall, which is stonework alone.
    fn of(model: TowerModel) -> Option<Self> {
        let design = |accent, sides, radii, height, weapon: fn(Rgb, usize) -> Head| Self {
            accent: Rgb::hex(accent),
            sides,
            radii,
            height,
            weapon,
        };
        Some(match model {
            TowerModel::Wall => return None,
            TowerModel::Mortar => design(0xee8f2a, 8, [0.44, 0.42], 0.22, weapons::mortar),
            TowerModel::Frost => design(0x62d8f5, 6, [0.39, 0.35], 0.26, weapons::frost),
            TowerModel::Sniper => design(0x14a878, 4, [0.34, 0.25], 0.62, weapons::sniper),
            TowerModel::Beam => design(0xf04fa6, 4, [0.39, 0.35], 0.3, weapons::beam),
            TowerModel::Flame => design(0xe8432c, 8, [0.43, 0.36], 0.26, weapons::flame),
            TowerModel::Tesla => design(0x9466f7, 6, [0.39, 0.3], 0.28, weapons::tesla),
            TowerModel::Beacon => design(0xffcb38, 8, [0.39, 0.27], 0.42, weapons::beacon),
            TowerModel::Gun => design(0x3485ee, 8, [0.41, 0.37], 0.34, weapons::gun),
        })
    }
}

/// The colour that a tower is known by.
pub fn accent(model: TowerModel) -> Rgb {
    Design::of(model).map_or(STONE, |design| design.accent)
}

/// Tiers past the third look like the third.
pub fn tower(model: TowerModel, tier: Tier) -> &'static TowerParts {
    static ALL: LazyLock<HashMap<TowerModel, [TowerParts; 3]>> = LazyLock::new(|| {
        TowerModel::ALL.iter().map(|&(_, it)| (it, [1, 2, 3].map(|tier| build(it, tier)))).collect()
    });
    &ALL[&model][usize::from(tier.0.clamp(1, 3) - 1)]
}

pub fn height(model: TowerModel, tier: Tier) -> f32 {
    let TowerParts { head, head_height, .. } = tower(model, tier);
    head_height + head.positions.iter().map(|at| at[1]).fold(0.0, f32::max)
}

fn build(model: TowerModel, tier: usize) -> TowerParts {
    let Some(design) = Design::of(model) else {
        let (base, head) = (wall([false; 4]), Model::default());
        return TowerParts { base, head, head_height: 0.45, muzzle: Vec3::ZERO };
    };
    let head_height = design.height + 0.06 * (tier - 1) as f32;
    let Head { head, muzzle } = (design.weapon)(design.accent, tier);
    TowerParts { base: stonework(&design, tier, head_height), head, head_height, muzzle }
}

/// The second tier adds corner posts, and the third raises them into gilded spires.
fn stonework(design: &Design, tier: usize, top: f32) -> Model {
    let Design { accent, sides, radii: [foot, crown], .. } = *design;
    let (neck, ledge) = (crown - 0.04, top - 0.09);
    let parapet = [(neck, ledge - 0.03), (crown, ledge), (crown, top + 0.02), (neck, top + 0.02)];
    let mut base = Model::default()
        .with(FOOTING, Shape::lathe(4, &[(0.47, 0.0), (0.45, 0.06)]))
        .with(STONE, Shape::shell(sides, &[(foot, 0.06), (neck, ledge - 0.03)]))
        .with(STONE, Shape::shell(sides, &parapet))
        .with(WORN_STONE, Shape::shell(sides, &[(neck, top + 0.02), (neck - 0.02, top)]))
        .with(WORN_STONE, Shape::disc(sides, neck - 0.02).raised(top));

    let at_corners = |shape: Shape| shape.at([0.355, 0.0, 0.355]).around(4);
    let post = |height| Shape::shell(4, &[(0.1, 0.06), (0.085, height)]);
    if tier == 2 {
        base.add(STONE, at_corners(post(0.25)));
        base.add(accent, at_corners(Shape::lathe(4, &[(0.1, 0.25), (0.07, 0.3)])));
    } else if tier == 3 {
        let spire = Shape::cone(4, 0.095, 0.2).turned(FRAC_PI_4).raised(0.35);
        base.add(STONE, at_corners(post(0.29)));
        base.add(accent, at_corners(Shape::prism(4, 0.105, 0.06).raised(0.29)));
        base.add(GOLD.glowing(0.2), at_corners(spire));
    }
    base.grounded(0.3)
}

/// A piece of battlement that runs out to its neighbours at +X, +Z, -X and -Z.
pub fn wall(joins: [bool; 4]) -> Model {
    const WALK: f32 = 0.31;
    const HALF: f32 = 0.38;
    const PARAPET: f32 = 0.13;
    let walkway = WORN_STONE.shade(0.86);
    let merlon = Shape::cuboid([0.24, 0.14, 0.24]).at([HALF - 0.11, WALK, HALF - 0.11]);
    let mut wall = Model::default()
        .with(FOOTING, Shape::shell(4, &[(0.47, 0.0), (HALF, 0.07)]))
        .with(walkway, Shape::disc(4, HALF).raised(WALK))
        .with(STONE, merlon.around(4));
    let reach = |side: usize| if joins[side % 4] { 0.5 } else { HALF };
    // Each side is built facing +X, where the next side lies to +Z and the one before to -Z.
    for (side, joined) in joins.into_iter().enumerate() {
        let facing = |shape: Shape| shape.turned(-FRAC_PI_2 * side as f32);
        if joined {
            let length = 0.5 - HALF;
            let link = |shape: Shape| {
                facing(shape.scaled([length, 1.0, 2.0 * HALF - 0.02]).at([
                    0.5 - length / 2.0,
                    0.0,
                    0.0,
                ]))
            };
            wall.add(STONE, link(Shape::shell(4, &[(0.5, 0.0), (0.5, WALK)])));
            wall.add(walkway, link(Shape::disc(4, 0.5).raised(WALK)));
        } else {
            let (from, to) = (-reach(side + 3), reach(side + 1));
            let face = Shape::cuboid([PARAPET, WALK + 0.045, to - from]);
            wall.add(
                STONE.shade(0.96),
                facing(face.at([HALF - PARAPET / 2.0, 0.0, from.midpoint(to)])),
            );
        }
    }
    wall.grounded(0.3)
}

/// The stretch of wall between two towers that touch only at a corner, which no enemy can pass.
/// It is centred on that corner and runs along X.
pub fn corner_wall() -> Model {
    let merlons = Shape::cuboid([0.16, 0.1, 0.26]).at([0.17, 0.29, 0.0]).around(2);
    Model::default()
        .with(STONE.shade(0.96), Shape::cuboid([0.85, 0.29, 0.26]))
        .with(STONE, merlons)
        .grounded(0.3)
}
