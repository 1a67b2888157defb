//! The first minute: build on the route, get refused, arm the maze, and watch them turn.

use bevy::prelude::*;

use super::Outlook;
use crate::client::shell::Frame;
use crate::client::stage::{Refused, Restaged, Stage};
use crate::nav::{Cell, Route};
use crate::sim::{Announcement, Game};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, teach.run_if(resource_exists::<Lesson>).in_set(Frame::Think))
        .add_observer(begin);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum LessonStep {
    BuildOnRoute,
    TryToSeal,
    BuildGuns,
    CallWave,
    Reroute,
    CarryOn,
}

/// The step of the tutorial that the player is on. It is gone once that is over.
#[derive(Resource)]
pub struct Lesson {
    step: LessonStep,
    /// The cells to point at.
    pub cells: Vec<Cell>,
    /// The routes as the player first saw them.
    first_routes: Vec<Route>,
}

impl Lesson {
    pub fn words(&self) -> &'static str {
        match self.step {
            LessonStep::BuildOnRoute => {
                "Enemies take the shortest way. Pick the Wall below and build right on their route."
            }
            LessonStep::TryToSeal => {
                "The route moved! Now try to shut it: drag across the marked pass."
            }
            LessonStep::BuildGuns => {
                "You can never seal the route, only stretch it. Pick the Gun and build two beside it."
            }
            LessonStep::CallWave => "Ready? Start the wave, at the bottom right.",
            LessonStep::Reroute => "Build on the route ahead of them, and watch them turn.",
            LessonStep::CarryOn => {
                "That is the game: a long way round, lined with guns. Hold every wave."
            }
        }
    }

    /// The place on the build bar of the tower that this step is about.
    pub fn tool(&self) -> Option<usize> {
        match self.step {
            LessonStep::BuildOnRoute | LessonStep::TryToSeal => Some(0),
            LessonStep::BuildGuns => Some(1),
            _ => None,
        }
    }
}

fn begin(_: On<Restaged>, stage: If<Res<Stage>>, mut commands: Commands) {
    let game = stage.game();
    match game.setup().level.tutorial && stage.is_live() && game.waves().called() < 2 {
        true => commands.insert_resource(Lesson {
            step: LessonStep::BuildOnRoute,
            cells: Vec::new(),
            first_routes: game.board().routes(),
        }),
        false => commands.remove_resource::<Lesson>(),
    }
}

fn teach(
    mut lesson: ResMut<Lesson>,
    mut news: MessageReader<Announcement>,
    mut refusals: MessageReader<Refused>,
    mut commands: Commands,
    stage: Option<Res<Stage>>,
    outlook: Res<Outlook>,
) {
    let Some(game) = stage.as_ref().map(|it| it.game()).filter(|game| game.waves().called() < 2)
    else {
        return commands.remove_resource::<Lesson>();
    };
    let built = news.read().filter(|news| matches!(news, Announcement::Built { .. })).count() > 0;
    let sealed = refusals.read().filter(|it| !it.refusal.pocket().is_empty()).count() > 0;
    let guns = game.towers().filter(|tower| tower.kind != game.setup().catalog.wall()).count();
    lesson.step = match lesson.step {
        LessonStep::Reroute if built || game.waves().is_calm() => LessonStep::CarryOn,
        step if step < LessonStep::Reroute && game.waves().called() > 0 => LessonStep::Reroute,
        step if step < LessonStep::BuildGuns && sealed => LessonStep::BuildGuns,
        LessonStep::BuildOnRoute if built && game.board().routes() != lesson.first_routes => {
            LessonStep::TryToSeal
        }
        LessonStep::BuildGuns if guns >= 2 => LessonStep::CallWave,
        step => step,
    };
    let on_route = |share: usize| {
        let cells = &outlook.routes.first()?.cells;
        cells[cells.len() * share / 4..]
            .iter()
            .copied()
            .find(|&cell| game.board().is_open_grass(cell))
    };
    lesson.cells = match lesson.step {
        LessonStep::BuildOnRoute => Vec::from_iter(on_route(1)),
        LessonStep::TryToSeal => narrowest_pass(game),
        _ => Vec::new(),
    };
}

/// The open cells of the column between the spawn and the base that has fewest.
fn narrowest_pass(game: &Game) -> Vec<Cell> {
    let (grid, course) = (game.board().maze().grid(), game.board().maze().course());
    let (spawn, base) = (course.spawns[0].x, course.base[0].x);
    let open =
        |x| (0..grid.size().height).map(move |y| Cell::new(x, y)).filter(|&it| grid.is_free(it));
    let pass = (spawn.min(base) + 1..spawn.max(base)).min_by_key(|&x| open(x).count());
    pass.into_iter().flat_map(open).collect()
}
