//! Files as version 1 of each format wrote them. They must open for good: add samples of later
//! versions beside them, and never write these again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use switchback::level::{Gold, LevelId, Source, Ticks, generate_flat};
use switchback::nav::Size;
use switchback::sim::{Difficulty, Game, Ledger, Setup};
use switchback::store::{Entry, List, Playback, Progress, Recording, Save, Store};

use super::fresh;
use super::storages::{Browser, Room};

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
    assert_eq!((level.obstacles.len(), level.waves.len(), game.board().lengths().len()), (4, 2, 2));
}

#[test]
fn the_version_1_save_opens_plays_on_and_rewinds() {
    let mut session = Save::read(&sample("game.save")).unwrap().resume().unwrap();
    let game = session.game();
    assert_eq!(
        (game.ledger().tick, game.waves().called(), game.towers().count()),
        (Ticks(2100), 2, 4)
    );
    assert!(!game.enemies().is_empty());
    session.advance(Ticks(10_000));
    assert!(session.game().waves().is_calm());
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
    assert_eq!((game.waves().called(), game.towers().count()), (2, 4));
}

#[test]
fn the_version_1_progress_opens_and_still_knows_its_levels() {
    let home = tempfile::tempdir().unwrap();
    fs::copy(sample("progress.json"), home.path().join("progress.json")).unwrap();
    let progress: Progress = Store::at(home.path()).load();
    let first_steps = progress.best(&built_in("first-steps"));
    assert_eq!((first_steps.stars_on(Difficulty::Hard), first_steps.wave), (2, Some(14)));
    assert_eq!(progress.best(&built_in("first-detour")).length, Some(12.0));
    assert_eq!(progress.best(&level().level.id()).stars(), 3);
}

fn built_in(id: &str) -> LevelId {
    Setup::of(Source::find(Path::new(id)).unwrap()).unwrap().level.id()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// The tick, the wave, the gold, and how many towers and enemies there are.
fn standing(game: &Game) -> (u64, u32, u64, usize, usize) {
    let ledger = game.ledger();
    (
        ledger.tick.0,
        game.waves().called(),
        ledger.gold.0,
        game.towers().count(),
        game.enemies().len(),
    )
}

/// Opens and plays on everything in a store, and tells how each save stood and where each replay ends.
fn open_whole(
    store: &Store,
) -> (Vec<(String, (u64, u32, u64, usize, usize))>, Vec<(String, bool, u64)>) {
    let watch = |entry: Entry| {
        let mut playback = store.open_recording(&entry).unwrap();
        playback.advance(Ticks(1_000_000));
        assert!(playback.is_over());
        let called = playback.game().waves().called();
        assert_eq!(playback.waves(), Vec::from_iter(1..=called), "{}", entry.title);
        playback.jump_to_wave(called);
        playback.advance(Ticks(1_000_000));
        (entry.title, entry.marked, called.into())
    };
    let play_on = |entry: Entry| {
        let mut session = store.open_save(&entry).unwrap();
        let (stood, setup) = (standing(session.game()), session.game().setup());
        assert!(setup.is_scored(), "{}", entry.title);
        assert_eq!(store.unfinished(&setup.level.id()).contains(&entry), entry.is_autosave());
        session.advance(Ticks(10_000));
        assert!(session.game().waves().is_calm());
        session.rewind_points().first().inspect(|&&wave| session.rewind(wave).unwrap());
        (entry.title, stood)
    };
    let replays = store.list(List::Recordings).into_iter().map(watch).collect();
    let saves = store.list(List::Saves).into_iter().map(play_on).collect();
    assert_eq!(store.notices(), [] as [String; 0]);
    (saves, replays)
}

fn daily_best(store: &Store, day: u64) -> Option<u32> {
    let daily = Setup::of(generate_flat(day, Size::new(26, 16)).unwrap()).unwrap();
    store.load::<Progress>().best(&daily.level.id()).wave
}

#[test]
fn a_data_folder_of_version_1_opens_whole() {
    let (home, store) = fresh();
    copy_folder(&sample("home"), home.path());
    let [own] = &store.levels()[..] else { panic!("there is one level of the player's own") };
    let own = Setup::of(own.read().unwrap()).unwrap().level;
    let progress: Progress = store.load();
    assert_eq!((&*own.name, progress.best(&own.id()).stars()), ("Rocky Bend", 3));
    assert_eq!(progress.best(&built_in("first-steps")).stars_on(Difficulty::Normal), 3);
    assert_eq!(progress.best(&built_in("first-detour")).length, Some(8.0));
    assert_eq!(daily_best(&store, 20820), Some(2));
    for (level, detail) in [("crossing-streams", "wave 3"), ("first-detour", "route of 8.0")] {
        assert_eq!(store.unfinished(&built_in(level))[0].detail, detail);
    }

    let (saves, replays) = open_whole(&store);
    let expected = [
        ("Crossing Streams", (6230, 3, 102, 11, 15)),
        ("Crossing Streams", (6110, 3, 100, 11, 11)),
        ("Mossy Flats", (2880, 2, 147, 8, 0)),
        ("First Detour", (150, 0, 1, 2, 0)),
    ];
    assert_eq!(saves, expected.map(|(title, stood)| (title.to_owned(), stood)));
    let expected = [
        ("Crossing Streams", false, 3),
        ("Mossy Flats", false, 2),
        ("First Detour", false, 0),
        ("Rocky Bend", false, 1),
        ("First Steps", true, 6),
    ];
    assert_eq!(replays, expected.map(|(title, starred, waves)| (title.to_owned(), starred, waves)));
}

#[test]
fn a_version_1_replay_is_put_back_on_course_at_each_wave() {
    let path = sample("home/recordings/2027-01-02T161909Z-16234-004.jsonl");
    let mut playback = Playback::new(Recording::read(&path).unwrap()).unwrap();
    let lines = fs::read_to_string(path).unwrap();
    for line in lines.lines().filter(|line| line.starts_with("{\"snapshot")) {
        let recorded: serde_json::Value = serde_json::from_str(line).unwrap();
        let ledger: Ledger =
            serde_json::from_value(recorded["snapshot"]["ledger"].clone()).unwrap();
        playback.advance(ledger.tick - playback.game().ledger().tick);
        assert_eq!(playback.game().ledger().marks[..ledger.marks.len()], ledger.marks);
        assert_eq!(playback.game().ledger().kills, ledger.kills);
    }
    assert!(playback.resynced());
}

#[test]
fn a_browser_s_storage_of_version_1_opens_whole_and_is_packed() {
    let values: BTreeMap<String, String> =
        serde_json::from_slice(&fs::read(sample("local-storage.json")).unwrap()).unwrap();
    // As full as that release could leave it.
    let room = Room::default();
    room.leave(0);
    let storage = Browser::holding(values.clone(), &room);
    let packed: u64 = values.keys().map(|key| storage.about(Path::new(key)).unwrap().bytes).sum();
    assert!(
        values.iter().all(|(key, text)| storage.read(Path::new(key)).unwrap() == text.as_bytes())
    );
    assert!(packed * 2 < values.values().map(|text| text.len() as u64).sum(), "{packed}");

    let store = Store::on(storage, "switchback");
    let own = store
        .levels()
        .into_iter()
        .map(|it| Setup::of(it.read().unwrap()).unwrap().level.name.clone());
    assert_eq!(Vec::from_iter(own), ["Little Pond"]);
    assert_eq!(store.load::<Progress>().best(&built_in("first-steps")).stars(), 3);
    assert_eq!(daily_best(&store, 20820), Some(1));
    let (saves, replays) = open_whole(&store);
    let expected =
        [("Crossing Streams", (3642, 2, 95, 9, 4)), ("Mossy Flats", (2057, 1, 114, 8, 0))];
    assert_eq!(saves, expected.map(|(title, stood)| (title.to_owned(), stood)));
    let expected =
        [("Crossing Streams", false, 2), ("Mossy Flats", false, 1), ("First Steps", true, 6)];
    assert_eq!(replays, expected.map(|(title, starred, waves)| (title.to_owned(), starred, waves)));
    assert!(!store.lacks_room());
}
