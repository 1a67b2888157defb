//! The game's side of the mixer: a fixed set of atomics, so that nothing blocks or piles up.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::Sound;

/// Controls a [`Mixer`](super::Mixer) from any thread, whether or not anything is listening.
#[derive(Clone)]
pub struct Remote(pub(super) Arc<Controls>);

impl Remote {
    /// Plays a sound between -1 (left) and 1 (right). Requests that come in a rush count as one.
    pub fn play(&self, sound: Sound, pan: f32) {
        self.0.requests[sound as usize].set(within(pan, -1.0));
    }

    /// Moves the music between calm, at 0, and the height of a wave, at 1.
    pub fn set_intensity(&self, intensity: f32) {
        self.0.intensity.set(within(intensity, 0.0));
    }

    /// Each volume is a gain from 0 to 1, and starts at 1.
    pub fn set_volumes(&self, effects: f32, music: f32) {
        self.0.effects_volume.set(within(effects, 0.0));
        self.0.music_volume.set(within(music, 0.0));
    }
}

/// Clamps to between `least` and 1. A NaN would poison the reverb for good, so it becomes 0.
fn within(value: f32, least: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) }
}

pub(super) struct Controls {
    /// The pan of each sound that waits to start, and NaN for the others.
    requests: [Dial; Sound::ALL.len()],
    pub intensity: Dial,
    pub effects_volume: Dial,
    pub music_volume: Dial,
}

impl Controls {
    pub fn new() -> Self {
        Self {
            requests: Sound::ALL.map(|_| Dial::new(f32::NAN)),
            intensity: Dial::new(0.0),
            effects_volume: Dial::new(1.0),
            music_volume: Dial::new(1.0),
        }
    }

    /// The pan of a sound, if it has been asked for since the last call.
    pub fn take_request(&self, sound: Sound) -> Option<f32> {
        Some(self.requests[sound as usize].replace(f32::NAN)).filter(|pan| !pan.is_nan())
    }
}

/// An atomic `f32`.
pub(super) struct Dial(AtomicU32);

impl Dial {
    fn new(value: f32) -> Self {
        Self(AtomicU32::new(value.to_bits()))
    }

    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }

    fn replace(&self, value: f32) -> f32 {
        f32::from_bits(self.0.swap(value.to_bits(), Relaxed))
    }
}
