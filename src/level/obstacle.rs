//! Solid things that stand anywhere on the board, whatever the grid.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::table::{Table, TableEntry};
use super::{Fault, Gold};

const KEYS: [&str; 9] =
    ["shape", "at", "size", "radius", "height", "turn", "lift", "clear", "gate"];
const GATE_STATES: [(&str, bool); 2] = [("open", false), ("closed", true)];

/// An `[[obstacle]]`. It blocks the nodes that its collider overlaps.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Obstacle {
    pub shape: Shape,
    /// Its centre, in cells.
    pub at: [f32; 2],
    /// Degrees from +x toward +y.
    pub turn: f32,
    /// The height of its underside, or of a ball's centre.
    pub lift: f32,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Shape {
    /// `size` is its extent along x and y before turning.
    Box {
        size: [f32; 2],
        height: f32,
    },
    Ball {
        radius: f32,
    },
    /// It stands upright.
    Cylinder {
        radius: f32,
        height: f32,
    },
}

/// Whether an obstacle stays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Role {
    Fixed,
    /// The player may pay to clear it.
    Boulder {
        price: Gold,
    },
    /// Its state in the first wave, the second and so on, repeating. Never empty.
    Gate {
        closed: Vec<bool>,
    },
}

impl Obstacle {
    /// The most that one level may have.
    pub const MAX_COUNT: usize = 10_000;
    /// The largest size, radius or height.
    pub const MAX_EXTENT: f64 = 1024.0;
    pub(super) const PLACES: RangeInclusive<f64> = -4096.0..=4096.0;
    pub(super) const TURNS: RangeInclusive<f64> = -1e6..=1e6;
    pub(super) const LIFTS: RangeInclusive<f64> = -Self::MAX_EXTENT..=Self::MAX_EXTENT;
    pub(super) const USUAL_HEIGHT: f32 = 1.0;

    pub(super) fn read(entry: TableEntry) -> Result<Obstacle, Fault> {
        let table = entry.table(&KEYS)?;
        Ok(Obstacle {
            shape: read_shape(&table)?,
            at: table.need("at")?.pair(|place| place.measure(Self::PLACES))?,
            turn: table.maybe("turn", |turn| turn.measure(Self::TURNS))?.unwrap_or(0.0),
            lift: table.maybe("lift", |lift| lift.measure(Self::LIFTS))?.unwrap_or(0.0),
            role: read_role(&table)?,
        })
    }
}

fn read_shape(table: &Table) -> Result<Shape, Fault> {
    #[derive(Clone, Copy)]
    enum ShapeWord {
        Box,
        Ball,
        Cylinder,
    }
    let forms =
        [("box", ShapeWord::Box), ("ball", ShapeWord::Ball), ("cylinder", ShapeWord::Cylinder)];
    let form = table.need("shape")?.choice(forms)?;
    let (foreign, fix): (&[&str], _) = match form {
        ShapeWord::Box => (&["radius"], "give a box `size = [x, y]` and a `height`"),
        ShapeWord::Ball => (&["size", "height"], "give a ball only a `radius`"),
        ShapeWord::Cylinder => (&["size"], "give a cylinder a `radius` and a `height`"),
    };
    if let Some((key, entry)) = foreign.iter().find_map(|key| Some((key, table.get(key)?))) {
        return Err(entry.fault(format!("this shape has no `{key}`"), fix));
    }

    let extent =
        |entry: TableEntry| entry.positive(Obstacle::MAX_EXTENT).map(|extent| extent as f32);
    let height = table.maybe("height", extent)?.unwrap_or(Obstacle::USUAL_HEIGHT);
    Ok(match form {
        ShapeWord::Box => Shape::Box { size: table.need("size")?.pair(extent)?, height },
        ShapeWord::Ball => Shape::Ball { radius: extent(table.need("radius")?)? },
        ShapeWord::Cylinder => Shape::Cylinder { radius: extent(table.need("radius")?)?, height },
    })
}

fn read_role(table: &Table) -> Result<Role, Fault> {
    match (table.get("clear"), table.get("gate")) {
        (None, None) => Ok(Role::Fixed),
        (Some(price), None) => Ok(Role::Boulder { price: price.gold()? }),
        (None, Some(gate)) => match gate.each(|state| state.choice(GATE_STATES))? {
            closed if closed.is_empty() => Err(gate.expected(r#"a list like ["open", "closed"]"#)),
            closed => Ok(Role::Gate { closed }),
        },
        (Some(_), Some(gate)) => {
            Err(gate.fault("a gate cannot be cleared", "remove either `gate` or `clear`"))
        }
    }
}
