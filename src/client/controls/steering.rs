//! Keys and the right stick move the camera for as long as they are held.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::Action;
use super::bindings::is_modified;
use crate::client::camera::Rig;
use crate::client::shell::{Frame, is_board_open};

pub(super) fn plugin(app: &mut App) {
    let steer = steer.run_if(is_board_open).run_if(not(is_modified));
    app.init_resource::<Tapped>()
        .add_systems(
            Update,
            (steer, |mut it: ResMut<Tapped>| it.0.clear()).chain().in_set(Frame::Play),
        )
        .add_observer(|action: On<Action>, mut tapped: ResMut<Tapped>| tapped.0.push(*action));
}

/// A tap that begins and ends within one slow frame still moves the camera.
#[derive(Resource, Default)]
struct Tapped(Vec<Action>);

fn steer(
    held: Single<&ActionState<Action>>,
    tapped: Res<Tapped>,
    time: Res<Time<Real>>,
    mut rig: ResMut<Rig>,
) {
    let down = |action| f32::from(held.pressed(&action) || tapped.0.contains(&action));
    let axis = |less, more| (down(more) - down(less)) * time.delta_secs().min(0.1);
    let pan =
        Vec2::new(axis(Action::PanLeft, Action::PanRight), axis(Action::PanUp, Action::PanDown));
    let (orbit, zoom) =
        (axis(Action::OrbitLeft, Action::OrbitRight), axis(Action::ZoomOut, Action::ZoomIn));
    if pan != Vec2::ZERO || orbit != 0.0 || zoom != 0.0 {
        rig.pan(pan * 0.7);
        rig.orbit(Vec2::X * orbit * 1.6);
        rig.zoom((zoom * 1.4).exp(), None);
    }
}
