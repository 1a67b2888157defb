//! The rules of navigation, held on seeded random boards against slow, obviously right versions.

pub(super) mod boards;
mod obvious;

mod fields;
mod moving_ai;
mod paths;
mod placement;
mod survey;
mod vaults;
