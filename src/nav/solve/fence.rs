//! A first layout made of straight fences. On open ground one wall gains nothing, but a row does.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::anneal::{Candidate, Search};
use super::record::prune;
use super::spots::{CellNumber, Spots};
use crate::nav::Cell;

const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// Of this many fences, the one that gains most for each of its walls is built.
const CHOICES: usize = 4;
/// Fencing ends when this many rounds in a row have found nothing to build.
const PATIENCE: usize = 16;

impl Search {
    /// Builds fences across the route for as long as they lengthen it and there are walls left.
    pub async fn fence(&mut self) -> Candidate {
        let mut layout = self.bare.clone();
        let mut failures = 0;
        while failures < PATIENCE {
            if let Some(longer) = self.best_fence(&layout).await {
                layout = longer;
                failures = 0;
                self.record.note(&layout, &mut self.router).await;
            } else {
                failures += 1;
            }
            if failures == PATIENCE / 2 {
                // Later fences make parts of earlier ones useless, and those walls can serve again.
                prune(&mut layout, &mut self.router).await;
            }
        }
        layout
    }

    async fn best_fence(&mut self, layout: &Candidate) -> Option<Candidate> {
        let count = layout.walls.count();
        if count == self.budget {
            return None;
        }
        let mut route = self.router.board.packing.empty_set();
        self.router.survey(&layout.walls).await?;
        self.router.plots_on(|trail| &trail.ways, &mut route);

        let (mut best, mut best_gain) = (None, 0.0);
        for _ in 0..CHOICES {
            let pivot = self.pivot(&route)?;
            let (dx, dy) = DIRECTIONS[self.rng.random_range(0..DIRECTIONS.len())];
            let mut walls = layout.walls.clone();
            self.add_fence(&mut walls, pivot, (dx, dy));
            if self.rng.random() {
                // A route that runs slantwise slips round one fence for free, but not round two.
                let next = if dx == 0 { pivot.offset(2, 0) } else { pivot.offset(0, 2 + dy.abs()) };
                self.add_fence(&mut walls, next, (-dx, -dy));
            }
            let added = walls.count() - count;
            if added > 0
                && let Some(length) = self.router.length(&walls).await
            {
                let gain = (length - layout.length).cells() / added as f64;
                if gain > best_gain {
                    (best, best_gain) = (Some(Candidate { walls, length }), gain);
                }
            }
        }
        best
    }

    /// A cell on the route, or one close to a stop, where a short fence can be in every route's way.
    fn pivot(&mut self, route: &Spots) -> Option<Cell> {
        let (board, rng) = (&self.router.board, &mut self.rng);
        if rng.random_ratio(2, 3) {
            return Some(board.packing.cell(route.choose(rng)?));
        }
        let stop = board.packing.cell(board.stops.choose(rng)?.choose(rng)?);
        Some(stop.offset(rng.random_range(-2..=2), rng.random_range(-2..=2)))
    }

    /// Adds what the budget allows of a row through `pivot`, closed ahead and with a gap behind.
    fn add_fence(&self, walls: &mut Spots, pivot: Cell, (dx, dy): (i32, i32)) {
        let arm = |first: i32, sign: i32| -> Vec<CellNumber> {
            let cells = (first..).map(|step| pivot.offset(sign * step * dx, sign * step * dy));
            let plots = cells.map_while(|cell| self.router.board.plot(cell));
            plots.take_while(|&spot| !walls.contains(spot)).collect()
        };
        let (ahead, mut behind) = (arm(0, 1), arm(1, -1));
        behind.pop();
        // A fence that cannot reach anything does most when the route meets it in the middle.
        let spare = self.budget - walls.count();
        let reach = if ahead.len() <= spare { ahead.len() } else { spare.div_ceil(2) };
        ahead[..reach].iter().chain(&behind).take(spare).for_each(|&spot| walls.insert(spot));
    }
}
