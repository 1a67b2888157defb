//! Level files from outside: dropped on the window, or imported in a browser.

use super::editor::{self, Editor};
use super::*;
use crate::level::{Catalog, Level};
use crate::sim::Setup;
use crate::store::LevelPlace;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (open_dropped, import).before(Frame::Play));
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
    match world.resource::<PlayerData>().import_level(&name, &bytes) {
        Ok(place) => open(world, place),
        Err(error) => no_room::report(world, "This file cannot be imported", error),
    }
}
