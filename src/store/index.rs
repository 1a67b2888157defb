//! The lists of saves, recordings and drafts. Their labels are in one small file, so listing opens
//! no game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::folder::{Folder, SPARE};
use super::{Kept, Save, StoreError, storage};
use crate::level::LevelId;
use crate::sim::{Difficulty, Game, Mode, Outcome};

/// The lock that guards every listed file.
pub const GAMES: &str = "saves";
const AUTOSAVE: &str = "autosave-";
/// How many finished games keep their replay, and how many lost ones their autosave.
const FINISHED_KEPT: usize = 20;

/// A stored file, as a list shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The level's name.
    pub title: String,
    /// How the game stood, such as "wave 7, won".
    pub detail: String,
    pub when: SystemTime,
    /// Whether the player has asked to keep it.
    pub marked: bool,
    standing: Option<Standing>,
    pub(super) slot: Slot,
}

impl Entry {
    pub fn list(&self) -> List {
        self.slot.list
    }

    pub fn is_autosave(&self) -> bool {
        self.slot.game().is_some()
    }

    pub fn is_unfinished_game_of(&self, level: &LevelId) -> bool {
        self.is_autosave()
            && self.standing.as_ref().is_some_and(|it| !it.over && it.level == *level)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Saves,
    Recordings,
    /// Levels with changes that were never saved.
    Drafts,
}

impl List {
    fn folder_and_ending(self) -> (&'static str, &'static str) {
        match self {
            Self::Saves => ("saves", ".save"),
            Self::Recordings => ("recordings", ".jsonl"),
            Self::Drafts => ("drafts", ".json"),
        }
    }
}

/// A file's place. No words of a level or a player have a part in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    list: List,
    stem: String,
}

/// What a game's autosave and its recording are both named after.
#[derive(Clone, Debug, PartialEq)]
pub struct GameId(String);

impl GameId {
    pub fn fresh() -> Self {
        Self(Slot::fresh(List::Recordings).stem)
    }

    pub fn autosave(&self) -> Slot {
        Slot { list: List::Saves, stem: format!("{AUTOSAVE}{}", self.0) }
    }

    pub fn recording(&self) -> Slot {
        Slot { list: List::Recordings, stem: self.0.clone() }
    }
}

impl Slot {
    /// A place that no other file has. Later ones sort after earlier ones.
    pub fn fresh(list: List) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let time = humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + since_epoch());
        let (copy, count) = (storage::copy_id(), COUNT.fetch_add(1, Ordering::Relaxed));
        Self { list, stem: format!("{time}-{copy}-{count:03}").replace(':', "") }
    }

    /// The game that it is the autosave of.
    pub fn game(&self) -> Option<GameId> {
        let id = self.stem.strip_prefix(AUTOSAVE).filter(|_| self.list == List::Saves)?;
        Some(GameId(id.to_owned()))
    }

    /// Its path within the data folder.
    pub fn key(&self) -> String {
        let (folder, ending) = self.list.folder_and_ending();
        format!("{folder}/{}{ending}", self.stem)
    }
}

/// The time since 1970 by the wall clock, in a browser too.
pub fn since_epoch() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub title: String,
    pub detail: String,
}

impl Label {
    pub fn of(game: &Game) -> Self {
        let setup = game.setup();
        if setup.is_puzzle() {
            let length = (game.board().shortest_length().cells() * 10.0).round() / 10.0;
            let detail = format!("route of {length}");
            return Self { title: setup.level.name.clone(), detail };
        }
        let wave = match game.waves().called() {
            0 => "before wave 1".to_owned(),
            wave => format!("wave {wave}"),
        };
        let difficulty = match setup.difficulty {
            Difficulty::Easy => " on easy",
            Difficulty::Normal => "",
            Difficulty::Hard => " on hard",
        };
        let mode = match setup.mode {
            Mode::Standard => "",
            Mode::Endless => ", endless",
            Mode::Sandbox => ", free building",
        };
        let challenge =
            setup.challenge.as_ref().map_or(String::new(), |it| format!(", {}", it.name));
        let outcome = match game.ledger().outcome {
            Outcome::Playing => "",
            Outcome::Won => ", won",
            Outcome::Lost => ", lost",
        };
        Self {
            title: setup.level.name.clone(),
            detail: format!("{wave}{difficulty}{mode}{challenge}{outcome}"),
        }
    }
}

/// Which level a game is of, and whether it has ended or been given up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub level: LevelId,
    pub over: bool,
}

#[derive(Serialize, Deserialize)]
struct IndexCard {
    label: Label,
    /// Microseconds since 1970.
    written: u64,
    marked: bool,
    /// A file without one is never cleared away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    standing: Option<Standing>,
}

/// A file with no card is still listed.
#[derive(Default, Serialize, Deserialize)]
pub struct Index(BTreeMap<String, IndexCard>);

impl Kept for Index {
    const NAME: &str = "index";
    const VERSION: u32 = 2;
}

impl Index {
    /// Notes what a slot holds as of now.
    pub fn describe(&mut self, slot: &Slot, label: &Label, standing: Option<&Standing>) {
        let (written, marked) = (since_epoch().as_micros() as u64, self.is_marked(slot));
        let card = IndexCard { label: label.clone(), written, marked, standing: standing.cloned() };
        self.0.insert(slot.key(), card);
    }

    fn is_marked(&self, slot: &Slot) -> bool {
        self.0.get(&slot.key()).is_some_and(|card| card.marked)
    }

    /// Has a recording keep the star of the one that it goes on from.
    pub fn pass_mark(&mut self, from: &Slot, to: &Slot) {
        let marked = self.is_marked(from);
        self.0.entry(to.key()).and_modify(|card| card.marked |= marked);
    }

    pub fn mark(&mut self, entry: &Entry, marked: bool) {
        self.card_for(entry).marked = marked;
    }

    fn card_for(&mut self, entry: &Entry) -> &mut IndexCard {
        let label = Label { title: entry.title.clone(), detail: entry.detail.clone() };
        let written = entry.when.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64;
        let card = IndexCard { label, written, marked: false, standing: None };
        self.0.entry(entry.slot.key()).or_insert(card)
    }
}

impl Folder {
    pub fn path(&self, slot: &Slot) -> PathBuf {
        self.root.join(slot.key())
    }

    /// Changes the index, and drops the cards of files that are gone.
    pub fn change_index(&self, change: impl FnOnce(&mut Index)) -> Result<(), StoreError> {
        self.change(|index: &mut Index| {
            change(index);
            let lists = [List::Saves, List::Recordings, List::Drafts];
            let slots = lists.into_iter().flat_map(|list| self.slots(list));
            let there: BTreeSet<String> = slots.map(|slot| slot.key()).collect();
            index.0.retain(|key, _| there.contains(key));
        })
    }

    /// Newest first. An autosave whose card does not name its level is opened to find that out.
    pub fn entries(&self, list: List) -> Vec<Entry> {
        let mut entries = self.listed(list, &self.load());
        let mut identified = Vec::new();
        for entry in entries.iter_mut().filter(|it| it.is_autosave() && it.standing.is_none()) {
            let Some(save) = self.peek(&entry.slot) else { continue };
            entry.standing = save.standing();
            (entry.title, entry.detail) = (save.label.title, save.label.detail);
            identified.push(entry.clone());
        }
        if !identified.is_empty() {
            let note = |index: &mut Index| {
                identified.iter().for_each(|it| index.card_for(it).standing = it.standing.clone());
            };
            // Failing that, they are opened again the next time.
            self.change_index(note).ok();
        }
        entries
    }

    fn peek(&self, slot: &Slot) -> Option<Save> {
        let path = self.path(slot);
        Save::parse(&self.read(&path).ok()?, &path).ok()
    }

    fn slots(&self, list: List) -> Vec<Slot> {
        let ((folder, ending), spare) = (list.folder_and_ending(), format!(".{SPARE}"));
        let names = self.storage.list(&self.root.join(folder));
        let stems: BTreeSet<&str> = (names.iter())
            .filter_map(|name| name.strip_suffix(&spare).unwrap_or(name).strip_suffix(ending))
            .collect();
        stems.into_iter().map(|stem| Slot { list, stem: stem.to_owned() }).collect()
    }

    fn listed(&self, list: List, index: &Index) -> Vec<Entry> {
        let entry = |slot: Slot| {
            let card = index.0.get(&slot.key());
            let nameless = || Label { title: slot.stem.clone(), detail: String::new() };
            let Label { title, detail } = card.map_or_else(nameless, |card| card.label.clone());
            let when =
                card.and_then(|it| UNIX_EPOCH.checked_add(Duration::from_micros(it.written)));
            let modified = || self.storage.about(&self.path(&slot))?.modified;
            Entry {
                title,
                detail,
                when: when.or_else(modified).unwrap_or(UNIX_EPOCH),
                marked: card.is_some_and(|card| card.marked),
                standing: card.and_then(|card| card.standing.clone()),
                slot,
            }
        };
        let mut entries: Vec<Entry> = self.slots(list).into_iter().rev().map(entry).collect();
        entries.sort_by_key(|entry| Reverse(entry.when));
        entries
    }

    /// Removes the oldest of what finished games left. `newest` stays, whatever the clock says.
    pub fn clear_finished(&self, newest: &GameId) -> Result<(), StoreError> {
        let index: Index = self.load();
        for list in [List::Saves, List::Recordings] {
            let game_of =
                |entry: &Entry| entry.slot.game().unwrap_or(GameId(entry.slot.stem.clone()));
            let mut finished = self.listed(list, &index);
            finished.retain(|entry| {
                // A game whose autosave the player has deleted is over too.
                let autosave = index.0.get(&game_of(entry).autosave().key());
                let over =
                    autosave.is_none_or(|card| card.standing.as_ref().is_some_and(|it| it.over));
                over && entry.standing.is_some() && !entry.marked
            });
            for old in finished.iter().skip(FINISHED_KEPT).filter(|it| game_of(it) != *newest) {
                // A card may be out of date, so the autosave itself has the last word.
                let autosave = game_of(old).autosave();
                if !self.exists(&self.path(&autosave))
                    || self.peek(&autosave).is_some_and(|it| it.is_over())
                {
                    self.remove(&self.path(&old.slot))?;
                }
            }
        }
        Ok(())
    }
}
