//! Each platform's storage, with room that a test can take away.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use rand::RngExt;
use switchback::store::Storage;
use switchback::store::storage::{About, Files, KeyValue, Packed};

use crate::support::random;

/// How many more bytes fit.
#[derive(Clone)]
pub struct Room(Arc<AtomicI64>);

impl Default for Room {
    fn default() -> Self {
        Self(AtomicI64::new(Self::PLENTY).into())
    }
}

impl Room {
    pub const PLENTY: i64 = 1 << 40;

    pub fn leave(&self, bytes: i64) {
        self.0.store(bytes, SeqCst);
    }

    /// Takes `bytes`, which may be fewer than none, if `needed` are free.
    fn take(&self, needed: usize, bytes: i64) -> io::Result<()> {
        let take = |free: i64| (free >= needed as i64).then_some(free - bytes);
        self.0
            .fetch_update(SeqCst, SeqCst, take)
            .map(drop)
            .map_err(|_| ErrorKind::StorageFull.into())
    }
}

/// Stands in for `localStorage`: the browser tests run the real one.
pub struct Browser(Mutex<BTreeMap<String, String>>, Room);

impl Browser {
    pub fn storage(room: &Room) -> Arc<dyn Storage> {
        Self::holding(BTreeMap::new(), room)
    }

    pub fn holding(values: BTreeMap<String, String>, room: &Room) -> Arc<dyn Storage> {
        Arc::new(Packed::open(Self(values.into(), room.clone()), Path::new("switchback")))
    }
}

impl KeyValue for Browser {
    fn get(&self, key: &str) -> Option<String> {
        self.0.lock().unwrap().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> io::Result<()> {
        let old = self.get(key).map_or(0, |old| old.len());
        self.1.take(value.len().saturating_sub(old), value.len() as i64 - old as i64)?;
        self.0.lock().unwrap().insert(key.into(), value.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        let old = self.0.lock().unwrap().remove(key);
        self.1.take(0, -(old.unwrap_or_default().len() as i64)).unwrap();
    }

    fn keys(&self) -> Vec<String> {
        self.0.lock().unwrap().keys().cloned().collect()
    }
}

/// Real files on a disk that fills up.
pub struct Disk(pub Room);

impl Disk {
    fn bytes(path: &Path) -> i64 {
        Files.about(path).map_or(0, |about| about.bytes as i64)
    }
}

impl Storage for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Files.read(path)
    }

    /// The new file is written beside the old.
    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        self.0.take(text.len(), text.len() as i64 - Self::bytes(path))?;
        Files.write(path, text)
    }

    /// What does not fit leaves a torn line.
    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        let fits = self.0.take(text.len(), text.len() as i64);
        Files
            .append(path, if fits.is_ok() { text } else { &text[..text.floor_char_boundary(5)] })?;
        fits
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        Files.rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.0.take(0, -Self::bytes(path))?;
        Files.remove(path)
    }

    fn about(&self, path: &Path) -> Option<About> {
        Files.about(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Files.list(folder)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        Files.make_folder(folder)
    }

    fn lock(&self, path: &Path) -> Option<File> {
        Files.lock(path)
    }

    fn keeps_spares(&self) -> bool {
        Files.keeps_spares()
    }
}

#[test]
fn packed_text_reads_back_as_it_was_written_and_appended_in_a_fraction_of_the_room() {
    let (storage, path, mut dice) =
        (Browser::storage(&Room::default()), Path::new("a/b"), random::dice(0));
    let mut text = "héllo\n".to_owned();
    storage.write(path, &text).unwrap();
    for tick in 0..300 {
        let lines =
            format!("{{\"do\":\"wave\",\"tick\":{tick}}}\n").repeat(dice.random_range(0..40));
        storage.append(path, &lines).unwrap();
        text += &lines;
        assert_eq!(storage.read(path).unwrap(), text.as_bytes());
    }
    assert!(storage.about(path).unwrap().bytes < text.len() as u64 / 8);
}
