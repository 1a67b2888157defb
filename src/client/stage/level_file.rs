//! Watches the file of the level in play, and offers its new version.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::{PlayedBy, Stage, games};
use crate::client::shell::{Dialogs, Frame, Notice, Open};
use crate::level::{Fault, Level, Source};
use crate::sim::{Game, Setup};
use crate::store::{LevelPlace, Session};

pub const LOOK_EVERY: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, reload.run_if(on_real_timer(LOOK_EVERY)).before(Frame::Play));
}

/// A level file, watched for saves from a text editor.
#[derive(Resource)]
pub struct FileWatch {
    pub place: LevelPlace,
    modified: Option<web_time::SystemTime>,
}

impl FileWatch {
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
pub fn watch_file(world: &mut World, place: LevelPlace) {
    let playing = world.get_resource::<Stage>().map(|it| &it.game().setup().level.source);
    let playing = playing.filter(|playing| playing.built_in.is_none());
    if playing.is_some_and(|playing| place.read().is_ok_and(|source| source.text == playing.text)) {
        world.insert_resource(FileWatch::new(place));
    }
}

/// Starts the level in play afresh when its file changes.
fn reload(
    mut file: If<ResMut<FileWatch>>,
    stage: If<Res<Stage>>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let PlayedBy::Player(session) = &stage.played_by else { return };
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
        watch_file(world, place.clone());
        world.write_message(Notice("The level file changed.".into()));
    };
    dialogs.clear();
    if game.waves().called() == 0 && game.towers().next().is_none() {
        commands.queue(restart);
    } else {
        let text = "Give this game up and start again on the new version, or play on?";
        commands.trigger(Open::question(
            "The level file changed",
            text,
            vec![("Reload", Arc::new(restart))],
        ));
    }
}
