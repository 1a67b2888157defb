//! Questions about what is on a game's board: its towers, its enemies and their shots.

use super::enemies::{EnemyIndex, EnemyParts, Ways, air_lane};
use super::towers::{self, History, Towers};
use super::{EnemyId, EnemyView, Gait, Game, Projectile, Stats, Tower, WaitingBuild};
use crate::nav::{Cell, Hop, Leg};

impl Game {
    /// The towers, in reading order.
    pub fn towers(&self) -> impl Iterator<Item = Tower> {
        let entities = self.world.resource::<Towers>().entities();
        entities.filter_map(|entity| self.world.get::<Tower>(entity).copied())
    }

    /// The tower whose footprint has a cell.
    pub fn tower_at(&self, cell: Cell) -> Option<Tower> {
        towers::tower_at(&self.world, cell)
    }

    pub fn stats_at(&self, cell: Cell) -> Option<Stats> {
        self.world.get(self.world.resource::<Towers>().at(cell)?).copied()
    }

    /// The builds that wait for an enemy to pass, oldest first.
    pub fn waiting_builds(&self) -> Vec<WaitingBuild> {
        self.world.resource::<History>().waiting()
    }

    pub fn can_undo(&self) -> bool {
        !self.world.resource::<History>().is_empty()
    }

    /// The shots in flight, in no fixed order.
    pub fn projectiles(&self) -> Vec<Projectile> {
        let Some(mut shots) = self.world.try_query::<&Projectile>() else { return Vec::new() };
        shots.iter(&self.world).copied().collect()
    }

    /// The living enemies, in no fixed order.
    pub fn enemies(&self) -> Vec<EnemyView> {
        let Some(mut enemies) = self.world.try_query::<EnemyParts>() else { return Vec::new() };
        enemies.iter(&self.world).map(|parts| parts.view()).collect()
    }

    pub fn enemy(&self, id: EnemyId) -> Option<EnemyView> {
        let entity = self.world.entity(self.world.resource::<EnemyIndex>().entity(id)?);
        Some(entity.get_components::<EnemyParts>().ok()?.view())
    }

    pub(super) fn ways(&self) -> Ways<'_> {
        Ways { board: self.world.resource(), towers: self.world.resource() }
    }

    /// The cells that an enemy will pass, from the one that it is making for.
    pub fn path_of(&self, enemy: &EnemyView) -> Option<Vec<Cell>> {
        let (Ways { board, towers }, leg, next) =
            (self.ways(), enemy.stride.leg, enemy.stride.next);
        let route = if enemy.stride.gait == Gait::Fly {
            return Some(air_lane(board.maze().course(), leg, enemy.stride.from).collect());
        } else if enemy.shortcut().is_some() {
            board.vaults(towers).route_from(board.maze(), leg, next)?.0
        } else {
            self.with_scratch(|scratch| scratch.mazes.live.route_from(leg, next))?
        };
        Some(route.cells)
    }

    /// How far an enemy still has to go, in cells.
    pub fn remaining(&self, enemy: &EnemyView) -> f64 {
        self.ways().remaining(&enemy.stride, enemy.shortcut().is_some())
    }

    /// The hops that vaulters would take, from each spawn and from where those on the board are.
    pub fn hops(&self) -> Vec<Hop> {
        let Ways { board, towers } = self.ways();
        let spawns = board.maze().course().spawns.iter().map(|&spawn| (Leg(0), spawn));
        let walking = self.enemies().into_iter().filter(|enemy| enemy.can_vault);
        let mut starts: Vec<_> =
            spawns.chain(walking.map(|it| (it.stride.leg, it.stride.next))).collect();
        starts.sort_unstable();
        starts.dedup();
        let hop = |(leg, cell)| board.vaults(towers).route_from(board.maze(), leg, cell)?.1;
        let mut hops: Vec<Hop> = starts.into_iter().filter_map(hop).map(|(_, hop)| hop).collect();
        hops.sort_unstable_by_key(|hop| (hop.over, hop.from));
        hops.dedup_by_key(|hop| (hop.over, hop.from));
        hops
    }
}
