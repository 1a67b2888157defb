//! The writes that have not gone through, and what the player is to hear of them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use super::StoreError;
use super::folder::Folder;

/// Brings some files up to date. It may be run again after it has failed.
pub type Write = Arc<dyn Fn(&Folder) -> Result<(), StoreError> + Send + Sync>;

#[derive(Default)]
pub struct Backlog {
    /// By what they write, so that a later one takes the place of an earlier.
    writes: BTreeMap<String, Write>,
    /// Those of them that failed for lack of room.
    cramped: BTreeSet<String>,
    asks_for_room: bool,
    notices: Vec<String>,
    told: BTreeSet<String>,
}

impl Backlog {
    pub fn add(&mut self, name: &str, write: Write) {
        self.writes.insert(name.to_owned(), write);
    }

    pub fn get(&self, name: &str) -> Option<Write> {
        self.writes.get(name).cloned()
    }

    pub fn names(&self) -> Vec<String> {
        self.writes.keys().cloned().collect()
    }

    pub fn forget(&mut self, name: &str) {
        self.writes.remove(name);
        self.cramped.remove(name);
    }

    /// Takes note of how a write went. Another may have taken its place while it ran.
    pub fn settle(&mut self, name: &str, write: &Write, result: &Result<(), StoreError>) {
        match result {
            Err(error) if error.is_lack_of_room() => {
                self.asks_for_room |= self.cramped.insert(name.to_owned());
                return;
            }
            Err(error) => self.report(error),
            Ok(()) if self.get(name).is_some_and(|it| Arc::ptr_eq(&it, write)) => self.forget(name),
            Ok(()) => {}
        }
        self.cramped.remove(name);
    }

    pub fn lacks_room(&self) -> bool {
        !self.cramped.is_empty()
    }

    pub fn take_room_request(&mut self) -> bool {
        mem::take(&mut self.asks_for_room)
    }

    /// Tells the player of a failure, unless they have heard of its like.
    pub fn report(&mut self, error: &StoreError) {
        let topic = match error {
            // One read-only folder fails the writes of many files.
            StoreError::Write { cause, .. } => cause.to_string(),
            _ => error.to_string(),
        };
        if self.told.insert(topic) {
            self.tell(error.to_string());
        }
    }

    pub fn tell(&mut self, notice: String) {
        self.notices.push(notice);
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        mem::take(&mut self.notices)
    }
}
