//! The survey, against building a wall on each cell.

use super::boards::{buildable, drawn, for_random_mazes};
use super::obvious::with_wall;
use crate::nav::{Cell, Cost, Gain, Leg, Maze, Route, Survey};

fn routes(maze: &mut Maze) -> Vec<Option<Route>> {
    let spawns = maze.course().spawns.clone();
    spawns.into_iter().map(|spawn| maze.route_from(Leg(0), spawn)).collect()
}

fn gains_by_trying_each_cell(maze: &mut Maze) -> Vec<Gain> {
    let before = routes(maze);
    let gain = |cell| {
        let after = routes(&mut Maze::new(with_wall(maze.grid(), cell), maze.course().clone()));
        let pairs = before.iter().zip(&after).filter_map(|(old, new)| Some((old.as_ref()?, new)));
        let extras = pairs.map(|(old, new)| Some(new.as_ref()?.length - old.length));
        let extra = extras.sum::<Option<Cost>>()?;
        (after != before).then_some(Gain { cell, extra })
    };
    buildable(maze).into_iter().filter_map(gain).collect()
}

fn whole_survey(maze: &mut Maze) -> Vec<Gain> {
    let mut survey = Survey::new(maze);
    assert!(survey.work(maze, || true));
    survey.gains().to_vec()
}

#[test]
fn the_survey_equals_trying_each_cell() {
    for_random_mazes(400, 26, |maze, _| {
        let expected = gains_by_trying_each_cell(maze);
        assert_eq!(whole_survey(maze), expected, "{:?}{:?}", maze.course(), maze.grid());
    });
}

#[test]
fn a_survey_in_pieces_shows_nothing_early_and_leaves_the_maze_alone() {
    for_random_mazes(100, 20, |maze, _| {
        let before = maze.clone();
        let mut survey = Survey::new(maze);
        while !survey.work(maze, || false) {
            assert_eq!(survey.gains(), []);
            assert!(maze.grid == before.grid && maze.fields == before.fields);
            // The game goes on using the maze between frames.
            routes(maze);
        }
        assert!(survey.work(maze, || false));
        assert_eq!(survey.gains(), whole_survey(maze));
    });
}

#[test]
fn an_open_board_has_cells_that_only_shift_the_route() {
    let gains = whole_survey(&mut drawn(&["S....", ".....", "....B"]));
    assert!(gains.contains(&Gain { cell: Cell::new(0, 1), extra: Cost::ZERO }));
}
