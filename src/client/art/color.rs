//! Colours, and the materials that many models share.

pub(super) const STONE: Rgb = Rgb::hex(0xf3ead8);
pub(super) const WORN_STONE: Rgb = Rgb::hex(0xcdc1ac);
pub(super) const FOOTING: Rgb = Rgb::hex(0x8a8178);
pub(super) const IRON: Rgb = Rgb::hex(0x414759);
pub(super) const SOOT: Rgb = Rgb::hex(0x221d2b);
pub(super) const GOLD: Rgb = Rgb::hex(0xffc83d);
pub(super) const TIMBER: Rgb = Rgb::hex(0x8a5a36);
pub(super) const WHITE: Rgb = Rgb::hex(0xffffff);

/// An sRGB colour, each channel from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb([f32; 3]);

impl Rgb {
    /// The colour written `0xRRGGBB`.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0])
    }

    pub(super) fn from_linear(linear: [f32; 3]) -> Self {
        Self(linear.map(|light| match light.clamp(0.0, 1.0) {
            dark @ ..0.003_130_8 => dark * 12.92,
            light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
        }))
    }

    pub fn to_linear(self) -> [f32; 3] {
        self.0.map(|channel| match channel {
            ..0.040_45 => channel / 12.92,
            _ => ((channel + 0.055) / 1.055).powf(2.4),
        })
    }

    pub fn to_srgb8(self) -> [u8; 3] {
        self.0.map(|channel| (channel * 255.0).round() as u8)
    }

    /// This colour at an `amount` of 0, and `other` at 1.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + (other.0[i] - self.0[i]) * amount))
    }

    /// Darker for a `factor` below 1, lighter above.
    pub fn shade(self, factor: f32) -> Self {
        Self(self.0.map(|channel| (channel * factor).clamp(0.0, 1.0)))
    }

    /// Self-lit by `glow`, from 0 to 1.
    pub fn glowing(self, glow: f32) -> Paint {
        let [red, green, blue] = self.to_linear();
        Paint([red, green, blue, glow])
    }
}

/// What a vertex carries: linear red, green and blue, then glow.
#[derive(Clone, Copy, Debug)]
pub struct Paint(pub(super) [f32; 4]);

impl From<Rgb> for Paint {
    fn from(color: Rgb) -> Self {
        color.glowing(0.0)
    }
}
