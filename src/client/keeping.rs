//! When the player's game and progress are written, and how the program ends.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::input::Control;
use super::screen::Notice;
use super::stage::{Cast, Restaged, Stage};
use super::{Frame, editor};
use crate::level::Ticks;
use crate::sim::{Announcement, Outcome};
use crate::store::{Progress, Session, Store};

/// A browser tab closes without warning, so a change is saved within this many seconds.
const SAVE_AFTER_CHANGE: f32 = 1.0;
/// The most play that a crash in the middle of a wave loses.
const SAVE_DURING_WAVE: Ticks = Ticks(15 * Ticks::PER_SECOND);

pub(super) fn plugin(app: &mut App) {
    let progress = app.world().resource::<Shelf>().load();
    app.insert_resource(Records(progress))
        .init_resource::<Saved>()
        .add_systems(Update, (autosave, pass_on_notices, close_window).in_set(Frame::Think))
        .add_systems(Last, shut_down.run_if(on_message::<AppExit>))
        .add_observer(|_: On<Restaged>, mut saved: ResMut<Saved>| *saved = default())
        .add_observer(save_by_hand);
}

/// Where the player's files are.
#[derive(Resource, Deref)]
pub struct Shelf(pub Store);

/// The player's stars and best scores.
#[derive(Resource, Deref)]
pub struct Records(Progress);

/// How the game stood at its last autosave.
#[derive(Resource, Default)]
struct Saved {
    revision: u64,
    tick: Ticks,
    at: f32,
    ended: bool,
}

fn autosave(
    mut news: MessageReader<Announcement>,
    mut saved: ResMut<Saved>,
    mut records: ResMut<Records>,
    stage: If<Res<Stage>>,
    shelf: Res<Shelf>,
    time: Res<Time<Real>>,
) {
    let waves = news.read().filter(|news| {
        matches!(news, Announcement::WaveCalled { .. } | Announcement::WaveBeaten { .. })
    });
    let at_a_wave = waves.count() > 0;
    let Cast::Player(session) = &stage.cast else { return };
    let (game, now) = (session.game(), time.elapsed_secs());
    let ended = game.ledger().outcome != Outcome::Playing;
    let changed = game.revision() != saved.revision && now - saved.at >= SAVE_AFTER_CHANGE;
    let marched = !game.is_calm() && game.ledger().tick - saved.tick >= SAVE_DURING_WAVE;
    if !saved.ended && (at_a_wave || changed || marched || ended) {
        *saved = Saved { revision: game.revision(), tick: game.ledger().tick, at: now, ended };
        keep(session, &shelf, &mut records);
    }
}

fn keep(session: &Session, shelf: &Shelf, records: &mut Records) {
    let game = session.game();
    match game.ledger().outcome {
        Outcome::Playing => shelf.autosave(session.save()),
        Outcome::Won => shelf.clear_autosave(),
        // The last autosave is a better place to continue from than the defeat.
        Outcome::Lost => {}
    }
    let before = records.0.clone();
    records.0.note(game);
    if records.0 != before {
        shelf.update(|progress: &mut Progress| progress.note(game));
    }
}

/// Takes the game off the stage, saving it if it is the player's and has been played.
pub fn put_away(world: &mut World) {
    let Some(Stage { cast: Cast::Player(session), .. }) = world.remove_resource() else { return };
    let game = session.game();
    if game.revision() > 0 || !game.is_calm() {
        world.resource_scope(|world, mut records: Mut<Records>| {
            keep(&session, world.resource(), &mut records);
        });
    }
    drop(session);
    world.resource::<Shelf>().flush();
}

fn save_by_hand(
    control: On<Control>,
    stage: If<Res<Stage>>,
    shelf: Res<Shelf>,
    mut notices: MessageWriter<Notice>,
) {
    if let (Control::Save, Cast::Player(session)) = (*control, &stage.cast) {
        shelf.keep_save(session.save());
        shelf.flush();
        let troubles = shelf.notices();
        if troubles.is_empty() {
            notices.write(Notice("Saved. Find it under Saves and replays.".into()));
        }
        notices.write_batch(troubles.into_iter().map(Notice));
    }
}

fn pass_on_notices(shelf: Res<Shelf>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(shelf.notices().into_iter().map(Notice));
}

fn close_window(mut requests: MessageReader<WindowCloseRequested>, mut commands: Commands) {
    if requests.read().count() > 0 {
        commands.queue(quit);
    }
}

pub fn quit(world: &mut World) {
    editor::leave_then(world, |world| {
        world.write_message(AppExit::Success);
    });
}

fn shut_down(world: &mut World) {
    put_away(world);
    editor::rescue(world);
}
