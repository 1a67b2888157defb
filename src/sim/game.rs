//! One game, as everything outside the simulation holds it.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::board::{self, Board, Fixture, Fixtures, Layout, Node};
use super::enemies::{EnemyParts, Roll, Ways, air_lane};
use super::schedule::Tick;
use super::towers::{self, History, Towers};
use super::waves::Waves;
use super::{
    Announcement, Command, EnemyId, EnemyView, Gait, Ledger, Outcome, Projectile, Refusal, Reply,
    Setup, Snapshot, Tower, WaitingBuild, audit, command, snapshot,
};
use crate::level::{Fault, Gold, Ticks, Wave};
use crate::nav::{Cell, Cost, Grid, Hop, Leg, Maze, Route, Survey};

/// A running game. It owns a whole ECS world, so any number can run side by side, and dropping one
/// leaves nothing behind.
pub struct Game {
    pub(super) world: World,
    /// The survey of the grid as it stands, as far as it has got.
    pub(super) survey: Option<Survey>,
    /// The digests of the level and the catalog, which the hash covers.
    pub(super) digests: [u64; 2],
    revision: u64,
    listening: bool,
}

impl Game {
    /// Starts a game, or says what is wrong with the level once its colliders are sampled.
    pub fn new(setup: Setup) -> Result<Self, Fault> {
        audit::check_limits(&setup.level)?;
        let opening = Snapshot::opening(&setup);
        let game = Self::from_world(snapshot::lay_out(setup, &opening));
        audit::faults(&game).into_iter().next().map_or(Ok(game), Err)
    }

    pub(super) fn from_world(world: World) -> Self {
        let setup = world.resource::<Setup>();
        let digests = [setup.level.digest(), setup.catalog.digest()];
        Self { world, survey: None, digests, revision: 0, listening: false }
    }

    /// The one way to change the game, besides letting time pass.
    pub fn apply(&mut self, command: &Command) -> Result<Reply, Refusal> {
        let reply = command::apply(&mut self.world, command)?;
        self.note_change();
        self.drop_unheard();
        Ok(reply)
    }

    /// Lets time pass. It stops early if the game ends.
    pub fn advance(&mut self, ticks: Ticks) {
        let end = self.ledger().tick + ticks;
        while self.ledger().tick < end && self.ledger().outcome == Outcome::Playing {
            if self.is_idle() {
                self.world.resource_mut::<Ledger>().tick = end;
                break;
            }
            let before = self.landmarks();
            self.world.run_schedule(Tick);
            self.world.clear_trackers();
            if before != self.landmarks() {
                self.note_change();
            }
            self.drop_unheard();
        }
    }

    /// What a tick can change that otherwise only a command does.
    fn landmarks(&self) -> impl PartialEq + use<> {
        let gates: Vec<bool> = self.fixtures().iter().map(|fixture| fixture.blocking).collect();
        (gates, self.waiting_builds().len(), self.waves_called())
    }

    /// Whether a tick would change nothing but the clock.
    pub fn is_idle(&self) -> bool {
        self.is_calm()
            && !self.is_wave_due()
            && board::gates_are_set(self.world.resource(), self.world.resource())
            && self.projectiles().is_empty()
    }

    /// Keeps announcements from now on, until [`Game::announcements`] takes them.
    pub fn listen(&mut self) {
        self.listening = true;
    }

    pub fn announcements(&mut self) -> Vec<Announcement> {
        self.world.resource_mut::<Messages<Announcement>>().drain().collect()
    }

    pub(super) fn note_change(&mut self) {
        self.revision += 1;
        self.survey = None;
    }

    fn drop_unheard(&mut self) {
        if !self.listening {
            self.world.resource_mut::<Messages<Announcement>>().clear();
        }
    }

    /// Goes up with every accepted command, every jump in time, and whatever a tick builds or calls.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn setup(&self) -> &Setup {
        self.world.resource()
    }

    pub fn ledger(&self) -> &Ledger {
        self.world.resource()
    }

    pub fn layout(&self) -> Layout {
        Layout(self.setup().level.map.size())
    }

    pub(super) fn board(&self) -> &Board {
        self.world.resource()
    }

    pub(super) fn ways(&self) -> Ways<'_> {
        Ways { board: self.board(), towers: self.world.resource() }
    }

    /// The grid as it stands, with the course and its distance fields.
    pub fn maze(&self) -> &Maze {
        self.board().maze()
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        let (layout, grid) = (self.layout(), self.maze().grid());
        let node =
            move |cell| Node { cell, position: layout.node(cell), walkable: grid.is_free(cell) };
        layout.0.cells().map(node)
    }

    /// Samples every node afresh. It must equal the grid of [`Game::maze`], which is only ever
    /// sampled where something changed.
    pub fn sample_whole_grid(&mut self) -> Grid {
        self.world.run_system_once(board::sample_all).expect("a game has its colliders").0
    }

    /// Each spawn's route.
    pub fn routes(&mut self) -> Vec<Route> {
        self.world.resource_mut::<Board>().routes()
    }

    /// The length of each spawn's route.
    pub fn lengths(&self) -> Vec<Cost> {
        self.maze().lengths().into_iter().flatten().collect()
    }

    /// The shortest of the spawns' routes, which is what a puzzle scores.
    pub fn shortest_length(&self) -> Cost {
        self.lengths().into_iter().min().unwrap_or_default()
    }

    /// Each spawn's way by air, from corner to corner.
    pub fn air_lanes(&self) -> Vec<Vec<Cell>> {
        let course = self.maze().course();
        let lane = |&spawn| std::iter::once(spawn).chain(air_lane(course, Leg(0), spawn)).collect();
        course.spawns.iter().map(lane).collect()
    }

    /// The hops that vaulters would take, from each spawn and from where those on the board are.
    pub fn hops(&self) -> Vec<Hop> {
        let (maze, ways) = (self.maze(), self.ways());
        let vaults = self.board().vaults(ways.towers);
        let spawns = maze.course().spawns.iter().map(|&spawn| (Leg(0), spawn));
        let walking = self.enemies().into_iter().filter(|enemy| enemy.can_vault);
        let mut starts: Vec<_> =
            spawns.chain(walking.map(|enemy| (enemy.stride.leg, enemy.stride.next))).collect();
        starts.sort_unstable();
        starts.dedup();
        let hop = |(leg, cell)| vaults.route_from(maze, leg, cell)?.1;
        let mut hops: Vec<Hop> = starts.into_iter().filter_map(hop).collect();
        hops.sort_unstable_by_key(|hop| (hop.over, hop.from));
        hops.dedup_by_key(|hop| (hop.over, hop.from));
        hops
    }

    /// The cells that an enemy will pass, from the one that it is making for.
    pub fn path_of(&mut self, enemy: &EnemyView) -> Option<Vec<Cell>> {
        let (leg, next) = (enemy.stride.leg, enemy.stride.next);
        let route = if enemy.stride.gait == Gait::Fly {
            return Some(air_lane(self.maze().course(), leg, enemy.stride.from).collect());
        } else if enemy.can_vault {
            self.board().vaults(self.world.resource()).route_from(self.maze(), leg, next)?.0
        } else {
            self.world.resource_mut::<Board>().route_from(leg, next)?
        };
        Some(route.cells)
    }

    /// How far an enemy still has to go, in cells.
    pub fn remaining(&self, enemy: &EnemyView) -> f64 {
        self.ways().remaining(&enemy.stride, enemy.can_vault)
    }

    /// The towers, in reading order.
    pub fn towers(&self) -> impl Iterator<Item = Tower> {
        let entities = self.world.resource::<Towers>().entities();
        entities.filter_map(|entity| self.world.get::<Tower>(entity).copied())
    }

    pub fn tower_at(&self, cell: Cell) -> Option<Tower> {
        towers::tower_at(&self.world, cell)
    }

    /// The builds that wait for an enemy to pass, oldest first.
    pub fn waiting_builds(&self) -> Vec<WaitingBuild> {
        self.world.resource::<History>().waiting()
    }

    /// The living enemies, in no fixed order.
    pub fn enemies(&self) -> Vec<EnemyView> {
        let Some(mut enemies) = self.world.try_query::<EnemyParts>() else { return Vec::new() };
        enemies.iter(&self.world).map(|parts| parts.view()).collect()
    }

    pub fn enemy(&self, id: EnemyId) -> Option<EnemyView> {
        let entity = self.world.entity(self.world.resource::<Roll>().entity(id)?);
        Some(entity.get_components::<EnemyParts>().ok()?.view())
    }

    /// The shots in flight, in no fixed order.
    pub fn projectiles(&self) -> Vec<Projectile> {
        let Some(mut shots) = self.world.try_query::<&Projectile>() else { return Vec::new() };
        shots.iter(&self.world).copied().collect()
    }

    /// The level's boulders and gates.
    pub fn fixtures(&self) -> &[Fixture] {
        self.world.resource::<Fixtures>()
    }

    pub fn waves_called(&self) -> u32 {
        self.world.resource::<Waves>().called
    }

    /// Whether no wave is marching.
    pub fn is_calm(&self) -> bool {
        self.world.resource::<Waves>().is_calm()
    }

    /// The waves that are over, not counting one that brought the base down.
    pub fn waves_beaten(&self) -> u32 {
        let (waves, lost) =
            (self.world.resource::<Waves>(), self.ledger().outcome == Outcome::Lost);
        waves.called.saturating_sub(waves.marching.len().max(lost.into()) as u32)
    }

    /// Whether beating a wave calls the next.
    pub fn is_auto(&self) -> bool {
        self.world.resource::<Waves>().auto
    }

    /// Whether the next tick calls a wave by itself.
    pub fn is_wave_due(&self) -> bool {
        self.world.resource::<Waves>().due
    }

    pub fn next_wave(&self) -> Option<Wave> {
        self.setup().wave(self.waves_called())
    }

    /// What calling the next wave now would pay.
    pub fn early_bonus(&self) -> Gold {
        self.world.resource::<Waves>().early_bonus(self.world.resource(), self.setup())
    }

    pub fn can_undo(&self) -> bool {
        !self.world.resource::<History>().is_empty()
    }
}
