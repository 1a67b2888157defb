//! Working the panels with a mouse or a finger, through the engine's picking.

use std::time::Duration;

use bevy::input::mouse::MouseScrollUnit;
use bevy::input_focus::InputFocus;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;
use bevy::text::{EditableText, TextEdit};

use super::focus::scroll;
use crate::client::shell::{Callback, Device, Frame, platform};

/// A finger that rests this long asks for a tip, and presses nothing.
const LONG_PRESS: Duration = Duration::from_millis(450);
const PIXELS_PER_LINE: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    // Only what is painted keeps clicks from the board.
    app.insert_resource(UiPickingSettings { require_markers: true })
        .init_resource::<Finger>()
        .add_systems(Update, time_finger.in_set(Frame::Think))
        .add_observer(touch)
        .add_observer(drag)
        .add_observer(click)
        .add_observer(turn_wheel);
}

#[derive(Component)]
pub struct Pressable {
    pub label: String,
    pub(super) on_press: Callback,
}

/// Some button was pressed.
#[derive(Event)]
pub struct ButtonPressed;

/// What a finger has done since it last came down.
#[derive(Resource, Default)]
pub(super) struct Finger {
    on: Option<Entity>,
    is_down: bool,
    rested: Duration,
    dragged: bool,
}

impl Finger {
    fn is_long_press(&self) -> bool {
        self.rested >= LONG_PRESS
    }

    /// Keeps a rest from counting as a long press, on something that has no tip to show for it.
    pub fn forget_long_press(&mut self) {
        if self.is_long_press() {
            *self = Self { dragged: self.dragged, ..default() };
        }
    }
}

/// The node whose tip is wanted.
pub(super) fn pointed_at(world: &World) -> Option<Entity> {
    let finger = world.resource::<Finger>();
    match world.resource::<Device>() {
        Device::Mouse => {
            world.resource::<HoverMap>().get(&PointerId::Mouse)?.keys().next().copied()
        }
        Device::Touch => finger.on.filter(|_| finger.is_long_press()),
        Device::Keys | Device::Gamepad => world.resource::<InputFocus>().get(),
    }
}

pub(super) fn press(world: &mut World, node: Entity) {
    if let Some(on_press) = world.get::<Pressable>(node).map(|button| button.on_press.clone()) {
        world.trigger(ButtonPressed);
        on_press(world);
    }
}

/// How far a turn of the wheel goes, in logical pixels.
pub fn wheel_pixels(unit: MouseScrollUnit, by: f32, window: &Window) -> f32 {
    if unit == MouseScrollUnit::Line { by * PIXELS_PER_LINE } else { by / window.scale_factor() }
}

fn touch(mut press: On<Pointer<Press>>, mut finger: ResMut<Finger>) {
    press.propagate(false);
    *finger = Finger { on: Some(press.entity), is_down: press.pointer_id.is_touch(), ..default() };
}

fn time_finger(mut finger: ResMut<Finger>, touches: Res<Touches>, time: Res<Time<Real>>) {
    finger.is_down &= touches.iter().next().is_some() && !finger.dragged;
    if finger.is_down {
        // A tap that straddles one slow frame is still a tap.
        finger.rested += time.delta().min(LONG_PRESS / 4);
    }
}

fn drag(mut drag: On<Pointer<Drag>>, mut finger: ResMut<Finger>, mut commands: Commands) {
    drag.propagate(false);
    finger.dragged |= drag.pointer_id.is_touch() && drag.distance.length() > Device::Touch.slop();
    if finger.dragged {
        commands.run_system_cached_with(scroll, (drag.entity, -drag.delta.y));
    }
}

fn click(
    mut click: On<Pointer<Click>>,
    finger: Res<Finger>,
    mut fields: Query<&mut EditableText>,
    mut commands: Commands,
) {
    click.propagate(false);
    let node = click.entity;
    if let Ok(mut field) = fields.get_mut(node) {
        // The browser's own prompt brings up a touch screen's keyboard.
        let typed =
            click.pointer_id.is_touch().then(|| platform::ask_for_text(&field.value().to_string()));
        let edits = typed.flatten().map(|it| [TextEdit::SelectAll, TextEdit::Insert(it.into())]);
        field.pending_edits.extend(edits.into_iter().flatten());
    } else if click.button == PointerButton::Primary && !finger.dragged && !finger.is_long_press() {
        commands.queue(move |world: &mut World| press(world, node));
    }
}

fn turn_wheel(mut turn: On<Pointer<Scroll>>, window: Single<&Window>, mut commands: Commands) {
    turn.propagate(false);
    commands
        .run_system_cached_with(scroll, (turn.entity, -wheel_pixels(turn.unit, turn.y, &window)));
}
