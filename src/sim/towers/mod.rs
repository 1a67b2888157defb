//! Towers: what they are made of.

mod building;
mod changing;
mod doom;
mod history;
mod index;
mod moving;
mod placement;
mod projectiles;
mod spread;
mod stats;
mod waiting;
mod weapons;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use building::{build, spawn_planned};
pub use changing::{Sales, retarget, sell, upgrade};
pub use history::{History, undo};
pub use index::{Towers, put, remove, tower_at};
pub use moving::move_wall;
pub use placement::{Plan, Site};
pub use projectiles::Projectile;
pub use stats::{Place, Stats, Surroundings};
pub use waiting::{WaitingBuild, cancel, queue};
pub use weapons::axis;

use super::Setup;
use super::board::{Footprint, Layout, Pose, centre};
use crate::level::{Branch, Catalog, Gold, Grade, Ticks, Tier, TierSpec, TowerKind};
use crate::nav::{Cell, Size};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Messages<building::Placed>>().add_plugins((
        index::plugin,
        weapons::plugin,
        projectiles::plugin,
        history::plugin,
        waiting::plugin,
    ));
}

/// Which of the enemies in its reach a tower goes for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    /// The one with the shortest route left.
    #[default]
    First,
    /// The one with the longest route left.
    Last,
    Strongest,
    Closest,
}

impl Targeting {
    pub const ALL: [Self; 4] = [Self::First, Self::Last, Self::Strongest, Self::Closest];

    pub fn title(self) -> &'static str {
        match self {
            Self::First => "First",
            Self::Last => "Last",
            Self::Strongest => "Strongest",
            Self::Closest => "Closest",
        }
    }
}

/// Numbers towers in the order that they were built. An upgrade keeps it, and so does an undone sale.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Reflect,
)]
pub struct TowerId(pub u64);

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(opaque, Component, Debug, Serialize)]
pub struct Tower {
    #[serde(default)]
    pub id: TowerId,
    /// The top left of its footprint.
    pub at: Cell,
    pub kind: TowerKind,
    pub tier: Tier,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<Branch>,
    pub targeting: Targeting,
    /// All that it has cost, upgrades included.
    pub spent: Gold,
    pub reloaded_at: Ticks,
    #[serde(default)]
    pub silent_until: Ticks,
    pub damage: f64,
    pub kills: u64,
}

impl Tower {
    /// One that is not built yet, and so has no id.
    pub fn new(at: Cell, kind: TowerKind, spent: Gold) -> Self {
        Self {
            id: default(),
            at,
            kind,
            tier: Tier::FIRST,
            branch: None,
            silent_until: default(),
            targeting: default(),
            spent,
            reloaded_at: default(),
            damage: 0.0,
            kills: 0,
        }
    }

    pub fn grade(&self) -> Grade {
        Grade { tier: self.tier, branch: self.branch }
    }

    /// The same tower in another form.
    pub fn with_grade(self, Grade { tier, branch }: Grade) -> Self {
        Self { tier, branch, ..self }
    }

    pub fn is_silent(&self, now: Ticks) -> bool {
        now < self.silent_until
    }

    /// Its collider's shape and place.
    pub(super) fn pose(&self, setup: &Setup) -> Pose {
        let side = setup.catalog[self.kind].side;
        Pose::block(self.at, Size::new(side, side), Layout::of(&setup.level))
    }

    pub fn footprint(&self, setup: &Setup) -> Footprint {
        self.pose(setup).footprint(Layout::of(&setup.level))
    }

    /// The point at its middle, which it fires from.
    pub fn centre(&self, catalog: &Catalog) -> Vec2 {
        centre(self.at) + (catalog[self.kind].side - 1) as f32 / 2.0
    }

    /// Its form as the catalog has it. What it really does is in its [`Stats`].
    pub fn spec<'a>(&self, catalog: &'a Catalog) -> &'a TierSpec {
        catalog
            .tier(self.kind, self.grade())
            .expect("a tower is only given forms that its kind has")
    }
}
