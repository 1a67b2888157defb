//! A level's challenges: the same board and waves, under some further rules.

use serde::Serialize;

use super::table::TableEntry;
use super::{Catalog, Fault, Gold, Level, Lives, Tier, TowerKind};

const KEYS: [&str; 7] =
    ["name", "without", "most_towers", "fixed_gold", "lives", "top_tier", "selling"];

/// A `[[challenge]]`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Challenge {
    /// What the player, commands and progress know it by.
    pub name: String,
    /// The towers that are not on offer.
    pub without: Vec<TowerKind>,
    /// The most that may stand at once, walls included.
    pub most_towers: Option<u32>,
    /// All the gold that there is: kills and waves pay nothing.
    pub fixed_gold: Option<Gold>,
    pub lives: Option<Lives>,
    pub top_tier: Option<Tier>,
    /// Whether towers may be sold, and walls moved.
    pub selling: bool,
}

impl Challenge {
    /// The most that one level may have.
    pub(super) const MAX_COUNT: usize = 8;

    pub(super) fn read(entry: TableEntry, catalog: &Catalog) -> Result<Challenge, Fault> {
        let table = entry.table(&KEYS)?;
        let tower = |name: TableEntry| name.choice_of("tower", catalog.tower_names());
        Ok(Challenge {
            name: table.need("name")?.text()?.to_owned(),
            without: table.maybe("without", |list| list.each(tower))?.unwrap_or_default(),
            most_towers: table.maybe("most_towers", |most| most.whole(1..=Level::MAX_WALLS))?,
            fixed_gold: table.maybe("fixed_gold", TableEntry::gold)?,
            lives: table.maybe("lives", TableEntry::lives)?,
            top_tier: table.maybe("top_tier", |tier| tier.whole(1..=3))?.map(Tier),
            selling: table.get("selling").is_none() || table.flag("selling")?,
        })
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Its rules, as a sentence for the player.
    pub fn rules(&self, catalog: &Catalog) -> String {
        let banned: Vec<_> =
            self.without.iter().map(|&kind| catalog[kind].title.as_str()).collect();
        let rules = [
            banned.split_last().map(|(last, others)| match others {
                [] => format!("No {last}."),
                _ => format!("No {} or {last}.", others.join(", ")),
            }),
            self.most_towers.map(|most| format!("At most {most} towers, walls included.")),
            self.fixed_gold.map(|gold| format!("{gold} gold at the start, and no more.")),
            self.lives.map(|lives| match lives {
                Lives(1) => "One life.".to_owned(),
                lives => format!("Only {lives} lives."),
            }),
            self.top_tier.map(|tier| match tier {
                Tier::FIRST => "No upgrades.".to_owned(),
                tier => format!("No upgrades past tier {tier}."),
            }),
            (!self.selling).then(|| "No selling or moving.".to_owned()),
        ];
        rules.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
