//! The level editor. It changes a [`Draft`] of the level's text, and shows what that parses to.

mod board;
mod files;
mod panels;
mod tools;
mod unsaved;
mod wave_panel;

use std::sync::Arc;

pub use files::{leave_then, open_place};
pub use unsaved::open_unsaved;

use super::*;
use crate::client::view::Drawn;
use crate::level::{Catalog, Draft, Fault, Level, Terrain};
use crate::nav::{Cell, Grid};
use crate::sim::{Game, Setup, inspect};
use crate::store::{DraftFile, LevelPlace, Session};
use tools::{Brush, Stroke, Tool};

/// A board with more cells takes longer than a frame to review, so that waits for a stroke to end.
const LARGEST_LIVE: usize = 64 * 64;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, review.run_if(is_editing).in_set(Frame::Think))
        .add_plugins((tools::plugin, board::plugin, panels::plugin, files::plugin, unsaved::plugin))
        .add_observer(|open: On<OpenEditor>, mut commands: Commands| {
            let (place, draft) = open.0.clone().unwrap_or_default();
            commands.queue(move |world: &mut World| {
                let (saved, backup) =
                    (draft.source().text, world.resource::<PlayerData>().new_draft());
                begin(world, place, draft, saved, backup);
            });
        })
        .add_observer(obey)
        .add_observer(put_down_or_leave);
}

/// Opens the editor on a draft and the place where it is saved, or on a blank level.
#[derive(Event, Clone)]
pub struct OpenEditor(pub Option<(Option<LevelPlace>, Draft)>);

/// It stays while its level is test-played, and is gone once the author leaves.
#[derive(Resource)]
pub struct Editor {
    draft: Draft,
    file: Option<FileWatch>,
    /// The text as it was opened or last saved.
    saved: Arc<str>,
    /// Where changes are kept until they are saved, and the draft and the saved text as of then.
    backup: DraftFile,
    backed_up: [Arc<str>; 2],
    /// What the draft last came to. It is `None` from a change until the next frame's review.
    review: Option<Review>,
    level: Arc<Level>,
    tool: Tool,
    stroke: Option<Stroke>,
    /// The cells painted since the last review.
    wet: Vec<Cell>,
    /// The obstacle that the panel is about.
    selected: Option<usize>,
    tab: panels::Tab,
    wave: usize,
}

struct Review {
    grid: Option<Grid>,
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
}

impl Editor {
    /// Changes the draft as part of the step that is under way.
    fn alter(&mut self, change: impl FnOnce(&mut Draft)) {
        change(&mut self.draft);
        self.review = None;
    }

    /// Changes the draft as one step to undo. `change` sees the level as it is now.
    fn step(world: &mut World, change: impl FnOnce(&mut Draft, &Level)) {
        let mut editor = world.resource_mut::<Editor>();
        editor.reread();
        let level = editor.level.clone();
        editor.alter(|draft| change(draft, &level));
        editor.draft.end_step();
    }

    fn paint(&mut self, cell: Cell, brush: Brush) {
        self.alter(|draft| match brush {
            Brush::Terrain(terrain) => draft.paint(cell, terrain),
            Brush::Terrace(terrace) => draft.set_terrace(cell, terrace),
        });
        self.wet.push(cell);
    }

    /// Brings `level` up to date, for input that follows a change within one frame.
    fn reread(&mut self) {
        if self.review.is_none() {
            self.level = Arc::new(self.draft.level(&Catalog::built_in()).0);
        }
    }

    fn is_unsaved(&self) -> bool {
        self.draft.source().text != self.saved
    }
}

fn is_editing(screen: Res<State<Screen>>, editor: Option<Res<Editor>>) -> bool {
    **screen == Screen::Editor && editor.is_some()
}

fn begin(
    world: &mut World,
    place: Option<LevelPlace>,
    draft: Draft,
    saved: Arc<str>,
    backup: DraftFile,
) {
    world.insert_resource(Editor {
        backed_up: [draft.source().text, saved.clone()],
        saved,
        backup,
        level: Arc::new(draft.level(&Catalog::built_in()).0),
        draft,
        file: place.map(FileWatch::new),
        review: None,
        tool: default(),
        stroke: None,
        wet: Vec::new(),
        selected: None,
        tab: default(),
        wave: 0,
    });
    world.trigger(NewBoard);
    come_back(world);
}

/// Clears the stage and shows the draft.
pub fn come_back(world: &mut World) {
    stage::put_away(world);
    world.resource_mut::<Editor>().review = None;
    world.trigger(Restaged);
    world.trigger(Go(Screen::Editor));
}

fn test_play(world: &mut World) {
    match Setup::of(world.resource::<Editor>().draft.source()).and_then(Game::new) {
        Ok(game) => stage::mount(world, PlayedBy::Author(Session::new(game))),
        Err(fault) => world.trigger(Open::report("This level cannot be played yet", fault)),
    }
}

/// Parses a changed draft and samples its colliders, as loading it to play would.
fn review(mut editor: ResMut<Editor>, mut drawn: ResMut<Drawn>, mut commands: Commands) {
    let painting = matches!(editor.stroke, Some(Stroke::Painting { .. }));
    if editor.review.is_some() || (painting && editor.level.map.size().area() > LARGEST_LIVE) {
        return;
    }
    editor.wet.clear();
    let (level, fault) = editor.draft.level(&Catalog::built_in());
    let setup = Setup::new(level, Catalog::built_in());
    editor.level = setup.level.clone();
    editor.selected = editor.selected.filter(|&index| index < setup.level.obstacles.len());
    commands.insert_resource(ShownLevel(setup.level.clone()));
    editor.review = Some(match inspect(setup) {
        Ok(found) => {
            drawn.show(&found.routes);
            // Without a sound file, that nothing has a route follows and is no news.
            let faults = fault.map_or(found.faults, |fault| vec![fault]);
            Review { grid: Some(found.grid), faults, warnings: found.warnings }
        }
        Err(fault) => Review { grid: None, faults: vec![fault], warnings: Vec::new() },
    });
}

fn put_down_or_leave(
    back: On<Back>,
    mut editor: If<ResMut<Editor>>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    if **screen == Screen::Editor && editor.selected.take().is_none() && back.may_leave {
        commands.queue(files::leave);
    }
}

fn obey(
    action: On<Action>,
    mut editor: If<ResMut<Editor>>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    match *action {
        _ if **screen != Screen::Editor => {}
        Action::Pick(place) => {
            editor.tool = Tool::ALL.get(usize::from(place)).map_or(editor.tool, |it| it.0)
        }
        Action::PickAlong(by) => {
            let now = Tool::ALL.iter().position(|it| it.0 == editor.tool).unwrap_or(0);
            editor.tool = Tool::ALL
                [(now + Tool::ALL.len()).saturating_add_signed(by.into()) % Tool::ALL.len()]
            .0;
        }
        Action::Undo => editor.alter(Draft::undo),
        Action::Redo => editor.alter(Draft::redo),
        Action::Sell => {
            if let Some(index) = editor.selected.take() {
                editor.alter(|draft| draft.remove_obstacle(index));
                editor.draft.end_step();
            }
        }
        Action::Save => {
            commands.queue(|world: &mut World| files::save_then(world, Arc::new(|_| {})))
        }
        Action::Wave => commands.queue(test_play),
        _ => {}
    }
}
