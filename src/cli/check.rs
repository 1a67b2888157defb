//! `switchback check`

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::options::{CatalogOption, GameOptions, LEVEL_HELP};
use super::output::{one_line, print, print_json, tell};
use super::picture::Picture;
use crate::nav::Size;
use crate::sim::{Game, Setup};

/// Validate a level, and show its sampled grid and routes
#[derive(Args)]
pub struct Check {
    #[arg(help = LEVEL_HELP)]
    level: PathBuf,
    /// Print the game's first state as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    catalog: CatalogOption,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let game = self.game.start(&self.level, &self.catalog)?;
        game.check_solution()?;
        for warning in game.warnings() {
            tell(format_args!("warning: {warning}"));
        }
        if self.json { print_json(&game.state()) } else { show(&game) }
    }
}

fn show(game: &Game) -> Result<(), Failure> {
    let routes = game.board().routes();
    let mut picture = Picture::new(&game.setup().level.map, game.board().maze().grid());
    picture.mark('*', routes.iter().flat_map(|route| &route.cells));
    print(format_args!("{}\n\n{picture}\n{}", heading(game.setup()), Picture::KEY))?;
    let Setup { level, catalog, .. } = game.setup();
    if !level.relief.is_flat() {
        print(format_args!(
            "\n{}\nTerraces, joined by the ramps marked /",
            Picture::of_heights(&level.relief)
        ))?;
    }
    for route in &routes {
        print(format_args!("Route from {}: {:.2}", route.cells[0], route.length.cells()))?;
    }
    level.challenges.iter().try_for_each(|challenge| {
        print(format_args!(
            "Challenge {}: {}",
            one_line(&challenge.name),
            one_line(&challenge.rules(catalog))
        ))
    })
}

fn heading(setup: &Setup) -> String {
    let level = &setup.level;
    let Size { width, height } = level.map.size();
    let purse = format!("gold {}, lives {}", level.gold, level.lives);
    let task = match (level.walls, setup.wave_count()) {
        (Some(walls), _) => format!("puzzle, walls {walls}"),
        (None, Some(waves)) => format!("waves {waves}, {purse}"),
        (None, None) => format!("endless waves, {purse}"),
    };
    format!("{}: {width}x{height}, {task}", one_line(&level.name))
}
