//! The command line: one module for each subcommand.
//!
//! Results go to stdout and all else to stderr. Only the window touches the player's data folder.

mod autoplay;
mod check;
mod edit;
mod failure;
mod generate;
mod levels;
mod options;
mod output;
mod picture;
mod play;
mod replay;
mod route;
mod sim;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::failure::Failure;
use crate::client::{self, Launch};

const NOTES: &str = "\
With no command, the title screen opens. Only that, `play`, `edit` and `replay` without --verify
need a display. SWITCHBACK_HOME overrides where settings, progress and saves are kept.
The exit code is 0 on success, 1 on bad input or a failed check, and 2 on bad usage.";

/// A 3D tower-defense game in which the towers are the maze
#[derive(Parser)]
#[command(name = "switchback", version, after_help = NOTES)]
struct CommandLine {
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    Play(play::Play),
    Edit(edit::Edit),
    Replay(replay::Replay),
    Levels(levels::Levels),
    Check(check::Check),
    Route(route::Route),
    Generate(generate::Generate),
    Solve(solve::Solve),
    Autoplay(autoplay::Autoplay),
    Sim(sim::Sim),
}

/// Does what the program's arguments ask.
pub fn run() -> ExitCode {
    let done = match CommandLine::parse().job {
        None => open_window(Launch::Title),
        Some(Job::Play(job)) => job.run(),
        Some(Job::Edit(job)) => job.run(),
        Some(Job::Replay(job)) => job.run(),
        Some(Job::Levels(job)) => job.run(),
        Some(Job::Check(job)) => job.run(),
        Some(Job::Route(job)) => job.run(),
        Some(Job::Generate(job)) => job.run(),
        Some(Job::Solve(job)) => job.run(),
        Some(Job::Autoplay(job)) => job.run(),
        Some(Job::Sim(job)) => job.run(),
    };
    match done {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Told(message)) => {
            output::tell(format_args!("error: {message}"));
            ExitCode::FAILURE
        }
    }
}

fn open_window(launch: Launch) -> Result<(), Failure> {
    client::run(launch).map_err(Failure::new)
}
