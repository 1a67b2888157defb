//! Each of the player's games has its own autosave and one replay, whatever else is played.

use std::sync::Arc;

use switchback::level::{Source, Ticks};
use switchback::sim::{Command, Difficulty, Game, Hash, Outcome, Setup};
use switchback::store::{Entry, List, Session, Storage, Store};

use super::storages::{Browser, Room};
use super::{FIELD, build, fresh, kept, play_wave, small_game};
use crate::support::{catalog_with, cells, game, setup, setup_with, wave};

/// Leaves a game in its second wave, and tells how it stood.
fn leave_in_wave_two(store: &Store) -> Hash {
    let mut session = kept(small_game(), store);
    play_wave(&mut session);
    session.apply(&Command::Wave).unwrap();
    session.advance(Ticks(25));
    session.game().hash()
}

fn left(store: &Store) -> Vec<Entry> {
    store.unfinished(&small_game().setup().level.id())
}

fn hashes(store: &Store, saves: &[Entry]) -> Vec<Hash> {
    saves.iter().map(|save| store.open_save(save).unwrap().game().hash()).collect()
}

/// Where each replay ends, newest first.
fn replays(store: &Store) -> Vec<Hash> {
    let end = |replay| {
        let mut playback = store.open_recording(replay).unwrap();
        playback.verify().unwrap();
        playback.game().hash()
    };
    store.list(List::Recordings).iter().map(end).collect()
}

#[test]
fn a_new_game_or_a_takeover_of_a_level_leaves_its_unfinished_game() {
    let (_home, store) = fresh();
    let first = leave_in_wave_two(&store);
    let hard = Setup { difficulty: Difficulty::Hard, ..small_game().setup().clone() };
    build(&mut kept(Game::new(hard).unwrap(), &store), "wall", [3, 1]);
    let replay = store.open_recording(&store.list(List::Recordings)[1]).unwrap();
    let mut takeover = replay.take_over().unwrap();
    takeover.keep_in(&store);
    build(&mut takeover, "wall", [4, 1]);
    drop(takeover);

    let games = left(&store);
    let details: Vec<_> = games.iter().map(|game| &*game.detail).collect();
    assert_eq!(details, ["before wave 1", "before wave 1 on hard", "wave 2"]);
    assert_eq!(hashes(&store, &games)[2], first);
}

#[test]
fn no_unfinished_game_or_its_replay_is_dropped_for_others_on_either_platform() {
    let (_home, on_disk) = fresh();
    for store in [on_disk, Store::on(Browser::storage(&Room::default()), "switchback")] {
        let first = leave_in_wave_two(&store);
        for walls in 1..=25 {
            let puzzle =
                Setup::of(Source::new("puzzle", format!("walls = {walls}\nmap = '''{FIELD}'''")));
            build(&mut kept(Game::new(puzzle.unwrap()).unwrap(), &store), "wall", [3, 1]);
            play_wave(&mut kept(game(FIELD, &wave("walker", 1)), &store));
        }
        assert_eq!(
            (hashes(&store, &left(&store)), store.list(List::Saves).len()),
            (vec![first], 26)
        );
        let replays = replays(&store);
        assert_eq!((replays.len(), replays.last()), (26 + 20, Some(&first)));
    }
}

#[test]
fn the_last_twenty_finished_games_keep_their_replay_and_any_that_is_starred() {
    let (_home, store) = fresh();
    let mut session = kept(small_game(), &store);
    let mut ends = Vec::new();
    for rest in 0..23 {
        session.advance(Ticks(rest));
        build(&mut session, "wall", [3, 1]);
        ends.insert(0, session.game().hash());
        session.restart().unwrap();
        if rest == 0 {
            store.mark(&store.list(List::Recordings)[0], true).unwrap();
        }
    }
    drop(session);
    assert_eq!(replays(&store), [&ends[..20], &ends[22..]].concat());
    assert_eq!(store.list(List::Saves), []);
}

#[test]
fn a_lost_game_can_be_opened_and_rewound_but_is_not_offered_as_unfinished() {
    let (_home, store) = fresh();
    let doomed = game(FIELD, &format!("lives = 1\n{}", wave("walker", 1)));
    let level = doomed.setup().level.id();
    play_wave(&mut kept(doomed, &store));
    assert_eq!(store.unfinished(&level), []);
    let mut session = store.open_save(&store.list(List::Saves)[0]).unwrap();
    assert_eq!(session.game().ledger().outcome, Outcome::Lost);
    session.rewind(1).unwrap();
    drop(session);
    assert_eq!((store.unfinished(&level).len(), store.list(List::Saves).len()), (1, 1));
}

#[test]
fn a_game_continued_three_times_is_one_save_and_one_replay_that_keeps_its_star() {
    let (_home, store) = fresh();
    let mut end = leave_in_wave_two(&store);
    store.mark(&store.list(List::Recordings)[0], true).unwrap();
    for x in 4..7 {
        let mut session = store.open_save(&store.list(List::Saves)[0]).unwrap();
        build(&mut session, "wall", [x, 0]);
        session.advance(Ticks(10));
        end = session.game().hash();
    }
    assert_eq!((hashes(&store, &store.list(List::Saves)), replays(&store)), (vec![end], vec![end]));
    let replay = &store.list(List::Recordings)[0];
    assert!(replay.marked && store.open_recording(replay).unwrap().waves() == [1, 2]);
}

#[test]
fn continuing_after_a_manual_save_goes_on_with_the_same_game() {
    let (_home, store) = fresh();
    leave_in_wave_two(&store);
    store.open_save(&left(&store)[0]).unwrap().save_for_good(&store).unwrap();
    build(&mut store.open_save(&store.list(List::Saves)[0]).unwrap(), "wall", [5, 0]);
    assert_eq!(
        (left(&store).len(), store.list(List::Saves).len(), replays(&store).len()),
        (1, 2, 1)
    );
}

#[test]
fn two_windows_on_one_game_keep_both_games() {
    let (home, store) = fresh();
    leave_in_wave_two(&store);
    let stores = [store, Store::at(home.path())];
    let mut windows = stores.each_ref().map(|store| store.open_save(&left(store)[0]).unwrap());
    for x in 3..6 {
        for (y, (session, store)) in [0, 2].into_iter().zip(windows.iter_mut().zip(&stores)) {
            build(session, "wall", [x, y]);
            session.autosave();
            store.flush();
        }
    }
    let [older, newer] = windows.map(|session: Session| session.game().hash());
    stores[1].flush();
    let store = &stores[0];
    assert_eq!(
        (hashes(store, &left(store)), replays(store)),
        (vec![newer, older], vec![newer, older])
    );
}

#[test]
fn a_window_goes_on_with_its_game_when_another_has_continued_from_its_autosave() {
    let (home, store) = fresh();
    let mut first = kept(small_game(), &store);
    build(&mut first, "wall", [3, 0]);
    first.autosave();
    let other = Store::at(home.path());
    build(&mut other.open_save(&left(&store)[0]).unwrap(), "wall", [4, 0]);
    other.flush();
    build(&mut first, "wall", [5, 0]);
    drop(first);
    assert_eq!(hashes(&store, &left(&store)), replays(&store));
    assert_eq!(left(&store).len(), 2);
}

#[test]
fn a_page_that_is_closed_in_mid_wave_keeps_its_very_tick_and_its_replay_goes_on() {
    let storage: Arc<dyn Storage> = Browser::storage(&Room::default());
    let page = || Store::on(storage.clone(), "switchback");
    let store = page();
    let mut session = kept(small_game(), &store);
    session.apply(&Command::Wave).unwrap();
    session.autosave();
    session.advance(Ticks(77));
    session.prepare_autosave();
    assert!(store.catch_up());
    let closed_at = session.game().hash();
    std::mem::forget(session);

    let store = page();
    let mut session = store.open_save(&left(&store)[0]).unwrap();
    assert_eq!(session.game().hash(), closed_at);
    session.advance(Ticks(5));
    let end = session.game().hash();
    drop(session);
    assert_eq!(replays(&store), [end]);
}

#[test]
fn when_room_runs_out_nothing_is_deleted_and_the_game_is_saved_once_the_player_makes_some() {
    let room = Room::default();
    let store = Store::on(Browser::storage(&room), "switchback");
    for _ in 0..3 {
        play_wave(&mut kept(game(FIELD, &wave("walker", 1)), &store));
    }
    let old = store.list(List::Recordings);
    store.mark(&old[2], true).unwrap();
    room.leave(100);
    let end = leave_in_wave_two(&store);
    assert_eq!((left(&store), store.list(List::Recordings).len()), (vec![], 3));
    assert!(store.lacks_room() && store.take_room_request() && !store.take_room_request());
    assert_eq!(store.notices(), [] as [String; 0]);

    old.iter().for_each(|replay| store.delete(replay));
    assert!(!store.lacks_room());
    assert_eq!((hashes(&store, &left(&store)), replays(&store)), (vec![end], vec![end]));
}

#[test]
fn a_puzzle_reopens_with_its_walls_on_its_file_as_it_is_now_and_never_with_another_catalog() {
    let (_home, store) = fresh();
    let reopened = |puzzle: &Setup| {
        store.reopen_puzzle(puzzle, &store.unfinished(&puzzle.level.id())).unwrap()
    };
    let walls = |session: &Session| session.game().towers().map(|it| it.at).collect::<Vec<_>>();
    build(&mut reopened(&setup(FIELD, "walls = 2")), "wall", [3, 1]);
    build(&mut reopened(&setup_with(catalog_with(""), FIELD, "walls = 2")), "wall", [4, 1]);

    let session = reopened(&setup(FIELD, "walls = 2\npar = 9"));
    assert_eq!((walls(&session), session.game().setup().level.par), (cells(&[[3, 1]]), Some(9.0)));
    drop(session);
    assert_eq!(store.list(List::Saves).len(), 2);
}

#[test]
fn with_room_for_one_of_the_two_the_save_is_written_and_not_the_replay() {
    let room = Room::default();
    let store = Store::on(Browser::storage(&room), "switchback");
    room.leave(3300);
    let end = leave_in_wave_two(&store);
    assert_eq!((hashes(&store, &left(&store)), replays(&store)), (vec![end], vec![]));
    assert!(store.lacks_room());
}

#[test]
fn a_star_outlasts_damage_to_the_index() {
    let (home, store) = fresh();
    play_wave(&mut kept(game(FIELD, &wave("walker", 1)), &store));
    store.mark(&store.list(List::Recordings)[0], true).unwrap();
    std::fs::write(home.path().join("index.json"), "{").unwrap();
    assert!(store.list(List::Recordings)[0].marked);
}
