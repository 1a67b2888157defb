//! A bot's turn of mind: between waves it shapes the maze, then buys towers, then calls the wave.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::blueprint::{Blueprint, Planner};
use super::fences::FenceSearch;
use super::juggling::{self, Doors};
use super::{Bot, recipe, shopping};
use crate::level::{Gold, Ticks, TowerKind};
use crate::sim::{Command, Gait, Game, Outcome};

/// The most commands between two waves, which ends the spree where building is free.
const MOVES_PER_PAUSE: u32 = 160;
/// The most times that exits are swapped in one wave. Where that costs nothing, it would never end.
const SWAPS_PER_WAVE: u32 = 200;
/// A wave is getting through once an enemy has less than this share of the route left.
const ALARM: f64 = 0.45;

/// One bot at one game.
pub struct Player {
    bot: Bot,
    dice: Xoshiro256PlusPlus,
    task: Task,
    /// Commands that are decided on, the next one last.
    agenda: Vec<Command>,
    moves_left: u32,
    swaps_left: u32,
    doors: Doors,
    blueprint: Option<Blueprint>,
    /// The tower that `greedy` puts half its gold in, once it has chosen one.
    favourite: Option<TowerKind>,
    /// The tick and the purse with which it last looked for something to do during a wave.
    last_look: Option<(Ticks, Gold)>,
}

enum Task {
    /// A wave is on, or the game has not begun.
    Watching,
    Planning(Box<Planner>),
    Building,
    /// The search is absent until it begins.
    Fencing(Option<Box<FenceSearch>>),
    /// Walls go where they gain most, one at a time.
    Following,
    Shopping,
    Ready,
    /// Ready, with no wave to call.
    Finished,
}

impl Player {
    pub fn new(bot: Bot, seed: u64) -> Self {
        Self {
            bot,
            dice: Xoshiro256PlusPlus::seed_from_u64(seed),
            task: Task::Watching,
            agenda: Vec::new(),
            moves_left: 0,
            swaps_left: SWAPS_PER_WAVE,
            doors: Doors::default(),
            blueprint: None,
            favourite: None,
            last_look: None,
        }
    }

    /// The next command, which the caller applies before asking again. `None` asks for
    /// [`THINK_EVERY`](super::THINK_EVERY) to pass first. The game is left as it was.
    pub fn decide(&mut self, game: &Game) -> Option<Command> {
        if game.ledger().outcome != Outcome::Playing {
            return None;
        }
        if self.bot == Bot::Greedy && self.favourite.is_none() {
            let with = |kind| Self {
                dice: self.dice.clone(),
                favourite: Some(kind),
                ..Self::new(self.bot, 0)
            };
            self.favourite = Some(recipe::best_favourite(game, with));
        }
        if self.agenda.is_empty() {
            self.agenda =
                if game.waves().is_calm() { self.prepare(game) } else { self.defend(game) };
            self.agenda.reverse();
        }
        self.agenda.pop()
    }

    /// Whether it has built all that it wants to, in a game with no wave left to call.
    pub fn is_finished(&self) -> bool {
        matches!(self.task, Task::Finished)
    }

    /// One step of the work between two waves.
    fn prepare(&mut self, game: &Game) -> Vec<Command> {
        let mut commands = Vec::new();
        self.task = match std::mem::replace(&mut self.task, Task::Watching) {
            // Gates and shots settle first.
            Task::Watching if !game.is_idle() => Task::Watching,
            Task::Watching => {
                (self.moves_left, self.swaps_left) = (MOVES_PER_PAUSE, SWAPS_PER_WAVE);
                match self.bot {
                    Bot::Idle => Task::Ready,
                    Bot::Roadside => Task::Shopping,
                    Bot::Greedy => Task::Following,
                    Bot::Mazer | Bot::Juggler if self.blueprint.is_some() => Task::Building,
                    Bot::Mazer | Bot::Juggler => {
                        Task::Planning(Planner::new(game, self.dice.random()).into())
                    }
                }
            }
            Task::Fencing(_) | Task::Following | Task::Shopping if self.moves_left == 0 => {
                Task::Ready
            }
            Task::Planning(mut planner) => {
                self.blueprint = planner.work(game);
                if self.blueprint.is_some() { Task::Building } else { Task::Planning(planner) }
            }
            Task::Building => match &self.blueprint {
                Some(blueprint) if !blueprint.is_built(game) => {
                    commands.extend(blueprint.next_walls(game, self.purse(game)));
                    if commands.is_empty() { Task::Shopping } else { Task::Building }
                }
                _ => Task::Fencing(None),
            },
            Task::Fencing(search) => {
                let purse = self.purse(game);
                let mut search =
                    search.unwrap_or_else(|| FenceSearch::new(game, purse, &mut self.dice).into());
                if search.work() {
                    commands = search.best(game);
                    if commands.is_empty() { Task::Shopping } else { Task::Fencing(None) }
                } else {
                    Task::Fencing(Some(search))
                }
            }
            Task::Following => {
                commands.extend(recipe::next_wall(game, &mut self.dice));
                if commands.is_empty() { Task::Shopping } else { Task::Following }
            }
            Task::Shopping => {
                commands.extend(self.best_buy(game));
                if commands.is_empty() { Task::Ready } else { Task::Shopping }
            }
            Task::Ready | Task::Finished if game.waves().coming().is_none() => Task::Finished,
            Task::Ready | Task::Finished => {
                commands.push(Command::Wave);
                Task::Watching
            }
        };
        self.moves_left = self.moves_left.saturating_sub(commands.len() as u32);
        commands
    }

    /// During a wave, gold is kept for the next pause unless the wave is getting through.
    fn defend(&mut self, game: &Game) -> Vec<Command> {
        self.task = Task::Watching;
        let now = game.ledger().tick;
        let looked_just_now = self.last_look.is_some_and(|(tick, _)| tick == now);
        if self.bot == Bot::Idle || looked_just_now || !is_alarming(game) {
            return Vec::new();
        }
        let purse = self.purse(game);
        let purse_is_new = self.last_look.replace((now, purse)).is_none_or(|(_, old)| old != purse);
        let mut commands = Vec::new();
        if self.bot == Bot::Juggler && self.swaps_left > 0 {
            commands = self.doors.swap(game, &mut self.dice);
            self.swaps_left -= u32::from(!commands.is_empty());
        }
        if commands.is_empty() && purse_is_new {
            commands.extend(self.best_buy(game));
        }
        commands
    }

    fn best_buy(&mut self, game: &Game) -> Option<Command> {
        let turn = self.favourite.map(|kind| (kind, recipe::is_short_of(game, kind)));
        let will_move = self.blueprint.as_ref().is_some_and(|it| !it.is_built(game));
        let is_wanted = |kind| {
            turn.is_none_or(|(favourite, is_due)| (kind == favourite) == is_due)
                && !(will_move && shopping::is_narrow(&game.setup().catalog[kind]))
        };
        let (purse, none) = (self.purse(game), BTreeSet::new());
        let keep_clear = self.blueprint.as_ref().map_or(&none, |blueprint| &blueprint.trodden);
        shopping::best_buy(game, purse, is_wanted, keep_clear, &mut self.dice)
    }

    /// The gold that may go on fences and towers.
    fn purse(&self, game: &Game) -> Gold {
        let kept = if self.bot == Bot::Juggler { juggling::reserve(game) } else { Gold::ZERO };
        game.ledger().gold - kept
    }
}

fn is_alarming(game: &Game) -> bool {
    let shortest = game.board().lengths().into_iter().min().unwrap_or_default().cells();
    let is_close = |enemy| game.remaining(enemy) < ALARM * shortest;
    game.enemies().iter().any(|enemy| enemy.stride.gait == Gait::Fly || is_close(enemy))
}
