//! The lists of saves and recordings. Their labels are in one small file, so listing opens no game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::keeper::{self, Keeper, SPARE};
use super::{Kept, platform};
use crate::sim::{Game, Outcome, StoredSetup};

const AUTOSAVE: &str = "autosave-";

/// A save or a recording, as a list shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The level's name.
    pub title: String,
    /// How the game stood, such as "wave 7, won".
    pub detail: String,
    pub when: SystemTime,
    /// Whether the player has asked to keep it.
    pub marked: bool,
    /// Whether the game wrote it unasked.
    pub automatic: bool,
    pub(super) slot: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    Saves,
    Recordings,
}

impl Shelf {
    pub fn folder(self) -> &'static str {
        match self {
            Self::Saves => "saves",
            Self::Recordings => "recordings",
        }
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Saves => ".save",
            Self::Recordings => ".jsonl",
        }
    }
}

/// A file's place. No words of a level or a player have a part in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    shelf: Shelf,
    stem: String,
}

impl Slot {
    /// Each level has one for each mode, so that trying another does not cost a game in progress.
    pub fn autosave(setup: &StoredSetup) -> Self {
        let digest = xxh3_64_with_seed(setup.level.text.as_bytes(), setup.mode as u64);
        Self { shelf: Shelf::Saves, stem: format!("{AUTOSAVE}{digest:016x}") }
    }

    /// A place that no other file has. Later ones sort after earlier ones.
    pub fn fresh(shelf: Shelf) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let time = humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + since_epoch());
        let (copy, count) = (platform::copy_id(), COUNT.fetch_add(1, Ordering::Relaxed));
        Self { shelf, stem: format!("{time}-{copy}-{count:03}").replace(':', "") }
    }

    fn key(&self) -> String {
        format!("{}/{}{}", self.shelf.folder(), self.stem, self.shelf.ending())
    }
}

/// The time since 1970 by the wall clock, in a browser too.
pub fn since_epoch() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    title: String,
    detail: String,
}

impl Label {
    pub fn of(game: &Game) -> Self {
        let detail = match (game.waves_called(), game.ledger().outcome) {
            _ if game.setup().is_puzzle() => {
                format!("route of {:.1}", game.shortest_length().cells())
            }
            (0, _) => "before wave 1".to_owned(),
            (wave, Outcome::Playing) => format!("wave {wave}"),
            (wave, Outcome::Won) => format!("wave {wave}, won"),
            (wave, Outcome::Lost) => format!("wave {wave}, lost"),
        };
        Self { title: game.setup().level.name.clone(), detail }
    }
}

#[derive(Serialize, Deserialize)]
struct Card {
    label: Label,
    /// Microseconds since 1970.
    written: u64,
    marked: bool,
}

/// A file with no card is still listed, and is never cleared away.
#[derive(Default, Serialize, Deserialize)]
struct Index(BTreeMap<String, Card>);

impl Kept for Index {
    const NAME: &str = "index";
    const VERSION: u32 = 1;
}

impl Keeper {
    pub fn path(&self, slot: &Slot) -> PathBuf {
        self.root.join(slot.key())
    }

    /// Newest first.
    pub fn entries(&self, shelf: Shelf) -> Vec<Entry> {
        self.listed(shelf, &self.load())
    }

    fn listed(&self, shelf: Shelf, index: &Index) -> Vec<Entry> {
        let (names, spare) = (platform::list(&self.root.join(shelf.folder())), format!(".{SPARE}"));
        let stems: BTreeSet<&str> = (names.iter())
            .filter_map(|it| it.strip_suffix(&spare).unwrap_or(it).strip_suffix(shelf.ending()))
            .collect();
        let entry = |stem: &str| {
            let slot = Slot { shelf, stem: stem.to_owned() };
            let card = index.0.get(&slot.key());
            let nameless = || Label { title: stem.to_owned(), detail: String::new() };
            let Label { title, detail } = card.map_or_else(nameless, |card| card.label.clone());
            let when =
                card.and_then(|it| UNIX_EPOCH.checked_add(Duration::from_micros(it.written)));
            Entry {
                title,
                detail,
                when: when.or_else(|| platform::modified(&self.path(&slot))).unwrap_or(UNIX_EPOCH),
                marked: card.is_some_and(|card| card.marked),
                automatic: shelf == Shelf::Recordings || stem.starts_with(AUTOSAVE),
                slot,
            }
        };
        let mut entries: Vec<Entry> = stems.into_iter().rev().map(entry).collect();
        entries.sort_by_key(|entry| Reverse(entry.when));
        entries
    }

    /// Notes what a slot holds as of now, and clears away the automatic files that are then too many.
    pub fn label(&self, slot: &Slot, label: Label) {
        self.update(|index: &mut Index| {
            let marked = index.0.get(&slot.key()).is_some_and(|card| card.marked);
            let written = since_epoch().as_micros() as u64;
            index.0.insert(slot.key(), Card { label, written, marked });

            let mut loose = self.listed(slot.shelf, index);
            loose.retain(|it| it.automatic && !it.marked && index.0.contains_key(&it.slot.key()));
            // A clock that was set back must not cost the newest game its file.
            for old in loose.iter().skip(platform::AUTOMATIC_KEPT).filter(|it| it.slot != *slot) {
                self.or_report(keeper::remove(&self.path(&old.slot)));
            }
            index.0.retain(|key, _| platform::exists(&self.root.join(key)));
        });
    }

    pub fn mark(&self, entry: &Entry, marked: bool) {
        let label = Label { title: entry.title.clone(), detail: entry.detail.clone() };
        let written = entry.when.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64;
        self.update(|index: &mut Index| {
            let card = Card { label, written, marked };
            index.0.entry(entry.slot.key()).or_insert(card).marked = marked;
        });
    }
}
