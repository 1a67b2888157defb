//! The slab and all that the level puts on it: rocks, obstacles, spawns, checkpoints and the base.

use bevy::math::Affine3A;
use bevy::prelude::*;

use super::models::{Figure, ModelMaker};
use super::{Canvas, Raised, facing};
use crate::client::art::{self, Ground, Model};
use crate::client::shell::Frame;
use crate::client::stage::{ShownLevel, Stage};
use crate::level::{Look, Map, Obstacle, Role, Shape, Terrain};
use crate::nav::{Cell, Relief};
use crate::sim::{Layout, Pose, centre};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (lay_ground, stand_obstacles).run_if(resource_changed::<ShownLevel>),
            (number_checkpoints, show_damage, move_fixtures),
        )
            .chain()
            .run_if(resource_exists::<ShownLevel>)
            .in_set(Frame::Show),
    );
}

/// The slab, with the marks as its children, and what it was made from.
#[derive(Component)]
#[require(Name::new("Slab"))]
struct Slab(Map, Relief, Look);

#[derive(Component)]
#[require(Name::new("Obstacles"), Transform, Visibility)]
struct Obstacles;

#[derive(Component)]
struct Flag(u8);

#[derive(Component)]
struct Keep {
    main: bool,
    damage: u8,
}

/// A gate or boulder, with its place among the level's obstacles and the height that it stands at.
#[derive(Component)]
struct FixtureView {
    index: usize,
    standing: f32,
    height: f32,
}

fn lay_ground(
    mut commands: Commands,
    mut maker: ModelMaker,
    shown: Res<ShownLevel>,
    present: Option<Single<(Entity, &Slab)>>,
) {
    let (map, layout) = (&shown.map, shown.layout());
    match present.as_deref() {
        Some((_, slab)) if slab.0 == *map && slab.1 == shown.relief && slab.2 == shown.look => {
            return;
        }
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    let ground = |x, y| match map.get(Cell::new(x, y)) {
        Some(Terrain::Grass) | None => Ground::Grass,
        Some(Terrain::Rock) => Ground::Rock,
        Some(Terrain::Water) => Ground::Water,
        Some(_) => Ground::Paving,
    };
    let model = art::board(shown.look, &shown.relief, ground);
    let mut slab =
        commands.spawn((Slab(map.clone(), shown.relief.clone(), shown.look), maker.unique(model)));
    // The tallest tower of the base stands at the back, where it hides no other.
    let main_keep = map.cells_of(Terrain::Base).next();
    for (cell, terrain) in map.iter() {
        let at = Transform::from_translation(layout.node(cell));
        match terrain {
            Terrain::Spawn => {
                let inwards = crate::sim::axis(layout.point(Vec3::ZERO) - centre(cell));
                slab.with_child((maker.figure(Figure::Portal), at.with_rotation(facing(inwards))))
            }
            Terrain::Checkpoint(number) => {
                slab.with_child((maker.figure(Figure::Checkpoint(number)), at, Flag(number)))
            }
            Terrain::Base => {
                let (main, damage) = (main_keep == Some(cell), 0);
                let at = at.with_rotation(facing(Vec2::Y));
                slab.with_child((
                    maker.figure(Figure::Keep { damage, main }),
                    at,
                    Keep { main, damage },
                ))
            }
            _ => continue,
        };
    }
}

fn stand_obstacles(
    mut commands: Commands,
    mut maker: ModelMaker,
    shown: Res<ShownLevel>,
    present: Query<Entity, With<Obstacles>>,
) {
    present.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut all = commands.spawn(Obstacles);
    let mut fixed = Model::default();
    for (index, obstacle) in shown.obstacles.iter().enumerate() {
        let (model, at, height) = model_of(obstacle, shown.look, shown.layout());
        if obstacle.role == Role::Fixed {
            fixed.append(&model, Affine3A::from_rotation_translation(at.rotation, at.translation));
        } else {
            let view = FixtureView { index, standing: at.translation.y, height };
            all.with_child((maker.unique(model), at, view));
        }
    }
    if !fixed.positions.is_empty() {
        all.with_child(maker.unique(fixed));
    }
}

/// An obstacle's model, where it stands, and how high it reaches.
fn model_of(obstacle: &Obstacle, look: Look, layout: Layout) -> (Model, Transform, f32) {
    let pose = Pose::of(obstacle, layout);
    let size = pose.half_extent() * 2.0;
    let model = match (obstacle.shape, &obstacle.role) {
        (Shape::Ball { radius }, role) => art::boulder(look, radius, *role != Role::Fixed),
        (Shape::Cylinder { radius, height }, _) => art::pillar(look, radius, height),
        (Shape::Box { .. }, Role::Gate { .. }) => art::gate(size),
        (Shape::Box { .. }, _) => art::block(look, size),
    };
    let at =
        Transform::from_translation(layout.on_terrace(obstacle.at.into()).raised(obstacle.lift));
    (
        model,
        at.with_rotation(pose.rotation),
        pose.centre.y + size.y / 2.0 - at.translation.y + obstacle.lift,
    )
}

fn number_checkpoints(checkpoints: Query<(&Flag, &Transform)>, mut canvas: ResMut<Canvas>) {
    for (checkpoint, at) in &checkpoints {
        canvas.ground.label(at.translation, &checkpoint.0.to_string(), 0.7, Color::WHITE);
    }
}

fn show_damage(
    mut keeps: Query<(&mut Keep, &mut Mesh3d)>,
    mut maker: ModelMaker,
    stage: Option<Res<Stage>>,
) {
    let kept = stage.map_or(1.0, |stage| {
        stage.game().ledger().lives.0 as f64 / stage.game().setup().starting_lives().0 as f64
    });
    let damage = u8::from(kept < 0.8) + u8::from(kept < 0.4) + u8::from(kept <= 0.0);
    for (mut keep, mut mesh) in keeps.iter_mut().filter(|(keep, _)| keep.damage != damage) {
        keep.damage = damage;
        *mesh = maker.mesh(Figure::Keep { damage, main: keep.main });
    }
}

/// Sinks an open gate until only its top shows, and a cleared boulder out of sight.
fn move_fixtures(
    mut views: Query<(&FixtureView, &mut Transform, &mut Visibility)>,
    stage: If<Res<Stage>>,
    time: Res<Time<Real>>,
) {
    for (view, mut at, mut visibility) in &mut views {
        let fixtures = stage.game().board().fixtures();
        let Some(fixture) = fixtures.iter().find(|it| it.index == view.index) else { continue };
        let goal = view.standing - if fixture.blocking { 0.0 } else { view.height - 0.08 };
        at.translation.y.smooth_nudge(&goal, 9.0, time.delta_secs());
        let gone = !fixture.blocking && fixture.closed_in(0).is_none();
        visibility.set_if_neq(if gone { Visibility::Hidden } else { Visibility::Inherited });
    }
}
