//! When the player's game is written, and how the program ends.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowFocused};

use super::clock::Clock;
use super::input::Control;
use super::screen::{Dialog, Dialogs, Notice, Open};
use super::stage::{Cast, Restaged, Stage};
use super::{Frame, editor, platform, room};
use crate::level::Ticks;
use crate::sim::{Announcement, Game, Outcome};
use crate::store::{Session, Store};

/// The most that a crash loses of what the player does, in seconds.
const SAVE_AFTER_CHANGE: f32 = 1.0;
/// The most play that a crash in the middle of a wave loses.
const SAVE_DURING_WAVE: Ticks = Ticks(15 * Ticks::PER_SECOND);

pub(super) fn plugin(app: &mut App) {
    let store = Store::clone(app.world().resource::<Shelf>());
    platform::when_hidden(move || store.catch_up());
    app.init_resource::<Saved>()
        .add_systems(Update, (autosave, pass_on_notices, close_window).in_set(Frame::Think))
        .add_systems(Last, prepare_to_be_hidden.run_if(|| platform::IS_BROWSER))
        .add_systems(Last, shut_down.run_if(on_message::<AppExit>))
        .add_observer(|_: On<Restaged>, mut saved: ResMut<Saved>| *saved = default())
        .add_observer(save_by_hand);
}

/// Where the player's files are.
#[derive(Resource, Deref)]
pub struct Shelf(pub Store);

/// How the game stood when it was last saved.
#[derive(Resource, Default)]
struct Saved {
    revision: u64,
    tick: Ticks,
    /// When that was, in seconds since the program began.
    at: f32,
}

impl Saved {
    fn is_stale(&self, game: &Game, now: f32, clock_stands: bool) -> bool {
        let changed = game.revision() != self.revision && now - self.at >= SAVE_AFTER_CHANGE;
        let marched = game.ledger().tick - self.tick;
        changed
            || (marched >= SAVE_DURING_WAVE && !game.waves().is_calm())
            || (marched > Ticks(0) && clock_stands)
    }
}

fn autosave(
    mut news: MessageReader<Announcement>,
    mut focus: MessageReader<WindowFocused>,
    mut saved: ResMut<Saved>,
    mut stage: If<ResMut<Stage>>,
    clock: Res<Clock>,
    dialogs: Res<Dialogs>,
    time: Res<Time<Real>>,
) {
    let waves = news.read().filter(|news| {
        matches!(news, Announcement::WaveCalled { .. } | Announcement::WaveBeaten { .. })
    });
    let is_a_moment = waves.count() + focus.read().filter(|window| !window.focused).count() > 0;
    let Cast::Player(session) = &mut stage.cast else { return };
    let (game, now) = (session.game(), time.elapsed_secs());
    let ended = game.ledger().outcome != Outcome::Playing;
    let due =
        is_a_moment || ended || !dialogs.is_empty() || saved.is_stale(game, now, clock.paused);
    if due && session.is_unsaved() {
        *saved = Saved { revision: game.revision(), tick: game.ledger().tick, at: now };
        session.autosave();
    }
}

/// A page that is hidden or closed gets no further frame, so each frame leaves the store what it
/// would have to write.
fn prepare_to_be_hidden(mut stage: If<ResMut<Stage>>) {
    stage.session_mut().into_iter().for_each(Session::prepare_autosave);
}

pub fn save_now(world: &mut World) {
    if let Some(mut stage) = world.get_resource_mut::<Stage>() {
        stage.session_mut().into_iter().for_each(Session::autosave);
    }
}

/// Takes the game off the stage. The player's own is saved as it goes.
pub fn put_away(world: &mut World) {
    let Some(Stage { cast: Cast::Player(session), .. }) = world.remove_resource() else { return };
    if let Err(error) = session.finish() {
        world.write_message(recording_failed(error));
    }
}

/// The window may be closing, so the terminal that asked for the recording hears too.
pub fn recording_failed(error: impl ToString) -> Notice {
    error!("{}", error.to_string());
    Notice(error.to_string())
}

fn save_by_hand(
    control: On<Control>,
    mut stage: If<ResMut<Stage>>,
    shelf: Res<Shelf>,
    mut notices: MessageWriter<Notice>,
) {
    if let (Control::Save, Cast::Player(session)) = (*control, &mut stage.cast) {
        notices.write(Notice(match session.save_for_good(&shelf) {
            Ok(()) => "Saved. Find it under Saves and replays.".into(),
            Err(error) => error.to_string(),
        }));
    }
}

fn pass_on_notices(
    shelf: Res<Shelf>,
    stage: Option<ResMut<Stage>>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(shelf.notices().into_iter().map(Notice));
    let failure = stage.and_then(|mut stage| stage.session_mut()?.take_recording_failure());
    notices.write_batch(failure.map(recording_failed));
}

fn close_window(mut requests: MessageReader<WindowCloseRequested>, mut commands: Commands) {
    if requests.read().count() > 0 {
        commands.queue(quit);
    }
}

/// Ends the program, after asking about whatever that would lose.
pub fn quit(world: &mut World) {
    fn exit(world: &mut World) {
        world.write_message(AppExit::Success);
    }
    editor::leave_then(world, |world| {
        save_now(world);
        let shelf = world.resource::<Shelf>();
        if shelf.catch_up() || !shelf.lacks_room() {
            return exit(world);
        }
        // This question stands for that one.
        shelf.take_room_request();
        world.trigger(Open(Dialog::Question {
            title: "Quit without saving?".into(),
            text: "There was no room to save your latest play. If you quit now, it is lost.".into(),
            answers: vec![("Make room", Arc::new(room::ask)), ("Quit anyway", Arc::new(exit))],
        }));
    });
}

fn shut_down(world: &mut World) {
    put_away(world);
    world.resource::<Shelf>().catch_up();
}
