//! The one building block of every effect and instrument: a note that swells, glides and fades.

/// A pitch in semitones, where 69 is the A at 440 Hz.
pub(super) type Note = u8;

/// The frequency of a note in equal temperament.
pub(super) fn hertz(note: Note) -> f32 {
    440.0 * ((f32::from(note) - 69.0) / 12.0).exp2()
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Timbre {
    /// A sine whose phase is bent by another at `ratio` times its pitch. The bend fades with the
    /// note, so that it mellows as a struck or plucked thing does.
    Pitched { ratio: f32, brightness: f32 },
    /// A band of noise about the pitch.
    Noise,
}

impl Timbre {
    pub const PURE: Self = Self::Pitched { ratio: 1.0, brightness: 0.0 };
    pub const WARM: Self = Self::Pitched { ratio: 1.0, brightness: 0.16 };
    pub const BRASS: Self = Self::Pitched { ratio: 1.0, brightness: 0.42 };
    pub const HOLLOW: Self = Self::Pitched { ratio: 2.0, brightness: 0.2 };
    pub const WOOD: Self = Self::Pitched { ratio: 4.0, brightness: 0.09 };
    pub const BELL: Self = Self::Pitched { ratio: 3.5, brightness: 0.13 };
    pub const SPARK: Self = Self::Pitched { ratio: 0.13, brightness: 1.6 };
}

/// Times are in seconds and pitches in hertz.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    pub timbre: Timbre,
    pub pitch: f32,
    pub final_pitch: f32,
    pub gain: f32,
    pub delay: f32,
    pub attack: f32,
    /// How long it takes after the attack to fade to nothing.
    pub decay: f32,
}

impl Tone {
    /// A struck tone that starts at once.
    pub const fn new(timbre: Timbre, pitch: f32, decay: f32, gain: f32) -> Self {
        Self { timbre, pitch, final_pitch: pitch, gain, delay: 0.0, attack: 0.002, decay }
    }

    pub const fn gliding_to(self, final_pitch: f32) -> Self {
        Self { final_pitch, ..self }
    }

    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub const fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub fn transposed(self, factor: f32) -> Self {
        Self { pitch: self.pitch * factor, final_pitch: self.final_pitch * factor, ..self }
    }
}
