//! Slow, obviously right answers, worked out from the level and what stands on the board.

use std::collections::BTreeSet;

use pathfinding::prelude::{bfs_reach, dijkstra};
use switchback::level::{Gold, Grade, Level, Obstacle, Role, Shape, Terrain, TowerKind};
use switchback::nav::{Cell, Cost, Course, Grid, Leg, Moves, Relief};
use switchback::sim::{EnemyView, Gait, Game, Outcome, Stride};

const SPHERE: f64 = 0.45;
const TERRACE: f64 = 0.5;

fn height(relief: &Relief, cell: Cell) -> i32 {
    relief.terrace(cell).0.into()
}

/// Whether no cliff lies between two cells that share a side.
fn joins(relief: &Relief, a: Cell, b: Cell) -> bool {
    let lower = if height(relief, a) < height(relief, b) { a } else { b };
    let rise = (height(relief, a) - height(relief, b)).abs();
    rise == 0 || (rise == 1 && relief.footing(lower).is_ramp)
}

/// The cells of a tower of some kind, from its top left.
pub fn square(game: &Game, kind: TowerKind, at: Cell) -> Vec<Cell> {
    let side = game.setup().catalog[kind].side;
    (0..side).flat_map(|dy| (0..side).map(move |dx| at.offset(dx, dy))).collect()
}

/// Whether an enemy's way goes over or through a tower.
pub fn cuts_short(enemy: &EnemyView) -> bool {
    enemy.can_vault || enemy.smashes > 0
}

/// Whether the sphere at a cell's node touches an obstacle, by plain geometry.
pub fn overlaps(obstacle: &Obstacle, relief: &Relief, cell: Cell) -> bool {
    let dx = f64::from(cell.x) - f64::from(obstacle.at[0]);
    let dy = f64::from(cell.y) - f64::from(obstacle.at[1]);
    let under = Cell::from(obstacle.at.map(|at| (at + 0.5).floor() as i32));
    let lift = f64::from(obstacle.lift)
        + TERRACE * f64::from(height(relief, under) - height(relief, cell));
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
    Grid::on(level.relief.clone(), |cell| {
        let mut obstacles = level.obstacles.iter().enumerate();
        !level.map.get(cell).unwrap().is_solid()
            && !obstacles
                .any(|(index, obstacle)| stands(index) && overlaps(obstacle, &level.relief, cell))
    })
}

/// The cells from which a walk along rows and columns reaches the base.
pub fn flood(grid: &Grid, course: &Course) -> BTreeSet<Cell> {
    let sides = |&cell: &Cell| {
        cell.sides()
            .into_iter()
            .filter(move |&it| grid.is_free(it) && joins(grid.relief(), cell, it))
    };
    bfs_reach(course.base[0], sides).collect()
}

/// The cells that a stride keeps from being built on.
pub fn held(&Stride { gait, from, next, .. }: &Stride) -> Vec<Cell> {
    match gait {
        Gait::Fly => vec![],
        Gait::Hop | Gait::Dig => vec![next],
        Gait::Walk => vec![from, next, Cell::new(from.x, next.y), Cell::new(next.x, from.y)],
    }
}

/// A game's board as it should be.
#[derive(Clone)]
pub struct Oracle {
    pub grid: Grid,
    gates_closed: Grid,
    towers: BTreeSet<Cell>,
    course: Course,
}

impl Oracle {
    pub fn of(game: &Game) -> Self {
        let level = &game.setup().level;
        let towers: BTreeSet<_> =
            game.towers().flat_map(|it| square(game, it.kind, it.at)).collect();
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
    pub fn refusal(&self, game: &Game, kind: TowerKind, at: Cell) -> Option<&'static str> {
        let (catalog, level, cells) =
            (&game.setup().catalog, &game.setup().level, square(game, kind, at));
        let (under, fresh): (Vec<Cell>, Vec<Cell>) =
            cells.iter().partition(|it| self.towers.contains(it));
        let price = |kind| catalog.tier(kind, Grade::FIRST).unwrap().price;
        let gives_way = |&cell: &Cell| {
            game.tower_at(cell).unwrap().kind == catalog.wall() && kind != catalog.wall()
        };
        if game.ledger().outcome != Outcome::Playing {
            Some("game_over")
        } else if cells.iter().any(|&cell| level.map.get(cell).is_none()) {
            Some("off_board")
        } else if !under.iter().all(gives_way) {
            Some("occupied")
        } else if cells.iter().any(|&cell| height(&level.relief, cell) != height(&level.relief, at))
        {
            Some("unbuildable")
        } else {
            let due = price(kind) - Gold(price(catalog.wall()).0 * under.len() as u64);
            self.obstruction(game, &fresh).or((game.ledger().gold < due).then_some("no_gold"))
        }
    }

    /// Why nothing may be built on some cells without towers, gold apart.
    pub fn obstruction(&self, game: &Game, cells: &[Cell]) -> Option<&'static str> {
        let is_open = |&cell: &Cell| {
            game.setup().level.map.get(cell) == Some(Terrain::Grass)
                && self.gates_closed.is_free(cell)
                && game.board().rubble().iter().all(|&(rubble, _)| rubble != cell)
        };
        if !cells.iter().all(is_open) {
            return Some("unbuildable");
        }
        let held: Vec<_> = game.enemies().iter().flat_map(|enemy| held(&enemy.stride)).collect();
        if cells.iter().any(|cell| held.contains(cell)) {
            return Some("enemy_in_the_way");
        }
        // The first cell that cuts anyone off gives the reason.
        let mut walled = self.clone();
        cells.iter().find_map(|&cell| {
            walled = walled.with_wall(cell);
            let reached = flood(&walled.gates_closed, &self.course);
            if !self
                .course
                .spawns
                .iter()
                .chain(&self.course.checkpoints)
                .all(|it| reached.contains(it))
            {
                return Some("blocks_route");
            }
            let reached = flood(&walled.grid, &self.course);
            held.iter().any(|cell| !reached.contains(cell)).then_some("traps_enemy")
        })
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
        let is_level = |cell| height(self.grid.relief(), cell) == height(self.grid.relief(), from);
        let cost = match ((to.x - from.x).abs(), (to.y - from.y).abs()) {
            (1, 0) | (0, 1) if joins(self.grid.relief(), from, to) => Cost::STRAIGHT.0,
            (1, 1) if self.course.moves == Moves::Four => return None,
            _ if ![to, middle, Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
                .into_iter()
                .all(is_level) =>
            {
                return None;
            }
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
