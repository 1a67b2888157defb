//! The catalog: every tower and enemy, and the numbers of the economy.
//!
//! Each number has a range, chosen so that any catalog that is accepted can be played.

mod enemy;
mod tower;

use std::ops::Index;
use std::sync::{Arc, LazyLock};

use serde::Serialize;

pub use enemy::{EnemySpec, Heal, Shield, Split};
pub use tower::{Beam, Boost, Chain, Chill, Ring, Shot, Splash, TierSpec, TowerSpec, Weapon};

use super::fault::quoted;
use super::table::{Entry, Table, choose};
use super::{EnemyKind, Fault, Gold, Source, Tier, TowerKind, document};

/// The most kinds of tower, and of enemy.
const MAX_KINDS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Catalog {
    pub source: Source,
    pub rules: Rules,
    pub towers: Vec<TowerSpec>,
    pub enemies: Vec<EnemySpec>,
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
        document::read(&source, |root| {
            root.allow(&["format", "rules", "tower", "enemy"])?;
            Ok(Catalog {
                rules: Rules::read(root.need("rules")?)?,
                towers: tower::read_all(root)?,
                enemies: enemy::read_all(root)?,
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

    /// The enemy of this name, in any letter case, or a message that lists the enemies.
    pub fn enemy_named(&self, name: &str) -> Result<EnemyKind, String> {
        choose("enemy", name, self.enemy_names()).map_err(|(cause, fix)| format!("{cause}; {fix}"))
    }

    /// Every catalog has a wall.
    pub fn wall(&self) -> TowerKind {
        self.tower_named("wall").unwrap_or_default()
    }

    /// Every catalog has a walker.
    pub fn walker(&self) -> EnemyKind {
        self.enemy_named("walker").unwrap_or_default()
    }

    pub fn tower_kinds(&self) -> impl Iterator<Item = TowerKind> + Clone + use<> {
        (0..self.towers.len()).map(TowerKind)
    }

    pub fn enemy_kinds(&self) -> impl Iterator<Item = EnemyKind> + Clone + use<> {
        (0..self.enemies.len()).map(EnemyKind)
    }

    pub fn tier(&self, kind: TowerKind, tier: Tier) -> Option<&TierSpec> {
        self.towers.get(kind.0)?.tiers.get(usize::from(tier.0).checked_sub(1)?)
    }

    /// A fingerprint of the rules, whatever the prose and the layout of the file.
    pub fn digest(&self) -> u64 {
        super::digest(&(&self.rules, &self.towers, &self.enemies))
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
    fn read(entry: Entry) -> Result<Rules, Fault> {
        #[rustfmt::skip]
        let table = entry.table(&[
            "refund", "turn_haste", "early_bonus", "wave_reward", "health_spread", "health_growth",
            "bounty_power", "easy_health", "hard_health",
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
        })
    }
}

/// The `[[key]]` sections with their names, which are distinct and include the `required` ones.
fn named_sections<'a>(
    root: &Table<'a>,
    key: &'a str,
    keys: &[&str],
    required: [&str; 2],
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
    match required.into_iter().find(|wanted| !sections.iter().any(|(name, _)| name == wanted)) {
        Some(missing) => Err(root.fault(
            format!("the catalog has no {key} `{missing}`"),
            format!("add a [[{key}]] with `name = \"{missing}\"`"),
        )),
        None => Ok(sections),
    }
}
