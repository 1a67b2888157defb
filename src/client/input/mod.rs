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

use bevy::ecs::message::MessageCursor;
use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::window::WindowEvent;

pub use controls::{Control, key_name};
pub use hand::{Hand, Selection};
pub use picking::Picker;
pub use pointer::{Aim, Gesture, Pointer};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>()
        .init_resource::<keyboard::Held>()
        .add_plugins(hand::plugin)
        .add_systems(PreUpdate, (route_events, keyboard::steer_camera).chain().after(InputSystems));
}

fn route_events(world: &mut World, mut cursor: Local<MessageCursor<WindowEvent>>) {
    let events: Vec<WindowEvent> = cursor.read(world.resource()).cloned().collect();
    for event in events {
        match event {
            WindowEvent::KeyboardInput(key) => keyboard::handle(world, &key),
            WindowEvent::KeyboardFocusLost(_) => world.insert_resource(keyboard::Held::default()),
            event => pointer::handle(world, &event),
        }
        world.flush();
    }
    pointer::refresh(world);
}
