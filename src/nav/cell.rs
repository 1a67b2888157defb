//! Places, sizes and lengths on the board.
//!
//! A cell is a column and a row of the map text, from 0, top left.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// One square of the board. It may lie off the board; [`Size::contains`] tells.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    // The row comes first, so that cells sort in reading order.
    pub y: i32,
    pub x: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The four cells that share a side with this one.
    pub fn sides(self) -> [Cell; 4] {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| self.offset(dx, dy))
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// The extent of a board, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub const fn contains(self, cell: Cell) -> bool {
        cell.x >= 0 && cell.y >= 0 && cell.x < self.width && cell.y < self.height
    }

    /// The cell's place in reading order, if it is on the board.
    pub fn index(self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| cell.y as usize * self.width as usize + cell.x as usize)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }
}

/// The steps that a ground enemy may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    Four,
    /// Diagonals too, where both cells beside the diagonal are free.
    #[default]
    Eight,
}

/// A length in whole units, so that equal routes compare equal whatever the order of their steps.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Cost(pub u64);

impl Cost {
    pub const ZERO: Cost = Cost(0);
    pub const STRAIGHT: Cost = Cost(2378);
    /// 3363 / 2378 is √2 to seven digits.
    pub const DIAGONAL: Cost = Cost(3363);

    /// The length in cells.
    pub fn cells(self) -> f64 {
        self.0 as f64 / Self::STRAIGHT.0 as f64
    }
}

impl Add for Cost {
    type Output = Cost;
    fn add(self, other: Cost) -> Cost {
        Cost(self.0 + other.0)
    }
}

impl Sub for Cost {
    type Output = Cost;
    fn sub(self, other: Cost) -> Cost {
        Cost(self.0 - other.0)
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Cost>>(costs: I) -> Cost {
        costs.fold(Cost::ZERO, Add::add)
    }
}

/// A stretch of a route, counted by the checkpoints reached before it. The last ends at the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Leg(pub u8);

/// Where enemies start, what they must pass and where they end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Course {
    pub moves: Moves,
    pub spawns: Vec<Cell>,
    pub checkpoints: Vec<Cell>,
    pub base: Vec<Cell>,
}

impl Course {
    /// The spawns and checkpoints: the cells that must always have a way to the base.
    pub(super) fn protected(&self) -> impl Iterator<Item = Cell> {
        self.spawns.iter().chain(&self.checkpoints).copied()
    }
}

/// A way across the board, with both of its ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub cells: Vec<Cell>,
    pub length: Cost,
}
