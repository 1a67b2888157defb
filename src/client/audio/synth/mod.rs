//! The game's effects and music, synthesized as they play.
//!
//! The game holds a [`Remote`], and the sound device pulls samples from its [`Mixer`].

mod mastering;
mod mixing;
mod music;
mod remote;
mod sounds;
#[cfg(test)]
mod tests;
mod tone;
mod voices;

pub use mixing::{Mixer, mixer};
pub use remote::Remote;
pub use sounds::Sound;

/// Stereo frames a second.
pub const SAMPLE_RATE: u32 = 48_000;
const RATE: f32 = SAMPLE_RATE as f32;

/// Frames rendered at once. Controls are read between blocks.
const BLOCK_FRAMES: usize = 128;
const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / RATE;

/// Left and right samples.
type Block = [[f32; 2]; BLOCK_FRAMES];
const SILENCE: Block = [[0.0; 2]; BLOCK_FRAMES];
