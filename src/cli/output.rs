//! Printing. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::Failure;

/// Writes a result to stdout, with a line end, and flushes it.
pub fn print(result: impl Display) -> Result<(), Failure> {
    let (mut stdout, text) = (io::stdout().lock(), format!("{result}\n"));
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::new(format_args!("Cannot write the results: {error}")),
        }
    })
}

pub fn print_json(result: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string(result).map_err(Failure::new)?)
}

/// Writes a message to stderr.
pub fn tell(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// A bar on stderr that shows only on a terminal, and goes when it is dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {msg}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear)
}
