//! Decides where towers may go. Building and previewing both ask here.

use bevy::platform::collections::HashSet;

use crate::level::{Gold, Terrain, Tier, TowerKind};
use crate::nav::Cell;
use crate::sim::board::{Layout, Trial};
use crate::sim::{Ledger, Outcome, Refusal, Setup, Tower, ledger};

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
pub struct Site<'a> {
    pub setup: &'a Setup,
    pub ledger: &'a Ledger,
    pub tower_at: &'a dyn Fn(Cell) -> Option<Tower>,
}

impl Site<'_> {
    /// Tries each cell in order, and leaves the accepted towers supposed on the trial.
    pub fn plan(&self, trial: &mut Trial, kind: TowerKind, cells: &[Cell]) -> Plan {
        let (mut plan, mut taken, mut pocket_cells) = (Plan::default(), HashSet::new(), 0);
        for &cell in cells {
            let verdict = match taken.contains(&cell) {
                true => Err(Refusal::Occupied),
                false => self.try_cell(trial, kind, cell, self.ledger.gold - plan.price),
            };
            match verdict {
                Ok((tower, price)) => {
                    taken.insert(cell);
                    plan.towers.push(tower);
                    plan.price += price;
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

    fn try_cell(
        &self,
        trial: &mut Trial,
        kind: TowerKind,
        at: Cell,
        purse: Gold,
    ) -> Result<(Tower, Gold), Refusal> {
        let (setup, map) = (self.setup, &self.setup.level.map);
        if self.ledger.outcome != Outcome::Playing {
            return Err(Refusal::GameOver);
        }
        map.get(at).ok_or(Refusal::OffBoard)?;
        let whole = setup.price(kind, Tier::FIRST).unwrap_or_default();
        let tower = Tower::new(at, kind, whole);
        let footprint = tower.footprint(Layout(map.size()));
        let (standing, wall) = ((self.tower_at)(at), setup.catalog.wall());
        match standing {
            Some(standing) if standing.kind != wall || kind == wall => {
                return Err(Refusal::Occupied);
            }
            Some(_) => {}
            None if footprint.iter().any(|&cell| map.get(cell) != Some(Terrain::Grass)) => {
                return Err(Refusal::Unbuildable);
            }
            None => trial.check(&footprint)?,
        }
        if !setup.offers(kind) {
            return Err(Refusal::Locked);
        }
        let price = whole - standing.map_or(Gold::ZERO, |wall| wall.spent);
        ledger::pay(setup, purse, price)?;
        if standing.is_none() {
            trial.suppose(&footprint, false);
        }
        Ok((tower, price))
    }
}
