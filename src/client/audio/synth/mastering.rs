//! The last two steps before the speakers: a little room, and a ceiling.

use super::{BLOCK_FRAMES, BLOCK_SECONDS, Block, SILENCE};

/// Four delay lines that feed one another.
pub(super) struct Reverb {
    lines: [Line; 4],
}

struct Line {
    samples: Vec<f32>,
    cursor: usize,
    /// The output with its treble softened, as walls soften it.
    damped: f32,
}

impl Reverb {
    /// What is left of an echo after each pass.
    const FEEDBACK: f32 = 0.74;

    pub fn new() -> Self {
        // Prime lengths keep the echoes from lining up into a ring.
        let line = |length| Line { samples: vec![0.0; length], cursor: 0, damped: 0.0 };
        Self { lines: [1_693, 2_311, 2_963, 3_779].map(line) }
    }

    /// Takes in one frame, and returns the echo of those before it.
    pub fn echo(&mut self, [left, right]: [f32; 2]) -> [f32; 2] {
        let [a, b, c, d] = self.lines.each_mut().map(|line| {
            line.damped += 0.35 * (line.samples[line.cursor] - line.damped);
            // A tail left to dwindle into subnormal numbers would be very slow to compute.
            if line.damped.abs() < 1e-9 {
                line.damped = 0.0;
            }
            line.damped
        });
        let scattered = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
        for (index, line) in self.lines.iter_mut().enumerate() {
            line.samples[line.cursor] =
                [left, right][index % 2] + scattered[index] * Self::FEEDBACK / 2.0;
            line.cursor = if line.cursor + 1 == line.samples.len() { 0 } else { line.cursor + 1 };
        }
        [a + d, b + c]
    }
}

/// Holds each block back until it has seen the next, and so turns down smoothly before a peak.
pub(super) struct Limiter {
    held: Block,
    gain: f32,
}

impl Limiter {
    /// No sample exceeds this, which leaves room for a device that resamples.
    pub const CEILING: f32 = 0.89;
    const RECOVERY_SECONDS: f32 = 0.4;

    pub fn new() -> Self {
        Self { held: SILENCE, gain: 1.0 }
    }

    /// Takes in a block, and returns the one before it.
    pub fn limit(&mut self, next: Block) -> Block {
        let samples = self.held.iter().chain(&next).flatten();
        let peak = samples.fold(Self::CEILING, |peak, sample| peak.max(sample.abs()));
        let recovered = self.gain + (1.0 - self.gain) * BLOCK_SECONDS / Self::RECOVERY_SECONDS;
        let target = recovered.min(Self::CEILING / peak);
        let mut block = std::mem::replace(&mut self.held, next);
        for (index, frame) in block.iter_mut().enumerate() {
            let gain = ramp(self.gain, target, index);
            *frame = frame.map(|sample| sample * gain);
        }
        self.gain = target;
        block
    }
}

/// The gain at one frame of a block over which it moves evenly between two values.
pub(super) fn ramp(from: f32, to: f32, frame: usize) -> f32 {
    from + (to - from) * frame as f32 / BLOCK_FRAMES as f32
}
