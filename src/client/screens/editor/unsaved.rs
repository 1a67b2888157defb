//! Keeps the editor's changes as they are made, and offers those that were left behind.

use bevy::window::WindowFocused;

use super::*;
use crate::store::{Entry, List, UnsavedLevel};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (offer, keep.after(super::review)).in_set(Frame::Think));
}

impl Editor {
    /// Whether an entry is this very level's unsaved work.
    pub fn owns(&self, entry: &Entry) -> bool {
        self.backup.owns(entry)
    }

    /// What must be the same for its backup to be up to date.
    pub(super) fn texts(&self) -> [Arc<str>; 2] {
        [self.draft.source().text, self.saved.clone()]
    }
}

fn keep(mut editor: If<ResMut<Editor>>, mut focus: MessageReader<WindowFocused>) {
    // While the author was in another window, that may have taken the backup.
    let (texts, is_taken) =
        (editor.texts(), focus.read().count() > 0 && editor.backup.is_missing());
    if editor.stroke.is_some() || (editor.backed_up == texts && !is_taken) {
        return;
    }
    editor.backed_up = texts;
    if !editor.is_unsaved() {
        return editor.backup.discard();
    }
    editor.backup.keep(UnsavedLevel {
        title: editor.level.name.clone(),
        source: editor.draft.source(),
        place: editor.file.as_ref().map(|file| file.place.clone()),
        saved: editor.saved.clone(),
    });
}

/// Asks once a run, but not in the middle of a game.
fn offer(world: &mut World, mut asked: Local<bool>) {
    let is_at_ease = matches!(**world.resource::<State<Screen>>(), Screen::Title | Screen::Editor);
    if !is_at_ease || std::mem::replace(&mut *asked, true) {
        return;
    }
    let Some(entry) = world.resource::<PlayerData>().list(List::Drafts).into_iter().next() else {
        return;
    };
    let text = format!(
        "{}: {}. It stays under My levels until you decide.",
        entry.title,
        describe(&entry)
    );
    let opened = entry.clone();
    let open: Callback = Arc::new(move |world| open_unsaved(world, opened.clone()));
    let what = format!("The unsaved changes to {}.", entry.title);
    let delete = move |world: &mut World| world.resource::<PlayerData>().delete(&entry);
    let answers = vec![("Open", open), ("Discard", Open::deletion(what, Arc::new(delete)).later())];
    world.trigger(Open::question("A level was left unsaved", text, answers));
}

pub fn open_unsaved(world: &mut World, entry: Entry) {
    leave_then(world, move |world| {
        let opened =
            world.resource::<PlayerData>().open_draft(&entry).and_then(|(level, backup)| {
                Ok((Draft::open(level.source.clone(), &Catalog::built_in())?, level, backup))
            });
        match opened {
            Ok((draft, level, backup)) => begin(world, level.place, draft, level.saved, backup),
            Err(error) => world.trigger(Open::report("This level does not open", error)),
        }
    });
}
