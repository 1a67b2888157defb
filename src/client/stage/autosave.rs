//! When the player's game is written.

use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::{Clock, Edited, PlayedBy, Restaged, Stage};
use crate::client::shell::{Dialogs, Frame, Notice, PlayerData, platform};
use crate::level::Ticks;
use crate::sim::{Announcement, Game, Outcome};
use crate::store::Session;

/// The most that a crash loses of what the player does, in seconds.
const SAVE_AFTER_CHANGE: f32 = 1.0;
/// The most play that a crash in the middle of a wave loses.
const SAVE_DURING_WAVE: Ticks = Ticks(15 * Ticks::PER_SECOND);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Saved>()
        .add_systems(Update, (autosave, pass_on_failure).in_set(Frame::Think))
        .add_systems(Last, prepare_to_be_hidden.run_if(|| platform::IS_BROWSER))
        .add_systems(Last, shut_down.run_if(on_message::<AppExit>))
        .add_observer(|_: On<Restaged>, mut saved: ResMut<Saved>| *saved = default())
        .add_observer(|_: On<Edited>, mut saved: ResMut<Saved>| saved.is_edited = true);
}

/// How the game stood when it was last saved.
#[derive(Resource, Default)]
struct Saved {
    is_edited: bool,
    tick: Ticks,
    /// When that was, in seconds since the program began.
    at: f32,
}

impl Saved {
    fn is_stale(&self, game: &Game, now: f32, clock_stands: bool) -> bool {
        let changed = self.is_edited && now - self.at >= SAVE_AFTER_CHANGE;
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
    let PlayedBy::Player(session) = &mut stage.played_by else { return };
    let (game, now) = (session.game(), time.elapsed_secs());
    let ended = game.ledger().outcome != Outcome::Playing;
    let due =
        is_a_moment || ended || !dialogs.is_empty() || saved.is_stale(game, now, clock.paused);
    if due && session.is_unsaved() {
        *saved = Saved { is_edited: false, tick: game.ledger().tick, at: now };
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
    let Some(Stage { played_by: PlayedBy::Player(session), .. }) = world.remove_resource() else {
        return;
    };
    if let Err(error) = session.finish() {
        world.write_message(recording_failed(error));
    }
}

/// The window may be closing, so the terminal that asked for the recording hears too.
pub fn recording_failed(error: impl ToString) -> Notice {
    error!("{}", error.to_string());
    Notice(error.to_string())
}

pub fn save_by_hand(
    mut stage: If<ResMut<Stage>>,
    data: Res<PlayerData>,
    mut notices: MessageWriter<Notice>,
) {
    if let PlayedBy::Player(session) = &mut stage.played_by {
        notices.write(Notice(match session.save_for_good(&data) {
            Ok(()) => "Saved. Find it under Saves and replays.".into(),
            Err(error) => error.to_string(),
        }));
    }
}

fn pass_on_failure(mut stage: If<ResMut<Stage>>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(
        stage.session_mut().and_then(Session::take_recording_failure).map(recording_failed),
    );
}

fn shut_down(world: &mut World) {
    put_away(world);
    world.resource::<PlayerData>().catch_up();
}
