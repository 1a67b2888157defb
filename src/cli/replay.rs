//! `switchback replay`

use std::path::PathBuf;

use clap::Args;

use super::output::{print, print_json, tell};
use super::picture::summary;
use super::{Failure, open_window};
use crate::client::Launch;
use crate::store::{Playback, Recording};

/// Watch a recording, or check that it plays out as recorded
#[derive(Args)]
pub struct Replay {
    /// A file written by --record, or one from the recordings in the data folder
    file: PathBuf,
    /// Run it without a window, and fail at the first tick that differs
    #[arg(long)]
    verify: bool,
    /// Print the last state as JSON
    #[arg(long, requires = "verify")]
    json: bool,
}

impl Replay {
    pub fn run(self) -> Result<(), Failure> {
        let recording = Recording::read(&self.file)?;
        if recording.is_cut_off() {
            let file = self.file.display();
            tell(format_args!("warning: {file} is cut off; it plays up to its last whole line"));
        }
        let mut playback = Playback::new(recording)?;
        if !self.verify {
            return open_window(Launch::Replay(playback));
        }
        playback.verify().map_err(Failure::new)?;
        match self.json {
            true => print_json(&playback.game_mut().state()),
            false => print(format_args!("Verified. {}", summary(playback.game()))),
        }
    }
}
