//! Level files from outside: dropped on the window, imported in a browser, or changed on disk.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::editor::{self, Editor};
use super::keeping::Shelf;
use super::screen::{Dialog, Dialogs, Notice};
use super::stage::{Cast, Stage};
use super::{Frame, games, platform, room};
use crate::level::{Catalog, Fault, Level, Source};
use crate::sim::{Game, Setup};
use crate::store::{LevelPlace, Session};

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
    let playing = playing.filter(|playing| playing.built_in.is_none());
    if playing.is_some_and(|playing| place.read().is_ok_and(|source| source.text == playing.text)) {
        world.insert_resource(Watch::new(place));
    }
}

/// Plays a level file, or opens it in the editor if that is up.
fn open(world: &mut World, place: LevelPlace) {
    if world.contains_resource::<Editor>() {
        return editor::leave_then(world, move |world| editor::open_place(world, place.clone()));
    }
    let catalog = world.get_resource::<Stage>().map(|stage| stage.game().setup().catalog.clone());
    let catalog = catalog.filter(|it| !it.is_built_in()).unwrap_or_else(Catalog::built_in);
    let level = place.read().and_then(|source| Level::parse(source, &catalog));
    games::choose(world, level.map(|level| Setup::new(level, catalog)), Some(place));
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
    match world.resource::<Shelf>().import_level(&name, &bytes) {
        Ok(place) => open(world, place),
        Err(error) => room::report(world, "This file cannot be imported", error),
    }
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
        let game = level.and_then(|level| Game::new(Setup { level, ..setup.clone() }));
        // A new version that cannot be played is no reason to lose the game of the old.
        if let (Ok(_), Some(mut stage)) = (&game, world.get_resource_mut::<Stage>()) {
            stage.session_mut().and_then(Session::give_up);
        }
        games::start(world, game);
        watch(world, place.clone());
        world.write_message(Notice("The level file changed.".into()));
    };
    dialogs.clear();
    if game.waves().called() == 0 && game.towers().next().is_none() {
        commands.queue(restart);
    } else {
        dialogs.push(Dialog::Question {
            title: "The level file changed".into(),
            text: "Give this game up and start again on the new version, or play on?".into(),
            answers: vec![("Reload", Arc::new(restart))],
        });
    }
}
