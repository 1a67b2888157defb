//! The record of who reached the base, and how.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::EnemyKind;
use crate::nav::Cell;

/// The record keeps this many entries, those of the latest waves.
const KEPT: usize = 32;

/// How an enemy got to the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// Through the whole maze.
    #[default]
    Foot,
    Air,
    Vault,
    /// Through the gap of a smashed tower.
    Breach,
    Tunnel,
}

/// What enemies that leak are told apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Leak {
    pub wave: u32,
    pub kind: EnemyKind,
    /// Unknown for one that entered before its save kept this.
    pub spawn: Option<Cell>,
    pub way: Way,
}

/// How many of each have leaked, in the order of their waves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Deref)]
pub struct Leaks(Vec<(Leak, u64)>);

impl Leaks {
    pub(super) fn add(&mut self, leak: Leak) {
        match self.0.binary_search_by_key(&leak, |&(known, _)| known) {
            Ok(place) => self.0[place].1 = self.0[place].1.saturating_add(1),
            Err(place) => self.0.insert(place, (leak, 1)),
        }
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }
}
