//! What is fixed for the whole of one game.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Tower;
use crate::level::{Catalog, Challenge, Fault, Gold, Grade, Level, Lives, Source, TowerKind, Wave};

/// How a game goes on and ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Won when the level's listed waves are beaten.
    #[default]
    Standard,
    /// Generated waves follow the listed ones until the base falls.
    Endless,
    /// Endless, with free building and a base that cannot fall.
    Sandbox,
}

/// How much health enemies have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn title(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
        }
    }
}

#[derive(Resource, Clone, Debug)]
pub struct Setup {
    pub level: Arc<Level>,
    pub catalog: Arc<Catalog>,
    pub seed: u64,
    pub mode: Mode,
    pub difficulty: Difficulty,
    /// One of the level's own.
    pub challenge: Option<Challenge>,
}

impl Setup {
    /// A standard game on normal difficulty with seed 0.
    pub fn new(level: Level, catalog: Arc<Catalog>) -> Self {
        let (mode, difficulty) = default();
        Self { level: level.into(), catalog, seed: 0, mode, difficulty, challenge: None }
    }

    /// As [`Setup::new`], for a level's text and the built-in catalog.
    pub fn of(source: Source) -> Result<Self, Fault> {
        let catalog = Catalog::built_in();
        Ok(Self::new(Level::parse(source, &catalog)?, catalog))
    }

    /// The same game under one of its level's challenges.
    pub fn with_challenge(self, name: &str) -> Result<Self, Fault> {
        let challenge = self.level.challenge(name)?.clone();
        Ok(Self { challenge: Some(challenge), mode: Mode::Standard, ..self })
    }

    /// Whether a result counts towards stars and bests: not in the sandbox, nor by other rules.
    pub fn is_scored(&self) -> bool {
        self.mode != Mode::Sandbox && self.catalog.is_built_in()
    }

    pub fn is_puzzle(&self) -> bool {
        self.level.walls.is_some()
    }

    /// How many waves there are, or `None` if they never end.
    pub fn wave_count(&self) -> Option<u32> {
        let listed = self.level.waves.len() as u32;
        (self.is_puzzle() || (self.mode == Mode::Standard && listed > 0)).then_some(listed)
    }

    /// The wave that follows `called` others.
    pub fn wave(&self, called: u32) -> Option<Wave> {
        (called < self.wave_count().unwrap_or(u32::MAX))
            .then(|| self.level.wave(called, self.seed, &self.catalog))
    }

    pub fn offers(&self, kind: TowerKind) -> bool {
        if self.is_puzzle() {
            return kind == self.catalog.wall();
        }
        let is_listed = self.level.towers.as_ref().is_none_or(|towers| towers.contains(&kind));
        let is_banned = self.challenge.as_ref().is_some_and(|it| it.without.contains(&kind));
        self.mode == Mode::Sandbox || (is_listed && !is_banned)
    }

    /// The towers that this game lets the player build, in catalog order.
    pub fn towers(&self) -> impl Iterator<Item = TowerKind> {
        self.catalog.tower_kinds().filter(|&kind| self.offers(kind))
    }

    /// What a form costs, if this game has it. A puzzle's purse counts walls, so there it is 1.
    pub fn price(&self, kind: TowerKind, grade: Grade) -> Option<Gold> {
        let top = self.challenge.as_ref().and_then(|challenge| challenge.top_tier);
        let is_allowed = top.is_none_or(|top| grade.tier <= top);
        let listed = self.catalog.tier(kind, grade).filter(|_| is_allowed)?.price;
        Some(match self.mode {
            _ if self.is_puzzle() => Gold(1),
            Mode::Sandbox => Gold::ZERO,
            _ => listed,
        })
    }

    /// What a tower can become next, with the prices: nothing, the next tier, or either branch.
    pub fn upgrades(&self, tower: &Tower) -> impl Iterator<Item = (Grade, Gold)> + use<'_> {
        let (kind, grades) = (tower.kind, self.catalog[tower.kind].upgrades(tower.grade()));
        grades.filter_map(move |grade| Some((grade, self.price(kind, grade)?)))
    }

    pub fn allows_selling(&self) -> bool {
        self.challenge.as_ref().is_none_or(|challenge| challenge.selling)
    }

    /// The most towers that may stand at once, walls included.
    pub fn most_towers(&self) -> Option<u32> {
        self.challenge.as_ref()?.most_towers
    }

    /// How much of a bounty or a reward is paid.
    pub fn income(&self, listed: Gold) -> Gold {
        if self.fixed_gold().is_some() { Gold::ZERO } else { listed }
    }

    fn fixed_gold(&self) -> Option<Gold> {
        self.challenge.as_ref()?.fixed_gold
    }

    pub fn starting_lives(&self) -> Lives {
        self.challenge.as_ref().and_then(|challenge| challenge.lives).unwrap_or(self.level.lives)
    }

    /// What selling pays for a tower that has cost `spent` in all.
    pub fn refund(&self, spent: Gold) -> Gold {
        if self.is_puzzle() { spent } else { spent.scaled(self.catalog.rules.refund) }
    }

    pub(super) fn starting_gold(&self) -> Gold {
        let walls = self.level.walls.map(|walls| Gold(walls.into()));
        walls.or(self.fixed_gold()).unwrap_or(self.level.gold)
    }

    /// The factor on every enemy's health.
    pub fn health_factor(&self) -> f64 {
        match self.difficulty {
            Difficulty::Easy => self.catalog.rules.easy_health,
            Difficulty::Normal => 1.0,
            Difficulty::Hard => self.catalog.rules.hard_health,
        }
    }
}

/// A [`Setup`] as a file keeps it: with the texts of its level and catalog, so that it still opens
/// after either has been edited or moved, and without their folders, so that it can be passed on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredSetup {
    pub level: Source,
    pub catalog: Source,
    pub seed: u64,
    pub mode: Mode,
    pub difficulty: Difficulty,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<String>,
}

impl From<&Setup> for StoredSetup {
    fn from(setup: &Setup) -> Self {
        Self {
            level: setup.level.source.without_folder(),
            catalog: setup.catalog.source.without_folder(),
            seed: setup.seed,
            mode: setup.mode,
            difficulty: setup.difficulty,
            challenge: setup.challenge.as_ref().map(|challenge| challenge.name.clone()),
        }
    }
}

impl TryFrom<StoredSetup> for Setup {
    type Error = Fault;

    fn try_from(stored: StoredSetup) -> Result<Self, Fault> {
        let StoredSetup { level, catalog, seed, mode, difficulty, challenge } = stored;
        let catalog = Arc::new(Catalog::parse(catalog)?);
        let level = Arc::new(Level::parse(level, &catalog)?);
        let challenge = challenge.map(|name| level.challenge(&name).cloned()).transpose()?;
        Ok(Self { level, catalog, seed, mode, difficulty, challenge })
    }
}
