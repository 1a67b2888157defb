//! The race to learn what a wall would do on each cell of the route.

use switchback::nav::{Leg, Survey};

use crate::boards::{Family, Map};
use crate::pathfinding_crate::Graph;
use crate::stopwatch::{Laps, ROUNDS, Time, start_table};

const LARGEST_AREA: usize = 80 * 80;

pub fn race(maps: &[Map]) {
    start_table(
        "The whole survey",
        &["Board", "Switchback", "`astar` for each route cell", "Lead"],
    );
    let published =
        maps.iter().filter(|map| map.grid.size().area() <= LARGEST_AREA).map(Map::family);
    for Family { name, boards } in Family::generated(64, 8).into_iter().chain(published) {
        let (mut ours, mut astar) = (Laps::default(), Laps::default());
        for _ in 0..ROUNDS {
            let mut query = 0;
            for (piece, board) in boards.iter().enumerate() {
                let (mut maze, mut graph) = (board.maze(), Graph::new(&board.grid));
                let route = maze.route_from(Leg(0), board.spawn).expect("every board has a route");
                let survey = ours.time(piece, || {
                    let mut survey = Survey::new(&maze);
                    survey.work(&mut maze, || true);
                    survey
                });
                for &cell in &route.cells[1..route.cells.len() - 1] {
                    graph.set_free(cell, false);
                    let length = astar.time(query, || graph.astar(board.spawn, board.base));
                    graph.set_free(cell, true);
                    query += 1;
                    let gain = survey.gains().iter().find(|gain| gain.cell == cell);
                    assert_eq!(
                        gain.map(|gain| route.length + gain.extra),
                        length,
                        "{name}: {cell}"
                    );
                }
            }
        }
        let (ours, astar) = (ours.mean(), Time(astar.total().0 / boards.len() as f64));
        println!("| {name} | {ours} | {astar} | **{}** |", astar.over(ours));
    }
}
