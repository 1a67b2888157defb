//! Distances, steps and routes, through any series of edits.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::boards::{Rng, drawn, for_random_mazes, legs, random_cell, random_cells};
use super::obvious::{Remaining, length_of, steps};
use crate::nav::{Cell, Course, Grid, Leg, Maze, Size};

/// Half of the edits wall a route, since those change the most. The rest fall anywhere, marks too.
fn random_edit(maze: &mut Maze, rng: &mut Rng) -> (Cell, bool) {
    let anywhere = random_cell(rng, maze.grid().size());
    match maze.route_from(Leg(0), anywhere) {
        Some(route) if rng.random_bool(0.5) => (*route.cells.choose(rng).unwrap(), false),
        _ => (anywhere, rng.random_bool(0.8)),
    }
}

fn assert_equals_rebuilt(maze: &Maze) {
    let mut rebuilt = maze.clone();
    rebuilt.rebuild();
    assert!(maze.fields == rebuilt.fields, "{:?}{:?}", maze.course(), maze.grid());
    assert_eq!(maze.lengths(), rebuilt.lengths());
}

#[test]
fn each_step_is_shortest_by_dijkstra_and_follows_the_tie_rule() {
    for_random_mazes(200, 20, |maze, _| {
        let (grid, course) = (maze.grid(), maze.course());
        let remaining = Remaining::new(grid, course);
        for (leg, cell) in legs(maze).flat_map(|leg| grid.size().cells().map(move |c| (leg, c))) {
            let here = remaining.get(leg, cell);
            assert_eq!(maze.remaining(leg, cell), here, "{cell} {grid:?}");
            let shortest = steps(grid, course.moves, cell).filter_map(|(next, cost)| {
                let left = remaining.get(leg, next)?;
                (Some(left + cost) == here).then_some((left, next))
            });
            assert_eq!(maze.next_step(leg, cell), shortest.min().map(|(_, next)| next));
        }
    });
}

#[test]
fn a_repaired_field_equals_a_rebuilt_one() {
    for_random_mazes(250, 48, |maze, rng| {
        for _ in 0..40 {
            let (cell, free) = random_edit(maze, rng);
            maze.set_free(cell, free);
            assert_equals_rebuilt(maze);
            if rng.random_bool(0.5) {
                maze.set_free(cell, !free);
                assert_equals_rebuilt(maze);
            }
        }
    });
}

#[test]
fn many_edits_repaired_at_once_equal_a_rebuild() {
    for_random_mazes(400, 40, |maze, rng| {
        for count in 0..10 {
            let edits: Vec<_> = (0..count).map(|_| random_edit(maze, rng)).collect();
            let mut grid = maze.grid().clone();
            edits.iter().for_each(|&(cell, free)| grid.set_free(cell, free));
            maze.set_many(&edits);
            assert_eq!(maze.grid(), &grid);
            assert_equals_rebuilt(maze);
        }
    });
}

#[test]
fn the_route_drawn_is_the_route_walked() {
    for_random_mazes(400, 30, |maze, rng| {
        for start in random_cells(rng, maze.grid().size(), 8) {
            let first = Leg(rng.random_range(0..=maze.last_leg().0));
            let route = maze.route_from(first, start);
            assert_eq!(route.as_ref().map(|route| route.length), maze.remaining(first, start));
            let Some(route) = route else { continue };
            let (mut here, mut walked) = (start, vec![start]);
            for leg in legs(maze).filter(|&leg| leg >= first) {
                while let Some(next) = maze.next_step(leg, here) {
                    assert!(!maze.is_target(leg, here));
                    walked.push(next);
                    here = next;
                }
                assert!(maze.is_target(leg, here));
            }
            assert!(maze.course().base.contains(&here));
            assert_eq!(route.cells, walked, "{:?}", maze.grid());
            assert_eq!(length_of(maze.grid(), maze.course().moves, &walked), Some(route.length));
        }
    });
}

#[test]
fn a_route_does_not_depend_on_the_order_of_edits() {
    for_random_mazes(200, 20, |maze, rng| {
        let size = maze.grid().size();
        let mut cells: Vec<_> = size.cells().collect();
        cells.shuffle(rng);
        let mut edited = Maze::new(
            Grid::on(maze.grid().relief().clone(), |cell| cell.x % 3 > 0),
            maze.course().clone(),
        );
        for cell in cells {
            edited.set_free(cell, maze.grid().is_free(cell));
        }
        for start in random_cells(rng, size, 5) {
            assert_eq!(edited.route_from(Leg(0), start), maze.route_from(Leg(0), start));
        }
    });
}

#[test]
fn crossing_the_base_before_a_checkpoint_costs_nothing() {
    let route = drawn(&["S.B.1"]).route_from(Leg(0), Cell::new(0, 0)).unwrap();
    assert_eq!(route.cells.iter().map(|cell| cell.x).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 3, 2]);
}

#[test]
fn a_course_off_the_board_has_no_route() {
    let (inside, outside) = (Cell::new(0, 0), Cell::new(-1, i32::MAX));
    for (checkpoints, base) in
        [(vec![outside], vec![inside]), (vec![], vec![outside]), (vec![], vec![])]
    {
        let course =
            Course { spawns: vec![inside, outside], checkpoints, base, ..Course::default() };
        let mut maze = Maze::new(Grid::open(Size::new(3, 3)), course);
        assert_eq!(maze.lengths(), [None, None]);
        assert_eq!(maze.next_step(Leg(0), inside), None);
        assert_eq!(maze.route_from(Leg(u8::MAX), inside), None);
        assert_eq!(maze.check(outside, |_| true), Ok(()));
    }
}
