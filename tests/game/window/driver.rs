//! Opens the real window on an X server of its own, and works it with real pointer and key events.
//!
//! Nothing here waits for a time: it waits until the game's probe shows an effect.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bevy::math::Vec2;
use serde_json::Value;
use switchback::nav::Cell;

pub use crate::support::seen::shows;
use crate::support::seen::{above, place_of};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(240);

/// A software renderer takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Stops a process, however the test ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Window {
    /// The last frame that the probe told of.
    pub seen: Value,
    frames: Receiver<String>,
    display: String,
    game: Running,
    _server: Running,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    /// Runs `switchback` with some words in a folder, which is also its home.
    pub fn open(home: &Path, words: &str) -> Self {
        Self::scaled(home, words, 1.0, [1280, 720])
    }

    pub fn scaled(home: &Path, words: &str, scale: f32, size: [u32; 2]) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let [width, height] = size;
        let mut server = Command::new("Xvfb")
            .args(format!("-displayfd 1 -nolisten tcp -screen 0 {width}x{height}x24").split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("the window tests need Xvfb, which scripts/test installs");
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());

        let mut game = Command::new(env!("CARGO_BIN_EXE_switchback"))
            .args(words.split_whitespace())
            .current_dir(home)
            .env_remove("WAYLAND_DISPLAY")
            .env("DISPLAY", &display)
            .env("SWITCHBACK_HOME", home)
            .env("SWITCHBACK_PROBE", "1")
            // However slow the machine, an enemy gets only so far between two steps of a test.
            .env("SWITCHBACK_PROBE_RATE", "10")
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string())
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(home.join("stderr.txt")).unwrap())
            .spawn()
            .map(Running)
            .unwrap();
        let (sender, frames) = channel();
        let lines = BufReader::new(game.0.stdout.take().unwrap()).lines();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|it| sender.send(it)));

        let mut window =
            Self { seen: Value::Null, frames, display, game, _server: server, _turn: turn };
        window.until("it draws", |seen| seen["frame"].as_u64() > Some(2));
        window.xdotool(&format!(
            "search --name ^Switchback$ windowmove 0 0 windowsize {width} {height} windowfocus"
        ));
        window.until("it has its size", |seen| seen["window"] == serde_json::json!(size));
        window.settle();
        window
    }

    pub fn xdotool(&self, words: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(words.split(' ')).env("DISPLAY", &self.display).stdout(Stdio::null());
        assert!(xdotool.status().unwrap().success(), "xdotool {words}");
    }

    /// Waits for a frame, from now on, of which something holds.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Value) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        let mut newest = self.frames.try_iter().last();
        loop {
            let wait =
                || self.frames.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
            let Some(line) = newest.take().or_else(wait) else {
                panic!("never: {what}\n{}", self.seen);
            };
            self.seen = serde_json::from_str(&line).unwrap();
            if holds(&self.seen) {
                return;
            }
        }
    }

    /// Waits until the input so far has been handled and the panels have been laid out after it.
    pub fn settle(&mut self) {
        self.until("a frame", |_| true);
        let now = self.seen["frame"].as_u64().unwrap();
        self.until("three more frames", |seen| seen["frame"].as_u64() >= Some(now + 3));
    }

    #[track_caller]
    pub fn until_text(&mut self, words: &str) {
        self.until(words, |seen| shows(seen, words));
    }

    /// Waits until exactly these cells have towers.
    #[track_caller]
    pub fn until_towers(&mut self, cells: &[[i32; 2]]) {
        let mut cells: Vec<Cell> = cells.iter().map(|&cell| cell.into()).collect();
        cells.sort();
        self.until(&format!("towers on {cells:?}"), |seen| {
            seen["game"]["towers"] == serde_json::json!(cells)
        });
    }

    /// The pixel at a height above the centre of a cell.
    pub fn above(&self, cell: [i32; 2], height: f32) -> Vec2 {
        above(&self.seen, cell, height)
    }

    #[track_caller]
    pub fn button(&mut self, label: &str) -> Vec2 {
        let find = |seen: &Value| place_of(seen, "buttons", label);
        self.until(&format!("a button {label}"), |seen| find(seen).is_some());
        find(&self.seen).unwrap()
    }

    /// The words for xdotool that move the pointer to the centre of a cell.
    pub fn to_cell(&self, cell: [i32; 2]) -> String {
        to(self.above(cell, 0.0))
    }

    pub fn click_cell(&self, cell: [i32; 2]) {
        self.xdotool(&format!("{} click 1", self.to_cell(cell)));
    }

    pub fn drag(&self, first: [i32; 2], last: [i32; 2]) {
        self.xdotool(&format!(
            "{} mousedown 1 {} mouseup 1",
            self.to_cell(first),
            self.to_cell(last)
        ));
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) {
        let at = self.button(label);
        self.xdotool(&format!("{} click 1", to(at)));
        self.settle();
    }

    /// Waits for the game to end by itself, and says whether it did so cleanly.
    pub fn exits_cleanly(mut self) -> bool {
        while self.frames.recv_timeout(PATIENCE).is_ok() {}
        self.game.0.wait().unwrap().success()
    }
}

pub fn to(pixel: Vec2) -> String {
    format!("mousemove {:.0} {:.0}", pixel.x, pixel.y)
}
