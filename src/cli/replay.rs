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
        let (cut_off, earlier) = (recording.is_cut_off(), recording.is_of_earlier_release());
        if cut_off {
            let file = self.file.display();
            tell(format_args!("warning: {file} is cut off: its end is missing"));
        }
        let mut playback = Playback::new(recording)?;
        if !self.verify {
            return open_window(Launch::Replay(playback));
        }
        let note = ". An earlier release recorded it, under other rules; it can still be watched";
        let note = if earlier { note } else { "" };
        playback.verify().map_err(|divergence| Failure::new(format_args!("{divergence}{note}")))?;
        let (tick, summary) = (playback.game().ledger().tick, summary(playback.game()));
        match (self.json, cut_off) {
            (true, _) => print_json(&playback.game().state()),
            (_, true) => print(format_args!(
                "It agrees up to tick {tick}, and its end is missing. {summary}"
            )),
            (_, false) => print(format_args!("Verified. {summary}")),
        }
    }
}
