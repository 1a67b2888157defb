//! Juggling: opening one exit and shutting another just as the enemies reach it.

use rand::Rng;
use rand::seq::SliceRandom;

use super::blueprint::wall_price;
use super::lanes::suppose;
use crate::level::Gold;
use crate::nav::{Cell, Cost, Leg, Maze};
use crate::sim::{Command, EnemyView, Gait, Game};

/// The walls' worth of gold that is kept for juggling.
const WALLS_IN_RESERVE: f64 = 8.0;
/// How many of the cells ahead of the leader are tried as the exit to shut.
const CELLS_AHEAD: usize = 4;
/// A trial costs about as much as the board has cells, so this bounds the work in cells.
const CELLS_PER_LOOK: usize = 24_000;
/// The least that a swap must set the nearest enemy back, in cells.
const SETBACK: f64 = 3.0;

/// The gold to keep back, where there are waves to juggle.
pub fn reserve(game: &Game) -> Gold {
    if game.setup().is_puzzle() { Gold::ZERO } else { wall_price(game).scaled(WALLS_IN_RESERVE) }
}

/// The pair of exits that was swapped last.
#[derive(Default)]
pub struct Doors(Option<Swap>);

#[derive(Clone, Copy)]
struct Swap {
    open: Cell,
    shut: Cell,
}

impl Doors {
    /// The sale and the build that set the nearest enemy back furthest, if any pair does.
    pub fn swap(&mut self, game: &Game, dice: &mut impl Rng) -> Vec<Command> {
        let Some(swap) = self.best_swap(game, dice) else { return Vec::new() };
        self.0 = Some(swap);
        let catalog = &game.setup().catalog;
        let tower = catalog[catalog.wall()].name.clone();
        vec![Command::Sell { at: swap.open }, Command::Build { tower, at: swap.shut }]
    }

    fn best_swap(&self, game: &Game, dice: &mut impl Rng) -> Option<Swap> {
        let mut walkers = game.enemies();
        walkers.retain(|enemy| enemy.stride.gait != Gait::Fly);
        let distance =
            |it: &&EnemyView| game.board().maze().remaining(it.stride.leg, it.stride.next);
        let leader = *walkers.iter().min_by_key(|enemy| (distance(enemy), enemy.enemy.id))?;
        if game.ledger().gold < wall_price(game) {
            return None;
        }
        let ahead = game.path_of(&leader)?;
        let wall = game.setup().catalog.wall();
        let can_shut = |cell| game.board().is_open_grass(cell) && !game.board().is_held(cell);
        let can_open = |cell| game.tower_at(cell).is_some_and(|tower| tower.kind == wall);

        // An exit is a gap: any other cell is simply walked round.
        let chokepoints = game.what_if().forbidden();
        let mut exits: Vec<_> =
            ahead.into_iter().filter(|it| chokepoints.binary_search(it).is_ok()).collect();
        let mut walls: Vec<_> = game.towers().map(|it| it.at).filter(|&it| can_open(it)).collect();
        let trials = (CELLS_PER_LOOK / game.layout().size().area() / CELLS_AHEAD).max(1);
        let exits = &*exits.partial_shuffle(dice, CELLS_AHEAD).0;
        let fresh = (walls.partial_shuffle(dice, trials).0.iter())
            .flat_map(|&open| exits.iter().map(move |&shut| Swap { open, shut }));
        let back = self.0.map(|Swap { open, shut }| Swap { open: shut, shut: open });
        let swaps = fresh.chain(back).filter(|swap| can_open(swap.open) && can_shut(swap.shut));

        let mut maze = game.board().maze().clone();
        let now = nearest(&maze, &walkers)?;
        let outcomes = swaps.filter_map(|swap| {
            let edits = [(swap.open, true), (swap.shut, false)];
            Some((suppose(&mut maze, &edits, |maze| nearest(maze, &walkers))?, swap))
        });
        let (then, swap) = outcomes.max_by_key(|&(then, _)| then)?;
        (then.cells() >= now.cells() + SETBACK).then_some(swap)
    }
}

/// The shortest way to the base from any walker or spawn, if all of them have one.
fn nearest(maze: &Maze, walkers: &[EnemyView]) -> Option<Cost> {
    let spawns = maze.course().spawns.iter().map(|&spawn| (Leg(0), spawn));
    let places = walkers.iter().map(|enemy| (enemy.stride.leg, enemy.stride.next)).chain(spawns);
    // `None` sorts first, so one missing way is the answer.
    places.map(|(leg, cell)| maze.remaining(leg, cell)).min()?
}
