//! A small software renderer, which turns a model into a picture for the interface.

use bevy::math::{Quat, Vec2, Vec3, Vec4};

use super::{Model, Rgb};

/// Samples along each side of a pixel.
const SAMPLES: usize = 3;
/// The share of the picture that the model spans.
const FILL: f32 = 0.94;

/// A three-quarter view of a model's front, `pixels` square, as sRGB with straight alpha.
pub fn portrait(model: &Model, pixels: u32) -> Vec<u8> {
    let pixels = pixels as usize;
    let mut raster = Raster::new(pixels * SAMPLES);
    // The viewer ends up on +Z, with X to the right and Y up.
    let view = Quat::from_rotation_x(0.5) * Quat::from_rotation_y(-2.55);
    let seen: Vec<_> = model.positions.iter().map(|&point| view * Vec3::from(point)).collect();
    let low = seen.iter().copied().fold(Vec3::INFINITY, Vec3::min);
    let high = seen.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
    let side = raster.side as f32;
    let scale = FILL * side / (high - low).truncate().max_element();
    let vertices: Vec<_> = (seen.iter().zip(&model.normals).zip(&model.colors))
        .map(|((&point, &normal), &color)| Vertex {
            place: (point - low.midpoint(high)) * Vec3::new(scale, -scale, 1.0) + side / 2.0,
            light: lit(color.into(), view * Vec3::from(normal)),
        })
        .collect();
    for triangle in vertices.as_chunks().0 {
        raster.fill(triangle);
    }
    (0..pixels * pixels).flat_map(|i| raster.pixel(i % pixels, i / pixels)).collect()
}

/// A warm key light from the upper left over a cool fill, like the board's.
fn lit(color: Vec4, normal: Vec3) -> Vec3 {
    let key = normal.dot(Vec3::new(-0.45, 0.7, 0.55)).max(0.0);
    let light = Vec3::new(0.36, 0.39, 0.48) + Vec3::new(0.8, 0.73, 0.58) * key;
    color.truncate() * light.lerp(Vec3::ONE, color.w)
}

struct Vertex {
    /// X and Y in samples from the top left, and Z towards the viewer.
    place: Vec3,
    light: Vec3,
}

struct Raster {
    side: usize,
    /// The linear colour and the depth of the nearest surface at each sample.
    samples: Vec<Option<(Vec3, f32)>>,
}

impl Raster {
    fn new(side: usize) -> Self {
        Self { side, samples: vec![None; side * side] }
    }

    fn fill(&mut self, triangle: &[Vertex; 3]) {
        let [a, b, c] = triangle.each_ref().map(|vertex| vertex.place.truncate());
        // With Y pointing down, a face towards the viewer has negative area.
        let area = (b - a).perp_dot(c - a);
        if area >= 0.0 {
            return;
        }
        let (low, high) = (a.min(b).min(c), a.max(b).max(c).ceil());
        for y in low.y as usize..(high.y as usize).min(self.side) {
            for x in low.x as usize..(high.x as usize).min(self.side) {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let [a, b, c] = [a - point, b - point, c - point];
                let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                if weights.min_element() < 0.0 {
                    continue;
                }
                let blend = |of: fn(&Vertex) -> Vec3| {
                    (0..3).map(|i| of(&triangle[i]) * weights[i]).sum::<Vec3>()
                };
                let depth = blend(|vertex| vertex.place).z;
                let sample = &mut self.samples[y * self.side + x];
                if sample.is_none_or(|(_, nearest)| depth > nearest) {
                    *sample = Some((blend(|vertex| vertex.light), depth));
                }
            }
        }
    }

    fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        let (light, covered) = (0..SAMPLES * SAMPLES)
            .filter_map(|i| {
                self.samples[(y * SAMPLES + i / SAMPLES) * self.side + x * SAMPLES + i % SAMPLES]
            })
            .fold((Vec3::ZERO, 0), |(sum, count), (light, _)| (sum + light, count + 1));
        if covered == 0 {
            return [0; 4];
        }
        let [red, green, blue] = Rgb::from_linear((light / covered as f32).into()).to_srgb8();
        [red, green, blue, (covered * 255 / (SAMPLES * SAMPLES)) as u8]
    }
}
