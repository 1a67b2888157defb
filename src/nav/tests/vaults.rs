//! The vaulter's way, against trying each hop on each leg.

use super::boards::{drawn, for_random_mazes, legs, random_cells};
use super::obvious::{Remaining, dijkstra, length_of};
use crate::nav::{Cell, Cost, Hop, Leg, Maze, Vaults};

fn best_by_trying_each_hop(maze: &Maze, towers: &[Cell], mut start: Cell) -> Option<Cost> {
    let (grid, course) = (maze.grid(), maze.course());
    let remaining = Remaining::new(grid, course);
    let (mut best, mut before) = (remaining.get(Leg(0), start)?, Cost::ZERO);
    for leg in legs(maze) {
        let walks = dijkstra(grid, course.moves, &[start]);
        for tower in towers {
            let sides = tower.sides();
            for (from, to) in (0..4).map(|side| (sides[side], sides[(side + 2) % 4])) {
                let terraces = [from, *tower, to].map(|cell| grid.relief().terrace(cell));
                if let (Some(&walk), Some(rest)) = (walks.get(&from), remaining.get(leg, to))
                    && terraces == [terraces[0]; 3]
                {
                    best = best.min(before + walk + Hop::COST + rest);
                }
            }
        }
        if let Some(&checkpoint) = course.checkpoints.get(usize::from(leg.0)) {
            (start, before) = (checkpoint, before + walks[&checkpoint]);
        }
    }
    Some(best)
}

#[test]
fn a_vaulter_takes_the_hop_that_saves_most_and_none_that_saves_nothing() {
    let mut hops = 0;
    for_random_mazes(300, 16, |maze, rng| {
        let (grid, moves) = (maze.grid(), maze.course().moves);
        // The other blocked cells are rocks, which cannot be hopped.
        let mut towers = random_cells(rng, grid.size(), grid.size().area() / 2);
        towers.retain(|&cell| !grid.is_free(cell));
        let vaults = Vaults::new(maze, towers.iter().copied());
        let reordered = Vaults::new(maze, towers.iter().rev().copied());
        for start in random_cells(rng, grid.size(), 4) {
            let way = vaults.route_from(maze, Leg(0), start);
            assert_eq!(way, reordered.route_from(maze, Leg(0), start));
            let best = best_by_trying_each_hop(maze, &towers, start);
            assert_eq!(way.as_ref().map(|(route, _)| route.length), best, "{start}{grid:?}");
            let Some((route, hop)) = way else { continue };
            assert_eq!(hop.is_some(), best < maze.remaining(Leg(0), start));
            let Some((_, hop)) = hop else {
                assert_eq!(Some(route), maze.clone().route_from(Leg(0), start));
                continue;
            };
            hops += 1;
            assert!(towers.contains(&hop.over));
            let leap = route.cells.windows(2).position(|pair| pair == [hop.from, hop.to]).unwrap();
            let (first, second) = route.cells.split_at(leap + 1);
            let walked: Option<Cost> =
                [first, second].into_iter().map(|cells| length_of(grid, moves, cells)).sum();
            assert_eq!(walked, Some(route.length - Hop::COST));
        }
    });
    assert!(hops > 100, "only {hops} ways had a hop");
}

#[test]
fn a_vaulter_never_cuts_through_a_sealed_pocket() {
    let maze = drawn(&["S#.#B", ".###.", "....."]);
    let vaults = Vaults::new(&maze, [Cell::new(1, 0), Cell::new(3, 0)]);
    assert_eq!(vaults.remaining(Leg(0), Cell::new(2, 0)), None);
    assert_eq!(vaults.remaining(Leg(0), Cell::new(0, 0)), maze.lengths()[0]);
    assert_eq!(vaults.next_move(&maze, Leg(0), Cell::new(4, 0)), None);
}
