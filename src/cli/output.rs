//! Printing. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::Failure;

/// Writes a result to stdout, with a line end, and flushes it.
pub fn print(result: impl Display) -> Result<(), Failure> {
    let (mut stdout, text) = (io::stdout().lock(), inert(result) + "\n");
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
    writeln!(io::stderr(), "{}", inert(message)).ok();
}

/// Spells out each character that a terminal would act on, in the way that JSON does, so that the
/// words of a file cannot clear the screen or hide what follows them.
fn inert(text: impl Display) -> String {
    let acts = |letter: char| {
        let turns_the_line = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        turns_the_line || (letter.is_control() && !matches!(letter, '\n' | '\t'))
    };
    let text = text.to_string();
    // The protocol's replies are long, and nearly always plain.
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text;
    }
    text.chars().fold(String::new(), |mut inert, letter| {
        match acts(letter) {
            true => inert += &format!("\\u{:04x}", u32::from(letter)),
            false => inert.push(letter),
        }
        inert
    })
}

/// A name from a file as part of a line, which it must not end.
pub fn one_line(name: &str) -> String {
    name.replace('\n', " ")
}

/// A bar on stderr that shows only on a terminal, and goes when it is dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {msg}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear)
}
