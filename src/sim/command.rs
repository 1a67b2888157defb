//! The one door: what a player may ask for, and the answers.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::towers::{self, Targeting};
use super::waves::Waves;
use super::{Ledger, Outcome, Setup, board, waves};
use crate::level::Gold;
use crate::nav::Cell;

/// A change to the game. Its JSON form is a line of the protocol and of a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    Build {
        tower: String,
        at: Cell,
    },
    /// A drag: tries each cell in order, and is one step to undo.
    BuildLine {
        tower: String,
        cells: Vec<Cell>,
    },
    /// A drag whose cells with an enemy on them are not refused, but built once they are clear.
    Queue {
        tower: String,
        cells: Vec<Cell>,
    },
    /// Takes back the build that waits on a cell.
    Cancel {
        at: Cell,
    },
    Sell {
        at: Cell,
    },
    SellAll {
        cells: Vec<Cell>,
    },
    /// Sells a wall and builds it elsewhere, or does neither.
    Move {
        from: Cell,
        to: Cell,
    },
    /// Where the next tier branches and no branch is named, takes the first.
    Upgrade {
        at: Cell,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        branch: Option<String>,
    },
    /// Upgrades each in order, for as long as the gold lasts.
    UpgradeAll {
        cells: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        branch: Option<String>,
    },
    TargetAll {
        cells: Vec<Cell>,
        mode: Targeting,
    },
    Target {
        at: Cell,
        mode: Targeting,
    },
    /// Pays to remove the boulder that covers a cell.
    Clear {
        at: Cell,
    },
    Undo,
    Wave,
    /// Whether beating a wave calls the next.
    Auto {
        on: bool,
    },
}

impl Command {
    /// Whether it takes a list of cells, and so is accepted even if each of them is refused.
    pub fn names_many(&self) -> bool {
        use self::Command::*;
        matches!(
            self,
            BuildLine { .. } | Queue { .. } | SellAll { .. } | UpgradeAll { .. } | TargetAll { .. }
        )
    }
}

/// What an accepted command did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    /// The cells that got a tower.
    pub built: Vec<Cell>,
    /// The cells that will get one when they are clear.
    pub waiting: Vec<Cell>,
    /// The cells whose towers were sold, upgraded or retargeted.
    pub changed: Vec<Cell>,
    /// The other cells that were named.
    pub refused: Vec<(Cell, Refusal)>,
}

impl Reply {
    /// The answer to a command for one cell, which is refused as a whole.
    fn for_one(mut self) -> Result<Self, Refusal> {
        self.refused.pop().map_or(Ok(self), |(_, refusal)| Err(refusal))
    }
}

/// Why a command changed nothing. Its text is for the player.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum Refusal {
    #[error("The game is over")]
    GameOver,
    #[error("That is off the board")]
    OffBoard,
    #[error("A tower already stands there")]
    Occupied,
    #[error("Towers need open grass")]
    Unbuildable,
    #[error("This tower needs level ground")]
    Uneven,
    #[error("Rubble lies there until this wave is beaten")]
    Rubble,
    #[error("This challenge allows only {most} towers")]
    TooMany { most: u32 },
    #[error("This challenge allows no selling or moving")]
    NoSelling,
    #[error("Only a wall can be moved")]
    NotAWall,
    #[error("An enemy is in the way")]
    EnemyInTheWay,
    #[error("That would leave no route to the base")]
    BlocksRoute { pocket: Vec<Cell> },
    #[error("That would wall in an enemy")]
    TrapsEnemy { pocket: Vec<Cell> },
    #[error("You need {short} more gold")]
    NoGold { short: Gold },
    #[error("No walls are left; take one back first")]
    NoWalls,
    #[error("This level does not offer that tower")]
    Locked,
    #[error("There is no tower there")]
    NoTower,
    #[error("No build is waiting there")]
    NotWaiting,
    #[error("That tower has no higher tier")]
    TopTier,
    #[error("There is no boulder to clear there")]
    NoBoulder,
    #[error("There is nothing to undo")]
    NothingToUndo,
    #[error("There are no more waves")]
    NoMoreWaves,
    #[error("{0}")]
    BadCommand(String),
}

impl Refusal {
    /// The protocol's name for it.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::GameOver => "game_over",
            Self::OffBoard => "off_board",
            Self::Occupied => "occupied",
            Self::Unbuildable | Self::Uneven | Self::Rubble => "unbuildable",
            Self::TooMany { .. } => "too_many",
            Self::NoSelling => "no_selling",
            Self::NotAWall => "not_a_wall",
            Self::EnemyInTheWay => "enemy_in_the_way",
            Self::BlocksRoute { .. } => "blocks_route",
            Self::TrapsEnemy { .. } => "traps_enemy",
            Self::NoGold { .. } | Self::NoWalls => "no_gold",
            Self::Locked => "locked",
            Self::NoTower => "no_tower",
            Self::NotWaiting => "not_waiting",
            Self::TopTier => "top_tier",
            Self::NoBoulder => "no_boulder",
            Self::NothingToUndo => "nothing_to_undo",
            Self::NoMoreWaves => "no_more_waves",
            Self::BadCommand(_) => "bad_command",
        }
    }

    /// The cells that the refused tower would have cut off from the base.
    pub fn pocket(&self) -> &[Cell] {
        match self {
            Self::BlocksRoute { pocket } | Self::TrapsEnemy { pocket } => pocket,
            _ => &[],
        }
    }
}

pub(super) fn apply(world: &mut World, command: &Command) -> Result<Reply, Refusal> {
    if world.resource::<Ledger>().outcome != Outcome::Playing {
        return Err(Refusal::GameOver);
    }
    let catalog = world.resource::<Setup>().catalog.clone();
    let kind = |name: &str| catalog.tower_named(name).map_err(Refusal::BadCommand);
    let done = |()| Reply::default();
    match command {
        Command::Build { tower, at } => towers::build(world, kind(tower)?, &[*at]).for_one(),
        Command::BuildLine { tower, cells } => Ok(towers::build(world, kind(tower)?, cells)),
        Command::Queue { tower, cells } => Ok(towers::queue(world, kind(tower)?, cells)),
        Command::Cancel { at } => towers::cancel(world, *at).map(done),
        Command::Sell { at } => towers::sell(world, &[*at]).for_one(),
        Command::SellAll { cells } => Ok(towers::sell(world, cells)),
        Command::Move { from, to } => towers::move_wall(world, *from, *to),
        Command::Upgrade { at, branch } => {
            towers::upgrade(world, &[*at], branch.as_deref()).for_one()
        }
        Command::UpgradeAll { cells, branch } => {
            Ok(towers::upgrade(world, cells, branch.as_deref()))
        }
        Command::Target { at, mode } => towers::retarget(world, &[*at], *mode).for_one(),
        Command::TargetAll { cells, mode } => Ok(towers::retarget(world, cells, *mode)),
        Command::Clear { at } => board::clear_boulder(world, *at).map(done),
        Command::Undo => towers::undo(world).map(done),
        Command::Wave => waves::call(world).map(done),
        Command::Auto { on } => {
            world.resource_mut::<Waves>().set_auto(*on);
            Ok(Reply::default())
        }
    }
}
