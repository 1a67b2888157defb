//! Saves, rewind, recordings and the player's data folder.

mod folder;
mod games;
mod model;
mod progress;
mod recordings;
mod samples;
mod saves;
mod storages;

use std::fs;
use std::ops::Range;
use std::path::Path;

use switchback::level::Ticks;
use switchback::sim::{Command, Game, StoredSetup};
use switchback::store::{Playback, Recording, Session, Store};
use tempfile::TempDir;

use crate::support::random::{self, Dice};
use crate::support::{game, wave};

const FIELD: &str = "
    ........
    S......B
    ........";

/// Three waves of two walkers, on an open field.
fn small_game() -> Game {
    game(FIELD, &wave("walker", 2).repeat(3))
}

fn fresh() -> (TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    (home, store)
}

/// A game among the player's games.
fn kept(game: Game, store: &Store) -> Session {
    let mut session = Session::new(game);
    session.keep_in(store);
    session
}

/// Random games that are just what the texts of their level and catalog say, as a stored one is.
pub fn storable_games(seeds: Range<u64>) -> impl Iterator<Item = (Game, Dice)> {
    random::games(seeds).map(|(game, dice)| {
        (Game::new(StoredSetup::from(game.setup()).try_into().unwrap()).unwrap(), dice)
    })
}

fn build(session: &mut Session, tower: &str, at: [i32; 2]) {
    session.apply(&Command::Build { tower: tower.into(), at: at.into() }).unwrap();
}

/// Calls a wave and lets it pass.
fn play_wave(session: &mut Session) {
    session.apply(&Command::Wave).unwrap();
    session.advance(Ticks(1000));
    assert!(session.game().waves().is_calm());
}

/// One command of any kind, and some time.
pub fn take_turn(session: &mut Session, dice: &mut Dice) {
    let command = random::command(session.game(), dice);
    session.apply(&command).ok();
    session.advance(Ticks(random::wait(dice)));
}

/// The recording of whatever `play` does to a game, and the session as it ends.
pub fn recorded(game: Game, play: impl FnOnce(&mut Session)) -> (String, Game) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut session) = (folder.path().join("game.jsonl"), Session::new(game));
    session.record_to(&path).unwrap();
    play(&mut session);
    let end = Game::restore(session.game().setup().clone(), &session.game().snapshot()).unwrap();
    session.finish().unwrap();
    (fs::read_to_string(path).unwrap(), end)
}

fn playback(text: &str) -> Playback {
    Playback::new(Recording::parse(text.as_bytes(), Path::new("game.jsonl")).unwrap()).unwrap()
}
