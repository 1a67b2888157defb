//! The whole of a game at one tick, and the way back from that to a running game.

mod soundness;

use std::fmt;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::board;
use super::enemies::{EnemyIndex, Spawner, WeakerChills};
use super::ledger::Dice;
use super::rebuild::rebuild;
use super::towers::{self, History, Sales, TowerId, Towers};
use super::waves::Waves;
use super::{EnemyId, EnemyView, Game, Ledger, Projectile, Rubble, Setup, Tower, audit, schedule};
use crate::level::{Map, Role, Ticks};
use crate::nav::Cell;

/// All that changes in a game. With its [`Setup`] it decides the game's future. Saves and
/// recordings hold it, so its serialized form is part of their formats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub ledger: Ledger,
    waves: Waves,
    dice: Dice,
    last_enemy: EnemyId,
    #[serde(default)]
    last_tower: TowerId,
    /// The open gates and cleared boulders, by their place among the level's obstacles.
    out_of_the_way: Vec<usize>,
    towers: Vec<Tower>,
    enemies: Vec<EnemyView>,
    projectiles: Vec<Projectile>,
    history: History,
    #[serde(default)]
    sales: Sales,
    #[serde(default)]
    weaker_chills: WeakerChills,
    #[serde(default)]
    rubble: Rubble,
}

impl Snapshot {
    /// The latest tick that a stored game may have.
    pub const LAST_TICK: Ticks = Ticks(soundness::MOST);

    /// A game before anything has happened.
    pub fn opening(setup: &Setup) -> Self {
        let starts_open = |role: &Role| matches!(role, Role::Gate { closed } if !closed[0]);
        let obstacles = &setup.level.obstacles;
        Self {
            ledger: Ledger::opening(setup),
            waves: default(),
            dice: Dice(Xoshiro256PlusPlus::seed_from_u64(setup.seed)),
            last_enemy: default(),
            last_tower: default(),
            out_of_the_way: (0..obstacles.len())
                .filter(|&index| starts_open(&obstacles[index].role))
                .collect(),
            towers: default(),
            enemies: default(),
            projectiles: default(),
            history: default(),
            sales: default(),
            weaker_chills: default(),
            rubble: default(),
        }
    }

    pub fn waves_called(&self) -> u32 {
        self.waves.called
    }

    /// The same moment, with a wave that was about to call itself left for the player to call.
    pub fn with_wave_held(mut self) -> Self {
        self.waves.due = false;
        self
    }

    /// Gives towers and their shots the id of their cell, for a snapshot that was stored without ids.
    pub fn number_towers_by_cell(&mut self) {
        let side = Map::MAX_SIDE as u64;
        let id = |at: Cell| TowerId(1 + (at.y as u64 % side) * side + at.x as u64 % side);
        self.last_tower = TowerId(side * side);
        self.towers.iter_mut().for_each(|tower| tower.id = id(tower.at));
        self.projectiles.iter_mut().for_each(|shot| shot.tower = id(shot.from));
        self.history.change(|step| {
            step.before
                .iter_mut()
                .flat_map(|it| &mut it.1)
                .for_each(|tower| tower.id = id(tower.at));
        });
    }

    pub fn tower_count(&self) -> usize {
        self.towers.len()
    }

    /// How many things it lists, as a measure of its memory.
    pub fn weight(&self) -> usize {
        let on_the_board = self.towers.len() + self.enemies.len() + self.projectiles.len();
        let groups: usize = self.waves.marching.iter().map(|wave| wave.columns.len()).sum();
        let edits: usize = self.history.iter().map(|it| it.before.len() + it.waiting.len()).sum();
        on_the_board + groups + edits + self.ledger.marks.len()
    }
}

/// A digest of everything that decides a game's future. It is written as sixteen hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(u64);

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Hash)
    }
}

impl Game {
    pub fn snapshot(&self) -> Snapshot {
        let (mut enemies, mut projectiles) = (self.enemies(), self.projectiles());
        enemies.iter_mut().for_each(|enemy| enemy.before = default());
        enemies.sort_unstable_by_key(|view| view.enemy.id);
        projectiles.sort_unstable_by_key(Projectile::key);
        let moved = self.board().fixtures().iter().filter(|fixture| !fixture.blocking);
        Snapshot {
            ledger: self.ledger().clone(),
            waves: self.world.resource::<Waves>().clone(),
            dice: self.world.resource::<Dice>().clone(),
            last_enemy: self.world.resource::<EnemyIndex>().last_id,
            last_tower: self.world.resource::<Towers>().last_id,
            out_of_the_way: moved.map(|fixture| fixture.index).collect(),
            towers: self.towers().collect(),
            enemies,
            projectiles,
            history: self.world.resource::<History>().clone(),
            sales: *self.world.resource(),
            weaker_chills: self.world.resource::<WeakerChills>().clone(),
            rubble: self.board().rubble().clone(),
        }
    }

    /// Resumes a game exactly, or says what in the snapshot could not have come from play.
    pub fn restore(setup: Setup, snapshot: &Snapshot) -> Result<Self, String> {
        audit::check_limits(&setup.level).map_err(|fault| fault.cause.clone())?;
        soundness::check_values(snapshot, &setup)?;
        let mut game = Game::from_world(lay_out(setup, snapshot));
        if let Some(fault) = audit::faults(&game).first() {
            return Err(fault.cause.clone());
        }
        soundness::check_strides(snapshot, &game)?;
        let enemies = snapshot.enemies.clone();
        let place = move |mut spawner: Spawner| enemies.iter().for_each(|it| spawner.place(it));
        game.world.run_system_once(place).expect("the board was just laid out");
        Ok(game)
    }

    /// Becomes the game of another snapshot of the same setup, or stays as it is and says why not.
    pub fn revert(&mut self, snapshot: &Snapshot) -> Result<(), String> {
        self.replace_with(Self::restore(self.setup().clone(), snapshot)?);
        Ok(())
    }

    pub fn hash(&self) -> Hash {
        let Setup { seed, mode, difficulty, challenge, .. } = self.setup();
        let all = (self.digests, seed, mode, difficulty, challenge, self.snapshot());
        Hash(xxh3_64(&serde_json::to_vec(&all).expect("a snapshot has only plain values")))
    }

    /// A one-byte digest of the purse, the lives and the enemies, cheap enough for every tick.
    pub fn pulse(&self) -> u8 {
        let digest = |words: [u64; 3]| xxh3_64(words.map(u64::to_le_bytes).as_flattened());
        let ledger = self.ledger();
        let enemies = self.enemies().into_iter().map(|it| {
            digest([it.enemy.id.0, it.health.now.to_bits(), it.stride.travelled.to_bits().into()])
        });
        enemies.fold(digest([ledger.gold.0, ledger.lives.0, ledger.kills]), u64::wrapping_add) as u8
    }
}

/// Builds a world with all of a snapshot but its enemies, and samples the whole grid.
pub(super) fn lay_out(setup: Setup, snapshot: &Snapshot) -> World {
    let level = setup.level.clone();
    let mut world = schedule::empty_world(setup);
    world.insert_resource(snapshot.ledger.clone());
    world.insert_resource(snapshot.waves.clone());
    world.insert_resource(snapshot.dice.clone());
    world.insert_resource(snapshot.history.clone());
    world.insert_resource(snapshot.sales);
    world.insert_resource(snapshot.rubble.clone());
    world.insert_resource(snapshot.weaker_chills.clone());
    world.resource_mut::<EnemyIndex>().last_id = snapshot.last_enemy;
    world.resource_mut::<Towers>().last_id = snapshot.last_tower;
    world.spawn_batch(snapshot.projectiles.clone());

    board::spawn_fixtures(&mut world, &snapshot.out_of_the_way);
    board::spawn_terrain(&mut world, &level);
    snapshot.towers.iter().for_each(|&tower| towers::put(&mut world, tower));
    rebuild(&mut world);
    let board = world.run_system_once(board::sample_board).expect("Rapier has just synced");
    world.insert_resource(board);
    // The towers get their stats, now that there are routes.
    rebuild(&mut world);
    world
}
