//! Boards to test on: seeded random ones, and small ones drawn as text.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::nav::{Cell, Course, Footing, Grid, Leg, Maze, Moves, Relief, Size, Terrace};

pub type Rng = Xoshiro256PlusPlus;

/// Runs `test` on `count` mazes of up to `max_side` cells a side. Half have terraces, and
/// some have no route.
pub fn for_random_mazes(count: u64, max_side: i32, mut test: impl FnMut(&mut Maze, &mut Rng)) {
    for seed in 0..count {
        let rng = &mut Rng::seed_from_u64(seed);
        test(&mut random_maze(rng, max_side), rng);
    }
}

fn random_maze(rng: &mut Rng, max_side: i32) -> Maze {
    let size = Size::new(rng.random_range(1..=max_side), rng.random_range(2..=max_side));
    let relief = if rng.random() { random_relief(rng, size) } else { Relief::flat(size) };
    let mut grid = Grid::on(relief, |_| true);
    let rocks = rng.random_range(0.0..0.3);
    for cell in size.cells() {
        grid.set_free(cell, !rng.random_bool(rocks));
    }
    // Walls with two doors make chokepoints and long ways round, which scattered rocks seldom do.
    for _ in 0..rng.random_range(0..=size.height / 4) {
        let y = rng.random_range(0..size.height);
        let doors = [(); 2].map(|()| rng.random_range(0..size.width));
        (0..size.width).for_each(|x| grid.set_free(Cell::new(x, y), doors.contains(&x)));
    }
    let mut marks = |least, most| {
        let count = rng.random_range(least..=most);
        random_cells(rng, size, count)
    };
    let (spawns, checkpoints, mut base) = (marks(1, 3), marks(0, 2), marks(1, 1));
    let corner = base[0];
    base.extend(
        corner.sides().into_iter().filter(|&side| size.contains(side) && rng.random_bool(0.3)),
    );
    let moves = if rng.random_bool(0.3) { Moves::Four } else { Moves::Eight };
    let course = Course { moves, spawns, checkpoints, base };
    for mark in course.protected().chain(course.base.iter().copied()) {
        grid.set_free(mark, true);
    }
    Maze::new(grid, course)
}

/// Plateaus that may overlap, with ramps on many of the cells that could have one.
pub fn random_relief(rng: &mut Rng, size: Size) -> Relief {
    let count = rng.random_range(1..=3);
    let plateaus: Vec<_> = (0..count).map(|_| [(); 2].map(|()| random_cell(rng, size))).collect();
    let terrace = |cell: Cell| {
        let covers =
            |[a, b]: &&[Cell; 2]| (cell.x - a.x) * (cell.x - b.x) <= 0 && cell.y <= a.y.max(b.y);
        Terrace(plateaus.iter().filter(covers).count() as u8)
    };
    let cliffs = Relief::from_fn(size, |cell| Footing { terrace: terrace(cell), is_ramp: false });
    Relief::from_fn(size, |cell| {
        let is_ramp = cliffs.sides_above(cell).count() == 1 && rng.random_bool(0.4);
        Footing { terrace: terrace(cell), is_ramp }
    })
}

pub fn random_cell(rng: &mut Rng, size: Size) -> Cell {
    Cell::new(rng.random_range(0..size.width), rng.random_range(0..size.height))
}

pub fn random_cells(rng: &mut Rng, size: Size, count: usize) -> Vec<Cell> {
    (0..count).map(|_| random_cell(rng, size)).collect()
}

/// A maze from map text: `#` is blocked, `S` a spawn, `1` a checkpoint and `B` the base.
pub fn drawn(rows: &[&str]) -> Maze {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    let letter = |cell: Cell| rows[cell.y as usize].as_bytes()[cell.x as usize];
    let all = |wanted| size.cells().filter(|&cell| letter(cell) == wanted).collect();
    let course =
        Course { moves: Moves::Eight, spawns: all(b'S'), checkpoints: all(b'1'), base: all(b'B') };
    Maze::new(Grid::from_fn(size, |cell| letter(cell) != b'#'), course)
}

/// One corridor that winds over the whole of the largest grid.
pub fn longest_corridor() -> Maze {
    let side = Grid::MAX_SIDE;
    let door = |y| if y % 4 == 1 { side - 1 } else { 0 };
    let grid =
        Grid::from_fn(Size::new(side, side), |cell| cell.y % 2 == 0 || cell.x == door(cell.y));
    let (spawns, base) = (vec![Cell::new(0, 0)], vec![Cell::new(0, side - 1)]);
    Maze::new(grid, Course { spawns, base, ..Course::default() })
}

pub fn legs(maze: &Maze) -> impl Iterator<Item = Leg> + use<> {
    (0..=maze.last_leg().0).map(Leg)
}

/// The free cells that are not a spawn, a checkpoint or the base.
pub fn buildable(maze: &Maze) -> Vec<Cell> {
    let course = maze.course();
    let is_mark = |cell| course.protected().any(|mark| mark == cell) || course.base.contains(&cell);
    let cells = maze.grid().size().cells();
    cells.filter(|&cell| maze.grid().is_free(cell) && !is_mark(cell)).collect()
}
