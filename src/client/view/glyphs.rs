//! The few letters that are written on the board, drawn once into a texture with a dark outline.

use ab_glyph::{Font as _, FontRef, ScaleFont, point};
use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

const LETTERS: &str = "0123456789.+−!✕k▼»…↶";
/// The side of one letter's square in the texture, in pixels.
const SQUARE: usize = 64;
const OUTLINE: usize = 4;
/// Each is half the size of the one before, for lettering that is small on the screen.
const MIP_LEVELS: u32 = 4;

/// Where a letter is in the texture, and how far it moves the pen, as a share of its square.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub uv: Rect,
    pub advance: f32,
}

pub struct Glyphs(Vec<(char, Glyph)>);

impl Glyphs {
    /// The side of a letter's square in the texture's sharpest level, in pixels.
    pub const SHARPEST: f32 = SQUARE as f32;

    pub fn get(&self, letter: char) -> Option<Glyph> {
        self.0.iter().find(|(known, _)| *known == letter).map(|&(_, glyph)| glyph)
    }

    pub fn draw() -> (Self, Image) {
        let font = FontRef::try_from_slice(dejavu::sans::bold()).expect("a sound font");
        let font = font.as_scaled(SQUARE as f32 * 0.84);
        let width = LETTERS.chars().count() * SQUARE;
        let (mut ink, mut glyphs) = (vec![0u8; width * SQUARE], Vec::new());
        for (place, letter) in LETTERS.chars().enumerate() {
            let (mut glyph, left) = (font.scaled_glyph(letter), (place * SQUARE) as f32);
            let advance = font.h_advance(glyph.id);
            glyph.position = point(left + (SQUARE as f32 - advance) / 2.0, SQUARE as f32 * 0.78);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    let (x, y) = (corner.x as usize + x as usize, corner.y as usize + y as usize);
                    ink[y * width + x] = (cover * 255.0) as u8;
                });
            }
            let uv =
                Rect::new(left / width as f32, 0.0, (left + SQUARE as f32) / width as f32, 1.0);
            glyphs.push((letter, Glyph { uv, advance: advance / SQUARE as f32 }));
        }
        (Self(glyphs), texture(&ink, width))
    }
}

fn texture(ink: &[u8], width: usize) -> Image {
    let spread = |pixels: &[u8], stride: usize| -> Vec<u8> {
        let near = |at: usize| {
            (at.saturating_sub(OUTLINE * stride)..=at + OUTLINE * stride).step_by(stride)
        };
        (0..pixels.len())
            .map(|at| near(at).filter_map(|it| pixels.get(it).copied()).max().unwrap_or(0))
            .collect()
    };
    let outlined = spread(&spread(ink, 1), width);

    let mut data = Vec::new();
    for side in (0..MIP_LEVELS).map(|level| 1 << level) {
        for (y, x) in
            (0..SQUARE).step_by(side).flat_map(|y| (0..width).step_by(side).map(move |x| (y, x)))
        {
            let block = (0..side * side).map(|n| (y + n / side) * width + x + n % side);
            let mean = |pixels: &[u8]| {
                block.clone().map(|at| usize::from(pixels[at])).sum::<usize>() / (side * side)
            };
            data.extend([mean(ink) as u8, mean(&outlined) as u8]);
        }
    }
    let size = Extent3d { width: width as u32, height: SQUARE as u32, depth_or_array_layers: 1 };
    let (flat, usage) = (TextureDimension::D2, RenderAssetUsages::RENDER_WORLD);
    let mut image = Image::new_uninit(size, flat, TextureFormat::Rg8Unorm, usage);
    image.texture_descriptor.mip_level_count = MIP_LEVELS;
    image.data = Some(data);
    image
}
