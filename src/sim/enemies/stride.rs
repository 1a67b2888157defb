//! The step that an enemy is in the middle of.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::nav::{Cell, Cost, Leg};
use crate::sim::centre;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gait {
    /// To a neighbouring cell.
    Walk,
    /// Over one tower.
    Hop,
    /// Straight to the next checkpoint or the base.
    Fly,
    /// Under the ground from its spawn, where nothing can hit it.
    Dig,
}

/// An enemy always finishes its stride, whatever is built meanwhile, and only then chooses the next.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stride {
    pub gait: Gait,
    pub leg: Leg,
    pub from: Cell,
    pub next: Cell,
    /// How far along it is, in cells.
    pub travelled: f32,
    /// A gate or a boss changed the way during it, so a turn at its end is not the player's doing.
    pub diverted: bool,
    /// On foot, how far it was from `next` to the base when the stride began.
    #[serde(default)]
    pub onward: Option<Cost>,
}

impl Stride {
    pub(super) fn new(gait: Gait, leg: Leg, from: Cell, next: Cell) -> Self {
        Self { gait, leg, from, next, travelled: 0.0, diverted: false, onward: None }
    }

    pub fn heading(&self) -> Vec2 {
        centre(self.next) - centre(self.from)
    }

    pub fn length(&self) -> f32 {
        self.heading().length()
    }

    /// How much of it is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.travelled / self.length()
    }

    pub fn point(&self) -> Vec2 {
        centre(self.from) + self.heading() * self.progress()
    }

    /// Whether going on to `after` would be turning back. No shortest route does that within a
    /// leg, so it only happens when the maze changed during the stride.
    pub fn is_reversed_by(&self, after: Cell) -> bool {
        self.heading().dot(centre(after) - centre(self.next)) < 0.0
    }

    /// The cells on which nothing may be built until the stride ends.
    pub fn held(&self) -> impl Iterator<Item = Cell> + use<> {
        let (from, next) = (self.from, self.next);
        let count = match self.gait {
            Gait::Fly => 0,
            Gait::Hop | Gait::Dig => 1,
            Gait::Walk if from.x == next.x || from.y == next.y => 2,
            Gait::Walk => 4,
        };
        [next, from, Cell::new(from.x, next.y), Cell::new(next.x, from.y)].into_iter().take(count)
    }
}
