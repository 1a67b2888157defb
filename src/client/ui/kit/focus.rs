//! Which node is under a place or has the keyboard's focus, and pressing and scrolling it.

use bevy::prelude::*;
use bevy::ui::{CalculatedClip, UiStack};

use super::Ui;
use super::tree::{Pressable, Solid};

/// The button that Enter presses.
#[derive(Resource, Default)]
pub struct Focus(pub Option<Entity>);

/// A panel or button under the pointer.
#[derive(Clone, Copy, PartialEq)]
pub struct Hit(pub Entity);

/// Some button was pressed.
#[derive(Event)]
pub struct Pressed;

pub enum Shift {
    /// Forwards or backwards in reading order.
    Along(isize),
    /// To the nearest button in a direction on the screen.
    Towards(Vec2),
}

/// Where a node is, in interface units.
pub(super) fn bounds(node: EntityRef) -> Option<Rect> {
    let (laid, at) = (node.get::<ComputedNode>()?, node.get::<UiGlobalTransform>()?);
    let unit = laid.inverse_scale_factor;
    Some(Rect::from_center_size(at.translation * unit, laid.size * unit))
}

/// The frontmost solid node at a place given in logical pixels.
pub fn hit(world: &World, at: Vec2) -> Option<Hit> {
    let at = at / world.resource::<UiScale>().0;
    let covers = |node: EntityRef| {
        let physical = at / node.get::<ComputedNode>()?.inverse_scale_factor;
        let shown = node.get::<CalculatedClip>().is_none_or(|it| it.clip.contains(physical));
        Some(node.contains::<Solid>() && shown && bounds(node)?.contains(at))
    };
    let front_first = world.resource::<UiStack>().uinodes.iter().rev().copied();
    front_first.map(Hit).find(|hit| world.get_entity(hit.0).ok().and_then(covers) == Some(true))
}

pub fn press(world: &mut World, node: Entity) {
    if let Some(deed) = world.get::<Pressable>(node).map(|button| button.deed.clone()) {
        world.trigger(Pressed);
        deed(world);
    }
}

fn buttons(world: &World) -> Vec<Entity> {
    let mut nodes = world.resource::<Ui>().reachable();
    nodes.retain(|&node| world.get::<Pressable>(node).is_some());
    nodes
}

/// Scrolls the frontmost lists up or down, by half a window.
pub fn scroll_page(world: &mut World, direction: f32) {
    let ui = world.resource::<Ui>();
    let by = direction * ui.size.y / 2.0;
    for node in ui.reachable() {
        if is_list(world, node) {
            scroll_list(world, node, by);
        }
    }
}

/// Presses the focused button. With none, the first gets the focus, so that the player sees it.
pub fn press_focused(world: &mut World) {
    match world.resource::<Focus>().0.filter(|it| buttons(world).contains(it)) {
        Some(focused) => press(world, focused),
        None => shift_focus(world, Shift::Along(1)),
    }
}

pub fn shift_focus(world: &mut World, shift: Shift) {
    let buttons = buttons(world);
    let present =
        world.resource::<Focus>().0.and_then(|it| buttons.iter().position(|&other| other == it));
    let middle = |entity| bounds(world.entity(entity)).map_or(Vec2::ZERO, |it| it.center());
    let next = match (present, shift) {
        (None, Shift::Along(..0)) => buttons.last().copied(),
        (None, _) => buttons.first().copied(),
        (Some(place), Shift::Along(step)) => {
            Some(buttons[(place as isize + step).rem_euclid(buttons.len() as isize) as usize])
        }
        (Some(place), Shift::Towards(way)) => {
            let offset = |&entity: &Entity| middle(entity) - middle(buttons[place]);
            let effort = |it: &Entity| offset(it).dot(way) + 2.5 * offset(it).perp_dot(way).abs();
            let ahead = buttons.iter().copied().filter(|it| offset(it).dot(way) > 4.0);
            ahead.min_by(|a, b| effort(a).total_cmp(&effort(b))).or(Some(buttons[place]))
        }
    };
    world.resource_mut::<Focus>().0 = next;
    if let Some(next) = next
        && let Some(list) = list_around(world, next)
        && let (Some(button), Some(view)) = (bounds(world.entity(next)), bounds(world.entity(list)))
    {
        let past = (button.max.y - view.max.y).max(0.0) + (button.min.y - view.min.y).min(0.0);
        scroll_list(world, list, past);
    }
}

fn is_list(world: &World, entity: Entity) -> bool {
    world.get::<Node>(entity).is_some_and(|node| node.overflow.y == OverflowAxis::Scroll)
}

fn list_around(world: &World, entity: Entity) -> Option<Entity> {
    std::iter::successors(Some(entity), |&it| Some(world.get::<ChildOf>(it)?.parent()))
        .find(|&it| is_list(world, it))
}

/// Scrolls the list that a node is in, or that is in it, by some logical pixels.
pub fn scroll(world: &mut World, Hit(entity): Hit, by: f32) {
    let inside = || world.get::<Children>(entity)?.iter().find(|&child| is_list(world, child));
    if let Some(list) = list_around(world, entity).or_else(inside) {
        scroll_list(world, list, by / world.resource::<UiScale>().0);
    }
}

fn scroll_list(world: &mut World, list: Entity, by: f32) {
    let Some(laid) = world.get::<ComputedNode>(list) else { return };
    let room = ((laid.content_size.y - laid.size.y) * laid.inverse_scale_factor).max(0.0);
    if let Some(mut position) = world.get_mut::<ScrollPosition>(list) {
        position.y = (position.y + by).clamp(0.0, room);
    }
}
