//! A recording plays out as the game did, and says where it does not.

use std::path::Path;

use rand::RngExt;
use serde_json::Value;
use switchback::level::Ticks;
use switchback::sim::{Command, Game, Mode, Outcome, Setup};
use switchback::store::{Recording, Session};

use super::{FIELD, build, play_wave, playback, recorded, small_game, storable_games, take_turn};
use crate::support::{setup, wave};

/// A wall and a gun, and three waves with a rest before each.
fn whole_game() -> (String, Game) {
    recorded(small_game(), |session| {
        session.advance(Ticks(30));
        build(session, "wall", [3, 1]);
        build(session, "gun", [5, 1]);
        (0..3).for_each(|_| play_wave(session));
    })
}

#[test]
fn any_game_verifies_and_can_be_watched_at_any_speed_across_rewinds_and_restarts() {
    for (game, mut dice) in storable_games(0..15) {
        let (text, end) = recorded(game, |session| {
            for _ in 0..60 {
                take_turn(session, &mut dice);
                match (dice.random_range(0..40), session.rewind_points().last()) {
                    (0, _) => session.restart().unwrap(),
                    (1..4, Some(&last)) => session.rewind(dice.random_range(1..=last)).unwrap(),
                    _ => {}
                }
            }
        });
        let (mut verified, mut watched) = (playback(&text), playback(&text));
        assert_eq!(verified.verify(), Ok(()));
        while !watched.is_over() {
            let before = watched.progress();
            watched.advance(Ticks(dice.random_range(0..9)));
            assert!((before..=1.0).contains(&watched.progress()));
        }
        assert_eq!([verified.game().hash(), watched.game().hash()], [end.hash(); 2]);
        assert!(!watched.resynced());
    }
}

#[test]
fn only_commands_that_changed_the_game_have_a_do() {
    let (text, _) = recorded(small_game(), |session| {
        session.advance(Ticks(7));
        build(session, "wall", [3, 1]);
        session.apply(&Command::Sell { at: [0, 0].into() }).unwrap_err();
        let cells = vec![[3, 1].into()];
        session.apply(&Command::BuildLine { tower: "wall".into(), cells }).unwrap();
        play_wave(session);
    });
    let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let commands: Vec<_> = text.lines().filter(|line| parse(line).get("do").is_some()).collect();
    let wall = r#"{"do":"build","tower":"wall","at":[3,1],"tick":7}"#;
    assert_eq!(commands, [wall, r#"{"do":"wave","tick":7}"#]);
    assert_eq!(parse(text.lines().last().unwrap())["tick"], 1007);
}

#[test]
fn a_long_rest_takes_no_room_and_no_time() {
    let (text, _) = recorded(small_game(), |session| session.advance(Ticks(1 << 40)));
    assert_eq!((text.lines().count(), playback(&text).verify()), (2, Ok(())));
}

#[test]
fn a_changed_or_missing_command_is_found_at_its_tick() {
    let (text, _) = whole_game();
    let gun = "{\"do\":\"build\",\"tower\":\"gun\",\"at\":[5,1],\"tick\":30}\n";
    for other in [&gun.replace("[5,1]", "[5,0]"), &gun.replace("[5,1]", "[0,1]"), ""] {
        let divergence = playback(&text.replace(gun, other)).verify().unwrap_err();
        assert_eq!(divergence.tick, Ticks(30));
    }
}

/// The same recording as a release in which guns hit harder would see it.
fn with_other_rules(text: &str) -> String {
    let (header, rest) = text.split_once('\n').unwrap();
    format!("{}\n{rest}", header.replace("weapon = { damage = ", "weapon = { damage = 1"))
}

#[test]
fn other_rules_are_found_at_the_first_tick_that_differs() {
    let (text, _) = whole_game();
    let (mut same, mut other) = (playback(&text), playback(&with_other_rules(&text)));
    while same.game().pulse() == other.game().pulse() {
        assert!(!same.is_over());
        same.advance(Ticks(1));
        other.advance(Ticks(1));
    }
    let divergence = playback(&with_other_rules(&text)).verify().unwrap_err();
    assert_eq!(divergence.tick, same.game().ledger().tick);
    assert!(divergence.tick > Ticks(30));
}

#[test]
fn other_rules_still_play_by_resyncing_at_each_wave() {
    let (text, _) = whole_game();
    let (mut same, mut other) = (playback(&text), playback(&with_other_rules(&text)));
    for playback in [&mut same, &mut other] {
        playback.advance(Ticks(2030));
    }
    assert_eq!(other.game().snapshot(), same.game().snapshot());
    assert_eq!((same.resynced(), other.resynced()), (false, true));
    other.advance(Ticks(10_000));
    assert!(other.is_over());
}

#[test]
fn a_recording_cut_off_anywhere_plays_up_to_there() {
    let (text, end) = whole_game();
    let header = text.find('\n').unwrap();
    let mut reached = Ticks(0);
    for length in (header..text.len()).step_by(53).chain([text.len() - 1]) {
        let mut playback = playback(&text[..length]);
        assert_eq!(playback.verify(), Ok(()), "cut at {length}");
        assert!(playback.game().ledger().tick >= reached);
        reached = playback.game().ledger().tick;
    }
    assert_eq!(reached, end.ledger().tick);
}

#[test]
fn a_damaged_line_is_refused_by_its_number() {
    let (text, _) = whole_game();
    for line in ["{\"tick\":", "{\"do\":\"save\",\"path\":\"x\",\"tick\":30}", "{\"tick\":30}"] {
        let text = text.replacen('\n', &format!("\n{line}\n"), 1);
        let error = Recording::parse(text.as_bytes(), Path::new("game.jsonl")).unwrap_err();
        assert!(error.to_string().contains("line 2:"), "{error}");
    }
}

#[test]
fn a_jump_to_a_wave_equals_playing_up_to_it_and_can_be_taken_over() {
    let (text, end) = whole_game();
    let (mut played, mut jumped) = (playback(&text), playback(&text));
    assert_eq!(jumped.waves(), [1, 2, 3]);
    played.advance(Ticks(1030 + 50));
    jumped.jump_to_wave(3);
    jumped.jump_to_wave(2);
    jumped.advance(Ticks(50));
    assert_eq!(
        (jumped.game().hash(), jumped.progress()),
        (played.game().hash(), played.progress())
    );

    let mut session: Session = jumped.take_over().unwrap();
    assert_eq!(session.rewind_points(), [1, 2]);
    session.advance(Ticks(950));
    play_wave(&mut session);
    assert_eq!((session.game().hash(), end.ledger().outcome), (end.hash(), Outcome::Won));
}

fn sandbox(waves: &str) -> Game {
    Game::new(Setup { mode: Mode::Sandbox, ..setup(FIELD, waves) }).unwrap()
}

#[test]
fn a_recording_s_size_is_linear_in_its_waves_one_by_one_or_all_at_once() {
    for wait in [Ticks(100), Ticks(0)] {
        let [short, long] = [100, 1000].map(|waves| {
            let (text, end) = recorded(sandbox(&wave("runner", 1).repeat(waves)), |session| {
                for _ in 0..waves {
                    session.apply(&Command::Wave).unwrap();
                    session.advance(wait);
                }
            });
            let mut playback = playback(&text);
            playback.jump_to_wave(waves as u32);
            assert_eq!((playback.verify(), playback.game().hash()), (Ok(()), end.hash()));
            text.len()
        });
        assert!(long < short * 45 && (wait == Ticks(0) || long < short * 11), "{short}, {long}");
    }
}

#[test]
fn a_crowd_is_not_written_out_at_each_wave_and_its_waves_can_still_be_jumped_to() {
    let mut calls = Vec::new();
    let (text, _) = recorded(sandbox(&wave("dummy", 20_000)), |session| {
        for _ in 0..5 {
            calls.push(session.game().hash());
            session.apply(&Command::Wave).unwrap();
            session.advance(Ticks(2));
        }
    });
    assert!(text.len() < 20_000, "{}", text.len());
    let mut playback = playback(&text);
    assert_eq!(playback.waves(), [1, 2, 3, 4, 5]);
    for wave in [4, 2] {
        playback.jump_to_wave(wave);
        assert_eq!(playback.game().hash(), calls[wave as usize - 1]);
    }
    assert_eq!(playback.verify(), Ok(()));
}

#[test]
fn a_recording_knows_whether_it_has_its_end_wherever_it_is_cut() {
    let (text, _) = recorded(small_game(), |session| {
        (0..3).for_each(|_| play_wave(session));
        session.rewind(2).unwrap();
    });
    for (end, _) in text.match_indices('\n') {
        let recording =
            Recording::parse(&text.as_bytes()[..=end], Path::new("game.jsonl")).unwrap();
        assert_eq!(recording.is_cut_off(), end + 1 < text.len(), "at {end}");
    }
}

#[test]
fn waves_that_call_themselves_are_recorded_and_can_be_rewound_to_without_starting() {
    let (text, end) = recorded(small_game(), |session| {
        session.apply(&Command::Auto { on: true }).unwrap();
        session.apply(&Command::Wave).unwrap();
        session.advance(Ticks(5000));
        assert_eq!(
            (session.game().ledger().outcome, session.rewind_points()),
            (Outcome::Won, vec![1, 2, 3])
        );
        session.rewind(2).unwrap();
        session.advance(Ticks(100));
        assert_eq!(session.game().waves().called(), 1);
    });
    let mut playback = playback(&text);
    assert_eq!((playback.waves(), playback.verify()), (vec![1, 2, 3], Ok(())));
    assert_eq!(playback.game().hash(), end.hash());
}
