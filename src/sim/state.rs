//! A game as the protocol and the command line report it.

use serde::Serialize;

use super::{EnemyId, Gait, Game, Hash, Outcome, Targeting, TowerId};
use crate::level::{Gold, Lives, Ticks, Tier};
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
    pub hash: Hash,
    /// Walkability as sampled, row by row: `#` is blocked.
    pub grid: Vec<String>,
    pub routes: Vec<RouteState>,
    pub towers: Vec<TowerState>,
    pub waiting: Vec<WaitingState>,
    pub enemies: Vec<EnemyState>,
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
        let letter = |x, y| if grid.is_free(Cell::new(x, y)) { '.' } else { '#' };
        let row = |y| (0..grid.size().width).map(|x| letter(x, y)).collect();
        let towers = self.towers().map(|tower| TowerState {
            id: tower.id,
            cells: tower.footprint(self.layout()).to_vec(),
            kind: catalog[tower.kind].name.clone(),
            at: tower.at,
            tier: tower.tier,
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
                speed: spec.speed * view.pace.factor(&catalog.rules),
                hopping: stride.gait == Gait::Hop,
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
            grid: (0..grid.size().height).map(row).collect(),
            routes: routes.collect(),
            towers: towers.collect(),
            waiting: waiting.collect(),
            enemies: enemies.collect(),
        }
    }
}
