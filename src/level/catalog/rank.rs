//! The catalog's ranks. An enemy's rank follows from its group's health, so that toughness shows.

use serde::Serialize;

use super::Catalog;
use crate::level::table::Table;
use crate::level::{EnemyKind, Fault, Group, Rank};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RankSpec {
    #[serde(skip)]
    pub title: String,
    /// The least multiplier on health that has this rank.
    pub from: f64,
    /// The factor on armour.
    pub armour: f64,
}

impl Catalog {
    /// The rank of a group whose health is multiplied by `strength`.
    pub fn rank(&self, strength: f64) -> Rank {
        Rank(self.ranks.partition_point(|rank| rank.from <= strength) as u8)
    }

    fn rank_spec(&self, strength: f64) -> Option<&RankSpec> {
        self.ranks.iter().rfind(|rank| rank.from <= strength)
    }

    /// What such an enemy takes off each hit.
    pub fn armour(&self, kind: EnemyKind, strength: f64) -> Option<f64> {
        Some(self[kind].armour? * self.rank_spec(strength).map_or(1.0, |rank| rank.armour))
    }

    /// What such an enemy is called. A boss goes by its own name.
    pub fn enemy_title(&self, kind: EnemyKind, strength: f64) -> String {
        match self.rank_spec(strength).filter(|_| !self[kind].is_boss()) {
            Some(rank) => format!("{} {}", rank.title, self[kind].title),
            None => self[kind].title.clone(),
        }
    }
}

pub(super) fn read_all(root: &Table) -> Result<Vec<RankSpec>, Fault> {
    let mut ranks: Vec<RankSpec> = Vec::new();
    for section in root.sections("rank", Rank::HIGHEST.0.into())? {
        let table = section.table(&["title", "from", "armour"])?;
        let from = table.need("from")?.positive(Group::MAX_HEALTH)?;
        if ranks.last().is_some_and(|lower| lower.from >= from) {
            let cause = "this rank begins no later than the one before it";
            return Err(table.need("from")?.fault(cause, "list the ranks from lowest to highest"));
        }
        let armour = table.maybe("armour", |armour| armour.number(0.0..=1000.0))?.unwrap_or(1.0);
        ranks.push(RankSpec { title: table.need("title")?.text()?.to_owned(), from, armour });
    }
    Ok(ranks)
}
