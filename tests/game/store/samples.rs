//! Files as version 1 of each format wrote them. They must open for good: add samples of later
//! versions beside them, and never write these again.

use std::fs;
use std::path::{Path, PathBuf};

use switchback::level::{Gold, Source, Ticks};
use switchback::sim::{Difficulty, Game, Setup};
use switchback::store::{Playback, Progress, Recording, Save, Store};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1").join(name)
}

fn level() -> Setup {
    Setup::of(Source::read(&sample("level.toml")).unwrap()).unwrap()
}

#[test]
fn the_version_1_level_opens() {
    let game = Game::new(level()).unwrap();
    let level = &game.setup().level;
    assert_eq!((&*level.name, level.gold), ("Mill Pond", Gold(200)));
    assert_eq!((level.obstacles.len(), level.waves.len(), game.lengths().len()), (4, 2, 2));
}

#[test]
fn the_version_1_save_opens_plays_on_and_rewinds() {
    let mut session = Save::read(&sample("game.save")).unwrap().resume().unwrap();
    let game = session.game();
    assert_eq!(
        (game.ledger().tick, game.waves_called(), game.towers().count()),
        (Ticks(2100), 2, 4)
    );
    assert!(!game.enemies().is_empty());
    session.advance(Ticks(10_000));
    assert!(session.game().is_calm());
    session.rewind(1).unwrap();
    assert_eq!(session.game().ledger().tick, Ticks(30));
}

#[test]
fn the_version_1_recording_plays_to_its_end() {
    let mut playback = Playback::new(Recording::read(&sample("game.jsonl")).unwrap()).unwrap();
    assert_eq!(playback.waves(), [1, 2]);
    playback.advance(Ticks(10_000));
    let game = playback.game();
    assert_eq!((playback.is_over(), game.ledger().tick), (true, Ticks(2100)));
    assert_eq!((game.waves_called(), game.towers().count()), (2, 4));
}

#[test]
fn the_version_1_progress_opens_and_still_knows_its_levels() {
    let home = tempfile::tempdir().unwrap();
    fs::copy(sample("progress.json"), home.path().join("progress.json")).unwrap();
    let progress: Progress = Store::at(home.path()).load();
    let built_in = |id| Setup::of(Source::find(Path::new(id)).unwrap()).unwrap().level;
    assert_eq!(progress.stars_on(&built_in("first-steps"), Difficulty::Hard), 2);
    assert_eq!(progress.best_wave(&built_in("first-steps")), Some(14));
    assert_eq!(progress.best_length(&built_in("first-detour")), Some(12.0));
    assert_eq!(progress.stars(&level().level), 3);
}
