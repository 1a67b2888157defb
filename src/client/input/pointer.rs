//! The mouse and fingers: each press belongs to a panel, the board or the camera until it ends.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::{Hand, Picker};
use crate::client::editor::{self, Editor};
use crate::client::screen::{Close, Dialog, Dialogs, Go, Open, Screen};
use crate::client::ui::{self, Focus, Hit};
use crate::client::view::Rig;
use crate::nav::Cell;
use crate::sim::{EnemyId, centre};

/// A press that moves no further than this, in logical pixels, is a click.
const CLICK_SLOP: f32 = 7.0;
const PIXELS_PER_LINE: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Move,
    Press,
    Release,
    /// The press became something else, such as a pinch.
    Abandon,
}

/// The pointer, or the keyboard's cell cursor, on the board.
#[derive(Event, Clone, Copy, Debug)]
pub struct Aim {
    pub gesture: Gesture,
    /// The point on the ground, which may be off the board.
    pub point: Option<Vec2>,
    /// The cell that is seen there: a tower's own, where one stands in front of the ground.
    pub cell: Option<Cell>,
    pub enemy: Option<EnemyId>,
    pub by_touch: bool,
}

impl Aim {
    pub fn at_cell(gesture: Gesture, cell: Cell) -> Self {
        Self { point: Some(centre(cell)), cell: Some(cell), ..Self::nowhere(gesture) }
    }

    fn nowhere(gesture: Gesture) -> Self {
        Self { gesture, point: None, cell: None, enemy: None, by_touch: false }
    }
}

/// What a press has hold of.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Panel(Hit),
    /// The board, with a tool that makes use of a drag.
    Board,
    /// The board with empty hands: a click selects, and a drag pans.
    Pan {
        selects: bool,
    },
    /// A drag orbits, and a click cancels.
    Orbit,
    Pinch,
    /// The board, through the Enter key.
    Cursor,
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// Where it is in the window, in logical pixels, unless the keyboard has taken over.
    pub at: Option<Vec2>,
    /// The cell that it was last on, where the cell cursor starts.
    pub cell: Option<Cell>,
    /// The panel or button under it.
    pub over: Option<Hit>,
    /// Whether it is on that cell now.
    pub is_aiming: bool,
    last_place: Vec2,
    grip: Option<Grip>,
    pressed_at: Vec2,
    dragged: bool,
    fingers: Vec<(u64, Vec2)>,
    by_touch: bool,
}

impl Pointer {
    pub(super) fn put_cursor(&mut self, cell: Cell) {
        (self.at, self.over, self.cell) = (None, None, Some(cell));
    }

    pub(super) fn press_cursor(&mut self) {
        self.grip = Some(Grip::Cursor);
    }

    pub(super) fn take_cursor_press(&mut self) -> bool {
        self.grip.take_if(|grip| *grip == Grip::Cursor).is_some()
    }
}

pub fn is_board_open(world: &World) -> bool {
    matches!(**world.resource::<State<Screen>>(), Screen::Play | Screen::Editor)
        && world.resource::<Dialogs>().is_empty()
}

pub fn handle(world: &mut World, event: &WindowEvent) {
    match event {
        WindowEvent::CursorMoved(moved) => {
            world.resource_mut::<Pointer>().by_touch = false;
            move_to(world, moved.position);
        }
        WindowEvent::CursorLeft(_) => {
            let mut pointer = world.resource_mut::<Pointer>();
            if pointer.grip.is_none() && !pointer.by_touch {
                (pointer.at, pointer.over) = (None, None);
                world.trigger(Aim::nowhere(Gesture::Move));
            }
        }
        WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
            press(world, input.button);
        }
        WindowEvent::MouseButtonInput(_) => release(world),
        WindowEvent::MouseWheel(wheel) => turn_wheel(world, wheel),
        WindowEvent::PinchGesture(pinch) => zoom(world, pinch.0.exp()),
        WindowEvent::TouchInput(touch) => feel(world, touch),
        _ => {}
    }
}

/// Aims again from where the mouse rests, since the board and the panels move under it.
pub fn refresh(world: &mut World) {
    let pointer = world.resource::<Pointer>();
    if let Some(at) = pointer.at.filter(|_| !pointer.by_touch) {
        move_to(world, at);
    }
}

fn aim(world: &mut World, gesture: Gesture) {
    fn pick(In(gesture): In<Gesture>, picker: Picker, mut pointer: ResMut<Pointer>) -> Aim {
        let aim = picker.aim(gesture, pointer.last_place, pointer.by_touch);
        pointer.cell = aim.cell.or(pointer.cell);
        aim
    }
    if let Ok(aim) = world.run_system_cached_with(pick, gesture) {
        world.trigger(aim);
    }
}

fn ground_under(world: &mut World, at: Vec2) -> Option<Vec3> {
    world.run_system_cached_with(|In(at): In<Vec2>, picker: Picker| picker.ground(at), at).ok()?
}

fn move_to(world: &mut World, at: Vec2) {
    let (over, open) = (ui::hit(world, at), is_board_open(world));
    let mut pointer = world.resource_mut::<Pointer>();
    let from = std::mem::replace(&mut pointer.last_place, at);
    (pointer.at, pointer.over) = (Some(at), over);
    pointer.dragged |= at.distance(pointer.pressed_at) > CLICK_SLOP;
    let (grip, dragged, by_touch) = (pointer.grip, pointer.dragged, pointer.by_touch);
    if from != at {
        world.resource_mut::<Focus>().0 = None;
    }
    match grip {
        Some(Grip::Pan { .. }) if dragged => slide(world, from, at),
        Some(Grip::Orbit) if dragged && from != at => {
            world.resource_mut::<Rig>().orbit((at - from) * Vec2::new(-0.006, 0.004));
        }
        Some(Grip::Panel(hit)) if dragged && by_touch => ui::scroll(world, hit, from.y - at.y),
        Some(Grip::Board) => aim(world, Gesture::Move),
        None if open && over.is_none() && !by_touch => aim(world, Gesture::Move),
        None if !by_touch => world.trigger(Aim::nowhere(Gesture::Move)),
        _ => {}
    }
}

/// Pans so that the ground under one place in the window comes to lie under another.
fn slide(world: &mut World, from: Vec2, to: Vec2) {
    if from != to
        && let (Some(from), Some(to)) = (ground_under(world, from), ground_under(world, to))
    {
        world.resource_mut::<Rig>().shift(from - to);
    }
}

fn press(world: &mut World, button: MouseButton) {
    if world.resource::<Pointer>().grip.is_some() {
        // A second button during a drag calls the drag off.
        world.resource_mut::<Pointer>().grip = None;
        return world.trigger(Aim::nowhere(Gesture::Abandon));
    }
    let (at, open) = (world.resource::<Pointer>().last_place, is_board_open(world));
    let has_tool = match **world.resource::<State<Screen>>() {
        Screen::Editor => true,
        _ => world.resource::<Hand>().tool.is_some(),
    };
    let grip = match (button, ui::hit(world, at)) {
        (MouseButton::Right, _) => Some(Grip::Orbit),
        (MouseButton::Left, Some(hit)) => Some(Grip::Panel(hit)),
        (MouseButton::Left, None) if open && has_tool => Some(Grip::Board),
        (MouseButton::Left, None) if open => Some(Grip::Pan { selects: true }),
        (MouseButton::Middle, _) if open => Some(Grip::Pan { selects: false }),
        _ => None,
    };
    let mut pointer = world.resource_mut::<Pointer>();
    (pointer.grip, pointer.pressed_at, pointer.dragged) = (grip, at, false);
    if grip == Some(Grip::Board) {
        aim(world, Gesture::Press);
    }
}

fn release(world: &mut World) {
    let mut pointer = world.resource_mut::<Pointer>();
    let (at, dragged, by_touch) = (pointer.last_place, pointer.dragged, pointer.by_touch);
    match pointer.grip.take() {
        Some(Grip::Panel(hit)) if !(dragged && by_touch) && ui::hit(world, at) == Some(hit) => {
            ui::press(world, hit.0);
        }
        Some(Grip::Board) => aim(world, Gesture::Release),
        Some(Grip::Pan { selects: true }) if !dragged => {
            aim(world, Gesture::Press);
            aim(world, Gesture::Release);
        }
        Some(Grip::Orbit) if !dragged => back_out(world, false),
        _ => {}
    }
}

/// Esc and right-click: close a dialog, put down what is in hand, or go back a screen.
pub fn back_out(world: &mut World, may_open_menu: bool) {
    if !world.resource::<Dialogs>().is_empty() {
        return world.trigger(Close);
    }
    match **world.resource::<State<Screen>>() {
        Screen::Title => {}
        Screen::Levels | Screen::Library => world.trigger(Go(Screen::Title)),
        Screen::Editor => {
            let editor = world.get_resource_mut::<Editor>();
            if editor.is_some_and(|mut editor| !editor.put_down()) && may_open_menu {
                editor::leave(world);
            }
        }
        Screen::Play => {
            if !world.resource_mut::<Hand>().put_down() && may_open_menu {
                world.trigger(Open(Dialog::Menu));
            }
        }
    }
}

fn turn_wheel(world: &mut World, wheel: &MouseWheel) {
    let pixels = wheel.y * if wheel.unit == MouseScrollUnit::Line { PIXELS_PER_LINE } else { 1.0 };
    match world.resource::<Pointer>().over {
        Some(hit) => ui::scroll(world, hit, -pixels),
        None => zoom(world, (pixels.clamp(-200.0, 200.0) * 0.0022).exp()),
    }
}

fn zoom(world: &mut World, factor: f32) {
    if is_board_open(world) {
        let towards = ground_under(world, world.resource::<Pointer>().last_place);
        world.resource_mut::<Rig>().zoom(factor, towards);
    }
}

/// One finger is the left button. Two pan and pinch.
fn feel(world: &mut World, touch: &TouchInput) {
    let mut pointer = world.resource_mut::<Pointer>();
    let before = pointer.fingers.clone();
    pointer.by_touch = true;
    pointer.fingers.retain(|&(id, _)| id != touch.id);
    if matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved) {
        pointer.fingers.push((touch.id, touch.position));
    }
    let (after, pinching) = (pointer.fingers.clone(), pointer.grip == Some(Grip::Pinch));
    match (touch.phase, &before[..], &after[..]) {
        (TouchPhase::Started, [], _) => {
            move_to(world, touch.position);
            press(world, MouseButton::Left);
        }
        (TouchPhase::Started | TouchPhase::Canceled, ..) => {
            pointer.grip = (!after.is_empty()).then_some(Grip::Pinch);
            world.trigger(Aim::nowhere(Gesture::Abandon));
        }
        (TouchPhase::Moved, [(_, a), (_, b)], [(_, c), (_, d)]) => {
            pointer.last_place = c.midpoint(*d);
            if is_board_open(world) {
                slide(world, a.midpoint(*b), c.midpoint(*d));
            }
            zoom(world, c.distance(*d).max(1.0) / a.distance(*b).max(1.0));
        }
        (TouchPhase::Moved, ..) if !pinching => move_to(world, touch.position),
        (TouchPhase::Ended, _, []) => release(world),
        _ => {}
    }
}
