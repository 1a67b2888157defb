//! A plan for the whole maze, made by the puzzle solver before wave 1 and built as the gold comes in.

use std::collections::BTreeSet;

use super::lanes::{sample, suppose, trodden};
use super::shopping::room_left;
use crate::level::{Gold, Grade};
use crate::nav::solve::{Puzzle, Solver};
use crate::nav::{Cell, Cost, Leg, Maze, Route};
use crate::sim::{Command, Edit, Game};

/// The solver gets this many turns of so many steps: about a quarter of a second in all.
const TURNS: u32 = 32;
const STEPS_PER_TURN: u32 = 250;
/// The plan takes this share of what the first waves pay at the least, and has at most so many walls.
const INCOME_SHARE: f64 = 0.35;
const WAVES_COUNTED: u32 = 14;
const MOST_WALLS: u64 = 160;
/// On a level with gates, this share of the walls is planned for when they are all open.
const OPEN_SHARE: f64 = 0.7;
/// The most of a player's wealth that goes on walls.
const WALL_SHARE: f64 = 0.42;
/// How many walls are tried for each place in the order of building.
const MOST_TRIED: usize = 24;

/// The solver at work on a plan.
pub struct Planner {
    solver: Solver,
    turns_left: u32,
    /// The board with its gates closed and the walls that are left for it, while the solver is
    /// still at the part that is walked with every gate open.
    later: Option<Puzzle>,
    /// The walls of the parts that are planned, in the order to build them.
    walls: Vec<Cell>,
    seed: u64,
}

impl Planner {
    pub fn new(game: &Game, seed: u64) -> Self {
        let (setup, catalog) = (game.setup(), &game.setup().catalog);
        let waves = (0..WAVES_COUNTED).filter_map(|index| setup.wave(index));
        let pay = waves.map(|wave| {
            let bounties =
                wave.groups.iter().map(|it| catalog[it.enemy].bounty.scaled(it.count.into()));
            setup.income(catalog.rules.wave_reward + bounties.sum())
        });
        let income = game.ledger().gold + pay.sum();
        let budget =
            if is_unarmed(game) { game.ledger().gold } else { income.scaled(INCOME_SHARE) };
        let affordable = budget.0.checked_div(wall_price(game).0).unwrap_or(MOST_WALLS);
        let walls = affordable.min(MOST_WALLS).min(room_left(game) as u64);
        let walls = if setup.offers(catalog.wall()) { walls as u32 } else { 0 };
        let puzzle = game.puzzle(walls);
        let (mut open, mut closed) =
            (puzzle.grid.clone(), puzzle.shut.clone().unwrap_or(puzzle.grid.clone()));
        let gates = game.board().fixtures().iter().filter(|it| it.closed_in(0).is_some());
        for cell in gates.flat_map(|gate| game.board().gateway(gate)) {
            open.set_free(cell, true);
            closed.set_free(cell, false);
        }
        let (first, later) = match open == closed || setup.is_puzzle() {
            true => (puzzle, None),
            false => {
                let walls = (f64::from(walls) * OPEN_SHARE) as u32;
                let first =
                    Puzzle { grid: open, shut: Some(closed.clone()), walls, ..puzzle.clone() };
                (first, Some(Puzzle { grid: closed, shut: None, ..puzzle }))
            }
        };
        Self {
            solver: Solver::new(&first, seed),
            turns_left: TURNS,
            later,
            walls: Vec::new(),
            seed,
        }
    }

    /// Takes a turn, and gives the plan after the last.
    pub fn work(&mut self, game: &Game) -> Option<Blueprint> {
        self.solver.step(STEPS_PER_TURN);
        self.turns_left = self.turns_left.saturating_sub(1);
        if self.turns_left > 0 {
            return None;
        }
        let (mut maze, part) = (game.board().maze().clone(), self.solver.best().walls);
        maze.set_many(&self.walls.iter().map(|&cell| (cell, false)).collect::<Vec<_>>());
        self.walls.extend(most_gain_first(&mut maze, part));
        let Some(mut rest) = self.later.take() else {
            return Some(Blueprint::new(maze, self.walls.clone()));
        };
        self.walls.iter().for_each(|&cell| rest.grid.set_free(cell, false));
        rest.walls -= self.walls.len() as u32;
        (self.solver, self.turns_left) = (Solver::new(&rest, self.seed), TURNS / 2);
        None
    }
}

/// Builds walls on a maze, each time the one that then adds most, and lists them in that order.
fn most_gain_first(maze: &mut Maze, mut walls: Vec<Cell>) -> Vec<Cell> {
    let mut order = Vec::new();
    while !walls.is_empty() {
        let trodden = trodden(&routes(maze));
        let mut length = |cell| {
            suppose(maze, &[(cell, false)], |it| it.lengths().into_iter().flatten().sum::<Cost>())
        };
        let in_the_way = (0..walls.len()).filter(|&place| trodden.contains(&walls[place]));
        let next = walls.remove(
            in_the_way.take(MOST_TRIED).max_by_key(|&place| length(walls[place])).unwrap_or(0),
        );
        maze.set_free(next, false);
        order.push(next);
    }
    order
}

fn routes(maze: &mut Maze) -> Vec<Route> {
    let spawns = sample(maze.course().spawns.clone());
    spawns.into_iter().filter_map(|spawn| maze.route_from(Leg(0), spawn)).collect()
}

#[derive(Clone, Default)]
pub struct Blueprint {
    walls: Vec<Cell>,
    /// Where the planned routes run.
    pub trodden: BTreeSet<Cell>,
}

impl Blueprint {
    fn new(mut maze: Maze, walls: Vec<Cell>) -> Self {
        Self {
            trodden: if walls.is_empty() { BTreeSet::new() } else { trodden(&routes(&mut maze)) },
            walls,
        }
    }

    /// The missing walls that the game allows now. Smashed ones are missing again.
    fn missing(&self, game: &Game, most: usize) -> Vec<Cell> {
        let open = self.walls.iter().copied().filter(|&cell| game.board().is_open_grass(cell));
        let edit = Edit::Build(game.setup().catalog.wall(), open.take(most).collect());
        game.what_if().suppose(&edit, |_, reply, _| reply.built)
    }

    /// The drag that builds the next of its walls, as far as `purse` should go on them.
    pub fn next_walls(&self, game: &Game, purse: Gold) -> Option<Command> {
        let (catalog, price) = (&game.setup().catalog, wall_price(game));
        let most = wall_budget(game, purse).0.checked_div(price.0).unwrap_or(MOST_WALLS);
        let cells = self.missing(game, most as usize);
        (!cells.is_empty())
            .then(|| Command::BuildLine { tower: catalog[catalog.wall()].name.clone(), cells })
    }

    pub fn is_built(&self, game: &Game) -> bool {
        self.missing(game, usize::MAX).is_empty()
    }
}

/// The gold in hand and in towers.
pub fn wealth(game: &Game, purse: Gold) -> Gold {
    purse + game.towers().map(|tower| tower.spent).sum()
}

/// How much of `purse` may go on more walls. Every tower counts as one.
pub fn wall_budget(game: &Game, purse: Gold) -> Gold {
    let in_walls = wall_price(game).scaled(game.towers().count() as f64);
    let share = wealth(game, purse).scaled(WALL_SHARE) - in_walls;
    if is_unarmed(game) { purse } else { share.min(purse) }
}

pub fn wall_price(game: &Game) -> Gold {
    game.setup().price(game.setup().catalog.wall(), Grade::FIRST).unwrap_or_default()
}

/// Whether walls are all that there is to buy.
pub fn is_unarmed(game: &Game) -> bool {
    game.setup().towers().all(|kind| kind == game.setup().catalog.wall())
}
