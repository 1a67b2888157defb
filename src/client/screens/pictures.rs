//! Pictures for the interface: towers and enemies from their models, and maps.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::client::art::{self, Model, Rgb};
use crate::level::{EnemyModel, Grade, Level, Look, Rank, Terrain, TowerModel};
use crate::nav::Cell;
use crate::sim::{Layout, Pose, cell_at};

const PORTRAIT: u32 = 96;
/// A map picture's size in pixels. The map is fitted inside it.
pub const MAP: UVec2 = UVec2::new(256, 144);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Portraits>();
}

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Tower(TowerModel, Grade),
    Enemy(EnemyModel, Rank),
}

#[derive(Resource, Default)]
struct Portraits(HashMap<Subject, Handle<Image>>);

#[derive(SystemParam)]
pub struct Pictures<'w> {
    portraits: ResMut<'w, Portraits>,
    images: ResMut<'w, Assets<Image>>,
}

impl Pictures<'_> {
    pub fn tower(&mut self, model: TowerModel, grade: Grade) -> Handle<Image> {
        self.portrait(Subject::Tower(model, grade), || art::tower(model, grade).whole())
    }

    pub fn enemy(&mut self, model: EnemyModel, rank: Rank) -> Handle<Image> {
        self.portrait(Subject::Enemy(model, rank), || art::enemy(model, rank))
    }

    fn portrait(&mut self, subject: Subject, model: impl Fn() -> Model) -> Handle<Image> {
        let draw =
            || self.images.add(image(UVec2::splat(PORTRAIT), art::portrait(&model(), PORTRAIT)));
        self.portraits.0.entry(subject).or_insert_with(draw).clone()
    }

    /// A level from above. It lasts as long as its handle.
    pub fn map(&mut self, level: &Level) -> Handle<Image> {
        const MOST_OBSTACLES: usize = 64;
        let layout = Layout::of(level);
        let per_cell = ((MAP.as_vec2() - 8.0) / layout.extent()).min_element();
        let poses = level.obstacles.iter().take(MOST_OBSTACLES).map(|it| Pose::of(it, layout));
        let poses: Vec<Pose> = poses.collect();
        let pixels =
            (0..MAP.y).flat_map(|y| (0..MAP.x).map(move |x| UVec2::new(x, y))).flat_map(|pixel| {
                let flat = (pixel.as_vec2() + 0.5 - MAP.as_vec2() / 2.0) / per_cell;
                let world = Vec3::new(flat.x, 0.0, flat.y);
                let Some(cell) = layout.cell(world) else { return [0; 4] };
                let color = match poses.iter().any(|pose| pose.is_over(world)) {
                    true => Rgb::hex(0x8d8578),
                    false => color_of(level, cell),
                };
                let [red, green, blue] =
                    color.shade(relief_shade(layout, world, per_cell)).to_srgb8();
                [red, green, blue, 255]
            });
        self.images.add(image(MAP, pixels.collect()))
    }
}

/// Low ground is darker than high, and darkest at the foot of a cliff.
fn relief_shade(layout: Layout, world: Vec3, pixels_per_cell: f32) -> f32 {
    if layout.0.is_flat() {
        return 1.0;
    }
    let terrace =
        |offset| layout.0.terrace(cell_at(layout.point(world) + offset * 1.5 / pixels_per_cell));
    let here = terrace(Vec2::ZERO);
    let is_under_cliff =
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().any(|it| terrace(it) > here);
    if is_under_cliff { 0.35 } else { 0.7 + 0.13 * f32::from(here.0) }
}

fn color_of(level: &Level, cell: Cell) -> Rgb {
    let turf = Rgb::hex(match level.look {
        Look::Meadow => 0x8fb45f,
        Look::Desert => 0xdcbb7e,
        Look::Snow => 0xd9e4ee,
    });
    match level.map.get(cell) {
        Some(Terrain::Paving | Terrain::Ramp) => Rgb::hex(0xa89882),
        Some(Terrain::Rock) => Rgb::hex(0x5c5a62),
        Some(Terrain::Water) => Rgb::hex(0x3f8fbf),
        Some(Terrain::Spawn) => Rgb::hex(0x6a1b9a),
        Some(Terrain::Base) => Rgb::hex(0x1746b8),
        Some(Terrain::Checkpoint(_)) => Rgb::hex(0xff9a1f),
        _ if (cell.x + cell.y) % 2 == 0 => turf,
        _ => turf.shade(0.93),
    }
}

fn image(size: UVec2, pixels: Vec<u8>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::default())
}
