//! Hands the engine its input one event at a time.
//!
//! Picking, the focus and the action map each look at a frame's input as a whole, so in a slow frame
//! "move, click, press 2, move, click" would build two of the second tower on the last cell. Here
//! the events wait in a queue, and `PreUpdate` runs once for each.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::app::MainScheduleOrder;
use bevy::diagnostic::FrameCount;
use bevy::ecs::message::MessageCursor;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::InputSystems;
use bevy::input::gamepad::{RawGamepadEvent, gamepad_event_processing_system};
use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput, keyboard_input_system};
use bevy::input::touch::{TouchPhase, touch_screen_input_system};
use bevy::input_focus::InputFocus;
use bevy::picking::PickingSystems;
use bevy::picking::input::{
    PointerInputSettings, deactivate_touch_pointers, mouse_pick_events, touch_pick_events,
};
use bevy::prelude::*;
use bevy::text::EditableText;
use bevy::window::WindowEvent;

use super::bindings::STICK;
use super::layout::Keyboard;
use super::{Aim, Gesture};
use crate::client::kit::ButtonPressed;
use crate::client::shell::{Device, Dialogs, Screen};

const DOUBLE_CLICK: Duration = Duration::from_millis(350);

pub(super) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(PreUpdate, FurtherSteps);
    let feed = feed
        .in_set(InputSystems)
        .before(keyboard_input_system)
        .before(touch_screen_input_system)
        .before(gamepad_event_processing_system);
    let pick = (mouse_pick_events, touch_pick_events).before(PickingSystems::ProcessInput);
    // Picking's own input systems run once a frame. These copies run in each step.
    app.insert_resource(PointerInputSettings { is_touch_enabled: false, is_mouse_enabled: false })
        .init_resource::<InputQueue>()
        .add_systems(
            PreUpdate,
            ((feed, pick).chain(), deactivate_touch_pointers.after(PickingSystems::Last)),
        )
        .add_systems(FurtherSteps, take_further_steps)
        .add_observer(|_: On<ButtonPressed>, mut steps: ResMut<InputQueue>| {
            steps.was_pressed = true
        });
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FurtherSteps;

enum Input {
    Window(WindowEvent),
    Gamepad(RawGamepadEvent),
}

#[derive(Resource, Default)]
struct InputQueue {
    queue: VecDeque<Input>,
    window_events: MessageCursor<WindowEvent>,
    gamepad_events: MessageCursor<RawGamepadEvent>,
    keyboard: Keyboard,
    pointer_at: Vec2,
    /// Whether a button has been pressed in this frame.
    was_pressed: bool,
    /// Where, when and in which frame a button last brought up another screen or dialog.
    turned: Option<(Vec2, Duration, u32)>,
}

impl Input {
    /// Whether it only says where something is now, so that a run of them can be one step.
    fn is_motion(&self) -> bool {
        match self {
            Self::Window(WindowEvent::TouchInput(touch)) => touch.phase == TouchPhase::Moved,
            Self::Window(event) => matches!(
                event,
                WindowEvent::CursorMoved(_)
                    | WindowEvent::MouseMotion(_)
                    | WindowEvent::MouseWheel(_)
            ),
            Self::Gamepad(event) => {
                matches!(event, RawGamepadEvent::Axis(it) if it.value.abs() < STICK)
            }
        }
    }
}

fn take_further_steps(world: &mut World) {
    loop {
        let turns = world.resource_ref::<Dialogs>().is_changed()
            || !matches!(world.resource(), NextState::<Screen>::Unchanged);
        let now = (world.resource::<Time<Real>>().elapsed(), world.resource::<FrameCount>().0);
        let mut steps = world.resource_mut::<InputQueue>();
        let was_pressed = std::mem::take(&mut steps.was_pressed);
        if was_pressed && turns {
            steps.turned = Some((steps.pointer_at, now.0, now.1));
        }
        // What follows a change of panels waits a frame, and so meets the new ones.
        if was_pressed || turns || steps.queue.is_empty() {
            return;
        }
        world.run_schedule(PreUpdate);
    }
}

/// Takes all new input from the engine, and gives back the next step's.
fn feed(world: &mut World) {
    world.resource_scope(|world, steps: Mut<InputQueue>| {
        let steps = steps.into_inner();
        steps.take_from(world);
        let motions = steps.queue.iter().take_while(|it| it.is_motion()).count();
        for _ in 0..motions.max(1) {
            let Some(input) = steps.queue.pop_front() else { break };
            note_device(world, &input);
            match input {
                Input::Window(event) if steps.is_second_click(world, &event) => {}
                Input::Window(event) => pass_on(world, event),
                Input::Gamepad(event) => drop(world.write_message(event)),
            }
        }
        steps.window_events.clear(world.resource());
        steps.gamepad_events.clear(world.resource());
    });
}

fn pass_on(world: &mut World, event: WindowEvent) {
    match event.clone() {
        WindowEvent::KeyboardInput(key) => drop(world.write_message(key)),
        WindowEvent::KeyboardFocusLost(lost) => drop(world.write_message(lost)),
        WindowEvent::TouchInput(touch) => drop(world.write_message(touch)),
        WindowEvent::Ime(text) => drop(world.write_message(text)),
        _ => {}
    }
    world.write_message(event);
}

impl InputQueue {
    fn take_from(&mut self, world: &mut World) {
        for event in self.window_events.read(world.resource()).cloned() {
            match event {
                WindowEvent::KeyboardInput(key) => {
                    let keys = self.keyboard.translate(key);
                    self.queue.extend(keys.into_iter().map(|key| Input::Window(key.into())));
                }
                event => self.queue.push_back(Input::Window(event)),
            }
        }
        self.queue.extend(self.gamepad_events.read(world.resource()).cloned().map(Input::Gamepad));
        world.resource_mut::<Messages<WindowEvent>>().clear();
        world.resource_mut::<Messages<RawGamepadEvent>>().clear();
        // The window sends these twice: among its events, and by themselves.
        world.resource_mut::<Messages<KeyboardInput>>().clear();
        world.resource_mut::<Messages<KeyboardFocusLost>>().clear();
        world.resource_mut::<Messages<TouchInput>>().clear();
        world.resource_mut::<Messages<Ime>>().clear();
    }

    /// Whether it is the second half of a double click whose first has brought up something else.
    fn is_second_click(&mut self, world: &World, event: &WindowEvent) -> bool {
        let is_press;
        (self.pointer_at, is_press) = match event {
            WindowEvent::CursorMoved(moved) => (moved.position, false),
            WindowEvent::MouseButtonInput(it) => {
                (self.pointer_at, it.state.is_pressed() && it.button == MouseButton::Left)
            }
            WindowEvent::TouchInput(it) => (it.position, it.phase == TouchPhase::Started),
            _ => return false,
        };
        let (now, frame) =
            (world.resource::<Time<Real>>().elapsed(), world.resource::<FrameCount>().0);
        self.turned.take_if(|(at, when, then)| {
            // A click made during a slow frame arrives in the next, however late that is.
            let is_late = now - *when > DOUBLE_CLICK && frame.wrapping_sub(*then) > 1;
            is_late || at.distance(self.pointer_at) > world.resource::<Device>().slop()
        });
        is_press && self.turned.is_some()
    }
}

fn note_device(world: &mut World, input: &Input) {
    let before = *world.resource::<Device>();
    let device = match input {
        Input::Window(WindowEvent::CursorMoved(_) | WindowEvent::MouseButtonInput(_)) => {
            Device::Mouse
        }
        Input::Window(WindowEvent::TouchInput(_)) => Device::Touch,
        Input::Window(WindowEvent::KeyboardInput(_)) if before != Device::Mouse => Device::Keys,
        Input::Window(WindowEvent::CursorLeft(_)) if before == Device::Mouse => {
            world.trigger(Aim::at(Gesture::Move, default()));
            Device::Keys
        }
        Input::Gamepad(RawGamepadEvent::Button(it)) if it.value > STICK => Device::Gamepad,
        Input::Gamepad(RawGamepadEvent::Axis(it)) if it.value.abs() > STICK => Device::Gamepad,
        _ => return,
    };
    world.resource_mut::<Device>().set_if_neq(device);
    // A pointer needs no focus, except in a field that is being typed in.
    let focused =
        world.resource::<InputFocus>().get().filter(|&it| world.get::<EditableText>(it).is_none());
    if focused.is_some() && matches!(device, Device::Mouse | Device::Touch) {
        world.resource_mut::<InputFocus>().clear();
    }
}
