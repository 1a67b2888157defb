//! Marks that point things out: the selection, air lanes, a vaulter's hop, gates, and advice.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::reach::draw_reach;
use super::routes::{nodes, rounded};
use super::{Canvas, Pattern, Raised, hue};
use crate::client::art;
use crate::client::controls::{Hand, Selection};
use crate::client::guide::{Advisor, Lesson, Preview};
use crate::client::shell::{Frame, Screen, Settings};
use crate::client::stage::{Edited, FLYING_HEIGHT, Stage};
use crate::level::EnemySpec;
use crate::nav::{Cell, Hop};
use crate::sim::{Edit, Game, centre};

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

fn selection(
    mut canvas: ResMut<Canvas>,
    stage: Res<Stage>,
    hand: Res<Hand>,
    preview: Res<Preview>,
) {
    let game = stage.game();
    let (catalog, layout) = (&game.setup().catalog, game.layout());
    if let Some(cell) = hand.hover.filter(|_| !hand.is_building()) {
        canvas.ground.stamp(layout.node(cell), 0.55, Pattern::Frame, Color::WHITE.with_alpha(0.8));
    }
    if let Some([a, b]) = hand.selection_box() {
        for cell in layout
            .cells_under(layout.node(a).min(layout.node(b)), layout.node(a).max(layout.node(b)))
        {
            canvas.ground.stamp(
                layout.node(cell),
                0.52,
                Pattern::Tile,
                Color::WHITE.with_alpha(0.4),
            );
        }
    }
    match hand.selected {
        Some(Selection::Towers(_)) => {
            let towers = hand.selected_towers(game);
            for tower in &towers {
                let (at, side) =
                    (layout.on_terrace(tower.centre(catalog)), catalog[tower.kind].side as f32);
                canvas.ground.stamp(at, 0.16 + side / 2.0, Pattern::Frame, Color::WHITE);
                if towers.len() > 1 {
                    let top =
                        at.raised(art::height(catalog[tower.kind].model, tower.grade()) + 0.2);
                    canvas.air.write(top, "▼", 0.45, Color::WHITE);
                }
            }
            // An upgrade that is pointed at shows its own reach.
            if let ([tower], None | Some((Edit::Sell(_), _))) = (&towers[..], &preview.shown) {
                game.stats_at(tower.at).inspect(|stats| draw_reach(&mut canvas, layout, stats));
            }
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
        // The lane rises and falls with the ground, as flyers do.
        let (from, to) = (centre(from), centre(to));
        let pieces = if layout.0.is_flat() { 1 } else { (from.distance(to) / 2.0).ceil() as u16 };
        let point = |piece: u16| layout.world(from.lerp(to, f32::from(piece) / f32::from(pieces)));
        for (from, to) in (0..pieces).map(|piece| (point(piece), point(piece + 1))) {
            canvas.ground.strip(&[from, to], 0.08, Pattern::Solid, Color::BLACK.with_alpha(0.15));
            let [from, to] = [from, to].map(|end| end.raised(FLYING_HEIGHT));
            canvas.air.line(from, to, 0.13, Pattern::Dashes(0.0), hue::AIR.with_alpha(0.85));
        }
    }
    for hop in &ahead.hops {
        let [from, to] = [hop.from, hop.to].map(|cell| layout.node(cell));
        let arc = |n: u8| {
            from.lerp(to, f32::from(n) / 10.0).raised(1.4 * (f32::from(n) * PI / 10.0).sin())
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
            canvas.air.label(at.raised(1.1), &price.to_string(), 0.55, hue::GOLD);
        }
        let Some(closes) = fixture.closed_in(game.waves().called()) else { continue };
        for &cell in &fixture.footprint {
            let node = game.layout().node(cell);
            canvas.ground.stamp(node, 0.5, Pattern::Hatch, Color::BLACK.with_alpha(0.3));
        }
        if closes != fixture.blocking && game.setup().wave_count() != Some(game.waves().called()) {
            canvas.air.label(at.raised(1.3), if closes { "✕" } else { "▼" }, 0.7, Color::WHITE);
        }
    }
}

/// Frames on the cells, and an arrow over the first, that the tutorial, the coach or a hint speaks of.
fn pointers(
    mut canvas: ResMut<Canvas>,
    stage: Res<Stage>,
    lesson: Option<Res<Lesson>>,
    advisor: Res<Advisor>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let advised = advisor.edit.iter().flat_map(Edit::cells);
    let bob = if settings.reduced_motion { 0.0 } else { (time.elapsed_secs() * 5.0).sin() };
    let marked = lesson.iter().flat_map(|lesson| &lesson.cells).filter(|_| advisor.words.is_none());
    for (place, &cell) in marked.chain(advised).enumerate() {
        let at = stage.game().layout().node(cell);
        canvas.ground.stamp(at, 0.6 + 0.04 * bob, Pattern::Frame, Color::WHITE);
        if place == 0 {
            canvas.air.write(at.raised(1.15 + 0.12 * bob), "▼", 0.8, Color::WHITE);
        }
    }
}
