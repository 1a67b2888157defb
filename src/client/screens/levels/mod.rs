//! Level select: the campaign, the puzzles and the player's own levels.

mod card;

use card::Card;

use super::*;
use crate::level::{BuiltIn, Catalog, Level, LevelKind, Source, built_in_levels};
use crate::sim::{Difficulty, Mode, Setup};
use crate::store::{Entry, List};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LevelSelect>()
        .add_systems(Update, gather.run_if(in_state(Screen::Levels)).in_set(Frame::Think))
        .add_panel(Screen::Levels, Layer::Screen, show)
        .add_systems(OnExit(Screen::Levels), |mut select: ResMut<LevelSelect>| select.cards = None);
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Campaign,
    Puzzles,
    Mine,
}

#[derive(Resource, Default)]
struct LevelSelect {
    tab: Tab,
    mode: Mode,
    /// The tab's levels, once they have been read.
    cards: Option<Vec<Card>>,
    unsaved: Vec<Entry>,
}

pub(super) fn open(world: &mut World, tab: Tab) {
    let mut select = world.resource_mut::<LevelSelect>();
    (select.tab, select.cards) = (tab, None);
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
    let PlayedBy::Player(session) = &stage.played_by else { return None };
    let Setup { level, catalog, .. } = session.game().setup();
    let next = BuiltIn::of(level)?.next()?.source;
    let catalog = if catalog.is_built_in() { Catalog::built_in() } else { catalog.clone() };
    Some(button("Next level").does(move |world| {
        let difficulty = world.resource::<Settings>().difficulty;
        let setup = Level::parse(next.clone(), &catalog).map(|it| Setup::new(it, catalog.clone()));
        games::choose(world, setup.map(|setup| Setup { difficulty, ..setup }), None);
    }))
}

/// The button to the list of levels, if the player is on one of the campaign.
pub fn back_to_campaign(stage: &Stage) -> Option<Element> {
    let PlayedBy::Player(session) = &stage.played_by else { return None };
    BuiltIn::of(&session.game().setup().level).filter(|it| it.kind == LevelKind::Campaign)?;
    Some(button("Campaign").does(|world| {
        stage::put_away(world);
        open(world, Tab::Campaign);
    }))
}

fn gather(
    mut select: ResMut<LevelSelect>,
    mut pictures: Pictures,
    data: Res<PlayerData>,
    dialogs: Res<Dialogs>,
) {
    // A dialog that has closed may have deleted something.
    if select.cards.is_some() && !(dialogs.is_changed() && dialogs.is_empty()) {
        return;
    }
    let (progress, saves) = (data.load(), data.list(List::Saves));
    let mut card = |source, place| Card::new(source, place, (&progress, &saves), &mut pictures);
    select.cards = Some(match select.tab {
        Tab::Campaign => sources(LevelKind::Campaign).map(|it| card(Ok(it), None)).collect(),
        Tab::Puzzles => sources(LevelKind::Puzzle).map(|it| card(Ok(it), None)).collect(),
        Tab::Mine => data.levels().into_iter().map(|it| card(it.read(), Some(it))).collect(),
    });
    select.unsaved = if select.tab == Tab::Mine { data.list(List::Drafts) } else { Vec::new() };
}

fn show(select: Res<LevelSelect>, settings: Res<Settings>, ui: Res<Ui>) -> Element {
    let tabs = [(Tab::Campaign, "Campaign"), (Tab::Puzzles, "Puzzles"), (Tab::Mine, "My levels")];
    let modes = [
        (Mode::Standard, "Standard"),
        (Mode::Endless, "Endless"),
        (Mode::Sandbox, "Free building"),
    ];
    let options = match select.tab {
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
            .with(choice(&modes, select.mode, |world, it| {
                world.resource_mut::<LevelSelect>().mode = it
            })),
    };
    let mine = (select.tab == Tab::Mine).then(|| {
        let import = platform::IS_BROWSER
            .then(|| button("Import a file").does(|_| platform::ask_for_level()));
        let note = small("A level file dropped on the window opens too.");
        row()
            .wrap()
            .with(button("New level").lit(true).sends(editor::OpenEditor(None)))
            .with(import)
            .with(note)
    });

    let cards = select.cards.as_deref().unwrap_or_default();
    let up_next = cards.iter().position(Card::is_unbeaten);
    let width = if select.tab == Tab::Puzzles { 184.0 } else { 232.0 };
    let width = if ui.is_narrow() { 196.0 } else { width };
    let cards = cards.iter().enumerate().map(|(place, card)| {
        let number = (select.tab != Tab::Mine).then_some(place + 1);
        let is_next = up_next == Some(place) && number.is_some();
        let edge = if is_next { theme::ACCENT } else { Color::NONE };
        card.show(number, width, select.mode).edged(2.0, edge).suggested(is_next)
    });
    let unsaved = select.unsaved.iter().map(|entry| card::unsaved(entry, width));
    let grid =
        row().wrap().align(AlignItems::Stretch).padded(2.0, 2.0).with_all(unsaved.chain(cards));
    let parts = [options].into_iter().chain(mine).chain([column().with(grid).scrolling()]);
    page(1000.0, &ui, choice(&tabs, select.tab, open), parts)
}
