//! Endless, quiet music: pads and a plucked tune, joined by bass and drums as a wave presses.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::tone::{Note, Timbre, Tone, hertz};
use super::voices::Voices;
use super::{BLOCK_SECONDS, Block};

/// A sixteenth note, a whole number of blocks long so that the beat is even: 100 to the minute.
const STEP_BLOCKS: usize = 56;
const BAR_STEPS: usize = 16;
const BAR_SECONDS: f32 = (BAR_STEPS * STEP_BLOCKS) as f32 * BLOCK_SECONDS;
/// The seconds that the band takes to go from calm to full intensity, or back.
const SWELL_SECONDS: f32 = 3.0;

struct Chord {
    bass: Note,
    pad: [Note; 3],
}

const C_MAJOR: Chord = Chord { bass: 48, pad: [55, 60, 64] };
const D_MINOR: Chord = Chord { bass: 38, pad: [57, 62, 65] };
const E_MINOR: Chord = Chord { bass: 40, pad: [55, 59, 64] };
const F_MAJOR: Chord = Chord { bass: 41, pad: [57, 60, 65] };
const G_MAJOR: Chord = Chord { bass: 43, pad: [55, 59, 62] };
const A_MINOR: Chord = Chord { bass: 45, pad: [57, 60, 64] };

/// A chord to a bar.
const PHRASES: [[Chord; 4]; 4] = [
    [A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR],
    [A_MINOR, F_MAJOR, D_MINOR, E_MINOR],
    [F_MAJOR, G_MAJOR, E_MINOR, A_MINOR],
    [F_MAJOR, C_MAJOR, D_MINOR, G_MAJOR],
];

/// A pentatonic scale, in which a wandering tune cannot go far wrong.
const SCALE: [Note; 8] = [64, 67, 69, 72, 74, 76, 79, 81];

/// Two bars of eighth notes and rests.
type Motif = [Option<Note>; BAR_STEPS];

pub(super) struct Music {
    voices: Voices,
    chance: Xoshiro256PlusPlus,
    motif: Motif,
    /// Where the music is in its round of phrases, in blocks.
    position: usize,
    intensity: f32,
}

impl Music {
    pub fn new() -> Self {
        Self {
            voices: Voices::new(40),
            chance: Xoshiro256PlusPlus::seed_from_u64(5),
            motif: Motif::default(),
            position: 0,
            intensity: 0.0,
        }
    }

    pub fn render(&mut self, intensity: f32) -> Block {
        let most = BLOCK_SECONDS / SWELL_SECONDS;
        self.intensity += (intensity - self.intensity).clamp(-most, most);
        let chords = PHRASES.as_flattened();
        if self.position.is_multiple_of(STEP_BLOCKS) {
            let step = self.position / STEP_BLOCKS;
            let chord = &chords[step / BAR_STEPS];
            self.pad(step, chord);
            self.melody(step, chord);
            self.bass(step, chord);
            self.drums(step);
        }
        self.position = (self.position + 1) % (chords.len() * BAR_STEPS * STEP_BLOCKS);
        self.voices.render()
    }

    /// The loudness of a part that fades in from this intensity upwards.
    fn presence(&self, entry: f32) -> f32 {
        ((self.intensity - entry) / 0.35).clamp(0.0, 1.0)
    }

    fn play(&mut self, tone: Tone, pan: f32) {
        if tone.gain > 0.0 {
            self.voices.start(tone, pan);
        }
    }

    fn pad(&mut self, step: usize, chord: &Chord) {
        if !step.is_multiple_of(BAR_STEPS) {
            return;
        }
        for note in chord.pad {
            let tone = Tone::new(Timbre::WARM, hertz(note), BAR_SECONDS * 1.5, 0.022).swelling(0.9);
            // Two voices a hair apart drift against each other, which makes the chord breathe.
            self.play(tone.transposed(0.998), -0.7);
            self.play(tone.transposed(1.002), 0.7);
        }
    }

    fn melody(&mut self, step: usize, chord: &Chord) {
        // A motif heard twice over changing chords sounds meant, where fresh notes sound random.
        if step.is_multiple_of(4 * BAR_STEPS) {
            self.compose();
        }
        let Some(mut note) = self.motif[step / 2 % BAR_STEPS].filter(|_| step.is_multiple_of(2))
        else {
            return;
        };
        if step.is_multiple_of(8) {
            let chord_notes = chord.pad.into_iter().flat_map(|low| [low, low + 12, low + 24]);
            note = chord_notes.min_by_key(|other| other.abs_diff(note)).unwrap_or(note);
        }
        let (gain, pan) =
            (self.chance.random_range(0.04..0.06), self.chance.random_range(-0.4..0.4));
        self.play(Tone::new(Timbre::WOOD, hertz(note), 1.1, gain), pan);
    }

    /// A walk along the scale, likelier to sound on the beat, with a breath at its end.
    fn compose(&mut self) {
        let mut degree = self.chance.random_range(2..SCALE.len() - 2);
        self.motif = std::array::from_fn(|eighth| {
            let stride = [-2, -1, -1, 1, 1, 2][self.chance.random_range(0..6)];
            // It turns back at either end, where it would otherwise stick on one note.
            let onward = degree.checked_add_signed(stride).filter(|&next| next < SCALE.len());
            degree = onward.unwrap_or(degree.saturating_add_signed(-stride));
            let likelihood = if eighth > 12 { 0.0 } else { [0.9, 0.25, 0.55, 0.4][eighth % 4] };
            self.chance.random_bool(likelihood).then_some(SCALE[degree])
        });
    }

    fn bass(&mut self, step: usize, chord: &Chord) {
        let interval = match step % BAR_STEPS {
            0 | 3 | 6 | 8 | 11 => Some(0),
            14 => Some(7),
            _ => None,
        };
        if let Some(interval) = interval {
            let gain = 0.12 * self.presence(0.0);
            self.play(
                Tone::new(Timbre::BRASS, hertz(chord.bass + interval), 0.5, gain).swelling(0.008),
                0.0,
            );
        }
        let ripple = hertz(chord.pad[step % 3] + 12);
        self.play(Tone::new(Timbre::HOLLOW, ripple, 0.2, 0.022 * self.presence(0.6)), -0.4);
    }

    fn drums(&mut self, step: usize) {
        let (beat, filling) = (step % BAR_STEPS, step % (4 * BAR_STEPS) > 4 * BAR_STEPS - 4);
        if matches!(beat, 0 | 8 | 10) {
            let kick = Tone::new(Timbre::PURE, 125.0, 0.22, 0.17 * self.presence(0.1));
            self.play(kick.gliding_to(38.0), 0.0);
        }
        if beat % 8 == 4 || filling {
            let gain = self.presence(0.35) * if filling { 0.6 } else { 1.0 };
            self.play(Tone::new(Timbre::Noise, 1900.0, 0.15, 0.09 * gain), 0.1);
            self.play(Tone::new(Timbre::WARM, 210.0, 0.1, 0.06 * gain).gliding_to(150.0), 0.1);
        }
        if beat.is_multiple_of(2) {
            let gain = self.presence(0.2) * if beat % 4 == 2 { 0.035 } else { 0.018 };
            self.play(Tone::new(Timbre::Noise, 7000.0, 0.05, gain), 0.4);
        }
    }
}
