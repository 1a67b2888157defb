//! Questions about a game's board as it stands.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{RapierContextColliders, RapierRigidBodySet};
use bevy_rapier3d::rapier::pipeline::{DebugRenderBackend, DebugRenderObject, DebugRenderPipeline};

use super::{Board, Fixture, Fixtures, GridNode, Layout, spawn_routes};
use crate::level::Terrain;
use crate::nav::{Cell, Cost, Leg, Maze, Route};
use crate::sim::enemies::air_lane;
use crate::sim::{Game, Rubble};

#[derive(Clone, Copy)]
pub struct BoardView<'a>(pub(in crate::sim) &'a Game);

impl<'a> BoardView<'a> {
    pub(in crate::sim) fn inner(self) -> &'a Board {
        self.0.world.resource()
    }

    /// The grid, with the course and its distance fields.
    pub fn maze(self) -> &'a Maze {
        self.inner().maze()
    }

    pub fn nodes(self) -> impl Iterator<Item = GridNode> {
        let (layout, grid): (Layout, _) = (self.0.layout(), self.maze().grid());
        let node = move |cell| GridNode {
            cell,
            position: layout.node(cell),
            walkable: grid.is_free(cell),
        };
        layout.size().cells().map(node)
    }

    /// Each spawn's route.
    pub fn routes(self) -> Vec<Route> {
        self.0.with_scratch(|scratch| spawn_routes(&mut scratch.mazes.live))
    }

    /// The length of each spawn's route.
    pub fn lengths(self) -> Vec<Cost> {
        self.maze().lengths().into_iter().flatten().collect()
    }

    /// The shortest of the spawns' routes, which is what a puzzle scores.
    pub fn shortest_length(self) -> Cost {
        self.lengths().into_iter().min().unwrap_or_default()
    }

    /// Each spawn's way by air, from corner to corner.
    pub fn air_lanes(self) -> Vec<Vec<Cell>> {
        let course = self.maze().course();
        let lane = |&spawn| std::iter::once(spawn).chain(air_lane(course, Leg(0), spawn)).collect();
        course.spawns.iter().map(lane).collect()
    }

    /// The level's boulders and gates.
    pub fn fixtures(self) -> &'a [Fixture] {
        self.0.world.resource::<Fixtures>()
    }

    /// The gate, or the boulder still standing, that covers a cell.
    pub fn fixture_at(self, cell: Cell) -> Option<&'a Fixture> {
        let mut there = self.fixtures().iter().filter(|it| it.footprint.contains(&cell));
        there.find(|it| it.blocking || it.closed_in(0).is_some())
    }

    /// The cells that gates will have freed (`true`) or blocked in a wave, counted from 0.
    pub fn gate_moves(self, wave: u32) -> Vec<(Cell, bool)> {
        let moving = self.fixtures().iter().filter(|it| it.closed_in(wave) == Some(!it.blocking));
        moving.flat_map(|gate| self.gateway(gate).map(|cell| (cell, gate.blocking))).collect()
    }

    /// The cells under a gate that are not rock or water.
    pub fn gateway(self, gate: &'a Fixture) -> impl Iterator<Item = Cell> {
        let map = &self.0.setup().level.map;
        gate.footprint
            .iter()
            .copied()
            .filter(|&cell| map.get(cell).is_some_and(|it| !it.is_solid()))
    }

    /// Whether a cell is empty grass, clear of obstacles, gates and rubble.
    pub fn is_open_grass(self, cell: Cell) -> bool {
        self.0.setup().level.map.get(cell) == Some(Terrain::Grass)
            && self.inner().mazes().strictest().grid().is_free(cell)
            && !self.rubble().covers(cell)
    }

    /// What is left of smashed towers.
    pub fn rubble(self) -> &'a Rubble {
        self.0.world.resource()
    }

    /// Whether a ground enemy holds a cell, so that nothing can be built there just now.
    pub fn is_held(self, cell: Cell) -> bool {
        self.inner().holds.contains(cell)
    }

    /// The edges of the colliders that Rapier holds, as its own debug renderer draws them.
    pub fn collider_edges(self) -> Vec<[Vec3; 2]> {
        struct Edges(Vec<[Vec3; 2]>);
        impl DebugRenderBackend for Edges {
            fn draw_line(&mut self, _: DebugRenderObject, from: Vec3, to: Vec3, _: [f32; 4]) {
                self.0.push([from, to]);
            }
        }
        let (mut edges, world) = (Edges(Vec::new()), &self.0.world);
        let mut contexts = world.try_query::<(&RapierRigidBodySet, &RapierContextColliders)>();
        for (bodies, colliders) in contexts.iter_mut().flat_map(|contexts| contexts.iter(world)) {
            DebugRenderPipeline::default().render_colliders(
                &mut edges,
                &bodies.bodies,
                &colliders.colliders,
            );
        }
        edges.0
    }
}
