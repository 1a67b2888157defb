//! What could be deleted to make room.

use super::*;
use crate::client::room::{self, Deletable};
use crate::client::screen::Open;

pub(super) fn no_room(things: &[Deletable]) -> Element {
    let place = if platform::IS_BROWSER { "The browser's storage" } else { "The disk" };
    let words = format!(
        "{place} is full. Your latest work is held for as long as the game stays open, and is \
         saved as soon as there is room. Only what you choose here is deleted."
    );
    let rows = things.iter().map(|Deletable { title, detail, delete }| {
        let question = Open::deletion(format!("{title}, {detail}."), delete.clone());
        list_row(title, detail).with(button("Delete").sends(question))
    });
    let again = button("Try again").does(room::check);
    column()
        .with(heading("No room to save"))
        .with(body(words))
        .with(column().with_all(rows).scrolling())
        .with(row().justify(JustifyContent::End).with(again).with(button("Not now").sends(Close)))
}
