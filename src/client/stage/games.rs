//! Getting the player into a game: a new one, or one that they left.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Clock, play, save_now, watch_file};
use crate::client::shell::{Callback, Open, PlayerData, describe};
use crate::level::Fault;
use crate::sim::{Game, Setup};
use crate::store::{Entry, LevelPlace, Session, StoreError};

/// Plays a level, which came from `file` if it has one. If the player has left a game of it, they
/// choose what becomes of that; a puzzle is simply as they left it.
pub fn choose(world: &mut World, setup: Result<Setup, Fault>, file: Option<LevelPlace>) {
    // The game on the stage may be one of this level.
    save_now(world);
    let unfinished = |setup: &Setup| world.resource::<PlayerData>().unfinished(&setup.level.id());
    let left = setup.as_ref().map(unfinished).unwrap_or_default();
    if let Some(puzzle) = setup.as_ref().ok().filter(|it| it.is_puzzle() && !left.is_empty()) {
        let session = world.resource::<PlayerData>().reopen_puzzle(puzzle, &left);
        resume(world, session);
        return file.into_iter().for_each(|file| watch_file(world, file));
    }
    let watching = |enter: Callback| -> Callback {
        let file = file.clone();
        Arc::new(move |world| {
            enter(world);
            file.iter().for_each(|file| watch_file(world, file.clone()));
        })
    };
    let anew = watching(Arc::new(move |world| start(world, setup.clone().and_then(Game::new))));
    let Some(newest) = left.first().cloned() else { return anew(world) };

    let others = match left.len() - 1 {
        0 => String::new(),
        1 => " You left an earlier one too.".to_owned(),
        more => format!(" You left {more} earlier ones too."),
    };
    let text = format!(
        "You left a game here: {}.{others}\n\nNew game keeps it under Saves and replays. Replace it \
         deletes it.",
        describe(&newest)
    );
    let (title, given_up, start_anew) = (newest.title.clone(), newest.clone(), anew.clone());
    let what = format!("Your game of {title}: {}.", describe(&newest));
    let resume = watching(Arc::new(move |world| open(world, &newest)));
    let replace: Callback = Arc::new(move |world| {
        start_anew(world);
        world.resource::<PlayerData>().delete(&given_up);
    });
    let replace = Open::deletion(what, replace).later();
    let answers = vec![("Resume", resume), ("New game", anew), ("Replace it", replace)];
    world.trigger(Open::question(&title, text, answers));
}

/// Starts a new game, or shows what is wrong with its level.
pub fn start(world: &mut World, game: Result<Game, Fault>) {
    match game {
        Ok(game) => play(world, Session::new(game)),
        Err(fault) => world.trigger(Open::report("This level cannot be played", fault)),
    }
}

pub fn open(world: &mut World, save: &Entry) {
    let session = world.resource::<PlayerData>().open_save(save);
    resume(world, session);
}

/// Goes on with a game, paused if a wave is on, or says why it does not open.
pub fn resume(world: &mut World, session: Result<Session, StoreError>) {
    match session {
        Ok(session) => {
            let paused = !session.game().waves().is_calm() || session.game().waves().is_due();
            play(world, session);
            world.resource_mut::<Clock>().paused = paused;
        }
        Err(error) => world.trigger(Open::report("This game does not open", error)),
    }
}
