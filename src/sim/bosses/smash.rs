//! A breaker takes the way that a vaulter would, and smashes the tower that a vaulter would hop.
//! Its collider goes, and the rebuild reroutes everyone through the gap.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::nav::{Cell, Move};
use crate::sim::board::Board;
use crate::sim::enemies::{Shortcut, leg_at};
use crate::sim::rebuild::rebuild;
use crate::sim::schedule::{Phase, Tick};
use crate::sim::towers::{self, History, Towers};
use crate::sim::{Announcement, Enemy, Ledger, Setup, Stride, Way};

/// It strikes when this little of the stride before the tower is left, in cells.
const SWING: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rubble>().add_systems(
        Tick,
        smash.run_if(any_with_component::<Shortcut>).after(Phase::March).before(Phase::Enter),
    );
}

/// The cells of smashed towers, each with the wave that must be beaten before it can be built on.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, Deref)]
pub struct Rubble(Vec<(Cell, u32)>);

impl Rubble {
    pub fn covers(&self, cell: Cell) -> bool {
        self.iter().any(|&(at, _)| at == cell)
    }

    pub(in crate::sim) fn clear(&mut self, beaten: u32) {
        self.0.retain(|&(_, wave)| wave != beaten);
    }
}

fn smash(
    world: &mut World,
    enemies: &mut QueryState<(Entity, &Enemy, &Stride, &Shortcut)>,
    strides: &mut QueryState<&mut Stride>,
) {
    let ready = enemies.iter(world).filter_map(|(entity, &enemy, &stride, &shortcut)| {
        let Shortcut::Smash(left) = shortcut else { return None };
        (stride.length() - stride.travelled <= SWING).then_some((entity, enemy, stride, left))
    });
    let mut ready: Vec<_> = ready.collect();
    ready.sort_unstable_by_key(|(_, enemy, ..)| enemy.id);
    for (entity, enemy, stride, left) in ready {
        let Some(cell) = in_the_way(world.resource(), world.resource(), &stride) else { continue };
        let mut breaker = world.entity_mut(entity);
        breaker.insert(Enemy { way: Way::Breach, ..enemy }).remove::<Shortcut>();
        if let Some(shortcut) = Shortcut::new(false, left - 1) {
            breaker.insert(shortcut);
        }
        knock_down(world, cell, enemy.wave);
        strides.iter_mut(world).for_each(|mut stride| stride.diverted = true);
    }
}

/// The cell of the tower that a breaker would pass through at the end of its stride.
fn in_the_way(board: &Board, towers: &Towers, stride: &Stride) -> Option<Cell> {
    let leg = leg_at(board.maze(), stride.leg, stride.next)?;
    match board.vaults(towers).next_move(board.maze(), leg, stride.next)? {
        Move::Hop(hop) => Some(hop.over),
        Move::Walk(_) => None,
    }
}

/// The player gets what a sale would have paid.
fn knock_down(world: &mut World, cell: Cell, wave: u32) {
    let Some(tower) = towers::tower_at(world, cell) else { return };
    let setup = world.resource::<Setup>();
    let (refund, footprint) = (setup.refund(tower.spent), tower.footprint(setup));
    world.resource_mut::<Ledger>().gold += refund;
    world.resource_mut::<Rubble>().0.extend(footprint.iter().map(|&cell| (cell, wave)));
    world.resource_mut::<History>().forget();
    towers::remove(world, cell);
    rebuild(world);
    world.write_message(Announcement::Smashed { at: tower.at, refund });
}
