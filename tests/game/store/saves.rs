//! A game picked up from a save or a rewind is the game that was put down.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rand::RngExt;
use serde_json::{Value, json};
use switchback::level::{Catalog, Source, Ticks};
use switchback::sim::{Command, Game, Setup};
use switchback::store::{Save, Session, StoreError};

use super::{build, play_wave, small_game, take_turn};
use crate::support::{group, random};

fn reopened(session: &Session) -> Session {
    let text = serde_json::to_string(&session.save()).unwrap();
    serde_json::from_str::<Save>(&text).unwrap().resume().unwrap()
}

/// A game with each tower of the built-in catalog standing, and each enemy in every wave.
fn game_of_every_kind(seed: u64) -> Session {
    let catalog = Catalog::built_in();
    let groups: String = catalog.enemies.iter().map(|enemy| group(&enemy.name, 3, 0.7)).collect();
    let row = ".".repeat(catalog.towers.len() + 4);
    let map = format!("..{row}\n..{row}\nS{row}B\n..{row}\n..{row}");
    let waves = format!("[[wave]]\n{groups}").repeat(20);
    let text = format!("gold = 3000\nlives = 9999\nmap = '''\n{map}\n'''\n{waves}");
    let setup = Setup { seed, ..Setup::of(Source::new("all.toml", text)).unwrap() };
    let mut session = Session::new(Game::new(setup).unwrap());
    for (x, tower) in (3..).zip(&catalog.towers) {
        build(&mut session, &tower.name, [x, 1 + x % 2]);
    }
    session.apply(&Command::Wave).unwrap();
    session
}

#[test]
fn saving_and_loading_at_any_tick_equals_playing_straight_through() {
    let (mut towers, mut enemies, mut shots) = (BTreeSet::new(), BTreeSet::new(), 0);
    for seed in 0..6 {
        let (mut straight, mut resumed) = (game_of_every_kind(seed), game_of_every_kind(seed));
        let mut dice = random::dice(seed);
        for _ in 0..12 {
            for _ in 0..dice.random_range(1..8) {
                take_turn(&mut resumed, &mut dice.clone());
                take_turn(&mut straight, &mut dice);
            }
            assert_eq!(resumed.save(), straight.save(), "seed {seed}");
            resumed = reopened(&resumed);
            assert_eq!(resumed.game().hash(), straight.game().hash(), "seed {seed}");
            towers.extend(resumed.game().towers().map(|tower| tower.kind));
            enemies.extend(resumed.game().enemies().iter().map(|view| view.enemy.kind));
            shots += resumed.game().projectiles().len();
        }
    }
    let catalog = Catalog::built_in();
    assert_eq!((towers.len(), enemies.len()), (catalog.towers.len(), catalog.enemies.len()));
    assert!(shots > 0);
}

#[test]
fn a_rewind_goes_back_to_just_before_the_wave_also_after_a_save() {
    let mut session = Session::new(small_game());
    let mut starts = Vec::new();
    for x in 2..4 {
        build(&mut session, "wall", [x, 1]);
        starts.push(session.game().hash());
        play_wave(&mut session);
    }
    let mut session = reopened(&session);
    assert_eq!(session.rewind_points(), [1, 2]);
    for wave in [2, 2, 1] {
        session.rewind(wave).unwrap();
        assert_eq!(session.game().hash(), starts[wave as usize - 1]);
    }
    assert!(matches!(session.rewind(2), Err(StoreError::NoSuchWave(2))));
    play_wave(&mut session);
    assert_eq!(session.rewind_points(), [1]);
}

#[test]
fn a_lost_game_can_be_rewound_and_restarted() {
    let doomed = || crate::support::game("S..B", "lives = 1\n");
    let mut session = Session::new(doomed());
    session.announcements();
    session.apply(&Command::Wave).unwrap();
    session.advance(Ticks(10_000));
    assert!(session.apply(&Command::Wave).is_err());
    session.rewind(1).unwrap();
    session.apply(&Command::Wave).unwrap();
    assert_eq!(session.announcements().len(), 1);
    session.restart().unwrap();
    assert_eq!((session.game().hash(), session.rewind_points()), (doomed().hash(), vec![]));
}

/// What comes of opening a mid-wave save with one value changed.
fn open_edited(pointer: &str, value: Value) -> Result<Session, StoreError> {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut session) = (folder.path().join("game.save"), Session::new(small_game()));
    build(&mut session, "wall", [5, 1]);
    session.apply(&Command::Wave).unwrap();
    session.advance(Ticks(20));
    session.save().write(&path).unwrap();
    let mut save: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    *save.pointer_mut(pointer).unwrap() = value;
    Save::parse(save.to_string().as_bytes(), Path::new("game.save"))?.resume()
}

#[test]
fn a_save_with_a_number_out_of_range_is_refused() {
    assert!(open_edited("/data/snapshot/ledger/gold", json!(7)).is_ok());
    for (pointer, value) in [
        ("ledger/gold", json!(-1)),
        ("ledger/gold", json!(u64::MAX)),
        ("ledger/tick", json!(u64::MAX)),
        ("ledger/lives", json!(1_000_000)),
        ("waves/called", json!(4)),
        ("towers/0/at", json!([99, 0])),
        ("towers/0/tier", json!(9)),
        ("enemies/0/health/now", json!("NaN")),
        ("enemies/0/health/now", json!(1e300)),
        ("enemies/0/stride/travelled", json!(1e300)),
        ("enemies/0/stride/next", json!([5, 1])),
    ] {
        assert!(open_edited(&format!("/data/snapshot/{pointer}"), value).is_err(), "{pointer}");
    }
}

#[test]
fn a_save_from_a_newer_version_is_refused_by_name() {
    let message = open_edited("/format", json!(4)).err().unwrap().to_string();
    assert!(message.contains("game.save is from a newer version"), "{message}");
}
