//! The player's best on each level.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Kept;
use crate::level::{LevelId, Points};
use crate::nav::Cell;
use crate::sim::{Difficulty, Game, Outcome};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    levels: BTreeMap<LevelId, Best>,
}

impl Kept for Progress {
    const NAME: &str = "progress";
    const VERSION: u32 = 3;
}

impl Progress {
    pub fn best(&self, level: &LevelId) -> Best {
        self.levels.get(level).cloned().unwrap_or_default()
    }

    pub fn merge(&mut self, level: &LevelId, result: Best) {
        self.levels.entry(level.clone()).or_default().merge(result);
    }
}

/// The best results on one level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    stars: BTreeMap<Difficulty, u8>,
    /// The highest score of a win.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    scores: BTreeMap<Difficulty, Points>,
    /// The names of the challenges that have been won.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub challenges: BTreeSet<String>,
    /// The most waves beaten in endless play.
    pub wave: Option<u32>,
    /// The longest route in a puzzle, and the walls that gave it.
    pub length: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<Cell>,
    /// What the solver found for a puzzle whose file gives no par.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<f64>,
}

impl Best {
    const MOST_STARS: u8 = 3;

    /// What a game has achieved so far.
    pub fn of(game: &Game) -> Self {
        let (setup, ledger, mut best) = (game.setup(), game.ledger(), Self::default());
        if !setup.is_scored() {
        } else if setup.is_puzzle() {
            best.walls = game.towers().map(|tower| tower.at).collect();
            best.length = (!best.walls.is_empty()).then(|| game.board().shortest_length().cells());
        } else if let Some(challenge) = &setup.challenge {
            best.challenges
                .extend((ledger.outcome == Outcome::Won).then(|| challenge.name.clone()));
        } else if ledger.outcome == Outcome::Won {
            best.stars.insert(setup.difficulty, ledger.stars(setup));
            best.scores.insert(setup.difficulty, game.score().total());
        } else if setup.wave_count().is_none() {
            best.wave = Some(game.waves().beaten()).filter(|&beaten| beaten > 0);
        }
        best
    }

    pub(super) fn of_solver(par: f64) -> Self {
        Self { par: Some(par), ..Self::default() }
    }

    /// Keeps the better of each.
    pub fn merge(&mut self, other: Best) {
        for (difficulty, stars) in other.stars {
            self.stars.entry(difficulty).and_modify(|it| *it = stars.max(*it)).or_insert(stars);
        }
        for (difficulty, score) in other.scores {
            self.scores.entry(difficulty).and_modify(|it| *it = score.max(*it)).or_insert(score);
        }
        self.challenges.extend(other.challenges);
        self.wave = self.wave.max(other.wave);
        if other.length > self.length || (other.length == self.length && self.walls.is_empty()) {
            (self.length, self.walls) = (other.length, other.walls);
        }
        self.par = self.par.into_iter().chain(other.par).reduce(f64::max);
    }

    /// The most stars on any difficulty.
    pub fn stars(&self) -> u8 {
        self.stars.keys().map(|&difficulty| self.stars_on(difficulty)).max().unwrap_or(0)
    }

    pub fn score_on(&self, difficulty: Difficulty) -> Option<Points> {
        self.scores.get(&difficulty).copied()
    }

    pub fn stars_on(&self, difficulty: Difficulty) -> u8 {
        self.stars.get(&difficulty).map_or(0, |&stars| stars.min(Self::MOST_STARS))
    }
}
