//! The catalog's towers. Each has some tiers, and may end in a choice of two branches.

use serde::Serialize;

use super::{
    TierSpec, TowerModel, TowerRole, named_sections, read_model, read_roles, tier, version_1,
};
use crate::level::table::{Table, choose};
use crate::level::{Branch, Fault, Gold, Grade, Tier};
use crate::nav::{Cell, Size};

const MAX_TIERS: usize = 3;
const MAX_SIDE: i32 = 3;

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
    /// The side of the square that it fills, in cells.
    pub side: i32,
    pub tiers: Vec<TierSpec>,
    /// Two, or none.
    pub branches: Vec<BranchSpec>,
}

/// One of the two last tiers that a tower may end in.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BranchSpec {
    /// What commands call it.
    pub name: String,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub about: String,
    pub tier: TierSpec,
}

impl TowerSpec {
    /// All its forms: the tiers in order, and then the branches.
    pub fn grades(&self) -> impl Iterator<Item = Grade> + use<> {
        let (tiers, branches) = (self.tiers.len() as u8, self.branches.len() as u8);
        let last = move |branch| Grade { tier: Tier(tiers + 1), branch: Some(Branch(branch)) };
        (1..=tiers).map(Tier).map(Grade::plain).chain((0..branches).map(last))
    }

    /// What it can become next: nothing, the next tier, or either branch.
    pub fn upgrades(&self, from: Grade) -> impl Iterator<Item = Grade> + use<> {
        self.grades().filter(move |grade| grade.tier == from.tier.next())
    }

    pub fn top_tier(&self) -> Tier {
        self.grades().last().unwrap_or_default().tier
    }

    pub fn tier(&self, grade: Grade) -> Option<&TierSpec> {
        let place = usize::from(grade.tier.0).checked_sub(1)?;
        match grade.branch {
            None => self.tiers.get(place),
            Some(_) => self.branch(grade).filter(|_| place == self.tiers.len()).map(|it| &it.tier),
        }
    }

    pub fn branch(&self, grade: Grade) -> Option<&BranchSpec> {
        self.branches.get(usize::from(grade.branch?.0))
    }

    /// The branch of this name, in any letter case, or a message that lists the branches.
    pub fn branch_named(&self, name: &str) -> Result<Branch, String> {
        if self.branches.is_empty() {
            return Err(format!("`{}` has no branches", self.name));
        }
        let names = self.branches.iter().zip(0..).map(|(it, at)| (it.name.as_str(), Branch(at)));
        choose("branch", name, names).map_err(|(cause, fix)| format!("{cause}; {fix}"))
    }

    /// What a form is called: its branch's title, or else the tower's.
    pub fn title_of(&self, grade: Grade) -> &str {
        self.branch(grade).map_or(&self.title, |branch| &branch.title)
    }

    /// The square of cells that it fills from its top left.
    pub fn cells(&self, at: Cell) -> impl Iterator<Item = Cell> + use<> {
        Size::new(self.side, self.side).cells().map(move |cell| at.offset(cell.x, cell.y))
    }
}

pub(super) fn read_all(root: &Table, is_version_1: bool) -> Result<Vec<TowerSpec>, Fault> {
    let keys = ["name", "title", "about", "model", "role", "side", "tier", "branch"];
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
    let is_wall = role == Some(TowerRole::Wall);
    if let Some(entry) = table.get("side").or(table.get("branch")).filter(|_| is_wall) {
        return Err(entry.fault("the wall is one cell, with one tier", "remove this"));
    }
    let tiers = table.sections("tier", if is_wall { 1 } else { MAX_TIERS })?;
    if tiers.is_empty() {
        return Err(
            table.fault(format!("`{name}` has no tiers"), "add a `[[tower.tier]]` below it")
        );
    }
    let tiers = tiers.into_iter().map(|entry| tier::read(&entry.table(&tier::KEYS)?));
    let tiers: Vec<_> = tiers.collect::<Result<_, _>>()?;
    let model = read_model(table, TowerModel::ALL, is_version_1)?;
    Ok(TowerSpec {
        name: name.to_owned(),
        title: table.prose("title", name)?,
        about: table.prose("about", "")?,
        model: model.unwrap_or_else(|| version_1::tower_model(name, &tiers[0])),
        role,
        side: table.maybe("side", |side| side.whole(1..=MAX_SIDE))?.unwrap_or(1),
        tiers,
        branches: read_branches(table)?,
    })
}

fn read_branches(table: &Table) -> Result<Vec<BranchSpec>, Fault> {
    let keys = [&["name", "title", "about"], &tier::KEYS[..]].concat();
    let sections = named_sections(table, "branch", &keys)?;
    if let [(_, odd)] | [_, _, (_, odd), ..] = &sections[..] {
        return Err(odd.fault("a tower has two branches, or none", "give it exactly two"));
    }
    let read = |(name, table): &(String, Table)| {
        Ok(BranchSpec {
            name: name.clone(),
            title: table.prose("title", name)?,
            about: table.prose("about", "")?,
            tier: tier::read(table)?,
        })
    };
    sections.iter().map(read).collect()
}
