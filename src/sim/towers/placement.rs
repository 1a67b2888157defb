//! Decides where towers may go. Building, previewing and undoing all ask here.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::tower_at;
use crate::level::{Gold, Terrain, Tier, TowerKind};
use crate::nav::Cell;
use crate::sim::board::{Board, Trial};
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

/// Tries towers on a board that is put back afterwards.
pub struct Planner<'a> {
    pub world: &'a World,
    pub trial: Trial<'a>,
}

impl Planner<'_> {
    pub fn with<T>(world: &mut World, plan: impl FnOnce(&mut Planner) -> T) -> T {
        world.resource_scope(|world, mut board: Mut<Board>| {
            // A trial leaves nothing changed, so it must not count as a change.
            plan(&mut Planner { world, trial: board.bypass_change_detection().trial() })
        })
    }

    /// Tries each cell in order, supposing the accepted ones built.
    pub fn plan(&mut self, kind: TowerKind, cells: &[Cell]) -> Plan {
        let (mut plan, mut taken, mut pocket_cells) = (Plan::default(), HashSet::new(), 0);
        for &cell in cells {
            let purse = self.world.resource::<Ledger>().gold - plan.price;
            let verdict = match taken.contains(&cell) {
                true => Err(Refusal::Occupied),
                false => self.try_cell(kind, cell, purse),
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
        &mut self,
        kind: TowerKind,
        cell: Cell,
        purse: Gold,
    ) -> Result<(Tower, Gold), Refusal> {
        let setup = self.world.resource::<Setup>();
        if self.world.resource::<Ledger>().outcome != Outcome::Playing {
            return Err(Refusal::GameOver);
        }
        let terrain = setup.level.map.get(cell).ok_or(Refusal::OffBoard)?;
        let (standing, wall) = (tower_at(self.world, cell), setup.catalog.wall());
        match standing {
            Some(standing) if standing.kind != wall || kind == wall => {
                return Err(Refusal::Occupied);
            }
            Some(_) => {}
            None if terrain != Terrain::Grass => return Err(Refusal::Unbuildable),
            None => self.trial.check(cell)?,
        }
        let whole = setup.price(kind, Tier::FIRST).filter(|_| setup.offers(kind));
        let whole = whole.ok_or(Refusal::Locked)?;
        let price = whole - standing.map_or(Gold::ZERO, |wall| wall.spent);
        ledger::pay(setup, purse, price)?;
        if standing.is_none() {
            self.trial.suppose(cell, false);
        }
        Ok((Tower::new(cell, kind, whole), price))
    }
}
