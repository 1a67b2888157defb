//! The mouse and fingers on the board: a press builds, selects, or moves the camera until it ends.

use bevy::ecs::system::SystemParam;
use bevy::input::gestures::PinchGesture;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{PointerAction, PointerId, PointerInput};
use bevy::prelude::*;

use super::drag::Manner;
use super::navigation::go_back;
use super::{Aim, Back, Gesture, Hand};
use crate::client::camera::{Picker, Rig, Spot};
use crate::client::kit::wheel_pixels;
use crate::client::shell::{Device, Screen};
use crate::client::stage::Stage;

/// What a press is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The tool in hand, which makes use of a drag.
    Tool,
    /// A drag pans, and a click selects if it is by the left button.
    Pan {
        selects: bool,
    },
    /// A drag orbits, and a click goes back.
    Orbit,
    Pinch,
}

/// The press that is under way.
#[derive(Resource, Default)]
pub(super) struct Grip {
    purpose: Option<Purpose>,
    from: Vec2,
    dragged: bool,
    /// The pointers that are down on the board, and where.
    down: Vec<(PointerId, Vec2)>,
}

/// Where a pointer is on the board, unless a panel is in the way.
fn spot_under(hovers: &HoverMap, pointer: PointerId) -> Option<Spot> {
    hovers.get(&pointer)?.values().find_map(|hit| hit.extra_as().copied())
}

/// Aims from where the mouse rests in each frame, since the board and the panels move under it.
pub(super) fn hover(
    hovers: Res<HoverMap>,
    device: Res<Device>,
    grip: Res<Grip>,
    mut commands: Commands,
) {
    if *device == Device::Mouse && grip.purpose.is_none() {
        commands.trigger(Aim::at(
            Gesture::Move,
            spot_under(&hovers, PointerId::Mouse).unwrap_or_default(),
        ));
    }
}

#[derive(SystemParam)]
pub(super) struct Pointing<'w, 's> {
    grip: ResMut<'w, Grip>,
    rig: ResMut<'w, Rig>,
    picker: Picker<'w, 's>,
    device: Res<'w, Device>,
    commands: Commands<'w, 's>,
}

pub(super) fn follow(
    (mut inputs, mut pinches): (MessageReader<PointerInput>, MessageReader<PinchGesture>),
    mut pointing: Pointing,
    (hovers, window): (Res<HoverMap>, Single<&Window>),
    (hand, manner, stage): (Res<Hand>, Manner, Option<Res<Stage>>),
    screen: Res<State<Screen>>,
) {
    for &PointerInput { pointer_id, ref location, action } in inputs.read() {
        let (at, on_board) = (location.position, spot_under(&hovers, pointer_id).is_some());
        match action {
            PointerAction::Press(button) => {
                let cell = spot_under(&hovers, pointer_id).and_then(|spot| spot.cell);
                let tool = stage.as_ref().and_then(|stage| manner.tool(&hand, stage, cell));
                let has_tool = **screen == Screen::Editor || tool.is_some();
                let purpose = match button {
                    PointerButton::Secondary => Some(Purpose::Orbit),
                    _ if !on_board => None,
                    PointerButton::Primary if has_tool => Some(Purpose::Tool),
                    _ => Some(Purpose::Pan { selects: button == PointerButton::Primary }),
                };
                pointing.press(pointer_id, at, purpose);
            }
            PointerAction::Move { .. } => pointing.move_to(pointer_id, at),
            PointerAction::Release(_) => pointing.release(pointer_id, at),
            PointerAction::Cancel => pointing.abandon(None),
            PointerAction::Scroll { unit, y, .. } if on_board => {
                pointing
                    .zoom((wheel_pixels(unit, y, &window).clamp(-200.0, 200.0) * 0.0022).exp(), at);
            }
            PointerAction::Scroll { .. } => {}
        }
    }
    for pinch in pinches.read().filter(|_| spot_under(&hovers, PointerId::Mouse).is_some()) {
        pointing.zoom(pinch.0.exp(), window.cursor_position().unwrap_or_default());
    }
}

impl Pointing<'_, '_> {
    fn aim(&mut self, gesture: Gesture, at: Vec2) {
        let enemy = (gesture == Gesture::Press).then(|| self.picker.enemy(at)).flatten();
        self.commands.trigger(Aim { gesture, spot: self.picker.spot(at), enemy });
    }

    fn press(&mut self, pointer: PointerId, at: Vec2, purpose: Option<Purpose>) {
        if self.grip.purpose.is_some() {
            // A second finger makes a pinch of a drag, and a second button calls it off.
            self.grip.down.push((pointer, at));
            return self.abandon(pointer.is_touch().then_some(Purpose::Pinch));
        }
        *self.grip = Grip { purpose, from: at, dragged: false, down: vec![(pointer, at)] };
        if purpose == Some(Purpose::Tool) {
            self.aim(Gesture::Press, at);
        }
    }

    fn abandon(&mut self, instead: Option<Purpose>) {
        self.grip.purpose = instead;
        self.commands.trigger(Aim::at(Gesture::Abandon, default()));
    }

    fn move_to(&mut self, pointer: PointerId, at: Vec2) {
        let grip = &mut *self.grip;
        let other = grip.down.iter().find(|it| it.0 != pointer).map(|it| it.1);
        let Some((_, last)) = grip.down.iter_mut().find(|it| it.0 == pointer) else { return };
        let from = std::mem::replace(last, at);
        grip.dragged |= at.distance(grip.from) > self.device.slop();
        match (grip.purpose, other) {
            (Some(Purpose::Pinch), Some(other)) => {
                self.slide(from.midpoint(other), at.midpoint(other));
                self.zoom(
                    at.distance(other).max(1.0) / from.distance(other).max(1.0),
                    at.midpoint(other),
                );
            }
            _ if !grip.dragged => {}
            (Some(Purpose::Tool), _) => self.aim(Gesture::Move, at),
            (Some(Purpose::Pan { .. }), _) => self.slide(from, at),
            (Some(Purpose::Orbit), _) => self.rig.orbit((at - from) * Vec2::new(-0.006, 0.004)),
            _ => {}
        }
    }

    fn release(&mut self, pointer: PointerId, at: Vec2) {
        let grip = &mut *self.grip;
        grip.down.retain(|it| it.0 != pointer);
        let (dragged, from, all_up) = (grip.dragged, grip.from, grip.down.is_empty());
        match grip.purpose.take_if(|_| all_up) {
            Some(Purpose::Tool) => self.aim(Gesture::Release, if dragged { at } else { from }),
            Some(Purpose::Pan { selects: true }) if !dragged => {
                self.aim(Gesture::Press, from);
                self.aim(Gesture::Release, from);
            }
            Some(Purpose::Orbit) if !dragged => {
                self.commands.run_system_cached_with(go_back, Back { may_leave: false })
            }
            _ => {}
        }
    }

    /// Pans so that the ground under one place in the window comes to lie under another.
    fn slide(&mut self, from: Vec2, to: Vec2) {
        if let Some((from, to)) = self.picker.ground(from).zip(self.picker.ground(to)) {
            self.rig.shift(from - to);
        }
    }

    fn zoom(&mut self, factor: f32, about: Vec2) {
        self.rig.zoom(factor, self.picker.ground(about));
    }
}
