//! From a place in the window to what is on the board there.

use bevy::ecs::system::SystemParam;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::prelude::*;

use super::{Aim, Gesture};
use crate::client::stage::Stage;
use crate::client::view::{Models, Shown, enemy_height};
use crate::nav::Cell;
use crate::sim::EnemyId;

/// Higher than any tower.
const SKYLINE: f32 = 1.3;
/// How far from an enemy's middle a click still selects it.
const ENEMY_RADIUS: f32 = 0.45;

#[derive(SystemParam)]
pub struct Picker<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    shown: Res<'w, Shown>,
    stage: Option<Res<'w, Stage>>,
    models: Res<'w, Models>,
}

impl Picker<'_, '_> {
    /// Where a world position is in the window, in logical pixels.
    pub fn place(&self, world: Vec3) -> Option<Vec2> {
        self.camera.0.world_to_viewport(self.camera.1, world).ok()
    }

    pub fn is_well_in_view(&self, world: Vec3) -> bool {
        let seen = self.camera.0.world_to_ndc(self.camera.1, world);
        seen.is_some_and(|at| at.x.abs() < 0.97 && (-0.75..0.88).contains(&at.y))
    }

    fn ray(&self, at: Vec2) -> Option<Ray3d> {
        self.camera.0.viewport_to_world(self.camera.1, at).ok()
    }

    /// The place on the ground plane under a place in the window.
    pub fn ground(&self, at: Vec2) -> Option<Vec3> {
        self.ray(at)?.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y))
    }

    pub fn aim(&self, gesture: Gesture, at: Vec2, by_touch: bool) -> Aim {
        let (layout, ray, ground) = (self.shown.layout(), self.ray(at), self.ground(at));
        let tower = ray.zip(ground).and_then(|(ray, ground)| self.tower_on(ray, ground));
        Aim {
            gesture,
            point: ground.map(|ground| layout.point(ground)),
            cell: tower.or_else(|| layout.cell(ground?)),
            enemy: ray.filter(|_| gesture != Gesture::Move).and_then(|ray| self.enemy_on(ray)),
            by_touch,
        }
    }

    /// The nearest tower that the ray meets, as a wide plinth under a narrow head.
    fn tower_on(&self, ray: Ray3d, ground: Vec3) -> Option<Cell> {
        let (game, layout) = (self.stage.as_ref()?.game(), self.shown.layout());
        let entry = ray.get_point((SKYLINE - ray.origin.y) / ray.direction.y);
        let cast = RayCast3d::from_ray(ray, f32::MAX);
        let hits = layout.cells_under(entry.min(ground), entry.max(ground)).filter_map(|cell| {
            let height = self.models.height_of(&game.tower_at(cell)?, &game.setup().catalog);
            let parts = [(0.46, height.min(0.42)), (0.24, height)].map(|(half, top)| {
                let half = Vec3::new(half, top / 2.0, half);
                cast.aabb_intersection_at(&Aabb3d::new(layout.node(cell).with_y(half.y), half))
            });
            Some((cell, parts.into_iter().flatten().reduce(f32::min)?))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    fn enemy_on(&self, ray: Ray3d) -> Option<EnemyId> {
        let layout = self.shown.layout();
        let misses = self.stage.as_ref()?.game().enemies().into_iter().map(|view| {
            let body = layout.world(view.stride.point()).with_y(enemy_height(&view.stride) + 0.25);
            (view.enemy.id, (body - ray.origin).cross(*ray.direction).length())
        });
        misses
            .filter(|hit| hit.1 < ENEMY_RADIUS)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|hit| hit.0)
    }
}
