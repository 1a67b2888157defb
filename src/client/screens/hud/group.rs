//! The panel about several towers, and the controls that it shares with the one about one.

use std::collections::BTreeMap;

use super::*;
use crate::client::guide::Preview;
use crate::level::{Branch, Gold, Grade, TowerKind};
use crate::nav::Cell;
use crate::sim::{Command, Edit, Targeting, Tower};

pub(super) fn show(hud: &Hud, pictures: &mut Pictures, towers: &[Tower]) -> Element {
    let setup = hud.game().setup();
    let mut kinds: BTreeMap<TowerKind, Vec<Cell>> = BTreeMap::new();
    // The towers that can take each branch, or with none a plain tier, and the price of it all.
    let mut upgrades: BTreeMap<Option<(TowerKind, Branch)>, (Vec<Cell>, Gold)> = BTreeMap::new();
    for tower in towers {
        kinds.entry(tower.kind).or_default().push(tower.at);
        for (grade, price) in setup.upgrades(tower) {
            let (cells, sum) = upgrades.entry(grade.branch.map(|it| (tower.kind, it))).or_default();
            cells.push(tower.at);
            *sum += price;
        }
    }
    let kinds = kinds.into_iter().map(|(kind, cells)| {
        let spec = &setup.catalog[kind];
        card(row())
            .gap(0.0)
            .padded(theme::TIGHT, 2.0)
            .with(picture(pictures.tower(spec.model, Grade::FIRST), 30.0, 30.0))
            .with(strong(cells.len()))
            .labelled(format!("Only {}", spec.title))
            .explained(&format!("Keeps only the {} towers selected.", spec.title))
            .does(move |world| {
                world.resource_mut::<Hand>().selected = Some(Selection::Towers(cells.clone()))
            })
    });
    let upgrades = upgrades.into_iter().map(|(branch, (cells, price))| {
        let branch =
            branch.map(|(kind, branch)| &setup.catalog[kind].branches[usize::from(branch.0)]);
        let (title, about) = match branch {
            Some(branch) => (branch.title.as_str(), branch.about.as_str()),
            None => ("Upgrade", "Upgrades each in turn, for as long as the gold lasts."),
        };
        let can_begin = price.scaled(1.0 / cells.len() as f64) <= hud.game().ledger().gold;
        button(format!("{title} × {}  ● {price}", cells.len()))
            .labelled(title)
            .explained(about)
            .lit(branch.is_none())
            .sends(Order(Command::UpgradeAll { cells, branch: branch.map(|it| it.name.clone()) }))
            .enabled(hud.stage.is_live() && can_begin)
    });
    column()
        .gap(6.0)
        .with(heading(format!("{} towers", towers.len())))
        .with(row().wrap().gap(theme::TIGHT).with_all(kinds))
        .with(targeting(hud, towers))
        .with(footer(hud, towers))
        .with_all(upgrades)
}

/// The modes, for those of the towers that aim. One is lit if they all have it.
pub(super) fn targeting(hud: &Hud, towers: &[Tower]) -> Option<Element> {
    let aiming: Vec<_> =
        towers.iter().filter(|it| it.spec(&hud.game().setup().catalog).aims()).collect();
    let modes = Targeting::ALL.map(|mode| {
        let about = "First and last go by the route that an enemy has left.";
        (hud.action(mode.title(), Action::Targeting, about)
            .width(selection::WIDTH / 2.0 - 20.0)
            .grow())
        .sends(Order(Command::TargetAll { cells: aiming.iter().map(|it| it.at).collect(), mode }))
        .enabled(hud.stage.is_live())
        .lit(aiming.iter().all(|tower| tower.targeting == mode))
    });
    let modes = row().wrap().gap(theme::TIGHT).with_all(modes);
    (!aiming.is_empty()).then(|| column().gap(2.0).with(small("Aims at")).with(modes))
}

/// Selecting the others of their kinds, moving a wall, and selling.
pub(super) fn footer(hud: &Hud, towers: &[Tower]) -> Element {
    let setup = hud.game().setup();
    let may_sell = hud.stage.is_live() && setup.allows_selling();
    let alike = hud.action("All alike", Action::SelectKind, "Selects every tower of this kind.");
    let is_wall = matches!(towers, [tower] if tower.kind == setup.catalog.wall());
    let about = "Then click where it should go. With the mouse you can simply drag a wall.";
    let refund: Gold = towers.iter().map(|tower| setup.refund(tower.spent)).sum();
    let carry = is_wall.then(|| {
        let price = setup.price(setup.catalog.wall(), Grade::FIRST).unwrap_or_default() - refund;
        let label = if price > Gold::ZERO { format!("Move  ● {price}") } else { "Move".into() };
        hud.action(&label, Action::MoveWall, about).labelled("Move").grow().enabled(may_sell)
    });
    let edit = Edit::Sell(towers.iter().map(|tower| tower.at).collect());
    let sell = button(format!("Sell  +{refund}"))
        .with(hud.hint(Action::Sell))
        .labelled("Sell")
        .sends(Action::Sell)
        .while_pointed(move |world| world.resource_mut::<Preview>().asked = Some(edit.clone()));
    row()
        .wrap()
        .gap(theme::TIGHT)
        .with(alike.grow())
        .with(carry)
        .with(sell.grow().enabled(may_sell))
}
