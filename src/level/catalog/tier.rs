//! One form of a tower: a price, and whichever behaviours it combines.

use serde::Serialize;

use super::Feature;
use crate::level::table::{Table, TableEntry};
use crate::level::{Fault, Gold, Ticks};

#[rustfmt::skip]
pub(super) const KEYS: [&str; 11] = [
    "price", "weapon", "shot", "splash", "chill", "poison", "beam", "ring", "chain", "bonus", "boost",
];
/// The longest range, in cells.
const MAX_RANGE: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TierSpec {
    /// Of this tier alone. A first tier costs at least a wall.
    pub price: Gold,
    pub weapon: Option<Weapon>,
    pub shot: Option<Shot>,
    pub splash: Option<Splash>,
    pub chill: Option<Chill>,
    pub poison: Option<Poison>,
    pub beam: Option<Beam>,
    pub ring: Option<Ring>,
    pub chain: Option<Chain>,
    pub bonus: Option<Bonus>,
    pub boost: Option<Boost>,
}

impl TierSpec {
    /// Whether it has a weapon that goes for one enemy, and so has something to point at.
    pub fn aims(&self) -> bool {
        self.weapon.is_some() && self.ring.is_none()
    }

    /// All that one hit does to a bare enemy, poison included.
    pub fn damage(&self) -> f64 {
        self.weapon.map_or(0.0, |it| it.damage) + self.poison.map_or(0.0, |it| it.damage)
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

/// The hit leaves damage that is taken over time, past armour and shields. Doses add up, and
/// nothing heals while any is left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Poison {
    pub damage: f64,
    pub lasts: Ticks,
}

/// An extra share of damage for each of some feature, up to `most` of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bonus {
    pub feature: Feature,
    pub damage: f64,
    pub most: u32,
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

/// Towers in the square `reach` cells around do an extra share of damage, and reach `range` further.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Boost {
    pub damage: f64,
    pub range: f32,
    pub reach: i32,
}

pub(super) fn read(tier: &Table) -> Result<TierSpec, Fault> {
    check_combination(tier)?;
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
        poison: tier.section("poison", &["damage", "lasts"], |poison| {
            let damage = poison.need("damage")?.number(0.0..=1e9)?;
            Ok(Poison { damage, lasts: poison.need("lasts")?.duration()? })
        })?,
        bonus: tier.section("bonus", &["for", "damage", "most"], |bonus| {
            Ok(Bonus {
                feature: bonus.need("for")?.choice(Feature::ALL.iter().copied())?,
                damage: bonus.need("damage")?.number(0.0..=10.0)?,
                most: bonus.need("most")?.whole(1..=100)?,
            })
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
        boost: tier.section("boost", &["damage", "range", "reach"], |boost| {
            let damage = boost.need("damage")?.number(0.0..=10.0)?;
            let range = boost.maybe("range", |range| range.measure(0.0..=4.0))?.unwrap_or(0.0);
            Ok(Boost { damage, range, reach: boost.need("reach")?.whole(1..=4)? })
        })?,
    })
}

fn check_combination(tier: &Table) -> Result<(), Fault> {
    let given = |keys: &'static [&str]| keys.iter().filter_map(|key| Some((key, tier.get(key)?)));
    if tier.get("weapon").is_none()
        && let Some((key, entry)) =
            given(&["shot", "splash", "chill", "poison", "beam", "ring", "chain", "bonus"]).next()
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
