//! Scripted players, and the coach.
//!
//! A bot sees what a person can see and acts through the same [`Command`]s. None knows any level, and
//! none reads a clock, so a bot, a seed and a setup always give the same game.

mod blueprint;
mod coach;
mod defence;
mod fences;
mod juggling;
mod lanes;
mod outlook;
mod player;
mod recipe;
mod shopping;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use coach::{Advice, Coach, gain_against_wave};
pub use defence::Match;
pub use player::Player;

use crate::level::Ticks;
use crate::sim::{Command, Game, Outcome};

/// The time to let pass when a [`Player`] has nothing to do.
pub const THINK_EVERY: Ticks = Ticks(15);

/// Where [`play`] stops a game without a last wave, whose base may never fall.
const DEFAULT_WAVE_LIMIT: u32 = 200;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Only calls the waves.
    Idle,
    /// Buys and upgrades as well as it can, but never lengthens a route.
    Roadside,
    /// Follows the biggest gain before wave 1, never touches the maze again, and puts half its gold
    /// in whichever one tower serves it best.
    Greedy,
    /// Plans a maze, builds and mends it between waves, and buys as [`Bot::Roadside`] does.
    Mazer,
    /// A [`Bot::Mazer`] that also shuts one exit and opens another to turn enemies back.
    Juggler,
}

impl Bot {
    pub const ALL: [Bot; 5] = [Bot::Idle, Bot::Roadside, Bot::Greedy, Bot::Mazer, Bot::Juggler];

    pub fn name(self) -> &'static str {
        match self {
            Bot::Idle => "idle",
            Bot::Roadside => "roadside",
            Bot::Greedy => "greedy",
            Bot::Mazer => "mazer",
            Bot::Juggler => "juggler",
        }
    }
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|bot| bot.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            format!("there is no bot `{name}`; use one of {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}

/// Where a bot sits to play: at a game itself, or at something that also records it.
pub trait Seat {
    fn game(&self) -> &Game;
    /// A refusal changes nothing, and a bot needs no word of it.
    fn give(&mut self, command: &Command);
    fn wait(&mut self, ticks: Ticks);
}

impl Seat for Game {
    fn game(&self) -> &Game {
        self
    }

    fn give(&mut self, command: &Command) {
        self.apply(command).ok();
    }

    fn wait(&mut self, ticks: Ticks) {
        self.advance(ticks);
    }
}

/// Lets a bot play until the game ends, it has nothing left to do, or `wave_limit` waves are over.
/// A game without a last wave stops after 200 unless given another limit.
pub fn play(seat: &mut impl Seat, bot: Bot, wave_limit: Option<u32>) {
    let game = seat.game();
    let limit = wave_limit.or(game.setup().wave_count()).unwrap_or(DEFAULT_WAVE_LIMIT);
    let player = Player::new(bot, game.setup().seed);
    play_out(seat, player, limit);
}

fn play_out(seat: &mut impl Seat, mut player: Player, limit: u32) {
    while seat.game().ledger().outcome == Outcome::Playing {
        match player.decide(seat.game()) {
            Some(Command::Wave) if seat.game().waves().called() >= limit => return,
            // A player makes only so many moves between two waves.
            Some(command) => seat.give(&command),
            None if player.is_finished() => return,
            None => seat.wait(THINK_EVERY),
        }
    }
}
