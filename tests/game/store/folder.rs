//! The data folder loses nothing: not to damage, a newer version, a bad disk or a second copy.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use serde::{Deserialize, Serialize};
use switchback::level::{Source, Ticks};
use switchback::sim::{Game, Setup};
use switchback::store::{Kept, Session, Store};
use tempfile::TempDir;

use super::{FIELD, build, play_wave, small_game};
use crate::support::game;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally(u32);

impl Kept for Tally {
    const NAME: &str = "tally";
    const VERSION: u32 = 1;
}

fn fresh() -> (TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    (home, store)
}

fn add_one(store: &Store) -> u32 {
    store.update(|tally: &mut Tally| tally.0 += 1).0
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn holds_a_file_with(folder: &Path, text: &str) -> bool {
    files_under(folder).iter().any(|path| fs::read(path).unwrap() == text.as_bytes())
}

/// The one autosave in a home.
fn autosave_in(home: &Path) -> PathBuf {
    files_under(home).into_iter().find(|path| path.extension() == Some("save".as_ref())).unwrap()
}

/// Autosaves after each of two waves, and tells how the game stood after the first.
fn autosave_twice(store: &Store) -> switchback::sim::Hash {
    let mut session = Session::new(small_game());
    play_wave(&mut session);
    store.autosave(session.save());
    let first = session.game().hash();
    play_wave(&mut session);
    store.autosave(session.save());
    store.flush();
    first
}

#[test]
fn an_autosave_replaces_the_last_and_never_a_manual_save() {
    let (home, store) = fresh();
    store.keep_save(Session::new(small_game()).save()).unwrap();
    autosave_twice(&store);
    let saves = Store::at(home.path()).saves();
    let listed: Vec<_> = saves.iter().map(|it| (&*it.title, &*it.detail, it.automatic)).collect();
    assert_eq!(listed, [("test", "wave 2", true), ("test", "before wave 1", false)]);
    assert_eq!(store.open_save(&saves[0]).unwrap().game().waves_called(), 2);
    store.clear_autosave(small_game().setup());
    assert_eq!(store.saves(), saves[1..]);
    store.delete(&saves[1]);
    assert_eq!((store.saves(), store.notices()), (vec![], vec![]));
}

#[test]
fn playing_another_level_keeps_the_game_in_progress_until_twenty_newer_ones_push_it_out() {
    let (_home, store) = fresh();
    store.keep_save(Session::new(small_game()).save()).unwrap();
    autosave_twice(&store);
    for others in 1..=20 {
        assert!(store.saves().iter().any(|it| it.automatic && it.detail == "wave 2"));
        let source = Source::new("other", format!("gold = {others}\nmap = 'S.B'"));
        store.autosave(Session::new(Game::new(Setup::of(source).unwrap()).unwrap()).save());
    }
    let saves = store.saves();
    assert!(saves[..20].iter().all(|it| it.title == "other"));
    assert!(matches!(&saves[20..], [manual] if !manual.automatic));
}

#[test]
fn dropping_the_store_finishes_its_writes() {
    let (home, store) = fresh();
    store.autosave(Session::new(small_game()).save());
    drop(store);
    assert_eq!(Store::at(home.path()).saves().len(), 1);
}

#[test]
fn a_damaged_save_is_set_aside_and_the_last_good_one_is_used() {
    let (home, store) = fresh();
    let first = autosave_twice(&store);
    fs::write(autosave_in(home.path()), "{\"switchb").unwrap();
    assert_eq!(store.open_save(&store.saves()[0]).unwrap().game().hash(), first);
    let notices = store.notices();
    assert!(matches!(&notices[..], [one] if one.contains(".save was damaged")), "{notices:?}");
    autosave_twice(&store);
    assert!(holds_a_file_with(home.path(), "{\"switchb"));
}

#[test]
fn a_damaged_save_and_its_damaged_spare_are_never_overwritten() {
    let (home, store) = fresh();
    let damage = ["first", "second", "third", "fourth"];
    autosave_twice(&store);
    for pair in damage.chunks(2) {
        fs::write(autosave_in(home.path()), pair[0]).unwrap();
        fs::write(autosave_in(home.path()).with_added_extension("bak"), pair[1]).unwrap();
        autosave_twice(&store);
    }
    assert!(damage.iter().all(|text| holds_a_file_with(home.path(), text)));
    assert!(store.open_save(&store.saves()[0]).is_ok());
}

#[test]
fn a_damaged_kept_value_falls_back_to_the_one_before() {
    let (home, store) = fresh();
    assert_eq!([add_one(&store), add_one(&store), add_one(&store)], [1, 2, 3]);
    fs::write(home.path().join("tally.json"), "\0\0\0").unwrap();
    assert_eq!(store.load::<Tally>(), Tally(2));
    assert_eq!((add_one(&store), store.notices().len()), (3, 1));
    assert!(holds_a_file_with(home.path(), "\0\0\0"));
}

#[test]
fn files_from_a_newer_version_are_left_untouched_and_named() {
    let (home, store) = fresh();
    autosave_twice(&store);
    let newer = |kind| format!(r#"{{"switchback":"{kind}","format":2,"moved":[]}}"#);
    let autosave = autosave_in(home.path());
    let files = [("tally.json", newer("tally")), (autosave.to_str().unwrap(), newer("save"))];
    files.iter().for_each(|(name, text)| fs::write(home.path().join(name), text).unwrap());

    assert_eq!([add_one(&store), add_one(&store)], [1, 2]);
    autosave_twice(&store);
    store.clear_autosave(small_game().setup());
    assert!(
        store.open_save(&store.saves()[0]).err().unwrap().to_string().contains("newer version")
    );
    let notices = store.notices();
    assert_eq!(notices.len(), 2, "{notices:?}");
    for ((name, text), notice) in files.iter().zip(notices) {
        assert_eq!(&fs::read_to_string(home.path().join(name)).unwrap(), text);
        assert!(notice.contains(name.rsplit('/').next().unwrap()) && notice.contains("newer"));
    }
}

#[test]
fn an_unwritable_folder_gives_one_message_and_the_game_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let store = Store::at(file.path().join("home"));
    let mut session = Session::new(small_game());
    session.record_in(&store);
    for count in 1..=2 {
        play_wave(&mut session);
        store.autosave(session.save());
        assert_eq!(add_one(&store), count);
    }
    assert!(store.keep_save(session.save()).is_err());
    assert_eq!((store.saves(), store.recordings()), (vec![], vec![]));
    let notices = store.notices();
    assert!(matches!(&notices[..], [one] if one.starts_with("Cannot write")), "{notices:?}");
}

#[test]
fn two_running_copies_keep_each_other_s_changes() {
    let (home, store) = fresh();
    thread::scope(|scope| {
        for _ in 0..2 {
            let copy = Store::at(home.path());
            scope.spawn(move || {
                for _ in 0..10 {
                    add_one(&copy);
                }
                copy.keep_save(Session::new(small_game()).save()).unwrap();
            });
        }
    });
    assert_eq!(store.load::<Tally>(), Tally(20));
    assert_eq!(store.saves().iter().filter(|save| save.title == "test").count(), 2);
}

#[test]
fn the_last_twenty_recordings_are_kept_and_any_that_is_marked() {
    let (_home, store) = fresh();
    let mut session = Session::new(small_game());
    session.record_in(&store);
    for rest in 0..23 {
        session.advance(Ticks(rest));
        build(&mut session, "wall", [3, 1]);
        session.restart();
        if rest == 0 {
            store.mark(&store.recordings()[0], true);
        }
    }
    drop(session);
    let last_tick = |entry| {
        let mut playback = store.open_recording(entry).unwrap();
        playback.verify().unwrap();
        playback.game().ledger().tick.0
    };
    let kept: Vec<u64> = store.recordings().iter().map(last_tick).collect();
    assert_eq!(kept, (3..23).rev().chain([0]).collect::<Vec<_>>());
}

#[test]
fn a_game_in_which_nothing_was_done_leaves_no_recording() {
    let (home, store) = fresh();
    let mut session = Session::new(small_game());
    session.record_in(&store);
    session.advance(Ticks(600));
    drop(session);
    store.flush();
    assert!(files_under(home.path()).is_empty());
}

#[test]
fn a_game_recorded_twice_over_gives_the_same_lines() {
    let (home, store) = fresh();
    let (text, _) = super::recorded(small_game(), |session| {
        session.record_in(&store);
        (0..3).for_each(|_| play_wave(session));
    });
    assert_eq!(store.recordings()[0].detail, "wave 3, won");
    assert!(holds_a_file_with(home.path(), &text));
}

#[test]
fn a_level_s_name_never_decides_where_a_file_is_written() {
    let outside = tempfile::tempdir().unwrap();
    let home = outside.path().join("a/b/home");
    let store = Store::at(&home);
    let mut session = Session::new(game(FIELD, "name = '../../escape'"));
    session.record_in(&store);
    build(&mut session, "wall", [3, 1]);
    store.keep_save(session.save()).unwrap();
    assert_eq!(store.saves()[0].title, "../../escape");
    for file in files_under(outside.path()) {
        assert!(file.starts_with(&home) && !file.to_string_lossy().contains("escape"), "{file:?}");
    }
}

#[test]
fn a_typed_file_name_stays_in_the_levels_folder() {
    let (_home, store) = fresh();
    for name in ["", " ", "..", "../x", "/x", "a\\b", "C:x", ".x", "NUL", "com1", &"x".repeat(300)]
    {
        assert!(store.level_place(name).is_err(), "{name}");
    }
    let place = store.level_place(" Über den Fluss.toml").unwrap();
    assert_eq!((place.exists(), place.modified()), (false, None));
    place.write(&Source::new("draft", "map = 'SB'\r\n")).unwrap();
    let [(listed, source)] = &store.levels()[..] else { panic!("one level was written") };
    assert_eq!((listed, &*source.as_ref().unwrap().text), (&place, "map = 'SB'\r\n"));
}
