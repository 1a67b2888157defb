//! Saves, recordings, progress and the player's levels: the one place that writes a player's files.
//!
//! A [`Session`] is a game that can be saved, rewound and recorded, and a [`Playback`] plays a
//! recording again. A [`Store`] is the player's data folder, or the browser's storage.

mod envelope;
mod errands;
mod error;
mod home;
mod keeper;
mod levels;
mod platform;
mod playback;
mod progress;
mod recorder;
mod recording;
mod rewind;
mod save;
mod session;
mod shelf;

pub use error::StoreError;
pub use home::Store;
pub use keeper::Kept;
pub use levels::LevelPlace;
pub use playback::{Divergence, Playback};
pub use progress::Progress;
pub use recording::Recording;
pub use save::Save;
pub use session::Session;
pub use shelf::{Entry, since_epoch};
