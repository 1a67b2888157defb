//! The tutorial: build a switchback, arm it, and keep spending.
//!
//! Its step follows from the game alone, so it goes on after a reload, an undo or a rewind.

use bevy::prelude::*;
use serde::Serialize;

use super::Outlook;
use crate::client::shell::Frame;
use crate::client::stage::Stage;
use crate::level::{Grade, Tier, TowerKind};
use crate::nav::Cell;
use crate::sim::{Game, Stats, Tower, centre};

/// It asks for an upgrade once this many towers are armed, and then for each in turn.
const GUNS_BEFORE_UPGRADES: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, teach.in_set(Frame::Think));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    /// The level's line of walls at this place.
    Wall(usize),
    Arm,
    Upgrade,
    CallWave,
    Watch,
}

/// What the tutorial asks for now. It is there only while one is being played.
#[derive(Resource, Serialize)]
pub struct Lesson {
    step: Step,
    pub words: String,
    /// The cells to point at.
    pub cells: Vec<Cell>,
    /// The tower to pick for them.
    pub tool: Option<TowerKind>,
}

fn teach(stage: Option<Res<Stage>>, outlook: Res<Outlook>, mut commands: Commands) {
    let game = stage.as_ref().filter(|stage| stage.is_live()).map(|stage| stage.game());
    match game.filter(|game| game.setup().level.tutorial).and_then(|it| lesson(it, &outlook)) {
        Some(lesson) => commands.insert_resource(lesson),
        None => commands.remove_resource::<Lesson>(),
    }
}

fn lesson(game: &Game, outlook: &Outlook) -> Option<Lesson> {
    let (setup, called) = (game.setup(), game.waves().called());
    if setup.challenge.is_some() || setup.wave_count().is_none() || setup.is_puzzle() {
        return None;
    }
    let say =
        |step, words: &str| Lesson { step, words: words.into(), cells: Vec::new(), tool: None };
    if called == 1 && !game.waves().is_calm() {
        let words = "Each kill pays gold. You can spend it during a wave too, and enemies go round a new tower at once.";
        return Some(say(Step::Watch, words));
    }
    let call = || match called {
        0 => say(
            Step::CallWave,
            "A long way round, lined with guns: that is the game. Start the wave, at the bottom right.",
        ),
        _ => say(Step::CallWave, "Well spent. Start the next wave."),
    };
    let walls = if called == 0 { next_wall(game) } else { None };
    walls.or_else(|| next_purchase(game, outlook)).or_else(|| game.waves().is_calm().then(call))
}

/// The first line of the level's switchback that still lacks walls.
fn next_wall(game: &Game) -> Option<Lesson> {
    let (wall, lines) = (game.setup().catalog.wall(), &game.setup().level.lesson);
    let (place, cells) = lines.iter().enumerate().find_map(|(place, &line)| {
        let open = cells_of(line).filter(|&cell| game.what_if().preview(wall, cell).is_ok());
        Some((place, open.collect::<Vec<_>>())).filter(|(_, cells)| !cells.is_empty())
    })?;
    let words = match place {
        0 => {
            "Enemies take the shortest way, so make it a long one. Pick the Wall below, and drag along the marked cells."
        }
        _ if place + 1 < lines.len() => {
            "The route went round! Now drag a wall from the other side, so that they have to double back."
        }
        _ => "One more, and you have a switchback. Watch Route grow, at the top.",
    };
    Some(Lesson { step: Step::Wall(place), words: words.into(), cells, tool: Some(wall) })
}

fn cells_of([from, to]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    (0..=dx.abs().max(dy.abs())).map(move |n| from.offset(n * dx.signum(), n * dy.signum()))
}

/// A gun or an upgrade, for as long as the gold lasts.
fn next_purchase(game: &Game, outlook: &Outlook) -> Option<Lesson> {
    let (setup, wall, gold) = (game.setup(), game.setup().catalog.wall(), game.ledger().gold);
    let gun = setup.towers().find(|&kind| setup.catalog[kind].tiers[0].weapon.is_some())?;
    let (guns, title) =
        (game.towers().filter(|tower| tower.kind != wall), &setup.catalog[gun].title);
    let guns: Vec<Tower> = guns.collect();
    let offers = guns.iter().filter_map(|tower| Some((tower, setup.upgrades(tower).next()?.1)));
    if let Some((tower, price)) = offers.min_by_key(|&(_, price)| price)
        && guns.len() >= GUNS_BEFORE_UPGRADES
        && game.waves().called() > 0
    {
        let words = match tower.tier {
            Tier::FIRST => format!(
                "Keep spending: gold in hand stops nobody. Click the marked {title}, and press Upgrade."
            ),
            _ => format!(
                "Click the marked {title}, and choose a branch. Each shows what it would deal on your maze."
            ),
        };
        return (price <= gold).then(|| Lesson {
            step: Step::Upgrade,
            words,
            cells: vec![tower.at],
            tool: None,
        });
    }
    let words = match guns.len() {
        0 => format!(
            "Now arm it. Pick the {title} and click the marked cell. A tower can take a wall's place."
        ),
        1 => format!(
            "A tower between two lanes fires on both. Put a second {title} on the marked cell."
        ),
        2 => format!(
            "The numbers on the route say how much longer a wall there makes it. Red hatching would seal it, which is refused. Add a third {title}."
        ),
        3 => format!(
            "Point at a cell to see what a {title} there would add. Take the marked one, or find a better."
        ),
        _ => format!(
            "Keep spending: gold in hand stops nobody. Put another {title} on the marked cell."
        ),
    };
    let cell =
        best_site(game, outlook, gun).filter(|&cell| game.what_if().preview(gun, cell).is_ok())?;
    Some(Lesson { step: Step::Arm, words, cells: vec![cell], tool: Some(gun) })
}

/// The wall, or without any the cell beside the route, from which a tower covers most of the route.
fn best_site(game: &Game, outlook: &Outlook, kind: TowerKind) -> Option<Cell> {
    let (setup, route) = (game.setup(), &outlook.routes.first()?.cells);
    let walls = game.towers().filter(|tower| tower.kind == setup.catalog.wall()).map(|it| it.at);
    let mut sites: Vec<Cell> = walls.collect();
    if sites.is_empty() {
        let beside = route.iter().flat_map(|cell| cell.sides());
        sites.extend(
            beside.filter(|cell| game.board().is_open_grass(*cell) && !route.contains(cell)),
        );
    }
    let price = setup.price(kind, Grade::FIRST)?;
    sites.into_iter().max_by_key(|&at| {
        let stats = Stats::alone(&Tower::new(at, kind, price), setup);
        route.iter().filter(|&&cell| stats.covers(centre(cell), &setup.level.relief)).count()
    })
}
