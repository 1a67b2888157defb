//! Progress keeps the best, level by level.

use std::path::Path;

use serde_json::Value;
use switchback::level::{BuiltIn, Catalog, Level, LevelKind, Source, Ticks, built_in_levels};
use switchback::sim::{Command, Difficulty, Game, Mode, Outcome, Setup};
use switchback::store::{Best, Progress, Save, Session, Store};

use super::{FIELD, build, fresh, kept, play_wave};
use crate::support::{Play, catalog_with, cells, game, setup, setup_with, wave};

fn after_waves(setup: Setup, waves: u32, store: &Store) -> Session {
    let mut session = kept(Game::new(setup).unwrap(), store);
    (0..waves).for_each(|_| play_wave(&mut session));
    session
}

fn best(store: &Store, setup: &Setup) -> Best {
    store.load::<Progress>().best(&setup.level.id())
}

#[test]
fn stars_are_kept_for_each_difficulty_and_never_fall() {
    let ((_home, store), level) =
        (fresh(), setup(FIELD, &format!("lives = 3\n{}", wave("walker", 1))));
    build(&mut after_waves(level.clone(), 0, &store), "wall", [3, 1]);
    assert_eq!(store.load::<Progress>(), Progress::default());

    let mut flawless = Game::new(level.clone()).unwrap();
    flawless.drag("gun", &[[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [1, 2], [2, 2], [3, 2], [4, 2]]);
    play_wave(&mut kept(flawless, &store));
    for difficulty in [Difficulty::Normal, Difficulty::Hard] {
        after_waves(Setup { difficulty, ..level.clone() }, 1, &store);
    }
    let (all, best) =
        ([Difficulty::Easy, Difficulty::Normal, Difficulty::Hard], best(&store, &level));
    assert_eq!((all.map(|difficulty| best.stars_on(difficulty)), best.stars()), ([0, 3, 2], 3));
}

#[test]
fn endless_play_counts_waves_beaten_and_the_sandbox_counts_nothing() {
    let (_home, store) = fresh();
    let level = Setup { mode: Mode::Endless, ..setup(FIELD, &wave("walker", 1).repeat(5)) };
    after_waves(Setup { mode: Mode::Sandbox, ..level.clone() }, 3, &store);
    assert_eq!(best(&store, &level).wave, None);
    let mut session = after_waves(level.clone(), 2, &store);
    (0..3).for_each(|_| drop(session.apply(&Command::Wave)));
    drop(session);
    after_waves(level.clone(), 1, &store);
    assert_eq!(best(&store, &level).wave, Some(2));
}

#[test]
fn a_win_with_another_catalog_earns_no_stars() {
    let ((_home, store), waves) = (fresh(), wave("walker", 1));
    let session = after_waves(setup_with(catalog_with(""), FIELD, &waves), 1, &store);
    assert_eq!(session.game().ledger().outcome, Outcome::Won);
    drop(session);
    assert_eq!(store.load::<Progress>(), Progress::default());
}

#[test]
fn a_puzzle_keeps_its_best_walls_under_any_name_until_its_play_changes() {
    let (_home, store) = fresh();
    let mut puzzle = kept(game(FIELD, "walls = 2\nmoves = 4"), &store);
    build(&mut puzzle, "wall", [3, 1]);
    puzzle.apply(&Command::Sell { at: [3, 1].into() }).unwrap();
    build(&mut puzzle, "wall", [3, 0]);
    puzzle.note_par(11.0);
    let renamed = best(&store, &setup(FIELD, "name = 'Renamed'\nwalls = 2\nmoves = 4"));
    assert_eq!(
        (renamed.length, renamed.walls, renamed.par),
        (Some(9.0), cells(&[[3, 1]]), Some(11.0))
    );
    assert_eq!(best(&store, &setup(FIELD, "walls = 3\nmoves = 4")), Best::default());
}

#[test]
fn a_built_in_level_is_known_by_its_id_and_an_edited_copy_is_not() {
    let puzzle = built_in_levels().into_iter().find(|it| it.kind == LevelKind::Puzzle).unwrap();
    let edited = Source::new(&puzzle.source.name, format!("# Mine\n{}", puzzle.source.text));
    for (source, known) in [(edited, false), (puzzle.source, true)] {
        let id = Setup::of(source).unwrap().level.id();
        assert_eq!(serde_json::to_value(id).unwrap() == puzzle.id, known);
    }
}

#[test]
fn a_save_of_a_level_that_a_release_has_since_changed_still_earns_its_stars_and_leads_on() {
    let ((_home, store), today) = (fresh(), BuiltIn::called("first-steps").unwrap().source);
    let text = format!("# As it once was\nmap = 'S......B'\n{}", wave("walker", 1));
    let level = Level::parse(Source { text: text.into(), ..today.clone() }, &Catalog::built_in());
    let game = Game::new(Setup::new(level.unwrap(), Catalog::built_in())).unwrap();
    let stored: Value = serde_json::to_value(Session::new(game).save()).unwrap();
    let file = serde_json::json!({"switchback": "save", "format": 2, "data": stored}).to_string();

    let mut session =
        Save::parse(file.as_bytes(), Path::new("old.save")).unwrap().resume().unwrap();
    session.keep_in(&store);
    session.apply(&Command::Wave).unwrap();
    session.advance(Ticks(1000));
    session.autosave();
    assert_eq!(best(&store, &Setup::of(today).unwrap()).stars(), 3);
    let next = BuiltIn::of(&session.game().setup().level).and_then(|level| level.next());
    assert_eq!(next.map(|level| level.id), Some("horseshoe-lake"));
}
