//! The real window, under Xvfb.

mod board;
mod driver;
mod editor;
mod keeping;
mod screens;

use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::seen::FIELD;

/// A home folder with `field.toml` in it.
fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("field.toml"), FIELD).unwrap();
    home
}

fn headless(home: &TempDir, words: &str) -> Output {
    let mut game = Command::new(env!("CARGO_BIN_EXE_switchback"));
    game.args(words.split(' ')).current_dir(home).env("SWITCHBACK_HOME", home.path());
    game.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap()
}

#[test]
fn with_no_display_the_game_says_so_and_what_to_install() {
    let run = headless(&home(), "play field.toml");
    let said = String::from_utf8_lossy(&run.stderr);
    assert_eq!(run.status.code(), Some(1));
    assert!(said.contains("no display") && said.contains("apt-get install"), "{said}");
    assert!(!said.contains("panicked"), "{said}");
}
