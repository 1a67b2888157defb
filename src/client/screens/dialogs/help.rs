//! How to play, the controls, and a guide to towers and enemies.

use super::*;
use crate::level::Catalog;
use facts::number;

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) enum HelpPage {
    #[default]
    Rules,
    Controls,
    Towers,
    Enemies,
}

const RULES: [(&str, &str); 12] = [
    (
        "The towers are the maze",
        "Enemies take the shortest way to your base. Build on their route and they go round, past your guns.",
    ),
    (
        "You cannot seal it",
        "A tower that would leave no route, or wall in an enemy, is refused. Those cells are hatched while you build.",
    ),
    (
        "See before you pay",
        "The ghost shows the new route and the change in length and damage. Blue cells say how much a wall there adds.",
    ),
    (
        "Walls first",
        "Walls are cheap, and any tower can take a wall's place without opening a gap. Drag to build a line.",
    ),
    (
        "Changing your mind",
        "Undo gives all your gold back until enemies move. A sale gives REFUND at any time.",
    ),
    (
        "Turning them back",
        "You can build during a wave, paused or not. An enemy that is turned back, or led round and round, gets faster.",
    ),
    (
        "Over and through",
        "Flyers keep to their dashed lane. A vaulter hops one tower, marked by an arc. Gates move between waves.",
    ),
    (
        "High ground",
        "A tower reaches further for each terrace above its target: those cells are yellow. Enemies on foot climb only by ramps.",
    ),
    (
        "Branches",
        "Every tower ends in a choice of two. Each wants its own kind of maze, and shows what it would deal on yours.",
    ),
    (
        "Bosses",
        "One smashes towers, one silences them and one tunnels. What each will do is marked on the board a wave ahead.",
    ),
    (
        "Score and challenges",
        "A long route, early waves and gold left over all score. Each campaign level also has two challenges, under its picture.",
    ),
    (
        "Stars",
        "A win is one star. Keep half your lives for two, and nine in ten for three. Rewind from the menu if a wave goes wrong.",
    ),
];

const BY_HAND: [(&str, &str); 15] = [
    ("Build, or select", "Click"),
    ("Build a line", "Drag"),
    ("Move a wall", "Drag it"),
    ("Select several", "Shift-drag"),
    ("Cancel", "Right-click, Esc"),
    ("Pan", "Middle-drag"),
    ("Pan, with no tower", "Drag"),
    ("Orbit", "Right-drag"),
    ("Zoom", "Wheel, pinch"),
    ("Touch: build, tips", "Tap twice, hold"),
    ("Cell cursor", "Arrows"),
    ("Click at the cursor", "Enter"),
    ("Drag the cursor", "Hold Enter"),
    ("Focus a button", "Tab"),
    ("Scroll", "Page Up, Page Down"),
];

pub(super) fn help(
    page: Res<HelpPage>,
    stage: Option<Res<Stage>>,
    hints: Hints,
    mut pictures: Pictures,
    ui: Res<Ui>,
) -> Element {
    let (page, catalog) =
        (*page, &stage.map_or_else(Catalog::built_in, |it| it.game().setup().catalog.clone()));
    let tile = |width| column().width(width).gap(theme::TIGHT).sunken().padded(12.0, 10.0);
    let entry = |portrait: Element, title: &str, about: &str, numbers: String| {
        let words = column()
            .gap(2.0)
            .with(strong(title))
            .with(small(about))
            .with(small(numbers).inked(theme::TEXT));
        tile(452.0)
            .padded(10.0, 6.0)
            .with(row().gap(12.0).with(portrait).with(words.laid(|node| node.min_width = px(0))))
    };
    let listed = |facts: Vec<(&str, String)>| {
        facts.iter().map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(" · ")
    };
    let tiles: Vec<Element> = match page {
        HelpPage::Rules => RULES
            .map(|(title, text)| {
                let text = text.replace("REFUND", &format!("{:.0}%", catalog.rules.refund * 100.0));
                tile(452.0).with(strong(title).inked(theme::ACCENT)).with(body(text))
            })
            .into(),
        HelpPage::Controls => {
            let by_hand = match *hints.device {
                Device::Gamepad => notices::GAMEPAD.map(|(how, what)| (what, how)).to_vec(),
                _ => BY_HAND.to_vec(),
            };
            let by_hand = by_hand.into_iter().map(|(what, how)| field(what, strong(how)));
            let key = |action| hints.key(action).unwrap_or_default();
            let towers = [0, 9, 10].map(|place| key(Action::Pick(place)));
            let towers = format!("{} to {}, {}", towers[0], towers[1], towers[2]);
            let keys = Action::keyed().filter(|row| !matches!(row.action, Action::Pick(_)));
            let mut keys: Vec<_> =
                keys.map(|row| field(row.title, strong(key(row.action)))).collect();
            keys.insert(0, field("Pick a tower", strong(towers)));
            let second = keys.split_off(keys.len().div_ceil(2));
            vec![
                tile(340.0).gap(theme::GAP).with_all(by_hand),
                tile(278.0).gap(theme::GAP).with_all(keys),
                tile(278.0).gap(theme::GAP).with_all(second),
            ]
        }
        HelpPage::Towers => {
            let mut entries = Vec::new();
            for spec in &catalog.towers {
                let prices: Vec<_> =
                    spec.tiers.iter().map(|tier| number(tier.price.0 as f64)).collect();
                let title = format!("{}   ● {}", spec.title, prices.join(" / "));
                let portrait = picture(pictures.tower(spec.model, default()), 64.0, 64.0);
                let first =
                    entry(portrait, &title, &spec.about, listed(facts::of_tier(&spec.tiers[0])));
                entries.push(first.laid(|node| node.width = percent(100)));
                for (grade, branch) in spec.grades().filter_map(|it| Some((it, spec.branch(it)?))) {
                    let title = format!("{}   ● {}", branch.title, branch.tier.price);
                    let about = format!(
                        "{} {}",
                        branch.about,
                        facts::bonus_rule(&branch.tier).unwrap_or_default()
                    );
                    let portrait = picture(pictures.tower(spec.model, grade), 64.0, 64.0);
                    entries.push(entry(
                        portrait,
                        &title,
                        &about,
                        listed(facts::of_tier(&branch.tier)),
                    ));
                }
            }
            entries
        }
        HelpPage::Enemies => (catalog.enemy_kinds())
            .map(|kind| {
                let (spec, portrait) =
                    (&catalog[kind], facts::portrait(&mut pictures, catalog, (kind, 1.0), 64.0));
                entry(
                    portrait,
                    &spec.title,
                    &spec.about,
                    listed(facts::of_enemy(catalog, kind, 1.0, 1.0)),
                )
            })
            .collect(),
    };
    let pages = [
        (HelpPage::Rules, "How to play"),
        (HelpPage::Controls, "Controls"),
        (HelpPage::Towers, "Towers"),
        (HelpPage::Enemies, "Enemies"),
    ];
    let tiles = tiles.into_iter().map(Element::grow);
    titled("Help")
        .laid(|node| node.height = px(if ui.is_narrow() { 940 } else { 580 }))
        .with(choice(&pages, page, |world, page| world.insert_resource(page)))
        .with(column().with(row().wrap().align(AlignItems::Stretch).with_all(tiles)).scrolling())
}
