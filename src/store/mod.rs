//! Saves, recordings, progress and the player's levels: the one place that writes a player's files.
//!
//! A [`Session`] is a game that can be saved, rewound and recorded, and a [`Playback`] plays a
//! recording again. A [`Store`] is the player's data, on whatever [`Storage`] the platform has.
//!
//! One rule holds throughout: an unfinished game, a starred replay, a draft or a file of another
//! kind is deleted or replaced only when the player has just said so. A write that finds no room
//! makes none; it is kept in memory while the player is asked.

mod autosave;
mod backlog;
mod drafts;
mod envelope;
mod error;
mod folder;
mod home;
mod index;
mod kept;
mod levels;
mod marks;
mod named;
mod playback;
mod progress;
mod recorder;
mod recording;
mod rewind;
mod save;
mod session;
pub mod storage;
mod upgrade;
mod writer;

pub use drafts::{DraftFile, UnsavedLevel};
pub use error::StoreError;
pub use home::Store;
pub use index::{Entry, List, since_epoch};
pub use kept::Kept;
pub use levels::LevelPlace;
pub use playback::{Divergence, Playback};
pub use progress::{Best, Progress};
pub use recording::Recording;
pub use save::Save;
pub use session::Session;
pub use storage::Storage;
