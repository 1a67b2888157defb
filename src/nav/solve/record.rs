//! Keeps the best layout found, and publishes it without its useless walls.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Solution;
use super::anneal::Candidate;
use super::router::Router;
use super::spots::CellNumber;
use crate::nav::Cost;

/// The best solution of all the searches that share it.
#[derive(Clone, Default)]
pub struct Podium(Arc<Mutex<Solution>>);

impl Podium {
    pub fn best(&self) -> Solution {
        self.lock().clone()
    }

    pub fn offer(&self, solution: Solution) {
        let mut best = self.lock();
        if solution.length > best.length {
            *best = solution;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Solution> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The longest route that one search has seen.
pub struct Record {
    podium: Podium,
    length: Cost,
    unpublished: Option<Candidate>,
    /// On a large board nearly every move sets a record, so pruning is held to a share of the effort.
    next_pruning: u64,
}

impl Record {
    pub fn new(podium: Podium, length: Cost) -> Self {
        podium.offer(Solution { length, walls: Vec::new() });
        Self { podium, length, unpublished: None, next_pruning: 0 }
    }

    /// Takes note of a layout that is within the budget.
    pub async fn note(&mut self, layout: &Candidate, router: &mut Router) {
        if layout.length > self.length {
            self.length = layout.length;
            self.unpublished = Some(layout.clone());
        }
        let start = router.pace.effort();
        if let Some(mut layout) = self.unpublished.take_if(|_| start >= self.next_pruning) {
            prune(&mut layout, router).await;
            let mut walls =
                Vec::from_iter(layout.walls.iter().map(|wall| router.board.packing.cell(wall)));
            walls.sort_unstable();
            self.podium.offer(Solution { length: layout.length, walls });
            let end = router.pace.effort();
            self.next_pruning = end + (end - start);
        }
    }
}

/// Takes walls away until the loss of any one more would shorten the route.
///
/// One pass is enough: a short cut that a wall closes is still there when other walls have gone.
pub async fn prune(layout: &mut Candidate, router: &mut Router) {
    let mut doubtful: Vec<CellNumber> = layout.walls.iter().collect();
    let mut batch = doubtful.len();
    let mut changed = true;
    while !doubtful.is_empty() {
        if changed {
            let needed = router.surely_needed(&layout.walls).await;
            doubtful.retain(|&wall| !needed.contains(wall));
        }
        let rest = doubtful.len().saturating_sub(batch);
        let mut fewer = layout.walls.clone();
        doubtful[rest..].iter().for_each(|&wall| fewer.remove(wall));
        changed = rest < doubtful.len() && router.length(&fewer).await == Some(layout.length);
        if changed {
            layout.walls = fewer;
        }
        if changed || doubtful.len() - rest <= 1 {
            doubtful.truncate(rest);
        } else {
            batch = (doubtful.len() - rest) / 2;
        }
    }
}
