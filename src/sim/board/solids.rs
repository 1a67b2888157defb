//! The colliders that stand on the board.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, CollisionGroups, Group};

use super::{Layout, PROBE_RADIUS};
use crate::level::{Level, Obstacle, Role, Shape};
use crate::nav::{Cell, Size};

/// Colliders that block the nodes they overlap.
pub const OBSTACLE: Group = Group::GROUP_1;
/// Open gates. They block nothing, but the grid with all gates closed still counts them.
pub const OPEN_GATE: Group = Group::GROUP_2;

/// The bounds of a collider that may come and go. Inserting or removing it has the nodes under
/// those bounds sampled again, so a collider is moved by inserting it anew.
#[derive(Component, Clone, Copy)]
#[component(immutable)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn distance_to(self, world: Vec3) -> f32 {
        world.distance(world.clamp(self.min, self.max))
    }
}

/// The cells that a collider blocks, in reading order.
#[derive(Component, Clone, Debug, PartialEq, Deref)]
pub struct Footprint(Vec<Cell>);

/// A convex shape at its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub shape: Shape,
    /// The world position of the shape's centre.
    pub centre: Vec3,
    pub rotation: Quat,
}

impl Pose {
    pub fn of(obstacle: &Obstacle, layout: Layout) -> Self {
        let above_underside = match obstacle.shape {
            Shape::Box { height, .. } | Shape::Cylinder { height, .. } => height / 2.0,
            Shape::Ball { .. } => 0.0,
        };
        // A turn from +x toward +y on the map is a negative one about the world's Y.
        let (sin, cos) = libm::sincos(-f64::from(obstacle.turn % 360.0).to_radians() / 2.0);
        Self {
            shape: obstacle.shape,
            centre: layout.on_terrace(obstacle.at.into())
                + Vec3::Y * (obstacle.lift + above_underside),
            rotation: Quat::from_xyzw(0.0, sin as f32, 0.0, cos as f32),
        }
    }

    /// A block that fills a rectangle of cells, standing on the terrace of its top left one.
    pub fn block(first: Cell, size: Size, layout: Layout) -> Self {
        let size = [size.width as f32, size.height as f32];
        Self {
            shape: Shape::Box { size, height: 1.0 },
            centre: layout.node(first) + Vec3::new(size[0] - 1.0, 1.0, size[1] - 1.0) / 2.0,
            rotation: Quat::IDENTITY,
        }
    }

    /// Half of the shape's extent along its own axes.
    pub fn half_extent(&self) -> Vec3 {
        match self.shape {
            Shape::Box { size: [x, z], height } => Vec3::new(x, height, z) / 2.0,
            Shape::Ball { radius } => Vec3::splat(radius),
            Shape::Cylinder { radius, height } => Vec3::new(radius, height / 2.0, radius),
        }
    }

    /// Whether the shape, seen from above, covers a world position.
    pub fn is_over(&self, world: Vec3) -> bool {
        let (offset, half) =
            ((self.rotation.inverse() * (world - self.centre)).xz(), self.half_extent());
        match self.shape {
            Shape::Box { .. } => offset.abs().cmple(half.xz()).all(),
            Shape::Ball { .. } | Shape::Cylinder { .. } => offset.length() <= half.x,
        }
    }

    pub fn collider(&self) -> Collider {
        let half = self.half_extent();
        match self.shape {
            Shape::Box { .. } => Collider::cuboid(half.x, half.y, half.z),
            Shape::Ball { radius } => Collider::ball(radius),
            Shape::Cylinder { radius, .. } => Collider::cylinder(half.y, radius),
        }
    }

    /// The nodes whose sphere its collider overlaps, without Rapier having to hold that yet.
    pub fn footprint(&self, layout: Layout) -> Footprint {
        let (bounds, collider) = (self.bounds(), self.collider());
        let distance =
            |cell| collider.distance_to_point(self.centre, self.rotation, layout.node(cell), true);
        let cells = layout.cells_under(bounds.min, bounds.max);
        Footprint(cells.filter(|&cell| distance(cell) <= PROBE_RADIUS).collect())
    }

    pub(in crate::sim) fn bounds(&self) -> Bounds {
        let reach = Mat3::from_quat(self.rotation).abs() * self.half_extent();
        Bounds { min: self.centre - reach, max: self.centre + reach }
    }

    /// All that an entity needs to block nodes.
    pub(in crate::sim) fn obstacle(&self) -> impl Bundle + use<> {
        let transform = Transform::from_translation(self.centre).with_rotation(self.rotation);
        (self.collider(), transform, member_of(OBSTACLE), self.bounds())
    }

    /// Everything in a level that never changes: runs of rock and water, and fixed obstacles.
    pub fn terrain(level: &Level) -> Vec<Pose> {
        let layout = Layout::of(level);
        let solid = |cell| level.map.get(cell).is_some_and(|terrain| terrain.is_solid());
        let joins = |a: Cell, b: Cell| solid(a) && solid(b) && level.relief.is_level(&[a, b]);
        let cells = layout.size().cells();
        let runs =
            cells.filter(|&cell| solid(cell) && !joins(cell, cell.offset(-1, 0))).map(|first| {
                let width = (0..).take_while(|&dx| joins(first, first.offset(dx, 0))).count();
                Pose::block(first, Size::new(width as i32, 1), layout)
            });
        let fixed = level.obstacles.iter().filter(|obstacle| obstacle.role == Role::Fixed);
        runs.chain(fixed.map(|obstacle| Pose::of(obstacle, layout))).collect()
    }
}

pub fn member_of(group: Group) -> CollisionGroups {
    CollisionGroups::new(group, Group::ALL)
}

/// Spawns the level's terrain as one compound collider. Rapier's work on each sync grows with the
/// number of colliders, and this way a board of rocks costs no more than an empty one.
pub fn spawn_terrain(world: &mut World, level: &Level) {
    let parts: Vec<_> = (Pose::terrain(level).iter())
        .map(|pose| (pose.centre, pose.rotation, pose.collider()))
        .collect();
    if !parts.is_empty() {
        world.spawn((Collider::compound(parts), Transform::IDENTITY, member_of(OBSTACLE)));
    }
}
