//! The subcommands, run as a script would run them.

mod crashes;
mod files;
pub mod program;
mod route;

use serde_json::json;

use self::program::{Desk, LANE};

const PUZZLE: &str = "walls = 2\nmoves = 4\nmap = '''\n.....\nS...B\n.....\n'''";

#[test]
fn check_shows_the_sampled_grid_and_the_routes() {
    let desk = Desk::new();
    desk.write(
        "ball.toml",
        format!("{LANE}[[obstacle]]\nshape = 'ball'\nat = [1, 0]\nradius = 0.3"),
    );
    let text = desk.run("check ball.toml").text();
    assert!(text.contains(".##..\nS***B\n..#._\n") && text.contains("[0, 1]: 4.00"), "{text}");
    let state = desk.run("check ball.toml --json").json();
    assert_eq!(state["grid"], json!([".##..", ".....", "..#.."]));
    assert_eq!((&state["tick"], &state["routes"][0]["length"]), (&json!(0), &json!(4.0)));
}

#[test]
fn check_warns_of_a_thin_obstacle_on_stderr_and_passes() {
    let desk = Desk::new();
    let thin = "[[obstacle]]\nshape = 'box'\nat = [2.5, 1]\nsize = [0.02, 1]";
    desk.write("thin.toml", format!("{LANE}{thin}"));
    let run = desk.run("check thin.toml --json");
    assert!(run.err.starts_with("warning:") && run.err.contains("thin.toml:13"), "{}", run.err);
    assert_eq!(run.json()["outcome"], "playing");
}

#[test]
fn bad_input_exits_with_1_and_says_what_to_do() {
    let desk = Desk::new();
    desk.write("shut.toml", LANE.replace("S...B", "S.#.B"));
    desk.write("newer.toml", format!("format = 2\n{LANE}"));
    for (words, said) in [
        ("check shut.toml", ["shut.toml:6", "no route", "fix:"]),
        ("play shut.toml", ["shut.toml:6", "no route", "fix:"]),
        ("check newer.toml --json", ["newer.toml:1", "format", "fix:"]),
        ("sim nowhere", ["nowhere", "no such file", "first-steps"]),
        ("check lane.toml --catalog shut.toml", ["shut.toml", "moves", "fix:"]),
        ("solve lane.toml", ["lane.toml", "no puzzle", "--walls"]),
        ("generate --seed 1 --size 600x8", ["600x8", "512x512", "fix:"]),
        ("sim --load lane.toml", ["lane.toml", "damaged", "save"]),
        ("replay lane.toml --verify", ["lane.toml", "damaged", "recording"]),
        ("sim lane.toml --record no/folder.jsonl", ["Cannot", "write", "folder.jsonl"]),
        ("sim lane.toml --record ./lane.toml", ["lane.toml", "--record", "replace"]),
    ] {
        let run = desk.run(words);
        run.assert_fails(1, &said);
        assert_eq!(run.out, "");
    }
    assert_eq!(desk.read("lane.toml"), LANE);
}

#[test]
fn bad_usage_exits_with_2() {
    let desk = Desk::new();
    for words in [
        "dance",
        "check",
        "sim",
        "sim lane.toml --load game.save",
        "sim --load game.save --seed 1",
        "route lane.toml",
        "route lane.toml --from 0,0",
        "route lane.toml --from 0,0 --to 1,1 --scen x",
        "route lane.toml --from 0,0 --to 1,1 --moves 6",
        "generate --seed 1 --size big",
        "solve lane.toml --seconds nan",
        "autoplay lane.toml --bot nobody",
    ] {
        desk.run(words).assert_fails(2, &["--help"]);
    }
}

#[test]
fn every_subcommand_has_help() {
    let desk = Desk::new();
    let overview = desk.run("--help").text();
    for job in "play edit replay levels check route generate solve autoplay sim".split(' ') {
        assert!(overview.contains(&format!("\n  {job} ")), "{job}");
        assert!(desk.run(&format!("{job} --help")).text().contains("Usage: switchback"));
    }
}

#[test]
fn every_listed_level_opens_by_its_name() {
    let desk = Desk::new();
    let levels = desk.run("levels --json").json();
    assert_eq!(levels[0]["kind"], "campaign");
    for level in levels.as_array().unwrap() {
        let state = desk.run(&format!("check {} --json", level["name"].as_str().unwrap())).json();
        assert_eq!(state["waves"] == 0, level["kind"] == "puzzle", "{level}");
    }
}

#[test]
fn a_generated_level_depends_on_its_seed_alone_and_passes_check() {
    let desk = Desk::new();
    let generate = |seed| desk.run(&format!("generate --seed {seed} --size 24x16")).text();
    assert!(generate(1) == generate(1) && generate(1) != generate(2));
    desk.write("new.toml", generate(1));
    assert!(desk.run("check new.toml").text().contains("24x16"));
}

#[test]
fn the_solver_s_walls_give_its_length_when_built() {
    let desk = Desk::new();
    desk.write("puzzle.toml", PUZZLE);
    let solution = desk.run("solve puzzle.toml --seconds 0.2 --json").json();
    let drag = json!({"do": "build_line", "tower": "wall", "cells": solution["walls"]});
    let reply = desk.feed("sim puzzle.toml", drag.to_string()).json();
    assert_eq!((&reply["refused"], &reply["lengths"]), (&json!([]), &json!([solution["length"]])));
    assert_eq!(solution["length"], 6.0);
    let text = desk.run("solve puzzle.toml --seconds 0.2 --walls 4").text();
    assert!(text.contains("Length: 8.00"), "{text}");
}

#[test]
fn the_solver_goes_by_the_gates_as_they_stand_and_keeps_the_route_that_closing_them_needs() {
    let desk = Desk::new();
    let gate =
        "[[obstacle]]\nshape = 'box'\nat = [2, 0]\nsize = [0.6, 1]\ngate = ['open', 'closed']";
    for (top, length) in [("S___B", 4.0), ("S._.B", 10.0)] {
        let map = format!("{top}\n.###.\n.....\n.....");
        desk.write("gate.toml", format!("walls = 2\nmoves = 4\nmap = '''\n{map}'''\n{gate}"));
        let solution = desk.run("solve gate.toml --seconds 0.3 --json").json();
        let drag = json!({"do": "build_line", "tower": "wall", "cells": solution["walls"]});
        let reply = desk.feed("sim gate.toml", drag.to_string()).json();
        assert_eq!((&reply["refused"], &reply["lengths"]), (&json!([]), &json!([length])));
        assert_eq!(solution["length"], length);
    }
}

#[test]
fn check_refuses_a_puzzle_whose_solution_does_not_hold() {
    let desk = Desk::new();
    for (claim, said) in [
        ("solution = [[1, 0], [1, 1], [3, 1]]", "has 3 walls, and the puzzle allows 2"),
        ("par = 8\nsolution = [[2, 1]]", "a route of 6, short of the par of 8"),
        ("solution = [[0, 1]]", "wall at [0, 1] is refused"),
    ] {
        desk.write("puzzle.toml", format!("{claim}\n{PUZZLE}"));
        desk.run("check puzzle.toml").assert_fails(1, &["puzzle.toml:", said, "fix:"]);
    }
}

#[test]
fn autoplay_ends_with_the_level_or_at_the_wave_limit() {
    let desk = Desk::new();
    assert_eq!(desk.run("autoplay lane.toml --bot idle --json").json()["outcome"], "won");
    assert_eq!(desk.run("autoplay sandbox --bot idle --waves 3 --json").json()["wave"], 3);
    assert!(desk.run("autoplay lane.toml --bot idle --endless").text().contains("lost at wave"));
}

#[test]
fn each_game_option_makes_another_game() {
    let desk = Desk::new();
    let options = ["", "--seed 1", "--difficulty hard", "--endless", "--sandbox"];
    let hash = |option| desk.run(&format!("check lane.toml --json {option}")).json()["hash"].take();
    let hashes = options.map(hash);
    assert!(hashes.iter().all(|it| hashes.iter().filter(|&other| other == it).count() == 1));
    assert_eq!(hash("--seed 0 --difficulty normal"), hashes[0]);
}

#[test]
fn the_example_bot_wins_the_first_level() {
    let desk = Desk::new();
    let bot = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py");
    let mut python = desk.command("python3");
    let text = program::Run::of(python.args([bot, "first-steps", program::PROGRAM]), b"").text();
    assert!(text.starts_with("won"), "{text}");
}
