//! A game as the protocol and the command line report it.

use serde::Serialize;

use super::{EnemyId, Gait, Game, Hash, Leak, Outcome, Targeting, TowerId, Way};
use crate::level::{Gold, Lives, Points, Rank, Ticks, Tier};
use crate::nav::{Cell, Leg};

#[derive(Debug, Serialize)]
pub struct GameState {
    pub tick: Ticks,
    pub gold: Gold,
    pub lives: Lives,
    /// How many waves have been called.
    pub wave: u32,
    /// How many there are in all, or `None` if they never end.
    pub waves: Option<u32>,
    /// Whether a wave has enemies on the board or still to enter.
    pub marching: bool,
    /// Whether beating a wave calls the next.
    pub auto: bool,
    pub outcome: Outcome,
    pub score: Points,
    /// The challenge that is being played.
    pub challenge: Option<String>,
    pub hash: Hash,
    /// Walkability as sampled, row by row: `#` is blocked.
    pub grid: Vec<String>,
    /// Each cell's terrace as a digit, row by row.
    pub heights: Vec<String>,
    pub routes: Vec<RouteState>,
    pub towers: Vec<TowerState>,
    pub waiting: Vec<WaitingState>,
    pub enemies: Vec<EnemyState>,
    /// The cells where a smashed tower lies.
    pub rubble: Vec<Cell>,
    pub leaks: Vec<LeakState>,
}

/// Some like enemies that reached the base.
#[derive(Debug, Serialize)]
pub struct LeakState {
    pub wave: u32,
    pub kind: String,
    pub count: u64,
    pub spawn: Option<Cell>,
    pub way: Way,
}

/// A build that waits for an enemy to pass.
#[derive(Debug, Serialize)]
pub struct WaitingState {
    pub kind: String,
    pub at: Cell,
}

#[derive(Debug, Serialize)]
pub struct RouteState {
    pub spawn: Cell,
    pub length: f64,
    pub cells: Vec<Cell>,
}

#[derive(Debug, Serialize)]
pub struct TowerState {
    pub id: TowerId,
    pub kind: String,
    pub at: Cell,
    /// Its footprint.
    pub cells: Vec<Cell>,
    pub tier: Tier,
    pub branch: Option<String>,
    pub silent: bool,
    pub targeting: Targeting,
    pub damage: f64,
    pub kills: u64,
}

#[derive(Debug, Serialize)]
pub struct EnemyState {
    pub id: EnemyId,
    pub kind: String,
    pub flying: bool,
    pub pos: [f32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Cell>,
    pub leg: Leg,
    pub remaining: f64,
    pub health: f64,
    /// In cells a second, as it is now.
    pub speed: f32,
    pub hopping: bool,
    pub digging: bool,
    pub rank: Rank,
}

impl Game {
    pub fn state(&self) -> GameState {
        let routes = self.board().routes().into_iter().map(|route| RouteState {
            spawn: route.cells[0],
            length: route.length.cells(),
            cells: route.cells,
        });
        let (ledger, catalog, grid) =
            (self.ledger(), &self.setup().catalog, self.board().maze().grid());
        let rows = |letter: &dyn Fn(Cell) -> char| {
            let row = |y| (0..grid.size().width).map(|x| letter(Cell::new(x, y))).collect();
            (0..grid.size().height).map(row).collect()
        };
        let leaks = ledger.leaks.iter().map(|&(Leak { wave, kind, spawn, way }, count)| {
            LeakState { wave, kind: catalog[kind].name.clone(), count, spawn, way }
        });
        let towers = self.towers().map(|tower| TowerState {
            id: tower.id,
            cells: tower.footprint(self.setup()).to_vec(),
            kind: catalog[tower.kind].name.clone(),
            at: tower.at,
            tier: tower.tier,
            branch: catalog[tower.kind].branch(tower.grade()).map(|branch| branch.name.clone()),
            silent: tower.is_silent(ledger.tick),
            targeting: tower.targeting,
            damage: tower.damage,
            kills: tower.kills,
        });
        let waiting = (self.waiting_builds().into_iter())
            .map(|build| WaitingState { kind: catalog[build.kind].name.clone(), at: build.at });
        let mut enemies = self.enemies();
        enemies.sort_unstable_by_key(|view| view.enemy.id);
        let enemies = enemies.iter().map(|view| {
            let (spec, stride) = (&catalog[view.enemy.kind], view.stride);
            EnemyState {
                id: view.enemy.id,
                kind: spec.name.clone(),
                flying: spec.flies,
                pos: stride.point().into(),
                from: (!spec.flies).then_some(stride.from),
                next: (!spec.flies).then_some(stride.next),
                leg: stride.leg,
                remaining: self.remaining(view),
                health: view.health.now,
                speed: view.pace.speed(spec, &catalog.rules),
                hopping: stride.gait == Gait::Hop,
                digging: stride.gait == Gait::Dig,
                rank: catalog.rank(view.enemy.strength),
            }
        });
        GameState {
            tick: ledger.tick,
            gold: ledger.gold,
            lives: ledger.lives,
            wave: self.waves().called(),
            waves: self.setup().wave_count(),
            marching: !self.waves().is_calm(),
            auto: self.waves().is_auto(),
            outcome: ledger.outcome,
            hash: self.hash(),
            score: self.score().total(),
            challenge: self.setup().challenge.as_ref().map(|challenge| challenge.name.clone()),
            grid: rows(&|cell| if grid.is_free(cell) { '.' } else { '#' }),
            heights: rows(&|cell| char::from(b'0' + grid.relief().terrace(cell).0)),
            rubble: self.board().rubble().iter().map(|&(cell, _)| cell).collect(),
            leaks: leaks.collect(),
            routes: routes.collect(),
            towers: towers.collect(),
            waiting: waiting.collect(),
            enemies: enemies.collect(),
        }
    }
}
