//! A game's score, and what its towers did for their price.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Game, Outcome};
use crate::level::{Branch, Gold, Points, TowerKind};
use crate::nav::Cost;

const PER_CELL_OF_ROUTE: f64 = 10.0;
const PER_GOLD_OF_EARLY_BONUS: u64 = 25;
const PER_GOLD_KEPT: u64 = 2;
const PER_LIFE_KEPT: u64 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// For each beaten wave, by the length of its routes.
    pub maze: Points,
    /// For calling waves while others were on the board.
    pub early: Points,
    /// For the gold that a win kept in hand through its last wave.
    pub thrift: Points,
    /// For the lives that a win leaves.
    pub lives: Points,
}

impl Score {
    pub fn total(self) -> Points {
        self.maze + self.early + self.thrift + self.lives
    }

    /// Scores a beaten wave by the mean of its spawns' routes, which together are `length`.
    pub(super) fn add_wave(&mut self, length: Cost, spawns: usize) {
        self.maze += Points((PER_CELL_OF_ROUTE * length.cells() / spawns as f64) as u64);
    }

    pub(super) fn add_early_call(&mut self, bonus: Gold) {
        self.early += Points(bonus.0.saturating_mul(PER_GOLD_OF_EARLY_BONUS));
    }
}

/// What the standing towers of one kind and branch have cost and dealt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Earnings {
    pub kind: TowerKind,
    pub branch: Option<Branch>,
    pub count: u32,
    pub spent: Gold,
    pub damage: f64,
}

impl Earnings {
    pub fn damage_per_gold(&self) -> f64 {
        self.damage / self.spent.0.max(1) as f64
    }
}

impl Game {
    pub fn score(&self) -> Score {
        let ledger = self.ledger();
        // Selling the maze as the last enemy falls is no thrift.
        let kept = ledger.marks.last().map_or(Gold::ZERO, |mark| mark.gold.min(ledger.gold));
        match ledger.outcome {
            Outcome::Won => Score {
                thrift: Points(kept.0.saturating_mul(PER_GOLD_KEPT)),
                lives: Points(ledger.lives.0.saturating_mul(PER_LIFE_KEPT)),
                ..ledger.earned
            },
            _ => ledger.earned,
        }
    }

    /// The earnings of the armed towers, with the most damage for their gold first.
    pub fn earnings(&self) -> Vec<Earnings> {
        let mut sums = BTreeMap::new();
        for tower in self.towers().filter(|it| it.spec(&self.setup().catalog).weapon.is_some()) {
            let (kind, branch) = (tower.kind, tower.branch);
            let none = Earnings { kind, branch, count: 0, spent: Gold::ZERO, damage: 0.0 };
            let sum = sums.entry((kind, branch)).or_insert(none);
            sum.count += 1;
            sum.spent += tower.spent;
            sum.damage += tower.damage;
        }
        let mut earnings: Vec<Earnings> = sums.into_values().collect();
        earnings.sort_by(|a, b| b.damage_per_gold().total_cmp(&a.damage_per_gold()));
        earnings
    }
}
