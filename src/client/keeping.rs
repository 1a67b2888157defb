//! When the player's game and progress are written, and how the program ends.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::input::Control;
use super::screen::Notice;
use super::stage::{Cast, Restaged, Stage};
use super::{Frame, editor};
use crate::level::Ticks;
use crate::sim::{Announcement, Game, Outcome};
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
        .add_observer(begin)
        .add_observer(save_by_hand);
}

/// Where the player's files are.
#[derive(Resource, Deref)]
pub struct Shelf(pub Store);

/// The player's stars and best scores.
#[derive(Resource, Deref)]
pub struct Records(Progress);

/// How the game stood when it was last saved, or else when it came on the stage.
#[derive(Resource, Default)]
struct Saved {
    revision: u64,
    tick: Ticks,
    ended: bool,
    /// When that was, in seconds since the program began.
    at: f32,
}

impl Saved {
    fn of(game: &Game, at: f32) -> Self {
        let ended = game.ledger().outcome != Outcome::Playing;
        Self { revision: game.revision(), tick: game.ledger().tick, ended, at }
    }

    /// How much play there has been since, or `None` if nothing has happened.
    fn behind(&self, game: &Game) -> Option<Ticks> {
        let marched = if game.is_calm() { Ticks(0) } else { game.ledger().tick - self.tick };
        (game.revision() != self.revision || marched > Ticks(0)).then_some(marched)
    }
}

fn begin(_: On<Restaged>, stage: If<Res<Stage>>, mut saved: ResMut<Saved>) {
    // Merely opening a save must not replace a later autosave, but a rewind is a change to keep.
    *saved = Saved { revision: 0, ..Saved::of(stage.game(), 0.0) };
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
    let now = Saved::of(session.game(), time.elapsed_secs());
    let changed = now.revision != saved.revision && now.at - saved.at >= SAVE_AFTER_CHANGE;
    let marched = saved.behind(session.game()) >= Some(SAVE_DURING_WAVE);
    if !saved.ended && (at_a_wave || changed || marched || now.ended) {
        *saved = now;
        keep(session, &shelf, &mut records);
    }
}

fn keep(session: &Session, shelf: &Shelf, records: &mut Records) {
    let game = session.game();
    match game.ledger().outcome {
        Outcome::Playing => shelf.autosave(session.save()),
        Outcome::Won => shelf.clear_autosave(game.setup()),
        // The last autosave is a better place to continue from than the defeat.
        Outcome::Lost => {}
    }
    let before = records.0.clone();
    records.0.note(game);
    if records.0 != before {
        let better = records.0.clone();
        shelf.update_later(|stored: &mut Progress| stored.merge(better));
    }
}

/// Takes the game off the stage, saving it if it is the player's and has been played since.
pub fn put_away(world: &mut World) {
    let Some(Stage { cast: Cast::Player(session), .. }) = world.remove_resource() else { return };
    let saved = world.resource::<Saved>();
    if !saved.ended && saved.behind(session.game()).is_some() {
        world.resource_scope(|world, mut records: Mut<Records>| {
            keep(&session, world.resource(), &mut records);
        });
    }
    if let Err(error) = session.finish() {
        // The window may be closing, so the terminal that asked for the recording hears too.
        error!("{error}");
        world.write_message(Notice(error.to_string()));
    }
}

fn save_by_hand(
    control: On<Control>,
    stage: If<Res<Stage>>,
    shelf: Res<Shelf>,
    mut notices: MessageWriter<Notice>,
) {
    if let (Control::Save, Cast::Player(session)) = (*control, &stage.cast) {
        notices.write(Notice(match shelf.keep_save(session.save()) {
            Ok(()) => "Saved. Find it under Saves and replays.".into(),
            Err(error) => error.to_string(),
        }));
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
    world.resource::<Shelf>().flush();
}
