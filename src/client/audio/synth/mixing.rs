//! The sound device's side: starts the effects asked for, and blends them with the music.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::mastering::{Limiter, Reverb, ramp};
use super::music::Music;
use super::remote::{Controls, Remote};
use super::sounds::{Priority, Recipe};
use super::voices::Voices;
use super::{BLOCK_SECONDS, Block, SILENCE, Sound};

const EFFECT_VOICES: usize = 96;
/// Voices that the din of battle must leave free for cues.
const CUE_RESERVE: usize = 48;
/// How much of the effects, and of the music, goes to the reverb.
const EFFECTS_ECHO: f32 = 0.07;
const MUSIC_ECHO: f32 = 0.25;

/// A mixer, and the remote that controls it.
pub fn mixer() -> (Remote, Mixer) {
    let controls = Arc::new(Controls::new());
    let mixer = Mixer {
        controls: Arc::clone(&controls),
        effects: SoundEffects::new(),
        music: Music::new(),
        reverb: Reverb::new(),
        limiter: Limiter::new(),
        volumes: [0.0; 2],
        block: SILENCE,
        cursor: 0,
    };
    (Remote(controls), mixer)
}

/// An endless stream of samples, left and right in turn.
pub struct Mixer {
    controls: Arc<Controls>,
    effects: SoundEffects,
    music: Music,
    reverb: Reverb,
    limiter: Limiter,
    /// The volumes of the effects and the music at the end of the last block.
    volumes: [f32; 2],
    block: Block,
    cursor: usize,
}

impl Mixer {
    fn render(&mut self) -> Block {
        let effects = self.effects.render(&self.controls);
        let music = self.music.render(self.controls.intensity.get());
        let volumes = [self.controls.effects_volume.get(), self.controls.music_volume.get()];
        let before = std::mem::replace(&mut self.volumes, volumes);
        self.limiter.limit(std::array::from_fn(|frame| {
            let [effects_gain, music_gain] = [0, 1].map(|i| ramp(before[i], volumes[i], frame));
            let effects = effects[frame].map(|sample| sample * effects_gain);
            let music = music[frame].map(|sample| sample * music_gain);
            let send = [0, 1].map(|side| effects[side] * EFFECTS_ECHO + music[side] * MUSIC_ECHO);
            let echo = self.reverb.echo(send);
            [0, 1].map(|side| effects[side] + music[side] + echo[side])
        }))
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.cursor == self.block.as_flattened().len() {
            (self.block, self.cursor) = (self.render(), 0);
        }
        self.cursor += 1;
        Some(self.block.as_flattened()[self.cursor - 1])
    }
}

struct SoundEffects {
    /// Each sound's recipe, and the seconds that it must still rest.
    sounds: [(Recipe, f32); Sound::ALL.len()],
    voices: Voices,
    chance: Xoshiro256PlusPlus,
}

impl SoundEffects {
    fn new() -> Self {
        Self {
            sounds: Sound::ALL.map(|sound| (sound.recipe(), 0.0)),
            voices: Voices::new(EFFECT_VOICES),
            chance: Xoshiro256PlusPlus::seed_from_u64(1),
        }
    }

    fn render(&mut self, controls: &Controls) -> Block {
        for (sound, (recipe, resting)) in Sound::ALL.into_iter().zip(&mut self.sounds) {
            *resting = (*resting - BLOCK_SECONDS).max(0.0);
            let Some(pan) = controls.take_request(sound) else { continue };
            let (reserve, spread) = match recipe.role {
                Priority::Cue => (0, 0.006),
                Priority::Din => (CUE_RESERVE, 0.07),
            };
            if *resting > 0.0 || self.voices.free() < reserve + recipe.tones.len() {
                continue;
            }
            // An uneven rest keeps a crowd of guns from rattling like one machine.
            *resting = recipe.rest * (1.0 + self.chance.random_range(0.0..8.0 * spread));
            let detune = 1.0 + self.chance.random_range(-spread..spread);
            for tone in &recipe.tones {
                self.voices.start(tone.transposed(detune), pan);
            }
        }
        self.voices.render()
    }
}
