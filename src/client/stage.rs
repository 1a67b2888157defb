//! The game that is on the board: the player's own, a replay, or a bot's behind the menus.

use bevy::prelude::*;

use super::keeping::{self, Shelf};
use super::level_files::Watch;
use super::screen::{Go, Notice, Screen};
use crate::bots::{Bot, Player};
use crate::level::{LevelKind, Ticks, TowerKind, built_in_levels};
use crate::nav::Cell;
use crate::sim::{Announcement, Command, Game, Outcome, Refusal, Setup};
use crate::store::{Playback, Session, StoreError};

/// The time between two moves of the bot behind the menus, so that each can be seen.
const BOT_PAUSE: Ticks = Ticks(5);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Announcement>()
        .add_message::<Refused>()
        .add_systems(Update, keep_a_bot_playing.run_if(behind_menus).before(super::Frame::Play))
        .add_observer(forget_news)
        .add_observer(|order: On<Order>, mut stage: If<ResMut<Stage>>| stage.order(&order.0));
}

/// Who is playing.
#[expect(clippy::large_enum_variant, reason = "there is one, in a resource")]
pub enum Cast {
    Player(Session),
    /// The author of the level in the editor. Nothing of it is saved.
    Author(Session),
    Recording(Playback),
    Bot(Game, Player),
}

#[derive(Resource)]
pub struct Stage {
    pub cast: Cast,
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
        match &self.cast {
            Cast::Player(session) | Cast::Author(session) => session.game(),
            Cast::Recording(playback) => playback.game(),
            Cast::Bot(game, _) => game,
        }
    }

    fn announcements(&mut self) -> Vec<Announcement> {
        match &mut self.cast {
            Cast::Player(session) | Cast::Author(session) => session.announcements(),
            Cast::Recording(playback) => playback.announcements(),
            Cast::Bot(game, _) => game.announcements(),
        }
    }

    pub fn session(&self) -> Option<&Session> {
        match &self.cast {
            Cast::Player(session) | Cast::Author(session) => Some(session),
            _ => None,
        }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        match &mut self.cast {
            Cast::Player(session) | Cast::Author(session) => Some(session),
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
                // A drag is meant to run over rocks and towers.
                let is_news = |(_, why): &(Cell, Refusal)| {
                    !matches!(why, Refusal::Occupied | Refusal::Unbuildable | Refusal::OffBoard)
                };
                let refused = reply.refused.into_iter().filter(is_news);
                self.refused.extend(refused.map(|(at, refusal)| Refused { at: Some(at), refusal }));
            }
            Err(refusal) => {
                let at = match *command {
                    Command::Build { at, .. } | Command::Upgrade { at } | Command::Clear { at } => {
                        Some(at)
                    }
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
        self.order(&match cells[..] {
            [at] if !(game.board().is_held(at) && game.board().is_open_grass(at)) => {
                Command::Build { tower, at }
            }
            _ => Command::Queue { tower, cells },
        });
    }

    pub fn tick(&mut self) {
        match &mut self.cast {
            Cast::Player(session) | Cast::Author(session) => session.advance(Ticks(1)),
            Cast::Recording(playback) => playback.advance(Ticks(1)),
            Cast::Bot(game, player) => {
                if game.ledger().tick.0.is_multiple_of(BOT_PAUSE.0)
                    && let Some(command) = player.decide(game)
                {
                    // A bot that is refused thinks again, as it does headless.
                    game.apply(&command).ok();
                }
                game.advance(Ticks(1));
            }
        }
    }
}

/// Passes on what the game announced and refused since the last frame.
pub fn relay(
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
pub fn mount(world: &mut World, cast: Cast) {
    keeping::put_away(world);
    world.remove_resource::<Watch>();
    let mut stage = Stage { cast, refused: Vec::new() };
    stage.announcements();
    let screen = (!matches!(stage.cast, Cast::Bot(..))).then_some(Screen::Play);
    world.insert_resource(stage);
    if let Some(screen) = screen {
        world.trigger(Go(screen));
    }
    world.trigger(Restaged);
}

pub fn play(world: &mut World, mut session: Session) {
    session.keep_in(world.resource::<Shelf>());
    mount(world, Cast::Player(session));
}

pub fn watch(world: &mut World, playback: Playback) {
    mount(world, Cast::Recording(playback));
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

fn behind_menus(screen: Res<State<Screen>>, next: Res<NextState<Screen>>) -> bool {
    matches!(**screen, Screen::Title | Screen::Levels | Screen::Library)
        && matches!(*next, NextState::Unchanged)
}

fn keep_a_bot_playing(world: &mut World, mut round: Local<usize>) {
    if let Some(Stage { cast: Cast::Bot(game, _), .. }) = world.get_resource()
        && game.ledger().outcome == Outcome::Playing
    {
        return;
    }
    let mut levels = built_in_levels();
    levels.retain(|level| level.kind == LevelKind::Campaign);
    // The third is the first with towers enough to make a show.
    let level = levels.swap_remove((2 + *round) % levels.len());
    *round += 1;
    if let Ok(game) = Setup::of(level.source).and_then(Game::new) {
        mount(world, Cast::Bot(game, Player::new(Bot::Mazer, *round as u64)));
    }
}
