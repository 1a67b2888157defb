//! Navigation: who can get where, by which way, and what a tower would change. No engine in here.
//!
//! A [`Grid`] says which cells are free, on a [`Relief`] of terraces, and a
//! [`Pathfinder`] runs A* on it. A [`Maze`] adds the
//! level's [`Course`] and keeps a distance field for each leg, which steers every enemy and checks
//! every placement. [`Cuts`], [`Survey`] and [`Vaults`] each answer one question about a maze as it
//! stands.

mod astar;
mod cell;
mod check;
mod cuts;
mod field;
mod frontier;
mod grid;
mod lattice;
mod maze;
mod relief;
pub mod solve;
mod survey;
#[cfg(test)]
mod tests;
mod vault;
mod wavefront;
mod worklist;

pub use astar::Pathfinder;
pub use cell::{Cell, Cost, Course, Leg, Moves, Route, Size};
pub use check::{Cut, Sealed};
pub use cuts::Cuts;
pub use grid::Grid;
pub use maze::Maze;
pub use relief::{Footing, Relief, Terrace};
pub use survey::{Gain, Survey};
pub use vault::{Hop, Move, Vaults};
