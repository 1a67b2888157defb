//! Moving a wall: a sale and a build, of which both happen or neither.

use bevy::prelude::*;

use super::building::raise;
use super::changing::{sell_one, standing};
use super::history::{History, UndoStep};
use super::{Site, Towers, tower_at};
use crate::nav::Cell;
use crate::sim::board::Board;
use crate::sim::rebuild::rebuild;
use crate::sim::{Announcement, Refusal, Reply};

pub fn move_wall(world: &mut World, from: Cell, to: Cell) -> Result<Reply, Refusal> {
    let wall = standing(world, from)?;
    world.resource_scope(|world, mut board: Mut<Board>| {
        let (standing, tower_at) =
            (world.resource::<Towers>().count(), |cell| tower_at(world, cell));
        let site =
            Site::new(world.resource(), world.resource(), world.resource(), standing, &tower_at);
        site.plan_move(&mut board.trial(), from, to)
    })?;
    let mut sale = UndoStep::default();
    let refund = sell_one(world, wall, &mut sale)?;
    rebuild(world);
    let (UndoStep { before, paid, last_id, .. }, reply) = raise(world, wall.kind, &[to]);
    world.write_message(Announcement::Moved { from, price: paid - refund });
    sale.before.extend(before);
    world.resource_mut::<History>().push(UndoStep { paid, last_id, ..sale });
    Ok(reply)
}
