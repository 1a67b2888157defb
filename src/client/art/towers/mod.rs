//! Towers and walls: the pale stonework, which grows with each tier, and the weapon upon it.

mod artillery;
mod bombard;
mod elements;
mod lights;
mod stonework;
mod walls;
mod weapons;

use std::collections::HashMap;
use std::sync::LazyLock;

use bevy::math::{Affine3A, Vec3};

pub use walls::{corner_wall, rubble, wall};

use super::color::STONE;
use super::{Model, Rgb};
use crate::level::{Grade, TowerModel};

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

struct Head {
    head: Model,
    muzzle: Vec3,
}

/// One of the ways in which a tower is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    /// From 1 to 3.
    Tier(usize),
    /// 0 or 1.
    Final(usize),
}

impl Form {
    const ALL: [Self; 5] =
        [Self::Tier(1), Self::Tier(2), Self::Tier(3), Self::Final(0), Self::Final(1)];

    fn of(grade: Grade) -> Self {
        match grade.branch {
            Some(branch) => Self::Final(branch.0.min(1).into()),
            None => Self::Tier(grade.tier.0.clamp(1, 3).into()),
        }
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
    finals: [fn(Rgb) -> Head; 2],
}

impl Design {
    /// `None` for the wall, which is stonework alone.
    fn of(model: TowerModel) -> Option<Self> {
        use artillery::{cluster, eyrie, gatling, howitzer, long_gun, marksmen};
        use bombard::{cannon, citadel, thunderer};
        use elements::{blizzard, furnace, icicle, plague, viper, wildfire};
        use lights::{bonfire, dynamo, lance, lens, prism, storm};
        use weapons::{beacon, beam, flame, frost, gun, mortar, sniper, tesla, venom};

        let design = |accent, sides, radii, height, weapon, finals| Self {
            accent: Rgb::hex(accent),
            sides,
            radii,
            height,
            weapon,
            finals,
        };
        Some(match model {
            TowerModel::Wall => return None,
            TowerModel::Mortar => {
                design(0xee8f2a, 8, [0.44, 0.42], 0.22, mortar, [cluster, howitzer])
            }
            TowerModel::Frost => design(0x62d8f5, 6, [0.39, 0.35], 0.26, frost, [blizzard, icicle]),
            TowerModel::Sniper => {
                design(0x14a878, 4, [0.34, 0.25], 0.62, sniper, [marksmen, eyrie])
            }
            TowerModel::Beam => design(0xf04fa6, 4, [0.39, 0.35], 0.3, beam, [lance, prism]),
            TowerModel::Flame => {
                design(0xe8432c, 8, [0.43, 0.36], 0.26, flame, [furnace, wildfire])
            }
            TowerModel::Tesla => design(0x9466f7, 6, [0.39, 0.3], 0.28, tesla, [storm, dynamo]),
            TowerModel::Beacon => design(0xffcb38, 8, [0.39, 0.27], 0.42, beacon, [bonfire, lens]),
            TowerModel::Gun => design(0x3485ee, 8, [0.41, 0.37], 0.34, gun, [gatling, long_gun]),
            TowerModel::Venom => design(0xb4e61e, 6, [0.41, 0.34], 0.24, venom, [plague, viper]),
            TowerModel::Bombard => {
                design(0xb8642e, 8, [0.88, 0.76], 0.36, cannon, [citadel, thunderer])
            }
        })
    }
}

/// The colour that a tower is known by.
pub fn accent(model: TowerModel) -> Rgb {
    Design::of(model).map_or(STONE, |design| design.accent)
}

/// The side, in cells, of the square that a tower is drawn for. It is centred on the origin.
pub fn side(model: TowerModel) -> f32 {
    if model == TowerModel::Bombard { 2.0 } else { 1.0 }
}

/// A branch is a final form, whatever its tier. Tiers past the third look like the third, and
/// branches past the second like the second.
pub fn tower(model: TowerModel, grade: Grade) -> &'static TowerParts {
    static ALL: LazyLock<HashMap<(TowerModel, Form), TowerParts>> = LazyLock::new(|| {
        let forms = |model| Form::ALL.map(|form| ((model, form), build(model, form)));
        TowerModel::ALL.iter().flat_map(|&(_, model)| forms(model)).collect()
    });
    &ALL[&(model, Form::of(grade))]
}

pub fn height(model: TowerModel, grade: Grade) -> f32 {
    let TowerParts { head, head_height, .. } = tower(model, grade);
    head_height + head.positions.iter().map(|at| at[1]).fold(0.0, f32::max)
}

fn build(model: TowerModel, form: Form) -> TowerParts {
    let Some(design) = Design::of(model) else {
        let (base, head) = (wall([false; 4]), Model::default());
        return TowerParts { base, head, head_height: 0.45, muzzle: Vec3::ZERO };
    };
    let (Head { head, muzzle }, growth) = match form {
        Form::Tier(tier) => ((design.weapon)(design.accent, tier), 0.06 * (tier - 1) as f32),
        Form::Final(branch) => (design.finals[branch](design.accent), 0.17),
    };
    let head_height = design.height + growth;
    let base = match model {
        TowerModel::Bombard => bombard::bastion(&design, form, head_height),
        _ => stonework::turret(&design, form, head_height),
    };
    TowerParts { base: base.grounded(0.3), head, head_height, muzzle }
}
