//! Hierarchical A* from the `bevy_northstar` crate, which rebuilds only the chunks around an edit.
//!
//! It runs in its fastest mode, with unrefined routes. It also counts a diagonal as one step, so
//! its routes are seldom shortest.

use bevy::math::UVec3;
use bevy_northstar::prelude::{GridSettingsBuilder, Nav, OrdinalGrid, Path, PathfindArgs, filter};
use switchback::nav::{Cell, Cost, Grid};

use crate::script::{Contender, Script, legal_length};

pub struct Northstar<'a> {
    script: &'a Script,
    grid: OrdinalGrid,
    routes: Vec<Path>,
}

fn position(cell: Cell) -> UVec3 {
    UVec3::new(cell.x as u32, cell.y as u32, 0)
}

impl<'a> Northstar<'a> {
    pub fn new(script: &'a Script, chunk_size: u32) -> Self {
        let size = script.board.grid.size();
        let settings = GridSettingsBuilder::new_2d(size.width as u32, size.height as u32)
            .chunk_size(chunk_size)
            .add_neighbor_filter(filter::NoCornerCutting)
            .build();
        let mut grid = OrdinalGrid::new(&settings);
        for cell in size.cells().filter(|&cell| !script.board.grid.is_free(cell)) {
            grid.set_nav(position(cell), Nav::Impassable);
        }
        grid.build();
        Self { script, grid, routes: Vec::new() }
    }
}

impl Contender for Northstar<'_> {
    fn edit(&mut self, cell: Cell, free: bool) -> bool {
        self.overrule(cell, free);
        let base = position(self.script.board.base);
        let route = |&at| self.grid.pathfind(&mut PathfindArgs::new(position(at), base).coarse());
        let Some(routes) = self.script.walkers.iter().map(route).collect() else {
            self.overrule(cell, !free);
            return false;
        };
        self.routes = routes;
        true
    }

    fn overrule(&mut self, cell: Cell, free: bool) {
        self.grid.set_nav(position(cell), if free { Nav::Passable(1) } else { Nav::Impassable });
        self.grid.build();
    }

    fn length(&self, walker: usize, grid: &Grid) -> Option<Cost> {
        let mut route = self.routes.get(walker)?.clone();
        let mut cells = vec![self.script.walkers[walker]];
        while let Some(at) = route.pop() {
            cells.push(Cell::new(at.x as i32, at.y as i32));
        }
        cells.dedup();
        legal_length(grid, &cells)
    }
}
