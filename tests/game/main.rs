//! The game tested from outside, through its public interface.

mod board;
mod determinism;
mod economy;
mod enemies;
mod gates;
mod layers;
mod placement;
mod routes;
mod support;
mod survey;
mod towers;
