//! The bottom of the window: the towers on offer, undo and advice.

use super::*;
use crate::level::{Gold, Grade, TowerKind};
use crate::sim::Command;

const SLOT: Vec2 = Vec2::new(60.0, 76.0);

/// The bar, in as many rows as it takes to fit in `room`.
pub(super) fn towers(hud: &Hud, pictures: &mut Pictures, room: f32) -> Element {
    let select = card(column())
        .centred()
        .gap(theme::TIGHT)
        .size(SLOT.x - 8.0, SLOT.y)
        .with(heading("➚"))
        .with(small("Select"))
        .labelled("Select")
        .edged(2.0, if hud.hand.tool.is_none() { theme::ACCENT } else { Color::NONE })
        .explained("Click a tower or an enemy to look at it. Esc or a right-click does this too.")
        .does(|world| {
            world.resource_mut::<Hand>().put_down();
        });
    let slots =
        hud.game().setup().towers().zip(0..).map(|(kind, place)| slot(hud, pictures, kind, place));
    let needed = (hud.game().setup().towers().count() + 2) as f32 * (SLOT.x + theme::TIGHT);
    let bar = bar().centred().with(select).with_all(slots).with(tools(hud));
    if needed > room { bar.wrap().width(room) } else { bar }
}

/// The tools for many towers at once.
fn tools(hud: &Hud) -> Element {
    let tool = |label, action, tool, about| {
        hud.action(label, action, about).padded(0.0, 0.0).grow().lit(hud.hand.tool == Some(tool))
    };
    let boxes = "Drag a box round towers to upgrade, retarget or sell them together. Shift and a drag does this too.";
    let sell = tool(
        "Sell",
        Action::SellTool,
        Tool::Sell,
        "Click a tower to sell it, or drag along several.",
    );
    column()
        .gap(theme::TIGHT)
        .size(SLOT.x - 8.0, SLOT.y)
        .with(tool("Box", Action::BoxTool, Tool::Box, boxes))
        .with(sell.labelled("Sell tool").enabled(hud.game().setup().allows_selling()))
}

fn slot(hud: &Hud, pictures: &mut Pictures, kind: TowerKind, place: u8) -> Element {
    let (setup, picked) = (hud.game().setup(), hud.hand.tool == Some(Tool::Build(kind)));
    let (spec, price) = (&setup.catalog[kind], setup.price(kind, Grade::FIRST).unwrap_or_default());
    let affordable = price <= hud.game().ledger().gold;
    let cost = match price {
        _ if setup.is_puzzle() => format!("× {}", hud.game().ledger().gold),
        Gold::ZERO => "free".into(),
        _ => format!("● {price}"),
    };
    let taught = hud.lesson.as_ref().and_then(|lesson| lesson.tool) == Some(kind);
    let tip = column()
        .with(field(&spec.title, strong(&cost).inked(theme::ACCENT)))
        .with(body(&spec.about))
        .with(facts::table(facts::of_tier(&spec.tiers[0]), &[]))
        .with(matches!(spec.branches[..], [_, _]).then(|| {
            small(format!("Ends as {} or {}.", spec.branches[0].title, spec.branches[1].title))
        }));
    card(column())
        .centred()
        .gap(0.0)
        .size(SLOT.x, SLOT.y)
        .filled(if affordable { theme::BUTTON } else { theme::WELL })
        .edged(2.0, if picked { theme::ACCENT } else { Color::NONE })
        .with(picture(pictures.tower(spec.model, Grade::FIRST), 40.0, 40.0))
        .with(small(&spec.title).inked(theme::TEXT))
        .with(small(cost).inked(if affordable { theme::ACCENT } else { theme::BAD }))
        .with(hud.hint(Action::Pick(place)).map(|key| key.pinned(px(3), px(0))))
        .with((taught && !picked).then(|| heading("▼").pinned(px(SLOT.x / 2.0 - 11.0), px(-32))))
        .sends(Action::Pick(place))
        .tip(tip)
}

pub(super) fn aids(hud: &Hud) -> Element {
    let game = hud.game();
    let undo = "Takes back the last build, drag, upgrade or sale for its full price, until enemies move. A build that waits can always be taken back.";
    let advice = match game.setup().is_puzzle() {
        true => hud.action("Hint", Action::Advice, "Marks one step towards par."),
        false => hud
            .action(
                "Coach",
                Action::Advice,
                "Between waves: the build, upgrade or sale that does most against the next one for its price.",
            )
            .enabled(Advisor::is_offered(game)),
    };
    bar()
        .with(hud.action("↶ Undo", Action::Undo, undo).labelled("Undo").enabled(game.can_undo()))
        .with(advice.lit(hud.advisor.words.is_some()))
        .with(back_to_best(hud))
}

/// In a puzzle that the player has done better at, the button that puts those walls back.
fn back_to_best(hud: &Hud) -> Option<Element> {
    let best = hud.stage.session()?.best().filter(|best| !best.walls.is_empty())?;
    let length =
        best.length.filter(|&length| length > hud.game().board().shortest_length().cells())?;
    let (walls, about) = (best.walls.clone(), "Puts back the walls of your longest route.");
    let back = button(format!("Best {}", facts::number(length))).labelled("Best");
    Some(back.explained(about).does(move |world| {
        let mut stage = world.resource_mut::<Stage>();
        let standing: Vec<_> = stage.game().towers().map(|tower| tower.at).collect();
        let cells = standing.iter().copied().filter(|at| !walls.contains(at)).collect();
        stage.order(&Command::SellAll { cells });
        let wall = stage.game().setup().catalog.wall();
        stage.build(wall, walls.iter().copied().filter(|at| !standing.contains(at)).collect());
    }))
}
