//! Decides where towers may go. Building and previewing both ask here.

use bevy::platform::collections::HashSet;

use crate::level::{Gold, Grade, Terrain, TowerKind};
use crate::nav::Cell;
use crate::sim::board::Trial;
use crate::sim::{Ledger, Outcome, Refusal, Rubble, Setup, Tower, ledger};

/// Every cell of a drag down a corridor would seal most of the board. Once the pockets of one plan
/// have this many cells, its further refusals leave theirs out.
const MOST_POCKET_CELLS: usize = 250_000;

/// What trying a tower on some cells in turn would come to.
#[derive(Default)]
pub struct Plan {
    pub towers: Vec<Tower>,
    pub refused: Vec<(Cell, Refusal)>,
    pub price: Gold,
}

/// What a placement depends on, beside the grid.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    setup: &'a Setup,
    rubble: &'a Rubble,
    is_over: bool,
    purse: Gold,
    /// How many towers stand.
    standing: usize,
    tower_at: &'a dyn Fn(Cell) -> Option<Tower>,
}

impl<'a> Site<'a> {
    pub fn new(
        setup: &'a Setup,
        ledger: &Ledger,
        rubble: &'a Rubble,
        standing: usize,
        tower_at: &'a dyn Fn(Cell) -> Option<Tower>,
    ) -> Self {
        let is_over = ledger.outcome != Outcome::Playing;
        Self { setup, rubble, is_over, purse: ledger.gold, standing, tower_at }
    }

    /// Tries each cell in order, and leaves the accepted towers supposed on the trial.
    pub fn plan(&self, trial: &mut Trial, kind: TowerKind, cells: &[Cell]) -> Plan {
        let (mut plan, mut taken, mut pocket_cells) = (Plan::default(), HashSet::new(), 0);
        let (mut site, spec) = (*self, &self.setup.catalog[kind]);
        for &cell in cells {
            match site.try_cell(trial, kind, cell, &taken) {
                Ok(tower) => {
                    taken.extend(spec.cells(cell));
                    plan.towers.push(tower);
                    plan.price = self.purse - site.purse;
                }
                Err(mut refusal) => {
                    if let Refusal::BlocksRoute { pocket } | Refusal::TrapsEnemy { pocket } =
                        &mut refusal
                    {
                        if pocket_cells > MOST_POCKET_CELLS {
                            *pocket = Vec::new();
                        }
                        pocket_cells += pocket.len();
                    }
                    plan.refused.push((cell, refusal));
                }
            }
        }
        plan
    }

    /// Tries selling the wall on one cell and building it on another, as one.
    pub fn plan_move(&self, trial: &mut Trial, from: Cell, to: Cell) -> Result<Plan, Refusal> {
        let wall = (self.tower_at)(from).ok_or(Refusal::NoTower)?;
        if wall.kind != self.setup.catalog.wall() {
            return Err(Refusal::NotAWall);
        }
        if !self.setup.allows_selling() {
            return Err(Refusal::NoSelling);
        }
        if from == to {
            return Err(Refusal::Occupied);
        }
        trial.suppose(&[from], true);
        let purse = self.purse + self.setup.refund(wall.spent);
        let sold = Site { purse, standing: self.standing - 1, ..*self };
        let mut plan = sold.plan(trial, wall.kind, &[to]);
        let Some((_, refusal)) = plan.refused.pop() else { return Ok(plan) };
        trial.suppose(&[from], false);
        Err(refusal)
    }

    /// Pays for the tower, if it is allowed. It takes the place of any walls under it.
    fn try_cell(
        &mut self,
        trial: &mut Trial,
        kind: TowerKind,
        at: Cell,
        taken: &HashSet<Cell>,
    ) -> Result<Tower, Refusal> {
        let (setup, level, wall) = (self.setup, &self.setup.level, self.setup.catalog.wall());
        if self.is_over {
            return Err(Refusal::GameOver);
        }
        if !setup.catalog[kind].cells(at).all(|cell| level.map.size().contains(cell)) {
            return Err(Refusal::OffBoard);
        }
        let tower = Tower::new(at, kind, setup.price(kind, Grade::FIRST).unwrap_or_default());
        let square: Vec<Cell> = setup.catalog[kind].cells(at).collect();
        let replaced: Vec<Tower> =
            square.iter().filter_map(|&cell| (self.tower_at)(cell)).collect();
        let is_taken = square.iter().any(|cell| taken.contains(cell));
        if is_taken || replaced.iter().any(|standing| standing.kind != wall || kind == wall) {
            return Err(Refusal::Occupied);
        }
        if square.iter().any(|&cell| level.map.get(cell) != Some(Terrain::Grass)) {
            return Err(Refusal::Unbuildable);
        }
        if !level.relief.is_level(&square) {
            return Err(Refusal::Uneven);
        }
        if square.iter().any(|&cell| self.rubble.covers(cell)) {
            return Err(Refusal::Rubble);
        }
        let mut blocked = tower.footprint(setup).to_vec();
        blocked.retain(|&cell| replaced.iter().all(|wall| wall.at != cell));
        trial.check(&blocked)?;
        if !setup.offers(kind) {
            return Err(Refusal::Locked);
        }
        let standing = self.standing + 1 - replaced.len();
        if let Some(most) = setup.most_towers().filter(|&most| standing > most as usize) {
            return Err(Refusal::TooMany { most });
        }
        let price = tower.spent - replaced.iter().map(|wall| wall.spent).sum();
        (self.purse, self.standing) = (ledger::pay(setup, self.purse, price)?, standing);
        trial.suppose(&blocked, false);
        Ok(tower)
    }
}
