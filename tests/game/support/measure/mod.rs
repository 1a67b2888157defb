//! The measurements behind the balance table, which its benchmark and its tests share.

mod contest;
mod duel;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, thread};

pub use contest::Contest;
pub use duel::duels;
use switchback::bots::{Bot, play};
use switchback::level::{Catalog, Fault, Gold, Level, LevelKind, TowerKind, Wave, built_in_levels};
use switchback::sim::{Game, Outcome, Setup};

/// The campaign's levels in order, on normal difficulty.
pub fn campaign() -> Result<Vec<Setup>, Fault> {
    let levels = built_in_levels().into_iter().filter(|level| level.kind == LevelKind::Campaign);
    levels.map(|level| Setup::of(level.source)).collect()
}

/// The game as a bot leaves it.
pub fn played(setup: Setup, bot: Bot, wave_limit: Option<u32>) -> Result<Game, Fault> {
    let mut game = Game::new(setup)?;
    play(&mut game, bot, wave_limit);
    Ok(game)
}

/// The same game with every enemy's health multiplied, and their bounties as they were.
pub fn toughened(setup: &Setup, factor: f64) -> Setup {
    let mut catalog = Catalog::clone(&setup.catalog);
    catalog.enemies.iter_mut().for_each(|enemy| enemy.health *= factor);
    Setup { catalog: catalog.into(), ..setup.clone() }
}

/// The same game with only walls and one kind of tower on offer.
pub fn with_only(setup: &Setup, kind: TowerKind) -> Setup {
    let towers = Some(vec![setup.catalog.wall(), kind]);
    Setup { level: Level { towers, ..Level::clone(&setup.level) }.into(), ..setup.clone() }
}

/// The kinds of tower that are not the wall.
pub fn armoury(catalog: &Catalog) -> impl Iterator<Item = TowerKind> {
    catalog.tower_kinds().filter(|&kind| kind != catalog.wall())
}

/// Bisects between two factors, on a logarithmic scale.
pub fn highest_won(
    mut won: f64,
    mut lost: f64,
    mut game_at: impl FnMut(f64) -> Result<Game, Fault>,
) -> Result<f64, Fault> {
    while lost > 1.05 * won {
        let factor = (won * lost).sqrt();
        match game_at(factor)?.ledger().outcome {
            Outcome::Won => won = factor,
            _ => lost = factor,
        }
    }
    Ok(won)
}

/// For each armed tower, the gold that went into it and the damage that it dealt over some games.
pub fn takings<'a>(games: impl IntoIterator<Item = &'a Game>) -> BTreeMap<TowerKind, (Gold, f64)> {
    let mut sums: BTreeMap<TowerKind, (Gold, f64)> = BTreeMap::new();
    for earnings in games.into_iter().flat_map(Game::earnings) {
        let (spent, damage) = sums.entry(earnings.kind).or_default();
        *spent += earnings.spent;
        *damage += earnings.damage;
    }
    sums
}

/// Each tower's damage for its gold, as a multiple of the median tower's.
pub fn beside_the_median(takings: &BTreeMap<TowerKind, (Gold, f64)>) -> Vec<f64> {
    let ratios: Vec<f64> =
        takings.values().map(|(spent, damage)| damage / spent.0 as f64).collect();
    let mut sorted = ratios.clone();
    sorted.sort_by(f64::total_cmp);
    let median = sorted[sorted.len() / 2].midpoint(sorted[(sorted.len() - 1) / 2]);
    ratios.into_iter().map(|ratio| ratio / median).collect()
}

/// The most times that any wave has the health of the strongest before it, bosses aside.
pub fn steepest_rise(setup: &Setup) -> f64 {
    let healths = setup.level.waves.iter().map(|wave| {
        let groups = wave.groups.iter().copied().filter(|it| !setup.catalog[it.enemy].is_boss());
        Wave { groups: groups.collect() }.health(&setup.catalog)
    });
    let rises = healths.scan(None::<f64>, |strongest, health| {
        let before = strongest.replace(strongest.map_or(health, |it| it.max(health)));
        Some(before.map_or(0.0, |before| health / before))
    });
    rises.fold(0.0, f64::max)
}

/// The health of a level's toughest swarmling, pieces of splitters included, and of its frailest
/// boss, each with the spread of health against it.
pub fn swarmling_and_boss(setup: &Setup) -> (f64, Option<f64>) {
    let (catalog, spread) = (&setup.catalog, setup.catalog.rules.health_spread);
    let groups = || setup.level.waves.iter().flat_map(|wave| &wave.groups);
    let smallest = groups()
        .map(|it| (&catalog[catalog[it.enemy].split.map_or(it.enemy, |it| it.into)], it.health));
    let swarmlings =
        smallest.filter(|(spec, _)| spec.name == "swarm").map(|(spec, times)| spec.health * times);
    let bosses = groups()
        .filter(|it| catalog[it.enemy].is_boss())
        .map(|it| catalog[it.enemy].health * it.health);
    (
        swarmlings.fold(0.0, f64::max) * (1.0 + spread),
        bosses.reduce(f64::min).map(|it| it * (1.0 - spread)),
    )
}

/// Does the work for each of `jobs` on all cores, and gives the results in their order.
pub fn on_all_cores<J: Sync, T: Send>(jobs: &[J], work: impl Fn(&J) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&place| place < jobs.len());
    let worker =
        || iter::from_fn(take).map(|place| (place, work(&jobs[place]))).collect::<Vec<_>>();
    let done: BTreeMap<usize, T> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no game panics")).collect()
    });
    done.into_values().collect()
}
