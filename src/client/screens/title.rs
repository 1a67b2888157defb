//! The title screen.

use super::*;
use crate::level::generate;
use crate::nav::Size;
use crate::sim::Setup;
use crate::store::{Entry, List, since_epoch};

const GENERATED: Size = Size::new(26, 16);
const SECONDS_A_DAY: u64 = 86_400;

pub(super) fn plugin(app: &mut App) {
    let is_due = state_changed::<Screen>.or_else(resource_changed::<Dialogs>);
    app.init_resource::<Latest>()
        .add_systems(
            Update,
            find_latest.run_if(is_due.and_then(in_state(Screen::Title))).in_set(Frame::Think),
        )
        .add_panel(Screen::Title, Layer::Screen, show);
}

/// The save that Continue opens.
#[derive(Resource, Default)]
struct Latest(Option<Entry>);

fn find_latest(mut latest: ResMut<Latest>, data: Res<PlayerData>) {
    latest.0 = data.list(List::Saves).into_iter().next();
}

fn play_generated(world: &mut World, seed: u64) {
    let difficulty = world.resource::<Settings>().difficulty;
    let setup = generate(seed, GENERATED).and_then(Setup::of);
    games::choose(world, setup.map(|setup| Setup { seed, difficulty, ..setup }), None);
}

fn show(latest: Res<Latest>, ui: Res<Ui>) -> Element {
    let big = |label: &str| {
        button(label).grow().laid(|node| (node.min_height, node.flex_basis) = (px(44), px(0)))
    };
    let resume = latest.0.clone().map(|entry| {
        let about = small(format!("{}, {}", entry.title, entry.detail));
        let button = card(column()).centred().gap(0.0).padded(theme::GAP, theme::GAP);
        button
            .with(strong("Continue"))
            .with(about)
            .lit(true)
            .does(move |world| games::open(world, &entry))
    });
    let tab = |tab| move |world: &mut World| levels::open(world, tab);
    let random =
        big("Random").does(|world| play_generated(world, since_epoch().as_micros() as u64));
    let daily =
        big("Daily").does(|world| play_generated(world, since_epoch().as_secs() / SECONDS_A_DAY));
    let quit = (!platform::IS_BROWSER).then(|| big("Quit").does(quitting::quit));

    let menu = panel(column())
        .padded(24.0, 24.0)
        .width(360.0)
        .with(row().centred().with(text(Style::Logo, "Switchback").inked(theme::ACCENT)))
        .with(row().centred().with(body("The towers are the maze.").inked(theme::MUTED)))
        .with(Element::default().size(0.0, theme::TIGHT))
        .with(resume)
        .with(row().with(big("Campaign").lit(latest.0.is_none()).does(tab(levels::Tab::Campaign))))
        .with(
            row()
                .with(big("Puzzles").does(tab(levels::Tab::Puzzles)))
                .with(big("My levels").does(tab(levels::Tab::Mine))),
        )
        .with(
            row()
                .with(random.explained("Endless waves on a map that nobody has seen."))
                .with(daily.explained("Today's endless map, the same for everyone.")),
        )
        .with(
            row()
                .with(big("Sandbox").does(levels::play_sandbox))
                .with(big("Editor").sends(editor::OpenEditor(None))),
        )
        .with(row().with(big("Saves and replays").sends(Go(Screen::Library))))
        .with(
            row()
                .with(big("Settings").sends(Open::dialog(Dialog::Settings)))
                .with(big("Help").sends(Open::dialog(Dialog::Help)))
                .with(quit),
        );
    let screen = match ui.is_narrow() {
        true => window().align(AlignItems::Center).padded(theme::GAP, 24.0),
        false => window().justify(JustifyContent::Center).padded(32.0, theme::GAP),
    };
    screen.with(menu.scrolling())
}
