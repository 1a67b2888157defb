//! The race to answer one query on the Moving AI scenarios.

use switchback::nav::{Cost, Moves, Pathfinder};

use crate::boards::Map;
use crate::jump_points;
use crate::pathfinding_crate::Graph;
use crate::stopwatch::{Laps, ROUNDS, start_table};

/// How many of a map's scenarios are run, evenly spread from the shortest to the longest.
const SAMPLE: usize = 80;

pub fn race(maps: &[Map]) {
    let columns =
        ["Map", "Switchback", "`astar`", "Lead", "Jump points", "Lead", "Its routes right"];
    start_table("One query", &columns);
    for Map { name, grid, scenarios } in maps {
        let sample = || scenarios.iter().step_by(scenarios.len().div_ceil(SAMPLE)).enumerate();
        let (graph, pathing) = (Graph::new(grid), jump_points::pathing_grid(grid, Moves::Eight));
        let mut pathfinder = Pathfinder::default();
        let [mut ours, mut astar, mut jumps] = [(); 3].map(|()| Laps::default());
        let mut right_jumps = 0;
        for _ in 0..ROUNDS {
            for (piece, scenario) in sample() {
                let (from, to) = (scenario.from, scenario.to);
                let is_right = |length: Option<Cost>| {
                    length.is_some_and(|length| (length.cells() - scenario.length).abs() < 0.01)
                };
                let route = ours.time(piece, || pathfinder.find_path(grid, Moves::Eight, from, to));
                assert!(is_right(route.map(|route| route.length)), "{name}: {from} to {to}");
                assert!(is_right(astar.time(piece, || graph.astar(from, to))), "{name}: `astar`");
                let turns = jumps.time(piece, || jump_points::waypoints(&pathing, from, to));
                let length = turns.and_then(|turns| jump_points::length(grid, turns));
                right_jumps += usize::from(is_right(length));
            }
        }
        let [ours, astar, jumps] = [ours, astar, jumps].map(|laps| laps.mean());
        println!(
            "| {name} | {ours} | {astar} | **{}** | {jumps} | {} | {}% |",
            astar.over(ours),
            jumps.over(ours),
            100 * right_jumps / (ROUNDS * sample().count()),
        );
    }
}
