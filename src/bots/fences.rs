//! Mazing the way a person does: one straight fence of walls at a time, across the route.
//!
//! A single wall seldom gains anything in the open, so the search tries whole lines, on a copy of
//! the maze. A fence is worth building if it adds a larger share to what the towers deal than the
//! same gold would add to the towers.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::SliceRandom;

use super::blueprint::{is_unarmed, wall_budget, wall_price, wealth};
use super::lanes::{sample, suppose, trodden};
use super::shopping::room_left;
use crate::level::Gold;
use crate::nav::{Cell, Maze, Route};
use crate::sim::{Command, Edit, Game, Threat, centre};

const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
/// How far a fence may run to either side of the route.
const LONGEST_ARM: i32 = 14;
/// A trial costs about as much as the board has cells, so these bound the work in cells.
const CELLS_PER_SEARCH: usize = 120_000;
const CELLS_PER_STEP: usize = 15_000;
/// A cell that no tower covers yet counts for this share of an average one, since one soon may.
const PROMISE: f64 = 0.7;
/// The least gain, in shares of damage for each share of wealth, that a fence must bring.
const WORTHWHILE: f64 = 0.9;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Fence {
    cells: Vec<Cell>,
    /// The boulder to clear first, by its place in [`FenceSearch::boulders`].
    clears: Option<usize>,
}

struct Boulder {
    footprint: Vec<Cell>,
    price: Gold,
}

/// The search for the next fence, a few trials at a time.
pub struct FenceSearch {
    maze: Maze,
    gauge: Gauge,
    boulders: Vec<Boulder>,
    wall_price: Gold,
    budget: Gold,
    most_walls: usize,
    least_gain_per_gold: f64,
    untried: Vec<Fence>,
    worthwhile: Vec<(f64, Fence)>,
}

impl FenceSearch {
    pub fn new(game: &Game, purse: Gold, dice: &mut impl Rng) -> Self {
        let routes = sample(game.board().routes());
        let setup = game.setup();
        let wall = setup.catalog.wall();
        let least_gain_per_gold = match is_unarmed(game) {
            false => WORTHWHILE / wealth(game, purse).0.max(1) as f64,
            true => 0.0,
        };
        let boulders =
            game.board().fixtures().iter().filter(|it| it.blocking).filter_map(|fixture| {
                Some(Boulder { footprint: fixture.footprint.clone(), price: fixture.price(setup)? })
            });
        let mut search = Self {
            maze: game.board().maze().clone(),
            gauge: Gauge::new(game, &routes),
            boulders: sample(boulders.filter(|it| !it.footprint.is_empty()).collect()),
            wall_price: wall_price(game),
            budget: wall_budget(game, purse),
            most_walls: room_left(game),
            least_gain_per_gold,
            untried: Vec::new(),
            worthwhile: Vec::new(),
        };
        if setup.offers(wall) {
            let trials = (CELLS_PER_SEARCH / game.layout().size().area()).max(8);
            let mut crossings: Vec<Cell> = trodden(&routes).into_iter().collect();
            crossings.retain(|&cell| game.board().is_open_grass(cell));
            let crossings = crossings.partial_shuffle(dice, trials).0.iter();
            let fences: BTreeSet<_> = crossings.flat_map(|&at| fences_through(game, at)).collect();
            let mut fences: Vec<_> = fences.into_iter().filter(|it| search.affords(it)).collect();
            search.untried = fences.partial_shuffle(dice, trials).0.to_vec();
        }
        search
    }

    /// Makes a few trials, and tells whether the search is over.
    pub fn work(&mut self) -> bool {
        for _ in 0..(CELLS_PER_STEP / self.maze.grid().size().area()).max(1) {
            let Some(fence) = self.untried.pop() else { break };
            self.weigh(fence);
        }
        self.untried.is_empty()
    }

    /// The commands that build the best fence that the game allows, if any is worth its price.
    pub fn best(mut self, game: &Game) -> Vec<Command> {
        let wall = game.setup().catalog.wall();
        self.worthwhile.sort_by(|a, b| b.0.total_cmp(&a.0));
        // The copy of the maze knows neither the gates nor the spawns that are not watched.
        let allowed = self.worthwhile.into_iter().map(|(_, fence)| fence).find(|fence| {
            fence.clears.is_some()
                || game
                    .what_if()
                    .forecast(&Edit::Build(wall, fence.cells.clone()))
                    .reply
                    .refused
                    .is_empty()
        });
        let Some(Fence { cells, clears }) = allowed else { return Vec::new() };
        let clear =
            clears.map(|boulder| Command::Clear { at: self.boulders[boulder].footprint[0] });
        let tower = game.setup().catalog[wall].name.clone();
        clear.into_iter().chain([Command::BuildLine { tower, cells }]).collect()
    }

    fn weigh(&mut self, fence: Fence) {
        let opened = fence.clears.iter().flat_map(|&boulder| &self.boulders[boulder].footprint);
        let mut edits: Vec<_> = opened.map(|&cell| (cell, true)).collect();
        edits.extend(fence.cells.iter().map(|&cell| (cell, false)));
        match suppose(&mut self.maze, &edits, |maze| self.gauge.gain(maze)) {
            Some(gain) => {
                let gain_per_gold = gain / self.price(&fence).0.max(1) as f64;
                if gain_per_gold > self.least_gain_per_gold {
                    self.worthwhile.push((gain_per_gold, fence));
                }
            }
            // A fence that seals the route may be the best of all once a boulder is out of the way.
            None if fence.clears.is_none() => {
                for boulder in 0..self.boulders.len() {
                    let detour = Fence { clears: Some(boulder), ..fence.clone() };
                    if self.affords(&detour) {
                        self.untried.push(detour);
                    }
                }
            }
            None => {}
        }
    }

    fn price(&self, fence: &Fence) -> Gold {
        let clearing = fence.clears.map_or(Gold::ZERO, |boulder| self.boulders[boulder].price);
        clearing + self.wall_price.scaled(fence.cells.len() as f64)
    }

    fn affords(&self, fence: &Fence) -> bool {
        self.price(fence) <= self.budget && fence.cells.len() <= self.most_walls
    }
}

/// Measures what the routes of a maze are worth to the towers that stand.
struct Gauge {
    threat: Threat,
    /// What a cell of route is worth, apart from the fire on it.
    promise: f64,
    /// The spawns that are watched, each with the worth of its route as it is.
    spawns: Vec<(Cell, f64)>,
}

impl Gauge {
    fn new(game: &Game, routes: &[Route]) -> Self {
        let threat = game.what_if().threat();
        let length: f64 = routes.iter().map(|route| route.length.cells()).sum();
        let damage: f64 = routes.iter().map(|route| threat.along(route)).sum();
        let promise = if damage > 0.0 { PROMISE * damage / length } else { 1.0 };
        let mut gauge = Self { threat, promise, spawns: Vec::new() };
        let spawns = routes.iter().map(|route| route.cells[0]);
        gauge.spawns = spawns
            .filter_map(|at| Some((at, gauge.worth_from(game.board().maze(), at)?)))
            .collect();
        gauge
    }

    /// The share by which the routes are worth more than they were. The weakest counts most.
    fn gain(&self, maze: &Maze) -> Option<f64> {
        let weakness = |worth: f64| 1.0 / worth.max(f64::MIN_POSITIVE);
        let before: f64 = self.spawns.iter().map(|&(_, worth)| weakness(worth)).sum();
        let after =
            self.spawns.iter().map(|&(spawn, _)| self.worth_from(maze, spawn).map(weakness));
        Some(before / after.sum::<Option<f64>>()? - 1.0)
    }

    fn worth_from(&self, maze: &Maze, spawn: Cell) -> Option<f64> {
        let worth = |&[from, to]: &[Cell; 2]| {
            let length = f64::from(centre(from).distance(centre(to)));
            length * (self.promise + f64::from(self.threat.damage_per_cell(to)))
        };
        let cells: Vec<Cell> = maze.walk(spawn)?.collect();
        Some(cells.array_windows().map(worth).sum())
    }
}

/// The lines of open grass through `cell` that are worth a trial: those that end at it, at an
/// obstacle or a cliff, or one short of it to leave a gap.
fn fences_through(game: &Game, cell: Cell) -> impl Iterator<Item = Fence> {
    let relief = &game.setup().level.relief;
    DIRECTIONS.into_iter().flat_map(move |(dx, dy)| {
        let at = move |step: i32| cell.offset(dx * step, dy * step);
        let arms = |sign: i32| {
            let goes_on = |next| game.board().is_open_grass(next) && relief.is_level(&[cell, next]);
            let open = (1..=LONGEST_ARM).take_while(|&step| goes_on(at(sign * step)));
            let whole = open.count() as i32;
            [0, (whole - 1).max(0), whole]
        };
        let (behind, ahead) = (arms(-1), arms(1));
        // One end at least must touch something, or the route merely slips round the other way.
        let ends = behind.map(|back| (back, ahead[2])).into_iter();
        let ends = ends.chain(ahead.map(|forth| (behind[2], forth))).chain([(0, 0)]);
        ends.map(move |(back, forth)| Fence {
            cells: (-back..=forth).map(at).collect(),
            clears: None,
        })
    })
}
