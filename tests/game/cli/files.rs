//! Which file a name means, what may replace it, and what leaves the machine in it.

use std::fs;

use serde_json::{Value, json};
use switchback::level::Catalog;

use super::program::{Desk, LANE};

fn save_to(path: &str) -> String {
    format!("{}\n", json!({"do": "save", "path": path}))
}

#[test]
fn a_save_replaces_only_a_save_and_a_recording_only_a_recording() {
    let desk = Desk::new();
    desk.write("catalog.toml", &*Catalog::built_in().source.text);
    desk.write("newer.save", r#"{"switchback": "save", "format": 99}"#);
    fs::hard_link(desk.path("lane.toml"), desk.path("link.toml")).unwrap();
    for name in ["game", "locked"] {
        desk.feed(
            &format!("sim lane.toml --record {name}.jsonl"),
            save_to(&format!("{name}.save")),
        )
        .text();
    }
    for locked in ["locked.save", "locked.jsonl"].map(|name| desk.path(name)) {
        let mut permissions = fs::metadata(&locked).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(locked, permissions).unwrap();
    }
    let others =
        ["lane.toml", "catalog.toml", "link.toml", "newer.save", "locked.save", "locked.jsonl"];
    let before = others.map(|name| desk.read(name));

    let saves: String = others
        .iter()
        .chain(&["game.jsonl", "live.jsonl", "game.save"])
        .map(|it| save_to(it))
        .collect();
    let replies =
        desk.feed("sim lane.toml --catalog catalog.toml --record live.jsonl", saves).lines();
    let [refusals @ .., over_a_save] = &replies[..] else { panic!("{replies:?}") };
    assert!(
        refusals.iter().all(|it| it["reason"] == "cannot_save") && over_a_save["ok"] == true,
        "{replies:?}"
    );
    for name in others.iter().chain(&["game.save"]) {
        desk.run(&format!("autoplay first-steps --bot idle --record {name}"))
            .assert_fails(1, &[name]);
    }
    assert_eq!(others.map(|name| desk.read(name)), before);
    for words in [
        "sim game.save --record game.jsonl",
        "replay game.jsonl --verify",
        "replay live.jsonl --verify",
    ] {
        desk.run(words).text();
    }
}

#[test]
fn a_save_to_a_folder_s_name_is_refused() {
    let desk = Desk::new();
    let replies =
        desk.feed("sim lane.toml", ["saves/", "saves/.", ".", ""].map(save_to).concat()).lines();
    assert!(
        replies.iter().all(|it| it["message"].as_str().unwrap().contains("folder")),
        "{replies:?}"
    );
    assert!(!desk.path("saves").exists());
}

#[test]
fn a_recording_is_untouched_when_the_window_cannot_open() {
    let desk = Desk::new();
    desk.run("autoplay lane.toml --bot idle --record old.jsonl").text();
    let old = desk.read("old.jsonl");
    desk.run("play first-steps --record old.jsonl").assert_fails(1, &["no display"]);
    assert_eq!(desk.read("old.jsonl"), old);
}

#[test]
fn a_save_and_a_recording_hold_a_file_s_name_and_not_its_folder() {
    let desk = Desk::new();
    fs::create_dir(desk.path("private")).unwrap();
    desk.write("private/lane.toml", LANE);
    desk.write("private/mine.toml", &*Catalog::built_in().source.text);
    desk.feed(
        "sim private/lane.toml --catalog private/mine.toml --record game.jsonl",
        save_to("game.save"),
    )
    .text();
    for text in ["game.save", "game.jsonl"].map(|name| desk.read(name)) {
        assert!(text.contains("\"lane.toml\"") && !text.contains("private"));
    }
}

#[test]
fn a_built_in_name_means_that_level_and_a_file_of_that_name_needs_its_folder() {
    let desk = Desk::new();
    desk.write("switchback", LANE);
    assert!(desk.run("check switchback").text().starts_with("Switchback:"));
    assert!(desk.run("check ./switchback").text().starts_with("switchback: 5x3"));
}

#[test]
fn a_save_opens_where_a_level_would_and_is_named_as_one_where_it_cannot() {
    let desk = Desk::new();
    desk.feed(
        "sim lane.toml --record game.jsonl",
        format!("{{\"do\":\"wave\"}}\n{}", save_to("game.save")),
    )
    .text();
    assert_eq!(desk.feed("sim game.save", "{\"do\":\"state\"}").json()["wave"], 1);
    assert_eq!(desk.run("autoplay game.save --bot idle --json").json()["outcome"], "won");
    desk.run("play game.save").assert_fails(1, &["no display"]);
    desk.run("sim game.save --seed 3").assert_fails(1, &["is a save", "seed"]);
    for words in ["check game.save", "sim game.jsonl"] {
        desk.run(words).assert_fails(1, &["a save or a recording", "`replay`"]);
    }
}

#[test]
fn a_file_s_words_never_reach_the_terminal_as_commands() {
    let desk = Desk::new();
    desk.write("loud.toml", format!("name = \"\\u001b[2JHi\\u009b\\r\\n\\u202e\"\n{LANE}"));
    desk.write("\u{1b}[2J.toml", "map = '\u{9b}'");
    for words in ["check loud.toml", "autoplay loud.toml --bot idle", "check \u{1b}[2J.toml"] {
        let run = desk.run(words);
        let said = run.out + &run.err;
        assert!(
            !said.contains(['\u{1b}', '\u{9b}', '\r', '\u{202e}']) && said.contains("[2J"),
            "{said:?}"
        );
    }
    let reply = desk.feed("sim lane.toml", save_to("no\u{9b}/game.save")).text();
    let message = serde_json::from_str::<Value>(&reply).unwrap()["message"].take();
    assert!(!reply.contains('\u{9b}') && message.as_str().unwrap().contains("no\u{9b}/"));
}

#[test]
fn a_recording_cut_at_a_line_end_is_not_called_verified() {
    let desk = Desk::new();
    desk.feed(
        "sim lane.toml --record game.jsonl",
        "{\"do\":\"advance\",\"ticks\":9}\n{\"do\":\"wave\"}",
    )
    .text();
    let whole = desk.read("game.jsonl");
    desk.write("cut.jsonl", &whole[..=whole.trim_end().rfind('\n').unwrap()]);
    let said = desk.run("replay cut.jsonl --verify").text();
    assert!(
        said.contains("up to tick 9, and its end is missing") && !said.contains("Verified"),
        "{said}"
    );
}
