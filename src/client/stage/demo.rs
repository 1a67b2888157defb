//! A bot plays behind the menus.

use bevy::prelude::*;

use super::{PlayedBy, Stage, mount};
use crate::bots::{Bot, Player};
use crate::client::shell::{Frame, Screen};
use crate::level::{LevelKind, Ticks, built_in_levels};
use crate::sim::{Game, Outcome, Setup};

/// The time between two of its moves, so that each can be seen.
const PAUSE: Ticks = Ticks(5);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_playing.run_if(behind_menus).before(Frame::Play));
}

pub(super) fn tick(game: &mut Game, player: &mut Player) {
    if game.ledger().tick.0.is_multiple_of(PAUSE.0)
        && let Some(command) = player.decide(game)
    {
        // A bot that is refused thinks again, as it does headless.
        game.apply(&command).ok();
    }
    game.advance(Ticks(1));
}

fn behind_menus(screen: Res<State<Screen>>, next: Res<NextState<Screen>>) -> bool {
    !screen.has_board() && matches!(*next, NextState::Unchanged)
}

fn keep_playing(world: &mut World, mut round: Local<usize>) {
    if let Some(Stage { played_by: PlayedBy::Bot(game, _), .. }) = world.get_resource()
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
        mount(world, PlayedBy::Bot(game, Player::new(Bot::Mazer, *round as u64)));
    }
}
