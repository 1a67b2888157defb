//! A painted triangle soup, laid out as the vertex attributes of a mesh.

use bevy::math::{Affine3A, Vec3};

use super::{Paint, Shape};

/// Flat-shaded triangles, three vertices each, wound anticlockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Linear red, green and blue, then glow: 0 is lit by the scene and 1 is self-lit.
    pub colors: Vec<[f32; 4]>,
}

impl Model {
    /// Adds a shape in one colour.
    pub fn add(&mut self, paint: impl Into<Paint>, shape: Shape) {
        let paint = paint.into();
        for corners in shape.0 {
            self.add_triangle(corners, [paint; 3]);
        }
    }

    /// [`add`](Self::add), for building a model in one expression.
    pub fn with(mut self, paint: impl Into<Paint>, shape: Shape) -> Self {
        self.add(paint, shape);
        self
    }

    /// Adds a transformed copy of another model.
    pub fn append(&mut self, other: &Model, transform: Affine3A) {
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        for (corners, colors) in other.triangles().zip(other.colors.as_chunks::<3>().0) {
            self.add_triangle(
                order.map(|i| transform.transform_point3(corners[i])),
                order.map(|i| Paint(colors[i])),
            );
        }
    }

    pub(super) fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        self.positions.as_chunks::<3>().0.iter().map(|corners| corners.map(Vec3::from))
    }

    /// The least and the greatest corner of the box that holds the model.
    pub(super) fn bounds(&self) -> (Vec3, Vec3) {
        let points = || self.triangles().flatten();
        (points().fold(Vec3::INFINITY, Vec3::min), points().fold(Vec3::NEG_INFINITY, Vec3::max))
    }

    /// Adds a face whose colour blends between its corners.
    pub(super) fn add_quad(&mut self, corners: [Vec3; 4], paints: [Paint; 4]) {
        for half in [[0, 1, 2], [0, 2, 3]] {
            self.add_triangle(half.map(|i| corners[i]), half.map(|i| paints[i]));
        }
    }

    /// Skips a triangle without area, such as those where a profile closes to a point.
    fn add_triangle(&mut self, corners: [Vec3; 3], paints: [Paint; 3]) {
        let area = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if let Some(normal) = area.try_normalize().filter(|_| area.length_squared() > 1e-16) {
            self.positions.extend(corners.map(|corner| corner.to_array()));
            self.normals.extend([normal.to_array(); 3]);
            self.colors.extend(paints.map(|paint| paint.0));
        }
    }

    /// Settles the model on the ground: drops the faces that lie on it, and darkens the sides
    /// below `reach`, where little light from the sky arrives.
    pub(super) fn grounded(self, reach: f32) -> Self {
        let mut settled = Self::default();
        for (index, corners) in self.triangles().enumerate() {
            let upward = self.normals[index * 3][1];
            if upward < 0.0 && corners.iter().all(|corner| corner.y < 1e-4) {
                continue;
            }
            let paints = std::array::from_fn(|i| {
                let [red, green, blue, glow] = self.colors[index * 3 + i];
                let depth = (1.0 - corners[i].y / reach).clamp(0.0, 1.0);
                let shade = depth * (1.0 - glow) * (1.0 - 0.7 * upward.max(0.0));
                // Blue fades least, which keeps the shade cool.
                let dim = |channel: f32, loss: f32| channel * (1.0 - loss * shade);
                Paint([dim(red, 0.5), dim(green, 0.5), dim(blue, 0.42), glow])
            });
            settled.add_triangle(corners, paints);
        }
        settled
    }
}
