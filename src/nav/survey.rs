//! What a wall would do to the routes, for every cell at once.
//!
//! Only a wall on a route, or beside one of its diagonals, changes it. The way round is nearly
//! always short and close by, so each wall is tried with a search that starts just before it and
//! ends just after it, on distances that the wall cannot have changed.

use std::collections::BTreeMap;

use super::frontier::{WINDOW, Waiting};
use super::lattice::{DIAGONAL, Node};
use super::wavefront::Seed;
use super::{Cell, Cost, Cuts, Leg, Maze};

/// A cell where a wall is allowed and would change a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gain {
    pub cell: Cell,
    /// The growth in the sum of all spawns' routes; zero where they only shift.
    pub extra: Cost,
}

/// The gains of one maze, worked out a piece at a time.
#[derive(Clone, Debug)]
pub struct Survey {
    waiting: Vec<Stretch>,
    current: Option<Corridor>,
    /// The spawns, checkpoints and base, sorted.
    marks: Vec<Cell>,
    /// The cells that would seal a route, sorted; found when a wall first has no short way round.
    forbidden: Option<Vec<Cell>>,
    /// The sums so far; `None` where a wall leaves some stretch with no way.
    extras: BTreeMap<Cell, Option<Cost>>,
    gains: Vec<Gain>,
}

impl Survey {
    pub fn new(maze: &Maze) -> Self {
        let course = maze.course();
        let spawns = course.spawns.iter().filter(|&&spawn| maze.remaining(Leg(0), spawn).is_some());
        let mut waiting: Vec<_> =
            spawns.map(|&start| Stretch { leg: Leg(0), start, routes: 1 }).collect();
        let routes = waiting.len() as u64;
        if routes > 0 {
            let shared = course.checkpoints.iter().zip(1..=u8::MAX);
            waiting.extend(shared.map(|(&start, leg)| Stretch { leg: Leg(leg), start, routes }));
        }
        let mut marks: Vec<_> = course.protected().chain(course.base.iter().copied()).collect();
        marks.sort_unstable();
        Self {
            waiting,
            current: None,
            marks,
            forbidden: None,
            extras: BTreeMap::new(),
            gains: Vec::new(),
        }
    }

    /// Works until `keep_going` says no, and tells whether the survey is finished.
    ///
    /// `maze` must be as it was when the survey began, and is left so. Each call does at least one
    /// piece of work, and no piece is more than a few passes over the board.
    pub fn work(&mut self, maze: &mut Maze, mut keep_going: impl FnMut() -> bool) -> bool {
        while self.do_next_piece(maze) {
            if !keep_going() {
                return false;
            }
        }
        let extras = std::mem::take(&mut self.extras).into_iter();
        self.gains.extend(extras.filter_map(|(cell, extra)| Some(Gain { cell, extra: extra? })));
        true
    }

    /// The gains in reading order. Empty until the survey is finished, so never partly summed.
    pub fn gains(&self) -> &[Gain] {
        &self.gains
    }

    fn do_next_piece(&mut self, maze: &mut Maze) -> bool {
        if let Some(corridor) = &mut self.current
            && let Some(cell) = corridor.untried.pop()
        {
            if self.marks.binary_search(&cell).is_err() {
                let extra = corridor.detour(maze, cell, Reach::Corridor).or_else(|| {
                    let forbidden =
                        self.forbidden.get_or_insert_with(|| Cuts::new(maze).forbidden([]));
                    forbidden.binary_search(&cell).err()?;
                    corridor.detour(maze, cell, Reach::Board)
                });
                let extra = extra.map(|extra| Cost(u64::from(extra) * corridor.stretch.routes));
                let sum = self.extras.entry(cell).or_insert(Some(Cost::ZERO));
                *sum = sum.zip(extra).map(|(sum, extra)| sum + extra);
            }
            return true;
        }
        let Some(stretch) = self.waiting.pop() else { return false };
        self.current = Corridor::new(maze, stretch);
        true
    }
}

/// One leg from one start, and the number of spawns whose route it is part of.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    leg: Leg,
    start: Cell,
    routes: u64,
}

/// Where a way round a wall is sought.
#[derive(Clone, Copy, Debug)]
enum Reach {
    Corridor,
    Board,
}

/// The nodes of every way along a stretch that is at most [`WINDOW`] longer than the shortest.
#[derive(Clone, Debug)]
struct Corridor {
    stretch: Stretch,
    start: Node,
    /// With their distances from the start, nearest first.
    nodes: Vec<Seed>,
    untried: Vec<Cell>,
}

impl Corridor {
    fn new(maze: &mut Maze, stretch: Stretch) -> Option<Self> {
        let route = maze.route_of_leg(stretch.leg, stretch.start)?;
        // A straight step's two corners are its own ends.
        let corners = route.cells.windows(2).flat_map(|step| {
            [step[1], Cell::new(step[0].x, step[1].y), Cell::new(step[1].x, step[0].y)]
        });
        let mut untried: Vec<_> = corners.collect();
        untried.sort_unstable();
        untried.dedup();

        let start = maze.grid.lattice.node(stretch.start)?;
        let field = &maze.fields[usize::from(stretch.leg.0)];
        let limit = field.at(start) + WINDOW;
        let mut nodes = Vec::new();
        maze.pathfinder.search(
            &maze.grid,
            maze.course.moves,
            start,
            |node| field.at(node),
            |open| {
                if open.estimate <= limit {
                    nodes.push(Seed { distance: open.estimate - open.left, node: open.node });
                }
                open.estimate > limit
            },
        );
        nodes.sort_unstable_by_key(|seed| seed.distance);
        Some(Self { stretch, start, nodes, untried })
    }

    /// How much longer the stretch is with a wall at `cell`, if a way round is within `reach`.
    fn detour(&self, maze: &mut Maze, cell: Cell, reach: Reach) -> Option<u32> {
        let Maze { grid, course, fields, pathfinder, .. } = maze;
        let field = fields.get(usize::from(self.stretch.leg.0))?;
        let wall = grid.free_node(cell)?;
        let (length, level) = (field.get(self.start)?, field.get(wall)?);

        // A wall changes no distance smaller than its own, from either end. So a search can stop
        // as soon as it is level with the wall, and need not begin until just before it.
        let (starts, limit) = match reach {
            Reach::Corridor => (self.band(length.saturating_sub(level)), length + WINDOW),
            Reach::Board => (self.band(0), u32::MAX),
        };
        pathfinder.restart(grid, length);
        for start in starts.iter().filter(|start| start.node != wall) {
            pathfinder.reach(start.node, start.distance, field.at(start.node));
        }
        let is_settled = |open: Waiting| open.left <= level || open.estimate > limit;
        let end = grid.without(wall, |grid| {
            pathfinder.run(grid, course.moves, |node| field.at(node), is_settled)
        })?;
        (end.estimate <= limit).then(|| end.estimate - length)
    }

    /// The nodes up to one step short of `depth` from the start. No way can step over them all.
    fn band(&self, depth: u32) -> &[Seed] {
        let first = self.nodes.partition_point(|seed| seed.distance + DIAGONAL <= depth);
        &self.nodes[first..self.nodes.partition_point(|seed| seed.distance <= depth)]
    }
}
