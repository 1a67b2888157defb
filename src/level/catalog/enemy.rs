//! The catalog's enemies: a body, and whichever behaviours it combines.

use std::iter;

use serde::Serialize;

use super::{EnemyModel, EnemyRole, named_sections, read_model, read_roles, version_1};
use crate::level::table::{Table, TableEntry};
use crate::level::{EnemyKind, Fault, Gold, Lives, Ticks};

#[rustfmt::skip]
const KEYS: [&str; 17] = [
    "name", "title", "about", "model", "role", "health", "speed", "bounty", "harm", "flies", "vaults",
    "armour", "shield", "heal", "split", "first_wave", "pack",
];
/// The most enemies that may come of one, over all its generations.
const MAX_OFFSPRING: u32 = 64;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EnemySpec {
    /// What files and commands call it.
    pub name: String,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub about: String,
    #[serde(skip)]
    pub model: EnemyModel,
    pub role: Option<EnemyRole>,
    pub health: f64,
    /// Cells a second.
    pub speed: f32,
    pub bounty: Gold,
    /// What it costs if it reaches the base.
    pub harm: Lives,
    pub flies: bool,
    /// Whether it hops one tower on its way.
    pub vaults: bool,
    /// Damage taken off each hit.
    pub armour: Option<f64>,
    pub shield: Option<Shield>,
    pub heal: Option<Heal>,
    pub split: Option<Split>,
    /// The earliest generated wave that it comes in, from 1.
    pub first_wave: u32,
    /// The size of its groups in generated waves, relative to the usual.
    pub pack: f64,
}

/// Soaks up damage, and grows back once the enemy has gone `delay` without a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shield {
    /// Its strength, as a share of the enemy's health.
    pub share: f64,
    pub delay: Ticks,
    /// The share of the shield that returns each second.
    pub recharge: f64,
}

/// Gives those within `radius` back a share of their health.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Heal {
    pub share: f64,
    pub radius: f32,
    pub every: Ticks,
}

/// Leaves others where it dies. Neither it nor they fly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Split {
    pub into: EnemyKind,
    pub count: u8,
}

pub(super) fn read_all(root: &Table, is_version_1: bool) -> Result<Vec<EnemySpec>, Fault> {
    let sections = named_sections(root, "enemy", &KEYS)?;
    let roles = read_roles(root, "enemy", &sections, EnemyRole::ALL, is_version_1)?;
    let names: Vec<_> =
        sections.iter().enumerate().map(|(at, (name, _))| (name.as_str(), EnemyKind(at))).collect();
    let enemies = sections.iter().zip(roles).map(|((name, table), role)| {
        let (model, enemy) =
            (read_model(table, EnemyModel::ALL, is_version_1)?, read_body(name, table, &names)?);
        Ok(EnemySpec {
            model: model.unwrap_or_else(|| version_1::enemy_model(&enemy)),
            role,
            ..enemy
        })
    });
    let enemies = enemies.collect::<Result<Vec<_>, Fault>>()?;
    for (enemy, (_, table)) in enemies.iter().zip(&sections) {
        check_flight(enemy, table)?;
        table.maybe("split", |entry| check_split(enemy, &enemies, entry))?;
    }
    Ok(enemies)
}

/// All but its model and its role.
fn read_body(name: &str, table: &Table, names: &[(&str, EnemyKind)]) -> Result<EnemySpec, Fault> {
    Ok(EnemySpec {
        name: name.to_owned(),
        title: table.prose("title", name)?,
        about: table.prose("about", "")?,
        model: EnemyModel::Walker,
        role: None,
        health: table.need("health")?.number(0.01..=1e9)?,
        speed: table.need("speed")?.measure(0.05..=20.0)?,
        bounty: table.need("bounty")?.gold()?,
        harm: table.maybe("harm", TableEntry::lives)?.unwrap_or(Lives(1)),
        flies: table.flag("flies")?,
        vaults: table.flag("vaults")?,
        armour: table.maybe("armour", |armour| armour.number(0.0..=1e9))?,
        shield: table.section("shield", &["share", "delay", "recharge"], |shield| {
            Ok(Shield {
                share: shield.need("share")?.number(0.01..=100.0)?,
                delay: shield.need("delay")?.duration()?,
                recharge: shield.need("recharge")?.number(0.0..=60.0)?,
            })
        })?,
        heal: table.section("heal", &["share", "radius", "every"], |heal| {
            Ok(Heal {
                share: heal.need("share")?.number(0.0..=1.0)?,
                radius: heal.need("radius")?.measure(0.1..=16.0)?,
                every: heal.need("every")?.duration()?,
            })
        })?,
        split: table.section("split", &["into", "count"], |split| {
            let into = split.need("into")?.choice(names.iter().copied())?;
            Ok(Split { into, count: split.need("count")?.whole(1..=16)? })
        })?,
        first_wave: table.maybe("first_wave", |wave| wave.whole(1..=1_000_000))?.unwrap_or(1),
        pack: table.maybe("pack", |pack| pack.number(0.0..=10.0))?.unwrap_or(1.0),
    })
}

fn check_flight(enemy: &EnemySpec, table: &Table) -> Result<(), Fault> {
    match (enemy.role, enemy.flies) {
        (Some(EnemyRole::Walker), true) => {
            Err(table.fault("the walker cannot fly", "remove `flies`"))
        }
        (_, true) if enemy.vaults => {
            Err(table.fault("an enemy that flies has nothing to vault", "remove `vaults`"))
        }
        _ => Ok(()),
    }
}

fn check_split(enemy: &EnemySpec, enemies: &[EnemySpec], entry: TableEntry) -> Result<(), Fault> {
    let (mut generation, mut offspring) = (1, 0);
    // A cycle adds to the offspring on every round, so the one limit catches it too.
    for split in iter::successors(enemy.split, |split| enemies[split.into.0].split) {
        if enemy.flies || enemies[split.into.0].flies {
            let fix = "split only ground enemies, and only into ground enemies";
            return Err(entry.fault("a flying enemy cannot be part of a split", fix));
        }
        generation *= u32::from(split.count);
        offspring += generation;
        if offspring > MAX_OFFSPRING {
            let cause =
                format!("one `{}` splits into more than {MAX_OFFSPRING} in all", enemy.name);
            return Err(entry.fault(cause, "lower `count`, and let no kind lead back to itself"));
        }
    }
    Ok(())
}
