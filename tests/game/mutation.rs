//! Damaged saves, recordings and protocol lines: each is refused in words or can be played.

use std::fs;
use std::path::Path;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use switchback::level::Ticks;
use switchback::store::{Playback, Recording, Save, Session};

use crate::cli::program::Desk;
use crate::store::{recorded, storable_games, take_turn};
use crate::support::random::{self, Dice, seeds};

#[rustfmt::skip]
const SCRAPS: [&str; 16] = [
    "NaN", "1e999", "-", "0", "9", "99999999999999999999", "\"", "\\", "[", "]", "{}", ",", "null",
    "\0", "\u{feff}", "é",
];

fn splice(text: &str, dice: &mut Dice) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let start = dice.random_range(0..=bytes.len());
    let end = (start + dice.random_range(0..4)).min(bytes.len());
    let scrap = match dice.random_range(0..4) {
        0 => vec![dice.random_range(b' '..=u8::MAX)],
        1 => Vec::new(),
        _ => SCRAPS.choose(dice).unwrap().as_bytes().to_vec(),
    };
    bytes.splice(start..end, scrap);
    bytes
}

/// The JSON pointer of every value within `value`.
fn pointers(value: &Value, own: String) -> Vec<String> {
    let within: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let deeper =
        within.into_iter().flat_map(|(key, inner)| pointers(inner, format!("{own}/{key}")));
    deeper.chain([own.clone()]).collect()
}

/// Changes one value and leaves the JSON well formed, to get past the parser to the rules.
fn tamper(text: &str, dice: &mut Dice) -> Vec<u8> {
    let mut whole: Value = serde_json::from_str(text).unwrap();
    let pointers = pointers(&whole, String::new());
    let odd = json!([
        0,
        1,
        2,
        255,
        -1,
        0.5,
        1e-30,
        3e38,
        1e99,
        i32::MAX,
        u32::MAX,
        1_u64 << 53,
        u64::MAX
    ]);
    let other = whole.pointer(pointers.choose(dice).unwrap()).unwrap().clone();
    let value = whole.pointer_mut(pointers.choose(dice).unwrap()).unwrap();
    match (&mut *value, dice.random_bool(0.5)) {
        (Value::Array(items), true) => drop(items.pop()),
        (Value::Array(items), false) => items.extend(items.last().cloned()),
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::Number(number), true) if number.is_i64() => {
            *value = json!(number.as_i64().unwrap() + dice.random_range(-2..=2));
        }
        (Value::Number(_), _) => *value = odd.as_array().unwrap().choose(dice).unwrap().clone(),
        _ => *value = other,
    }
    whole.to_string().into_bytes()
}

fn mutate(line: &str, dice: &mut Dice) -> Vec<u8> {
    if dice.random_bool(0.2) { splice(line, dice) } else { tamper(line, dice) }
}

fn play(session: &mut Session, turns: usize, dice: &mut Dice) {
    (0..turns).for_each(|_| take_turn(session, dice));
}

/// Plays on, and asks all that the window and the protocol would.
fn assert_playable(mut session: Session, dice: &mut Dice) {
    play(&mut session, 8, dice);
    let game = session.game();
    assert_eq!(game.state().routes.len(), game.board().maze().course().spawns.len());
    assert!(game.what_if().gains(|| true).is_some());
    assert!(game.enemies().iter().all(|enemy| game.path_of(enemy).is_some()));
    for wave in session.rewind_points().into_iter().take(1) {
        session.rewind(wave).ok();
    }
}

#[test]
fn a_damaged_save_is_refused_or_can_be_played() {
    let (folder, mut accepted) = (tempfile::tempdir().unwrap(), 0);
    let path = folder.path().join("game.save");
    for (game, mut dice) in storable_games(seeds(10)) {
        let mut session = Session::new(game);
        play(&mut session, 16, &mut dice);
        session.save().write(&path).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        for _ in 0..40 {
            match Save::parse(&mutate(&text, &mut dice), &path).and_then(Save::resume) {
                Ok(session) => {
                    accepted += 1;
                    assert_playable(session, &mut dice);
                }
                Err(error) => assert!(error.to_string().len() > 20),
            }
        }
    }
    assert!(accepted > 50, "only {accepted} mutants were accepted");
}

#[test]
fn a_damaged_recording_is_refused_or_can_be_watched_and_taken_over() {
    let mut caught = 0;
    for (game, mut dice) in storable_games(seeds(8)) {
        let (text, _) = recorded(game, |session| play(session, 30, &mut dice));
        for _ in 0..40 {
            let mut lines: Vec<Vec<u8>> = text.lines().map(Vec::from).collect();
            let index = dice.random_range(0..lines.len());
            match dice.random_range(0..8) {
                0 => drop(lines.remove(index)),
                1 => lines.insert(index, lines[index].clone()),
                _ => lines[index] = mutate(text.lines().nth(index).unwrap(), &mut dice),
            }
            let recording = Recording::parse(&lines.join(&b'\n'), Path::new("game.jsonl"));
            let Ok(mut playback) = recording.and_then(Playback::new) else { continue };
            caught += usize::from(playback.verify().is_err());
            playback.jump_to_wave(dice.random_range(0..3));
            playback.advance(Ticks(300));
            assert!((0.0..=1.0).contains(&playback.progress()));
            if let Ok(session) = playback.take_over() {
                assert_playable(session, &mut dice);
            }
        }
    }
    assert!(caught > 30, "only {caught} mutants failed to verify");
}

#[test]
fn every_damaged_protocol_line_gets_one_answer() {
    // Not `save`, which would then write to a path that nobody chose.
    let lines = [
        json!({"do": "build", "tower": "gun", "at": [3, 4]}),
        json!({"do": "build_line", "tower": "wall", "cells": [[3, 4], [4, 4], [5, 4]]}),
        json!({"do": "preview", "tower": "wall", "at": [3, 4]}),
        json!({"do": "target", "at": [3, 4], "mode": "last"}),
        json!({"do": "upgrade", "at": [3, 4]}),
        json!({"do": "sell", "at": [3, 4]}),
        json!({"do": "clear", "at": [3, 4]}),
        json!({"do": "advance", "ticks": 9}),
        json!({"do": "undo", "n": 1}),
        json!({"do": "survey", "n": 1}),
        json!({"do": "state", "n": 1}),
    ];
    let mutant = |seed| {
        let mut dice = random::dice(seed);
        match seed % 500 {
            0 => b"{\"do\":\"wave\"}".to_vec(),
            _ => mutate(&lines.choose(&mut dice).unwrap().to_string(), &mut dice),
        }
    };
    let (desk, mutants): (_, Vec<_>) = (Desk::new(), seeds(4000).map(mutant).collect());
    let replies = desk.feed("sim sandbox --record game.jsonl", mutants.join(&b'\n')).lines();
    assert_eq!(replies.len(), mutants.len());
    let (done, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply["ok"] == true);
    assert!(done.len() > 100 && refused.iter().all(|reply| reply["message"].is_string()));
    assert!(desk.run("replay game.jsonl --verify").text().starts_with("Verified"));
}
