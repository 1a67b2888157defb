//! The arguments that several subcommands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::Failure;
use crate::level::{Catalog, Fault, Level, LevelKind, Source, built_in_levels};
use crate::sim::{Difficulty, Game, Mode, Setup};
use crate::store::Session;

pub const LEVEL_HELP: &str = "A level file, or the name of a built-in level (see `levels`)";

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

#[derive(Args)]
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
}

impl GameOptions {
    pub fn start(&self, level: &Path, catalog: &CatalogOption) -> Result<Game, Fault> {
        let setup = catalog.setup(Source::find(level)?)?;
        let is_the_sandbox = (built_in_levels().iter())
            .any(|it| it.kind == LevelKind::Sandbox && it.source == setup.level.source);
        let mode = match (self.endless, self.sandbox || is_the_sandbox) {
            (true, _) => Mode::Endless,
            (false, true) => Mode::Sandbox,
            (false, false) => Mode::Standard,
        };
        Game::new(Setup { seed: self.seed, mode, difficulty: self.difficulty, ..setup })
    }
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
    /// Starts the recording, unless it would replace one of the files that the game came from.
    pub fn start<'a>(
        &self,
        session: &mut Session,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), Failure> {
        let Some(path) = &self.record else { return Ok(()) };
        let mut inputs = inputs.into_iter().filter_map(|input| input.canonicalize().ok());
        if path.canonicalize().is_ok_and(|path| inputs.any(|input| input == path)) {
            let path = path.display();
            return Err(Failure::new(format_args!(
                "The game is read from {path}, and --record would replace it; name another file"
            )));
        }
        Ok(session.record_to(path)?)
    }
}

/// A new game of a level, which may be recorded.
#[derive(Args)]
pub struct NewSession {
    #[arg(help = LEVEL_HELP)]
    level: PathBuf,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    catalog: CatalogOption,
    #[command(flatten)]
    record: RecordOption,
}

impl NewSession {
    pub fn start(&self) -> Result<Session, Failure> {
        let mut session = Session::new(self.game.start(&self.level, &self.catalog)?);
        self.record.start(&mut session, self.catalog.catalog.iter().chain([&self.level]))?;
        Ok(session)
    }
}
