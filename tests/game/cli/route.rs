//! `route`, on levels and on the Moving AI formats.

use std::path::PathBuf;
use std::{env, fs};

use serde_json::json;

use super::program::{Desk, LANE, PROGRAM, Run};

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.G.T\n..W.\n";
const SCENARIOS: &str =
    "version 1\n0\tsmall.map\t4\t3\t0\t0\t1\t1\t1.41421356\n0\tsmall.map\t4\t3\t0\t0\t2\t1\t2.41\n";

fn desk_with_map() -> Desk {
    let desk = Desk::new();
    desk.write("small.map", MAP);
    desk.write("small.scen", SCENARIOS);
    desk
}

#[test]
fn a_level_is_routed_on_its_sampled_grid_by_its_own_moves() {
    let desk = Desk::new();
    let answer = |words: &str| desk.run(&format!("route {words} --json")).json();
    assert_eq!(answer("lane.toml --from 0,0 --to 1,1")["length"], 2.0);
    assert_eq!(answer("lane.toml --from 0,0 --to 1,1 --moves 8")["cells"], json!([[0, 0], [1, 1]]));
    assert_eq!(answer("lane.toml --from 1,1 --to 1,1"), json!({"length": 0.0, "cells": [[1, 1]]}));
    desk.write(
        "shut.toml",
        format!("{LANE}[[obstacle]]\nshape = 'ball'\nat = [2, 1]\nradius = 0.3"),
    );
    assert_eq!(answer("shut.toml --from 0,1 --to 4,1"), json!({"length": null, "cells": []}));
    desk.run("route lane.toml --from -1,0 --to 1,1").assert_fails(1, &["[-1, 0] is off the map"]);
}

#[test]
fn scenarios_are_answered_in_order_however_the_files_were_saved() {
    let desk = desk_with_map();
    let run = || desk.run("route small.map --scen small.scen --json").lines();
    let plain = run();
    let lengths: Vec<_> =
        plain.iter().map(|line| line["length"].as_f64().unwrap() as u32).collect();
    assert_eq!(lengths, [1, 2]);
    let roughly =
        |text: &str| format!("\u{feff}{}", text.replace('\t', " ").replace('\n', " \r\n\r\n"));
    desk.write("small.map", roughly(MAP));
    desk.write("small.scen", roughly(SCENARIOS));
    assert_eq!(run(), plain);
}

#[test]
fn a_length_that_disagrees_fails_only_eight_way() {
    let desk = desk_with_map();
    desk.write("small.scen", SCENARIOS.replace("2.41", "2.5"));
    let run = desk.run("route small.map --scen small.scen --json");
    run.assert_fails(1, &["1 of 2", "small.scen:3"]);
    assert_eq!(run.out.lines().count(), 2);
    let four_way = desk.run("route small.map --scen small.scen --json --moves 4").lines();
    assert_eq!(four_way, [json!({"length": 2.0}), json!({"length": 3.0})]);
}

#[test]
fn a_damaged_map_or_scenario_is_refused_with_its_place() {
    let wide = format!("type octile\nheight 1\nwidth 1025\nmap\n{}", ".".repeat(1025));
    for (name, text, said) in [
        ("small.map", MAP.replace(".G.T\n.", ".G.T.\n"), "small.map:6"),
        ("small.map", MAP.replace('G', "é"), "small.map:6"),
        ("small.map", MAP.replace("height 3\nwidth 4", "height 4\nwidth 3"), "height 3"),
        ("small.map", MAP.replace("height 3", "height 9999999999"), "height 3"),
        ("small.map", String::new(), "type octile"),
        ("small.map", wide, "1024x1024"),
        ("small.scen", SCENARIOS.replace("\t2\t1\t", "\t9\t1\t"), "small.scen:3"),
        ("small.scen", SCENARIOS.replace("2.41", "NaN"), "small.scen:3"),
        ("small.scen", SCENARIOS.replace("\t2.41", ""), "small.scen:3"),
    ] {
        let desk = desk_with_map();
        desk.write(name, text);
        desk.run("route small.map --scen small.scen").assert_fails(1, &[said, "fix:"]);
    }
}

#[test]
#[ignore = "needs the folder named by SWITCHBACK_TEST_DATA"]
fn every_moving_ai_scenario_is_reproduced() {
    let folder = PathBuf::from(env::var_os("SWITCHBACK_TEST_DATA").unwrap()).join("movingai");
    let files = fs::read_dir(folder.canonicalize().unwrap()).unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = files.filter(|it| it.extension().is_some_and(|it| it == "scen")).collect();
    assert!(!files.is_empty());
    let desk = Desk::new();
    for file in files {
        let mut command = desk.command(PROGRAM);
        command.arg("route").arg(file.with_extension("")).arg("--scen").arg(&file).arg("--json");
        let answers = Run::of(&mut command, b"").lines();
        let text = fs::read_to_string(&file).unwrap();
        let published = text.lines().skip(1).filter_map(|line| line.split_whitespace().last());
        assert_eq!(answers.len(), published.clone().count());
        for (answer, length) in answers.iter().zip(published) {
            let error = answer["length"].as_f64().unwrap() - length.parse::<f64>().unwrap();
            assert!(error.abs() < 0.01, "{file:?}: {answer} for {length}");
        }
    }
}

#[test]
fn the_oldest_scenario_rows_have_no_version_and_no_size() {
    let desk = Desk::new();
    desk.write("small.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
    for gap in [" ", "\t"] {
        desk.write("small.scen", "0 small.map 0 0 2 1 2.41421356\n".replace(' ', gap));
        assert_eq!(
            desk.run("route small.map --scen small.scen").text(),
            "[0, 0] to [2, 1]: 2.41\n"
        );
    }
}
