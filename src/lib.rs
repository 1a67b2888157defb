//! Switchback, a 3D tower-defense game in which the towers are the maze.
//!
//! Each module imports only from those above it here.

pub mod nav;

pub mod level;

pub mod sim;

pub mod store;

pub mod bots;

pub mod client;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
