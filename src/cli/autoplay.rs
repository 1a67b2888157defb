//! `switchback autoplay`

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Failure;
use super::options::SessionOptions;
use super::output::{print, print_json};
use super::picture::summary;
use crate::bots::{self, Bot, Seat};
use crate::level::Ticks;
use crate::sim::{Command, Game};
use crate::store::Session;

/// Where a game whose waves never end is stopped.
const ENDLESS_WAVES: u32 = 30;

/// Let a bot play a level, and say how it went
#[derive(Args)]
pub struct Autoplay {
    /// Who plays
    #[arg(long, value_name = "NAME", value_parser = bot_names())]
    bot: Bot,
    /// Stop after this many waves [default: all of them, or 30 if they never end]
    #[arg(long, value_name = "N")]
    waves: Option<u32>,
    /// Print the last state as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    session: SessionOptions,
}

impl Autoplay {
    pub fn run(self) -> Result<(), Failure> {
        let mut session = self.session.open()?;
        self.session.record.start(&mut session)?;
        let endless = session.game().setup().wave_count().is_none();
        bots::play(&mut session, self.bot, self.waves.or(endless.then_some(ENDLESS_WAVES)));
        let game = session.game();
        if self.json { print_json(&game.state()) } else { print(summary(game)) }?;
        Ok(session.finish()?)
    }
}

impl Seat for Session {
    fn game(&self) -> &Game {
        Session::game(self)
    }

    fn give(&mut self, command: &Command) {
        self.apply(command).ok();
    }

    fn wait(&mut self, ticks: Ticks) {
        self.advance(ticks);
    }
}

/// Lists the bots in `--help` too.
fn bot_names() -> impl TypedValueParser<Value = Bot> {
    PossibleValuesParser::new(Bot::ALL.map(|bot| bot.name())).try_map(|name| name.parse::<Bot>())
}
