//! The game itself: Bevy ECS and Rapier on fixed ticks, with no window, renderer or sound.
//!
//! Start with `rebuild.rs`, which is how the game works: A* checks a placement, colliders rebuild the
//! grid, and enemies reroute. `schedule.rs` has the order of a tick.
//!
//! A [`Game`] owns a `World` of its own. [`Command`]s are the one way to change it, and it tells
//! what happened in [`Announcement`]s. The same [`Setup`] and commands give the same state on every
//! platform, so no rule here may depend on the order of a query or of a hash map.

mod announcement;
mod audit;
mod board;
mod bosses;
mod command;
mod enemies;
mod forecast;
mod game;
mod leaks;
mod ledger;
mod pieces;
mod rebuild;
mod scenario;
mod schedule;
mod score;
mod setup;
mod snapshot;
mod solution;
mod state;
mod threat;
mod towers;
mod waves;

pub use announcement::Announcement;
pub use audit::{Inspection, inspect};
pub use board::{
    BoardView, Fixture, Footprint, GridNode, Layout, PROBE_RADIUS, Pose, TERRACE_HEIGHT, cell_at,
    centre,
};
pub use bosses::{Menace, Plot, Rubble};
pub use command::{Command, Refusal, Reply};
pub use enemies::{
    Enemy, EnemyId, EnemyView, Gait, Health, Pace, Poisoned, Stride, through_armour, tunnel_exit,
};
pub use forecast::{Edit, Forecast, WhatIf};
pub use game::Game;
pub use leaks::{Leak, Leaks, Way};
pub use ledger::{Ledger, Outcome, WaveMark};
pub use scenario::Scenario;
pub use score::{Earnings, Score};
pub use setup::{Difficulty, Mode, Setup, StoredSetup};
pub use snapshot::{Hash, Snapshot};
pub use state::{EnemyState, GameState, RouteState, TowerState, WaitingState};
pub use threat::Threat;
pub use towers::{Projectile, Stats, Surroundings, Targeting, Tower, TowerId, WaitingBuild, axis};
pub use waves::WavesView;
