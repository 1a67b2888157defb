//! Marks that point things out: the selection, air lanes, a vaulter's hop, gates, and advice.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::routes::{nodes, rounded};
use super::{Canvas, Pattern, hue, over_board};
use crate::client::controls::{Hand, Selection};
use crate::client::guide::{Advisor, Lesson};
use crate::client::shell::{Frame, Screen, Settings};
use crate::client::stage::{Edited, FLYING_HEIGHT, Stage};
use crate::level::{EnemySpec, TierSpec};
use crate::nav::{Cell, Hop};
use crate::sim::{Edit, Game, Layout};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ahead>()
        .add_systems(
            Update,
            (selection, (look_ahead, draw_ahead).chain(), fixtures, pointers)
                .run_if(in_state(Screen::Play).and_then(resource_exists::<Stage>))
                .in_set(Frame::Show),
        )
        .add_observer(|_: On<Edited>, mut ahead: ResMut<Ahead>| *ahead = default());
}

/// What a tower of this tier covers from a cell.
pub fn draw_reach(canvas: &mut Canvas, layout: Layout, cell: Cell, spec: &TierSpec) {
    let at = layout.node(cell);
    let (fill, edge) = (Color::WHITE.with_alpha(0.13), Color::WHITE.with_alpha(0.85));
    if let Some(boost) = spec.boost {
        let reach = boost.reach as f32 + 0.5;
        canvas.ground.stamp(at, reach, Pattern::Tile, hue::GOLD.with_alpha(0.3));
    }
    let Some(weapon) = spec.weapon else { return };
    if let Some(beam) = spec.beam {
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            let ends = [at + way * 0.5, over_board(at + way * weapon.range, layout)];
            canvas.ground.strip(&ends, beam.width, Pattern::Solid, fill.with_alpha(0.28));
        }
        return;
    }
    canvas.ground.stamp(at, weapon.range, Pattern::Disc(0.0), fill);
    canvas.ground.ring(at, weapon.range, 0.06, edge);
    if weapon.min_range > 0.0 {
        canvas.ground.stamp(
            at,
            weapon.min_range,
            Pattern::Disc(0.0),
            Color::BLACK.with_alpha(0.25),
        );
        canvas.ground.ring(at, weapon.min_range, 0.04, edge);
    }
}

fn selection(mut canvas: ResMut<Canvas>, stage: Res<Stage>, hand: Res<Hand>) {
    let game = stage.game();
    let layout = game.layout();
    if let Some(cell) = hand.hover.filter(|_| hand.tool.is_none()) {
        canvas.ground.stamp(layout.node(cell), 0.55, Pattern::Frame, Color::WHITE.with_alpha(0.8));
    }
    match hand.selected {
        Some(Selection::Tower(cell)) => {
            let Some(tower) = game.tower_at(cell) else { return };
            draw_reach(&mut canvas, layout, cell, tower.spec(&game.setup().catalog));
            canvas.ground.stamp(layout.node(cell), 0.66, Pattern::Frame, Color::WHITE);
        }
        Some(Selection::Enemy(id)) => {
            let Some(view) = game.enemy(id) else { return };
            let foot = layout.world(view.stride.point());
            let mut points = vec![foot];
            points.extend(nodes(&game.path_of(&view).unwrap_or_default(), layout));
            canvas.ground.strip(&rounded(&points), 0.24, Pattern::Dashes(0.8), Color::WHITE);
            canvas.ground.ring(foot, 0.48, 0.08, Color::WHITE);
        }
        Some(Selection::Fixture(cell)) => {
            for &cell in game.board().fixture_at(cell).iter().flat_map(|it| &it.footprint) {
                canvas.ground.stamp(layout.node(cell), 0.55, Pattern::Frame, Color::WHITE);
            }
        }
        None => {}
    }
}

/// The air lanes and hops of the enemies that are on the board or come with the next wave.
#[derive(Resource, Default)]
struct Ahead {
    lanes: Vec<Vec<Cell>>,
    hops: Vec<Hop>,
    /// The second of play that they were found for.
    of: Option<u64>,
}

fn look_ahead(mut ahead: ResMut<Ahead>, stage: Res<Stage>) {
    let game = stage.game();
    let now = Some(game.ledger().tick.seconds() as u64);
    if ahead.of != now {
        let lanes =
            if expects(game, |spec| spec.flies) { game.board().air_lanes() } else { Vec::new() };
        let hops = if expects(game, |spec| spec.vaults) { game.hops() } else { Vec::new() };
        *ahead = Ahead { lanes, hops, of: now };
    }
}

fn expects(game: &Game, wanted: fn(&EnemySpec) -> bool) -> bool {
    let (setup, called) = (game.setup(), game.waves().called());
    let waves =
        (called - u32::from(!game.waves().is_calm())..=called).filter_map(|wave| setup.wave(wave));
    let listed = waves.flat_map(|wave| wave.groups).map(|group| group.enemy);
    let present = game.enemies().into_iter().map(|view| view.enemy.kind);
    listed.chain(present).any(|kind| wanted(&setup.catalog[kind]))
}

fn draw_ahead(mut canvas: ResMut<Canvas>, ahead: Res<Ahead>, stage: Res<Stage>) {
    let layout = stage.game().layout();
    for &[from, to] in ahead.lanes.iter().flat_map(|lane| lane.array_windows()) {
        let [from, to] = [from, to].map(|cell| layout.node(cell));
        canvas.ground.strip(&[from, to], 0.08, Pattern::Solid, Color::BLACK.with_alpha(0.15));
        let lift = Vec3::Y * FLYING_HEIGHT;
        canvas.air.line(
            from + lift,
            to + lift,
            0.13,
            Pattern::Dashes(0.0),
            hue::AIR.with_alpha(0.85),
        );
    }
    for hop in &ahead.hops {
        let [from, to] = [hop.from, hop.to].map(|cell| layout.node(cell));
        let arc = |n: u8| {
            from.lerp(to, f32::from(n) / 10.0).with_y(1.4 * (f32::from(n) * PI / 10.0).sin())
        };
        (0..10).for_each(|n| canvas.air.line(arc(n), arc(n + 1), 0.17, Pattern::Glow, hue::HOP));
        canvas.ground.ring(to, 0.34, 0.1, hue::HOP);
    }
}

/// A price on each boulder, and stripes where a gate closes, with a sign if it is about to move.
fn fixtures(mut canvas: ResMut<Canvas>, stage: Res<Stage>) {
    let game = stage.game();
    for fixture in game.board().fixtures() {
        let at = game.layout().world(fixture.obstacle.at.into());
        if let Some(price) = fixture.price(game.setup()) {
            canvas.air.label(at.with_y(1.1), &price.to_string(), 0.55, hue::GOLD);
        }
        let Some(closes) = fixture.closed_in(game.waves().called()) else { continue };
        for &cell in &fixture.footprint {
            let node = game.layout().node(cell);
            canvas.ground.stamp(node, 0.5, Pattern::Hatch, Color::BLACK.with_alpha(0.3));
        }
        if closes != fixture.blocking && game.setup().wave_count() != Some(game.waves().called()) {
            canvas.air.label(at.with_y(1.3), if closes { "✕" } else { "▼" }, 0.7, Color::WHITE);
        }
    }
}

/// Bobbing arrows over the cells that the tutorial, the coach or a hint speaks of.
fn pointers(
    mut canvas: ResMut<Canvas>,
    stage: Res<Stage>,
    lesson: Option<Res<Lesson>>,
    advisor: Res<Advisor>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let advised = match &advisor.edit {
        Some(Edit::Build(_, cells)) => &cells[..],
        Some(Edit::Sell(cell)) => std::slice::from_ref(cell),
        None => &[],
    };
    let bob = if settings.reduced_motion { 0.0 } else { (time.elapsed_secs() * 5.0).sin() };
    for &cell in lesson.iter().flat_map(|lesson| &lesson.cells).chain(advised) {
        let at = stage.game().layout().node(cell);
        canvas.ground.stamp(at, 0.6 + 0.04 * bob, Pattern::Frame, Color::WHITE);
        canvas.air.write(at.with_y(1.15 + 0.12 * bob), "▼", 0.8, Color::WHITE);
    }
}
