//! Generated waves.

use super::*;

fn waves(seed: u64) -> Vec<Wave> {
    let level = level("map = 'SB'");
    (0..40).map(|index| level.wave(index, seed, &Catalog::built_in())).collect()
}

#[test]
fn a_seed_decides_the_waves() {
    assert_eq!(waves(1), waves(1));
    assert_ne!(waves(1), waves(2));
}

#[test]
fn the_first_wave_is_walkers_with_room_to_build_between() {
    let catalog = Catalog::built_in();
    let [group] = waves(1)[0].groups[..] else { panic!("the first wave has one group") };
    assert_eq!((group.enemy, group.health), (catalog.walker(), 1.0));
    assert!(group.gap * f64::from(catalog[group.enemy].speed) >= 2.0);
}

#[test]
fn every_kind_comes_but_none_before_its_time_and_a_boss_every_tenth_wave() {
    let (catalog, waves) = (Catalog::built_in(), waves(3));
    let numbers = |kind| {
        let has_kind = |wave: &Wave| wave.groups.iter().any(|group| group.enemy == kind);
        (1..=40).filter(|&number| has_kind(&waves[number as usize - 1])).collect::<Vec<u32>>()
    };
    for kind in catalog.enemy_kinds() {
        assert!(numbers(kind)[0] >= catalog[kind].first_wave, "{}", catalog[kind].name);
    }
    let bosses = catalog.enemy_kinds().filter(|&kind| catalog[kind].is_boss());
    assert_eq!(bosses.map(numbers).collect::<Vec<_>>(), [[10], [20], [30], [40]]);
}

#[test]
fn health_grows_on_from_the_last_listed_wave() {
    let (catalog, level) = (Catalog::built_in(), level(SAMPLE));
    assert_eq!(level.wave(0, 0, &catalog), level.waves[0]);
    assert_eq!(level.wave(1, 0, &catalog).groups[0].health, 2.0 * catalog.rules.health_growth);
}

#[test]
fn no_wave_is_too_large_to_play() {
    for index in [200, 9_999, u32::MAX - 1, u32::MAX] {
        let wave = level(SAMPLE).wave(index, u64::MAX, &Catalog::built_in());
        assert!((1..=400).contains(&wave.enemy_count()));
        assert!(wave.groups.iter().all(|group| group.health.is_finite() && group.gap > 0.0));
    }
}
