//! `switchback play`

use clap::Args;

use super::options::NewSession;
use super::{Failure, open_window};
use crate::client::Launch;

/// Play a level in a window
#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    session: NewSession,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        open_window(Launch::Play(self.session.start()?))
    }
}
