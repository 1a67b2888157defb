//! The solver against exhaustive search and against [`Maze`], bounded by effort and not by time.

use std::path::Path;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Puzzle, Solution, Solver, solve};
use crate::level::{Catalog, Level, LevelKind, Source, Terrain, built_in_levels};
use crate::nav::tests::boards::random_relief;
use crate::nav::{Cell, Cost, Course, Grid, Maze, Moves, Relief, Size};

/// A board with rocks, paving, up to three spawns and two checkpoints, maybe a wide base and, for
/// every third seed, terraces.
fn random_puzzle(seed: u64, size: Size, moves: Moves, walls: u32) -> Puzzle {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let mut cells: Vec<Cell> = size.cells().collect();
        cells.shuffle(&mut rng);
        let mut take = |count: usize| cells.split_off(cells.len() - count);
        let spawns = take(rng.random_range(1..=3));
        let checkpoints = take(rng.random_range(0..=2));
        let base = take(rng.random_range(1..=2));
        let (rocks, _paving) = (take(size.area() / 10), take(size.area() / 12));
        let relief =
            if seed.is_multiple_of(3) { random_relief(&mut rng, size) } else { Relief::flat(size) };
        let grid = Grid::on(relief, |cell| !rocks.contains(&cell));
        let course = Course { moves, spawns, checkpoints, base };
        let puzzle = Puzzle { grid, shut: None, course, buildable: cells, walls };
        if shortest(&maze_with(&puzzle, &[])).is_some() {
            return puzzle;
        }
    }
}

/// An empty board, to be crossed along its middle row.
fn open_puzzle(size: Size, moves: Moves, walls: u32) -> Puzzle {
    let [spawns, base] = [0, size.width - 1].map(|x| vec![Cell::new(x, size.height / 2)]);
    let course = Course { moves, spawns, checkpoints: Vec::new(), base };
    Puzzle { grid: Grid::open(size), shut: None, course, buildable: size.cells().collect(), walls }
}

fn maze_with(puzzle: &Puzzle, walls: &[Cell]) -> Maze {
    let mut grid = puzzle.grid.clone();
    walls.iter().for_each(|&wall| grid.set_free(wall, false));
    Maze::new(grid, puzzle.course.clone())
}

/// `None`, which sorts first, if any spawn has no route.
fn shortest(maze: &Maze) -> Option<Cost> {
    maze.lengths().into_iter().min().flatten()
}

fn exhaustive(maze: &mut Maze, plots: &[Cell], walls: u32) -> Option<Cost> {
    let mut best = shortest(maze)?;
    for (index, &plot) in plots.iter().enumerate().filter(|_| walls > 0) {
        maze.set_free(plot, false);
        best = best.max(exhaustive(maze, &plots[index + 1..], walls - 1).unwrap_or_default());
        maze.set_free(plot, true);
    }
    Some(best)
}

fn best_after(puzzle: &Puzzle, slices: usize) -> Solution {
    let mut solver = Solver::new(puzzle, 0);
    for _ in 0..slices {
        solver.advance();
    }
    solver.best()
}

#[track_caller]
fn assert_sound(puzzle: &Puzzle, solution: &Solution) {
    assert!(solution.walls.len() <= puzzle.walls as usize);
    assert!(solution.walls.is_sorted_by(|a, b| a < b));
    let mut maze = maze_with(puzzle, &solution.walls);
    assert_eq!(shortest(&maze), Some(solution.length), "{puzzle:?}");
    for &wall in &solution.walls {
        assert!(puzzle.buildable.contains(&wall));
        maze.set_free(wall, true);
        assert!(shortest(&maze) < Some(solution.length), "{wall} is useless in {puzzle:?}");
        maze.set_free(wall, false);
    }
}

#[test]
fn small_boards_are_solved_as_well_as_by_exhaustive_search() {
    for moves in [Moves::Four, Moves::Eight] {
        for seed in 0..30 {
            let puzzle = random_puzzle(seed, Size::new(6, 5), moves, 1 + seed as u32 % 4);
            let optimum = exhaustive(&mut maze_with(&puzzle, &[]), &puzzle.buildable, puzzle.walls);
            assert_eq!(Some(best_after(&puzzle, 100).length), optimum, "{puzzle:?}");
        }
    }
}

#[test]
fn a_budget_larger_than_the_board_is_solved_as_well_as_by_exhaustive_search() {
    for moves in [Moves::Four, Moves::Eight] {
        for seed in 0..10 {
            let puzzle = random_puzzle(seed, Size::new(5, 4), moves, u32::MAX);
            let optimum = exhaustive(&mut maze_with(&puzzle, &[]), &puzzle.buildable, puzzle.walls);
            assert_eq!(Some(best_after(&puzzle, 100).length), optimum, "{puzzle:?}");
        }
    }
}

#[test]
fn walls_are_legal_and_needed_and_give_the_stated_length_on_boards_of_every_shape() {
    let sizes = [(9, 7), (20, 12), (30, 16), (30, 32), (62, 3), (63, 3), (2, 60), (40, 40)];
    for (seed, (width, height)) in (0..).zip(sizes) {
        for moves in [Moves::Four, Moves::Eight] {
            for walls in [3, 25, u32::MAX] {
                let puzzle = random_puzzle(seed, Size::new(width, height), moves, walls);
                assert_sound(&puzzle, &best_after(&puzzle, 150));
            }
        }
    }
}

#[test]
fn without_walls_the_answer_is_the_bare_route_and_takes_no_time() {
    let puzzle = open_puzzle(Size::new(5, 3), Moves::Eight, 0);
    let bare = Solution { length: Cost(4 * Cost::STRAIGHT.0), walls: Vec::new() };
    assert_eq!(solve(&puzzle, Duration::MAX, |_, _| {}), bare);
}

#[test]
fn a_puzzle_without_a_route_gets_an_empty_solution() {
    let open = open_puzzle(Size::new(5, 1), Moves::Four, 3);
    let mut broken = [open.clone(), open.clone(), open.clone(), open];
    broken[0].grid.set_free(Cell::new(2, 0), false);
    broken[1].course.spawns.clear();
    broken[2].course.spawns.push(Cell::new(-1, 0));
    broken[3].course.checkpoints.push(Cell::new(9, 9));
    for puzzle in broken {
        assert_eq!(best_after(&puzzle, 10), Solution::default());
    }
}

#[test]
fn the_largest_board_is_searched_in_slices_smaller_than_one_route() {
    let puzzle = open_puzzle(Size::new(512, 512), Moves::Eight, 2000);
    let bare = best_after(&puzzle, 0).length;
    assert_eq!(best_after(&puzzle, 20).length, bare);
    let solution = best_after(&puzzle, 2000);
    assert!(solution.length > bare);
    assert_eq!(shortest(&maze_with(&puzzle, &solution.walls)), Some(solution.length));
}

#[test]
fn the_same_seed_and_effort_give_the_same_solution() {
    let puzzle = random_puzzle(1, Size::new(19, 11), Moves::Four, 20);
    assert_eq!(best_after(&puzzle, 50), best_after(&puzzle, 50));
}

#[test]
fn solving_on_all_cores_returns_at_least_what_it_reported() {
    let puzzle = random_puzzle(2, Size::new(12, 8), Moves::Eight, 8);
    let mut reports = Vec::new();
    let solution = solve(&puzzle, Duration::from_millis(120), |_, length| reports.push(length));
    assert_sound(&puzzle, &solution);
    reports.push(solution.length);
    assert!(reports.is_sorted());
}

#[test]
fn a_slantwise_four_way_route_is_lengthened_though_no_single_fence_does_it() {
    let mut puzzle = open_puzzle(Size::new(64, 64), Moves::Four, 200);
    puzzle.course.spawns = vec![Cell::new(0, 0)];
    puzzle.course.base = vec![Cell::new(63, 63)];
    assert!(best_after(&puzzle, 1000).length.cells() > 1.5 * 126.0);
}

#[test]
fn every_built_in_puzzle_reaches_its_par_with_the_walls_of_its_hints() {
    let puzzles = built_in_levels().into_iter().filter(|level| level.kind == LevelKind::Puzzle);
    let mut count = 0;
    for built_in in puzzles {
        let source = Source::find(Path::new(built_in.id)).unwrap();
        let level = Level::parse(source, &Catalog::built_in()).unwrap();
        let puzzle = Puzzle {
            shut: None,
            grid: Grid::from_fn(level.map.size(), |cell| !level.map.get(cell).unwrap().is_solid()),
            course: level.course(),
            buildable: level.map.cells_of(Terrain::Grass).collect(),
            walls: level.walls.unwrap(),
        };
        let length = shortest(&maze_with(&puzzle, &level.solution)).unwrap();
        assert!((0.0..0.01).contains(&(length.cells() - level.par.unwrap())), "{}", level.name);
        assert_sound(&puzzle, &Solution { length, walls: level.solution });
        count += 1;
    }
    assert_eq!(count, 20);
}
