//! Improves one layout by simulated annealing, a wall at a time.
//!
//! The budget is elastic: a layout may borrow a few walls at a price. That lets a barrier be built
//! in its new place before the old one comes down, which moving one wall at a time rarely manages.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Puzzle;
use super::pace::finish;
use super::record::{Podium, Record};
use super::router::Router;
use super::spots::Spots;
use crate::nav::Cost;

/// The most walls that a layout may borrow.
const CREDIT: usize = 3;
/// The price of borrowing `n` walls is `PRICE * n * (1 + n / 4)` times the worth of an average wall.
const PRICE: f32 = 0.65;
/// The temperatures at the start and the end of a run, in the worth of an average wall.
const HOT: f32 = 0.22;
const COLD: f32 = 0.12;
/// The length of a run, in moves for each wall.
const MOVES_PER_WALL: usize = 22;
/// The most places that one move tries for its wall.
const TRIES: usize = 5;

/// Walls that leave a route, and its length.
#[derive(Clone)]
pub struct Candidate {
    pub walls: Spots,
    pub length: Cost,
}

/// Everything that one thread's search works with.
pub struct Search {
    pub router: Router,
    pub rng: Xoshiro256PlusPlus,
    pub record: Record,
    pub budget: usize,
    /// The board without walls.
    pub bare: Candidate,
    /// About how many walls a good layout has: a full maze needs no more than a third of the cells.
    pub scale: usize,
    // Scratch space, so that a move allocates nothing.
    trial: Spots,
    candidates: Spots,
    rivals: Spots,
}

impl Search {
    /// Puts the bare board on the podium. `None` if there is no route, or no wall can be built.
    pub fn new(puzzle: &Puzzle, seed: u64, podium: Podium) -> Option<Self> {
        let mut router = Router::new(puzzle)?;
        let empty = router.board.packing.empty_set();
        let length = finish(router.length(&empty))?;
        let record = Record::new(podium, length);
        let plots = router.board.buildable.count();
        let budget = plots.min(puzzle.walls as usize);
        (budget > 0).then(|| Self {
            router,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            record,
            budget,
            bare: Candidate { walls: empty.clone(), length },
            scale: budget.min(plots.div_ceil(3)),
            trial: empty.clone(),
            candidates: empty.clone(),
            rivals: empty,
        })
    }

    /// The best layout within the budget on one run from hot to cold.
    pub async fn anneal(&mut self, mut layout: Candidate) -> Candidate {
        let mut best = layout.clone();
        let moves = MOVES_PER_WALL * self.scale;
        for done in 0..moves {
            self.shift(&mut layout, HOT + (COLD - HOT) * done as f32 / moves as f32).await;
            if layout.length >= best.length && layout.walls.count() <= self.budget {
                best.walls.0.copy_from_slice(&layout.walls.0);
                best.length = layout.length;
            }
            self.record.note(&best, &mut self.router).await;
        }
        best
    }

    /// One move: adds, removes or moves a wall, or leaves the layout as it is.
    async fn shift(&mut self, layout: &mut Candidate, temperature: f32) -> Option<()> {
        // The luck of the move is drawn first. It then is a search for any length over the bar.
        let count = layout.walls.count();
        let luck = temperature * libm::logf(self.rng.random()) / self.scale as f32;
        let bar = layout.length.0 as f32 / self.handicap(count) * (1.0 + luck);

        self.trial.0.copy_from_slice(&layout.walls.0);
        let add_odds = if count + CREDIT < self.budget { 2 } else { 4 };
        let adding = count < self.budget + CREDIT && self.rng.random_ratio(1, add_odds);
        let lifted = if adding { None } else { self.trial.draw(&mut self.rng) };
        let count = count - usize::from(lifted.is_some());

        let mut length = self.router.survey(&self.trial).await?;
        let spared = lifted.is_some() && length.0 as f32 >= bar * self.handicap(count);
        if !(spared && self.rng.random()) {
            let bar = bar * self.handicap(count + 1);
            if length.0 as f32 >= bar {
                // A wall that gains nothing yet may be the start of a barrier.
                self.router.plots_on(|trail| &trail.ways, &mut self.candidates);
            } else {
                self.router.plots_on(|trail| &trail.necks, &mut self.candidates);
            }
            lifted.inspect(|&spot| self.candidates.remove(spot));
            length = self.place_wall(bar).await?;
        }
        std::mem::swap(&mut layout.walls, &mut self.trial);
        layout.length = length;
        Some(())
    }

    /// Adds to the trial a wall from the candidates that brings the length up to `bar`.
    async fn place_wall(&mut self, bar: f32) -> Option<Cost> {
        for _ in 0..TRIES {
            let spot = self.candidates.draw(&mut self.rng)?;
            self.trial.insert(spot);
            match self.router.try_wall(&self.trial, spot, &mut self.rivals).await {
                Some(length) if length.0 as f32 >= bar => return Some(length),
                Some(_) => self.candidates.keep(&self.rivals),
                None => {}
            }
            self.trial.remove(spot);
        }
        None
    }

    /// What the length is divided by to compare layouts with different numbers of walls.
    fn handicap(&self, walls: usize) -> f32 {
        // The price is lowest at two walls in hand; more than that earn nothing.
        let borrowed = (walls as f32 - self.budget as f32).max(-2.0);
        1.0 + PRICE * borrowed * (1.0 + borrowed / 4.0) / self.scale as f32
    }
}
