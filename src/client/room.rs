//! When the storage is full. The game deletes nothing to make room: it asks what may go.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::Frame;
use super::editor::Editor;
use super::keeping::Shelf;
use super::screen::{Deed, Dialog, Dialogs, Notice, Open};
use super::stage::Stage;
use super::ui::describe;
use crate::store::{Entry, List, Store, StoreError};

/// Room may also be made from outside the game.
const RETRY_EVERY: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    let is_full =
        |shelf: Res<Shelf>| shelf.take_room_request() && !shelf.catch_up() && shelf.lacks_room();
    let has_room_again = |shelf: Res<Shelf>| shelf.lacks_room() && shelf.catch_up();
    let check = check.run_if(on_real_timer(RETRY_EVERY).and_then(has_room_again));
    app.add_systems(Update, (ask.run_if(is_full), check).chain().in_set(Frame::Think));
}

/// Something stored that the player may give up.
#[derive(Clone)]
pub struct Deletable {
    pub title: String,
    pub detail: String,
    pub delete: Deed,
}

impl Deletable {
    fn new(title: String, detail: String, delete: impl Fn(&Store) + Send + Sync + 'static) -> Self {
        let delete = move |world: &mut World| {
            delete(world.resource::<Shelf>());
            check(world);
        };
        Self { title, detail, delete: Arc::new(delete) }
    }
}

/// Tries the writes again, and goes on asking if there is still no room.
pub fn check(world: &mut World) {
    let shelf = world.resource::<Shelf>();
    if !shelf.catch_up() && shelf.lacks_room() {
        return ask(world);
    }
    close(world);
    world.write_message(Notice("Your games and drafts are saved.".into()));
}

/// Says why something was not stored and, if that was for lack of room, then offers to make some.
pub fn report(world: &mut World, title: &str, error: StoreError) {
    if error.is_lack_of_room() {
        ask(world);
    }
    world.trigger(Open::report(title, error));
}

fn close(world: &mut World) {
    world.resource_mut::<Dialogs>().retain(|dialog| !matches!(dialog, Dialog::Room(_)));
}

/// Lists all but the game or the level in hand, with what is least missed first.
pub fn ask(world: &mut World) {
    let shelf = world.resource::<Shelf>();
    let session = world.get_resource::<Stage>().and_then(Stage::session);
    let is_in_hand = |entry: &Entry| {
        session.is_some_and(|session| session.owns(entry))
            || world.get_resource::<Editor>().is_some_and(|editor| editor.owns(entry))
    };
    let oldest_first = |list| shelf.list(list).into_iter().rev().filter(|it| !is_in_hand(it));
    let (starred, unstarred): (Vec<_>, Vec<_>) =
        oldest_first(List::Recordings).partition(|it| it.marked);

    let mut all = Vec::new();
    if unstarred.len() > 1 {
        let (replays, detail) = (unstarred.clone(), format!("{} replays", unstarred.len()));
        let delete = move |store: &Store| replays.iter().for_each(|replay| store.delete(replay));
        all.push(Deletable::new("Every replay without a star".into(), detail, delete));
    }
    let entries = unstarred.into_iter().chain(oldest_first(List::Saves)).chain(starred);
    all.extend(entries.chain(oldest_first(List::Drafts)).map(|entry| {
        let kind = match entry.list() {
            List::Recordings if entry.marked => "Starred replay",
            List::Recordings => "Replay",
            List::Saves if entry.is_autosave() => "Game",
            List::Saves => "Your save",
            List::Drafts => "Unsaved level",
        };
        let (title, detail) = (format!("{kind}: {}", entry.title), describe(&entry));
        Deletable::new(title, detail, move |store| store.delete(&entry))
    }));
    all.extend(shelf.levels().into_iter().map(|place| {
        Deletable::new(
            format!("Level: {}", place.file_name()),
            "One of your own".into(),
            move |store| store.delete_level(&place),
        )
    }));
    close(world);
    world.trigger(Open(Dialog::Room(all)));
}
