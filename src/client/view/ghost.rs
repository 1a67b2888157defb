//! The tower that would be built, the routes as they would become, and refusals.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::materials::tint;
use super::models::{Figure, ModelMaker};
use super::reach::draw_reach;
use super::routes::{nodes, rounded, shared_ends};
use super::towers::standing;
use super::{Canvas, Pattern, Raised, hue};
use crate::client::guide::{Outlook, Preview};
use crate::client::shell::{Frame, Settings};
use crate::client::stage::{Refused, Restaged, Stage};
use crate::level::{Gold, TowerKind};
use crate::nav::Cell;
use crate::sim::{Edit, Gait, Game, Refusal, Tower};

const REFUSAL_SECONDS: f32 = 1.6;
const SHAKE_SECONDS: f32 = 0.4;
/// A pocket with more cells than this is shown by its edge alone.
const LARGEST_FILL: usize = 5000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastRefusal>()
        .add_systems(
            Update,
            (
                note_refusals,
                place_ghosts,
                (draw_forecast, draw_pocket).run_if(resource_exists::<Stage>),
            )
                .chain()
                .in_set(Frame::Show),
        )
        .add_observer(|_: On<Restaged>, mut last: ResMut<LastRefusal>| *last = default());
}

/// The last refusal, while it is shown.
#[derive(Resource, Default)]
struct LastRefusal {
    refused: Option<Refused>,
    age: f32,
}

#[derive(Component)]
struct Ghost;

fn note_refusals(
    mut all: MessageReader<Refused>,
    mut last: ResMut<LastRefusal>,
    time: Res<Time<Real>>,
) {
    last.age += time.delta_secs();
    if let Some(refused) = all.read().max_by_key(|refused| refused.refusal.pocket().len()) {
        *last = LastRefusal { refused: Some(refused.clone()), age: 0.0 };
    } else if last.age > REFUSAL_SECONDS {
        last.refused = None;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Allowed,
    Waiting,
    Refused,
}

fn ghosts_of(stage: &Stage, preview: &Preview) -> Vec<(Cell, TowerKind, Verdict)> {
    let waiting =
        stage.game().waiting_builds().into_iter().map(|it| (it.at, it.kind, Verdict::Waiting));
    let mut ghosts: Vec<_> = waiting.collect();
    if let Some((edit @ (Edit::Build(..) | Edit::Move { .. }), forecast)) = &preview.shown {
        let kind = &match *edit {
            Edit::Build(kind, _) => kind,
            _ => stage.game().setup().catalog.wall(),
        };
        ghosts.extend(forecast.reply.built.iter().map(|&cell| (cell, *kind, Verdict::Allowed)));
        ghosts.extend(forecast.reply.refused.iter().filter_map(|(cell, why)| match why {
            Refusal::Occupied => None,
            Refusal::EnemyInTheWay if matches!(edit, Edit::Build(..)) => {
                Some((*cell, *kind, Verdict::Waiting))
            }
            _ => Some((*cell, *kind, Verdict::Refused)),
        }));
    }
    ghosts
}

fn place_ghosts(
    mut commands: Commands,
    mut maker: ModelMaker,
    mut present: Query<(Entity, &mut Mesh3d, &mut Transform, &mut MeshTag), With<Ghost>>,
    mut canvas: ResMut<Canvas>,
    stage: Option<Res<Stage>>,
    (preview, last, settings): (Res<Preview>, Res<LastRefusal>, Res<Settings>),
) {
    // One ghost with no size is always there, so that the first real one has no shader to wait for.
    let unseen = Transform::from_xyz(0.0, -0.5, 0.0).with_scale(Vec3::splat(1e-4));
    let mut wanted = vec![(Figure::Wall([false; 4]), unseen, MeshTag(0))];
    if let Some(stage) = stage {
        let (catalog, layout) = (&stage.game().setup().catalog, stage.game().layout());
        let shaking = last.refused.as_ref().filter(|_| !settings.reduced_motion);
        let shake = 0.14 * (last.age * 45.0).cos() * (1.0 - last.age / SHAKE_SECONDS).max(0.0);
        for (cell, kind, verdict) in ghosts_of(&stage, &preview) {
            let (spec, middle) =
                (&catalog[kind], Tower::new(cell, kind, Gold::ZERO).centre(catalog));
            let node = layout.world(middle).with_y(layout.node(cell).y);
            let (color, pattern, sign) = match verdict {
                Verdict::Allowed => (Color::WHITE, Pattern::Frame, ""),
                Verdict::Waiting => (hue::GOLD, Pattern::Frame, "…"),
                Verdict::Refused => (hue::REFUSED, Pattern::Hatch, "✕"),
            };
            canvas.ground.stamp(node, 0.06 + spec.side as f32 / 2.0, pattern, color);
            canvas.air.label(node.raised(0.8), sign, 0.8, Color::WHITE);
            let figure = Figure::WholeTower(spec.model);
            let shaken = shaking.is_some_and(|refused| refused.at == Some(cell));
            let at = standing(spec, node + Vec3::X * if shaken { shake } else { 0.0 });
            let amount = if verdict == Verdict::Allowed { 0.15 } else { 0.65 };
            wanted.push((figure, at.with_scale(at.scale * 1.02), tint(color, amount)));
        }
    }

    let mut present = present.iter_mut();
    for (figure, at, wash) in wanted {
        let mesh = maker.mesh(figure);
        if let Some((_, mut old_mesh, mut old_at, mut old_wash)) = present.next() {
            old_mesh.set_if_neq(mesh);
            old_at.set_if_neq(at);
            old_wash.set_if_neq(wash);
        } else {
            let material = MeshMaterial3d(maker.models.ghostly.clone());
            commands.spawn((Ghost, mesh, material, at, wash, NotShadowCaster, NoFrustumCulling));
        }
    }
    present.for_each(|(spare, ..)| commands.entity(spare).despawn());
}

fn draw_forecast(
    mut canvas: ResMut<Canvas>,
    preview: Res<Preview>,
    outlook: Res<Outlook>,
    stage: Res<Stage>,
) {
    let Some((edit, forecast)) = &preview.shown else { return };
    let layout = stage.game().layout();
    let is_occupied = edit
        .cells()
        .last()
        .is_some_and(|&last| forecast.reply.refused.contains(&(last, Refusal::Occupied)));
    if let Some(stats) = forecast.stats.filter(|_| !is_occupied) {
        draw_reach(&mut canvas, layout, &stats);
    }
    let going = match edit {
        Edit::Sell(cells) => &cells[..],
        Edit::Move { from, .. } => std::slice::from_ref(from),
        _ => &[],
    };
    for &cell in going {
        canvas.air.label(layout.node(cell).raised(0.6), "✕", 0.7, hue::GOLD);
    }
    for (now, then) in outlook.routes.iter().zip(&forecast.routes).filter(|(a, b)| a != b) {
        let (head, tail) = shared_ends(&now.cells, &then.cells);
        let changed =
            &then.cells[head.saturating_sub(1)..then.cells.len() - tail.saturating_sub(1)];
        canvas.ground.strip(
            &rounded(&nodes(changed, layout)),
            0.26,
            Pattern::Dashes(0.7),
            hue::WOULD_BE,
        );
    }
}

/// Lights up the pocket that a refused tower would seal: faintly for the ghost, fully on a click.
fn draw_pocket(
    mut canvas: ResMut<Canvas>,
    preview: Res<Preview>,
    last: Res<LastRefusal>,
    stage: Res<Stage>,
) {
    const FAINT: f32 = 0.2;
    let clicked =
        last.refused.iter().map(|it| (&it.refusal, 0.55 * (1.0 - last.age / REFUSAL_SECONDS)));
    let hovered = preview.shown.iter().flat_map(|(_, forecast)| &forecast.reply.refused);
    let all = clicked.chain(hovered.map(|(_, refusal)| (refusal, FAINT)));
    let sealing = all.filter(|(refusal, _)| !refusal.pocket().is_empty());
    if let Some((refusal, strength)) = sealing.max_by(|a, b| a.1.total_cmp(&b.1)) {
        light_pocket(&mut canvas, stage.game(), refusal.pocket(), strength);
    }
}

fn light_pocket(canvas: &mut Canvas, game: &Game, pocket: &[Cell], strength: f32) {
    let layout = game.layout();
    let mut inside = vec![false; layout.size().area()];
    pocket
        .iter()
        .filter_map(|&cell| layout.size().index(cell))
        .for_each(|index| inside[index] = true);
    let holds = |cell| layout.size().index(cell).is_some_and(|index| inside[index]);
    for &cell in pocket {
        if pocket.len() <= LARGEST_FILL || !cell.sides().into_iter().all(holds) {
            canvas.ground.stamp(
                layout.node(cell),
                0.5,
                Pattern::Tile,
                hue::REFUSED.with_alpha(strength),
            );
        }
    }
    let course = game.board().maze().course();
    let marks = course.spawns.iter().chain(&course.checkpoints).filter(|&&cell| holds(cell));
    let strides = game.enemies().into_iter().map(|view| view.stride);
    let trapped = strides.filter(|stride| stride.gait != Gait::Fly && holds(stride.next));
    for at in marks.map(|&cell| layout.node(cell)).chain(trapped.map(|it| layout.world(it.point())))
    {
        canvas.ground.ring(at, 0.55, 0.1, Color::WHITE);
        canvas.air.write(at.raised(1.4), "!", 0.9, Color::WHITE);
    }
}
