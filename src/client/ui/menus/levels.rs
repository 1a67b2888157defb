//! Level select: the campaign, the puzzles and the player's own levels.

use super::*;
use crate::client::editor::{self, OpenEditor};
use crate::client::guide::Medal;
use crate::client::keeping::{Records, Shelf};
use crate::client::level_files;
use crate::client::screen::Open;
use crate::client::settings::Settings;
use crate::client::stage::{Cast, Stage};
use crate::client::ui::facts::number;
use crate::client::{Frame, platform, stage};
use crate::level::{Catalog, Fault, Level, LevelKind, Source, built_in_levels};
use crate::sim::{Difficulty, Mode, Setup};
use crate::store::LevelPlace;

const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];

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
}

struct Card {
    place: Option<LevelPlace>,
    read: Result<Playable, Fault>,
}

struct Playable {
    setup: Setup,
    map: Handle<Image>,
    stars: u8,
    best: Vec<String>,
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
        stage::start(world, Setup::of(source).map(|setup| Setup { mode: Mode::Sandbox, ..setup }));
    }
}

/// The button to the next built-in level, if the player is on one that has a next.
pub fn onward(stage: &Stage) -> Option<Element> {
    let Cast::Player(session) = &stage.cast else { return None };
    let next = next_level(&session.game().setup().level)?;
    Some(button("Next level").does(move |world| {
        let setup = Setup::of(next.clone()).map(|setup| setup_for(world, setup));
        stage::start(world, setup);
    }))
}

/// The built-in level of the same kind that follows this one.
fn next_level(level: &Level) -> Option<Source> {
    let levels = built_in_levels();
    let place = levels.iter().position(|it| it.source == level.source)?;
    levels.get(place + 1).filter(|it| it.kind == levels[place].kind).map(|it| it.source.clone())
}

/// A game of a level at the difficulty that the player has chosen.
fn setup_for(world: &World, setup: Setup) -> Setup {
    Setup { difficulty: world.resource::<Settings>().difficulty, ..setup }
}

fn gather(
    mut shelved: ResMut<Shelved>,
    mut pictures: Pictures,
    shelf: Res<Shelf>,
    records: Res<Records>,
) {
    if shelved.cards.is_some() {
        return;
    }
    let built_in = |kind| sources(kind).map(|source| (None, Ok(source))).collect::<Vec<_>>();
    let found = match shelved.tab {
        Tab::Campaign => built_in(LevelKind::Campaign),
        Tab::Puzzles => built_in(LevelKind::Puzzle),
        Tab::Mine => {
            shelf.levels().into_iter().map(|(place, source)| (Some(place), source)).collect()
        }
    };
    let mut playable = |level: Level| {
        let length = records.best_length(&level);
        let medal = length.zip(level.par).and_then(|(length, par)| Medal::earned(length, par));
        let wave = records.best_wave(&level).map(|wave| format!("Endless best: wave {wave}"));
        let won = DIFFICULTIES.into_iter().filter_map(|(difficulty, name)| {
            let stars = records.stars_on(&level, difficulty);
            (stars > 0).then(|| format!("{name}: {}", "★".repeat(stars.into())))
        });
        Playable {
            map: pictures.map(&level),
            stars: medal.map_or(records.stars(&level), |medal| medal as u8),
            best: length
                .map(|length| format!("Your best: {}", number(length)))
                .into_iter()
                .chain(won)
                .chain(wave)
                .collect(),
            setup: Setup::new(level, Catalog::built_in()),
        }
    };
    let cards = found.into_iter().map(|(place, source)| {
        let level = source.and_then(|source| Level::parse(source, &Catalog::built_in()));
        Card { place, read: level.map(&mut playable) }
    });
    shelved.cards = Some(cards.collect());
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
            .with(choice(&DIFFICULTIES, settings.difficulty, |world, it| {
                Settings::change(world, move |all| all.difficulty = it)
            }))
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
    let up_next = cards.iter().position(|card| card.read.as_ref().is_ok_and(|it| it.stars == 0));
    let width = if shelved.tab == Tab::Puzzles { 184.0 } else { 232.0 };
    let width = if ui.is_narrow() { 196.0 } else { width };
    let cards = cards.iter().enumerate().map(|(place, card)| {
        let number = (shelved.tab != Tab::Mine).then_some(place + 1);
        let edge =
            if up_next == Some(place) && number.is_some() { theme::ACCENT } else { Color::NONE };
        level_card(card, number, width, shelved.mode).edged(2.0, edge)
    });
    let grid = row().wrap().align(AlignItems::Stretch).padded(2.0, 2.0).with_all(cards);
    let parts = [header(choice(&tabs, shelved.tab, open)), options];
    let page =
        page(1000.0, &ui, parts.into_iter().chain(mine).chain([column().with(grid).scrolling()]));
    ui.show(Layer::Screen, "levels", page);
}

fn level_card(level: &Card, number: Option<usize>, width: f32, mode: Mode) -> Element {
    let face = card(column()).width(width).padded(theme::GAP, 6.0).gap(theme::TIGHT);
    let edit = level
        .place
        .clone()
        .map(|place| button("Edit").does(move |world| editor::open_place(world, place.clone())));
    let playable = match &level.read {
        Ok(playable) => playable,
        Err(fault) => {
            let name = level.place.as_ref().map(ToString::to_string).unwrap_or_default();
            let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
            let face =
                face.with(strong(format!("✕ {name}")).inked(theme::BAD)).with(small(&fault.cause));
            return face
                .with(spring())
                .with(edit)
                .sends(Open::report("This level cannot be played", fault));
        }
    };
    let (setup, place) = (playable.setup.clone(), level.place.clone());
    let name = setup.level.name.clone();
    let title = number.map_or(name.clone(), |number| format!("{number}  {name}"));
    let map_height = (width * 0.56 - 10.0).min(if setup.is_puzzle() { 88.0 } else { 128.0 });
    let map = picture(playable.map.clone(), map_height * 16.0 / 9.0, map_height);
    let size = match (setup.level.walls, setup.wave_count()) {
        (Some(walls), _) => format!("{walls} walls"),
        (_, Some(waves)) => format!("{waves} waves"),
        _ => "endless".into(),
    };
    let about = (!setup.level.blurb.is_empty()).then(|| body(&setup.level.blurb));
    let tip = column()
        .with(field(&name, small(&size)))
        .with(about)
        .with_all(playable.best.iter().map(small));
    let caption = row().gap(2.0).justify(JustifyContent::SpaceBetween);
    let caption = caption.with(
        text(if width < 200.0 { Style::Small } else { Style::Strong }, title).inked(theme::TEXT),
    );
    face.with(row().centred().with(map))
        .with(caption.with(stars(Style::Body, playable.stars)))
        .with(edit)
        .labelled(name)
        .tip(tip)
        .does(move |world| {
            let mode = if setup.is_puzzle() { Mode::Standard } else { mode };
            stage::start(world, Ok(setup_for(world, Setup { mode, ..setup.clone() })));
            if let Some(place) = place.clone() {
                level_files::watch(world, place);
            }
        })
}
