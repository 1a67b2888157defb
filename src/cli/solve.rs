//! `switchback solve`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::Failure;
use super::options::{CatalogOption, LEVEL_HELP};
use super::output::{print, print_json, progress_bar};
use super::picture::Picture;
use crate::level::{Fault, Source};
use crate::nav::solve::{Puzzle, Solution, solve};
use crate::nav::{Cell, Leg, Maze};
use crate::sim::Game;

/// Search for the walls that make a puzzle's route longest
#[derive(Args)]
pub struct Solve {
    #[arg(help = LEVEL_HELP)]
    level: PathBuf,
    /// How long to search, on all cores
    #[arg(long, value_name = "S", default_value = "2", value_parser = parse_seconds)]
    seconds: Duration,
    /// How many walls may be built, in place of the level's `walls`
    #[arg(long, value_name = "N")]
    walls: Option<u32>,
    /// Print {"length": ..., "walls": [[x, y], ...]}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    catalog: CatalogOption,
}

impl Solve {
    pub fn run(self) -> Result<(), Failure> {
        let game = Game::new(self.catalog.setup(Source::find(&self.level)?)?)?;
        let level = &game.setup().level;
        let walls = self.walls.or(level.walls).ok_or_else(|| {
            let fix = "add a line such as `walls = 12` to the level, or pass --walls 12";
            Fault::in_file(&level.source.name, "this level is no puzzle: it has no `walls`", fix)
        })?;
        let puzzle = game.puzzle(walls);
        let solution = self.search(&puzzle);
        match self.json {
            true => {
                print_json(&json!({ "length": solution.length.cells(), "walls": solution.walls }))
            }
            false => show(&game, puzzle, &solution),
        }
    }

    fn search(&self, puzzle: &Puzzle) -> Solution {
        let bar = progress_bar(self.seconds.as_millis() as u64);
        solve(puzzle, self.seconds, |spent, best| {
            bar.set_message(format!("longest so far: {:.2}", best.cells()));
            bar.set_position(spent.as_millis() as u64);
        })
    }
}

fn show(game: &Game, puzzle: Puzzle, solution: &Solution) -> Result<(), Failure> {
    let Puzzle { mut grid, course, walls: budget, .. } = puzzle;
    let mut picture = Picture::new(&game.setup().level.map, &grid);
    picture.mark('W', &solution.walls);
    solution.walls.iter().for_each(|&wall| grid.set_free(wall, false));
    let mut maze = Maze::new(grid, course.clone());
    for route in course.spawns.iter().filter_map(|&spawn| maze.route_from(Leg(0), spawn)) {
        picture.mark('*', &route.cells);
    }
    let walls: Vec<String> = solution.walls.iter().map(Cell::to_string).collect();
    print(format_args!("{picture}\nW wall  {}", Picture::KEY))?;
    print(format_args!("Length: {:.2}", solution.length.cells()))?;
    print(format_args!("Walls ({} of {budget}): {}", walls.len(), walls.join(", ")))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("write a number of seconds, such as 0.5")
}
