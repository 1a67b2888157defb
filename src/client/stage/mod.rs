//! The game that is on the board: the player's own, a replay, or a bot's behind the menus.

mod autosave;
mod clock;
mod demo;
pub mod games;
mod level_file;
mod mirror;

use std::sync::Arc;

use bevy::prelude::*;

pub use autosave::{put_away, recording_failed, save_by_hand, save_now};
pub use clock::{Clock, Speed};
pub use level_file::{FileWatch, LOOK_EVERY, watch_file};
pub use mirror::{Edited, FLYING_HEIGHT, StagedEnemy, StagedTower, enemy_height, report_edits};

use crate::bots::Player;
use crate::client::shell::{Frame, Go, Notice, PlayerData, Screen};
use crate::level::{Level, Ticks, TowerKind};
use crate::nav::Cell;
use crate::sim::{Announcement, Command, Game, Layout, Outcome, Refusal};
use crate::store::{Playback, Session, StoreError};

pub(super) fn plugin(app: &mut App) {
    let play = (clock::run_ticks, relay, report_edits, mirror::mirror_enemies).chain();
    app.add_message::<Announcement>()
        .add_message::<Refused>()
        .add_plugins((
            clock::plugin,
            mirror::plugin,
            autosave::plugin,
            level_file::plugin,
            demo::plugin,
        ))
        .add_systems(Update, play.run_if(resource_exists::<Stage>).in_set(Frame::Play))
        .add_observer(forget_news)
        .add_observer(|order: On<Order>, mut stage: If<ResMut<Stage>>| stage.order(&order.0));
}

/// The level whose board is in view: the stage's, or the editor's.
#[derive(Resource, Deref)]
pub struct ShownLevel(pub Arc<Level>);

impl ShownLevel {
    pub fn layout(&self) -> Layout<'_> {
        Layout::of(self)
    }
}

/// The board in view is that of another level now.
#[derive(Event)]
pub struct NewBoard;

/// Who is playing.
#[expect(clippy::large_enum_variant, reason = "there is one, in a resource")]
pub enum PlayedBy {
    Player(Session),
    /// The author of the level in the editor. Nothing of it is saved.
    Author(Session),
    Recording(Playback),
    Bot(Game, Player),
}

#[derive(Resource)]
pub struct Stage {
    pub played_by: PlayedBy,
    refused: Vec<Refused>,
}

/// Gives the game a command, if the player is the one playing it.
#[derive(Event, Clone)]
pub struct Order(pub Command);

/// The game on the stage is another one now, has jumped in time, or is gone.
#[derive(Event, Clone, Copy)]
pub struct Restaged;

#[derive(Message, Clone)]
pub struct Refused {
    pub at: Option<Cell>,
    pub refusal: Refusal,
}

impl Stage {
    pub fn game(&self) -> &Game {
        match &self.played_by {
            PlayedBy::Player(session) | PlayedBy::Author(session) => session.game(),
            PlayedBy::Recording(playback) => playback.game(),
            PlayedBy::Bot(game, _) => game,
        }
    }

    fn announcements(&mut self) -> Vec<Announcement> {
        match &mut self.played_by {
            PlayedBy::Player(session) | PlayedBy::Author(session) => session.announcements(),
            PlayedBy::Recording(playback) => playback.announcements(),
            PlayedBy::Bot(game, _) => game.announcements(),
        }
    }

    pub fn session(&self) -> Option<&Session> {
        match &self.played_by {
            PlayedBy::Player(session) | PlayedBy::Author(session) => Some(session),
            _ => None,
        }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        match &mut self.played_by {
            PlayedBy::Player(session) | PlayedBy::Author(session) => Some(session),
            _ => None,
        }
    }

    /// Whether the player can give commands just now.
    pub fn is_live(&self) -> bool {
        self.session().is_some_and(|session| session.game().ledger().outcome == Outcome::Playing)
    }

    pub fn order(&mut self, command: &Command) {
        let Some(session) = self.session_mut() else { return };
        match session.apply(command) {
            Ok(reply) => {
                // A drag is meant to run over rocks and towers, and a selection may be mixed.
                let is_news = |(_, why): &(Cell, Refusal)| {
                    use Refusal::*;
                    !matches!(why, Occupied | Unbuildable | Uneven | OffBoard | NoTower | TopTier)
                };
                let refused = reply.refused.into_iter().filter(is_news);
                self.refused.extend(refused.map(|(at, refusal)| Refused { at: Some(at), refusal }));
            }
            Err(refusal) => {
                let at = match *command {
                    Command::Build { at, .. }
                    | Command::Upgrade { at, .. }
                    | Command::Move { to: at, .. }
                    | Command::Clear { at } => Some(at),
                    _ => None,
                };
                self.refused.push(Refused { at, refusal });
            }
        }
    }

    /// Builds one tower, or several as one drag. Where an enemy is in the way, the build waits.
    pub fn build(&mut self, kind: TowerKind, cells: Vec<Cell>) {
        let game = self.game();
        let tower = game.setup().catalog[kind].name.clone();
        let must_wait = |at| game.what_if().preview(kind, at) == Err(Refusal::EnemyInTheWay);
        self.order(&match cells[..] {
            [at] if !must_wait(at) => Command::Build { tower, at },
            _ => Command::Queue { tower, cells },
        });
    }

    fn tick(&mut self) {
        match &mut self.played_by {
            PlayedBy::Player(session) | PlayedBy::Author(session) => session.advance(Ticks(1)),
            PlayedBy::Recording(playback) => playback.advance(Ticks(1)),
            PlayedBy::Bot(game, player) => demo::tick(game, player),
        }
    }
}

/// Passes on what the game announced and refused since the last frame.
fn relay(
    mut stage: ResMut<Stage>,
    mut news: MessageWriter<Announcement>,
    mut refusals: MessageWriter<Refused>,
    mut notices: MessageWriter<Notice>,
) {
    for announcement in stage.announcements() {
        match &announcement {
            Announcement::BuildDropped { at, refusal } if stage.is_live() => {
                refusals.write(Refused { at: Some(*at), refusal: refusal.clone() });
            }
            Announcement::BuildCancelled { .. } if stage.is_live() => {
                notices.write(Notice("The waiting build is cancelled.".into()));
            }
            Announcement::Smashed { refund, .. } if stage.is_live() => {
                notices.write(Notice(format!("A tower is smashed! You get {refund} gold back.")));
            }
            _ => {}
        }
        news.write(announcement);
    }
    refusals.write_batch(stage.refused.drain(..));
}

fn forget_news(
    _: On<Restaged>,
    mut news: ResMut<Messages<Announcement>>,
    mut refusals: ResMut<Messages<Refused>>,
) {
    news.clear();
    refusals.clear();
}

/// Puts a game on the board. The one that was there is saved first.
pub fn mount(world: &mut World, played_by: PlayedBy) {
    put_away(world);
    world.remove_resource::<FileWatch>();
    let mut stage = Stage { played_by, refused: Vec::new() };
    stage.announcements();
    let screen = (!matches!(stage.played_by, PlayedBy::Bot(..))).then_some(Screen::Play);
    let level = &stage.game().setup().level;
    if world.get_resource::<ShownLevel>().is_none_or(|shown| !Arc::ptr_eq(shown, level)) {
        world.insert_resource(ShownLevel(level.clone()));
        world.trigger(NewBoard);
    }
    world.insert_resource(stage);
    if let Some(screen) = screen {
        world.trigger(Go(screen));
    }
    world.trigger(Restaged);
}

pub fn play(world: &mut World, mut session: Session) {
    session.keep_in(world.resource::<PlayerData>());
    mount(world, PlayedBy::Player(session));
}

pub fn watch(world: &mut World, playback: Playback) {
    mount(world, PlayedBy::Recording(playback));
}

/// Moves the game on the stage to another time: a restart, a rewind, or a jump in a replay.
pub fn jump(world: &mut World, to: impl FnOnce(&mut Stage) -> Result<(), StoreError>) {
    let Some(mut stage) = world.get_resource_mut::<Stage>() else { return };
    let jumped = to(&mut stage);
    stage.announcements();
    if let Err(error) = jumped {
        world.write_message(Notice(error.to_string()));
    }
    world.trigger(Go(Screen::Play));
    world.trigger(Restaged);
}

/// Moves a replay to the start of a wave. It stays paused, or as fast as it was.
pub fn jump_to_wave(world: &mut World, wave: u32) {
    let Clock { speed, paused, .. } = *world.resource();
    jump(world, |stage| {
        if let PlayedBy::Recording(playback) = &mut stage.played_by {
            playback.jump_to_wave(wave);
        }
        Ok(())
    });
    world.insert_resource(Clock { speed, paused, ..default() });
}
