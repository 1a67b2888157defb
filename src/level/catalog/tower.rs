//! The catalog's towers. A tier is a price and whichever behaviours it combines.

use serde::Serialize;

use super::{TowerModel, TowerRole, named_sections, read_model, read_roles, version_1};
use crate::level::table::{Table, TableEntry};
use crate::level::{Fault, Gold, Ticks};

const MAX_TIERS: usize = 3;
/// The longest range, in cells.
const MAX_RANGE: f64 = 64.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TowerSpec {
    /// What files and commands call it.
    pub name: String,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub about: String,
    #[serde(skip)]
    pub model: TowerModel,
    pub role: Option<TowerRole>,
    pub tiers: Vec<TierSpec>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TierSpec {
    /// Of this tier alone. A first tier costs at least a wall.
    pub price: Gold,
    pub weapon: Option<Weapon>,
    pub shot: Option<Shot>,
    pub splash: Option<Splash>,
    pub chill: Option<Chill>,
    pub beam: Option<Beam>,
    pub ring: Option<Ring>,
    pub chain: Option<Chain>,
    pub boost: Option<Boost>,
}

impl TierSpec {
    /// Whether it has a weapon that goes for one enemy, and so has something to point at.
    pub fn aims(&self) -> bool {
        self.weapon.is_some() && self.ring.is_none()
    }
}

/// Picks a target in range and hits it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Weapon {
    pub damage: f64,
    pub reload: Ticks,
    pub range: f32,
    pub min_range: f32,
    /// Whether it can hit flyers.
    pub air: bool,
    pub pierces_armour: bool,
}

/// The hit travels, at so many cells a second. Without this it lands at once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shot {
    pub speed: f32,
}

/// The hit also reaches those near the target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Splash {
    pub radius: f32,
}

/// The hit slows, by a factor on speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Chill {
    pub speed: f32,
    pub lasts: Ticks,
}

/// Hits everything along one row or column, out to the range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Beam {
    pub width: f32,
}

/// Hits everything in range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ring {}

/// The hit jumps on to enemies within `reach`, times `falloff` at each jump.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Chain {
    pub jumps: u8,
    pub reach: f32,
    pub falloff: f64,
}

/// Towers in the square `reach` cells around do an extra share of damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Boost {
    pub damage: f64,
    pub reach: i32,
}

pub(super) fn read_all(root: &Table, is_version_1: bool) -> Result<Vec<TowerSpec>, Fault> {
    let keys = ["name", "title", "about", "model", "role", "tier"];
    let sections = named_sections(root, "tower", &keys)?;
    let roles = read_roles(root, "tower", &sections, TowerRole::ALL, is_version_1)?;
    let towers = (sections.iter().zip(roles))
        .map(|((name, table), role)| read_tower(name, table, role, is_version_1));
    let towers = towers.collect::<Result<Vec<_>, _>>()?;

    // A tower replaces a wall for the difference in price, which must not be a payment.
    let price = |tower: &TowerSpec| tower.tiers[0].price;
    let wall =
        towers.iter().find(|tower| tower.role == Some(TowerRole::Wall)).map_or(Gold::ZERO, price);
    match towers.iter().zip(&sections).find(|(tower, _)| price(tower) < wall) {
        Some((_, (name, table))) => Err(table.fault(
            format!("`{name}` costs less than the wall that it may replace"),
            format!("give its first tier a price of at least {wall}"),
        )),
        None => Ok(towers),
    }
}

fn read_tower(
    name: &str,
    table: &Table,
    role: Option<TowerRole>,
    is_version_1: bool,
) -> Result<TowerSpec, Fault> {
    let tiers =
        table.sections("tier", if role == Some(TowerRole::Wall) { 1 } else { MAX_TIERS })?;
    if tiers.is_empty() {
        return Err(
            table.fault(format!("`{name}` has no tiers"), "add a `[[tower.tier]]` below it")
        );
    }
    let tiers: Vec<_> = tiers.into_iter().map(read_tier).collect::<Result<_, _>>()?;
    let model = read_model(table, TowerModel::ALL, is_version_1)?;
    Ok(TowerSpec {
        name: name.to_owned(),
        title: table.prose("title", name)?,
        about: table.prose("about", "")?,
        model: model.unwrap_or_else(|| version_1::tower_model(name, &tiers[0])),
        role,
        tiers,
    })
}

fn read_tier(entry: TableEntry) -> Result<TierSpec, Fault> {
    let keys = ["price", "weapon", "shot", "splash", "chill", "beam", "ring", "chain", "boost"];
    let tier = entry.table(&keys)?;
    check_combination(&tier)?;
    Ok(TierSpec {
        price: tier.need("price")?.gold()?,
        weapon: tier.maybe("weapon", read_weapon)?,
        shot: tier.section("shot", &["speed"], |shot| {
            Ok(Shot { speed: shot.need("speed")?.measure(1.0..=200.0)? })
        })?,
        splash: tier.section("splash", &["radius"], |splash| {
            Ok(Splash { radius: splash.need("radius")?.measure(0.1..=16.0)? })
        })?,
        chill: tier.section("chill", &["speed", "lasts"], |chill| {
            let speed = chill.need("speed")?.measure(0.05..=1.0)?;
            Ok(Chill { speed, lasts: chill.need("lasts")?.duration()? })
        })?,
        beam: tier.section("beam", &["width"], |beam| {
            Ok(Beam { width: beam.need("width")?.measure(0.1..=8.0)? })
        })?,
        ring: tier.section("ring", &[], |_| Ok(Ring {}))?,
        chain: tier.section("chain", &["jumps", "reach", "falloff"], |chain| {
            Ok(Chain {
                jumps: chain.need("jumps")?.whole(1..=32)?,
                reach: chain.need("reach")?.measure(0.1..=16.0)?,
                falloff: chain.need("falloff")?.number(0.0..=1.0)?,
            })
        })?,
        boost: tier.section("boost", &["damage", "reach"], |boost| {
            let damage = boost.need("damage")?.number(0.0..=10.0)?;
            Ok(Boost { damage, reach: boost.need("reach")?.whole(1..=4)? })
        })?,
    })
}

fn check_combination(tier: &Table) -> Result<(), Fault> {
    let given = |keys: &'static [&str]| keys.iter().filter_map(|key| Some((key, tier.get(key)?)));
    if tier.get("weapon").is_none()
        && let Some((key, entry)) =
            given(&["shot", "splash", "chill", "beam", "ring", "chain"]).next()
    {
        return Err(entry.fault(format!("`{key}` needs a weapon"), "add `weapon` to this tier"));
    }
    match given(&["shot", "beam", "ring"]).nth(1) {
        Some((_, entry)) => Err(entry.fault(
            "a weapon delivers its hit in one way only",
            "keep one of `shot`, `beam` and `ring`",
        )),
        None => Ok(()),
    }
}

fn read_weapon(entry: TableEntry) -> Result<Weapon, Fault> {
    let table =
        entry.table(&["damage", "reload", "range", "min_range", "air", "pierces_armour"])?;
    let range = table.need("range")?.number(0.1..=MAX_RANGE)?;
    Ok(Weapon {
        damage: table.need("damage")?.number(0.0..=1e9)?,
        reload: table.need("reload")?.duration()?,
        range: range as f32,
        min_range: table.maybe("min_range", |least| least.measure(0.0..=range))?.unwrap_or(0.0),
        air: table.flag("air")?,
        pierces_armour: table.flag("pierces_armour")?,
    })
}
