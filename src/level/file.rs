//! A level, and reading one from its file.

use serde::{Deserialize, Serialize};

use super::fault::{one_of, quoted};
use super::map::Flaw;
use super::table::{Table, TableEntry};
use super::{
    Catalog, Challenge, Fault, Gold, Heights, Lives, Map, Obstacle, Source, Span, TowerKind, Wave,
    document, rows,
};
use crate::nav::{Cell, Course, Moves, Relief};

#[rustfmt::skip]
const KEYS: [&str; 18] = [
    "format", "name", "blurb", "look", "tutorial", "lesson", "moves", "gold", "lives", "walls",
    "par", "solution", "towers", "map", "heights", "obstacle", "wave", "challenge",
];

pub(super) const USUAL_GOLD: Gold = Gold(120);
pub(super) const USUAL_LIVES: Lives = Lives(20);

/// A board and what happens on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub source: Source,
    pub spans: Spans,
    pub name: String,
    /// A line about it, for choosing a level.
    pub blurb: String,
    pub look: Look,
    /// Whether the game teaches while it is played.
    pub tutorial: bool,
    /// The lines of walls that the tutorial asks for, each by its two ends.
    pub lesson: Vec<[Cell; 2]>,
    pub moves: Moves,
    pub gold: Gold,
    pub lives: Lives,
    /// A budget of walls, which makes the level a puzzle.
    pub walls: Option<u32>,
    /// The length that a puzzle is known to allow.
    pub par: Option<f64>,
    /// Walls that reach the par.
    pub solution: Vec<Cell>,
    /// The towers on offer, where that is not all of them.
    pub towers: Option<Vec<TowerKind>>,
    pub map: Map,
    pub relief: Relief,
    pub obstacles: Vec<Obstacle>,
    pub waves: Vec<Wave>,
    pub challenges: Vec<Challenge>,
}

/// What progress and saves know a level by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LevelId(String);

/// Where a level's parts are in its source, for faults that only sampling finds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spans {
    map: Span,
    solution: Span,
    obstacles: Vec<Span>,
}

/// The scenery. It has no bearing on play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    #[default]
    Meadow,
    Desert,
    Snow,
}

impl Look {
    pub const ALL: [Look; 3] = [Look::Meadow, Look::Desert, Look::Snow];

    /// Its word in a level file.
    pub fn name(self) -> &'static str {
        match self {
            Look::Meadow => "meadow",
            Look::Desert => "desert",
            Look::Snow => "snow",
        }
    }
}

impl Level {
    /// The newest version of the format.
    pub(super) const FORMAT: u32 = 1;
    pub(super) const MAX_WALLS: u32 = (Map::MAX_SIDE * Map::MAX_SIDE) as u32;

    pub fn parse(source: Source, catalog: &Catalog) -> Result<Level, Fault> {
        let (level, fault) = Self::salvage(&source, catalog)?;
        fault.map_or(Ok(level), Err)
    }

    /// As much of a level as can be read, and its first fault. Fails if there is no map to draw.
    pub(super) fn salvage(
        source: &Source,
        catalog: &Catalog,
    ) -> Result<(Level, Option<Fault>), Fault> {
        document::read(source, Level::FORMAT, |root| Self::read_root(source, root, catalog))
    }

    fn read_root(
        source: &Source,
        root: &Table,
        catalog: &Catalog,
    ) -> Result<(Level, Option<Fault>), Fault> {
        let mut first = FirstFault(root.allow(&KEYS).err());
        // A misspelt `map` is better reported as that than as a missing one.
        let map = root.need("map").map_err(|missing| first.0.take().unwrap_or(missing))?;
        let obstacles = first.or_default(root.sections("obstacle", Obstacle::MAX_COUNT));
        let waves = first.or_default(root.sections("wave", usize::MAX));

        let challenges = first.or_default(root.sections("challenge", Challenge::MAX_COUNT));
        let ground = Map::read(source, map, None)?;
        let read_heights = |entry| Heights::read(source, entry, Some(ground.size()));
        let heights = first.or_default(root.maybe("heights", read_heights));

        let looks = Look::ALL.map(|look| (look.name(), look));
        let tower = |name: TableEntry| name.choice(catalog.tower_names());
        let level = Level {
            source: source.clone(),
            spans: Spans {
                map: map.span(),
                solution: root.get("solution").map(TableEntry::span).unwrap_or_default(),
                obstacles: obstacles.iter().map(|o| o.span()).collect(),
            },
            name: first.or_default(root.prose("name", source.stem())),
            blurb: first.or_default(root.prose("blurb", "")),
            look: first.or_default(root.maybe("look", |e| e.choice(looks))).unwrap_or_default(),
            tutorial: first.or_default(root.flag("tutorial")),
            lesson: first
                .or_default(root.maybe("lesson", |e| e.each(read_line)))
                .unwrap_or_default(),
            moves: first.or_default(root.maybe("moves", read_moves)).unwrap_or_default(),
            gold: first.or_default(root.maybe("gold", TableEntry::gold)).unwrap_or(USUAL_GOLD),
            lives: first.or_default(root.maybe("lives", TableEntry::lives)).unwrap_or(USUAL_LIVES),
            walls: first.or_default(root.maybe("walls", |e| e.whole(0..=Self::MAX_WALLS))),
            par: first.or_default(root.maybe("par", |e| e.number(0.0..=1e9))),
            solution: first.or_default(root.maybe("solution", read_cells)).unwrap_or_default(),
            towers: first.or_default(root.maybe("towers", |e| e.each(tower))),
            relief: ground.relief(heights.as_ref()),
            map: ground,
            obstacles: first.up_to_fault(&obstacles, Obstacle::read),
            waves: first.up_to_fault(&waves, |wave| Wave::read(wave, catalog)),
            challenges: first.up_to_fault(&challenges, |it| Challenge::read(it, catalog)),
        };
        let fault = first.0.or_else(|| level.check(root, &waves, catalog).err());
        let fault = fault.or_else(|| level.check_challenges(&challenges).err());
        Ok((level, fault))
    }

    /// A map with nothing else, for when not even that can be salvaged from `source`.
    pub(super) fn bare(source: Source, map: Map) -> Level {
        Level {
            name: source.stem().to_owned(),
            source,
            spans: Spans::default(),
            blurb: String::new(),
            look: Look::default(),
            tutorial: false,
            lesson: Vec::new(),
            moves: Moves::default(),
            gold: USUAL_GOLD,
            lives: USUAL_LIVES,
            walls: None,
            par: None,
            solution: Vec::new(),
            towers: None,
            relief: map.relief(None),
            map,
            obstacles: Vec::new(),
            waves: Vec::new(),
            challenges: Vec::new(),
        }
    }

    /// The rules that hold between a level's parts.
    fn check(&self, root: &Table, waves: &[TableEntry], catalog: &Catalog) -> Result<(), Fault> {
        self.map.check_landmarks(&self.relief).map_err(|Flaw { cell, cause, fix }| match cell {
            Some(cell) => self.fault_at(cell, cause, fix),
            None => self.source.fault(self.spans.map.clone(), cause, fix),
        })?;
        self.waves.iter().zip(waves).try_for_each(|(wave, &entry)| wave.check_count(entry))?;
        if self.walls.is_some() && !self.waves.is_empty() {
            let cause = "`walls` makes this a puzzle, and a puzzle has no waves";
            return Err(root.need("walls")?.fault(cause, "remove either `walls` or every wave"));
        }
        if let Some(towers) = &self.towers {
            let entry = root.need("towers")?;
            if towers.is_empty() {
                return Err(entry.fault("no tower is on offer", "name some, or remove `towers`"));
            }
            if self.walls.is_some() && !towers.contains(&catalog.wall()) {
                return Err(entry.fault("this puzzle offers no wall", "remove `towers`"));
            }
        }
        if let Some(cell) = self.solution.iter().find(|&&cell| self.map.get(cell).is_none()) {
            let cause = format!("the solution has a wall off the board, at {cell}");
            return Err(root.need("solution")?.fault(cause, "correct or remove `solution`"));
        }
        Ok(())
    }

    fn check_challenges(&self, entries: &[TableEntry]) -> Result<(), Fault> {
        for (place, (challenge, entry)) in self.challenges.iter().zip(entries).enumerate() {
            if self.waves.is_empty() {
                let cause =
                    "a challenge is won by beating the last wave, and this level lists none";
                return Err(entry.fault(cause, "add waves, or remove the challenge"));
            }
            let is_taken = self.challenges[..place].iter().any(|it| it.is_called(&challenge.name));
            if challenge.name.trim().is_empty() || is_taken {
                let cause = "this challenge has no name of its own";
                return Err(entry.fault(cause, "give each challenge a different `name`"));
            }
        }
        Ok(())
    }

    /// The challenge with this name, in any letter case.
    pub fn challenge(&self, name: &str) -> Result<&Challenge, Fault> {
        self.challenges.iter().find(|challenge| challenge.is_called(name)).ok_or_else(|| {
            let fix = match &self.challenges[..] {
                [] => "play it without one: it lists none".to_owned(),
                all => one_of(all.iter().map(|challenge| challenge.name.as_str())),
            };
            let cause = format!("this level has no challenge {}", quoted(name));
            Fault::in_file(&self.name, cause, fix)
        })
    }

    pub fn course(&self) -> Course {
        self.map.course(self.moves)
    }

    /// A built-in level keeps its id however a release changes it. Any other keeps its id when it is
    /// moved or renamed, and is a new level when its play is changed.
    pub fn id(&self) -> LevelId {
        LevelId(self.source.built_in.clone().unwrap_or_else(|| format!("{:016x}", self.digest())))
    }

    /// A fingerprint of what decides play: not of the name, the look or how the file is laid out.
    pub fn digest(&self) -> u64 {
        let board = (self.map.to_string(), &self.obstacles, self.moves == Moves::Eight);
        let play = (board, self.gold, self.lives, self.walls, &self.towers, &self.waves);
        let terraces = self.map.size().cells().map(|cell| self.relief.terrace(cell));
        match self.relief.is_flat() {
            true => super::digest(&play),
            false => super::digest(&(play, terraces.collect::<Vec<_>>())),
        }
    }

    /// A fault that points at the letter of `cell` in the map.
    pub fn fault_at(&self, cell: Cell, cause: impl Into<String>, fix: impl Into<String>) -> Fault {
        let (text, map) = (&self.source.text, &self.spans.map);
        let letter = self.map.size().index(cell).and_then(|n| rows::letter_span(text, map, n));
        let span = letter.unwrap_or(map.clone());
        self.source.fault(span, cause, fix).at(cell)
    }

    /// A fault that points at a puzzle's `solution`.
    pub fn fault_in_solution(&self, cause: impl Into<String>, fix: impl Into<String>) -> Fault {
        self.source.fault(self.spans.solution.clone(), cause, fix)
    }

    /// A fault that points at the start of an obstacle, and at the cell under its centre.
    pub fn fault_in_obstacle(
        &self,
        index: usize,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> Fault {
        let span = self.spans.obstacles.get(index).cloned().unwrap_or_default();
        let mut fault = self.source.fault(span, cause, fix);
        let under = |obstacle: &Obstacle| obstacle.at.map(|at| (at + 0.5).floor() as i32).into();
        fault.cell = self.obstacles.get(index).map(under).filter(|&c| self.map.size().contains(c));
        fault
    }
}

fn read_moves(entry: TableEntry) -> Result<Moves, Fault> {
    match entry.whole(4..=8) {
        Ok(4) => Ok(Moves::Four),
        Ok(8) => Ok(Moves::Eight),
        _ => Err(entry.expected("4 or 8")),
    }
}

fn read_cells(entry: TableEntry) -> Result<Vec<Cell>, Fault> {
    entry.each(read_cell)
}

fn read_cell(entry: TableEntry) -> Result<Cell, Fault> {
    entry.pair(|place| place.whole(0..=Map::MAX_SIDE - 1)).map(Cell::from)
}

fn read_line(entry: TableEntry) -> Result<[Cell; 2], Fault> {
    let is_line = |[from, to]: &[Cell; 2]| {
        from.x == to.x || from.y == to.y || from.x.abs_diff(to.x) == from.y.abs_diff(to.y)
    };
    let line = entry.pair(read_cell).ok().filter(is_line);
    line.ok_or_else(|| {
        entry.expected("the two ends of a row, column or diagonal: [[x, y], [x, y]]")
    })
}

/// Remembers what went wrong first while reading carries on, so that the editor can draw the rest.
struct FirstFault(Option<Fault>);

impl FirstFault {
    fn keep<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.0.get_or_insert(fault)).ok()
    }

    fn or_default<T: Default>(&mut self, result: Result<T, Fault>) -> T {
        self.keep(result).unwrap_or_default()
    }

    /// Stops at a bad entry instead of skipping it, so that those read keep their indices.
    fn up_to_fault<T>(
        &mut self,
        entries: &[TableEntry],
        read: impl Fn(TableEntry) -> Result<T, Fault>,
    ) -> Vec<T> {
        entries.iter().map_while(|&entry| self.keep(read(entry))).collect()
    }
}
