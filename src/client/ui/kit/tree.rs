//! Makes Bevy's UI nodes match the elements that were shown this frame.

use std::collections::BTreeMap;
use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;

use super::element::Content;
use super::{Element, Focus, Style, panel, theme};
use crate::client::Frame;
use crate::client::input::Pointer;
use crate::client::screen::Deed;
use crate::client::ui::NARROW;
use crate::sim::Edit;

const TIP_WIDTH: f32 = 270.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ui>()
        .init_resource::<Faces>()
        .add_systems(Update, (measure.in_set(Frame::Think), reconcile.in_set(Frame::Flush)));
}

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Beside the pointer, over the board.
    Callout,
    Screen,
    Dialog,
    Notices,
    Tip,
}

#[derive(Resource, Default)]
pub struct Ui {
    /// The window, in interface units.
    pub size: Vec2,
    /// Logical pixels to an interface unit.
    pub scale: f32,
    /// The edit that the button under the pointer would make.
    pub previewed: Option<Edit>,
    shown: BTreeMap<Layer, (&'static str, Element)>,
    mounted: BTreeMap<Layer, (&'static str, Mounted)>,
}

impl Ui {
    /// Shows an element for this frame. While the name stays the same, so do focus and scrolling.
    pub fn show(&mut self, layer: Layer, name: &'static str, element: Element) {
        self.shown.insert(layer, (name, element));
    }

    pub fn is_narrow(&self) -> bool {
        self.size.x < NARROW
    }

    /// The nodes that the keyboard can reach, in reading order: a dialog's, if one is open.
    pub(super) fn reachable(&self) -> Vec<Entity> {
        fn gather(mounted: &Mounted, all: &mut Vec<Entity>) {
            all.push(mounted.entity);
            mounted.children.iter().for_each(|child| gather(child, all));
        }
        let mut all = Vec::new();
        if let Some((_, top)) =
            self.mounted.get(&Layer::Dialog).or(self.mounted.get(&Layer::Screen))
        {
            gather(top, &mut all);
        }
        all
    }
}

/// The entity that stands for an element.
struct Mounted {
    entity: Entity,
    kind: Discriminant<Content>,
    children: Vec<Mounted>,
}

/// A node that keeps clicks from whatever lies behind it.
#[derive(Component)]
pub(super) struct Solid;

#[derive(Component)]
pub struct Pressable {
    pub label: String,
    pub(super) deed: Deed,
}

#[derive(Resource)]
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

fn measure(mut ui: ResMut<Ui>, window: Single<&Window>, scale: Res<UiScale>) {
    (ui.size, ui.scale) = (window.size() / scale.0, scale.0);
}

/// One walk over the shown elements.
struct Pass<'a> {
    faces: &'a Faces,
    hovered: Option<Entity>,
    focused: Option<Entity>,
    /// The tip of what is pointed at, and where that is.
    tip: Option<(Element, Rect)>,
    previewed: Option<Edit>,
}

fn reconcile(world: &mut World) {
    world.resource_scope(|world, mut ui: Mut<Ui>| {
        world.resource_scope(|world, faces: Mut<Faces>| {
            let hovered = world.resource::<Pointer>().over.map(|hit| hit.0);
            let focused = world.resource::<Focus>().0;
            let mut pass = Pass { faces: &faces, hovered, focused, tip: None, previewed: None };
            for layer in [Layer::Callout, Layer::Screen, Layer::Dialog, Layer::Notices] {
                pass.mount_layer(world, &mut ui, layer);
            }
            if let Some((tip, beside)) = pass.tip.take() {
                let tip = place_tip(tip, beside, ui.size);
                ui.show(Layer::Tip, "tip", tip);
            }
            pass.mount_layer(world, &mut ui, Layer::Tip);
            ui.previewed = pass.previewed;
        });
    });
    if world.resource::<Focus>().0.is_some_and(|focused| world.get_entity(focused).is_err()) {
        world.resource_mut::<Focus>().0 = None;
    }
}

fn place_tip(tip: Element, beside: Rect, window: Vec2) -> Element {
    let left = (beside.center().x - TIP_WIDTH / 2.0).min(window.x - TIP_WIDTH - theme::GAP);
    let tip = panel(tip).see_through().width(TIP_WIDTH).pinned(px(left.max(theme::GAP)), Val::Auto);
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

impl Pass<'_> {
    fn mount_layer(&mut self, world: &mut World, ui: &mut Ui, layer: Layer) {
        let shown = ui.shown.remove(&layer);
        let mut old = ui.mounted.remove(&layer);
        let same = |(name, _): &mut (_, _)| shown.as_ref().is_some_and(|(shown, _)| shown == name);
        let kept = old.take_if(same).map(|(_, mounted)| mounted);
        if let Some((_, gone)) = old {
            world.despawn(gone.entity);
        }
        if let Some((name, element)) = shown {
            let mounted = self.mount(world, kept, element);
            put(&mut world.entity_mut(mounted.entity), GlobalZIndex(layer as i32));
            ui.mounted.insert(layer, (name, mounted));
        }
    }

    fn mount(
        &mut self,
        world: &mut World,
        mut old: Option<Mounted>,
        mut element: Element,
    ) -> Mounted {
        let kind = discriminant(&element.content);
        if let Some(other) = old.take_if(|old| old.kind != kind) {
            world.despawn(other.entity);
        }
        let Mounted { entity, children: old_children, .. } = old.unwrap_or_else(|| Mounted {
            entity: world.spawn_empty().id(),
            kind,
            children: Vec::new(),
        });

        let label = element.deed.as_ref().map(|_| element.name().unwrap_or_default().to_owned());
        if element.node.overflow.y == OverflowAxis::Scroll {
            element.children.extend(scroll_mark(world.entity(entity)));
        }
        let mut spare = old_children.into_iter();
        let children: Vec<Mounted> = (std::mem::take(&mut element.children).into_iter())
            .map(|child| self.mount(world, spare.next(), child))
            .collect();
        for gone in spare {
            world.despawn(gone.entity);
        }

        let mut node = world.entity_mut(entity);
        let wanted: Vec<Entity> = children.iter().map(|child| child.entity).collect();
        if node.get::<Children>().map_or(&[][..], |it| it) != wanted {
            node.replace_children(&wanted);
        }
        self.paint(&mut node, element, label);
        Mounted { entity, kind, children }
    }

    fn paint(&mut self, node: &mut EntityWorldMut, element: Element, label: Option<String>) {
        let focused = self.focused == Some(node.id());
        let pointed = focused || self.hovered == Some(node.id());
        if pointed {
            self.tip = element.tip.map(|tip| *tip).zip(super::focus::bounds(node.as_readonly()));
            self.previewed = element.previews;
        }
        let fill = element.fill.unwrap_or(Color::NONE);
        put(node, element.node);
        put(
            node,
            BackgroundColor(if pointed && label.is_some() {
                fill.mix(&Color::WHITE, 0.1)
            } else {
                fill
            }),
        );
        put(node, BorderColor::all(element.edge.unwrap_or(Color::NONE)));
        keep(node, focused.then(|| Outline::new(px(2), px(1), Color::WHITE)));
        keep(node, element.solid.then_some(Solid));
        keep(node, element.deed.zip(label).map(|(deed, label)| Pressable { label, deed }));
        match element.content {
            Content::Nothing => {}
            Content::Text(text, style, color) => {
                put(node, Text(text));
                put(node, self.faces.font(style));
                put(node, TextColor(color));
            }
            Content::Picture(image) => {
                if node.get::<ImageNode>().is_none_or(|shown| shown.image != image) {
                    node.insert(ImageNode::new(image).with_mode(NodeImageMode::Stretch));
                }
            }
        }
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
