//! The kit of unpainted solids from which models are put together.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::math::{Affine3A, Quat, Vec3};

/// Triangles, wound anticlockwise from outside.
///
/// A round solid stands on the origin with a flat side towards -Z. Its radius is measured to the
/// middle of a side, so that four sides make a square of that half-width.
#[derive(Clone, Debug, Default)]
pub struct Shape(pub(super) Vec<[Vec3; 3]>);

impl Shape {
    /// One face, which must be wholly in sight of its first corner.
    pub fn polygon(corners: &[Vec3]) -> Self {
        Self((2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]]).collect())
    }

    /// A polygon seen from both sides: a wing, a flag, a blade of grass.
    pub fn sheet(corners: &[[f32; 3]]) -> Self {
        let mut sheet = Self::polygon(&corners.iter().map(|&c| c.into()).collect::<Vec<_>>());
        sheet.0.extend(sheet.0.clone().into_iter().map(|[a, b, c]| [a, c, b]));
        sheet
    }

    /// A flat polygon that faces up.
    pub fn disc(sides: usize, radius: f32) -> Self {
        Self::polygon(&ring(sides, radius, 0.0))
    }

    /// A skin over rings of equally many points, anticlockwise from above and lowest first.
    pub fn loft(rings: &[Vec<Vec3>]) -> Self {
        let mut triangles = Vec::new();
        for (low, high) in rings.iter().zip(rings.iter().skip(1)) {
            let count = low.len().min(high.len());
            for this in 0..count {
                let next = (this + 1) % count;
                triangles.push([low[this], low[next], high[next]]);
                triangles.push([low[this], high[next], high[this]]);
            }
        }
        Self(triangles)
    }

    /// A profile of `(radius, height)` spun about Y, open at both ends.
    pub fn shell(sides: usize, profile: &[(f32, f32)]) -> Self {
        Self::loft(&profile.iter().map(|&(radius, y)| ring(sides, radius, y)).collect::<Vec<_>>())
    }

    /// A [`shell`](Self::shell) closed at both ends.
    pub fn lathe(sides: usize, profile: &[(f32, f32)]) -> Self {
        let mut solid = Self::shell(sides, profile);
        if let (Some(&(foot, bottom)), Some(&(crown, top))) = (profile.first(), profile.last()) {
            solid.0.extend(Self::disc(sides, foot).rolled(PI).raised(bottom).0);
            solid.0.extend(Self::disc(sides, crown).raised(top).0);
        }
        solid
    }

    pub fn prism(sides: usize, radius: f32, height: f32) -> Self {
        Self::lathe(sides, &[(radius, 0.0), (radius, height)])
    }

    pub fn cone(sides: usize, radius: f32, height: f32) -> Self {
        Self::lathe(sides, &[(radius, 0.0), (0.0, height)])
    }

    /// A box of this full extent, standing on the origin.
    pub fn cuboid(size: impl Into<Vec3>) -> Self {
        Self::prism(4, 0.5, 1.0).scaled(size)
    }

    /// A ball centred on the origin.
    pub fn ball(sides: usize, radius: f32) -> Self {
        let profile = [(0.0, -1.0), (0.72, -0.66), (1.0, 0.0), (0.72, 0.66), (0.0, 1.0)];
        Self::shell(sides, &profile).scaled(Vec3::splat(radius))
    }

    /// Two pyramids base to base, centred on the origin.
    pub fn gem(sides: usize, radius: f32, half_height: f32) -> Self {
        Self::shell(sides, &[(0.0, -half_height), (radius, 0.0), (0.0, half_height)])
    }

    /// A ring of triangular section, centred on the origin.
    pub fn hoop(sides: usize, radius: f32, thickness: f32) -> Self {
        let (inner, half) = (radius - thickness, thickness * 0.6);
        Self::shell(sides, &[(inner, -half), (radius, 0.0), (inner, half), (inner, -half)])
    }

    /// A limb between two points, with a radius at each; a spike if the second is zero.
    pub fn rod(sides: usize, from: [f32; 3], to: [f32; 3], radii: [f32; 2]) -> Self {
        let span = Vec3::from(to) - Vec3::from(from);
        let aim = Quat::from_rotation_arc(Vec3::Y, span.normalize_or(Vec3::Y));
        Self::lathe(sides, &[(radii[0], 0.0), (radii[1], span.length())])
            .transformed(Affine3A::from_rotation_translation(aim, from.into()))
    }

    pub fn at(self, offset: impl Into<Vec3>) -> Self {
        self.transformed(Affine3A::from_translation(offset.into()))
    }

    pub fn raised(self, height: f32) -> Self {
        self.at(Vec3::Y * height)
    }

    pub fn scaled(self, factors: impl Into<Vec3>) -> Self {
        self.transformed(Affine3A::from_scale(factors.into()))
    }

    /// Rotated about X: a positive angle lifts the nose.
    pub fn pitched(self, angle: f32) -> Self {
        self.transformed(Affine3A::from_rotation_x(angle))
    }

    /// Rotated about Y.
    pub fn turned(self, angle: f32) -> Self {
        self.transformed(Affine3A::from_rotation_y(angle))
    }

    /// Rotated about Z.
    pub fn rolled(self, angle: f32) -> Self {
        self.transformed(Affine3A::from_rotation_z(angle))
    }

    /// Laid down so that what pointed up points ahead.
    pub fn forward(self) -> Self {
        self.pitched(-FRAC_PI_2)
    }

    /// This shape and its reflection from left to right.
    pub fn mirrored(mut self) -> Self {
        self.0.extend(self.clone().scaled([-1.0, 1.0, 1.0]).0);
        self
    }

    /// Copies spaced evenly about Y.
    pub fn around(self, copies: usize) -> Self {
        let step = TAU / copies as f32;
        Self((0..copies).flat_map(|i| self.clone().turned(step * i as f32).0).collect())
    }

    pub fn transformed(mut self, transform: Affine3A) -> Self {
        let reflects = transform.matrix3.determinant() < 0.0;
        for triangle in &mut self.0 {
            *triangle = triangle.map(|corner| transform.transform_point3(corner));
            if reflects {
                triangle.swap(1, 2);
            }
        }
        self
    }
}

/// The corners of a regular polygon at height `y`, anticlockwise from above.
pub(super) fn ring(sides: usize, radius: f32, y: f32) -> Vec<Vec3> {
    let step = TAU / sides as f32;
    let reach = radius / (step / 2.0).cos();
    (0..sides)
        .map(|i| ((i as f32 + 0.5) * step).sin_cos())
        .map(|(sin, cos)| Vec3::new(-sin * reach, y, -cos * reach))
        .collect()
}
