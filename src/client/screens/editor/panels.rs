//! The editor's toolbars, and its panels for the level and the selected obstacle.

use super::*;
use crate::level::{Gold, Lives, Look, Map, Obstacle, Role, Shape};
use crate::nav::{Moves, Size};

const SIDE_WIDTH: f32 = 284.0;
const SMALLEST_SIDE: i32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Screen::Editor, Layer::Screen, show);
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Level,
    Waves,
    Obstacle,
}

fn show(editor: If<Res<Editor>>, mut pictures: Pictures, ui: Res<Ui>) -> Element {
    let tools = Tool::ALL.map(|(tool, name)| {
        button(name)
            .lit(editor.tool == tool)
            .does(move |world| world.resource_mut::<Editor>().tool = tool)
    });
    let tabs = [(Tab::Level, "Level"), (Tab::Waves, "Waves"), (Tab::Obstacle, "Obstacle")];
    let page = match editor.tab {
        Tab::Level => level(&editor.level),
        Tab::Waves => wave_panel::waves(&editor, &mut pictures),
        Tab::Obstacle => obstacle(&editor),
    };
    let side = panel(column())
        .width(SIDE_WIDTH)
        .with(choice(&tabs, editor.tab, |world, tab| world.resource_mut::<Editor>().tab = tab))
        .with(page.gap(5.0).padded(2.0, 2.0).scrolling());

    let middle = row().grow().spread().laid(|node| node.min_height = px(0));
    let parts = if ui.is_narrow() {
        let side = side.laid(|node| node.max_height = px(310));
        [
            bar().wrap().with_all(tools),
            middle.align(AlignItems::End).with(problems(&editor)).with(side),
        ]
    } else {
        let tools = panel(column().with_all(tools).scrolling())
            .padded(theme::TIGHT, theme::TIGHT)
            .gap(theme::TIGHT);
        let [tools, side] = [tools, side].map(|it| it.laid(|node| node.max_height = percent(100)));
        [
            middle.align(AlignItems::Start).with(tools).with(side),
            row().centred().with(problems(&editor)),
        ]
    };
    window().gap(theme::TIGHT).with(top_bar(&editor)).with_all(parts)
}

fn top_bar(editor: &Editor) -> Element {
    let unsaved = editor.is_unsaved();
    let name = row()
        .padded(theme::GAP, 0.0)
        .with(clipped(strong(&editor.level.name)).laid(|node| node.max_width = px(260)))
        .with(unsaved.then(|| small("not saved")));
    let history = bar()
        .with(name)
        .with(button("Undo").sends(Action::Undo).enabled(editor.draft.can_undo()))
        .with(button("Redo").sends(Action::Redo).enabled(editor.draft.can_redo()));
    let file = bar()
        .with(button("▶ Test").labelled("Test").lit(true).sends(Action::Wave))
        .with(button("Save").sends(Action::Save))
        .with(button("Save as").does(files::save_as))
        .with(platform::IS_BROWSER.then(|| button("Export").does(files::export)))
        .with(button("Leave").does(files::leave));
    row().wrap().spread().with(history).with(file)
}

/// The first problem, which opens them all.
fn problems(editor: &Editor) -> Element {
    let all: Vec<_> =
        editor.review.iter().flat_map(|it| it.faults.iter().chain(&it.warnings)).collect();
    let Some(first) = all.first() else {
        return panel(row().with(strong("✓ Ready to play").inked(theme::GOOD))).see_through();
    };
    let playable = editor.review.as_ref().is_some_and(|review| review.faults.is_empty());
    let (sign, color) = if playable { ("!", theme::ACCENT) } else { ("✕", theme::BAD) };
    let report = all.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n");
    panel(
        column()
            .with(strong(format!("{sign} {}", first.cause)).inked(color))
            .with(small(&first.fix)),
    )
    .gap(0.0)
    .labelled("Problems")
    .sends(Open::report("Problems", report))
}

/// A stepper whose every press is one step to undo.
pub(super) fn dial(
    name: &str,
    value: impl ToString,
    change: impl Fn(&mut Draft, &Level, i32) + Clone + Send + Sync + 'static,
) -> Element {
    stepper(name, value, move |world, way| {
        Editor::step(world, |draft, level| change(draft, level, way))
    })
}

fn level(level: &Level) -> Element {
    let size = level.map.size();
    let resize = |across: i32, down: i32| {
        move |draft: &mut Draft, level: &Level, way: i32| {
            let side =
                |now: i32, by: i32| (now + by * way).clamp(SMALLEST_SIDE.min(now), Map::MAX_SIDE);
            draft.resize(Size::new(
                side(level.map.size().width, across),
                side(level.map.size().height, down),
            ));
        }
    };
    let accept =
        |world: &mut World, name: String| Editor::step(world, |draft, _| draft.set_name(&name));
    let rename = button("Rename").sends(Open::prompt("Level name", &level.name, accept));
    let moves = choice(
        &[(Moves::Four, "4 ways"), (Moves::Eight, "8 ways")],
        level.moves,
        |world, moves| {
            Editor::step(world, |draft, _| draft.set_moves(moves));
        },
    );
    let looks = [(Look::Meadow, "Meadow"), (Look::Desert, "Desert"), (Look::Snow, "Snow")];
    let walls = level.walls.map_or("off".into(), |walls| walls.to_string());
    column()
        .with(field("Name", rename))
        .with(dial("Width", size.width, resize(1, 0)))
        .with(dial("Height", size.height, resize(0, 1)))
        .with(dial("Gold", level.gold, |draft, it, way| {
            draft.set_gold(Gold(it.gold.0.saturating_add_signed((10 * way).into())))
        }))
        .with(dial("Lives", level.lives, |draft, it, way| {
            draft.set_lives(Lives(it.lives.0.saturating_add_signed(way.into())))
        }))
        .with(dial("Puzzle walls", walls, |draft, it, way| {
            draft.set_walls(
                Some(it.walls.unwrap_or(0).saturating_add_signed(way)).filter(|&walls| walls > 0),
            );
        }))
        .with(field("Moves", moves))
        .with(choice(&looks, level.look, |world, look| {
            Editor::step(world, |draft, _| draft.set_look(look))
        }))
}

fn obstacle(editor: &Editor) -> Element {
    let Some((index, obstacle)) =
        editor.selected.and_then(|it| Some((it, editor.level.obstacles.get(it)?)))
    else {
        return column().with(
            body("Place a box, ball or pillar, or click one with Move.").inked(theme::MUTED),
        );
    };
    let edit = move |draft: &mut Draft, level: &Level, change: &dyn Fn(&mut Obstacle)| {
        if let Some(mut obstacle) = level.obstacles.get(index).cloned() {
            change(&mut obstacle);
            draft.set_obstacle(index, &obstacle);
        }
    };
    let dials = (0..)
        .zip(measures(&mut obstacle.clone()))
        .map(|(place, (name, value, step, least))| {
            dial(name, *value, move |draft, level, way| {
                edit(draft, level, &|obstacle| {
                    if let Some((_, value, ..)) = measures(obstacle).into_iter().nth(place) {
                        *value =
                            (((*value + step * way as f32) * 100.0).round() / 100.0).max(least);
                    }
                });
            })
        })
        .collect::<Vec<_>>();
    let roles = [
        ("Fixed", Role::Fixed),
        ("Boulder", Role::Boulder { price: Gold(30) }),
        ("Gate", Role::Gate { closed: vec![true, false] }),
    ];
    let roles = roles.map(|(name, role)| {
        button(name)
            .lit(std::mem::discriminant(&role) == std::mem::discriminant(&obstacle.role))
            .does(move |world| {
                Editor::step(world, |draft, level| {
                    edit(draft, level, &|it| it.role = role.clone())
                });
            })
    });
    let detail = match &obstacle.role {
        Role::Fixed => None,
        Role::Boulder { price } => Some(dial("Price", price, move |draft, level, way| {
            edit(draft, level, &|it| {
                if let Role::Boulder { price } = &mut it.role {
                    price.0 = price.0.saturating_add_signed((5 * way).into());
                }
            });
        })),
        Role::Gate { closed } => Some(switch("Closed in wave 1", closed[0], move |world| {
            let flip = |it: &mut Obstacle| {
                if let Role::Gate { closed } = &mut it.role {
                    closed.iter_mut().for_each(|closed| *closed ^= true);
                }
            };
            Editor::step(world, |draft, level| edit(draft, level, &flip));
        })),
    };
    column()
        .with_all(dials)
        .with(row().gap(2.0).with_all(roles))
        .with(detail)
        .with(button("Remove").sends(Action::Sell))
}

/// Each number of an obstacle that has a dial: its name, its step and its least value.
fn measures(obstacle: &mut Obstacle) -> Vec<(&'static str, &mut f32, f32, f32)> {
    let extent = |name, value| (name, value, 0.2, 0.1);
    let mut all = match &mut obstacle.shape {
        Shape::Box { size: [length, depth], height } => {
            let turn = ("Turn", &mut obstacle.turn, 15.0, -360.0);
            vec![extent("Length", length), extent("Depth", depth), extent("Height", height), turn]
        }
        Shape::Ball { radius } => vec![extent("Radius", radius)],
        Shape::Cylinder { radius, height } => {
            vec![extent("Radius", radius), extent("Height", height)]
        }
    };
    all.push(("Lift", &mut obstacle.lift, 0.2, 0.0));
    all
}
