//! The panel about the selected tower, enemy, boulder or gate.

use super::*;
use crate::client::guide::Preview;
use crate::nav::Cell;
use crate::sim::{Command, Edit, EnemyView, Fixture, Stats, Surroundings, Targeting, Tower};
use facts::number;

pub const WIDTH: f32 = 248.0;

pub(super) fn panel_of(hud: &Hud, pictures: &mut Pictures) -> Option<Element> {
    let game = hud.game();
    let inside = match hud.hand.selected? {
        Selection::Tower(cell) => tower(hud, pictures, game.tower_at(cell)?),
        Selection::Enemy(id) => enemy(game, pictures, game.enemy(id)?),
        Selection::Fixture(cell) => fixture(hud, game.board().fixture_at(cell)?, cell),
    };
    Some(
        panel(inside.scrolling())
            .width(WIDTH)
            .padded(12.0, 12.0)
            .laid(|node| node.max_height = percent(100)),
    )
}

fn header(portrait: Element, title: &str, under: Element) -> Element {
    row().with(portrait).with(column().gap(0.0).with(heading(title)).with(under))
}

fn tower(hud: &Hud, pictures: &mut Pictures, tower: Tower) -> Element {
    let (game, at, live) = (hud.game(), tower.at, hud.stage.is_live());
    let (setup, catalog) = (game.setup(), &game.setup().catalog);
    let (spec, tier) = (&catalog[tower.kind], tower.spec(catalog));
    let around = Surroundings::at(at, catalog, |cell| game.tower_at(cell));
    let (boost, facts_of) = (around.boost, |tier| facts::of_tier(&Stats::new(tier, around)));
    let next = catalog.tier(tower.kind, tower.tier.next()).map(facts_of);
    let rank = small(format!("Tier {} of {}", tower.tier, spec.tiers.len()));

    let record = tier.weapon.map(|_| {
        let mut record = vec![
            ("Damage dealt", number(tower.damage.round())),
            ("Kills", tower.kills.to_string()),
        ];
        record.extend((boost > 1.0).then(|| ("Beacon", format!("+{:.0}%", (boost - 1.0) * 100.0))));
        facts::table(record, &[])
    });
    let modes = Targeting::ALL.map(|mode| {
        let about = "First and last go by the route that an enemy has left.";
        (hud.action(mode.title(), Action::Targeting, about).width(WIDTH / 2.0 - 20.0).grow())
            .sends(Order(Command::Target { at, mode }))
            .enabled(live)
            .lit(tower.targeting == mode)
    });
    let aims = tier.aims();
    let upgrade = setup.price(tower.kind, tower.tier.next()).map(|price| {
        (hud.action(
            &format!("Upgrade  ● {price}"),
            Action::Upgrade,
            "The numbers in green are the next tier's.",
        ))
        .with(hud.hint(Action::Upgrade))
        .labelled("Upgrade")
        .lit(true)
        .enabled(live && price <= game.ledger().gold)
    });
    // The place stays taken, or one press too many on Upgrade would land on Sell.
    let upgrade = upgrade.or((spec.tiers.len() > 1).then(|| button("Top tier").enabled(false)));
    let sell = button(format!("Sell  +{}", setup.refund(tower.spent))).with(hud.hint(Action::Sell));
    column()
        .with(header(
            picture(pictures.tower(spec.model, tower.tier), 48.0, 48.0),
            &spec.title,
            rank,
        ))
        .with(small(&spec.about))
        .with(facts::table(facts_of(tier), &next.unwrap_or_default()))
        .with(record)
        .with(aims.then(|| row().wrap().gap(theme::TIGHT).with_all(modes)))
        .with(upgrade)
        .with(
            sell.labelled("Sell")
                .sends(Action::Sell)
                .while_pointed(move |world| {
                    world.resource_mut::<Preview>().asked = Some(Edit::Sell(at))
                })
                .enabled(live),
        )
}

fn enemy(game: &Game, pictures: &mut Pictures, view: EnemyView) -> Element {
    let catalog = &game.setup().catalog;
    let (spec, health) = (&catalog[view.enemy.kind], view.health);
    let mut facts = facts::of_enemy(spec, health.full / spec.health, catalog);
    facts[0].1 = format!("{} / {}", number(health.now.ceil()), number(health.full.ceil()));
    facts[1].1 = number((spec.speed * view.pace.factor(&catalog.rules)).into());
    facts.push(("Route left", number(game.remaining(&view))));
    facts.extend((view.pace.turns > 0).then(|| ("Sent round", format!("{} ×", view.pace.turns))));
    let portrait = row().filled(theme::MOUNT).rounded(theme::ROUND).with(picture(
        pictures.enemy(spec.model),
        48.0,
        48.0,
    ));
    column()
        .with(header(portrait, &spec.title, small(format!("Wave {}", view.enemy.wave))))
        .with(small(&spec.about))
        .with(facts::table(facts, &[]))
}

fn fixture(hud: &Hud, fixture: &Fixture, at: Cell) -> Element {
    let (game, called) = (hud.game(), hud.game().waves().called());
    if fixture.closed_in(called).is_some() {
        let waves = (called..called + 4).map(|wave| {
            let closed = fixture.closed_in(wave) == Some(true);
            field(format!("Wave {}", wave + 1), strong(if closed { "closed" } else { "open" }))
        });
        let about =
            "It opens and closes between waves. A route must remain with every gate closed.";
        return column().with(heading("Gate")).with(small(about)).with_all(waves);
    }
    let clear = fixture.price(game.setup()).map(|price| {
        (button(format!("Clear  ● {price}")).labelled("Clear").lit(true))
            .sends(Order(Command::Clear { at }))
            .enabled(hud.stage.is_live() && price <= game.ledger().gold)
    });
    let about =
        "Clearing it frees its cells, for your towers and for their feet. It cannot be undone.";
    column().with(heading("Boulder")).with(small(about)).with(clear)
}
