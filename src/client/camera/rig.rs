//! Where the camera is.

use std::f32::consts::{PI, TAU};

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;

use crate::client::shell::{Frame, Screen, Settings};
use crate::client::stage::{NewBoard, ShownLevel};
use crate::sim::TERRACE_HEIGHT;

pub const FIELD_OF_VIEW: f32 = 26.0 * PI / 180.0;
const HOME_PITCH: f32 = 50.0 * PI / 180.0;
const NEAREST: f32 = 9.0;
/// The rim of the slab beyond the cells.
const RIM: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    let systems = (frame, place.run_if(resource_changed::<Rig>)).chain();
    app.init_resource::<Rig>()
        .add_systems(Startup, spawn)
        .add_systems(Update, systems.run_if(resource_exists::<ShownLevel>).in_set(Frame::Camera))
        .add_observer(|_: On<NewBoard>, mut rig: ResMut<Rig>| rig.frame_board());
}

/// Where the camera is: the view that frames the board, and how the player has moved from it.
#[derive(Resource, Clone, Default, PartialEq, Reflect)]
#[reflect(Resource)]
pub struct Rig {
    home: Home,
    moved: Moved,
}

#[derive(Clone, Copy, Default, PartialEq, Reflect)]
struct Home {
    focus: Vec3,
    distance: f32,
    half_board: Vec3,
    /// The window's height in physical pixels.
    height: f32,
}

#[derive(Clone, Copy, Default, PartialEq, Reflect)]
struct Moved {
    pan: Vec3,
    yaw: f32,
    pitch: f32,
    /// The logarithm of how much nearer than home it is.
    zoom: f32,
}

impl Rig {
    pub fn frame_board(&mut self) {
        self.moved = default();
    }

    pub fn is_home(&self) -> bool {
        self.moved == default()
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.moved.yaw, -(HOME_PITCH + self.moved.pitch), 0.0)
    }

    pub fn right(&self) -> Vec3 {
        self.rotation() * Vec3::X
    }

    pub fn eye(&self) -> Transform {
        let at = self.focus() + self.rotation() * Vec3::Z * self.distance();
        Transform::from_translation(at).with_rotation(self.rotation())
    }

    /// That of a circle around the whole slab.
    pub fn board_radius(&self) -> f32 {
        self.home.half_board.length() + 2.0 * RIM
    }

    /// A distance from the eye that is beyond all of the board.
    pub fn far(&self) -> f32 {
        self.distance() + 3.0 * self.board_radius() + 10.0
    }

    pub fn distance(&self) -> f32 {
        self.home.distance / self.moved.zoom.exp()
    }

    fn focus(&self) -> Vec3 {
        Quat::from_rotation_y(self.moved.yaw) * self.home.focus + self.moved.pan
    }

    /// How many physical pixels a cell spans in the middle of the view.
    pub fn pixels_per_cell(&self) -> f32 {
        self.home.height / (2.0 * self.distance() * (FIELD_OF_VIEW / 2.0).tan())
    }

    /// The direction on the ground that looks like `way` on the screen, where y is down.
    pub fn along_ground(&self, way: Vec2) -> Vec3 {
        Quat::from_rotation_y(self.moved.yaw) * Vec3::new(way.x, 0.0, way.y)
    }

    pub fn shift(&mut self, by: Vec3) {
        let reach = self.home.half_board + RIM;
        self.moved.pan = (self.moved.pan + by.with_y(0.0)).clamp(-reach, reach);
    }

    /// Pans by a share of the view.
    pub fn pan(&mut self, by: Vec2) {
        self.shift(self.along_ground(by) * self.distance() * 0.6);
    }

    pub fn look_at(&mut self, at: Vec3) {
        self.shift(at - self.focus());
    }

    /// Turns about the board by `by.x` and tilts by `by.y`, in radians.
    pub fn orbit(&mut self, by: Vec2) {
        self.moved.yaw = (self.moved.yaw + by.x) % TAU;
        self.moved.pitch = (self.moved.pitch + by.y).clamp(-0.45, 0.66);
    }

    /// Moves nearer by a factor, keeping a place on the ground where it is on the screen.
    pub fn zoom(&mut self, factor: f32, about: Option<Vec3>) {
        let (before, nearest) = (self.distance(), (self.home.distance / NEAREST).ln().max(0.0));
        self.moved.zoom = (self.moved.zoom + factor.ln()).clamp(-0.4, nearest);
        if let Some(about) = about {
            self.shift((about - self.focus()) * (1.0 - self.distance() / before));
        }
    }
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Name::new("Camera"),
        Camera3d::default(),
        UiPickingCamera,
        Projection::Perspective(PerspectiveProjection { fov: FIELD_OF_VIEW, ..default() }),
        // The art is painted in the colours that it is meant to show.
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
    ));
}

/// Finds the view that shows the whole board as large as it fits between the panels.
fn frame(
    mut rig: ResMut<Rig>,
    window: Single<&Window>,
    shown: Res<ShownLevel>,
    (screen, scale): (Res<State<Screen>>, Res<UiScale>),
    (settings, time): (Res<Settings>, Res<Time<Real>>),
) {
    let size = window.size().max(Vec2::ONE);
    let [top_left, bottom_right] = screen.margins(size / scale.0).map(|it| it * scale.0);
    // The tangents of the free part of the view: x to the right, y up.
    let tangent = |at: Vec2| (at - size / 2.0) / size.y * 2.0 * (FIELD_OF_VIEW / 2.0).tan();
    let (a, b) =
        (tangent(top_left.min(size * 0.45)), tangent((size - bottom_right).max(size * 0.55)));
    let (low, high) = (Vec2::new(a.x, -b.y), Vec2::new(b.x, -a.y));

    let half = shown.layout().extent() / 2.0;
    let half_board = Vec3::new(half.x, 0.0, half.y);
    let rotation = Quat::from_rotation_x(-HOME_PITCH);
    let top = if shown.relief.is_flat() { 0.7 } else { 0.7 + 2.0 * TERRACE_HEIGHT };
    let corners = [(-1.0, -1.0, top), (1.0, -1.0, top), (-1.0, 1.0, -0.9), (1.0, 1.0, -0.9)]
        .map(|(x, z, y)| Vec3::new(x * (half.x + RIM), y, z * (half.y + RIM)))
        .map(|corner| rotation.inverse() * corner);
    let most = corners.iter().map(|it| it.xy() + high * it.z).fold(Vec2::MIN, Vec2::max);
    let least = corners.iter().map(|it| it.xy() + low * it.z).fold(Vec2::MAX, Vec2::min);
    let back = ((most - least) / (high - low)).max_element();
    let eye = rotation * (most - high * back).midpoint(least - low * back).extend(back);
    let distance = eye.y / HOME_PITCH.sin();
    let focus = eye + rotation * Vec3::NEG_Z * distance;

    let home = Home { focus, distance, half_board, height: window.physical_height() as f32 };
    let mut next = Rig { home, moved: rig.moved };
    if !screen.has_board() {
        let sway = if settings.reduced_motion { 0.0 } else { (time.elapsed_secs() * 0.1).sin() };
        next.moved = Moved { yaw: -0.2 + 0.12 * sway, pitch: -0.1, ..default() };
    } else if screen.is_changed() {
        next.frame_board();
    }
    rig.set_if_neq(next);
}

fn place(rig: Res<Rig>, camera: Single<(&mut Transform, &mut Projection), With<Camera>>) {
    let (mut eye, mut projection) = camera.into_inner();
    *eye = rig.eye();
    if let Projection::Perspective(lens) = &mut *projection {
        (lens.near, lens.far) = (rig.distance() * 0.2, rig.far() * 1.1);
    }
}
