//! Slow, obviously right answers, worked out from the level and what stands on the board.

use std::collections::BTreeSet;

use pathfinding::prelude::{bfs_reach, dijkstra};
use switchback::level::{Level, Obstacle, Role, Shape, Terrain, Tier, TowerKind};
use switchback::nav::{Cell, Cost, Course, Grid, Leg, Moves};
use switchback::sim::{Gait, Game, Outcome, Stride};

const SPHERE: f64 = 0.45;

/// Whether the sphere at a cell's node touches an obstacle, by plain geometry.
pub fn overlaps(obstacle: &Obstacle, cell: Cell) -> bool {
    let dx = f64::from(cell.x) - f64::from(obstacle.at[0]);
    let dy = f64::from(cell.y) - f64::from(obstacle.at[1]);
    let lift = f64::from(obstacle.lift);
    let beyond = |offset: f64, half: f32| (offset.abs() - f64::from(half)).max(0.0);
    let above = |height: f32| beyond(lift + f64::from(height) / 2.0, height / 2.0);
    let distance = match obstacle.shape {
        Shape::Ball { radius } => beyond(dx.hypot(dy).hypot(lift), radius),
        Shape::Cylinder { radius, height } => beyond(dx.hypot(dy), radius).hypot(above(height)),
        Shape::Box { size, height } => {
            let (sin, cos) = f64::from(obstacle.turn).to_radians().sin_cos();
            let along = beyond(dx * cos + dy * sin, size[0] / 2.0);
            let across = beyond(dy * cos - dx * sin, size[1] / 2.0);
            along.hypot(across).hypot(above(height))
        }
    };
    distance <= SPHERE
}

/// A level's grid with those of its obstacles that `stands` picks by their index.
pub fn level_grid(level: &Level, stands: impl Fn(usize) -> bool) -> Grid {
    Grid::from_fn(level.map.size(), |cell| {
        let mut obstacles = level.obstacles.iter().enumerate();
        !level.map.get(cell).unwrap().is_solid()
            && !obstacles.any(|(index, obstacle)| stands(index) && overlaps(obstacle, cell))
    })
}

/// The cells from which a walk along rows and columns reaches the base.
pub fn flood(grid: &Grid, course: &Course) -> BTreeSet<Cell> {
    let sides = |cell: &Cell| cell.sides().into_iter().filter(|&side| grid.is_free(side));
    bfs_reach(course.base[0], sides).collect()
}

/// The cells that a stride keeps from being built on.
pub fn held(&Stride { gait, from, next, .. }: &Stride) -> Vec<Cell> {
    match gait {
        Gait::Fly => vec![],
        Gait::Hop => vec![next],
        Gait::Walk => vec![from, next, Cell::new(from.x, next.y), Cell::new(next.x, from.y)],
    }
}

/// A game's board as it should be.
pub struct Oracle {
    pub grid: Grid,
    gates_closed: Grid,
    towers: BTreeSet<Cell>,
    course: Course,
}

impl Oracle {
    pub fn of(game: &Game) -> Self {
        let level = &game.setup().level;
        let towers: BTreeSet<_> = game.towers().map(|tower| tower.at).collect();
        let moved =
            |index| game.board().fixtures().iter().any(|it| it.index == index && !it.blocking);
        let is_gate = |index: usize| matches!(level.obstacles[index].role, Role::Gate { .. });
        let mut grid = level_grid(level, |index| !moved(index));
        let mut gates_closed = level_grid(level, |index| !moved(index) || is_gate(index));
        for &tower in &towers {
            grid.set_free(tower, false);
            gates_closed.set_free(tower, false);
        }
        Self { grid, gates_closed, towers, course: level.course() }
    }

    /// The protocol's reason for refusing a tower, if there is one.
    pub fn refusal(&self, game: &Game, kind: TowerKind, cell: Cell) -> Option<&'static str> {
        let (catalog, standing) = (&game.setup().catalog, game.tower_at(cell));
        let price = |kind| catalog.tier(kind, Grade::FIRST).unwrap().price.0;
        let lacks = |price| (game.ledger().gold.0 < price).then_some("no_gold");
        if game.ledger().outcome != Outcome::Playing {
            return Some("game_over");
        }
        match standing {
            Some(wall) if wall.kind == catalog.wall() && kind != wall.kind => {
                lacks(price(kind) - price(wall.kind))
            }
            Some(_) => Some("occupied"),
            None => self.obstruction(game, cell).or(lacks(price(kind))),
        }
    }

    /// Why nothing may be built on a cell without a tower, gold apart.
    pub fn obstruction(&self, game: &Game, cell: Cell) -> Option<&'static str> {
        let Some(terrain) = game.setup().level.map.get(cell) else { return Some("off_board") };
        if terrain != Terrain::Grass || !self.gates_closed.is_free(cell) {
            return Some("unbuildable");
        }
        let held: Vec<_> = game.enemies().iter().flat_map(|enemy| held(&enemy.stride)).collect();
        if held.contains(&cell) {
            return Some("enemy_in_the_way");
        }
        let walled = self.with_wall(cell);
        let reached = flood(&walled.gates_closed, &self.course);
        if !self.course.spawns.iter().chain(&self.course.checkpoints).all(|it| reached.contains(it))
        {
            return Some("blocks_route");
        }
        let reached = flood(&walled.grid, &self.course);
        held.iter().any(|cell| !reached.contains(cell)).then_some("traps_enemy")
    }

    pub fn with_wall(&self, cell: Cell) -> Self {
        let (mut grid, mut gates_closed) = (self.grid.clone(), self.gates_closed.clone());
        grid.set_free(cell, false);
        gates_closed.set_free(cell, false);
        let towers = self.towers.iter().copied().chain([cell]).collect();
        Self { grid, gates_closed, towers, course: self.course.clone() }
    }

    /// The cost of a step or a hop, if it is a lawful one.
    pub fn step(&self, from: Cell, to: Cell) -> Option<u64> {
        let free = |x, y| self.grid.is_free(Cell::new(x, y));
        let middle = Cell::new((from.x + to.x) / 2, (from.y + to.y) / 2);
        let cost = match ((to.x - from.x).abs(), (to.y - from.y).abs()) {
            (1, 0) | (0, 1) => Cost::STRAIGHT.0,
            (1, 1) if self.course.moves == Moves::Four => return None,
            (1, 1) if free(from.x, to.y) && free(to.x, from.y) => Cost::DIAGONAL.0,
            (2, 0) | (0, 2) if self.towers.contains(&middle) => 2 * Cost::STRAIGHT.0,
            _ => return None,
        };
        free(to.x, to.y).then_some(cost)
    }

    /// The shortest way through the remaining checkpoints to the base, by Dijkstra's algorithm.
    pub fn shortest(&self, leg: Leg, cell: Cell, can_vault: bool) -> u64 {
        let Course { checkpoints, base, .. } = &self.course;
        let passing = |leg: usize, cell| leg + usize::from(checkpoints.get(leg) == Some(&cell));
        let onward = |&(leg, from, can_vault): &(usize, Cell, bool)| {
            let steps = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy, false)));
            let hops = [(2, 0), (-2, 0), (0, 2), (0, -2)].map(|(dx, dy)| (dx, dy, true));
            let moves = steps.chain(hops.into_iter().filter(move |_| can_vault));
            moves.filter_map(move |(dx, dy, hop)| {
                let to = from.offset(dx, dy);
                Some(((passing(leg, to), to, can_vault && !hop), self.step(from, to)?))
            })
        };
        let start = (passing(leg.0.into(), cell), cell, can_vault);
        let arrived = |&(leg, cell, _): &_| leg == checkpoints.len() && base.contains(&cell);
        dijkstra(&start, onward, arrived).expect("everyone always has a way to the base").1
    }

    pub fn lengths(&self) -> Vec<Cost> {
        self.course.spawns.iter().map(|&it| Cost(self.shortest(Leg(0), it, false))).collect()
    }
}
