//! The game tested from outside, through its public interface.

mod balance;
mod board;
mod cli;
mod determinism;
mod economy;
mod enemies;
mod gates;
mod layers;
mod mutation;
mod placement;
mod protocol;
mod routes;
mod store;
mod support;
mod survey;
mod towers;
#[cfg(target_os = "linux")]
mod window;
