//! Level select: the campaign, the puzzles and the player's own levels.

use super::level_card::{self, Card};
use super::*;
use crate::client::editor::OpenEditor;
use crate::client::keeping::Shelf;
use crate::client::screen::Dialogs;
use crate::client::settings::Settings;
use crate::client::stage::{Cast, Stage};
use crate::client::{Frame, games, platform};
use crate::level::{BuiltIn, Catalog, Level, LevelKind, Source, built_in_levels};
use crate::sim::{Difficulty, Mode, Setup};
use crate::store::{Entry, List};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shelved>()
        .add_systems(
            Update,
            (gather, show).chain().run_if(in_state(Screen::Levels)).in_set(Frame::Show),
        )
        .add_systems(OnExit(Screen::Levels), |mut shelved: ResMut<Shelved>| shelved.cards = None);
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Campaign,
    Puzzles,
    Mine,
}

#[derive(Resource, Default)]
struct Shelved {
    tab: Tab,
    mode: Mode,
    /// The tab's levels, once they have been read.
    cards: Option<Vec<Card>>,
    unsaved: Vec<Entry>,
}

pub(super) fn open(world: &mut World, tab: Tab) {
    let mut shelved = world.resource_mut::<Shelved>();
    (shelved.tab, shelved.cards) = (tab, None);
    world.trigger(Go(Screen::Levels));
}

fn sources(kind: LevelKind) -> impl Iterator<Item = Source> {
    built_in_levels().into_iter().filter(move |level| level.kind == kind).map(|level| level.source)
}

pub(super) fn play_sandbox(world: &mut World) {
    if let Some(source) = sources(LevelKind::Sandbox).next() {
        let setup = Setup::of(source).map(|setup| Setup { mode: Mode::Sandbox, ..setup });
        games::choose(world, setup, None);
    }
}

/// The button to the next built-in level, if the player is on one that has a next. It is played
/// with this game's catalog, unless that is an earlier release's own.
pub fn onward(stage: &Stage) -> Option<Element> {
    let Cast::Player(session) = &stage.cast else { return None };
    let Setup { level, catalog, .. } = session.game().setup();
    let next = BuiltIn::of(level)?.next()?.source;
    let catalog = if catalog.is_built_in() { Catalog::built_in() } else { catalog.clone() };
    Some(button("Next level").does(move |world| {
        let difficulty = world.resource::<Settings>().difficulty;
        let setup = Level::parse(next.clone(), &catalog).map(|it| Setup::new(it, catalog.clone()));
        games::choose(world, setup.map(|setup| Setup { difficulty, ..setup }), None);
    }))
}

fn gather(
    mut shelved: ResMut<Shelved>,
    mut pictures: Pictures,
    shelf: Res<Shelf>,
    dialogs: Res<Dialogs>,
) {
    // A dialog that has closed may have deleted something.
    if shelved.cards.is_some() && !(dialogs.is_changed() && dialogs.is_empty()) {
        return;
    }
    let (progress, saves) = (shelf.load(), shelf.list(List::Saves));
    let mut card = |source, place| Card::new(source, place, (&progress, &saves), &mut pictures);
    shelved.cards = Some(match shelved.tab {
        Tab::Campaign => sources(LevelKind::Campaign).map(|it| card(Ok(it), None)).collect(),
        Tab::Puzzles => sources(LevelKind::Puzzle).map(|it| card(Ok(it), None)).collect(),
        Tab::Mine => shelf.levels().into_iter().map(|it| card(it.read(), Some(it))).collect(),
    });
    shelved.unsaved = if shelved.tab == Tab::Mine { shelf.list(List::Drafts) } else { Vec::new() };
}

fn show(shelved: Res<Shelved>, settings: Res<Settings>, mut ui: ResMut<Ui>) {
    let tabs = [(Tab::Campaign, "Campaign"), (Tab::Puzzles, "Puzzles"), (Tab::Mine, "My levels")];
    let modes = [
        (Mode::Standard, "Standard"),
        (Mode::Endless, "Endless"),
        (Mode::Sandbox, "Free building"),
    ];
    let options = match shelved.tab {
        Tab::Puzzles => row().with(
            body("Make the route as long as you can with the walls you are given.")
                .inked(theme::MUTED),
        ),
        _ => row()
            .wrap()
            .gap(theme::WIDE)
            .with(choice(
                &Difficulty::ALL.map(|it| (it, it.title())),
                settings.difficulty,
                |world, it| Settings::change(world, move |all| all.difficulty = it),
            ))
            .with(choice(&modes, shelved.mode, |world, it| {
                world.resource_mut::<Shelved>().mode = it
            })),
    };
    let mine = (shelved.tab == Tab::Mine).then(|| {
        let import = platform::IS_BROWSER
            .then(|| button("Import a file").does(|_| platform::ask_for_level()));
        let note = small("A level file dropped on the window opens too.");
        row()
            .wrap()
            .with(button("New level").lit(true).sends(OpenEditor(None)))
            .with(import)
            .with(note)
    });

    let cards = shelved.cards.as_deref().unwrap_or_default();
    let up_next = cards.iter().position(Card::is_unbeaten);
    let width = if shelved.tab == Tab::Puzzles { 184.0 } else { 232.0 };
    let width = if ui.is_narrow() { 196.0 } else { width };
    let cards = cards.iter().enumerate().map(|(place, card)| {
        let number = (shelved.tab != Tab::Mine).then_some(place + 1);
        let edge =
            if up_next == Some(place) && number.is_some() { theme::ACCENT } else { Color::NONE };
        card.show(number, width, shelved.mode).edged(2.0, edge)
    });
    let unsaved = shelved.unsaved.iter().map(|entry| level_card::unsaved(entry, width));
    let grid =
        row().wrap().align(AlignItems::Stretch).padded(2.0, 2.0).with_all(unsaved.chain(cards));
    let parts = [header(choice(&tabs, shelved.tab, open)), options];
    let page =
        page(1000.0, &ui, parts.into_iter().chain(mine).chain([column().with(grid).scrolling()]));
    ui.show(Layer::Screen, "levels", page);
}
