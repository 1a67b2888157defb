//! Flat shapes and lettering in the world, gathered into one mesh for each sheet.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::Ink;
use super::glyphs::Glyphs;
use crate::client::camera::Rig;
use crate::client::shell::{Frame, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, lay_sheets).add_systems(
        Update,
        (
            face_camera.after(Frame::Camera).before(Frame::Show),
            (flush, set_flow.run_if(resource_changed::<Settings>)).in_set(Frame::Flush),
        ),
    );
}

/// How a shape is filled. `ink.wgsl` draws them.
#[derive(Clone, Copy)]
pub enum Pattern {
    Solid,
    /// A letter, read from the texture at this level of detail.
    Glyph(f32),
    /// A disc whose edge fades over this share of its radius.
    Disc(f32),
    /// A ring as wide as this share of its radius.
    Ring(f32),
    Tile,
    Frame,
    Hatch,
    Chevrons,
    /// Dashes, with this much dark between them.
    Dashes(f32),
    Glow,
}

impl Pattern {
    fn code(self) -> [f32; 2] {
        match self {
            Self::Solid => [0.0, 0.0],
            Self::Glyph(level) => [1.0, level],
            Self::Disc(fade) => [2.0, fade],
            Self::Ring(width) => [3.0, width],
            Self::Tile => [4.0, 0.0],
            Self::Frame => [5.0, 0.0],
            Self::Hatch => [6.0, 0.0],
            Self::Chevrons => [7.0, 0.0],
            Self::Dashes(dark) => [8.0, dark],
            Self::Glow => [9.0, 0.0],
        }
    }
}

/// From the lowest sheet to the highest.
#[derive(Resource)]
pub struct Canvas {
    /// Kept until it is wiped, as are `routes` and `numbers`.
    pub shading: Sheet,
    pub routes: Sheet,
    pub numbers: Sheet,
    /// Wiped every frame, as is `air`.
    pub ground: Sheet,
    pub air: Sheet,
}

pub struct Sheet {
    mesh: Handle<Mesh>,
    glyphs: Arc<Glyphs>,
    /// How far above the ground its flat shapes lie.
    lift: f32,
    eye: Quat,
    pixels_per_cell: f32,
    changed: bool,
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    patterns: Vec<[f32; 2]>,
    colors: Vec<[f32; 4]>,
}

const WHOLE: Rect = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };

impl Sheet {
    pub fn wipe(&mut self) {
        self.changed |= !self.positions.is_empty();
        self.positions.clear();
        self.uvs.clear();
        self.patterns.clear();
        self.colors.clear();
    }

    /// The corners go left to right along the top, then along the bottom.
    fn quad(&mut self, corners: [Vec3; 4], uv: Rect, pattern: Pattern, color: Color) {
        self.changed = true;
        self.positions.extend(corners);
        self.uvs.extend([uv.min, uv.min.with_x(uv.max.x), uv.max.with_x(uv.min.x), uv.max]);
        self.patterns.extend([pattern.code(); 4]);
        self.colors.extend([color.to_linear().to_f32_array(); 4]);
    }

    fn spanned(&mut self, at: Vec3, [right, up]: [Vec3; 2], uv: Rect, it: Pattern, color: Color) {
        self.quad(
            [at - right + up, at + right + up, at - right - up, at + right - up],
            uv,
            it,
            color,
        );
    }

    /// A shape that lies on the ground, reaching `radius` each way.
    pub fn stamp(&mut self, at: Vec3, radius: f32, pattern: Pattern, color: Color) {
        let axes = [Vec3::X * radius, Vec3::NEG_Z * radius];
        self.spanned(at + Vec3::Y * self.lift, axes, WHOLE, pattern, color);
    }

    /// A circle on the ground.
    pub fn ring(&mut self, at: Vec3, radius: f32, width: f32, color: Color) {
        let outer = radius + width;
        self.stamp(at, outer, Pattern::Ring(width / outer), color);
    }

    /// A shape that faces the camera.
    pub fn sprite(&mut self, at: Vec3, half: Vec2, pattern: Pattern, color: Color) {
        let axes = [self.eye * Vec3::X * half.x, self.eye * Vec3::Y * half.y];
        self.spanned(at, axes, WHOLE, pattern, color);
    }

    /// A bar that faces the camera, filled from the left.
    pub fn bar(&mut self, at: Vec3, half: Vec2, share: f32, color: Color) {
        self.sprite(at, half + 0.018, Pattern::Solid, Color::BLACK.with_alpha(0.8));
        let middle = at - self.eye * Vec3::X * half.x * (1.0 - share);
        self.sprite(middle, half.with_x(half.x * share), Pattern::Solid, color);
    }

    /// A band on the ground through some points. Its pattern is anchored at the last.
    pub fn strip(&mut self, points: &[Vec3], width: f32, pattern: Pattern, color: Color) {
        let side = |n: usize| {
            let (before, after) =
                (points[n.saturating_sub(1)], points[(n + 1).min(points.len() - 1)]);
            let along =
                (points[n] - before).normalize_or_zero() + (after - points[n]).normalize_or_zero();
            along.cross(Vec3::Y).normalize_or_zero() * width / 2.0
        };
        let mut distance = 0.0;
        for n in (1..points.len()).rev() {
            let [from, to] = [points[n - 1], points[n]].map(|point| point + Vec3::Y * self.lift);
            let (from_side, to_side, length) = (side(n - 1), side(n), from.distance(to));
            let uv = Rect::new(distance - length, -1.0, distance, 1.0);
            self.quad(
                [from + from_side, to + to_side, from - from_side, to - to_side],
                uv,
                pattern,
                color,
            );
            // Kept small for precision, by a whole number of every pattern's repeats.
            distance = (distance - length) % 10.0;
        }
    }

    /// A line through the air, with its flat side to the camera.
    pub fn line(&mut self, from: Vec3, to: Vec3, width: f32, pattern: Pattern, color: Color) {
        let side = (to - from).cross(self.eye * Vec3::Z).normalize_or_zero() * width / 2.0;
        let uv = Rect::new(0.0, -1.0, from.distance(to), 1.0);
        self.quad([from + side, to + side, from - side, to - side], uv, pattern, color);
    }

    /// Lettering that faces the camera, centred on a point. `size` is the height of a line.
    pub fn write(&mut self, at: Vec3, text: &str, size: f32, color: Color) {
        let (right, up) = (self.eye * Vec3::X * size, self.eye * Vec3::Y * size);
        let level = (Glyphs::SHARPEST / (size * self.pixels_per_cell)).log2() - 0.4;
        let known = self.glyphs.clone();
        let glyphs = || text.chars().filter_map(|letter| known.get(letter));
        let mut pen = at - right * glyphs().map(|glyph| glyph.advance).sum::<f32>() / 2.0;
        for glyph in glyphs() {
            let middle = pen + right * glyph.advance / 2.0;
            self.spanned(
                middle,
                [right / 2.0, up / 2.0],
                glyph.uv,
                Pattern::Glyph(level.max(0.0)),
                color,
            );
            pen += right * glyph.advance;
        }
    }

    /// As [`Sheet::write`], just clear of the ground, so that it is seen over a point there.
    pub fn label(&mut self, at: Vec3, text: &str, size: f32, color: Color) {
        self.write(at + self.eye * Vec3::Z * size * 0.6, text, size, color);
    }

    fn to_mesh(&self) -> Mesh {
        // An empty sheet is one quad with no area, which keeps its pipeline compiled.
        let corners = self.positions.len().max(4);
        fn padded<T: Clone + Default>(values: &[T], corners: usize) -> Vec<T> {
            let mut values = values.to_vec();
            values.resize(corners, T::default());
            values
        }
        let quads = (0..corners as u32).step_by(4);
        let indices = quads.flat_map(|first| [0, 2, 1, 1, 2, 3].map(|corner| first + corner));
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, padded(&self.positions, corners))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, padded(&self.uvs, corners))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, padded(&self.patterns, corners))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, padded(&self.colors, corners))
            .with_inserted_indices(Indices::U32(indices.collect()))
    }
}

impl Canvas {
    fn sheets(&mut self) -> [&mut Sheet; 5] {
        [&mut self.shading, &mut self.routes, &mut self.numbers, &mut self.ground, &mut self.air]
    }
}

fn lay_sheets(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut inks: ResMut<Assets<Ink>>,
    meshes: Res<Assets<Mesh>>,
) {
    let (glyphs, image) = Glyphs::draw();
    let (glyphs, image) = (Arc::new(glyphs), images.add(image));
    let [shading, routes, numbers, ground, air] = [0, 1, 2, 3, 4].map(|layer| {
        let mesh = meshes.reserve_handle();
        let ink = inks.add(Ink { flow: Vec4::ZERO, glyphs: image.clone(), layer });
        commands.spawn((Mesh3d(mesh.clone()), MeshMaterial3d(ink), NoFrustumCulling));
        Sheet {
            mesh,
            glyphs: glyphs.clone(),
            lift: 0.035,
            eye: default(),
            pixels_per_cell: 1.0,
            changed: true,
            positions: default(),
            uvs: default(),
            patterns: default(),
            colors: default(),
        }
    });
    commands.insert_resource(Canvas { shading, routes, numbers, ground, air });
}

fn face_camera(mut canvas: ResMut<Canvas>, rig: Res<Rig>) {
    for sheet in canvas.sheets() {
        (sheet.eye, sheet.pixels_per_cell) = (rig.rotation(), rig.pixels_per_cell());
    }
}

fn flush(mut canvas: ResMut<Canvas>, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    for sheet in canvas.sheets() {
        if std::mem::take(&mut sheet.changed) {
            meshes.insert(&sheet.mesh, sheet.to_mesh())?;
        }
    }
    canvas.ground.wipe();
    canvas.air.wipe();
    Ok(())
}

fn set_flow(settings: Res<Settings>, mut inks: ResMut<Assets<Ink>>) {
    for (_, ink) in inks.iter_mut() {
        ink.flow.x = if settings.reduced_motion { 0.0 } else { 1.0 };
    }
}
