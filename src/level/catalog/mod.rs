//! The catalog: every tower and enemy, and the numbers of the economy.
//!
//! Each number has a range, chosen so that any catalog that is accepted can be played.

mod enemy;
mod model;
mod rank;
mod tier;
mod tower;
mod version_1;

use std::ops::Index;
use std::sync::{Arc, LazyLock};

use serde::Serialize;

pub use enemy::{Charge, EnemySpec, Heal, Shield, Silence, Split, Tunnel};
pub use model::{EnemyModel, EnemyRole, Feature, TowerModel, TowerRole};
pub use rank::RankSpec;
pub use tier::{Beam, Bonus, Boost, Chain, Chill, Poison, Ring, Shot, Splash, TierSpec, Weapon};
pub use tower::{BranchSpec, TowerSpec};

use super::fault::quoted;
use super::table::{Table, TableEntry, choose};
use super::{EnemyKind, Fault, Gold, Grade, Source, TowerKind, document};

/// The newest version of the format.
const FORMAT: u32 = 2;
/// The most kinds of tower, and of enemy.
const MAX_KINDS: usize = 64;
const USUAL_HEIGHT_RANGE: f32 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub struct Catalog {
    pub source: Source,
    pub rules: Rules,
    pub towers: Vec<TowerSpec>,
    pub enemies: Vec<EnemySpec>,
    /// Lowest first.
    pub ranks: Vec<RankSpec>,
}

/// The numbers that belong to no one tower or enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rules {
    /// The share of a tower's price that a sale returns.
    pub refund: f64,
    /// The extra share of speed that an enemy gains each time it is turned back.
    pub turn_haste: f32,
    /// The most that calling a wave early pays.
    pub early_bonus: Gold,
    /// What seeing off a wave pays.
    pub wave_reward: Gold,
    /// The share by which an enemy's health may differ from its group's.
    pub health_spread: f64,
    /// The factor on health from one generated wave to the next.
    pub health_growth: f64,
    /// Bounty scales with a group's health multiplier to this power.
    pub bounty_power: f64,
    pub easy_health: f64,
    pub hard_health: f64,
    /// How much further a tower reaches for each terrace that it stands above its target.
    pub height_range: f32,
}

impl Catalog {
    pub const BUILT_IN_ID: &str = "catalog";

    /// The catalog that ships with the game.
    pub fn built_in() -> Arc<Catalog> {
        static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
            let source = Source::new("catalog.toml", include_str!("../../../assets/catalog.toml"));
            match Catalog::parse(source.built_in_as(Catalog::BUILT_IN_ID)) {
                Ok(catalog) => Arc::new(catalog),
                Err(fault) => panic!("the game was built with a faulty catalog: {fault}"),
            }
        });
        BUILT_IN.clone()
    }

    pub fn parse(source: Source) -> Result<Catalog, Fault> {
        document::read(&source, FORMAT, |root| {
            let is_version_1 = root.get("format").is_none_or(|it| it.as_number() == Some(1.0));
            root.allow(&["format", "rules", "tower", "enemy", "rank"])?;
            Ok(Catalog {
                rules: Rules::read(root.need("rules")?)?,
                towers: tower::read_all(root, is_version_1)?,
                enemies: enemy::read_all(root, is_version_1)?,
                ranks: rank::read_all(root)?,
                source: source.clone(),
            })
        })
    }

    /// Whether it is the one that came with this release, or with the one that saved the game.
    pub fn is_built_in(&self) -> bool {
        self.source.built_in.is_some()
    }

    /// The tower of this name, in any letter case, or a message that lists the towers.
    pub fn tower_named(&self, name: &str) -> Result<TowerKind, String> {
        choose("tower", name, self.tower_names()).map_err(|(cause, fix)| format!("{cause}; {fix}"))
    }

    /// Every catalog has a wall.
    pub fn wall(&self) -> TowerKind {
        self.tower_kinds()
            .find(|&kind| self[kind].role == Some(TowerRole::Wall))
            .unwrap_or_default()
    }

    /// Every catalog has a walker.
    pub fn walker(&self) -> EnemyKind {
        self.enemy_kinds()
            .find(|&kind| self[kind].role == Some(EnemyRole::Walker))
            .unwrap_or_default()
    }

    pub fn tower_kinds(&self) -> impl Iterator<Item = TowerKind> + Clone + use<> {
        (0..self.towers.len()).map(TowerKind)
    }

    pub fn enemy_kinds(&self) -> impl Iterator<Item = EnemyKind> + Clone + use<> {
        (0..self.enemies.len()).map(EnemyKind)
    }

    pub fn tier(&self, kind: TowerKind, grade: Grade) -> Option<&TierSpec> {
        self.towers.get(kind.0)?.tier(grade)
    }

    /// The furthest that any tower helps another, in cells.
    pub fn longest_boost(&self) -> i32 {
        let tiers = self.towers.iter().flat_map(|tower| {
            tower.tiers.iter().chain(tower.branches.iter().map(|branch| &branch.tier))
        });
        tiers.filter_map(|tier| Some(tier.boost?.reach)).max().unwrap_or(0)
    }

    /// A fingerprint of the rules, whatever the prose and the layout of the file.
    pub fn digest(&self) -> u64 {
        super::digest(&(&self.rules, &self.towers, &self.enemies, &self.ranks))
    }

    pub(super) fn tower_names(&self) -> impl Iterator<Item = (&str, TowerKind)> + Clone {
        self.tower_kinds().map(|kind| (self[kind].name.as_str(), kind))
    }

    pub(super) fn enemy_names(&self) -> impl Iterator<Item = (&str, EnemyKind)> + Clone {
        self.enemy_kinds().map(|kind| (self[kind].name.as_str(), kind))
    }
}

impl Index<TowerKind> for Catalog {
    type Output = TowerSpec;
    fn index(&self, kind: TowerKind) -> &TowerSpec {
        &self.towers[kind.0]
    }
}

impl Index<EnemyKind> for Catalog {
    type Output = EnemySpec;
    fn index(&self, kind: EnemyKind) -> &EnemySpec {
        &self.enemies[kind.0]
    }
}

impl Rules {
    fn read(entry: TableEntry) -> Result<Rules, Fault> {
        #[rustfmt::skip]
        let table = entry.table(&[
            "refund", "turn_haste", "early_bonus", "wave_reward", "health_spread", "health_growth",
            "bounty_power", "easy_health", "hard_health", "height_range",
        ])?;
        Ok(Rules {
            refund: table.need("refund")?.number(0.0..=1.0)?,
            turn_haste: table.need("turn_haste")?.measure(0.0..=2.0)?,
            early_bonus: table.need("early_bonus")?.gold()?,
            wave_reward: table.need("wave_reward")?.gold()?,
            health_spread: table.need("health_spread")?.number(0.0..=0.9)?,
            health_growth: table.need("health_growth")?.number(1.0..=10.0)?,
            bounty_power: table.need("bounty_power")?.number(0.0..=1.0)?,
            easy_health: table.need("easy_health")?.number(0.01..=1.0)?,
            hard_health: table.need("hard_health")?.number(1.0..=100.0)?,
            height_range: (table.maybe("height_range", |range| range.measure(0.0..=4.0))?)
                .unwrap_or(USUAL_HEIGHT_RANGE),
        })
    }
}

/// The `[[key]]` sections with their names, which are distinct.
fn named_sections<'a>(
    root: &Table<'a>,
    key: &'a str,
    keys: &[&str],
) -> Result<Vec<(String, Table<'a>)>, Fault> {
    let mut sections: Vec<(String, Table)> = Vec::new();
    for section in root.sections(key, MAX_KINDS)? {
        let table = section.table(keys)?;
        let entry = table.need("name")?;
        let name = entry.text()?.to_ascii_lowercase();
        let plain = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
        if !(1..=32).contains(&name.len()) || !name.chars().all(plain) {
            return Err(entry.expected("one word of up to 32 letters, digits, `-` and `_`"));
        }
        if sections.iter().any(|(earlier, _)| *earlier == name) {
            let cause = format!("there is already a [[{key}]] named {}", quoted(&name));
            return Err(entry.fault(cause, "rename one of the two"));
        }
        sections.push((name, table));
    }
    Ok(sections)
}

/// Each section's role. Exactly one has the first of `roles`.
fn read_roles<T: Copy + PartialEq>(
    root: &Table,
    key: &str,
    sections: &[(String, Table)],
    roles: &[(&str, T)],
    is_version_1: bool,
) -> Result<Vec<Option<T>>, Fault> {
    let (mut found, (word, needed)) = (Vec::new(), roles[0]);
    for (name, table) in sections {
        let given = table.maybe("role", |entry| entry.choice(roles.iter().copied()))?;
        let role = given.or_else(|| version_1::of_name(name, roles).filter(|_| is_version_1));
        if role == Some(needed) && found.contains(&role) {
            return Err(table.fault(
                format!("another {key} has this one's role"),
                "give this role to one only",
            ));
        }
        found.push(role);
    }
    if !found.contains(&Some(needed)) {
        let cause = format!("the catalog has no {key} with the role `{word}`");
        return Err(root.fault(cause, format!("add `role = \"{word}\"` to a [[{key}]]")));
    }
    Ok(found)
}

/// A section's model, which only format 1 may leave out.
fn read_model<T: Copy>(
    table: &Table,
    models: &[(&str, T)],
    is_version_1: bool,
) -> Result<Option<T>, Fault> {
    let entry = if is_version_1 { table.get("model") } else { Some(table.need("model")?) };
    entry.map(|entry| entry.choice(models.iter().copied())).transpose()
}
