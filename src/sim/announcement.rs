//! What the simulation tells whoever draws it. No rule reads these.

use bevy::prelude::*;

use super::{EnemyId, Refusal};
use crate::level::{EnemyKind, Gold, Grade, Lives, TowerKind};
use crate::nav::Cell;

/// Something that happened. Points are in cells, as [`centre`](super::centre) gives them.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Announcement {
    Built {
        at: Cell,
    },
    Upgraded {
        at: Cell,
    },
    Sold {
        at: Cell,
        refund: Gold,
    },
    /// A wall has left this cell for another, which is announced as built.
    Moved {
        from: Cell,
        price: Gold,
    },
    /// A waiting build's cell came clear, and the build was refused for another reason.
    BuildDropped {
        at: Cell,
        refusal: Refusal,
    },
    BuildCancelled {
        at: Cell,
    },
    /// A breaker has knocked a tower down.
    Smashed {
        at: Cell,
        refund: Gold,
    },
    Silenced {
        at: Cell,
    },
    Undone,
    BoulderCleared {
        at: Vec2,
    },
    GateMoved {
        at: Vec2,
    },
    WaveCalled {
        number: u32,
        bonus: Gold,
    },
    WaveBeaten {
        number: u32,
        reward: Gold,
    },
    /// `struck` is where each enemy that it went for stands, with whether that one flies.
    Fired {
        from: Cell,
        kind: TowerKind,
        grade: Grade,
        target: EnemyId,
        struck: Vec<(Vec2, bool)>,
    },
    Burst {
        at: Vec2,
        kind: TowerKind,
        radius: f32,
    },
    Healed {
        at: Vec2,
        radius: f32,
    },
    Vaulted {
        at: Vec2,
    },
    TurnedBack {
        at: Vec2,
    },
    Killed {
        at: Vec2,
        kind: EnemyKind,
        bounty: Gold,
    },
    Leaked {
        at: Vec2,
        harm: Lives,
    },
}
