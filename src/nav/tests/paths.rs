//! `find_path` between two cells.

use super::boards::{drawn, for_random_mazes, longest_corridor, random_cell, random_cells};
use super::obvious::{dijkstra, length_of};
use crate::nav::{Cell, Cost, Grid, Moves, Pathfinder, Route, Size};

#[test]
fn every_path_is_legal_and_as_short_as_dijkstra_says() {
    // One pathfinder serves boards of every size, as it does in the game.
    let mut pathfinder = Pathfinder::default();
    for_random_mazes(300, 30, |maze, rng| {
        let (grid, moves) = (maze.grid(), maze.course().moves);
        let to = random_cell(rng, grid.size());
        let distances = dijkstra(grid, moves, &[to]);
        for from in random_cells(rng, grid.size(), 12) {
            let route = pathfinder.find_path(grid, moves, from, to);
            assert_eq!(route.as_ref().map(|route| &route.length), distances.get(&from), "{grid:?}");
            if let Some(Route { cells, length }) = route {
                assert_eq!((cells.first(), cells.last()), (Some(&from), Some(&to)));
                assert_eq!(length_of(grid, moves, &cells), Some(length), "{grid:?}");
            }
        }
    });
}

#[test]
fn no_path_clips_a_corner_or_slips_between_two() {
    let find = |rows| {
        let (from, to) = (Cell::new(0, 0), Cell::new(1, 1));
        Pathfinder::default().find_path(drawn(rows).grid(), Moves::Eight, from, to)
    };
    assert_eq!(find(&["..", ".."]).map(|route| route.length), Some(Cost::DIAGONAL));
    assert_eq!(find(&[".#", ".."]).map(|route| route.length.cells()), Some(2.0));
    assert_eq!(find(&[".#", "#."]), None);
}

#[test]
fn already_there_is_not_the_same_as_no_route() {
    let maze = drawn(&[".#"]);
    let find = |from, to| Pathfinder::default().find_path(maze.grid(), Moves::Four, from, to);
    let (free, rock, far) = (Cell::new(0, 0), Cell::new(1, 0), Cell::new(i32::MAX, i32::MIN));
    assert_eq!(find(free, free), Some(Route { cells: vec![free], length: Cost::ZERO }));
    for bad in [rock, far] {
        assert_eq!([find(bad, bad), find(free, bad), find(bad, free)], [None, None, None]);
    }
}

#[test]
fn a_corridor_over_the_largest_grid_does_not_overflow() {
    let maze = longest_corridor();
    let course = maze.course();
    let route = Pathfinder::default().find_path(
        maze.grid(),
        course.moves,
        course.spawns[0],
        course.base[0],
    );
    assert_eq!(route.as_ref().map(|route| route.cells.len()), Some(512 * 1025));
    assert_eq!(maze.lengths(), [route.map(|route| route.length)]);
}

#[test]
fn a_grid_keeps_within_its_limits() {
    let mut grid = Grid::open(Size::new(i32::MAX, -3));
    assert_eq!(grid.size(), Size::new(Grid::MAX_SIDE, 0));
    grid.set_free(Cell::new(0, 0), true);
    assert!(!grid.is_free(Cell::new(0, 0)));
}
