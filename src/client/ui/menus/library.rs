//! Saved games and replays.

use std::sync::Arc;

use super::*;
use crate::client::keeping::Shelf;
use crate::client::screen::{Dialog, Open};
use crate::client::{Frame, platform, stage};
use crate::store::Entry;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Library>()
        .add_systems(Update, show.run_if(in_state(Screen::Library)).in_set(Frame::Show))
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

fn show(mut library: ResMut<Library>, shelf: Res<Shelf>, mut ui: ResMut<Ui>) {
    let tab = library.tab;
    let (list, note): (fn(&Shelf) -> _, _) = match tab {
        Tab::Saves => (
            |shelf| shelf.saves(),
            "The game saves itself as you play. Save from its menu to keep a moment for good.",
        ),
        Tab::Replays => (
            |shelf| shelf.recordings(),
            if platform::IS_BROWSER {
                "Your last three games are kept, and any that you star, while the browser has room."
            } else {
                "Your last twenty games are kept, and any that you star."
            },
        ),
    };
    let entries = library.entries.get_or_insert_with(|| list(&shelf));
    let tabs = choice(&[(Tab::Saves, "Saves"), (Tab::Replays, "Replays")], tab, |world, tab| {
        world.insert_resource(Library { tab, entries: None });
    });
    let rows = column().with_all(entries.iter().map(|entry| line(entry, tab)));
    let rows = rows.with(entries.is_empty().then(|| body("Nothing here yet.")));
    let page = page(680.0, &ui, [header(tabs), small(note), rows.scrolling()]);
    ui.show(Layer::Screen, "library", page);
}

/// A deed that changes the shelf, after which it is listed again.
fn changing(entry: &Entry, change: fn(&Shelf, &Entry)) -> impl Fn(&mut World) + use<> {
    let entry = entry.clone();
    move |world| {
        change(world.resource(), &entry);
        world.resource_mut::<Library>().entries = None;
    }
}

fn line(entry: &Entry, tab: Tab) -> Element {
    let minutes = entry.when.elapsed().unwrap_or_default().as_secs() / 60;
    let age = match minutes {
        0 => "just now".into(),
        1..120 => format!("{minutes} min ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    };
    let kind = if tab == Tab::Saves && entry.automatic { " · autosave" } else { "" };
    let about = column()
        .gap(0.0)
        .grow()
        .with(strong(&entry.title))
        .with(small(format!("{} · {age}{kind}", entry.detail)));

    let opened = entry.clone();
    let open = match tab {
        Tab::Saves => button("Load").does(move |world| {
            let session = world.resource::<Shelf>().open_save(&opened);
            stage::resume(world, session);
        }),
        Tab::Replays => button("Watch").does(move |world| {
            match world.resource::<Shelf>().open_recording(&opened) {
                Ok(playback) => stage::watch(world, playback),
                Err(error) => world.trigger(Open::report("This replay does not open", error)),
            }
        }),
    };
    let star = (tab == Tab::Replays).then(|| {
        let star = button(if entry.marked { "★" } else { "☆" }).labelled("Keep").lit(entry.marked);
        star.does(changing(entry, |shelf, entry| shelf.mark(entry, !entry.marked)))
    });
    let delete = button("Delete").sends(Open(Dialog::Question {
        title: "Delete it?".into(),
        text: format!("{}, {}. This cannot be undone.", entry.title, entry.detail),
        answers: vec![(
            "Delete for good",
            Arc::new(changing(entry, |shelf, entry| shelf.delete(entry))),
        )],
    }));
    let line = row().filled(theme::WELL).rounded(theme::ROUND).padded(12.0, theme::GAP);
    line.with(about).with(open.lit(true)).with(star).with(delete)
}
