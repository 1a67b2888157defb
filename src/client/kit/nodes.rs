//! Makes Bevy's UI nodes match the elements that were shown this frame.

use std::mem::{Discriminant, discriminant};

use bevy::input_focus::tab_navigation::TabIndex;
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle, TextEdit};
use bevy::ui::auto_directional_navigation::AutoDirectionalNavigation;

use super::element::Content;
use super::focus::{Suggested, bounds};
use super::panel::{Described, root};
use super::pointing::{Finger, pointed_at};
use super::{Element, Layer, Pressable, Style, Ui, panel, theme};
use crate::client::shell::{Callback, Device, Frame};

const TIP_WIDTH: f32 = 270.0;
const LONGEST_FIELD: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(root(None, Layer::Tip));
    app.init_resource::<Faces>().add_systems(Update, match_panels.in_set(Frame::Flush));
}

/// What sort of element a node stands for. It is made anew for another sort.
#[derive(Component, PartialEq)]
struct Sort(Discriminant<Content>);

#[derive(Resource, Clone)]
struct Faces {
    regular: Handle<Font>,
    bold: Handle<Font>,
    fixed: Handle<Font>,
}

impl FromWorld for Faces {
    fn from_world(world: &mut World) -> Self {
        let faces = [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()];
        let [regular, bold, fixed] =
            faces.map(|face| world.add_asset(Font::from_bytes(face.to_vec())));
        Self { regular, bold, fixed }
    }
}

impl Faces {
    fn font(&self, style: Style) -> TextFont {
        let (face, size) = match style {
            Style::Small => (&self.regular, 12.0),
            Style::Body => (&self.regular, 14.0),
            Style::Strong => (&self.bold, 14.0),
            Style::Heading => (&self.bold, 22.0),
            Style::Logo => (&self.bold, 46.0),
            Style::Code => (&self.fixed, 13.0),
        };
        TextFont::from_font_size(FontSize::Px(size)).with_font(face.clone())
    }
}

/// One walk over the panels' elements.
struct Pass {
    faces: Faces,
    pointed: Option<Entity>,
    focused: Option<Entity>,
    /// Whether the focus can reach the panel that is being walked.
    reachable: bool,
    /// The tip of what is pointed at, and where that is.
    tip: Option<(Element, Rect)>,
    while_pointed: Option<Callback>,
}

fn match_panels(world: &mut World, roots: &mut QueryState<(Entity, &Layer, &mut Described)>) {
    let mut panels: Vec<_> =
        roots.iter_mut(world).map(|(root, &layer, mut it)| (layer, root, it.next.take())).collect();
    panels.sort_by_key(|&(layer, ..)| layer);
    let has_dialog = panels.iter().any(|&(layer, ..)| layer == Layer::Dialog);
    let (faces, focused) =
        (world.resource::<Faces>().clone(), world.resource::<InputFocus>().get());
    let pointed = pointed_at(world);
    let mut pass =
        Pass { faces, pointed, focused, reachable: false, tip: None, while_pointed: None };
    for (layer, root, mut element) in panels {
        if layer == Layer::Tip {
            element = Some(describe_tip(world, pass.tip.take()));
        }
        pass.reachable = (layer == Layer::Dialog) == has_dialog;
        element.into_iter().for_each(|element| pass.match_node(world, root, element));
    }
    if focused.is_some_and(|focused| world.get::<TabIndex>(focused).is_none())
        && world.resource::<InputFocus>().get() == focused
    {
        world.resource_mut::<InputFocus>().clear();
    }
    pass.while_pointed.into_iter().for_each(|callback| callback(world));
}

fn describe_tip(world: &mut World, wanted: Option<(Element, Rect)>) -> Element {
    let Some((tip, beside)) = wanted else {
        world.resource_mut::<Finger>().forget_long_press();
        return default();
    };
    // A mouse leaves the button, and so the tip, before it can click there. A finger does not.
    let solid = *world.resource::<Device>() != Device::Mouse;
    let (tip, window) = (Element { solid, ..panel(tip) }, world.resource::<Ui>().size);
    let sides = [beside.min.x - TIP_WIDTH - theme::WIDE, beside.max.x + theme::WIDE];
    let aside = sides.into_iter().find(|left| (0.0..window.x - TIP_WIDTH).contains(left));
    if let Some(left) = aside.filter(|_| tip.goes_aside) {
        return tip.width(TIP_WIDTH).pinned(px(left), px(beside.min.y.min(window.y / 2.0)));
    }
    let left = (beside.center().x - TIP_WIDTH / 2.0).min(window.x - TIP_WIDTH - theme::GAP);
    let tip = tip.width(TIP_WIDTH).pinned(px(left.max(theme::GAP)), Val::Auto);
    tip.laid(|node| match beside.center().y < window.y / 2.0 {
        true => node.top = px(beside.max.y + theme::GAP),
        false => node.bottom = px(window.y - beside.min.y + theme::GAP),
    })
}

/// A bar at the edge of a list that does not all fit, showing which part is in view.
fn scroll_mark(list: EntityRef) -> Option<Element> {
    let laid = list.get::<ComputedNode>()?;
    let [view, whole] = [laid.size.y, laid.content_size.y].map(|it| it * laid.inverse_scale_factor);
    let scrolled = list.get::<ScrollPosition>()?.y.min(whole - view);
    let mark = Element::default().filled(theme::MUTED).rounded(2.0).size(4.0, view * view / whole);
    // It scrolls with the list, so it is placed that much further down.
    let mark = mark.pinned(Val::Auto, px(scrolled * (1.0 + view / whole) - 1.0));
    (whole > view + 2.0).then(|| mark.laid(|node| node.right = px(0)))
}

impl Pass {
    fn match_node(&mut self, world: &mut World, entity: Entity, mut element: Element) {
        let label =
            element.on_press.as_ref().map(|_| element.name().unwrap_or_default().to_owned());
        if element.node.overflow.y == OverflowAxis::Scroll {
            element.children.extend(scroll_mark(world.entity(entity)));
        }
        let old = world.get::<Children>(entity).map_or_else(Vec::new, |it| it.to_vec());
        let mut new = Vec::new();
        for child in std::mem::take(&mut element.children) {
            let sort = Sort(discriminant(&child.content));
            let kept = old.get(new.len()).copied().filter(|&it| world.get(it) == Some(&sort));
            let node = kept.unwrap_or_else(|| world.spawn((sort, Node::default())).id());
            self.match_node(world, node, child);
            new.push(node);
        }
        if new != old {
            for &gone in old.iter().filter(|it| !new.contains(it)) {
                world.despawn(gone);
            }
            world.entity_mut(entity).replace_children(&new);
        }
        self.paint(&mut world.entity_mut(entity), element, label);
    }

    fn paint(&mut self, node: &mut EntityWorldMut, element: Element, label: Option<String>) {
        let (focused, mut fill) =
            (self.focused == Some(node.id()), element.fill.unwrap_or(Color::NONE));
        if self.pointed == Some(node.id()) {
            self.tip = element.tip.map(|tip| *tip).zip(bounds(node.as_readonly()));
            self.while_pointed = element.while_pointed;
            fill = fill.mix(&Color::WHITE, if label.is_some() { 0.1 } else { 0.0 });
        }
        // A button that disables itself keeps the focus, or the next press would go to the board.
        let reachable = self.reachable && (label.is_some() || (focused && element.solid));
        put(node, element.node);
        put(node, BackgroundColor(fill));
        put(node, BorderColor::all(element.edge.unwrap_or(Color::NONE)));
        keep(node, focused.then(|| Outline::new(px(2), px(1), Color::WHITE)));
        keep(node, element.solid.then(Pickable::default));
        keep(node, reachable.then_some(TabIndex(0)));
        keep(node, (reachable && element.suggested).then_some(Suggested));
        keep(node, reachable.then(AutoDirectionalNavigation::default));
        let button = element.on_press.zip(label);
        keep(node, button.map(|(on_press, label)| Pressable { label, on_press }));
        match element.content {
            Content::Text(text, style, color) => {
                put(node, Text(text));
                put(node, self.faces.font(style));
                put(node, TextColor(color));
            }
            Content::Picture(image)
                if node.get::<ImageNode>().is_none_or(|it| it.image != image) =>
            {
                node.insert(ImageNode::new(image).with_mode(NodeImageMode::Stretch));
            }
            Content::Field(text) if !node.contains::<EditableText>() => {
                self.start_field(node, text)
            }
            _ => {}
        }
    }

    fn start_field(&self, node: &mut EntityWorldMut, text: String) {
        let mut field =
            EditableText { max_characters: Some(LONGEST_FIELD), ..EditableText::new(text) };
        field.queue_edit(TextEdit::SelectAll);
        let cursor = TextCursorStyle {
            color: theme::TEXT,
            selection_color: theme::COOL.with_alpha(0.4),
            ..default()
        };
        node.insert((
            field,
            cursor,
            self.faces.font(Style::Body),
            TextColor(theme::TEXT),
            TextLayout::no_wrap(),
        ));
        let id = node.id();
        node.resource_mut::<InputFocus>().set(id, FocusCause::Navigated);
    }
}

/// Inserts a component only if it differs, so that unchanged nodes are not laid out again.
fn put<C: Component + PartialEq>(node: &mut EntityWorldMut, value: C) {
    if node.get::<C>() != Some(&value) {
        node.insert(value);
    }
}

fn keep<C: Component>(node: &mut EntityWorldMut, value: Option<C>) {
    match value {
        Some(value) => drop(node.insert(value)),
        None if node.contains::<C>() => drop(node.remove::<C>()),
        None => {}
    }
}
