//! The pieces that panels are put together from.

use bevy::prelude::*;

use super::element::Content;
use super::theme::*;
use super::{Element, Style, Ui};

pub fn row() -> Element {
    Element::default().align(AlignItems::Center).gap(GAP)
}

pub fn column() -> Element {
    Element::default().laid(|node| node.flex_direction = FlexDirection::Column).gap(GAP)
}

/// Takes up the spare room in a row or column.
pub fn spring() -> Element {
    Element::default().grow()
}

/// A column as large as the window, which takes no clicks.
pub fn window() -> Element {
    column()
        .pinned(px(0), px(0))
        .laid(|node| (node.width, node.height) = (percent(100), percent(100)))
        .padded(GAP, GAP)
}

pub fn text(style: Style, text: impl ToString) -> Element {
    let color = if style == Style::Small { MUTED } else { TEXT };
    Element { content: Content::Text(text.to_string(), style, color), ..default() }
}

pub fn small(words: impl ToString) -> Element {
    text(Style::Small, words)
}

pub fn body(words: impl ToString) -> Element {
    text(Style::Body, words)
}

pub fn strong(words: impl ToString) -> Element {
    text(Style::Strong, words)
}

pub fn heading(words: impl ToString) -> Element {
    text(Style::Heading, words)
}

/// Cuts off what does not fit across, such as a long name that a player has given.
pub fn clipped(inside: Element) -> Element {
    row().with(inside).laid(|node| (node.overflow, node.min_width) = (Overflow::clip_x(), px(0)))
}

pub fn picture(image: Handle<Image>, width: f32, height: f32) -> Element {
    Element { content: Content::Picture(image), ..default() }.size(width, height)
}

/// A line to type in. It has the focus at first, with all its text selected.
pub fn text_field(text: &str) -> Element {
    let field = Element { content: Content::Field(text.into()), ..default() };
    field.sunken().padded(12.0, GAP).labelled("Text")
}

/// Paints a row or column as a panel.
pub fn panel(inside: Element) -> Element {
    Element { solid: true, ..inside }
        .filled(PANEL)
        .edged(1.0, PANEL_EDGE)
        .rounded(ROUND + 2.0)
        .padded(12.0, GAP)
}

/// A panel of buttons, as on a toolbar.
pub fn bar() -> Element {
    panel(row()).padded(TIGHT, TIGHT).gap(TIGHT)
}

/// Paints a row or column as a button.
pub fn card(inside: Element) -> Element {
    Element { solid: true, ..inside }.filled(BUTTON).rounded(ROUND)
}

pub fn button(label: impl ToString) -> Element {
    card(row().with(strong(label))).centred().padded(11.0, 0.0).laid(|node| {
        (node.min_height, node.min_width, node.flex_shrink) = (px(CONTROL), px(CONTROL), 0.0);
    })
}

/// A name on the left, and a value or a control on the right.
pub fn field(name: impl ToString, value: Element) -> Element {
    row().spread().with(body(name).inked(MUTED)).with(value)
}

/// Buttons side by side, one for each option, with the present one lit.
pub fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    options: &[(T, &str)],
    present: T,
    choose: impl Fn(&mut World, T) + Clone + Send + Sync + 'static,
) -> Element {
    row().gap(2.0).with_all(options.iter().map(|&(option, label)| {
        let choose = choose.clone();
        button(label).lit(option == present).does(move |world| choose(world, option))
    }))
}

pub fn switch(name: &str, on: bool, flip: impl Fn(&mut World) + Send + Sync + 'static) -> Element {
    field(
        name,
        button(if on { "✓ On" } else { "Off" }).width(76.0).lit(on).labelled(name).does(flip),
    )
}

/// A value between two buttons, which call `step` with -1 or 1.
pub fn stepper(
    name: &str,
    value: impl ToString,
    step: impl Fn(&mut World, i32) + Clone + Send + Sync + 'static,
) -> Element {
    let [less, more] = [("−", -1), ("+", 1)].map(|(sign, direction)| {
        let step = step.clone();
        button(sign).labelled(format!("{name} {sign}")).does(move |world| step(world, direction))
    });
    let value = row().centred().laid(|node| node.min_width = px(58)).with(strong(value));
    field(name, row().gap(TIGHT).with(less).with(value).with(more))
}

/// A line of a list: a name over a few words, with room for buttons after them.
pub fn list_row(title: &str, detail: &str) -> Element {
    let about = column().gap(0.0).grow().with(clipped(strong(title))).with(small(detail));
    row().sunken().padded(12.0, GAP).with(about.laid(|it| it.min_width = px(0)))
}

/// Three stars, some of them earned.
pub fn stars(style: Style, earned: u8) -> Element {
    let star = |place| {
        if place < earned {
            text(style, "★").inked(ACCENT)
        } else {
            text(style, "☆").inked(MUTED)
        }
    };
    row().gap(0.0).with_all((0..3).map(star))
}

/// A panel in the middle of a shaded window, which takes every click.
pub fn sheet(ui: &Ui, width: f32, inside: Element) -> Element {
    let width = width.min(ui.size.x - 2.0 * GAP);
    let sheet = panel(inside).padded(WIDE + TIGHT, WIDE).gap(12.0).width(width);
    let sheet = sheet.laid(|node| node.max_height = percent(100));
    Element { solid: true, ..window() }.filled(SHADE).centred().with(sheet)
}
