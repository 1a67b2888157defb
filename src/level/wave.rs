//! Who comes in a wave, how many and how fast.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::table::TableEntry;
use super::{Catalog, EnemyKind, Fault};

/// A `[[wave]]`. Its groups enter side by side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    pub groups: Vec<Group>,
}

/// A file of like enemies, dealt over the spawns in turn, from where the last group left off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub enemy: EnemyKind,
    pub count: u32,
    /// Seconds between one enemy and the next.
    pub gap: f64,
    /// Seconds from the call of the wave to the first enemy.
    pub delay: f64,
    /// A multiplier on the catalog's health.
    pub health: f64,
}

impl Wave {
    pub const MAX_ENEMIES: u32 = 1_000_000;

    pub fn enemy_count(&self) -> u64 {
        self.groups.iter().map(|group| u64::from(group.count)).sum()
    }

    /// The health of all its enemies together, on normal difficulty.
    pub fn health(&self, catalog: &Catalog) -> f64 {
        self.groups
            .iter()
            .map(|it| catalog[it.enemy].health * it.health * f64::from(it.count))
            .sum()
    }

    pub(super) fn read(entry: TableEntry, catalog: &Catalog) -> Result<Wave, Fault> {
        let groups = entry.table(&["group"])?.sections("group", usize::MAX)?;
        let groups = groups.into_iter().map(|group| Group::read(group, catalog));
        Ok(Wave { groups: groups.collect::<Result<_, _>>()? })
    }

    /// Refuses a wave, written at `entry`, that has no enemies or too many.
    pub(super) fn check_count(&self, entry: TableEntry) -> Result<(), Fault> {
        match self.enemy_count() {
            0 => Err(entry.fault("this wave has no enemies", "add a `[[wave.group]]` below it")),
            count if count > Self::MAX_ENEMIES.into() => Err(entry.fault(
                format!("this wave has {count} enemies, which is too many"),
                format!("keep its groups to {} in all", Self::MAX_ENEMIES),
            )),
            _ => Ok(()),
        }
    }
}

impl Group {
    /// The largest multiplier that a file may give.
    pub const MAX_HEALTH: f64 = 1e6;
    /// The seconds that a gap or a delay may last.
    pub const WAITS: RangeInclusive<f64> = 0.0..=3600.0;
    pub(super) const USUAL_GAP: f64 = 1.0;

    fn read(entry: TableEntry, catalog: &Catalog) -> Result<Group, Fault> {
        let table = entry.table(&["enemy", "count", "gap", "delay", "health"])?;
        Ok(Group {
            enemy: table.need("enemy")?.choice(catalog.enemy_names())?,
            count: table.need("count")?.whole(1..=Wave::MAX_ENEMIES)?,
            gap: table.maybe("gap", |gap| gap.number(Self::WAITS))?.unwrap_or(Self::USUAL_GAP),
            delay: table.maybe("delay", |delay| delay.number(Self::WAITS))?.unwrap_or(0.0),
            health: table.maybe("health", |h| h.positive(Self::MAX_HEALTH))?.unwrap_or(1.0),
        })
    }
}
