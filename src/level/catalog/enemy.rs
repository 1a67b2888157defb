//! The catalog's enemies: a body, and whichever behaviours it combines.

use std::iter;

use serde::Serialize;

use super::{EnemyModel, EnemyRole, named_sections, read_model, read_roles, version_1};
use crate::level::table::{Table, TableEntry};
use crate::level::{EnemyKind, Fault, Gold, Lives, Ticks};

#[rustfmt::skip]
const KEYS: [&str; 23] = [
    "name", "title", "about", "model", "role", "health", "speed", "bounty", "harm", "flies", "vaults",
    "armour", "shield", "heal", "split", "charge", "regrows", "steady", "breaks", "silences", "leads",
    "first_wave", "pack",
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
    pub charge: Option<Charge>,
    /// The share of its health that comes back each second.
    pub regrows: Option<f64>,
    /// Whether nothing slows it.
    pub steady: bool,
    /// How many towers it smashes, each the one that saves it most.
    pub breaks: u8,
    pub silences: Option<Silence>,
    pub leads: Option<Tunnel>,
    /// The earliest generated wave that it comes in, from 1.
    pub first_wave: u32,
    /// The size of its groups in generated waves, relative to the usual.
    pub pack: f64,
}

impl EnemySpec {
    pub fn is_boss(&self) -> bool {
        self.role == Some(EnemyRole::Boss)
    }

    /// Whether it attacks the maze, and so is announced a wave ahead.
    pub fn is_menace(&self) -> bool {
        self.breaks > 0 || self.silences.is_some() || self.leads.is_some()
    }
}

/// Gains a share of its speed for each cell that it walks straight on, up to `most` cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Charge {
    pub speed: f32,
    pub most: u8,
}

/// The towers that come within `radius` of it do nothing, and go on so for a while.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Silence {
    pub radius: f32,
    pub lasts: Ticks,
}

/// It comes by a tunnel up to `reach` cells long, as do those of its wave who enter while it lives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tunnel {
    pub reach: u8,
}

/// Soaks up damage, and grows back once the enemy has gone `delay` without a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shield {
    /// Its strength, as a share of the enemy's health.
    pub share: f64,
    pub delay: Ticks,
    /// The share of the shield that returns each second.
    pub recharge: f64,
    /// While it holds, the share that it turns aside of any hit that was aimed at another.
    pub deflects: f64,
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
        check_gait(enemy, table)?;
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
        shield: table.section("shield", &["share", "delay", "recharge", "deflects"], |shield| {
            Ok(Shield {
                share: shield.need("share")?.number(0.01..=100.0)?,
                delay: shield.need("delay")?.duration()?,
                recharge: shield.need("recharge")?.number(0.0..=60.0)?,
                deflects: shield.maybe("deflects", |it| it.number(0.0..=1.0))?.unwrap_or(0.0),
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
        charge: table.section("charge", &["speed", "most"], |charge| {
            let speed = charge.need("speed")?.measure(0.0..=1.0)?;
            Ok(Charge { speed, most: charge.need("most")?.whole(1..=16)? })
        })?,
        regrows: table.maybe("regrows", |share| share.number(0.0..=1.0))?,
        steady: table.flag("steady")?,
        breaks: table.maybe("breaks", |count| count.whole(1..=16))?.unwrap_or(0),
        silences: table.section("silences", &["radius", "lasts"], |silence| {
            let radius = silence.need("radius")?.measure(0.1..=16.0)?;
            Ok(Silence { radius, lasts: silence.need("lasts")?.duration()? })
        })?,
        leads: table.section("leads", &["reach"], |tunnel| {
            Ok(Tunnel { reach: tunnel.need("reach")?.whole(2..=32)? })
        })?,
        first_wave: table.maybe("first_wave", |wave| wave.whole(1..=1_000_000))?.unwrap_or(1),
        pack: table.maybe("pack", |pack| pack.number(0.0..=10.0))?.unwrap_or(1.0),
    })
}

fn check_gait(enemy: &EnemySpec, table: &Table) -> Result<(), Fault> {
    match (enemy.role, enemy.flies) {
        (Some(EnemyRole::Walker), true) => {
            Err(table.fault("the walker cannot fly", "remove `flies`"))
        }
        (_, true) if enemy.vaults => {
            Err(table.fault("an enemy that flies has nothing to vault", "remove `vaults`"))
        }
        (_, true) if enemy.breaks > 0 || enemy.leads.is_some() || enemy.charge.is_some() => {
            Err(table.fault("only an enemy on foot breaks, leads or charges", "remove `flies`"))
        }
        _ if enemy.vaults && enemy.breaks > 0 => {
            Err(table.fault("an enemy that breaks towers does not vault them", "remove `vaults`"))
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
