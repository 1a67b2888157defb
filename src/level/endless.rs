//! The waves that follow a level's own, without end.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Catalog, EnemyKind, Group, Level, Wave};

/// Waves up to this number are walkers only, far enough apart to build between.
const OPENING_WAVES: u32 = 2;
const BOSS_EVERY: u32 = 10;
/// Waves grow longer, denser and more mixed up to this number, and after it only tougher.
const FULL_GROWN: u32 = 30;
/// Far beyond any defence, and far below what would overflow when multiplied further.
const MAX_HEALTH: f64 = 1e18;

impl Level {
    /// The wave at `index`, from 0: the listed one, or past the list one made from `seed`.
    pub fn wave(&self, index: u32, seed: u64, catalog: &Catalog) -> Wave {
        if let Some(listed) = self.waves.get(index as usize) {
            return listed.clone();
        }
        let steps = f64::from(index) - self.waves.len().saturating_sub(1) as f64;
        let growth = libm::pow(catalog.rules.health_growth, steps);
        let health = self.waves.last().map_or(1.0, mean_health) * growth;
        generated(index.saturating_add(1), health.min(MAX_HEALTH), seed, catalog)
    }
}

fn mean_health(wave: &Wave) -> f64 {
    let total: f64 = wave.groups.iter().map(|group| group.health * f64::from(group.count)).sum();
    total / wave.enemy_count().max(1) as f64
}

fn generated(number: u32, health: f64, seed: u64, catalog: &Catalog) -> Wave {
    // A generator to each wave, so that any can be previewed without making those before it.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(super::digest(&(seed, number)));
    let kinds = cast(number, catalog, &mut rng);

    let age = f64::from(number.min(FULL_GROWN));
    let walkers_worth = (5.0 + age) / kinds.len() as f64;
    let seconds = 12.0 + age / 3.0;
    let group = |(place, enemy): (usize, EnemyKind)| {
        let count = (walkers_worth * catalog[enemy].pack).round().max(1.0);
        Group { enemy, count: count as u32, gap: seconds / count, delay: place as f64, health }
    };
    let mut groups: Vec<_> = kinds.into_iter().enumerate().map(group).collect();

    let is_due = |&kind: &EnemyKind| catalog[kind].is_boss() && catalog[kind].first_wave <= number;
    let bosses: Vec<_> = catalog.enemy_kinds().filter(is_due).collect();
    if number.is_multiple_of(BOSS_EVERY) && !bosses.is_empty() {
        let enemy = bosses[(number / BOSS_EVERY - 1) as usize % bosses.len()];
        let count = 1 + number.min(FULL_GROWN) / FULL_GROWN;
        groups.push(Group { enemy, count, gap: seconds / 2.0, delay: seconds / 2.0, health });
    }
    Wave { groups }
}

/// The kinds of a wave's groups: one that is new in this wave, if any is, then others met before.
fn cast(number: u32, catalog: &Catalog, rng: &mut Xoshiro256PlusPlus) -> Vec<EnemyKind> {
    let mut met: Vec<_> = catalog
        .enemy_kinds()
        .filter(|&kind| !catalog[kind].is_boss() && catalog[kind].first_wave <= number)
        .collect();
    if number <= OPENING_WAVES || met.is_empty() {
        return vec![catalog.walker()];
    }
    met.shuffle(rng);
    met.sort_by_key(|&kind| catalog[kind].first_wave != number);
    let mixes: &[usize] = if number < FULL_GROWN / 2 { &[2] } else { &[2, 3, 3] };
    met.truncate(mixes.choose(rng).copied().unwrap_or(1));
    met
}
