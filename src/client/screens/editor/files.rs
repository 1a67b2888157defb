//! Opening, saving and leaving, without ever losing work or overwriting another's file unasked.

use bevy::time::common_conditions::on_real_timer;

use super::*;
use crate::level::Source;

pub(super) fn plugin(app: &mut App) {
    let is_time = is_editing.and_then(on_real_timer(LOOK_EVERY));
    app.add_systems(Update, reload.run_if(is_time).before(Frame::Think));
}

pub fn open_place(world: &mut World, place: LevelPlace) {
    match place.read().and_then(|source| Draft::open(source, &Catalog::built_in())) {
        Ok(draft) => world.trigger(OpenEditor(Some((Some(place), draft)))),
        Err(fault) => world.trigger(Open::report("This file cannot be edited", fault)),
    }
}

/// Saves over a file once the author has agreed to.
fn ask_to_overwrite(world: &mut World, place: LevelPlace, why: &str, then: Callback) {
    let text = format!("{place} {why}.");
    let overwrite = move |world: &mut World| write_then(world, &place, &then);
    world.trigger(Open::question(
        "Overwrite the file?",
        text,
        vec![("Overwrite", Arc::new(overwrite))],
    ));
}

/// A file name made of the level's name.
fn stem_of(editor: &Editor) -> String {
    let words = editor.level.name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

/// Saves, and if that succeeds, goes on. A draft with no file yet gets an unused one.
pub(super) fn save_then(world: &mut World, then: Callback) {
    let editor = world.resource::<Editor>();
    let Some(place) = editor.file.as_ref().map(|file| file.place.clone()) else {
        let place = world.resource::<PlayerData>().unused_level_place(&stem_of(editor));
        return write_then(world, &place, &then);
    };
    if place.exists() && !place.read().is_ok_and(|there| there.text == editor.saved) {
        return ask_to_overwrite(world, place, "has changed since it was opened here", then);
    }
    write_then(world, &place, &then);
}

fn write_then(world: &mut World, place: &LevelPlace, then: &Callback) {
    let source = world.resource::<Editor>().draft.source();
    if let Err(error) = place.write(&source) {
        return no_room::report(world, "The level was not saved", error);
    }
    let mut editor = world.resource_mut::<Editor>();
    (editor.saved, editor.file) = (source.text, Some(FileWatch::new(place.clone())));
    world.write_message(Notice(format!("Saved to {place}")));
    then(world);
}

pub(super) fn save_as(world: &mut World) {
    fn accept(world: &mut World, stem: String) {
        let then: Callback = Arc::new(|_| {});
        match world.resource::<PlayerData>().level_place(&stem) {
            Ok(place) if place.exists() => ask_to_overwrite(world, place, "is there already", then),
            Ok(place) => write_then(world, &place, &then),
            Err(error) => {
                world.trigger(Open::prompt("File name", &stem, accept));
                world.trigger(Open::report("The level was not saved", error));
            }
        }
    }
    let text = stem_of(world.resource());
    world.trigger(Open::prompt("File name", &text, accept));
}

pub(super) fn export(world: &mut World) {
    let editor = world.resource::<Editor>();
    platform::offer_level(&Source::new(
        format!("{}.toml", stem_of(editor)),
        editor.draft.source().text,
    ));
}

pub fn leave(world: &mut World) {
    leave_then(world, |_| {});
}

/// Does something that ends the editing, after asking about unsaved work if there is any.
pub fn leave_then(world: &mut World, then: impl Fn(&mut World) + Send + Sync + 'static) {
    let go: Callback = Arc::new(move |world| {
        // Whatever `then` fails to open, the title screen is there to fall back on.
        if let Some(editor) = world.remove_resource::<Editor>() {
            editor.backup.discard();
            world.trigger(Go(Screen::Title));
        }
        then(world);
    });
    if !world.get_resource::<Editor>().is_some_and(Editor::is_unsaved) {
        return go(world);
    }
    let saved = go.clone();
    let save: Callback = Arc::new(move |world| save_then(world, saved.clone()));
    let text = "This level has changes that are not saved.";
    world.trigger(Open::question("Save the level?", text, vec![("Save", save), ("Discard", go)]));
}

/// Takes up what a text editor has saved, unless that would drop changes made here.
fn reload(world: &mut World) {
    let mut editor = world.resource_mut::<Editor>();
    let Some(read) = editor.file.as_mut().and_then(FileWatch::news) else { return };
    if read.as_ref().is_ok_and(|source| source.text == editor.saved) {
        return;
    }
    let unsaved = editor.is_unsaved();
    let draft = match read.and_then(|source| Draft::open(source, &Catalog::built_in())) {
        Ok(draft) => draft,
        Err(fault) => {
            return world.trigger(Open::report("The file changed, and cannot be read", fault));
        }
    };
    let take = move |world: &mut World| {
        let mut editor = world.resource_mut::<Editor>();
        editor.saved = draft.source().text;
        editor.alter(|present| *present = draft.clone());
        world.trigger(Go(Screen::Editor));
        world.write_message(Notice("Reloaded: the file changed.".into()));
    };
    if unsaved {
        let text = "Reloading it drops the changes that you made here.";
        world.trigger(Open::question("The file changed", text, vec![("Reload", Arc::new(take))]));
    } else {
        take(world);
    }
}
