//! The player's best on each level.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Kept;
use crate::level::{BuiltIn, Level, built_in_levels};
use crate::sim::{Difficulty, Game, Mode, Outcome};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    levels: BTreeMap<String, Best>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Best {
    stars: BTreeMap<Difficulty, u8>,
    /// Waves beaten in endless play.
    wave: Option<u32>,
    /// The route's length in a puzzle.
    length: Option<f64>,
}

impl Kept for Progress {
    const NAME: &str = "progress";
    const VERSION: u32 = 1;
}

impl Progress {
    const MOST_STARS: u8 = 3;

    /// Keeps whatever in a game beats the best so far. It may be called at any time, and again.
    pub fn note(&mut self, game: &Game) {
        let (setup, ledger) = (game.setup(), game.ledger());
        if setup.mode == Mode::Sandbox {
            return;
        }
        let level = self.levels.entry(key(&setup.level));
        if setup.is_puzzle() {
            let best = level.or_default();
            best.length = Some(game.shortest_length().cells().max(best.length.unwrap_or_default()));
        } else if ledger.outcome == Outcome::Won {
            let stars = level.or_default().stars.entry(setup.difficulty).or_default();
            *stars = ledger.stars(setup).max(*stars);
        } else if let (None, beaten @ 1..) = (setup.wave_count(), game.snapshot().waves_beaten()) {
            let best = level.or_default();
            best.wave = best.wave.max(Some(beaten));
        }
    }

    /// Keeps the better of its own and another's results on every level.
    pub fn merge(&mut self, other: Progress) {
        for (key, theirs) in other.levels {
            let ours = self.levels.entry(key).or_default();
            for (difficulty, stars) in theirs.stars {
                ours.stars.entry(difficulty).and_modify(|it| *it = stars.max(*it)).or_insert(stars);
            }
            ours.wave = ours.wave.max(theirs.wave);
            ours.length = ours.length.into_iter().chain(theirs.length).reduce(f64::max);
        }
    }

    fn best(&self, level: &Level) -> Option<&Best> {
        self.levels.get(&key(level))
    }

    /// The most stars on any difficulty.
    pub fn stars(&self, level: &Level) -> u8 {
        let stars = self.best(level).and_then(|best| best.stars.values().copied().max());
        stars.unwrap_or(0).min(Self::MOST_STARS)
    }

    pub fn stars_on(&self, level: &Level, difficulty: Difficulty) -> u8 {
        let stars = self.best(level).and_then(|best| best.stars.get(&difficulty).copied());
        stars.unwrap_or(0).min(Self::MOST_STARS)
    }

    /// The most waves beaten in endless play.
    pub fn best_wave(&self, level: &Level) -> Option<u32> {
        self.best(level)?.wave
    }

    /// The longest route in a puzzle.
    pub fn best_length(&self, level: &Level) -> Option<f64> {
        self.best(level)?.length
    }
}

/// A built-in level keeps its stars when a release rebalances it. Any other keeps them when it is
/// moved or renamed, and starts afresh when its play is changed.
fn key(level: &Level) -> String {
    static BUILT_IN: LazyLock<Vec<BuiltIn>> = LazyLock::new(built_in_levels);
    match BUILT_IN.iter().find(|it| it.source.text == level.source.text) {
        Some(built_in) => built_in.id.to_owned(),
        None => format!("{:016x}", level.digest()),
    }
}
