//! Measures the route that a set of walls leaves, by the fastest method that suits the board.

use super::Puzzle;
use super::board::{Packing, Plots};
use super::flood::Flood;
use super::pace::Budget;
use super::spots::{CellNumber, Spots};
use super::wave::BitSearch;
use crate::nav::Cost;

/// Where one leg runs.
#[derive(Clone)]
pub struct Trail {
    /// The cells of at least one of its shortest ways.
    pub ways: Spots,
    /// A wall on any cell but these leaves the leg as short as it is.
    pub necks: Spots,
}

enum Method {
    BitSearch(BitSearch),
    Flood(Flood),
}

/// Finds routes on one board, and remembers the last that it surveyed.
pub struct Router {
    pub board: Plots,
    pub pace: Budget,
    method: Method,
    surveyed: Vec<(Cost, Trail)>,
    detour: Trail,
    /// The same board with its gates closed, where walls must leave a route too.
    shut: Option<Box<Router>>,
}

impl Router {
    /// `None` if the puzzle's course cannot be walked.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let shut = match &puzzle.shut {
            Some(grid) => Some(Self::on(Plots::new(grid, puzzle)?).into()),
            None => None,
        };
        Some(Self { shut, ..Self::on(Plots::new(&puzzle.grid, puzzle)?) })
    }

    fn on(board: Plots) -> Self {
        let method = match board.packing {
            Packing::Dealt { words, stride } => {
                Method::BitSearch(BitSearch::new(&board, words, stride))
            }
            Packing::Bordered { rows, stride } => Method::Flood(Flood::new(&board, rows, stride)),
        };
        let blank = Trail { ways: board.packing.empty_set(), necks: board.packing.empty_set() };
        let surveyed = vec![(Cost::ZERO, blank.clone()); board.legs()];
        Self { board, pace: Budget::default(), method, surveyed, detour: blank, shut: None }
    }

    /// The length of the shortest route, if every spawn has one.
    pub async fn length(&mut self, walls: &Spots) -> Option<Cost> {
        let mut total = Cost::ZERO;
        for leg in 0..self.board.legs() {
            total = total + self.measure(leg, walls).await?;
        }
        self.keeps_route_when_shut(walls).await.map(|()| total)
    }

    async fn keeps_route_when_shut(&mut self, walls: &Spots) -> Option<()> {
        if let Some(shut) = &mut self.shut {
            for leg in 0..shut.board.legs() {
                shut.measure(leg, walls).await?;
            }
        }
        Some(())
    }

    /// Like [`length`](Self::length), but remembers where the route runs.
    pub async fn survey(&mut self, walls: &Spots) -> Option<Cost> {
        for leg in 0..self.board.legs() {
            let length = self.measure(leg, walls).await?;
            self.trace(leg).await;
            self.surveyed[leg].0 = length;
            std::mem::swap(&mut self.surveyed[leg].1, &mut self.detour);
        }
        self.keeps_route_when_shut(walls).await?;
        Some(self.surveyed.iter().map(|leg| leg.0).sum())
    }

    /// Fills `plots` with the buildable cells in one part of the surveyed trails.
    pub fn plots_on(&self, part: fn(&Trail) -> &Spots, plots: &mut Spots) {
        plots.clear();
        self.surveyed.iter().for_each(|(_, trail)| plots.add(part(trail)));
        plots.keep(&self.board.buildable);
    }

    /// The length with `walls`, which are the surveyed walls and `added`.
    ///
    /// Fills `rivals` with the only cells on which a wall could do better than on `added`: any
    /// other would leave this very route open.
    pub async fn try_wall(
        &mut self,
        walls: &Spots,
        added: CellNumber,
        rivals: &mut Spots,
    ) -> Option<Cost> {
        let mut total = Cost::ZERO;
        rivals.clear();
        for leg in 0..self.board.legs() {
            let (length, trail) = &self.surveyed[leg];
            // A wall away from the shortest way may still shut in one of the other spawns.
            if trail.necks.contains(added) || leg == 0 && self.board.has_several_spawns {
                total = total + self.measure(leg, walls).await?;
                self.trace(leg).await;
                rivals.add(&self.detour.necks);
            } else {
                total = total + *length;
                rivals.add(&trail.necks);
            }
        }
        self.keeps_route_when_shut(walls).await.map(|()| total)
    }

    /// Walls without which the route would surely be shorter. Others may be needed too.
    pub async fn surely_needed(&mut self, walls: &Spots) -> Spots {
        let mut needed = self.board.packing.empty_set();
        // A wave is so fast that it may as well try the walls one by one.
        if let Method::Flood(flood) = &mut self.method {
            for leg in 0..self.board.legs() {
                flood.find_needed(&self.board, leg, walls, &mut needed, &mut self.pace).await;
            }
        }
        needed
    }

    async fn measure(&mut self, leg: usize, walls: &Spots) -> Option<Cost> {
        match &mut self.method {
            Method::BitSearch(wave) => {
                let (length, effort) = wave.measure(&self.board, leg, walls);
                self.pace.spend(effort).await;
                length
            }
            Method::Flood(flood) => flood.measure(&self.board, leg, walls, &mut self.pace).await,
        }
    }

    /// Marks in `detour` the leg that was measured last.
    async fn trace(&mut self, leg: usize) {
        match &self.method {
            Method::BitSearch(wave) => wave.trace(&self.board, leg, &mut self.detour),
            Method::Flood(flood) => flood.trace(&mut self.detour, &mut self.pace).await,
        }
    }
}
