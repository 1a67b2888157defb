//! When the storage is full. The game deletes nothing to make room: it asks what may go.

use std::sync::Arc;
use std::time::Duration;

use bevy::time::common_conditions::on_real_timer;

use super::*;
use crate::store::{Entry, List, Store, StoreError};
use editor::Editor;

/// Room may also be made from outside the game.
const RETRY_EVERY: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    let is_full =
        |data: Res<PlayerData>| data.take_room_request() && !data.catch_up() && data.lacks_room();
    let has_room_again = |data: Res<PlayerData>| data.lacks_room() && data.catch_up();
    let check = check.run_if(on_real_timer(RETRY_EVERY).and_then(has_room_again));
    app.init_resource::<Deletables>()
        .add_systems(Update, (ask.run_if(is_full), check).chain().in_set(Frame::Think));
}

#[derive(Resource, Default)]
pub(super) struct Deletables(Vec<Deletable>);

/// Something stored that the player may give up.
struct Deletable {
    title: String,
    detail: String,
    delete: Callback,
}

impl Deletable {
    fn new(title: String, detail: String, delete: impl Fn(&Store) + Send + Sync + 'static) -> Self {
        let delete = move |world: &mut World| {
            delete(world.resource::<PlayerData>());
            check(world);
        };
        Self { title, detail, delete: Arc::new(delete) }
    }
}

/// Tries the writes again, and goes on asking if there is still no room.
fn check(world: &mut World) {
    let data = world.resource::<PlayerData>();
    if !data.catch_up() && data.lacks_room() {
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
    world.resource_mut::<Dialogs>().retain(|open| open.dialog != Dialog::NoRoom);
}

/// Lists all but the game or the level in hand, with what is least missed first.
pub fn ask(world: &mut World) {
    let data = world.resource::<PlayerData>();
    let session = world.get_resource::<Stage>().and_then(Stage::session);
    let is_in_hand = |entry: &Entry| {
        session.is_some_and(|session| session.owns(entry))
            || world.get_resource::<Editor>().is_some_and(|editor| editor.owns(entry))
    };
    let oldest_first = |list| data.list(list).into_iter().rev().filter(|it| !is_in_hand(it));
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
    all.extend(data.levels().into_iter().map(|place| {
        Deletable::new(
            format!("Level: {}", place.file_name()),
            "One of your own".into(),
            move |store| store.delete_level(&place),
        )
    }));
    close(world);
    world.insert_resource(Deletables(all));
    world.trigger(Open::dialog(Dialog::NoRoom));
}

pub(super) fn show(things: Res<Deletables>) -> Element {
    let place = if platform::IS_BROWSER { "The browser's storage" } else { "The disk" };
    let words = format!(
        "{place} is full. Your latest work is held for as long as the game stays open, and is \
         saved as soon as there is room. Only what you choose here is deleted."
    );
    let rows = things.0.iter().map(|Deletable { title, detail, delete }| {
        let question = Open::deletion(format!("{title}, {detail}."), delete.clone());
        list_row(title, detail).with(button("Delete").sends(question))
    });
    let again = button("Try again").does(check);
    column()
        .with(heading("No room to save"))
        .with(body(words))
        .with(column().with_all(rows).scrolling())
        .with(row().justify(JustifyContent::End).with(again).with(button("Not now").sends(Close)))
}
