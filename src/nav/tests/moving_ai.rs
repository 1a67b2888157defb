//! The published lengths of the Moving AI benchmark scenarios.

use std::path::PathBuf;
use std::{env, fs};

use movingai::Map2D;
use movingai::parser::{parse_map_file, parse_scen};

use crate::nav::{Cell, Grid, Moves, Pathfinder, Size};

#[test]
#[ignore = "needs the folder named by SWITCHBACK_TEST_DATA"]
fn every_published_length_is_reproduced() {
    let folder = PathBuf::from(env::var_os("SWITCHBACK_TEST_DATA").unwrap()).join("movingai");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut pathfinder = Pathfinder::default();
    let mut checked = 0;
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "scen")) {
        let map = parse_map_file(&file.with_extension("")).unwrap();
        let size = Size::new(map.width() as i32, map.height() as i32);
        let grid =
            Grid::from_fn(size, |cell| map.is_traversable((cell.x as usize, cell.y as usize)));
        // The parser takes only tabs, and the older scenario files have spaces.
        let scenarios = parse_scen(&fs::read_to_string(&file).unwrap().replace(' ', "\t")).unwrap();
        for scenario in scenarios {
            let [from, to] =
                [scenario.start_pos, scenario.goal_pos].map(|(x, y)| Cell::new(x as i32, y as i32));
            let length =
                pathfinder.find_path(&grid, Moves::Eight, from, to).unwrap().length.cells();
            assert!((length - scenario.optimal_length).abs() < 0.01, "{file:?}: {from} to {to}");
            checked += 1;
        }
    }
    assert!(checked > 0, "no scenario files found");
}
