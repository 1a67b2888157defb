//! The panel about one tower, with its upgrade or its choice of branches.

use super::group::{footer, targeting};
use super::selection::header;
use super::*;
use crate::client::guide::{Preview, Upgrade};
use crate::sim::{Edit, Tower};
use facts::{change, number};

pub(super) fn show(hud: &Hud, pictures: &mut Pictures, tower: &Tower) -> Element {
    let (spec, grade) = (&hud.game().setup().catalog[tower.kind], tower.grade());
    let Some(stats) = hud.game().stats_at(tower.at) else { return default() };
    let tier = small(format!("Tier {} of {}", tower.tier, spec.top_tier()));
    let portrait = picture(pictures.tower(spec.model, grade), 44.0, 44.0);
    let (mut all, mut next) = (facts::of_tier(&stats), Vec::new());
    all.extend(facts::of_place(&stats));
    if stats.weapon.is_some() {
        all.push(("Dealt, kills", format!("{}, {}", number(tower.damage.round()), tower.kills)));
    }
    // The button's place stays taken, or one press too many would land on a branch or on Sell.
    let (upgrade, branches) = match &hud.upgrades[..] {
        [] => ((spec.grades().count() > 1).then(|| button("Top tier").enabled(false)), &[][..]),
        [upgrade] => {
            next = facts::of_tier(&upgrade.stats);
            (Some(upgrade_button(hud, tower, upgrade)), &[][..])
        }
        branches => (Some(button("Choose a branch").enabled(false)), branches),
    };
    let about = spec.branch(grade).map_or(&spec.about, |branch| &branch.about);
    let branches = branches.iter().zip([Action::Upgrade, Action::OtherBranch]);
    column()
        .gap(6.0)
        .with(header(portrait, spec.title_of(grade), tier).tip_aside(column().with(body(about))))
        .with(upgrade)
        .with_all(branches.map(|(upgrade, action)| branch(hud, pictures, tower, upgrade, action)))
        .with(facts::table(all, &next))
        .with(facts::bonus_rule(&stats).map(small))
        .with(targeting(hud, &[*tower]))
        .with(footer(hud, &[*tower]))
}

fn buys(face: Element, hud: &Hud, tower: &Tower, upgrade: &Upgrade) -> Element {
    let edit = Edit::Upgrade(tower.at, upgrade.grade);
    face.while_pointed(move |world| world.resource_mut::<Preview>().asked = Some(edit.clone()))
        .enabled(hud.stage.is_live() && upgrade.price <= hud.game().ledger().gold)
}

fn upgrade_button(hud: &Hud, tower: &Tower, upgrade: &Upgrade) -> Element {
    let about = format!(
        "The numbers in green are the next tier's. A walker would take {} more on its way.",
        number(upgrade.to_walker.round())
    );
    let face = hud.action(&format!("Upgrade  ● {}", upgrade.price), Action::Upgrade, &about);
    buys(face.with(hud.hint(Action::Upgrade)).labelled("Upgrade").lit(true), hud, tower, upgrade)
}

fn branch(
    hud: &Hud,
    pictures: &mut Pictures,
    tower: &Tower,
    upgrade: &Upgrade,
    action: Action,
) -> Element {
    let spec = &hud.game().setup().catalog[tower.kind];
    let Some(branch) = spec.branch(upgrade.grade) else { return default() };
    let title = row()
        .gap(theme::TIGHT)
        .with(picture(pictures.tower(spec.model, upgrade.grade), 26.0, 26.0))
        .with(strong(&branch.title))
        .with(spring())
        .with(hud.hint(action).map(|key| key.padded(theme::GAP, 0.0)))
        .with(strong(format!("● {}", upgrade.price)).inked(theme::ACCENT));
    let bonus = facts::of_place(&upgrade.stats)
        .into_iter()
        .take(usize::from(upgrade.stats.bonus.is_some()));
    let gains =
        [("Damage to a walker", upgrade.to_walker), ("Damage to the wave", upgrade.to_wave)];
    let lines = bonus.chain(gains.map(|(name, gain)| (name, change(gain.round()))));
    let line =
        |(name, value)| row().spread().with(small(name)).with(small(value).inked(theme::GOOD));
    let tip = column()
        .with(strong(&branch.title))
        .with(body(&branch.about))
        .with(facts::bonus_rule(&branch.tier).map(small))
        .with(facts::table(facts::of_tier(&upgrade.stats), &[]))
        .with(small(
            "The card shows what it adds on this maze. The figure for the wave is an estimate.",
        ));
    let face = card(column())
        .gap(0.0)
        .padded(theme::GAP, theme::TIGHT)
        .with(title)
        .with_all(lines.map(line));
    let is_affordable = upgrade.price <= hud.game().ledger().gold;
    let face = face.edged(1.0, if is_affordable { theme::ACCENT } else { theme::PANEL_EDGE });
    buys(face.labelled(&branch.title).sends(action).tip_aside(tip), hud, tower, upgrade)
}
