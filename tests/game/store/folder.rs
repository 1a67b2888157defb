//! The data folder loses nothing: not to damage, a newer version, a bad disk or a second copy.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use serde::{Deserialize, Serialize};
use switchback::level::{Source, Ticks};
use switchback::sim::Hash;
use switchback::store::{Kept, List, Session, Store, UnsavedLevel};

use super::{FIELD, build, fresh, kept, play_wave, small_game};
use crate::support::{game, wave};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally(u32);

impl Kept for Tally {
    const NAME: &str = "tally";
    const VERSION: u32 = 1;
}

fn add_one(store: &Store) -> u32 {
    store.update(|tally: &mut Tally| tally.0 += 1);
    store.load::<Tally>().0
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
fn autosave_twice(session: &mut Session, store: &Store) -> Hash {
    let hashes = [(); 2].map(|()| {
        play_wave(session);
        session.autosave();
        store.flush();
        session.game().hash()
    });
    hashes[0]
}

fn long_game(store: &Store) -> Session {
    kept(game(FIELD, &wave("walker", 1).repeat(9)), store)
}

#[test]
fn an_autosave_replaces_the_last_and_never_a_manual_save() {
    let (home, store) = fresh();
    let mut session = kept(small_game(), &store);
    session.save_for_good(&store).unwrap();
    autosave_twice(&mut session, &store);
    let saves = Store::at(home.path()).list(List::Saves);
    let listed: Vec<_> =
        saves.iter().map(|it| (&*it.title, &*it.detail, it.is_autosave())).collect();
    assert_eq!(listed, [("test", "wave 2", true), ("test", "before wave 1", false)]);
    assert_eq!(store.open_save(&saves[0]).unwrap().game().waves().called(), 2);
    play_wave(&mut session);
    session.autosave();
    assert_eq!(store.list(List::Saves), saves[1..]);
    store.delete(&saves[1]);
    assert_eq!((store.list(List::Saves), store.notices()), (vec![], vec![]));
}

#[test]
fn dropping_the_store_finishes_its_writes() {
    let (home, store) = fresh();
    build(&mut kept(small_game(), &store), "wall", [3, 1]);
    drop(store);
    assert_eq!(Store::at(home.path()).list(List::Saves).len(), 1);
}

#[test]
fn a_damaged_save_is_set_aside_and_the_last_good_one_is_used() {
    let (home, store) = fresh();
    let first = autosave_twice(&mut long_game(&store), &store);
    store.flush();
    fs::write(autosave_in(home.path()), "{\"switchb").unwrap();
    let mut session = store.open_save(&store.list(List::Saves)[0]).unwrap();
    assert_eq!(session.game().hash(), first);
    let notices = store.notices();
    assert!(matches!(&notices[..], [one] if one.contains(".save was damaged")), "{notices:?}");
    autosave_twice(&mut session, &store);
    assert!(holds_a_file_with(home.path(), "{\"switchb"));
}

#[test]
fn a_damaged_save_and_its_damaged_spare_are_never_overwritten() {
    let (home, store) = fresh();
    let (damage, mut session) = (["first", "second", "third", "fourth"], long_game(&store));
    autosave_twice(&mut session, &store);
    for pair in damage.chunks(2) {
        fs::write(autosave_in(home.path()), pair[0]).unwrap();
        fs::write(autosave_in(home.path()).with_added_extension("bak"), pair[1]).unwrap();
        session.rewind(1).unwrap();
        autosave_twice(&mut session, &store);
    }
    assert!(damage.iter().all(|text| holds_a_file_with(home.path(), text)));
    assert!(store.open_save(&store.list(List::Saves)[0]).is_ok());
}

#[test]
fn a_save_whose_level_is_from_a_newer_version_is_refused_as_that_and_left() {
    let (home, store) = fresh();
    build(&mut kept(small_game(), &store), "wall", [3, 1]);
    store.flush();
    let path = autosave_in(home.path());
    let newer = fs::read_to_string(&path).unwrap().replacen("map = ", "format = 2\\nmap = ", 1);
    fs::write(&path, &newer).unwrap();
    let refusal = store.open_save(&store.list(List::Saves)[0]).err().unwrap().to_string();
    assert!(refusal.contains("format 2 is newer"), "{refusal}");
    assert_eq!((fs::read_to_string(&path).unwrap(), store.notices()), (newer, vec![]));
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
    let mut session = long_game(&store);
    autosave_twice(&mut session, &store);
    let newer = |kind| format!(r#"{{"switchback":"{kind}","format":4,"moved":[]}}"#);
    let autosave = autosave_in(home.path());
    let files = [("tally.json", newer("tally")), (autosave.to_str().unwrap(), newer("save"))];
    files.iter().for_each(|(name, text)| fs::write(home.path().join(name), text).unwrap());

    assert_eq!([add_one(&store), add_one(&store)], [1, 2]);
    autosave_twice(&mut session, &store);
    session.give_up();
    assert!(
        store
            .open_save(&store.list(List::Saves)[0])
            .err()
            .unwrap()
            .to_string()
            .contains("newer version")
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
    session.keep_in(&store);
    for count in 1..=2 {
        play_wave(&mut session);
        session.autosave();
        assert_eq!(add_one(&store), count);
    }
    assert!(store.keep_save(session.save()).is_err());
    assert_eq!((store.list(List::Saves), store.list(List::Recordings)), (vec![], vec![]));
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
    assert_eq!(store.list(List::Saves).iter().filter(|save| save.title == "test").count(), 2);
}

#[test]
fn a_game_in_which_nothing_was_done_leaves_no_recording() {
    let (home, store) = fresh();
    let mut session = Session::new(small_game());
    session.keep_in(&store);
    session.advance(Ticks(600));
    drop(session);
    store.flush();
    assert!(
        files_under(home.path()).iter().all(|file| file.starts_with(home.path().join("locks")))
    );
}

#[test]
fn a_game_recorded_twice_over_gives_the_same_lines() {
    let (home, store) = fresh();
    let (text, _) = super::recorded(small_game(), |session| {
        session.keep_in(&store);
        (0..3).for_each(|_| play_wave(session));
    });
    assert_eq!(store.list(List::Recordings)[0].detail, "wave 3, won");
    assert!(holds_a_file_with(home.path(), &text));
}

#[test]
fn a_level_s_name_never_decides_where_a_file_is_written() {
    let outside = tempfile::tempdir().unwrap();
    let home = outside.path().join("a/b/home");
    let store = Store::at(&home);
    let mut session = Session::new(game(FIELD, "name = '../../escape'"));
    session.keep_in(&store);
    build(&mut session, "wall", [3, 1]);
    store.keep_save(session.save()).unwrap();
    assert_eq!(store.list(List::Saves)[0].title, "../../escape");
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
    let [listed] = &store.levels()[..] else { panic!("one level was written") };
    assert_eq!((listed, &*listed.read().unwrap().text), (&place, "map = 'SB'\r\n"));
}

#[test]
fn a_file_is_imported_only_if_it_is_a_level_and_only_once() {
    let (_home, store) = fresh();
    let refusal = store.import_level("holiday.toml", &b"photo ".repeat(500_000)).unwrap_err();
    assert!(refusal.to_string().contains("holiday.toml") && store.levels().is_empty());
    let places = [("a.toml", "S.B"), ("b.toml", "S.B"), ("a.toml", "S..B")]
        .map(|(name, map)| store.import_level(name, format!("map = '{map}'").as_bytes()).unwrap());
    assert_eq!(places.each_ref().map(|it| it.file_name()), ["a.toml", "a.toml", "a-2.toml"]);
    store.delete_level(&places[0]);
    assert_eq!(store.levels(), places[2..]);
}

#[test]
fn a_draft_outlasts_the_program_until_it_is_saved_or_discarded() {
    let (home, store) = fresh();
    let level = |text: &str| UnsavedLevel {
        title: "Ford".into(),
        source: Source::new("ford.toml", text),
        place: store.level_place("ford").ok(),
        saved: "map = 'SB'".into(),
    };
    let file = store.new_draft();
    ["map = 'S.B'", "map = 'S..B'"].into_iter().for_each(|text| file.keep(level(text)));
    store.flush();

    let next_run = Store::at(home.path());
    let [entry] = &next_run.list(List::Drafts)[..] else { panic!("there is one draft") };
    let (found, reopened) = next_run.open_draft(entry).unwrap();
    assert_eq!((&*entry.title, found), ("Ford", level("map = 'S..B'")));
    reopened.keep(level("map = 'S...B'"));
    assert_eq!(next_run.list(List::Drafts).len(), 1);
    reopened.discard();
    assert_eq!(next_run.list(List::Drafts), []);
}
