//! What the player may know before paying: previews of edits, and the survey of the whole board.

use std::collections::BTreeMap;

use super::board::{Trial, spawn_routes, total_length};
use super::enemies::{EnemyIndex, Ways, is_juggled, leg_at, stride_on_foot};
use super::game::WhatIfScratch;
use super::towers::{Plan, Sales, Site};
use super::{
    EnemyId, EnemyView, Gait, Game, Refusal, Reply, Scenario, Setup, Stats, Stride, Threat, Tower,
    ledger,
};
use crate::level::{Gold, Grade, TowerKind};
use crate::nav::{Cell, Cost, Gain, Maze, Route, Survey, Vaults};

/// An edit to look at before making it.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Build(TowerKind, Vec<Cell>),
    Sell(Vec<Cell>),
    Upgrade(Cell, Grade),
    Move { from: Cell, to: Cell },
}

impl Edit {
    /// The cells that it acts on.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Build(_, cells) | Self::Sell(cells) => cells,
            Self::Upgrade(cell, _) | Self::Move { to: cell, .. } => std::slice::from_ref(cell),
        }
    }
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
    /// What the tower would do that is upgraded, or built last.
    pub stats: Option<Stats>,
}

/// Whether a ground enemy would be hastened at the end of its stride.
fn is_hastened(view: &EnemyView, maze: &Maze, vaults: Option<&Vaults>, witness: EnemyId) -> bool {
    let (stride, ways) = (&view.stride, vaults.filter(|_| view.shortcut().is_some()));
    leg_at(maze, stride.leg, stride.next)
        .and_then(|leg| stride_on_foot(maze, ways, leg, stride.next))
        .is_some_and(|next| is_juggled((&view.enemy, &view.pace, stride), &next, maze, witness))
}

/// Questions about a game as it might be. None of them changes it.
#[derive(Clone, Copy)]
pub struct WhatIf<'a>(pub(super) &'a Game);

impl<'a> WhatIf<'a> {
    /// Lends the scratch mazes for a trial, with what `check_placement` would see.
    fn with_trial<T>(self, question: impl FnOnce(&Site, &mut Trial) -> T) -> T {
        let (game, holds) = (self.0, &self.0.board().inner().holds);
        let (standing, tower_at) = (game.ways().towers.count(), |cell| game.tower_at(cell));
        let site =
            Site::new(game.setup(), game.ledger(), game.board().rubble(), standing, &tower_at);
        game.with_scratch(|scratch| question(&site, &mut Trial::new(&mut scratch.mazes, holds)))
    }

    /// The routes' lengths if a tower were built, or why it would be refused.
    pub fn preview(self, kind: TowerKind, at: Cell) -> Result<Vec<Cost>, Refusal> {
        self.with_trial(|site, trial| match site.plan(trial, kind, &[at]).refused.pop() {
            Some((_, refusal)) => Err(refusal),
            None => Ok(trial.maze().lengths().into_iter().flatten().collect()),
        })
    }

    /// The towers and routes as they are.
    pub fn scenario(self) -> Scenario<'a> {
        let board = self.0.board();
        Scenario::new(self.0.setup(), board.maze(), board.routes(), self.towers_by_cell())
    }

    /// Lends the towers and routes as an edit would leave them, with its reply and its price.
    /// `look` may ask the game for no route, as the mazes to search are in use.
    pub fn suppose<T>(self, edit: &Edit, look: impl FnOnce(&Scenario, Reply, Gold) -> T) -> T {
        let mut towers = self.towers_by_cell();
        self.with_trial(|site, trial| {
            let Plan { towers: built, refused, price } = self.make(edit, site, trial, &mut towers);
            let reply = Reply {
                built: built.iter().map(|it| it.at).collect(),
                refused,
                ..Reply::default()
            };
            let maze = trial.maze();
            let routes = spawn_routes(maze);
            look(&Scenario::new(self.0.setup(), maze, routes, towers), reply, price)
        })
    }

    /// Makes an edit on a trial and in `towers`.
    fn make(
        self,
        edit: &Edit,
        site: &Site,
        trial: &mut Trial,
        towers: &mut BTreeMap<Cell, Tower>,
    ) -> Plan {
        let (game, setup) = (self.0, self.0.setup());
        let refused = |cell, refusal| Plan { refused: vec![(cell, refusal)], ..Plan::default() };
        let plan = match *edit {
            Edit::Sell(ref cells) if !setup.allows_selling() => {
                return refused(cells.first().copied().unwrap_or_default(), Refusal::NoSelling);
            }
            Edit::Sell(ref cells) => {
                let sold = cells.iter().filter_map(|&cell| towers.remove(&game.tower_at(cell)?.at));
                sold.for_each(|tower| trial.suppose(&tower.footprint(setup), true));
                return Plan::default();
            }
            Edit::Upgrade(cell, grade) => {
                let Some(tower) = game.tower_at(cell) else {
                    return refused(cell, Refusal::NoTower);
                };
                let Some((_, price)) = setup.upgrades(&tower).find(|it| it.0 == grade) else {
                    return refused(cell, Refusal::TopTier);
                };
                towers.insert(tower.at, tower.with_grade(grade));
                let short = ledger::pay(setup, game.ledger().gold, price).err();
                return Plan { price, ..short.map_or_else(Plan::default, |it| refused(cell, it)) };
            }
            Edit::Move { from, to } => match site.plan_move(trial, from, to) {
                Ok(plan) => {
                    let refund =
                        towers.remove(&from).map_or(Gold::ZERO, |it| setup.refund(it.spent));
                    Plan { price: plan.price - refund, ..plan }
                }
                Err(refusal) => refused(to, refusal),
            },
            Edit::Build(kind, ref cells) => site.plan(trial, kind, cells),
        };
        plan.towers.iter().for_each(|&tower| stand(towers, tower, setup));
        // A tower that lacks only gold is still worth seeing: the player may save up for it.
        if let (&Edit::Build(kind, _), [], [(cell, Refusal::NoGold { .. })]) =
            (edit, &plan.towers[..], &plan.refused[..])
        {
            let tower = Tower::new(*cell, kind, Gold::ZERO);
            trial.suppose(&tower.footprint(setup), false);
            stand(towers, tower, setup);
        }
        plan
    }

    pub fn forecast(self, edit: &Edit) -> Forecast {
        let (game, mut turning) = (self.0, self.0.enemies());
        turning.retain(|view| view.stride.gait != Gait::Fly);
        let any_vaulter = turning.iter().any(|walker| walker.shortcut().is_some());
        let witness = game.world.resource::<Sales>().last_witness;
        let sells = match edit {
            Edit::Sell(cells) => cells.iter().any(|&cell| game.tower_at(cell).is_some()),
            _ => matches!(edit, Edit::Move { .. }),
        };
        let witness_then =
            if sells { game.world.resource::<EnemyIndex>().last_id } else { witness };
        let forecast = self.suppose(edit, |scenario, reply, price| {
            let (maze, vaults) = (scenario.maze, any_vaulter.then(|| scenario.vaults()));
            turning.retain(|walker| is_hastened(walker, maze, vaults.as_ref(), witness_then));
            let subject = match *edit {
                Edit::Build(kind, ref cells) => {
                    cells.last().map(|&at| Tower::new(at, kind, Gold::ZERO))
                }
                Edit::Upgrade(cell, _) => scenario.tower_at(cell),
                Edit::Sell(_) | Edit::Move { .. } => None,
            };
            Forecast {
                reply,
                price,
                routes: scenario.routes.clone(),
                length: total_length(maze),
                damage: scenario.threat().mean_along(&scenario.routes),
                turned: 0,
                stats: subject.map(|tower| scenario.stats(&tower)),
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
        Threat::new(self.0.setup(), self.0.towers().filter_map(|tower| self.0.stats_at(tower.at)))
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

/// Puts a tower in place of the walls under it.
fn stand(towers: &mut BTreeMap<Cell, Tower>, tower: Tower, setup: &Setup) {
    setup.catalog[tower.kind].cells(tower.at).for_each(|cell| _ = towers.remove(&cell));
    towers.insert(tower.at, tower);
}
