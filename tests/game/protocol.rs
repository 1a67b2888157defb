//! `switchback sim`, line by line.

use std::fs;

use serde_json::{Value, json};

use crate::cli::program::Desk;

fn talk(desk: &Desk, words: &str, lines: &[Value]) -> Vec<Value> {
    let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let replies = desk.feed(words, input).lines();
    assert_eq!(replies.len(), lines.len());
    replies
}

fn on_the_lane(lines: &[Value]) -> Vec<Value> {
    talk(&Desk::new(), "sim lane.toml", lines)
}

fn put(verb: &str, tower: &str, at: [i32; 2]) -> Value {
    json!({"do": verb, "tower": tower, "at": at})
}

fn plain(verb: &str) -> Value {
    json!({"do": verb})
}

fn advance(ticks: u64) -> Value {
    json!({"do": "advance", "ticks": ticks})
}

#[test]
fn a_preview_replies_as_the_build_does_and_changes_nothing() {
    let tries = [[3, 0], [3, 0], [2, 1], [2, 0], [4, 2], [-1, 0]].map(|at| ("wall", at));
    let tries = [&tries[..], &[("gun", [3, 0]), ("ballista", [0, 0])]].concat();
    let both = |&(tower, at): &(&str, _)| {
        [plain("state"), put("preview", tower, at), plain("state"), put("build", tower, at)]
    };
    let replies = on_the_lane(&tries.iter().flat_map(both).collect::<Vec<_>>());
    assert!(replies.chunks(4).all(|four| four[0] == four[2] && four[1] == four[3]));
    let reasons: Vec<_> =
        replies.chunks(4).map(|it| it[3]["reason"].as_str().unwrap_or("")).collect();
    let expected = ",occupied,blocks_route,unbuildable,unbuildable,off_board,,bad_command";
    assert_eq!(reasons.join(","), expected);
    assert_eq!(replies[3], json!({"ok": true, "lengths": [4.0]}));
    assert_eq!(replies[11]["pocket"].as_array().unwrap().len(), 6);
}

#[test]
fn a_drag_lists_what_it_built_and_what_it_refused_and_is_one_step_to_undo() {
    let drag = json!({"do": "build_line", "tower": "wall", "cells": [[1, 0], [1, 1], [1, 2]]});
    let replies =
        on_the_lane(&[plain("state"), drag, plain("undo"), plain("state"), plain("undo")]);
    assert_eq!(
        (&replies[1]["built"], &replies[1]["lengths"]),
        (&json!([[1, 0], [1, 2]]), &json!([4.0]))
    );
    let refused = &replies[1]["refused"][0];
    assert!(refused["cell"] == json!([1, 1]) && refused["reason"] == "blocks_route", "{refused}");
    assert_eq!((&replies[3], &replies[4]["reason"]), (&replies[0], &json!("nothing_to_undo")));
}

#[test]
fn a_tower_can_be_upgraded_aimed_and_sold() {
    let at = |verb| json!({"do": verb, "at": [0, 0], "mode": "strongest"});
    let lines = [put("build", "gun", [0, 0]), at("upgrade"), at("target"), plain("state")];
    let replies = on_the_lane(&[&lines[..], &[at("sell"), at("sell"), at("clear")]].concat());
    let tower = &replies[3]["towers"][0];
    assert!(tower["tier"] == 2 && tower["targeting"] == "strongest", "{tower}");
    assert_eq!(replies[4], json!({"ok": true, "lengths": [4.0]}));
    assert_eq!([&replies[5]["reason"], &replies[6]["reason"]], ["no_tower", "no_boulder"]);
}

#[test]
fn a_survey_lists_forbidden_cells_and_real_gains() {
    let desk = Desk::new();
    desk.write("bay.toml", "moves = 4\ngold = 0\nmap = '''\n...##\nS...B\n'''");
    let survey = &talk(&desk, "sim bay.toml", &[plain("survey")])[0];
    assert_eq!(survey, &json!({"ok": true, "forbidden": [[2, 1], [3, 1]], "gain": [[1, 1, 2.0]]}));
}

#[test]
fn time_passes_only_on_advance_and_stops_when_the_game_ends() {
    let lines = [advance(10_000_000), plain("wave"), advance(5), plain("state"), advance(100_000)];
    let replies = on_the_lane(&[&lines[..], &[put("build", "wall", [0, 0])]].concat());
    let (state, end) = (&replies[3], &replies[4]);
    assert!(state["tick"] == 10_000_005 && state["enemies"][0]["next"] == json!([1, 1]), "{state}");
    assert!(end["outcome"] == "won" && end["tick"].as_u64() < Some(10_010_000), "{end}");
    assert_eq!(replies[5]["reason"], "game_over");
}

#[test]
fn a_bad_line_is_refused_and_the_game_goes_on() {
    let long = format!("{{\"do\":\"wave\"{}}}", " ".repeat(5 << 20));
    let deep = "[".repeat(100_000);
    let bad: [&[u8]; 16] = [
        b"wave",
        b"null",
        b"[\"wave\"]",
        b"{}",
        b"{\"do\":7}",
        b"{\"do\":\"dance\"}",
        b"{\"do\":\"wave\"} {\"do\":\"wave\"}",
        b"{\"do\":\"wave\",\"note\":\"\xff\"}",
        b"{\"do\":\"sell\",\"at\":[1.5,0]}",
        b"{\"do\":\"sell\",\"at\":[1,0,0]}",
        b"{\"do\":\"advance\",\"ticks\":-1}",
        b"{\"do\":\"advance\",\"ticks\":NaN}",
        b"{\"do\":\"advance\",\"ticks\":1e999}",
        b"{\"do\":\"advance\",\"ticks\":10000001}",
        long.as_bytes(),
        deep.as_bytes(),
    ];
    let state: &[u8] = b"{\"do\":\"state\"}";
    let input = [&[state], &bad[..], &[state]].concat().join(&b'\n');
    let replies = Desk::new().feed("sim lane.toml", input).lines();
    let [first, refusals @ .., last] = &replies[..] else { panic!("{replies:?}") };
    assert_eq!((first, refusals.len()), (last, bad.len()));
    assert!(refusals.iter().all(|it| it["ok"] == false && it["reason"] == "bad_command"));
}

#[test]
fn lines_may_be_typed_in_the_ordinary_ways() {
    let input = "\u{feff}{\"do\":\"advance\",\"ticks\":2.0}\r\n\r\n \t\n {\"ticks\":1,\"do\":\"advance\",\"id\":7}";
    let replies = Desk::new().feed("sim lane.toml", input).lines();
    assert_eq!(replies.iter().map(|reply| &reply["tick"]).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_save_resumes_exactly_with_its_level_gone_and_its_recording_verifies() {
    let desk = Desk::new();
    let save = json!({"do": "save", "path": "game.save"});
    let before = [put("build", "gun", [3, 0]), plain("wave"), advance(70), save];
    let after = [advance(30), put("build", "gun", [0, 0]), advance(31), plain("state")];
    let words = "sim lane.toml --seed 5 --record whole.jsonl";
    let mut end = talk(&desk, words, &[before, after.clone()].concat()).pop().unwrap();
    fs::remove_file(desk.path("lane.toml")).unwrap();
    assert_eq!(talk(&desk, "sim --load game.save --record rest.jsonl", &after)[3], end);

    end.as_object_mut().unwrap().remove("ok");
    for file in ["whole.jsonl", "rest.jsonl"] {
        assert_eq!(desk.run(&format!("replay {file} --verify --json")).json(), end);
    }
    desk.write(
        "other.jsonl",
        desk.read("whole.jsonl").replace("\"at\":[0,0],\"tick", "\"at\":[0,2],\"tick"),
    );
    desk.run("replay other.jsonl --verify").assert_fails(1, &["tick 100"]);
    desk.run("sim --load whole.jsonl").assert_fails(1, &["whole.jsonl", "\"recording\" file"]);
}

#[test]
fn playing_a_recording_never_writes_a_file_that_it_names() {
    let desk = Desk::new();
    talk(&desk, "sim lane.toml --record game.jsonl", &[plain("wave")]);
    let save = json!({"do": "save", "path": "planted", "tick": 0});
    desk.write("game.jsonl", format!("{}{save}\n", desk.read("game.jsonl")));
    desk.run("replay game.jsonl --verify").assert_fails(1, &["game.jsonl", "line 6"]);
    assert!(!desk.path("planted").exists());
}

#[test]
fn a_field_of_the_wrong_kind_is_named() {
    let lines = [
        ("ticks", json!({"do": "advance", "ticks": 0.5})),
        ("at", json!({"do": "build", "tower": "wall", "at": "3,4"})),
        ("tower", json!({"do": "preview", "tower": 1, "at": [3, 0]})),
        ("cells", json!({"do": "queue", "tower": "wall", "cells": [3, 0]})),
        ("mode", json!({"do": "target", "at": [3, 0], "mode": "best"})),
        ("path", json!({"do": "save"})),
    ];
    let replies = on_the_lane(&lines.each_ref().map(|(_, line)| line.clone()));
    for ((field, _), reply) in lines.iter().zip(replies) {
        assert!(reply["message"].as_str().unwrap().contains(&format!("`{field}`")), "{reply}");
    }
}

#[test]
fn a_bot_can_queue_a_build_cancel_it_and_have_waves_call_themselves() {
    let desk = Desk::new();
    desk.write("field.toml", "map = '''\nS....B\n......\n'''");
    let queue = json!({"do": "queue", "tower": "wall", "cells": [[1, 0], [4, 1]]});
    let (cancel, auto) = (json!({"do": "cancel", "at": [1, 0]}), json!({"do": "auto", "on": true}));
    let lines = [auto, plain("wave"), advance(1), queue, plain("state"), cancel.clone(), cancel];
    let replies = talk(&desk, "sim field.toml", &lines);
    assert_eq!(
        (&replies[3]["built"], &replies[3]["waiting"]),
        (&json!([[4, 1]]), &json!([[1, 0]]))
    );
    assert_eq!(replies[4]["waiting"], json!([{"kind": "wall", "at": [1, 0]}]));
    assert!(
        replies[4]["auto"] == true
            && replies[5]["ok"] == true
            && replies[6]["reason"] == "not_waiting"
    );
}
