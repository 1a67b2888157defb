//! Working the panels without a pointer: moving the engine's focus, pressing, and scrolling.

use bevy::input_focus::directional_navigation::{
    AutoNavigationConfig, DirectionalNavigationPlugin,
};
use bevy::input_focus::tab_navigation::{NavAction, TabNavigation};
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::math::CompassOctant;
use bevy::prelude::*;
use bevy::text::{EditableText, apply_text_edits};
use bevy::ui::auto_directional_navigation::AutoDirectionalNavigator;

use super::pointing::press;
use super::{Layer, Ui};
use crate::client::shell::Frame;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(DirectionalNavigationPlugin).add_systems(
        Update,
        reveal_focused.run_if(resource_changed::<InputFocus>).in_set(Frame::Think),
    );
}

/// The button that gets the focus when none has it.
#[derive(Component)]
pub struct Suggested;

/// Moves the focus in reading order.
pub fn focus_next(
    In(way): In<NavAction>,
    tabs: TabNavigation,
    suggested: Query<Entity, With<Suggested>>,
    mut focus: ResMut<InputFocus>,
) {
    let suggested = suggested.iter().next().filter(|_| focus.get().is_none());
    if let Some(next) = suggested.or(tabs.navigate(&focus, way).ok()) {
        focus.set(next, FocusCause::Navigated);
    }
}

/// Moves the focus to the nearest button in a direction. Sideways, it keeps to its row.
pub fn focus_towards(In(way): In<CompassOctant>, world: &mut World) {
    let is_sideways = matches!(way, CompassOctant::East | CompassOctant::West);
    world.resource_mut::<AutoNavigationConfig>().min_alignment_factor =
        if is_sideways { 0.1 } else { 0.0 };
    let navigate = |In(way), mut buttons: AutoDirectionalNavigator| buttons.navigate(way).is_ok();
    match world.resource::<InputFocus>().get() {
        Some(_) => drop(world.run_system_cached_with(navigate, way)),
        None => drop(world.run_system_cached_with(focus_next, NavAction::First)),
    }
}

/// Presses the focused button. With none, the first gets the focus, so that the player sees it.
pub fn press_focused(focus: Res<InputFocus>, mut commands: Commands) {
    match focus.get() {
        Some(button) => commands.queue(move |world: &mut World| press(world, button)),
        None => commands.run_system_cached_with(focus_next, NavAction::First),
    }
}

/// What the text field holds, with the keys of this very frame.
pub fn typed_text(world: &mut World) -> Option<String> {
    world.run_system_cached(apply_text_edits).ok()?;
    Some(world.query::<&EditableText>().single(world).ok()?.value().to_string())
}

/// Where a node is, in interface units.
pub(super) fn bounds(node: EntityRef) -> Option<Rect> {
    let (laid, at) = (node.get::<ComputedNode>()?, node.get::<UiGlobalTransform>()?);
    let unit = laid.inverse_scale_factor;
    Some(Rect::from_center_size(at.translation * unit, laid.size * unit))
}

fn reveal_focused(world: &mut World) {
    if let Some(focused) = world.resource::<InputFocus>().get()
        && let Some(list) = list_around(world, focused)
        && let (Some(button), Some(view)) =
            (bounds(world.entity(focused)), bounds(world.entity(list)))
    {
        let past = (button.max.y - view.max.y).max(0.0) + (button.min.y - view.min.y).min(0.0);
        scroll_list(world, list, past);
    }
}

/// Scrolls the lists of the frontmost panel up or down, by half a window.
pub fn scroll_page(
    In(direction): In<f32>,
    world: &mut World,
    roots: &mut QueryState<(Entity, &Layer)>,
) {
    let front = roots.iter(world).filter(|it| *it.1 <= Layer::Dialog).max_by_key(|it| it.1);
    let (mut nodes, by) =
        (Vec::from_iter(front.map(|it| it.0)), direction * world.resource::<Ui>().size.y / 2.0);
    while let Some(node) = nodes.pop() {
        nodes.extend(world.get::<Children>(node).into_iter().flatten());
        if is_list(world, node) {
            scroll_list(world, node, by);
        }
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
pub(super) fn scroll(In((entity, by)): In<(Entity, f32)>, world: &mut World) {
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
