//! How the game sees the board: nodes, probe spheres, colliders, and the last A\* search.

use bevy::prelude::*;

use super::{Canvas, Pattern, Raised, hue};
use crate::client::controls::{Action, Hand};
use crate::client::shell::Frame;
use crate::client::stage::{ShownLevel, Stage};
use crate::sim::PROBE_RADIUS;

/// On a large board only what is this near the pointer, in cells, is drawn.
const REACH: f32 = 24.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Debugging>()
        .add_systems(Update, draw.run_if(|on: Res<Debugging>| on.0).in_set(Frame::Show))
        .add_observer(|action: On<Action>, mut debugging: ResMut<Debugging>| {
            debugging.0 ^= *action == Action::Debug;
        });
}

#[derive(Resource, Default)]
struct Debugging(bool);

fn draw(
    mut gizmos: Gizmos,
    mut canvas: ResMut<Canvas>,
    stage: If<Res<Stage>>,
    shown: Res<ShownLevel>,
    hand: Res<Hand>,
) {
    let (game, layout) = (stage.game(), shown.layout());
    let middle = hand.hover.map_or(Vec3::ZERO, |cell| layout.node(cell));
    let is_near = |at: Vec3| (at - middle).abs().max_element() <= REACH;
    for cell in game.what_if().last_visited() {
        canvas.ground.stamp(layout.node(cell), 0.48, Pattern::Tile, hue::HOP.with_alpha(0.6));
    }
    for node in game.board().nodes().filter(|node| is_near(node.position)) {
        let color = if node.walkable { Color::WHITE.with_alpha(0.35) } else { hue::REFUSED };
        gizmos.sphere(node.position.raised(0.04), PROBE_RADIUS, color).resolution(12);
        match node.walkable {
            true => canvas.ground.stamp(node.position, 0.08, Pattern::Disc(0.0), Color::WHITE),
            false => canvas.air.write(node.position.raised(1.0), "✕", 0.45, hue::REFUSED),
        }
    }
    // Rapier's own outlines, so that a node that disagrees with its collider would show.
    let edges = game.board().collider_edges().into_iter();
    for [from, to] in edges.filter(|edge| edge.iter().any(|&end| is_near(end))) {
        gizmos.line(from, to, hue::GOLD);
    }
}
