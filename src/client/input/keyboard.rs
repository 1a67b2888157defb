//! Keys: typing in a dialog, focus in menus, the cell cursor, and the bound controls.

use bevy::ecs::system::RunSystemOnce;
use bevy::input::ButtonState;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::pointer::{self, Aim, Gesture, Pointer};
use super::{Control, Picker};
use crate::client::screen::{Close, Dialog, Dialogs, Open, Screen};
use crate::client::settings::Settings;
use crate::client::ui::{self, Focus, Shift};
use crate::client::view::{Rig, Shown};
use crate::nav::Cell;

const LONGEST_NAME: usize = 60;

/// The keys that are down, as of the event being handled.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Held(ButtonInput<KeyCode>);

pub fn handle(world: &mut World, input: &KeyboardInput) {
    let (key, mut held) = (input.key_code, world.resource_mut::<Held>());
    let confirms = matches!(key, KeyCode::Enter | KeyCode::NumpadEnter);
    if input.state == ButtonState::Released {
        held.release(key);
        if confirms && world.resource_mut::<Pointer>().take_cursor_press() {
            aim_cursor(world, Gesture::Release);
        }
        return;
    }
    held.press(key);
    let backwards = held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    if !world.resource::<Dialogs>().is_empty() && type_in_dialog(world, input) {
        return;
    }
    let on_board = pointer::is_board_open(world);
    let focused = world.resource::<Focus>().0.is_some();
    match (key, arrow(key)) {
        (KeyCode::Tab, _) => ui::shift_focus(world, Shift::Along(if backwards { -1 } else { 1 })),
        (_, Some(way)) if on_board => move_cursor(world, Some(way)),
        (_, Some(way)) => ui::shift_focus(world, Shift::Towards(way)),
        _ if input.repeat => {}
        (KeyCode::Escape, _) if focused && on_board => world.resource_mut::<Focus>().0 = None,
        (KeyCode::Escape, _) => pointer::back_out(world, true),
        (KeyCode::PageUp, _) => ui::scroll_page(world, -1.0),
        (KeyCode::PageDown, _) => ui::scroll_page(world, 1.0),
        // Nothing is built on a cell that the player is not being shown.
        _ if confirms && on_board && !focused && !world.resource::<Pointer>().is_aiming => {
            move_cursor(world, None);
        }
        _ if confirms && on_board && !focused => {
            world.resource_mut::<Pointer>().press_cursor();
            aim_cursor(world, Gesture::Press);
        }
        _ if confirms || (key == KeyCode::Space && !on_board) => ui::press_focused(world),
        _ => match world.resource::<Settings>().control(key) {
            Some(Control::Help) if world.resource::<Dialogs>().is_empty() => {
                world.trigger(Open(Dialog::Help));
            }
            Some(control) if on_board => world.trigger(control),
            _ => {}
        },
    }
}

/// The direction of an arrow key on the screen, with y down.
fn arrow(key: KeyCode) -> Option<Vec2> {
    match key {
        KeyCode::ArrowLeft => Some(Vec2::NEG_X),
        KeyCode::ArrowRight => Some(Vec2::X),
        KeyCode::ArrowUp => Some(Vec2::NEG_Y),
        KeyCode::ArrowDown => Some(Vec2::Y),
        _ => None,
    }
}

/// Gives the key to a dialog that waits for one, and says whether it was taken.
fn type_in_dialog(world: &mut World, input: &KeyboardInput) -> bool {
    let (key, focused) = (input.key_code, world.resource::<Focus>().0.is_some());
    let confirms = matches!(key, KeyCode::Enter | KeyCode::NumpadEnter);
    // These keep their meaning everywhere, so that no binding can lock the player out of a menu.
    let reserved =
        confirms || arrow(key).is_some() || matches!(key, KeyCode::Escape | KeyCode::Tab);
    match world.resource_mut::<Dialogs>().last_mut() {
        Some(&mut Dialog::Rebind(control)) if !reserved => {
            Settings::change(world, move |settings| settings.bind(control, key));
            world.trigger(Close);
        }
        Some(Dialog::Prompt { text, accept, .. }) if confirms && !focused => {
            let (text, accept) = (text.clone(), *accept);
            world.trigger(Close);
            accept(world, text);
        }
        Some(Dialog::Prompt { text, .. }) if key == KeyCode::Backspace => drop(text.pop()),
        Some(Dialog::Prompt { text, .. }) if !reserved => {
            let room = LONGEST_NAME.saturating_sub(text.chars().count());
            let typed = input.text.iter().flat_map(|typed| typed.chars());
            text.extend(typed.filter(|letter| !letter.is_control()).take(room));
        }
        _ => return false,
    }
    true
}

/// Moves the cell cursor the way that the arrow points on the screen, however the camera is turned.
fn move_cursor(world: &mut World, way: Option<Vec2>) {
    let Some(size) = world.get_resource::<Shown>().map(|shown| shown.layout().0) else { return };
    let step = way.map_or(IVec2::ZERO, |way| {
        crate::sim::axis(world.resource::<Rig>().along_ground(way).xz()).as_ivec2()
    });
    let middle = Cell::new(size.width / 2, size.height / 2);
    let pointer = world.resource::<Pointer>();
    let cell = match pointer.cell.filter(|&cell| size.contains(cell)) {
        Some(cell) => {
            Some(cell.offset(step.x, step.y)).filter(|&to| size.contains(to)).unwrap_or(cell)
        }
        None => middle,
    };
    world.resource_mut::<Focus>().0 = None;
    world.resource_mut::<Pointer>().put_cursor(cell);
    aim_cursor(world, Gesture::Move);
    world.run_system_once_with(keep_in_view, cell).ok();
}

fn keep_in_view(In(cell): In<Cell>, picker: Picker, mut rig: ResMut<Rig>, shown: Res<Shown>) {
    let node = shown.layout().node(cell);
    if !picker.is_well_in_view(node) {
        rig.look_at(node);
    }
}

fn aim_cursor(world: &mut World, gesture: Gesture) {
    if let Some(cell) = world.resource::<Pointer>().cell {
        world.trigger(Aim::at_cell(gesture, cell));
    }
}

pub fn steer_camera(
    held: Res<Held>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    dialogs: Res<Dialogs>,
    time: Res<Time<Real>>,
    mut rig: ResMut<Rig>,
    mut tapped: Local<Vec<KeyCode>>,
    mut keys: MessageReader<KeyboardInput>,
) {
    // A tap that begins and ends within one slow frame still moves the camera.
    tapped.clear();
    tapped.extend(keys.read().filter(|key| key.state.is_pressed()).map(|key| key.key_code));
    if !matches!(**screen, Screen::Play | Screen::Editor) || !dialogs.is_empty() {
        return;
    }
    let down = |control| {
        let key = settings.key(control);
        f32::from(held.pressed(key) || tapped.contains(&key))
    };
    let axis = |less, more| (down(more) - down(less)) * time.delta_secs().min(0.1);
    let pan = Vec2::new(
        axis(Control::PanLeft, Control::PanRight),
        axis(Control::PanUp, Control::PanDown),
    );
    let (orbit, zoom) =
        (axis(Control::OrbitLeft, Control::OrbitRight), axis(Control::ZoomOut, Control::ZoomIn));
    if pan != Vec2::ZERO || orbit != 0.0 || zoom != 0.0 {
        rig.pan(pan * 0.7);
        rig.orbit(Vec2::X * orbit * 1.6);
        rig.zoom((zoom * 1.4).exp(), None);
    }
}
