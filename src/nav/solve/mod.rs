//! The puzzle solver: where a budget of walls makes the route longest.
//!
//! The problem is NP-hard, so the answer is a par and not a proof. The search breeds a population
//! of annealed layouts. It is an `async` function that pauses every few dozen microseconds, which
//! lets a frame lend it exactly the time that it can spare, on a board of any size.

mod anneal;
mod board;
mod breed;
mod fence;
mod flood;
mod pace;
mod record;
mod router;
mod spots;
#[cfg(test)]
mod tests;
mod wave;

use std::num::NonZero;
use std::pin::Pin;
use std::task::{Context, Waker};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use self::anneal::Search;
use self::record::Podium;
use super::{Cell, Cost, Course, Grid};

/// How often [`solve`] reports its progress.
const REPORT_EVERY: Duration = Duration::from_millis(50);

/// A board on which to make the route as long as possible.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub grid: Grid,
    /// The grid with every gate closed, if one is open. Walls must leave a route on it too.
    pub shut: Option<Grid>,
    pub course: Course,
    /// The cells that may take a wall. Blocked cells and the course's own are ignored.
    pub buildable: Vec<Cell>,
    /// The most walls that may be built.
    pub walls: u32,
}

/// Walls that leave every spawn a route, and of which none can be spared.
///
/// A puzzle that has no route to begin with gets no walls and a length of zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// The length of the shortest of the spawns' routes.
    pub length: Cost,
    /// In reading order.
    pub walls: Vec<Cell>,
}

/// A search on the caller's thread, which can be left and taken up again at any time.
pub struct Solver {
    /// `None` once there is nothing to search for.
    search: Option<Pin<Box<dyn Future<Output = ()> + Send + Sync>>>,
    podium: Podium,
}

impl Solver {
    /// The same seed goes through the same solutions, however the work is sliced.
    pub fn new(puzzle: &Puzzle, seed: u64) -> Self {
        Self::reporting_to(Podium::default(), puzzle, seed)
    }

    fn reporting_to(podium: Podium, puzzle: &Puzzle, seed: u64) -> Self {
        let mut solver = Self { search: None, podium: podium.clone() };
        if let Some(search) = Search::new(puzzle, seed, podium) {
            solver.search = Some(Box::pin(search.breed()));
        }
        solver
    }

    /// Searches for about this long, or not at all if no wall can be built.
    pub fn work(&mut self, time: Duration) {
        let start = Instant::now();
        while self.advance() && start.elapsed() < time {}
    }

    /// Searches for so many steps of a few dozen microseconds, which come to the same on any machine.
    pub fn step(&mut self, steps: u32) {
        (0..steps).all(|_| self.advance());
    }

    /// The best solution so far.
    pub fn best(&self) -> Solution {
        self.podium.best()
    }

    /// Runs the search up to its next pause, and tells whether there is more to do.
    fn advance(&mut self) -> bool {
        let mut context = Context::from_waker(Waker::noop());
        self.search.take_if(|search| search.as_mut().poll(&mut context).is_ready());
        self.search.is_some()
    }
}

/// Searches on every core for `time`, telling `progress` the time spent and the best length so far.
pub fn solve(
    puzzle: &Puzzle,
    time: Duration,
    mut progress: impl FnMut(Duration, Cost),
) -> Solution {
    let start = Instant::now();
    let time_left = || time.saturating_sub(start.elapsed());
    let podium = Podium::default();
    let solver = |seed| Solver::reporting_to(podium.clone(), puzzle, seed);
    let cores = thread::available_parallelism().map_or(1, NonZero::get);

    thread::scope(|scope| {
        for seed in 1..cores as u64 {
            let helper = move || solver(seed).work(time_left());
            if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                break;
            }
        }
        let mut own = solver(0);
        while own.search.is_some() && !time_left().is_zero() {
            own.work(time_left().min(REPORT_EVERY));
            progress(start.elapsed(), own.best().length);
        }
    });
    podium.best()
}
