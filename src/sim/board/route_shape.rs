//! The shape of the routes, as the towers beside them see it: corners, straights and passes.

use std::iter;

use crate::nav::{Cell, Maze, Size};

/// Each time that a spawn's route crosses each cell.
pub struct RouteShape {
    size: Size,
    /// For each cell, the place in `visits` of the last to it, counted from 1.
    last: Vec<u32>,
    /// Each with the place of the one to the same cell before it.
    visits: Vec<(Visit, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    route: usize,
    /// How many steps along the route it comes.
    step: usize,
    /// The route turns here by a right angle or more.
    is_corner: bool,
    /// The cells of the longest straight stretch that it is part of.
    straight: u32,
}

impl RouteShape {
    pub fn of(maze: &Maze) -> Self {
        let size = maze.grid().size();
        let (mut last, mut visits) = (vec![0; size.area()], Vec::new());
        let walks = maze.course().spawns.iter().filter_map(|&spawn| maze.walk(spawn));
        for (route, walk) in walks.enumerate() {
            let cells: Vec<Cell> = walk.collect();
            let headings: Vec<_> =
                cells.array_windows().map(|[from, to]| (to.x - from.x, to.y - from.y)).collect();
            let (mut straights, mut first) = (vec![1; cells.len()], 0);
            for run in headings.chunk_by(PartialEq::eq) {
                for straight in &mut straights[first..=first + run.len()] {
                    *straight = (*straight).max(run.len() as u32 + 1);
                }
                first += run.len();
            }
            for (step, (&cell, straight)) in cells.iter().zip(straights).enumerate() {
                let turn = step.checked_sub(1).and_then(|before| headings.get(before..=step));
                let is_corner = turn.is_some_and(|it| it[0].0 * it[1].0 + it[0].1 * it[1].1 <= 0);
                let Some(index) = size.index(cell) else { continue };
                visits.push((Visit { route, step, is_corner, straight }, last[index]));
                last[index] = visits.len() as u32;
            }
        }
        Self { size, last, visits }
    }

    pub fn crosses(&self, cell: Cell) -> bool {
        self.visits(iter::once(cell)).next().is_some()
    }

    /// The most corners that one route has among `cells`.
    pub fn corners(&self, cells: impl Iterator<Item = Cell>) -> u32 {
        self.most(cells, |visits| visits.iter().filter(|visit| visit.is_corner).count())
    }

    /// The most times that one route comes back among `cells` after it has left them.
    pub fn returns(&self, cells: impl Iterator<Item = Cell>) -> u32 {
        self.most(cells, |visits| {
            visits.array_windows().filter(|[a, b]| b.step > a.step + 1).count()
        })
    }

    /// The cells of the longest straight stretch that touches `cells`.
    pub fn longest_straight(&self, cells: impl Iterator<Item = Cell>) -> u32 {
        self.visits(cells).map(|visit| visit.straight).max().unwrap_or(0)
    }

    fn visits(&self, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = Visit> {
        let at = |place: u32| self.visits.get(place.checked_sub(1)? as usize);
        let to =
            move |index: usize| iter::successors(at(self.last[index]), move |visit| at(visit.1));
        cells.filter_map(|cell| self.size.index(cell)).flat_map(to).map(|&(visit, _)| visit)
    }

    fn most(&self, cells: impl Iterator<Item = Cell>, count: impl Fn(&[Visit]) -> usize) -> u32 {
        let mut visits: Vec<Visit> = self.visits(cells).collect();
        visits.sort_unstable();
        visits.chunk_by(|a, b| a.route == b.route).map(count).max().unwrap_or(0) as u32
    }
}
