//! The boards that the races run on: scattered rocks, serpentine mazes, hillsides and the Moving AI maps.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use movingai::Map2D;
use movingai::parser::{parse_map_file, parse_scen};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use switchback::nav::{
    Cell, Course, Footing, Grid, Maze, Moves, Pathfinder, Relief, Size, Terrace,
};

const ROCK_SHARE: f64 = 0.2;
const CORRIDOR_WIDTH: i32 = 3;

/// An eight-way board with one spawn and one base.
#[derive(Clone)]
pub struct Board {
    pub grid: Grid,
    pub spawn: Cell,
    pub base: Cell,
}

impl Board {
    /// Rocks at random, with the spawn and the base in the middle of opposite edges.
    pub fn scattered(side: i32, seed: u64) -> Self {
        Self::strewn(
            Grid::open(Size::new(side, side)),
            ROCK_SHARE,
            &mut Xoshiro256PlusPlus::seed_from_u64(seed),
        )
    }

    fn strewn(mut grid: Grid, share: f64, rng: &mut Xoshiro256PlusPlus) -> Self {
        let side = grid.size().width;
        let (spawn, base) = (Cell::new(0, side / 2), Cell::new(side - 1, side / 2));
        loop {
            for cell in grid.size().cells() {
                grid.set_free(cell, !rng.random_bool(share));
            }
            if Pathfinder::default().find_path(&grid, Moves::Four, spawn, base).is_some() {
                return Self { grid, spawn, base };
            }
        }
    }

    /// One corridor that winds over the whole board, so that most of it lies behind any edit.
    pub fn serpentine(side: i32) -> Self {
        let pitch = CORRIDOR_WIDTH + 1;
        let grid = Grid::from_fn(Size::new(side, side), |cell| {
            let from_door = if cell.y / pitch % 2 == 0 { side - 1 - cell.x } else { cell.x };
            cell.y % pitch < CORRIDOR_WIDTH || from_door < CORRIDOR_WIDTH
        });
        Self { grid, spawn: Cell::new(0, 0), base: Cell::new(side / 2, side - pitch + 1) }
    }

    /// A hillside of four terraces with half as many rocks, and a ramp on every eighth row of each cliff.
    pub fn terraced(side: i32, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let terrace = |x: i32| Terrace((x * 4 / side).min(3) as u8);
        let relief = Relief::from_fn(Size::new(side, side), |Cell { x, y }| Footing {
            terrace: terrace(x),
            is_ramp: terrace(x + 1) > terrace(x) && (y + 3 * x) % 8 == 0,
        });
        Self::strewn(Grid::on(relief, |_| true), ROCK_SHARE / 2.0, &mut rng)
    }

    pub fn maze(&self) -> Maze {
        let course =
            Course { spawns: vec![self.spawn], base: vec![self.base], ..Course::default() };
        Maze::new(self.grid.clone(), course)
    }
}

/// A kind of board, in as many seeded copies as a steady mean needs.
pub struct Family {
    pub name: String,
    pub boards: Vec<Board>,
}

impl Family {
    pub fn generated(side: i32, copies: usize) -> [Family; 2] {
        let scattered = (0..copies as u64).map(|seed| Board::scattered(side, seed)).collect();
        let serpentine = vec![Board::serpentine(side); copies];
        [("scattered", scattered), ("serpentine", serpentine)]
            .map(|(kind, boards)| Family { name: format!("{side}×{side} {kind}"), boards })
    }

    pub fn terraced(side: i32, copies: usize) -> Family {
        let boards = (0..copies as u64).map(|seed| Board::terraced(side, seed)).collect();
        Family { name: format!("{side}×{side} terraced"), boards }
    }
}

/// A Moving AI map with its scenarios, shortest first.
pub struct Map {
    pub name: String,
    pub grid: Grid,
    pub scenarios: Vec<Scenario>,
}

pub struct Scenario {
    pub from: Cell,
    pub to: Cell,
    pub length: f64,
}

impl Map {
    fn read(scenario_file: &Path) -> Result<Self, Box<dyn Error>> {
        let map_file = scenario_file.with_extension("");
        let map = parse_map_file(&map_file)?;
        let size = Size::new(map.width() as i32, map.height() as i32);
        let grid =
            Grid::from_fn(size, |cell| map.is_traversable((cell.x as usize, cell.y as usize)));
        // The parser takes only tabs, and the older scenario files have spaces.
        let records = parse_scen(&fs::read_to_string(scenario_file)?.replace(' ', "\t"))?;
        let cell = |(x, y)| Cell::new(x as i32, y as i32);
        let mut scenarios: Vec<_> = records
            .iter()
            .map(|record| Scenario {
                from: cell(record.start_pos),
                to: cell(record.goal_pos),
                length: record.optimal_length,
            })
            .collect();
        scenarios.sort_by(|a, b| a.length.total_cmp(&b.length));
        let stem = map_file.file_stem().unwrap_or_default().display();
        Ok(Self { name: format!("{}×{} {stem}", size.width, size.height), grid, scenarios })
    }

    /// The map as a level whose route is its longest scenario.
    pub fn family(&self) -> Family {
        let board = |longest: &Scenario| Board {
            grid: self.grid.clone(),
            spawn: longest.from,
            base: longest.to,
        };
        Family {
            name: self.name.clone(),
            boards: self.scenarios.last().map(board).into_iter().collect(),
        }
    }
}

/// The Moving AI maps, smallest first; none if the test data is not at hand.
pub fn published() -> Result<Vec<Map>, Box<dyn Error>> {
    let Some(data) = env::var_os("SWITCHBACK_TEST_DATA") else { return Ok(Vec::new()) };
    let mut maps = Vec::new();
    for entry in fs::read_dir(PathBuf::from(data).join("movingai"))? {
        let file = entry?.path();
        if file.extension().is_some_and(|ending| ending == "scen") {
            maps.push(Map::read(&file)?);
        }
    }
    maps.sort_by_key(|map| (map.grid.size().area(), map.name.clone()));
    Ok(maps)
}
