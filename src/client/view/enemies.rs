//! Dresses the stage's enemies: a model, eased between ticks, a shadow and a health bar.

use std::f32::consts::PI;

use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::materials::tint;
use super::models::{Figure, ModelMaker};
use super::{Canvas, Pattern, ease_out, facing, hue};
use crate::client::shell::{Frame, Settings};
use crate::client::stage::{Clock, Stage, StagedEnemy, enemy_height};
use crate::level::{EnemySpec, Rank, Ticks};
use crate::sim::{EnemyView, Gait};

/// How long a hit shows white.
const FLASH: Ticks = Ticks(4);
const MOLEHILL: Color = Color::srgb(0.3, 0.2, 0.13);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (dress, pose).chain().run_if(resource_exists::<Stage>).in_set(Frame::Show),
    );
}

#[derive(Component)]
struct Motion {
    /// It trails the enemy a little, which rounds its corners.
    at: Vec2,
    /// The angle of its heading on the board.
    angle: f32,
    /// Seconds since it appeared, and strides' worth of bobbing.
    age: f32,
    steps: f32,
    /// The height of the ground under it, which a flyer follows at leisure.
    ground: f32,
}

impl Motion {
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

fn dress(
    enemies: Query<(Entity, &StagedEnemy), Added<StagedEnemy>>,
    (stage, clock): (Res<Stage>, Res<Clock>),
    mut maker: ModelMaker,
    mut commands: Commands,
) {
    for (entity, view) in &enemies {
        let catalog = &stage.game().setup().catalog;
        let spec = &catalog[view.enemy.kind];
        let rank = if spec.is_boss() { Rank(0) } else { catalog.rank(view.enemy.strength) };
        let (at, angle) = (view.stride.point(), view.stride.heading().to_angle());
        // One that was there when a game was opened does not grow in.
        let age = if clock.passed == 0.0 { 1.0 } else { 0.0 };
        let motion =
            Motion { at, angle, age, steps: 0.0, ground: stage.game().layout().world(at).y };
        commands.entity(entity).insert((maker.figure(Figure::Enemy(spec.model, rank)), motion));
    }
}

fn pose(
    mut enemies: Query<(&StagedEnemy, &mut Motion, &mut Transform, &mut MeshTag)>,
    mut canvas: ResMut<Canvas>,
    (stage, clock, settings): (Res<Stage>, Res<Clock>, Res<Settings>),
) {
    let game = stage.game();
    let (catalog, layout, now) = (&game.setup().catalog, game.layout(), game.ledger().tick);
    for (view, mut body, mut at, mut tag) in &mut enemies {
        *at = body.ease(view, &clock, !settings.reduced_motion);
        // Each keeps a little to one side, so that a crowd on one cell is seen to be a crowd.
        let foot = layout.world(body.at + Vec2::from_angle(view.enemy.id.0 as f32 * 2.4) * 0.1);
        let rate = if view.stride.gait == Gait::Fly { 4.0 } else { 30.0 };
        body.ground.smooth_nudge(&foot.y, rate, clock.passed);
        at.translation += foot.with_y(body.ground);
        tag.set_if_neq(wash(view, now, settings.reduced_motion));
        decorate(&mut canvas, view, &catalog[view.enemy.kind], foot, at.translation);
    }
}

fn wash(view: &EnemyView, now: Ticks, steady: bool) -> MeshTag {
    if !steady && view.health.last_hit > Ticks(0) && now - view.health.last_hit <= FLASH {
        tint(Color::WHITE, 0.1)
    } else if view.health.poison.is_some() {
        tint(hue::POISON, 0.3)
    } else if view.pace.chill.is_some() {
        tint(hue::GAIN, 0.35)
    } else {
        tint(hue::FIRE, (0.12 * f32::from(view.pace.turns)).min(0.5))
    }
}

fn decorate(canvas: &mut Canvas, view: &EnemyView, spec: &EnemySpec, foot: Vec3, body: Vec3) {
    let size = if spec.is_boss() { 1.6 } else { 1.0 };
    let (health, head) = (view.health, body + Vec3::Y * 0.85 * size);
    if view.stride.gait == Gait::Dig {
        return canvas.ground.stamp(foot, 0.3 * size, Pattern::Disc(0.3), MOLEHILL);
    }
    canvas.ground.stamp(foot, 0.36 * size, Pattern::Disc(0.6), Color::BLACK.with_alpha(0.35));
    if view.pace.chill.is_some() {
        canvas.ground.ring(foot, 0.3 * size, 0.07, hue::FROST);
    }
    if health.now < health.full {
        let share = (health.now / health.full) as f32;
        let color = Color::hsl(115.0 * share, 0.85, 0.55);
        canvas.air.bar(head, Vec2::new(0.26 * size, 0.035), share, color);
    }
    if view.health.poison.is_some() {
        canvas.air.sprite(
            head + Vec3::Y * 0.14,
            Vec2::splat(0.07),
            Pattern::Disc(0.0),
            hue::POISON,
        );
    }
    if let Some(silence) = spec.silences {
        canvas.ground.ring(foot, silence.radius, 0.06, hue::MENACE);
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
