//! Tones as they sound: oscillators, envelopes and a place between the speakers.

use std::f32::consts::{FRAC_PI_4, TAU};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::tone::{Timbre, Tone};
use super::{Block, RATE, SILENCE};

/// A bounded set of sounding tones, which never allocates once it is made.
pub(super) struct Voices {
    sounding: Vec<Voice>,
    limit: usize,
    noise: Xoshiro256PlusPlus,
}

impl Voices {
    pub fn new(limit: usize) -> Self {
        let noise = Xoshiro256PlusPlus::seed_from_u64(limit as u64);
        Self { sounding: Vec::with_capacity(limit), limit, noise }
    }

    /// How many more tones can start.
    pub fn free(&self) -> usize {
        self.limit - self.sounding.len()
    }

    /// Starts a tone between -1 (left) and 1 (right), if a voice is free.
    pub fn start(&mut self, tone: Tone, pan: f32) {
        if self.free() > 0 {
            self.sounding.push(Voice::new(tone, pan));
        }
    }

    pub fn render(&mut self) -> Block {
        let mut block = SILENCE;
        self.sounding.retain_mut(|voice| voice.add_to(&mut block, &mut self.noise));
        block
    }
}

struct Voice {
    timbre: Timbre,
    gains: [f32; 2],
    /// Frames since the attack began, negative while the voice waits.
    age: i32,
    /// The shares of the attack and of the decay that one frame takes.
    attack_step: f32,
    decay_step: f32,
    lifetime: i32,
    /// Cycles a frame, and what that is multiplied by in each frame.
    pitch: f32,
    glide: f32,
    /// The phases of the two sines, or the two stages of the noise filter.
    state: [f32; 2],
}

impl Voice {
    fn new(tone: Tone, pan: f32) -> Self {
        let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        let lifetime = (tone.attack + tone.decay) * RATE;
        Self {
            timbre: tone.timbre,
            gains: [left, right].map(|side| side * tone.gain),
            age: -(tone.delay * RATE) as i32,
            attack_step: (tone.attack * RATE).recip(),
            decay_step: (tone.decay * RATE).recip(),
            lifetime: lifetime as i32,
            pitch: tone.pitch / RATE,
            glide: (tone.final_pitch / tone.pitch).powf(lifetime.recip()),
            state: [0.0; 2],
        }
    }

    /// Returns whether the voice has more to play.
    fn add_to(&mut self, block: &mut Block, noise: &mut Xoshiro256PlusPlus) -> bool {
        for frame in block {
            if (0..self.lifetime).contains(&self.age) {
                let level = self.level();
                let sample = self.oscillate(level, noise) * level;
                frame[0] += sample * self.gains[0];
                frame[1] += sample * self.gains[1];
            }
            self.age += 1;
        }
        self.age < self.lifetime
    }

    /// A cubic fade sounds like an exponential one, but ends at exactly zero, without a click.
    fn level(&self) -> f32 {
        let rising = self.age as f32 * self.attack_step;
        let remaining = (self.lifetime - self.age) as f32 * self.decay_step;
        rising.min(remaining * remaining * remaining)
    }

    fn oscillate(&mut self, level: f32, noise: &mut Xoshiro256PlusPlus) -> f32 {
        self.pitch *= self.glide;
        match (self.timbre, &mut self.state) {
            (Timbre::Pitched { ratio, brightness }, [carrier, bend]) => {
                *carrier = wrap(*carrier + self.pitch);
                *bend = wrap(*bend + self.pitch * ratio);
                sine(wrap(*carrier + brightness * level * sine(*bend)))
            }
            (Timbre::Noise, [low, band]) => {
                // A state-variable filter, which is stable while its tuning stays at or under 1.
                let tuning = (TAU * self.pitch).min(1.0);
                *low += tuning * *band;
                *band += tuning * (noise.random::<f32>() * 2.0 - 1.0 - *low - *band);
                // A narrow band passes less of the noise, so it is made up to the same loudness.
                *band / tuning.sqrt()
            }
        }
    }
}

/// Brings a phase of a few cycles into -0.5 to 0.5, without a call to `round`.
fn wrap(phase: f32) -> f32 {
    phase - ((phase + 8.5) as i32 - 8) as f32
}

/// The sine of a wrapped phase, to within about a thousandth.
fn sine(phase: f32) -> f32 {
    let parabola = 8.0 * phase * (1.0 - 2.0 * phase.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}
