//! The game tested from outside, through its public interface.

mod balance;
mod board;
mod bosses;
mod branches;
mod challenges;
mod cli;
mod determinism;
mod economy;
mod enemies;
mod gates;
mod headless;
mod juggling;
mod layers;
mod many;
mod mutation;
mod placement;
mod protocol;
mod routes;
mod score;
mod shots;
mod store;
mod support;
mod survey;
mod terraces;
mod towers;
mod waiting;
#[cfg(target_os = "linux")]
mod window;
