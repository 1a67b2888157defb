//! The placement check, and the forbidden cells that stand for it on the whole board.

use std::collections::BTreeSet;

use super::boards::{buildable, drawn, for_random_mazes, longest_corridor, random_cells};
use super::obvious::{flood, with_wall};
use crate::nav::{Cell, Course, Cut, Cuts, Grid, Maze, Sealed, Size};

fn verdict_by_flood(maze: &Maze, wall: Cell, enemies: &[Cell]) -> Option<(Cut, Vec<Cell>)> {
    let (course, walled) = (maze.course(), with_wall(maze.grid(), wall));
    let lost = &flood(maze.grid(), &course.base) - &flood(&walled, &course.base);
    let is_lost = |cell: &Cell| *cell != wall && lost.contains(cell);
    let cut = if course.protected().any(|mark| is_lost(&mark)) { Cut::Route } else { Cut::Enemy };
    let victims: Vec<_> =
        course.protected().chain(enemies.iter().copied()).filter(is_lost).collect();
    (!victims.is_empty()).then(|| (cut, flood(&walled, &victims).into_iter().collect()))
}

#[test]
fn every_verdict_and_pocket_equals_a_flood_fill() {
    let mut verdicts = BTreeSet::new();
    for_random_mazes(200, 14, |maze, rng| {
        let before = maze.clone();
        let enemies = random_cells(rng, maze.grid().size(), 4);
        for wall in buildable(maze) {
            let verdict = maze.check(wall, |cell| enemies.contains(&cell)).err();
            let verdict = verdict.map(|Sealed { cut, mut pocket }| {
                pocket.sort();
                (cut, pocket)
            });
            assert_eq!(
                verdict,
                verdict_by_flood(&before, wall, &enemies),
                "{wall}{:?}",
                maze.grid()
            );
            verdicts.insert(verdict.map(|(cut, _)| cut == Cut::Route));
        }
        assert!(maze.grid == before.grid && maze.fields == before.fields);
    });
    assert_eq!(verdicts.len(), 3, "the boards must bring out every verdict");
}

#[test]
fn a_search_too_long_for_a_star_still_gives_the_right_verdict() {
    let (side, wall_row) = (60, 30);
    let (near_door, far_door) = (Cell::new(0, wall_row), Cell::new(side - 1, wall_row));
    let grid = Grid::from_fn(Size::new(side, side), |cell| {
        cell.y != wall_row || cell == near_door || cell == far_door
    });
    let (spawns, base) = (vec![Cell::new(0, 0)], vec![Cell::new(0, side - 1)]);
    let mut maze = Maze::new(grid, Course { spawns, base, ..Course::default() });
    assert_eq!(maze.check(near_door, |_| true), Ok(()));
    maze.set_free(far_door, false);
    let Sealed { cut, mut pocket } = maze.check(near_door, |_| false).unwrap_err();
    pocket.sort();
    assert_eq!(Some((cut, pocket)), verdict_by_flood(&maze, near_door, &[]));
}

#[test]
fn the_forbidden_cells_are_those_that_the_check_refuses() {
    for_random_mazes(250, 32, |maze, rng| {
        let (cuts, buildable) = (Cuts::new(maze), buildable(maze));
        for crowd in [0, 2, 20] {
            let enemies = random_cells(rng, maze.grid().size(), crowd);
            let mut refused = buildable.clone();
            refused.retain(|&wall| maze.check(wall, |cell| enemies.contains(&cell)).is_err());
            let mut forbidden = cuts.forbidden(enemies);
            forbidden.retain(|cell| buildable.binary_search(cell).is_ok());
            assert_eq!(forbidden, refused, "{:?}", maze.grid());
        }
    });
}

#[test]
fn a_pocket_may_be_sealed_only_while_it_is_empty() {
    let mut maze = drawn(&["S...B", "##.##", "#...#"]);
    let (door, corner) = (Cell::new(2, 1), Cell::new(1, 2));
    assert_eq!(maze.check(door, |_| false), Ok(()));
    let sealed = maze.check(door, |cell| cell == corner).unwrap_err();
    assert_eq!((sealed.cut, sealed.pocket.len()), (Cut::Enemy, 3));
    assert!(sealed.pocket.iter().all(|cell| maze.last_visited().contains(cell)));
}

#[test]
fn a_check_in_the_open_looks_only_around_the_tower() {
    let mut rows = vec![".".repeat(41); 41];
    rows[20] = format!("S{}B", ".".repeat(39));
    let mut maze = drawn(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(maze.check(Cell::new(20, 20), |_| true), Ok(()));
    assert!((1..30).contains(&maze.last_visited().len()));
}

#[test]
fn a_corridor_over_the_largest_grid_is_forbidden_from_end_to_end() {
    assert_eq!(Cuts::new(&longest_corridor()).forbidden([]).len(), 512 * 1025 - 2);
}
