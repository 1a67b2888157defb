//! Keeps a model on each enemy, eased between ticks, with its shadow and health bar.

use std::f32::consts::PI;

use bevy::mesh::MeshTag;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::materials::tint;
use super::models::{Figure, Workshop};
use super::{Canvas, Pattern, ease_out, facing, hue};
use crate::client::Frame;
use crate::client::clock::Clock;
use crate::client::settings::Settings;
use crate::client::stage::{Restaged, Stage};
use crate::level::EnemyRole;
use crate::level::{EnemySpec, Ticks};
use crate::sim::{EnemyId, EnemyView, Gait, Stride};

pub const FLYING_HEIGHT: f32 = 1.25;
const HOP_HEIGHT: f32 = 1.3;
/// How long a hit shows white.
const FLASH: Ticks = Ticks(4);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EnemyViews>()
        .add_systems(Update, follow_game.run_if(resource_exists::<Stage>).in_set(Frame::Show))
        .add_observer(|_: On<Restaged>, mut views: ResMut<EnemyViews>, mut commands: Commands| {
            views.0.drain().for_each(|(_, body)| commands.entity(body.entity).despawn());
        });
}

/// How far above the ground an enemy's feet are.
pub fn enemy_height(stride: &Stride) -> f32 {
    match stride.gait {
        Gait::Walk => 0.0,
        Gait::Hop => HOP_HEIGHT * (stride.progress() * PI).sin(),
        Gait::Fly => FLYING_HEIGHT,
    }
}

#[derive(Resource, Default)]
struct EnemyViews(HashMap<EnemyId, Body>);

struct Body {
    entity: Entity,
    /// It trails the enemy a little, which rounds its corners.
    at: Vec2,
    /// The angle of its heading on the board.
    angle: f32,
    /// Seconds since it appeared, and strides' worth of bobbing.
    age: f32,
    steps: f32,
    alive: bool,
}

impl Body {
    /// Moves it on by `passed` seconds of play, and returns how it stands relative to its point.
    fn ease(&mut self, view: &EnemyView, clock: &Clock, lively: bool) -> Transform {
        let goal = view.before.lerp(view.stride.point(), clock.between);
        let was = self.at;
        self.at.smooth_nudge(&goal, 12.0, clock.passed);
        self.steps += was.distance(self.at);
        self.age += clock.passed;

        let turn = Vec2::from_angle(self.angle).angle_to(view.stride.heading());
        self.angle += turn * (1.0 - (-9.0 * clock.passed).exp());
        let sway = if lively { 1.0 } else { 0.0 };
        let beat = self.steps * 2.2 * PI + view.enemy.id.0 as f32;
        let lean = sway * (0.09 * beat.sin() - 0.35 * turn.clamp(-1.2, 1.2));
        Transform::from_xyz(0.0, enemy_height(&view.stride) + sway * 0.07 * beat.sin().abs(), 0.0)
            .with_rotation(facing(Vec2::from_angle(self.angle)) * Quat::from_rotation_z(lean))
            .with_scale(Vec3::splat(0.4 + 0.7 * ease_out(self.age / 0.3)))
    }
}

fn follow_game(
    mut commands: Commands,
    mut workshop: Workshop,
    mut views: ResMut<EnemyViews>,
    mut models: Query<(&mut Transform, &mut MeshTag)>,
    mut canvas: ResMut<Canvas>,
    stage: Res<Stage>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let game = stage.game();
    let (catalog, layout, now) = (&game.setup().catalog, game.layout(), game.ledger().tick);
    for view in game.enemies() {
        let spec = &catalog[view.enemy.kind];
        let body = views.0.entry(view.enemy.id).or_insert_with(|| Body {
            entity: commands.spawn(workshop.figure(Figure::Enemy(spec.model))).id(),
            at: view.stride.point(),
            angle: view.stride.heading().to_angle(),
            // One that was there when a game was opened does not grow in.
            age: if clock.passed == 0.0 { 1.0 } else { 0.0 },
            steps: 0.0,
            alive: true,
        });
        body.alive = true;
        let mut pose = body.ease(&view, &clock, !settings.reduced_motion);
        // Each keeps a little to one side, so that a crowd on one cell is seen to be a crowd.
        let aside = Vec2::from_angle(view.enemy.id.0 as f32 * 2.4) * 0.1;
        let foot = layout.world(body.at + aside);
        pose.translation += foot;

        let wash = wash(&view, now, settings.reduced_motion);
        match models.get_mut(body.entity) {
            Ok((mut at, mut tag)) => {
                *at = pose;
                tag.set_if_neq(wash);
            }
            Err(_) => drop(commands.entity(body.entity).insert(pose)),
        }
        decorate(&mut canvas, &view, spec, foot, pose.translation);
    }
    views.0.retain(|_, body| {
        if !body.alive {
            commands.entity(body.entity).despawn();
        }
        std::mem::take(&mut body.alive)
    });
}

fn wash(view: &EnemyView, now: Ticks, steady: bool) -> MeshTag {
    if !steady && view.health.last_hit > Ticks(0) && now - view.health.last_hit <= FLASH {
        tint(Color::WHITE, 0.1)
    } else if view.pace.chill.is_some() {
        tint(hue::GAIN, 0.35)
    } else {
        tint(hue::FIRE, (0.12 * f32::from(view.pace.turns)).min(0.5))
    }
}

fn decorate(canvas: &mut Canvas, view: &EnemyView, spec: &EnemySpec, foot: Vec3, body: Vec3) {
    let size = if spec.role == Some(EnemyRole::Boss) { 1.6 } else { 1.0 };
    let (health, head) = (view.health, body + Vec3::Y * 0.85 * size);
    canvas.ground.stamp(foot, 0.36 * size, Pattern::Disc(0.6), Color::BLACK.with_alpha(0.35));
    if view.pace.chill.is_some() {
        canvas.ground.ring(foot, 0.3 * size, 0.07, hue::FROST);
    }
    if health.now < health.full {
        let share = (health.now / health.full) as f32;
        let color = Color::hsl(115.0 * share, 0.85, 0.55);
        canvas.air.bar(head, Vec2::new(0.26 * size, 0.035), share, color);
    }
    if let Some(shield) = spec.shield.filter(|_| health.shield > 0.0) {
        let share = (health.shield / (shield.share * health.full)) as f32;
        let color = hue::FROST.with_alpha(0.25 + 0.6 * share);
        canvas.air.sprite(body + Vec3::Y * 0.3, Vec2::splat(0.5), Pattern::Ring(0.1), color);
    }
    if view.pace.turns > 0 {
        let arrows = "»".repeat(usize::from(view.pace.turns).min(4));
        canvas.air.write(head + Vec3::Y * 0.3, &arrows, 0.5, hue::FIRE);
    }
}
