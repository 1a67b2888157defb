//! The quantities that the game counts in. Their arithmetic saturates, so no game overflows.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// Declares a number that is saved and shown bare but cannot be mixed up with another.
macro_rules! unit {
    ($(#[$doc:meta])* $name:ident($number:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $number);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

/// Gives a unit sums and differences that stop at 0 and at `$most`.
macro_rules! saturating {
    ($name:ident, $most:expr) => {
        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0)).min($most)
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
                amounts.fold(Self(0), Add::add)
            }
        }
    };
}

unit! {
    /// What towers cost and kills pay.
    #[derive(Default)]
    Gold(u64)
}
unit! {
    /// How much harm the base can still take.
    #[derive(Default)]
    Lives(u64)
}
unit! {
    /// A time or a duration on the simulation's clock.
    #[derive(Default)]
    Ticks(u64)
}
unit! {
    /// A tower's place in the catalog.
    #[derive(Default)]
    TowerKind(usize)
}
unit! {
    /// An enemy's place in the catalog.
    #[derive(Default)]
    EnemyKind(usize)
}
unit! {
    /// How far a tower has been upgraded, from 1.
    Tier(u8)
}

unit! {
    /// A branch's place among its tower's, from 0.
    Branch(u8)
}
unit! {
    /// How seasoned an enemy is: 0, or the place of its rank in the catalog, from 1.
    #[derive(Default)]
    Rank(u8)
}
unit! {
    /// What a game is scored in.
    #[derive(Default)]
    Points(u64)
}

/// One of the forms of a tower: a tier and, where that tier branches, the branch taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grade {
    pub tier: Tier,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<Branch>,
}

impl Grade {
    pub const FIRST: Grade = Grade::plain(Tier::FIRST);

    pub const fn plain(tier: Tier) -> Grade {
        Grade { tier, branch: None }
    }
}

impl Rank {
    pub const HIGHEST: Rank = Rank(3);
}

saturating!(Points, Points(Gold::MAX.0));
saturating!(Gold, Gold::MAX);
saturating!(Lives, Lives(u64::MAX));
saturating!(Ticks, Ticks(u64::MAX));

impl Gold {
    pub const ZERO: Gold = Gold(0);
    /// Small enough to be exact as a float, and so in any reader of JSON.
    pub const MAX: Gold = Gold(10_u64.pow(15));

    /// This amount times `factor`, rounded down.
    pub fn scaled(self, factor: f64) -> Gold {
        Gold((self.0 as f64 * factor) as u64).min(Self::MAX)
    }
}

impl Ticks {
    pub const PER_SECOND: u64 = 60;

    /// The nearest whole number of ticks.
    pub fn from_seconds(seconds: f64) -> Ticks {
        Ticks((seconds * Self::PER_SECOND as f64).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::PER_SECOND as f64
    }
}

impl Tier {
    pub const FIRST: Tier = Tier(1);

    pub fn next(self) -> Tier {
        Tier(self.0.saturating_add(1))
    }
}

impl Default for Tier {
    fn default() -> Self {
        Self::FIRST
    }
}
