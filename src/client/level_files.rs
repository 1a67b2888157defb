//! Level files from outside: dropped on the window, imported in a browser, or changed on disk.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::editor::{self, Editor};
use super::keeping::Shelf;
use super::screen::{Dialog, Dialogs, Notice, Open};
use super::stage::{self, Cast, Stage};
use super::{Frame, platform};
use crate::level::{Fault, Level, Source};
use crate::sim::Setup;
use crate::store::LevelPlace;

pub const LOOK_EVERY: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (open_dropped, import, reload.run_if(on_real_timer(LOOK_EVERY))).before(Frame::Play),
    );
}

/// A level file, watched for saves from a text editor.
#[derive(Resource)]
pub struct Watch {
    pub place: LevelPlace,
    modified: Option<web_time::SystemTime>,
}

impl Watch {
    pub fn new(place: LevelPlace) -> Self {
        Self { modified: place.modified(), place }
    }

    /// The file as it is now, if it has been written since the last look.
    pub fn news(&mut self) -> Option<Result<Source, Fault>> {
        let modified = self.place.modified()?;
        (self.modified.replace(modified) != Some(modified)).then(|| self.place.read())
    }
}

/// Watches the file that the level on the stage came from, if it is this one.
pub fn watch(world: &mut World, place: LevelPlace) {
    let playing = world.get_resource::<Stage>().map(|it| &it.game().setup().level.source);
    if playing.is_some_and(|playing| place.read().is_ok_and(|source| source == *playing)) {
        world.insert_resource(Watch::new(place));
    }
}

/// Plays a level file, or opens it in the editor if that is up.
fn open(world: &mut World, place: LevelPlace) {
    if world.contains_resource::<Editor>() {
        return editor::leave_then(world, move |world| editor::open_place(world, place.clone()));
    }
    stage::start(world, place.read().and_then(Setup::of));
    watch(world, place);
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            let place = LevelPlace::file(path_buf.clone());
            commands.queue(|world: &mut World| open(world, place));
        }
    }
}

/// Keeps a file that a browser was handed among the player's levels, and opens it.
fn import(world: &mut World) {
    let Some((name, bytes)) = platform::take_level() else { return };
    let kept =
        Source::from_bytes(&name, &bytes).map_err(|fault| fault.to_string()).and_then(|it| {
            let place = unused_place(world.resource(), name.trim_end_matches(".toml"));
            place.write(&it).map(|()| place).map_err(|error| error.to_string())
        });
    match kept {
        Ok(place) => open(world, place),
        Err(cause) => world.trigger(Open::report("This file cannot be imported", cause)),
    }
}

/// A place among the player's levels that holds nothing yet, named like `stem` if that is allowed.
pub fn unused_place(shelf: &Shelf, stem: &str) -> LevelPlace {
    let numbered = (2..).flat_map(|n| [format!("{stem}-{n}"), format!("level-{n}")]);
    (std::iter::once(stem.to_owned()).chain(numbered))
        .filter_map(|stem| shelf.level_place(&stem).ok())
        .find(|place| !place.exists())
        .expect("the numbers do not run out")
}

/// Starts the level in play afresh when its file changes.
fn reload(
    mut file: If<ResMut<Watch>>,
    stage: If<Res<Stage>>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let Cast::Player(session) = &stage.cast else { return };
    let (game, setup) = (session.game(), session.game().setup().clone());
    let Some(source) = file.news() else { return };
    if source.as_ref().is_ok_and(|source| source.text == setup.level.source.text) {
        return;
    }
    let level = source.and_then(|source| Level::parse(source, &setup.catalog));
    let place = file.place.clone();
    let restart = move |world: &mut World| {
        let level = level.clone().map(Arc::new);
        stage::start(world, level.map(|level| Setup { level, ..setup.clone() }));
        watch(world, place.clone());
        world.write_message(Notice("The level file changed.".into()));
    };
    dialogs.clear();
    if game.waves_called() == 0 && game.towers().next().is_none() {
        commands.queue(restart);
    } else {
        dialogs.push(Dialog::Question {
            title: "The level file changed".into(),
            text: "Start again on the new version, or play this game on?".into(),
            answers: vec![("Reload", Arc::new(restart))],
        });
    }
}
