//! The panel about the selected tower, enemy, boulder or gate.

use super::*;
use crate::nav::Cell;
use crate::sim::{Command, EnemyView, Fixture};
use facts::number;

pub const WIDTH: f32 = 264.0;

pub(super) fn panel_of(hud: &Hud, pictures: &mut Pictures) -> Option<Element> {
    let game = hud.game();
    let inside = match (hud.hand.selected.as_ref()?, &hud.hand.selected_towers(game)[..]) {
        (Selection::Towers(_), [one]) => tower::show(hud, pictures, one),
        (Selection::Towers(_), towers) => group::show(hud, pictures, towers),
        (&Selection::Enemy(id), _) => enemy(game, pictures, game.enemy(id)?),
        (&Selection::Fixture(cell), _) => fixture(hud, game.board().fixture_at(cell)?, cell),
    };
    Some(
        panel(inside.scrolling())
            .width(WIDTH)
            .padded(12.0, 12.0)
            .laid(|node| node.max_height = percent(100)),
    )
}

pub(super) fn header(portrait: Element, title: &str, under: Element) -> Element {
    let words = column().gap(0.0).with(heading(title)).with(under);
    row().with(portrait).with(words.laid(|node| node.min_width = px(0)))
}

fn enemy(game: &Game, pictures: &mut Pictures, view: EnemyView) -> Element {
    let (catalog, kind, strength) = (&game.setup().catalog, view.enemy.kind, view.enemy.strength);
    let (spec, health) = (&catalog[kind], view.health);
    let mut facts =
        facts::of_enemy(catalog, kind, strength, health.full / (spec.health * strength));
    facts[0].1 = format!("{} / {}", number(health.now.ceil()), number(health.full.ceil()));
    facts[1].1 = number(view.pace.speed(spec, &catalog.rules).into());
    facts.push(("Route left", number(game.remaining(&view))));
    facts.extend(health.poison.map(|poison| ("Poison left", number(poison.left.round()))));
    facts.extend((view.pace.turns > 0).then(|| ("Sent round", format!("{} ×", view.pace.turns))));
    let portrait = facts::portrait(pictures, catalog, (kind, strength), 48.0);
    column()
        .with(header(
            portrait,
            &catalog.enemy_title(kind, strength),
            small(format!("Wave {}", view.enemy.wave)),
        ))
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
