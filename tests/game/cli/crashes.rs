//! Kills, closed pipes and full disks.

use std::io::{BufRead, BufReader, Write};
use std::thread;
use std::time::Duration;

use rand::RngExt;
use switchback::store::Save;

use super::program::{Desk, PROGRAM, Run};
use crate::support::random;

const SAVE: &str = "{\"do\":\"save\",\"path\":\"game.save\"}\n";

#[test]
fn a_whole_save_opens_after_each_of_200_kills_and_nothing_piles_up() {
    let commands = format!("{SAVE}{{\"do\":\"advance\",\"ticks\":1}}\n").repeat(50);
    let kill_fifty = |seed| {
        let (desk, mut dice) = (Desk::new(), random::dice(seed));
        desk.feed("sim lane.toml", format!("{{\"do\":\"wave\"}}\n{SAVE}")).text();
        for _ in 0..50 {
            let mut child =
                desk.command(PROGRAM).args(["sim", "--load", "game.save"]).spawn().unwrap();
            child.stdin.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
            let mut first_reply = String::new();
            BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut first_reply).unwrap();
            assert_eq!(first_reply, "{\"ok\":true}\n");
            thread::sleep(Duration::from_micros(dice.random_range(0..1500)));
            child.kill().unwrap();
            child.wait().unwrap();
            let session = Save::read(&desk.path("game.save")).unwrap().resume().unwrap();
            assert_eq!(session.game().waves().called(), 1);
        }
        desk.feed("sim lane.toml", SAVE).text();
        assert_eq!(std::fs::read_dir(desk.path(".")).unwrap().count(), 2);
    };
    thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || kill_fifty(seed)))));
}

#[test]
fn a_killed_game_s_recording_has_every_command_that_was_answered() {
    let desk = Desk::new();
    let mut command = desk.command(PROGRAM);
    let mut child = command.args(["sim", "lane.toml", "--record", "game.jsonl"]).spawn().unwrap();
    let commands = b"{\"do\":\"advance\",\"ticks\":9}\n{\"do\":\"wave\"}\n";
    child.stdin.as_mut().unwrap().write_all(commands).unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(2).count(), 2);
    child.kill().unwrap();
    child.wait().unwrap();
    let state = desk.run("replay game.jsonl --verify --json").json();
    assert!(state["tick"] == 9 && state["wave"] == 1, "{state}");
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let desk = Desk::new();
    for words in [
        "--help",
        "levels",
        "check lane.toml",
        "generate --seed 1 --size 9x9",
        "route lane.toml --from 0,0 --to 1,1",
        "solve lane.toml --walls 1 --seconds 0",
        "autoplay lane.toml --bot idle",
        "sim lane.toml",
    ] {
        let (_, unread) = std::io::pipe().unwrap();
        let run = Run::of(desk.command(PROGRAM).args(words.split(' ')).stdout(unread), b"{}\n");
        assert_eq!((run.code, &*run.err), (Some(0), ""), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_old_save_and_the_game_goes_on() {
    let desk = Desk::new();
    desk.feed("sim lane.toml", SAVE).text();
    let old = desk.read("game.save");
    let with_small_files = "trap '' XFSZ; ulimit -f 1; exec \"$0\" sim lane.toml";
    let mut shell = desk.command("sh");
    let input = format!("{SAVE}{{\"do\":\"wave\"}}");
    let replies = Run::of(shell.args(["-c", with_small_files, PROGRAM]), input.as_bytes()).lines();
    assert!(replies[0]["reason"] == "cannot_save" && replies[1]["ok"] == true, "{replies:?}");
    assert_eq!(desk.read("game.save"), old);
}

#[cfg(unix)]
#[test]
fn a_save_is_written_through_a_link() {
    let desk = Desk::new();
    desk.write("elsewhere.save", "");
    std::os::unix::fs::symlink("elsewhere.save", desk.path("game.save")).unwrap();
    desk.feed("sim lane.toml", SAVE).text();
    assert!(
        desk.path("game.save").is_symlink() && Save::read(&desk.path("elsewhere.save")).is_ok()
    );
}

#[cfg(unix)]
#[test]
fn a_recording_that_fills_the_disk_says_so_in_that_very_reply() {
    let desk = Desk::new();
    let with_small_files =
        "trap '' XFSZ; ulimit -f 60; exec \"$0\" sim sandbox --record game.jsonl";
    let input =
        "{\"do\":\"build\",\"tower\":\"wall\",\"at\":[5,5]}\n{\"do\":\"undo\"}\n".repeat(200);
    let run = Run::of(desk.command("sh").args(["-c", with_small_files, PROGRAM]), input.as_bytes());
    run.assert_fails(1, &["game.jsonl", "unrecorded"]);
    let told = run.out.lines().position(|reply| reply.contains("recording_failed")).unwrap();
    let recorded = desk
        .read("game.jsonl")
        .split_inclusive('\n')
        .filter(|it| it.starts_with("{\"effect") && it.ends_with('\n'))
        .count();
    assert_eq!((told, run.out.lines().count()), (recorded, 400));
}
