//! Towers and routes as they are, or as an edit would leave them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;

use super::board::RouteShape;
use super::towers::Place;
use super::{Setup, Stats, Threat, Tower};
use crate::nav::{Cell, Maze, Route, Vaults};

pub struct Scenario<'a> {
    pub setup: &'a Setup,
    pub maze: &'a Maze,
    /// Each spawn's.
    pub routes: Vec<Route>,
    /// By their first cell.
    towers: BTreeMap<Cell, Tower>,
    /// The first cell of the tower on each cell.
    covering: HashMap<Cell, Cell>,
    shape: OnceCell<RouteShape>,
}

impl<'a> Scenario<'a> {
    pub(super) fn new(
        setup: &'a Setup,
        maze: &'a Maze,
        routes: Vec<Route>,
        towers: BTreeMap<Cell, Tower>,
    ) -> Self {
        let cells = |tower: &Tower| {
            setup.catalog[tower.kind].cells(tower.at).zip(std::iter::repeat(tower.at))
        };
        let covering = towers.values().flat_map(cells).collect();
        Self { setup, maze, routes, towers, covering, shape: OnceCell::new() }
    }

    /// In reading order.
    pub fn towers(&self) -> impl Iterator<Item = &Tower> {
        self.towers.values()
    }

    pub fn tower_at(&self, cell: Cell) -> Option<Tower> {
        self.towers.get(self.covering.get(&cell)?).copied()
    }

    /// What a tower would do here. It need not be one of those that stand.
    pub fn stats(&self, tower: &Tower) -> Stats {
        let shape = || self.shape.get_or_init(|| RouteShape::of(self.maze));
        Place { setup: self.setup, tower_at: &|cell| self.tower_at(cell), shape: &shape }
            .stats(tower)
    }

    /// The towers that have a weapon, in reading order.
    pub fn armed(&self) -> impl Iterator<Item = (&Tower, Stats)> {
        let armed = self.towers().filter(|tower| tower.spec(&self.setup.catalog).weapon.is_some());
        armed.map(|tower| (tower, self.stats(tower)))
    }

    /// What a walker would take on each cell.
    pub fn threat(&self) -> Threat {
        Threat::new(self.setup, self.armed().map(|(_, stats)| stats))
    }

    /// The ways of those who get past one tower.
    pub fn vaults(&self) -> Vaults {
        Vaults::new(self.maze, self.covered())
    }

    /// The cells that towers stand on.
    pub fn covered(&self) -> impl Iterator<Item = Cell> {
        self.towers().flat_map(|tower| self.setup.catalog[tower.kind].cells(tower.at))
    }
}
