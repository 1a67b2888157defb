//! The outer loop: a population of unlike layouts, whose regions are spliced and annealed again.
//!
//! One annealing run settles early on a plan for the whole board and only polishes it. Splicing
//! joins the good halves of different plans.

use rand::RngExt;

use super::anneal::{Candidate, Search};

/// A population that has stopped improving is replaced by one twice as large, within these bounds.
const SMALLEST: usize = 12;
const LARGEST: usize = 96;
/// How many children for each member may fail to beat the best before that happens.
const PATIENCE: usize = 8;
/// The share of children that start from nothing, to bring in new plans.
const NEWCOMERS: f64 = 0.2;
/// Layouts that differ in less than this share of their walls compete for one place.
const KINSHIP: f32 = 0.3;

impl Search {
    /// Searches for ever.
    pub async fn breed(mut self) {
        let mut size = SMALLEST;
        loop {
            self.evolve(size).await;
            size = LARGEST.min(size * 2);
        }
    }

    /// Raises a population until it stops improving.
    async fn evolve(&mut self, size: usize) {
        let mut population: Vec<Candidate> = Vec::with_capacity(size);
        let mut failures = 0;
        while failures < PATIENCE * size {
            let start = if population.len() < size || self.rng.random_bool(NEWCOMERS) {
                // Fences give a large board a quick start, but some plans only grow wall by wall.
                if population.is_empty() || self.rng.random() {
                    self.fence().await
                } else {
                    self.bare.clone()
                }
            } else {
                let [inner, outer] = [(); 2].map(|()| &population[self.rng.random_range(0..size)]);
                self.splice(inner, outer).await
            };
            let child = self.anneal(start).await;
            let leads = population.iter().all(|member| child.length > member.length);
            failures = if leads { 0 } else { failures + 1 };
            if population.len() < size {
                population.push(child);
            } else {
                admit(child, &mut population);
            }
        }
    }

    /// The walls of `inner` within a random square and of `outer` around it, thinned until legal.
    async fn splice(&mut self, inner: &Candidate, outer: &Candidate) -> Candidate {
        let (size, packing) = (self.router.board.size, self.router.board.packing);
        let [x, y] = [size.width, size.height].map(|side| self.rng.random_range(0..side));
        let side = size.width.max(size.height);
        let reach = self.rng.random_range(side / 8..=side / 2);
        let inside = |&spot: &_| {
            let cell = packing.cell(spot);
            (cell.x - x).abs().max((cell.y - y).abs()) <= reach
        };
        let mut walls = outer.walls.clone();
        outer.walls.iter().filter(inside).for_each(|spot| walls.remove(spot));
        inner.walls.iter().filter(inside).for_each(|spot| walls.insert(spot));
        loop {
            if walls.count() <= self.budget
                && let Some(length) = self.router.length(&walls).await
            {
                return Candidate { walls, length };
            }
            walls.draw(&mut self.rng);
            self.router.pace.spend(walls.0.len() as u64).await;
        }
    }
}

/// Lets `child` replace its weakest relative, or else the weakest of all, if it is good enough.
fn admit(child: Candidate, population: &mut [Candidate]) {
    let kin = KINSHIP * child.walls.count() as f32;
    let related = |member: &Candidate| child.walls.count_outside(&member.walls) as f32 <= kin;
    if population.iter().any(|member| member.length > child.length && related(member)) {
        return;
    }
    let weakest = population.iter_mut().min_by_key(|member| (!related(member), member.length));
    if let Some(weakest) = weakest.filter(|weakest| weakest.length <= child.length) {
        *weakest = child;
    }
}
