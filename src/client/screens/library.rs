//! Saved games and replays.

use std::sync::Arc;

use super::*;
use crate::store::{Entry, List};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Library>()
        .add_panel(Screen::Library, Layer::Screen, show)
        .add_systems(OnExit(Screen::Library), |mut library: ResMut<Library>| {
            library.entries = None
        });
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Saves,
    Replays,
}

#[derive(Resource, Default)]
struct Library {
    tab: Tab,
    /// The tab's entries, once they have been listed.
    entries: Option<Vec<Entry>>,
}

fn show(
    mut library: ResMut<Library>,
    data: Res<PlayerData>,
    dialogs: Res<Dialogs>,
    ui: Res<Ui>,
) -> Element {
    let tab = library.tab;
    // A dialog may have deleted something.
    library.entries.take_if(|_| dialogs.is_changed());
    let (list, note) = match tab {
        Tab::Saves => (
            List::Saves,
            "Each game saves itself, and stays until you win or delete it. Save from its menu to \
             keep a moment for good.",
        ),
        Tab::Replays => (
            List::Recordings,
            "Kept here: your unfinished games, the last twenty that you finished, and any that you star.",
        ),
    };
    let entries = library.entries.get_or_insert_with(|| data.list(list));
    let tabs = choice(&[(Tab::Saves, "Saves"), (Tab::Replays, "Replays")], tab, |world, tab| {
        world.insert_resource(Library { tab, entries: None });
    });
    let rows = column().with_all(entries.iter().map(|entry| line(entry, tab)));
    let rows = rows.with(entries.is_empty().then(|| body("Nothing here yet.")));
    page(680.0, &ui, tabs, [small(note), rows.scrolling()])
}

/// A callback that changes what is stored, after which that is listed again.
fn changing(entry: &Entry, change: fn(&mut World, &Entry)) -> impl Fn(&mut World) + use<> {
    let entry = entry.clone();
    move |world| {
        change(world, &entry);
        world.resource_mut::<Library>().entries = None;
    }
}

fn flip_star(world: &mut World, entry: &Entry) {
    if let Err(error) = world.resource::<PlayerData>().mark(entry, !entry.marked) {
        no_room::report(world, "The star was not changed", error);
    }
}

fn line(entry: &Entry, tab: Tab) -> Element {
    let opened = entry.clone();
    let open = match tab {
        Tab::Saves => button("Load").does(move |world| games::open(world, &opened)),
        Tab::Replays => button("Watch").does(move |world| {
            match world.resource::<PlayerData>().open_recording(&opened) {
                Ok(playback) => stage::watch(world, playback),
                Err(error) => world.trigger(Open::report("This replay does not open", error)),
            }
        }),
    };
    let star = (tab == Tab::Replays).then(|| {
        let star = button(if entry.marked { "★" } else { "☆" }).labelled("Keep").lit(entry.marked);
        star.does(changing(entry, flip_star))
    });
    let delete = changing(entry, |world, entry| world.resource::<PlayerData>().delete(entry));
    let question = Open::deletion(format!("{}, {}.", entry.title, entry.detail), Arc::new(delete));
    let kind = match tab {
        Tab::Saves if entry.is_autosave() => " · autosave",
        Tab::Saves => " · saved by you",
        Tab::Replays => "",
    };
    list_row(&entry.title, &(describe(entry) + kind))
        .with(open.lit(true))
        .with(star)
        .with(button("Delete").sends(question))
}
