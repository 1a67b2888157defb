//! The description of a piece of interface.

use std::sync::Arc;

use bevy::prelude::*;

use super::theme;
use crate::client::shell::Callback;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Small,
    Body,
    Strong,
    Heading,
    Logo,
    /// The text of a level file, whose columns must line up.
    Code,
}

#[derive(Clone, Default)]
pub(super) enum Content {
    #[default]
    Nothing,
    Text(String, Style, Color),
    Picture(Handle<Image>),
    /// A line to type in, and what it holds at first.
    Field(String),
}

#[derive(Clone, Default)]
pub struct Element {
    pub(super) node: Node,
    pub(super) content: Content,
    pub(super) fill: Option<Color>,
    pub(super) edge: Option<Color>,
    /// Whether it keeps clicks from the board. Only what is painted may.
    pub(super) solid: bool,
    pub(super) suggested: bool,
    pub(super) on_press: Option<Callback>,
    pub(super) label: Option<String>,
    pub(super) tip: Option<Box<Element>>,
    /// For a tip, whether it goes to one side of its button if there is room.
    pub(super) goes_aside: bool,
    pub(super) while_pointed: Option<Callback>,
    pub(super) children: Vec<Element>,
}

impl Element {
    /// A child that is absent keeps its place, so that the focus stays on those after it.
    pub fn with(mut self, child: impl Into<Option<Element>>) -> Self {
        let absent = || Self::default().laid(|node| node.display = Display::None);
        self.children.push(child.into().unwrap_or_else(absent));
        self
    }

    pub fn with_all(mut self, children: impl IntoIterator<Item = Element>) -> Self {
        self.children.extend(children);
        self
    }

    /// Changes its layout.
    pub fn laid(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    pub fn width(self, width: f32) -> Self {
        self.laid(|node| node.width = px(width))
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.laid(|node| (node.width, node.height, node.flex_shrink) = (px(width), px(height), 0.0))
    }

    pub fn gap(self, gap: f32) -> Self {
        self.laid(|node| (node.row_gap, node.column_gap) = (px(gap), px(gap)))
    }

    pub fn padded(self, across: f32, down: f32) -> Self {
        self.laid(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    pub fn grow(self) -> Self {
        self.laid(|node| node.flex_grow = 1.0)
    }

    pub fn wrap(self) -> Self {
        self.laid(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    pub fn justify(self, justify: JustifyContent) -> Self {
        self.laid(|node| node.justify_content = justify)
    }

    pub fn align(self, align: AlignItems) -> Self {
        self.laid(|node| node.align_items = align)
    }

    /// Puts the spare room between its children.
    pub fn spread(self) -> Self {
        self.justify(JustifyContent::SpaceBetween)
    }

    pub fn centred(self) -> Self {
        self.justify(JustifyContent::Center).align(AlignItems::Center)
    }

    /// Takes it out of the flow, with its top left corner at a place in its parent.
    pub fn pinned(self, left: Val, top: Val) -> Self {
        self.laid(|node| {
            (node.position_type, node.left, node.top) = (PositionType::Absolute, left, top)
        })
    }

    /// Lets it shrink, and scroll what then does not fit.
    pub fn scrolling(self) -> Self {
        let children = self.children.into_iter().map(|it| it.laid(|node| node.flex_shrink = 0.0));
        Self { children: children.collect(), ..self }
            .laid(|node| (node.overflow, node.min_height) = (Overflow::scroll_y(), px(0)))
    }

    pub fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    pub fn sunken(self) -> Self {
        self.filled(theme::WELL).rounded(theme::ROUND)
    }

    pub fn rounded(self, radius: f32) -> Self {
        self.laid(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn edged(self, width: f32, color: Color) -> Self {
        Self { edge: Some(color), ..self }.laid(|node| node.border = UiRect::all(px(width)))
    }

    /// Gives all its text a colour.
    pub fn inked(mut self, ink: Color) -> Self {
        if let Content::Text(_, _, color) = &mut self.content {
            *color = ink;
        }
        self.children = self.children.into_iter().map(|child| child.inked(ink)).collect();
        self
    }

    /// Makes it a button that changes the world.
    pub fn does(self, callback: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self { on_press: Some(Arc::new(callback)), solid: true, ..self }
    }

    /// Makes it a button that triggers an event.
    pub fn sends<E: Clone + for<'a> Event<Trigger<'a>: Default>>(self, event: E) -> Self {
        self.does(move |world| world.trigger(event.clone()))
    }

    /// Dims a button and makes it do nothing, unless `enabled`.
    pub fn enabled(self, enabled: bool) -> Self {
        match enabled {
            true => self,
            false => {
                Self { on_press: None, ..self }.filled(theme::WELL).inked(theme::MUTED.darker(0.2))
            }
        }
    }

    /// Marks a button as the main one, or as switched on.
    pub fn lit(self, lit: bool) -> Self {
        if lit { self.filled(theme::ACCENT).inked(theme::ON_ACCENT) } else { self }
    }

    /// Makes a button the one that the focus comes to first.
    pub fn suggested(self, suggested: bool) -> Self {
        Self { suggested, ..self }
    }

    /// Names a button whose face does not.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// What to show beside it while it is pointed at.
    pub fn tip(self, tip: Element) -> Self {
        Self { tip: Some(Box::new(tip)), solid: true, ..self }
    }

    /// A tip to its left or right, which hides nothing above or below it.
    pub fn tip_aside(self, tip: Element) -> Self {
        self.tip(Self { goes_aside: true, ..tip })
    }

    /// Gives it a tip of a few words.
    pub fn explained(self, about: &str) -> Self {
        self.tip(super::column().with(super::body(about)))
    }

    /// Lifts its tip clear of something that stands above it.
    pub fn tip_clears(mut self, height: f32) -> Self {
        self.tip.iter_mut().for_each(|tip| tip.node.margin.bottom = px(height));
        self
    }

    /// What to do in each frame in which it is pointed at.
    pub fn while_pointed(self, callback: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self { while_pointed: Some(Arc::new(callback)), ..self }
    }

    /// Lets clicks through to what lies behind it.
    pub fn see_through(self) -> Self {
        Self { solid: false, ..self }
    }

    pub(super) fn name(&self) -> Option<&str> {
        let own = if let Content::Text(text, ..) = &self.content { Some(&**text) } else { None };
        self.label.as_deref().or(own).or_else(|| self.children.iter().find_map(Element::name))
    }
}
