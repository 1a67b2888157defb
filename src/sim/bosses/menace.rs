//! What the bosses on the board and in the coming wave mean to do to the maze as it stands.

use std::collections::BTreeSet;

use crate::level::{EnemyKind, Silence};
use crate::nav::{Cell, Leg, Maze, Move, Vaults};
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
    /// Whether it comes with the next wave, and so meets the gates as they will be then.
    is_coming: bool,
    has_entered: bool,
    leg: Leg,
    cell: Cell,
    smashes: u8,
}

impl Game {
    pub fn menaces(&self) -> Vec<Menace> {
        let mut menaces = Vec::new();
        for start in self.boss_starts().into_iter().take(MOST_MENACES) {
            let (spec, mut maze) = (&self.setup().catalog[start.kind], self.board().maze().clone());
            if start.is_coming {
                maze.set_many(&self.board().gate_moves(self.waves().called()));
            }
            // Its wave tunnels from every spawn.
            let spawns = maze.course().spawns.iter().take(MOST_MENACES);
            let tunnels = spawns.filter_map(|&from| {
                Some(Plot::Tunnel { from, to: tunnel_exit(&maze, from, spec.leads?)? })
            });
            let mut plots: Vec<Plot> = tunnels.collect();
            plots.extend(
                spec.silences.map(|it| Plot::Silence(self.to_be_silenced(&mut maze, start, it))),
            );
            plots.extend((start.smashes > 0).then(|| Plot::Smash(self.to_be_smashed(maze, start))));
            for menace in plots.into_iter().map(|plot| Menace { kind: start.kind, plot }) {
                if !menaces.contains(&menace) {
                    menaces.push(menace);
                }
            }
        }
        menaces
    }

    fn boss_starts(&self) -> Vec<Start> {
        let (catalog, spawns) = (&self.setup().catalog, &self.board().maze().course().spawns);
        let mut starts = Vec::new();
        for view in self.enemies().iter().filter(|view| catalog[view.enemy.kind].is_menace()) {
            let (kind, leg, cell, smashes) =
                (view.enemy.kind, view.stride.leg, view.stride.next, view.smashes);
            if view.stride.gait != Gait::Fly {
                starts.push(Start {
                    kind,
                    is_coming: false,
                    has_entered: true,
                    leg,
                    cell,
                    smashes,
                });
            }
        }
        let awaited = self.waves().awaited().into_iter();
        for (column, is_coming) in awaited.filter(|(column, _)| catalog[column.enemy].is_menace()) {
            let (kind, smashes) = (column.enemy, catalog[column.enemy].breaks);
            starts.extend((column.entered..column.count).take(spawns.len()).map(|turn| {
                let cell = spawns[(column.first_spawn + turn as usize) % spawns.len()];
                Start { kind, is_coming, has_entered: false, leg: Leg(0), cell, smashes }
            }));
        }
        starts.sort_unstable();
        starts.dedup();
        starts
    }

    fn to_be_smashed(
        &self,
        mut maze: Maze,
        Start { leg, mut cell, smashes, has_entered, .. }: Start,
    ) -> Vec<Cell> {
        let standing: Vec<Cell> = self.ways().towers.cells().collect();
        // It strikes at the end of a stride, so never from its spawn.
        let first = || Vaults::new(&maze, standing.iter().copied()).next_move(&maze, leg, cell);
        if !has_entered && matches!(first(), Some(Move::Hop(_))) {
            cell = maze.next_step(leg, cell).unwrap_or(cell);
        }
        maze.break_through(standing, (leg, cell), smashes)
    }

    fn to_be_silenced(&self, maze: &mut Maze, start: Start, silence: Silence) -> Vec<Cell> {
        let route = maze.route_from(start.leg, start.cell).map(|route| route.cells);
        let (setup, layout, route) =
            (self.setup(), self.layout(), BTreeSet::from_iter(route.unwrap_or_default()));
        let armed = self.towers().filter(|tower| tower.spec(&setup.catalog).weapon.is_some());
        let passed = armed.filter(|tower| {
            let bounds = tower.pose(setup).bounds();
            let mut near =
                layout.cells_under(bounds.min - silence.radius, bounds.max + silence.radius);
            near.any(|cell| {
                route.contains(&cell) && bounds.distance_to(layout.node(cell)) <= silence.radius
            })
        });
        passed.map(|tower| tower.at).collect()
    }
}
