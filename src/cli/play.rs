//! `switchback play`

use clap::Args;

use super::options::SessionOptions;
use super::{Failure, open_window};
use crate::client::Launch;

/// Play a level in a window
#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    session: SessionOptions,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let session = self.session.open()?;
        open_window(Launch::Play { session, record: self.session.record.checked()? })
    }
}
