//! The coach between waves, and a puzzle's par and hints. Both work a slice of each frame.

use std::time::Duration;

use bevy::prelude::*;

use super::{slice, within_slice};
use crate::bots::{Advice, Coach, Match};
use crate::client::controls::Action;
use crate::client::shell::Frame;
use crate::client::stage::{Edited, Restaged, Stage};
use crate::nav::Cell;
use crate::nav::solve::Solver;
use crate::sim::{Edit, Game};

/// How long the solver works on a puzzle whose file gives no par.
const SOLVING_TIME: Duration = Duration::from_millis(1500);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Advisor>()
        .add_systems(
            Update,
            (find_par, advise).chain().run_if(resource_exists::<Stage>).in_set(Frame::Think),
        )
        .add_observer(begin)
        .add_observer(|_: On<Edited>, mut advisor: ResMut<Advisor>| *advisor = default())
        .add_observer(ask);
}

/// The best that the solver knows for the puzzle on the board.
#[derive(Resource)]
pub struct Par {
    pub length: f64,
    walls: Vec<Cell>,
    solving: Option<(Solver, Duration)>,
}

impl Par {
    pub fn is_settled(&self) -> bool {
        self.solving.is_none()
    }

    /// The medal that the walls on the board earn.
    pub fn medal(&self, game: &Game) -> Option<Medal> {
        let built = game.towers().next().is_some();
        Medal::earned(game.board().shortest_length().cells(), self.length)
            .filter(|_| built && self.is_settled())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medal {
    Bronze = 1,
    Silver,
    Gold,
}

impl Medal {
    /// Each medal, with the share of par that earns it.
    pub const SHARES: [(Medal, f64); 3] =
        [(Medal::Bronze, 0.75), (Medal::Silver, 0.9), (Medal::Gold, 1.0)];

    pub fn title(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
        }
    }

    pub fn earned(length: f64, par: f64) -> Option<Medal> {
        Self::SHARES.into_iter().rfind(|(_, share)| length >= par * share).map(|(medal, _)| medal)
    }
}

#[derive(Resource, Default)]
pub struct Advisor {
    /// What to tell the player.
    pub words: Option<String>,
    /// What to mark on the board.
    pub edit: Option<Edit>,
    coach: Option<Coach>,
}

impl Advisor {
    /// A puzzle's hint is always there, and the coach between waves.
    pub fn is_offered(game: &Game) -> bool {
        game.setup().is_puzzle() || game.waves().is_calm()
    }
}

fn begin(
    _: On<Restaged>,
    stage: Option<Res<Stage>>,
    mut advisor: ResMut<Advisor>,
    mut commands: Commands,
) {
    *advisor = default();
    let Some(stage) = stage else { return commands.remove_resource::<Par>() };
    let level = &stage.game().setup().level;
    let Some(walls) = level.walls else { return commands.remove_resource::<Par>() };
    // The solver needs the empty board, and a resumed puzzle may already have walls on it.
    let solver =
        || Some(Solver::new(&Game::new(stage.game().setup().clone()).ok()?.puzzle(walls), 0));
    let unknown =
        level.par.is_none() || level.solution.is_empty() || stage.game().check_solution().is_err();
    let found_before = stage.session().and_then(|session| session.best()?.par);
    commands.insert_resource(Par {
        length: level.par.or(found_before).unwrap_or(0.0),
        walls: level.solution.clone(),
        solving: unknown.then(solver).flatten().map(|solver| (solver, SOLVING_TIME)),
    });
}

fn find_par(par: If<ResMut<Par>>, mut stage: ResMut<Stage>, time: Res<Time<Real>>) {
    let par = par.0.into_inner();
    let Some((solver, left)) = &mut par.solving else { return };
    solver.work(slice(&time));
    *left = left.saturating_sub(slice(&time));
    let best = solver.best();
    let given = stage.game().setup().level.par;
    par.length = given.unwrap_or(best.length.cells().max(par.length));
    par.walls = best.walls;
    par.solving.take_if(|(_, left)| left.is_zero());
    if let Some(session) = stage.session_mut().filter(|_| given.is_none() && par.is_settled()) {
        session.note_par(par.length);
    }
}

fn ask(
    action: On<Action>,
    mut advisor: ResMut<Advisor>,
    stage: If<Res<Stage>>,
    par: Option<Res<Par>>,
) {
    if *action != Action::Advice || !stage.is_live() || !Advisor::is_offered(stage.game()) {
        return;
    }
    if advisor.words.is_some() {
        *advisor = default();
        return;
    }
    let game = stage.game();
    let (words, edit) = match par {
        Some(par) => hint(game, &par),
        None => {
            advisor.coach = Some(Coach::new(game));
            ("The coach is looking at the board…", None)
        }
    };
    (advisor.words, advisor.edit) = (Some(words.into()), edit);
}

fn hint(game: &Game, par: &Par) -> (&'static str, Option<Edit>) {
    let wall = game.setup().catalog.wall();
    let missing = par.walls.iter().copied().find(|&cell| game.tower_at(cell).is_none());
    let stray = game.towers().map(|tower| tower.at).find(|cell| !par.walls.contains(cell));
    match (missing, stray) {
        (Some(cell), _) if game.what_if().preview(wall, cell).is_ok() => {
            ("One way to par has a wall on the marked cell.", Some(Edit::Build(wall, vec![cell])))
        }
        (Some(_), Some(cell)) => {
            ("One way to par does without the marked wall.", Some(Edit::Sell(vec![cell])))
        }
        _ => ("You have every wall that the solver would place.", None),
    }
}

fn advise(mut advisor: ResMut<Advisor>, stage: Res<Stage>, time: Res<Time<Real>>) {
    let game = stage.game();
    let Some(coach) = &mut advisor.coach else { return };
    if !coach.work(game, within_slice(&time)) {
        return;
    }
    let advice = coach.advice();
    let nothing = || {
        let verdict = if coach.is_safe() { "looks safe" } else { "may get through" };
        let wave = game.waves().called() + 1;
        format!("Wave {wave} {verdict}. No one move that you can afford would help much.")
    };
    let words = advice.as_ref().map_or_else(nothing, |it| in_words(it, coach.is_safe(), game));
    (advisor.words, advisor.edit, advisor.coach) = (Some(words), advice.map(|it| it.edit), None);
}

fn in_words(advice: &Advice, is_safe: bool, game: &Game) -> String {
    let (catalog, wave) = (&game.setup().catalog, game.waves().called() + 1);
    let (enemy, Match { damage, toughness, .. }) = (&catalog[advice.against].title, advice.now);
    let state = match is_safe {
        true => format!("Wave {wave} looks safe."),
        false => format!(
            "In wave {wave} it takes {toughness:.0} damage to stop each {enemy}. At worst your towers deal about {damage:.0}."
        ),
    };
    let edit = match advice.edit {
        Edit::Build(kind, _) => {
            format!("A {} on the marked cell does most for its price", catalog[kind].title)
        }
        Edit::Upgrade(cell, grade) => {
            let spec = &catalog[game.tower_at(cell).map(|tower| tower.kind).unwrap_or_default()];
            let branch = spec.branch(grade).map_or(String::new(), |it| format!(" to {}", it.title));
            format!("Upgrading the marked {}{branch} does most for its price", spec.title)
        }
        Edit::Sell(_) | Edit::Move { .. } => {
            "Selling the marked tower leads them past more fire".into()
        }
    };
    format!("{state}\n{edit}: about {:.0} more to each {enemy}.", advice.extra_damage.max(1.0))
}
