//! What the player may know before paying: previews of edits, and the survey of the whole board.

use std::collections::BTreeMap;

use super::board::{Layout, Trial, spawn_routes, total_length};
use super::enemies::{EnemyIndex, Ways, is_juggled, leg_at, stride_on_foot};
use super::game::WhatIfScratch;
use super::towers::{Plan, Sales, Site};
use super::{EnemyId, EnemyView, Gait, Game, Refusal, Reply, Stride, Threat, Tower};
use crate::level::{Gold, TowerKind};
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

/// Questions about a game as it might be. None of them changes it.
#[derive(Clone, Copy)]
pub struct WhatIf<'a>(pub(super) &'a Game);

impl WhatIf<'_> {
    /// Lends the scratch mazes for a trial, with what `check_placement` would see.
    fn with_trial<T>(self, question: impl FnOnce(&Site, &mut Trial) -> T) -> T {
        let (game, holds) = (self.0, &self.0.board().inner().holds);
        let site =
            Site { setup: game.setup(), ledger: game.ledger(), tower_at: &|it| game.tower_at(it) };
        game.with_scratch(|scratch| question(&site, &mut Trial::new(&mut scratch.mazes, holds)))
    }

    /// The routes' lengths if a tower were built, or why it would be refused.
    pub fn preview(self, kind: TowerKind, at: Cell) -> Result<Vec<Cost>, Refusal> {
        self.with_trial(|site, trial| match site.plan(trial, kind, &[at]).refused.pop() {
            Some((_, refusal)) => Err(refusal),
            None => Ok(trial.maze().lengths().into_iter().flatten().collect()),
        })
    }

    pub fn forecast(self, edit: &Edit) -> Forecast {
        let (game, mut towers, mut turning) = (self.0, self.towers_by_cell(), self.0.enemies());
        turning.retain(|view| view.stride.gait != Gait::Fly);
        let any_vaulter = turning.iter().any(|walker| walker.can_vault);
        let witness = game.world.resource::<Sales>().last_witness;
        let witness_then = match edit {
            Edit::Sell(cell) if towers.contains_key(cell) => {
                game.world.resource::<EnemyIndex>().last_id
            }
            _ => witness,
        };
        let forecast = self.with_trial(|site, trial| {
            let plan = suppose(site, trial, edit, &mut towers);
            let maze = trial.maze();
            let vaults = any_vaulter.then(|| Vaults::new(maze, towers.keys().copied()));
            turning.retain(|walker| is_hastened(walker, maze, vaults.as_ref(), witness_then));
            let routes = spawn_routes(maze);
            let built = plan.towers.iter().map(|tower| tower.at).collect();
            Forecast {
                reply: Reply { built, waiting: Vec::new(), refused: plan.refused },
                price: plan.price,
                length: total_length(maze),
                damage: Threat::new(game.layout().0, &game.setup().catalog, &towers)
                    .mean_along(&routes),
                turned: 0,
                routes,
            }
        });
        // Those who are hastened whatever the player does now are not this edit's doing.
        let Ways { board, towers } = game.ways();
        let vaults = any_vaulter.then(|| board.vaults(towers));
        turning.retain(|walker| !is_hastened(walker, board.maze(), vaults, witness));
        Forecast { turned: turning.len(), ..forecast }
    }

    /// Where the A\* of the last preview or forecast looked.
    pub fn last_visited(self) -> Vec<Cell> {
        self.0.with_scratch(|scratch| scratch.mazes.live.last_visited())
    }

    /// What a walker would take on each cell.
    pub fn threat(self) -> Threat {
        Threat::new(self.0.layout().0, &self.0.setup().catalog, &self.towers_by_cell())
    }

    fn towers_by_cell(self) -> BTreeMap<Cell, Tower> {
        self.0.towers().map(|tower| (tower.at, tower)).collect()
    }

    fn is_vacant(self, cell: Cell) -> bool {
        self.0.board().is_open_grass(cell) && !self.0.board().is_held(cell)
    }

    /// The cells where a wall would block a route or trap an enemy, in reading order.
    pub fn forbidden(self) -> Vec<Cell> {
        let mut strides = self.0.world.try_query::<&Stride>();
        let strides = strides.iter_mut().flat_map(|strides| strides.iter(&self.0.world));
        let held = strides.filter(|stride| stride.gait != Gait::Fly).map(|stride| stride.next);
        let mut cells = self.0.board().inner().chokepoints(held);
        cells.retain(|&cell| self.is_vacant(cell));
        cells
    }

    /// What a wall on each cell would add to the routes, wherever one is allowed and changes a
    /// route. The work stops when `keep_going` says so and is taken up by the next call; the answer
    /// is `None` until it is whole.
    pub fn gains(self, keep_going: impl FnMut() -> bool) -> Option<Vec<Gain>> {
        let mut gains = self.0.with_scratch(|WhatIfScratch { mazes, survey, .. }| {
            let survey = survey.get_or_insert_with(|| Survey::new(&mazes.live));
            survey.work(&mut mazes.live, keep_going).then(|| survey.gains().to_vec())
        })?;
        let forbidden = self.forbidden();
        gains.retain(|gain| {
            self.is_vacant(gain.cell) && forbidden.binary_search(&gain.cell).is_err()
        });
        gains.sort_unstable_by_key(|gain| gain.cell);
        Some(gains)
    }
}

/// Makes an edit on a trial and in `towers`.
fn suppose(
    site: &Site,
    trial: &mut Trial,
    edit: &Edit,
    towers: &mut BTreeMap<Cell, Tower>,
) -> Plan {
    let layout = Layout(site.setup.level.map.size());
    match *edit {
        Edit::Sell(cell) => {
            towers.remove(&cell).inspect(|tower| trial.suppose(&tower.footprint(layout), true));
            Plan::default()
        }
        Edit::Build(kind, ref cells) => {
            let plan = site.plan(trial, kind, cells);
            towers.extend(plan.towers.iter().map(|tower| (tower.at, *tower)));
            // A tower that lacks only gold is still worth seeing: the player may save up for it.
            if let ([], [(cell, Refusal::NoGold { .. })]) = (&plan.towers[..], &plan.refused[..]) {
                let tower = Tower::new(*cell, kind, Gold::ZERO);
                trial.suppose(&tower.footprint(layout), false);
                towers.insert(*cell, tower);
            }
            plan
        }
    }
}
