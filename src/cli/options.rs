//! The arguments that several subcommands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::Failure;
use crate::level::{BuiltIn, Catalog, Fault, Level, LevelKind, Source};
use crate::sim::{Difficulty, Game, Mode, Setup};
use crate::store::{Recording, Save, Session, StoreError};

pub const LEVEL_HELP: &str = "A level file, or the name of a built-in level (see `levels`)";
pub const GAME_HELP: &str =
    "A level file, a built-in level's name (see `levels`), or a save to go on with";

#[derive(Args)]
pub struct CatalogOption {
    /// Take towers, enemies and rules from this file instead of the built-in catalog
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
}

impl CatalogOption {
    /// A standard game of a level.
    pub fn setup(&self, level: Source) -> Result<Setup, Fault> {
        let catalog = match &self.catalog {
            Some(path) => Arc::new(Catalog::parse(Source::read(path)?)?),
            None => Catalog::built_in(),
        };
        Ok(Setup::new(Level::parse(level, &catalog)?, catalog))
    }
}

#[derive(Args, Default, PartialEq)]
pub struct GameOptions {
    /// Decides generated waves and all other chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How much health enemies have
    #[arg(long, default_value = "normal")]
    difficulty: Difficulty,
    /// Go on with generated waves after the level's own
    #[arg(long)]
    endless: bool,
    /// Play endlessly, with free towers and a base that cannot fall
    #[arg(long, conflicts_with = "endless")]
    sandbox: bool,
    /// Play under one of the level's challenges, which `check` lists
    #[arg(long, value_name = "NAME", conflicts_with_all = ["endless", "sandbox"])]
    challenge: Option<String>,
}

impl GameOptions {
    /// A new game of a level, or the game in a save.
    pub fn open(&self, path: &Path, catalog: &CatalogOption) -> Result<Session, Failure> {
        if !Save::is_at(path) || BuiltIn::called(&path.to_string_lossy()).is_some() {
            return Ok(Session::new(self.start(path, catalog)?));
        }
        if *self != Self::default() || catalog.catalog.is_some() {
            return Err(Failure::new(format_args!(
                "{} is a save, which has its own seed, difficulty, mode and catalog; leave those out",
                path.display()
            )));
        }
        resume(path)
    }

    pub fn start(&self, level: &Path, catalog: &CatalogOption) -> Result<Game, Fault> {
        let setup = catalog.setup(Source::find(level)?)?;
        let is_the_sandbox =
            BuiltIn::of(&setup.level).is_some_and(|it| it.kind == LevelKind::Sandbox);
        let mode = match (self.endless, self.sandbox || is_the_sandbox) {
            (true, _) => Mode::Endless,
            (false, true) => Mode::Sandbox,
            (false, false) => Mode::Standard,
        };
        let setup = Setup { seed: self.seed, mode, difficulty: self.difficulty, ..setup };
        Game::new(match &self.challenge {
            Some(name) => setup.with_challenge(name)?,
            None => setup,
        })
    }
}

pub fn resume(path: &Path) -> Result<Session, Failure> {
    let resumed = Save::read(path)?.resume();
    resumed.map_err(|error| Failure::new(format_args!("{}: {error}", path.display())))
}

impl ValueEnum for Difficulty {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Easy, Self::Normal, Self::Hard]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }))
    }
}

#[derive(Args)]
pub struct RecordOption {
    /// Record the game into this file, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl RecordOption {
    /// The file to record into later, if a recording may take its place.
    pub fn checked(&self) -> Result<Option<PathBuf>, Failure> {
        self.record.iter().try_for_each(|path| Recording::check_place(path)).map_err(refused)?;
        Ok(self.record.clone())
    }

    pub fn start(&self, session: &mut Session) -> Result<(), Failure> {
        self.record.iter().try_for_each(|path| session.record_to(path)).map_err(refused)
    }
}

fn refused(error: StoreError) -> Failure {
    Failure::new(format_args!("--record: {error}"))
}

/// A game to play, which may be recorded.
#[derive(Args)]
pub struct SessionOptions {
    #[arg(help = GAME_HELP)]
    level: PathBuf,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    catalog: CatalogOption,
    #[command(flatten)]
    pub record: RecordOption,
}

impl SessionOptions {
    pub fn open(&self) -> Result<Session, Failure> {
        self.game.open(&self.level, &self.catalog)
    }
}
