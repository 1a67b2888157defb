//! Tells a script that drives the window what is on it and where: one line of JSON a frame.
//!
//! The window tests and the screenshot script aim their clicks with it and wait on it. It is
//! off unless `SWITCHBACK_PROBE` is set (in a browser, `?probe`).

use std::num::NonZeroU32;
use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::ecs::system::SystemParam;
use bevy::input_focus::InputFocus;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::time::TimeUpdateStrategy;
use serde_json::{Value, json};

use crate::client::controls::{Hand, Selection};
use crate::client::guide::Lesson;
use crate::client::kit::Pressable;
use crate::client::shell::{Frame, Screen, platform};
use crate::client::stage::{Clock, ShownLevel, Stage};
use crate::client::view::{Diorama, Ink};
use crate::sim::centre;

/// Set to a number of frames, it makes that many stand for a second however long they take to draw,
/// so that a slow renderer can film the game.
const RATE: &str = "SWITCHBACK_PROBE_RATE";

pub(super) fn plugin(app: &mut App) {
    if platform::is_probed() {
        app.insert_resource(Stopwatch { began: Instant::now(), marks: Vec::new() }).add_systems(
            Update,
            (
                (|mut watch: ResMut<Stopwatch>| watch.start()).before(Frame::Play),
                Stopwatch::mark.after(Frame::Play).before(Frame::Think),
                Stopwatch::mark.after(Frame::Flush),
            ),
        );
        app.add_systems(
            Last,
            report.pipe(|In(line): In<Value>| platform::publish(&line.to_string())),
        );
        if let Some(rate) = std::env::var(RATE).ok().and_then(|it| it.parse::<NonZeroU32>().ok()) {
            let frame = Duration::from_secs(1) / rate.get();
            app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        }
    }
}

/// Milliseconds into the frame's `Update` at which the game had ticked, and all was drawn.
#[derive(Resource)]
struct Stopwatch {
    began: Instant,
    marks: Vec<f32>,
}

impl Stopwatch {
    fn start(&mut self) {
        *self = Self { began: Instant::now(), marks: Vec::new() };
    }

    fn mark(mut watch: ResMut<Self>) {
        let passed = watch.began.elapsed().as_secs_f32() * 1000.0;
        watch.marks.push(passed);
    }
}

#[derive(SystemParam)]
struct Census<'w, 's> {
    entities: Query<'w, 's, Entity>,
    meshes: Res<'w, Assets<Mesh>>,
    images: Res<'w, Assets<Image>>,
    dioramas: Res<'w, Assets<Diorama>>,
    inks: Res<'w, Assets<Ink>>,
}

/// What the probe would tell of this frame.
pub fn observe(world: &mut World) -> Value {
    world.run_system_cached(report).unwrap_or_default()
}

fn report(
    frame: Res<FrameCount>,
    screen: Res<State<Screen>>,
    buttons: Query<(Entity, &Pressable, &ComputedNode, &UiGlobalTransform)>,
    texts: Query<(&Text, &ComputedNode, &UiGlobalTransform)>,
    camera: Single<(&Camera, &GlobalTransform)>,
    (shown, stage): (Option<Res<ShownLevel>>, Option<Res<Stage>>),
    (hand, clock, focus): (Res<Hand>, Res<Clock>, Res<InputFocus>),
    (watch, adapter): (Option<Res<Stopwatch>>, Option<Res<RenderAdapterInfo>>),
    (census, lesson): (Census, Option<Res<Lesson>>),
) -> Value {
    let place = |label: &str, node: &ComputedNode, at: &UiGlobalTransform| json!({"label": label, "at": at.translation, "size": node.size});
    let (camera, eye) = *camera;
    let game = stage.map(|stage| {
        let game = stage.game();
        let routes: Vec<_> = game.board().routes().into_iter().map(|route| route.cells).collect();
        let lead = game.enemies().into_iter().min_by_key(|view| view.enemy.id);
        json!({
            "ledger": game.ledger(), "wave": game.waves().called(), "calm": game.waves().is_calm(),
            "towers": game.towers().map(|tower| tower.at).collect::<Vec<_>>(),
            "enemies": game.enemies().len(), "routes": routes, "waiting": game.waiting_builds().len(),
            "lead": lead.and_then(|lead| game.path_of(&lead)),
        })
    });
    json!({
        "frame": frame.0,
        "screen": **screen,
        "window": camera.physical_viewport_size(),
        "buttons": buttons.iter().map(|(_, it, node, at)| place(&it.label, node, at)).collect::<Value>(),
        "texts": texts.iter().map(|(text, node, at)| place(text, node, at)).collect::<Value>(),
        "focus": focus.get().and_then(|it| buttons.get(it).ok()).map(|(_, it, ..)| &it.label),
        "clip_from_world": camera.clip_from_view() * eye.to_matrix().inverse(),
        "board": shown.as_ref().map(|shown| shown.layout().size()),
        "ground": shown.filter(|shown| !shown.relief.is_flat()).map(|shown| {
            shown.map.size().cells().map(|cell| shown.layout().world(centre(cell)).y).collect::<Vec<_>>()
        }),
        "lesson": lesson.as_deref(),
        "hover": hand.hover,
        "selected": match &hand.selected { Some(Selection::Towers(cells)) => &cells[..], _ => &[] },
        "paused": clock.paused,
        "speed": clock.speed.0,
        "game": game,
        "milliseconds": watch.map(|it| it.marks.clone()),
        "renderer": adapter.map(|it| it.name.clone()),
        "counts": {
            "entities": census.entities.count(), "meshes": census.meshes.len(),
            "images": census.images.len(), "materials": census.dioramas.len() + census.inks.len(),
        },
    })
}
