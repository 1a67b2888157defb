//! What the bosses on the board and in the coming wave mean to do to the maze as it stands.

use crate::level::{EnemyKind, Silence};
use crate::nav::{Cell, Leg};
use crate::sim::enemies::tunnel_exit;
use crate::sim::{Gait, Game};

/// No more than this many are worked out, since each takes a search.
const MOST_MENACES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menace {
    pub kind: EnemyKind,
    pub plot: Plot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plot {
    /// The towers that it will smash, in order.
    Smash(Vec<Cell>),
    /// The armed towers that it will silence on its way.
    Silence(Vec<Cell>),
    Tunnel {
        from: Cell,
        to: Cell,
    },
}

/// A boss, and where it is or will enter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Start {
    kind: EnemyKind,
    leg: Leg,
    cell: Cell,
    spawn: Option<Cell>,
    smashes: u8,
}

impl Game {
    pub fn menaces(&self) -> Vec<Menace> {
        let (catalog, maze) = (&self.setup().catalog, self.board().maze());
        let mut menaces = Vec::new();
        for start in self.boss_starts().into_iter().take(MOST_MENACES) {
            let spec = &catalog[start.kind];
            let tunnel = spec.leads.zip(start.spawn).and_then(|(tunnel, from)| {
                Some(Plot::Tunnel { from, to: tunnel_exit(maze, from, tunnel)? })
            });
            let smash = (start.smashes > 0).then(|| Plot::Smash(self.to_be_smashed(start)));
            let silence = spec.silences.map(|it| Plot::Silence(self.to_be_silenced(start, it)));
            let plots = [tunnel, smash, silence].into_iter().flatten();
            menaces.extend(plots.map(|plot| Menace { kind: start.kind, plot }));
        }
        menaces.dedup();
        menaces
    }

    fn boss_starts(&self) -> Vec<Start> {
        let (catalog, spawns) = (&self.setup().catalog, &self.board().maze().course().spawns);
        let mut starts = Vec::new();
        for view in self.enemies().iter().filter(|view| catalog[view.enemy.kind].is_menace()) {
            let (kind, spawn, smashes) = (view.enemy.kind, view.enemy.spawn, view.smashes);
            if view.stride.gait != Gait::Fly {
                starts.push(Start {
                    kind,
                    leg: view.stride.leg,
                    cell: view.stride.next,
                    spawn,
                    smashes,
                });
            }
        }
        for column in self.waves().awaited().iter().filter(|it| catalog[it.enemy].is_menace()) {
            let (kind, smashes) = (column.enemy, catalog[column.enemy].breaks);
            starts.extend((column.entered..column.count).take(spawns.len()).map(|turn| {
                let cell = spawns[(column.first_spawn + turn as usize) % spawns.len()];
                Start { kind, leg: Leg(0), cell, spawn: Some(cell), smashes }
            }));
        }
        starts.sort_unstable();
        starts.dedup();
        starts
    }

    fn to_be_smashed(&self, Start { leg, cell, smashes, .. }: Start) -> Vec<Cell> {
        let standing = self.ways().towers.cells().collect();
        self.board().maze().clone().break_through(standing, (leg, cell), smashes)
    }

    fn to_be_silenced(&self, start: Start, silence: Silence) -> Vec<Cell> {
        let route = self.with_scratch(|it| it.mazes.live.route_from(start.leg, start.cell));
        let (setup, cells) = (self.setup(), route.map(|route| route.cells).unwrap_or_default());
        let armed = self.towers().filter(|tower| tower.spec(&setup.catalog).weapon.is_some());
        let passed = armed.filter(|tower| {
            let pose = tower.pose(setup);
            cells
                .iter()
                .any(|&cell| pose.bounds().distance_to(self.layout().node(cell)) <= silence.radius)
        });
        passed.map(|tower| tower.at).collect()
    }
}
