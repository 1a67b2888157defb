//! Damaged files: each is refused in words or accepted whole, and none panics.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::nav::{Cell, Size};

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "nan", "-inf", "1e999", "-", "0", "99999999999999999999", "\"", "'''", "\\", "\\u0042", "[", "]]",
    "{}", "=", "\n", "\r", "\t", "\0", "\u{feff}", "é", "漢", "\u{2028}", "\u{301}", "S", "B", "9", ".",
];

fn mutants(original: &str, count: u64) -> impl Iterator<Item = Result<Source, Fault>> {
    (0..count).map(move |seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut bytes = original.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..=3) {
            let start = rng.random_range(0..=bytes.len());
            let end = (start + rng.random_range(0..4)).min(bytes.len());
            let scrap = match rng.random_range(0..8) {
                0 => vec![rng.random()],
                1 => Vec::new(),
                2 => bytes[start.saturating_sub(40)..start].to_vec(),
                3 => SCRAPS.choose(&mut rng).unwrap().repeat(150).into_bytes(),
                _ => SCRAPS.choose(&mut rng).unwrap().as_bytes().to_vec(),
            };
            bytes.splice(start..end, scrap);
        }
        Source::from_bytes("mutant.toml", &bytes)
    })
}

fn assert_explained(fault: &Fault) {
    let shown = fault.to_string();
    assert!(shown.contains("mutant.toml") && shown.contains("fix: "), "{shown}");
}

#[test]
fn a_damaged_level_is_refused_in_words_or_has_a_course_and_waves() {
    let catalog = Catalog::built_in();
    let mut accepted = 0;
    for mutant in mutants(SAMPLE, 3000) {
        match mutant.and_then(|source| Level::parse(source, &catalog)) {
            Ok(level) => {
                accepted += 1;
                let course = level.course();
                assert!(!course.spawns.is_empty() && level.wave(1, 0, &catalog).enemy_count() > 0);
                assert_explained(&level.fault_at(course.base[0], "no route", "open one"));
            }
            Err(fault) => assert_explained(&fault),
        }
    }
    assert!(accepted > 50, "only {accepted} mutants got past the reader");
}

#[test]
fn a_damaged_level_that_opens_in_the_editor_can_be_edited() {
    let catalog = Catalog::built_in();
    let size = Size::new(13, 4);
    for mut draft in mutants(SAMPLE, 1000).flat_map(|mutant| Draft::open(mutant?, &catalog)) {
        draft.paint(Cell::new(0, 0), Terrain::Water);
        draft.remove_obstacle(0);
        draft.set_gold(Gold(1));
        draft.resize(size);
        let map = Draft::open(draft.source(), &catalog).unwrap().level(&catalog).0.map;
        assert_eq!((map.size(), map.get(Cell::new(0, 0))), (size, Some(Terrain::Water)));
    }
}

#[test]
fn a_damaged_catalog_is_refused_in_words_or_makes_waves() {
    let level = level("map = 'SB'");
    for mutant in mutants(&Catalog::built_in().source.text, 500) {
        match mutant.and_then(Catalog::parse) {
            Ok(catalog) => assert!(level.wave(29, 0, &catalog).enemy_count() > 0),
            Err(fault) => assert_explained(&fault),
        }
    }
}
