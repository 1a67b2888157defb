//! The campaign's three landscapes and their colours.

use super::Rgb;
use crate::level::Look;

/// Ground colours stay in the middle greys, between pale towers and dark enemies.
pub(super) struct Palette {
    pub turf: Rgb,
    /// What the turf drifts towards in broad patches.
    pub sunlit_turf: Rgb,
    pub rim: Rgb,
    pub tuft: Rgb,
    pub flowers: [Rgb; 2],
    pub paving: Rgb,
    pub rock: Rgb,
    /// The moss, bleaching or snow on top of a rock.
    pub rock_cap: Rgb,
    pub masonry: Rgb,
    pub shallows: Rgb,
    pub deep_water: Rgb,
    pub foliage: [Rgb; 3],
    /// The layers of the slab, from the top.
    pub strata: [Rgb; 3],
}

/// The backdrop's colours at the top and the bottom.
pub fn sky(look: Look) -> [Rgb; 2] {
    match look {
        Look::Meadow => [0x4f8fa6, 0xecd3a8],
        Look::Desert => [0x5f5f94, 0xf0b890],
        Look::Snow => [0x2f4470, 0xb9aec9],
    }
    .map(Rgb::hex)
}

impl Palette {
    pub fn of(look: Look) -> &'static Self {
        match look {
            Look::Meadow => &MEADOW,
            Look::Desert => &DESERT,
            Look::Snow => &SNOW,
        }
    }
}

const MEADOW: Palette = Palette {
    turf: Rgb::hex(0x80ab62),
    sunlit_turf: Rgb::hex(0x9fba66),
    rim: Rgb::hex(0x659552),
    tuft: Rgb::hex(0x6d9c50),
    flowers: [Rgb::hex(0xf7f0d8), Rgb::hex(0xf2d06b)],
    paving: Rgb::hex(0xb3a891),
    rock: Rgb::hex(0x8d8b8c),
    rock_cap: Rgb::hex(0xb4b5a2),
    masonry: Rgb::hex(0xa89f90),
    shallows: Rgb::hex(0x4fa6b4),
    deep_water: Rgb::hex(0x2c74a0),
    foliage: [Rgb::hex(0x4b8a4c), Rgb::hex(0x79ad48), Rgb::hex(0xe0a040)],
    strata: [Rgb::hex(0x7d563c), Rgb::hex(0xa67a50), Rgb::hex(0x77706f)],
};

const DESERT: Palette = Palette {
    turf: Rgb::hex(0xd0a46e),
    sunlit_turf: Rgb::hex(0xdcb87c),
    rim: Rgb::hex(0xbf8856),
    tuft: Rgb::hex(0xa8964f),
    flowers: [Rgb::hex(0xefdcb4), Rgb::hex(0xb87850)],
    paving: Rgb::hex(0xb0917c),
    rock: Rgb::hex(0xb0654a),
    rock_cap: Rgb::hex(0xcf8a5e),
    masonry: Rgb::hex(0xc48c62),
    shallows: Rgb::hex(0x45b0a8),
    deep_water: Rgb::hex(0x22839a),
    foliage: [Rgb::hex(0x55905c), Rgb::hex(0x74a561), Rgb::hex(0x4a8468)],
    strata: [Rgb::hex(0xa85a3e), Rgb::hex(0xd49a68), Rgb::hex(0x8a4c42)],
};

const SNOW: Palette = Palette {
    turf: Rgb::hex(0xa9bfd4),
    sunlit_turf: Rgb::hex(0xbfcfde),
    rim: Rgb::hex(0xdde8f2),
    tuft: Rgb::hex(0x8aa3ad),
    flowers: [Rgb::hex(0xeef5fb), Rgb::hex(0xdbe8f5)],
    paving: Rgb::hex(0x8f96a8),
    rock: Rgb::hex(0x6f7890),
    rock_cap: Rgb::hex(0xedf3fa),
    masonry: Rgb::hex(0x848ca3),
    shallows: Rgb::hex(0x5596c0),
    deep_water: Rgb::hex(0x2f6098),
    foliage: [Rgb::hex(0x2f6660), Rgb::hex(0x3d7a6a), Rgb::hex(0x33596a)],
    strata: [Rgb::hex(0x5c5664), Rgb::hex(0x8aa2bc), Rgb::hex(0x555c75)],
};
