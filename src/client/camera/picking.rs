//! The board as a picking backend: from a place in the window to what is there.

use bevy::ecs::system::SystemParam;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::picking::backend::prelude::*;
use bevy::prelude::*;

use crate::client::art;
use crate::client::shell::is_board_open;
use crate::client::stage::{ShownLevel, Stage, enemy_height};
use crate::nav::{Cell, Terrace};
use crate::sim::{EnemyId, Layout, TERRACE_HEIGHT};

/// Higher than any tower on the highest terrace.
const SKYLINE: f32 = 1.3 + Terrace::HIGHEST.0 as f32 * TERRACE_HEIGHT;
/// How far from an enemy's middle a click still selects it.
const ENEMY_RADIUS: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Board"), BoardTarget));
    app.add_systems(PreUpdate, pick_board.run_if(is_board_open).in_set(PickingSystems::Backend));
}

/// What a pointer hits wherever no panel is in the way. The hit carries a [`Spot`].
#[derive(Component)]
struct BoardTarget;

/// What is at a place in the window.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// The point on the ground, which may be off the board.
    pub point: Option<Vec2>,
    /// The cell that is seen there: a tower's own, where one stands in front of the ground.
    pub cell: Option<Cell>,
}

fn pick_board(
    pointers: Query<(&PointerId, &PointerLocation)>,
    board: Single<Entity, With<BoardTarget>>,
    picker: Picker,
    mut hits: MessageWriter<PointerHits>,
) {
    for (&pointer, at) in pointers.iter().filter_map(|(id, at)| Some((id, at.location()?.position)))
    {
        let hit =
            HitData::new_with_extra(picker.camera.2, 0.0, picker.ground(at), None, picker.spot(at));
        // The panels of the same camera come half an order above.
        hits.write(PointerHits::new(pointer, vec![(*board, hit)], 0.0));
    }
}

#[derive(SystemParam)]
pub struct Picker<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform, Entity)>,
    shown: If<Res<'w, ShownLevel>>,
    stage: Option<Res<'w, Stage>>,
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

    /// The place on the plane of the lowest terrace under a place in the window.
    pub fn ground(&self, at: Vec2) -> Option<Vec3> {
        at_height(self.ray(at)?, 0.0)
    }

    pub fn spot(&self, at: Vec2) -> Spot {
        let (layout, ray) = (self.shown.layout(), self.ray(at));
        let ground = ray.and_then(|ray| first_ground(ray, layout));
        let tower = ray.zip(ground).and_then(|(ray, ground)| self.tower_on(ray, ground));
        Spot {
            point: ground.map(|it| layout.point(it)),
            cell: tower.or_else(|| layout.cell(ground?)),
        }
    }

    /// The cell of the nearest tower that the ray meets, as a wide plinth under a narrow head.
    fn tower_on(&self, ray: Ray3d, ground: Vec3) -> Option<Cell> {
        let (game, layout) = (self.stage.as_ref()?.game(), self.shown.layout());
        let (catalog, entry) = (&game.setup().catalog, at_height(ray, SKYLINE)?);
        let cast = RayCast3d::from_ray(ray, ray.origin.distance(ground) + 1.0);
        let hits = layout.cells_under(entry.min(ground), entry.max(ground)).filter_map(|cell| {
            let tower = game.tower_at(cell)?;
            let height = art::height(catalog[tower.kind].model, tower.grade());
            let plinth = (layout.node(cell), 0.46, height.min(0.42));
            let head = (layout.on_terrace(tower.centre(catalog)), 0.24, height);
            let parts = [plinth, head].map(|(foot, half, top)| {
                let half = Vec3::new(half, top / 2.0, half);
                cast.aabb_intersection_at(&Aabb3d::new(foot + Vec3::Y * half.y, half))
            });
            Some((cell, parts.into_iter().flatten().reduce(f32::min)?))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    pub fn enemy(&self, at: Vec2) -> Option<EnemyId> {
        let (layout, ray) = (self.shown.layout(), self.ray(at)?);
        let misses = self.stage.as_ref()?.game().enemies().into_iter().map(|view| {
            let body =
                layout.world(view.stride.point()) + Vec3::Y * (enemy_height(&view.stride) + 0.25);
            (view.enemy.id, (body - ray.origin).cross(*ray.direction).length())
        });
        misses
            .filter(|hit| hit.1 < ENEMY_RADIUS)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|hit| hit.0)
    }
}

fn at_height(ray: Ray3d, height: f32) -> Option<Vec3> {
    ray.plane_intersection_point(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y))
}

/// Where a ray first comes to the ground, a ramp or a cliff, on its way down.
fn first_ground(ray: Ray3d, layout: Layout) -> Option<Vec3> {
    const STEPS_PER_TERRACE: u8 = 8;
    let steps = (1..=Terrace::HIGHEST.0 * STEPS_PER_TERRACE).rev();
    let heights = steps.map(|step| TERRACE_HEIGHT * f32::from(step) / f32::from(STEPS_PER_TERRACE));
    let is_in_ground = |at: &Vec3| layout.world(layout.point(*at)).y > at.y - 1e-3;
    heights.filter_map(|height| at_height(ray, height)).find(is_in_ground).or(at_height(ray, 0.0))
}
