//! Mouse, keys and touch.
//!
//! The window's events are handled one at a time, in the order that they came, and each takes full
//! effect before the next. So a slow frame that holds a move, a press, a release and a key does what
//! four fast frames would, and a click goes either to a panel or to the board, never to both.

mod controls;
mod hand;
mod keyboard;
mod picking;
mod pointer;

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::window::WindowEvent;

pub use controls::{Control, key_name};
pub use hand::{Hand, Selection};
pub use picking::Picker;
pub use pointer::{Aim, Gesture, Pointer};

use super::screen::{Close, Go, Open};
use super::ui::Pressed;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>()
        .init_resource::<keyboard::Held>()
        .init_resource::<Outdated>()
        .add_observer(outdate::<Pressed>)
        .add_observer(outdate::<Open>)
        .add_observer(outdate::<Close>)
        .add_observer(outdate::<Go>)
        .add_observer(|aim: On<Aim>, mut it: ResMut<Pointer>| it.is_aiming = aim.cell.is_some())
        .add_plugins(hand::plugin)
        .add_systems(PreUpdate, (route_events, keyboard::steer_camera).chain().after(InputSystems));
}

/// The panels no longer match the game, and will not until this frame has been drawn.
#[derive(Resource, Default)]
struct Outdated(bool);

fn outdate<E: Event>(_: On<E>, mut outdated: ResMut<Outdated>) {
    outdated.0 = true;
}

fn route_events(
    world: &mut World,
    mut cursor: Local<MessageCursor<WindowEvent>>,
    mut queue: Local<VecDeque<WindowEvent>>,
) {
    queue.extend(cursor.read(world.resource()).cloned());
    world.resource_mut::<Outdated>().0 = false;
    // What follows a change of panels waits a frame, and so meets the new ones.
    while let Some(event) = queue.pop_front_if(|_| !world.resource::<Outdated>().0) {
        match event {
            WindowEvent::KeyboardInput(key) => keyboard::handle(world, &key),
            WindowEvent::KeyboardFocusLost(_) => world.insert_resource(keyboard::Held::default()),
            event => pointer::handle(world, &event),
        }
        world.flush();
    }
    pointer::refresh(world);
}
