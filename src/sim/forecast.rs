//! What the player may know before paying: previews of edits, and the survey of the whole board.

use std::collections::BTreeMap;

use super::board::{Board, spawn_routes, total_length};
use super::enemies::{Roll, is_juggled, leg_at, stride_on_foot};
use super::towers::{Plan, Planner, Sales};
use super::{EnemyId, EnemyView, Gait, Game, Refusal, Reply, Stride, Threat, Tower};
use crate::level::{Gold, Terrain, TowerKind};
use crate::nav::{Cell, Cost, Gain, Maze, Route, Survey, Vaults};

/// An edit to look at before making it.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Build(TowerKind, Vec<Cell>),
    Sell(Cell),
}

/// The game as an [`Edit`] would leave it.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    pub reply: Reply,
    pub price: Gold,
    pub routes: Vec<Route>,
    /// The sum of the routes.
    pub length: Cost,
    /// What a walker would take on its way, averaged over the routes.
    pub damage: f64,
    /// How many enemies would be turned back or led round, and so get faster.
    pub turned: usize,
}

/// Whether a ground enemy would be hastened at the end of its stride.
fn is_hastened(view: &EnemyView, maze: &Maze, vaults: Option<&Vaults>, witness: EnemyId) -> bool {
    let (stride, ways) = (&view.stride, vaults.filter(|_| view.can_vault));
    leg_at(maze, stride.leg, stride.next)
        .and_then(|leg| stride_on_foot(maze, ways, leg, stride.next))
        .is_some_and(|next| is_juggled((&view.enemy, &view.pace, stride), &next, maze, witness))
}

impl Game {
    /// The routes' lengths if a tower were built, or why it would be refused.
    pub fn preview(&mut self, kind: TowerKind, at: Cell) -> Result<Vec<Cost>, Refusal> {
        Planner::with(&mut self.world, |planner| match planner.plan(kind, &[at]).refused.pop() {
            Some((_, refusal)) => Err(refusal),
            None => Ok(planner.trial.maze().lengths().into_iter().flatten().collect()),
        })
    }

    pub fn forecast(&mut self, edit: &Edit) -> Forecast {
        let (setup, mut towers) = (self.setup().clone(), self.towers_by_cell());
        let mut turning = self.walkers();
        let any_vaulter = turning.iter().any(|walker| walker.can_vault);
        let witness = self.world.resource::<Sales>().last_witness;
        let witness_then = match edit {
            Edit::Sell(cell) if towers.contains_key(cell) => self.world.resource::<Roll>().last_id,
            _ => witness,
        };
        let forecast = Planner::with(&mut self.world, |planner| {
            let plan = suppose(planner, edit, &mut towers);
            let maze = planner.trial.maze();
            let vaults = any_vaulter.then(|| Vaults::new(maze, towers.keys().copied()));
            turning.retain(|walker| is_hastened(walker, maze, vaults.as_ref(), witness_then));
            let routes = spawn_routes(maze);
            let built = plan.towers.iter().map(|tower| tower.at).collect();
            Forecast {
                reply: Reply { built, waiting: Vec::new(), refused: plan.refused },
                price: plan.price,
                length: total_length(maze),
                damage: Threat::new(setup.level.map.size(), &setup.catalog, &towers)
                    .mean_along(&routes),
                turned: 0,
                routes,
            }
        });
        // Those who are hastened whatever the player does now are not this edit's doing.
        let vaults = any_vaulter.then(|| self.board().vaults(self.world.resource()));
        turning.retain(|walker| !is_hastened(walker, self.maze(), vaults, witness));
        Forecast { turned: turning.len(), ..forecast }
    }

    pub fn threat(&self) -> Threat {
        let setup = self.setup();
        Threat::new(setup.level.map.size(), &setup.catalog, &self.towers_by_cell())
    }

    fn walkers(&self) -> Vec<EnemyView> {
        let mut enemies = self.enemies();
        enemies.retain(|view| view.stride.gait != Gait::Fly);
        enemies
    }

    fn towers_by_cell(&self) -> BTreeMap<Cell, Tower> {
        self.towers().map(|tower| (tower.at, tower)).collect()
    }

    /// Whether a cell is empty grass, clear of obstacles and gates.
    pub fn is_open_grass(&self, cell: Cell) -> bool {
        self.setup().level.map.get(cell) == Some(Terrain::Grass)
            && self.board().strictest().grid().is_free(cell)
    }

    /// Whether a ground enemy holds a cell, so that nothing can be built there just now.
    pub fn is_held(&self, cell: Cell) -> bool {
        self.board().is_held(cell)
    }

    /// The cells where a wall would block a route or trap an enemy, in reading order.
    pub fn forbidden(&self) -> Vec<Cell> {
        let mut strides = self.world.try_query::<&Stride>();
        let strides = strides.iter_mut().flat_map(|strides| strides.iter(&self.world));
        let held = strides.filter(|stride| stride.gait != Gait::Fly).map(|stride| stride.next);
        let mut cells = self.board().chokepoints(held);
        cells.retain(|&cell| self.is_open_grass(cell) && !self.is_held(cell));
        cells
    }

    /// What a wall on each cell would add to the routes, wherever one is allowed and changes a
    /// route. The work stops when `keep_going` says so and is taken up by the next call; the answer
    /// is `None` until it is whole.
    pub fn gains(&mut self, keep_going: impl FnMut() -> bool) -> Option<Vec<Gain>> {
        let mut board = self.world.resource_mut::<Board>();
        let mut trial = board.trial();
        let survey = self.survey.get_or_insert_with(|| Survey::new(trial.maze()));
        let whole = survey.work(trial.maze(), keep_going);
        drop(trial);
        let mut gains = whole.then(|| survey.gains().to_vec())?;
        let forbidden = self.forbidden();
        gains.retain(|&Gain { cell, .. }| {
            self.is_open_grass(cell)
                && !self.is_held(cell)
                && forbidden.binary_search(&cell).is_err()
        });
        gains.sort_unstable_by_key(|gain| gain.cell);
        Some(gains)
    }
}

/// Makes an edit on the planner's trial board and in `towers`.
fn suppose(planner: &mut Planner, edit: &Edit, towers: &mut BTreeMap<Cell, Tower>) -> Plan {
    match *edit {
        Edit::Sell(cell) => {
            if towers.remove(&cell).is_some() {
                planner.trial.suppose(cell, true);
            }
            Plan::default()
        }
        Edit::Build(kind, ref cells) => {
            let plan = planner.plan(kind, cells);
            towers.extend(plan.towers.iter().map(|tower| (tower.at, *tower)));
            // A tower that lacks only gold is still worth seeing: the player may save up for it.
            if let ([], [(cell, Refusal::NoGold { .. })]) = (&plan.towers[..], &plan.refused[..]) {
                planner.trial.suppose(*cell, false);
                towers.insert(*cell, Tower::new(*cell, kind, Gold::ZERO));
            }
            plan
        }
    }
}
