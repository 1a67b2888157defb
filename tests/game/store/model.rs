//! Two windows do anything at all to one storage, which now and then fills up. Nothing that the
//! player did not give up is ever missing.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;
use switchback::level::{Source, Ticks};
use switchback::sim::{Command, Game, Outcome, Setup};
use switchback::store::{DraftFile, Entry, List, Session, Storage, Store, UnsavedLevel};

use super::FIELD;
use super::storages::{Browser, Disk, Room};
use crate::support::random::{self, Dice};
use crate::support::{setup, wave};

/// Tells one moment of one game from every other.
type Moment = String;

fn moment(save: &Value) -> Moment {
    let (snapshot, mut digest) = (&save["snapshot"], DefaultHasher::new());
    snapshot.hash(&mut digest);
    format!(
        "game {} at tick {} ({:x})",
        save["setup"]["seed"],
        snapshot["ledger"]["tick"],
        digest.finish()
    )
}

fn moment_of(session: &Session) -> Moment {
    moment(&serde_json::from_str(&serde_json::to_string(&session.save()).unwrap()).unwrap())
}

struct Window {
    store: Store,
    session: Option<Session>,
    /// The moment that its game was last played to, if that was in this window or an autosave.
    played_to: Option<Moment>,
    draft: DraftFile,
    drafted: Option<String>,
}

impl Window {
    fn open(storage: &Arc<dyn Storage>, home: &Path) -> Self {
        let store = Store::on(storage.clone(), home);
        Self { draft: store.new_draft(), store, session: None, played_to: None, drafted: None }
    }
}

/// What the player is owed, worked out from what they did and never from the store's own logic.
#[derive(Default)]
struct Owed {
    /// The moments that a game was left at or was seen stored at.
    moments: BTreeSet<Moment>,
    /// Those of them that were seen stored. The rest may be waiting for room.
    stored: BTreeSet<Moment>,
    /// Two games may meet in one moment, as when both are lost in the same way.
    played_on_from: BTreeMap<Moment, Vec<Moment>>,
    /// Won, lost, restarted or deleted.
    given_up: BTreeSet<Moment>,
    /// The header and the commands of each starred replay.
    starred: Vec<Vec<String>>,
    /// Levels, manual saves and drafts that their windows have left, by their text.
    texts: BTreeSet<String>,
}

impl Owed {
    /// These moments, and all that were played through to reach them.
    fn leading_to(&self, moments: impl IntoIterator<Item = Moment>) -> BTreeSet<Moment> {
        let (mut all, mut open) = (BTreeSet::new(), Vec::from_iter(moments));
        while let Some(moment) = open.pop() {
            let earlier = self.played_on_from.get(&moment).into_iter().flatten().cloned();
            if all.insert(moment) {
                open.extend(earlier);
            }
        }
        all
    }
}

struct Model {
    storage: Arc<dyn Storage>,
    home: PathBuf,
    room: Room,
    windows: Vec<Window>,
    owed: Owed,
    dice: Dice,
    serial: u64,
}

impl Model {
    fn files(&self, folder: &str) -> Vec<(String, String)> {
        let folder = self.home.join(folder);
        let read =
            |name: &str| String::from_utf8(self.storage.read(&folder.join(name)).unwrap()).unwrap();
        let names = self.storage.list(&folder).into_iter().filter(|name| !name.ends_with(".bak"));
        names.map(|name| (read(&name), name)).collect()
    }

    fn autosaves(&self) -> BTreeSet<Moment> {
        let saves =
            self.files("saves").into_iter().filter(|(_, name)| name.starts_with("autosave"));
        saves
            .map(|(text, _)| moment(&serde_json::from_str::<Value>(&text).unwrap()["data"]))
            .collect()
    }

    fn starred(&self) -> Vec<Vec<String>> {
        let index = self.storage.read(&self.home.join("index.json")).unwrap_or(b"{}".into());
        let index: Value = serde_json::from_slice(&index).unwrap();
        let mut replays = self.files("recordings");
        replays.retain(|(_, name)| index["data"][format!("recordings/{name}")]["marked"] == true);
        let play = |(text, _): &(String, String)| {
            let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
            whole_lines
                .filter(|it| it.starts_with("{\"do") || it.starts_with("{\"sw"))
                .map(String::from)
                .collect()
        };
        replays.iter().map(play).collect()
    }

    fn texts(&self) -> Vec<String> {
        let files = ["levels", "saves", "drafts"].map(|folder| self.files(folder)).concat();
        files.into_iter().filter(|(_, name)| !name.starts_with("autosave")).map(|it| it.0).collect()
    }

    fn check(&mut self) {
        self.windows.iter().for_each(|window| window.store.flush());
        let there = self.autosaves();
        let accounted = self.owed.leading_to(there.iter().chain(&self.owed.given_up).cloned());
        let all_is_written = self.windows.iter().all(|window| !window.store.lacks_room());
        let due = if all_is_written { &self.owed.moments } else { &self.owed.stored };
        assert_eq!(due.difference(&accounted).next(), None, "a game is missing");
        self.owed.moments.extend(there.iter().cloned());
        self.owed.stored.extend(there);

        let starred = self.starred();
        for old in &self.owed.starred {
            assert!(starred.iter().any(|new| new.starts_with(old)), "a starred replay is missing");
        }
        let texts = self.texts();
        let drafted = self.windows.iter().filter(|_| all_is_written).flat_map(|it| &it.drafted);
        for owed in self.owed.texts.iter().chain(drafted) {
            assert!(texts.iter().any(|text| text.contains(owed)), "{owed} is missing");
        }
    }

    fn pick(&mut self, window: usize, list: List) -> Option<Entry> {
        let mut entries = self.windows[window].store.list(list);
        // As in the game, which never offers to delete or open what is being played in it.
        entries.retain(|entry| !self.windows[window].session.iter().any(|it| it.owns(entry)));
        entries.choose(&mut self.dice).cloned()
    }

    fn leave(&mut self, window: usize) {
        self.windows[window].session = None;
        self.owed.moments.extend(self.windows[window].played_to.take());
    }

    fn enter(&mut self, window: usize, mut session: Session, played_to: Option<Moment>) {
        self.leave(window);
        session.keep_in(&self.windows[window].store);
        (self.windows[window].session, self.windows[window].played_to) = (Some(session), played_to);
        if self.dice.random_bool(0.8) {
            self.play(window);
        }
    }

    fn play(&mut self, window: usize) {
        let Window { session: Some(session), played_to, .. } = &mut self.windows[window] else {
            return;
        };
        let at = [self.dice.random_range(1..7), self.dice.random_range(0..3)].into();
        let built = session.apply(&Command::Build { tower: "wall".into(), at });
        if built.is_ok() || session.apply(&Command::Wave).is_ok() {
            session.advance(Ticks(self.dice.random_range(1..300)));
            if self.dice.random() {
                session.autosave();
            }
            let now = moment_of(session);
            self.owed
                .played_on_from
                .entry(now.clone())
                .or_default()
                .extend(played_to.replace(now.clone()));
            self.owed
                .given_up
                .extend((session.game().ledger().outcome != Outcome::Playing).then_some(now));
        }
    }

    fn step(&mut self) -> Option<()> {
        self.serial += 1;
        let (window, serial) = (self.dice.random_range(0..2), self.serial);
        let store = self.windows[window].store.clone();
        let kind = self.dice.random_range(0..24);
        let at = &self.windows[window].played_to;
        println!("step {serial}: window {window}, at {at:?}, does {kind}");
        match kind {
            0..4 => {
                let lives = [1, 9].choose(&mut self.dice).unwrap();
                let level = setup(FIELD, &format!("lives = {lives}\n{}", wave("runner", 1)));
                let game = Game::new(Setup { seed: serial, ..level }).unwrap();
                self.enter(window, Session::new(game), None);
            }
            4..8 => self.play(window),
            8 => self.leave(window),
            9..12 => {
                self.leave(window);
                let save = self.pick(window, List::Saves)?;
                let session = store.open_save(&save).unwrap();
                let played_to = save.is_autosave().then(|| moment_of(&session));
                self.enter(window, session, played_to);
            }
            12 => {
                let mut playback =
                    store.open_recording(&self.pick(window, List::Recordings)?).unwrap();
                playback.advance(Ticks(self.dice.random_range(0..200)));
                self.enter(window, playback.take_over().unwrap(), None);
            }
            13..16 => {
                self.windows[window].session.as_mut()?.restart().unwrap();
                self.owed.given_up.extend(self.windows[window].played_to.take());
                self.play(window);
            }
            16 => {
                store.mark(&self.pick(window, List::Recordings)?, true).ok()?;
                self.owed.starred = self.starred();
            }
            17 => {
                let level = format!("name = 'level {serial}'\nmap = 'S.B'");
                assert!(store.import_level("junk.toml", level.repeat(2000).as_bytes()).is_err());
                store.import_level("mine.toml", level.as_bytes()).ok()?;
                self.owed.texts.insert(level);
            }
            18 => {
                let title = format!("draft {serial}.");
                let source = Source::new("draft.toml", "map = 'S.B'");
                let level =
                    UnsavedLevel { title: title.clone(), source, place: None, saved: "".into() };
                self.windows[window].draft.keep(level);
                self.windows[window].drafted = Some(title);
            }
            19 => {
                let session = self.windows[window].session.as_mut()?;
                let snapshot = serde_json::to_string(&session.game().snapshot()).unwrap();
                let (saved, now) = (session.save_for_good(&store), moment_of(session));
                self.windows[window].played_to.get_or_insert(now);
                self.owed.texts.extend(saved.ok().map(|()| snapshot));
            }
            20 => self.room.leave(self.dice.random_range(0..12_000)),
            21 => self.make_room(),
            22 => {
                let save = self.pick(window, List::Saves).filter(Entry::is_autosave)?;
                // With it goes whatever of that game is still waiting for room.
                let deleted = moment_of(&store.open_save(&save).unwrap());
                let mut later: Vec<_> =
                    self.owed.moments.difference(&self.owed.stored).cloned().collect();
                later.retain(|it| self.owed.leading_to([it.clone()]).contains(&deleted));
                self.owed.given_up.extend(later.into_iter().chain([deleted]));
                store.delete(&save);
            }
            _ => self.quit(window),
        }
        Some(())
    }

    fn make_room(&mut self) {
        self.room.leave(Room::PLENTY);
        self.windows.iter().for_each(|window| assert!(window.store.catch_up()));
    }

    /// The game asks before it ends with anything unwritten, and this player then stays.
    fn quit(&mut self, window: usize) {
        self.leave(window);
        if self.windows[window].store.catch_up() {
            self.owed.texts.extend(self.windows[window].drafted.take());
            self.windows[window] = Window::open(&self.storage, &self.home);
        }
    }
}

/// Tells how many steps ended short of room.
fn run(storage: Arc<dyn Storage>, home: PathBuf, room: Room, seed: u64) -> usize {
    println!("seed {seed}");
    let windows = (0..2).map(|_| Window::open(&storage, &home)).collect();
    let (owed, dice) = (Owed::default(), random::dice(seed));
    let mut model = Model { storage, home, room, windows, owed, dice, serial: 0 };
    let is_cramped = |_: &u32| {
        model.step();
        model.check();
        model.windows.iter().any(|window| window.store.lacks_room())
    };
    let cramped = (0..260).filter(is_cramped).count();
    model.make_room();
    (0..2).for_each(|window| model.quit(window));
    model.check();
    let store = &model.windows[0].store;
    for replay in store.list(List::Recordings) {
        assert_eq!(store.open_recording(&replay).unwrap().verify(), Ok(()));
    }
    assert_eq!(store.notices(), [] as [String; 0]);
    cramped
}

#[test]
fn nothing_goes_missing_on_a_disk() {
    let cramped = random::seeds(2).map(|seed| {
        let (home, room) = (tempfile::tempdir().unwrap(), Room::default());
        run(Arc::new(Disk(room.clone())), home.path().into(), room, seed)
    });
    assert!(cramped.sum::<usize>() > 50);
}

#[test]
fn nothing_goes_missing_in_a_browser() {
    let cramped = random::seeds(3).map(|seed| {
        let room = Room::default();
        run(Browser::storage(&room), "switchback".into(), room, 100 + seed)
    });
    assert!(cramped.sum::<usize>() > 50);
}
