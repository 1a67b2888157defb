//! `switchback sim`

mod answer;
mod request;

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use clap::Args;

use self::answer::answer;
use self::request::{LONGEST_LINE, Request};
use super::Failure;
use super::options::{CatalogOption, GAME_HELP, GameOptions, RecordOption, resume};
use super::output::{print_json, tell};

const PROTOCOL: &str = r#"Each line in gets one line out: {"ok":true,...} or {"ok":false,"reason":...,"message":...}.
A cell is [column,row], from 0 at the top left. Time passes only on `advance`.

  {"do":"state"}                                            the board, routes, towers and enemies
  {"do":"build","tower":"wall","at":[3,4]}                  replies with each route's length
  {"do":"build_line","tower":"wall","cells":[[3,4],[4,4]]}  a drag: one step to undo
  {"do":"queue","tower":"wall","cells":[[3,4]]}             a drag that waits for enemies to pass
  {"do":"cancel","at":[3,4]}                                takes back a build that waits
  {"do":"preview","tower":"gun","at":[3,4]}                 what `build` would reply
  {"do":"survey"}                                           where walls are forbidden, and what they gain
  {"do":"sell","at":[3,4]}
  {"do":"move","from":[3,4],"to":[3,5]}                     sells a wall and builds it elsewhere
  {"do":"upgrade","at":[3,4],"branch":"gatling"}            `branch` may be left out
  {"do":"target","at":[3,4],"mode":"first"}                 or last, strongest, closest
  {"do":"sell_all","cells":[[3,4],[3,5]]}                   also upgrade_all and target_all
  {"do":"clear","at":[3,4]}                                 pays to remove a boulder
  {"do":"undo"}
  {"do":"wave"}                                             calls the next wave
  {"do":"auto","on":true}                                   has each beaten wave call the next
  {"do":"advance","ticks":60}                               60 ticks are a second
  {"do":"save","path":"game.save"}                          for --load"#;

/// Play without a window, by lines of JSON on stdin and stdout
#[derive(Args)]
#[command(after_help = PROTOCOL)]
pub struct Sim {
    #[arg(help = GAME_HELP, required_unless_present = "load")]
    level: Option<PathBuf>,
    /// Resume a saved game instead of starting one
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["level", "GameOptions", "catalog"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    catalog: CatalogOption,
    #[command(flatten)]
    record: RecordOption,
}

impl Sim {
    pub fn run(self) -> Result<(), Failure> {
        let mut session = match &self.load {
            Some(path) => resume(path)?,
            None => self.game.open(&self.level.clone().unwrap_or_default(), &self.catalog)?,
        };
        self.record.start(&mut session)?;

        let (mut stdin, mut line, mut is_recorded) = (io::stdin().lock(), Vec::new(), true);
        let unreadable = |error| Failure::new(format_args!("Cannot read the commands: {error}"));
        while next_line(&mut stdin, &mut line).map_err(unreadable)? {
            let Some(request) = Request::parse(&line).transpose() else { continue };
            let answer = answer(&mut session, request);
            if let Some(failure) = &answer.recording_failed {
                tell(format_args!("error: {failure}; the game goes on unrecorded"));
                is_recorded = false;
            }
            print_json(&answer)?;
        }
        session.finish()?;
        if is_recorded {
            Ok(())
        } else {
            Err(Failure::new("The recording stops short of the game"))
        }
    }
}

/// Reads a line, keeping only enough of an overlong one to show that it is. False at the end.
fn next_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', line)?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(!line.is_empty())
}
