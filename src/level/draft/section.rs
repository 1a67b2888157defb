//! Writing values and sections into a TOML document, however its author laid them out.
//!
//! A value that already says the same keeps its spelling, and a changed one keeps its comment.

use std::ops::RangeInclusive;

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, TableLike, Value};

use crate::level::table::MAX_AMOUNT;
use crate::level::{Group, Obstacle, Role, Shape, Wave};

/// The smallest size or health that an edit writes.
const LEAST: f64 = 0.001;

/// `key` in the letter case that `table` has it in.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let written = table.iter().map(|(key, _)| key).find(|other| other.eq_ignore_ascii_case(key));
    written.unwrap_or(key).to_owned()
}

fn find<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Item> {
    table.get_mut(&spelling(table, key))
}

pub fn remove(table: &mut dyn TableLike, key: &str) {
    table.remove(&spelling(table, key));
}

pub fn put(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match find(table, key).and_then(Item::as_value_mut) {
        Some(present) if same(present, &value) => {}
        Some(present) => {
            *value.decor_mut() = present.decor().clone();
            *present = value;
        }
        None => {
            table.insert(&spelling(table, key), Item::Value(value));
        }
    }
}

/// Puts a word whose letter case means nothing.
pub fn put_word(table: &mut dyn TableLike, key: &str, word: &str) {
    let present = find(table, key).and_then(|item| item.as_str());
    if !present.is_some_and(|present| present.eq_ignore_ascii_case(word)) {
        put(table, key, word);
    }
}

/// Puts a number, unless leaving it out says the same.
fn put_unless(table: &mut dyn TableLike, key: &str, number: f64, usual: f64) {
    if number != usual || find(table, key).is_some() {
        put(table, key, number);
    }
}

fn same(present: &Value, new: &Value) -> bool {
    let number = present.as_float().or(present.as_integer().map(|whole| whole as f64));
    match new {
        Value::Integer(new) => number == Some(*new.value() as f64),
        // The board's measures come back from the editor in single precision.
        Value::Float(new) => number.is_some_and(|number| number as f32 == *new.value() as f32),
        Value::Array(new) => present.as_array().is_some_and(|present| {
            present.len() == new.len() && present.iter().zip(new).all(|(a, b)| same(a, b))
        }),
        _ => new.is_str() && present.as_str() == new.as_str(),
    }
}

/// The number of `[[key]]` sections. Here and below they may also be a list of inline tables.
pub fn count(table: &mut dyn TableLike, key: &str) -> usize {
    match find(table, key) {
        Some(Item::ArrayOfTables(sections)) => sections.len(),
        Some(Item::Value(Value::Array(sections))) => sections.len(),
        _ => 0,
    }
}

pub fn nth<'a>(
    table: &'a mut dyn TableLike,
    key: &str,
    index: usize,
) -> Option<&'a mut dyn TableLike> {
    find(table, key)?.get_mut(index)?.as_table_like_mut()
}

/// Appends an empty section and returns it.
pub fn push<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    if find(table, key).is_none() {
        table.insert(key, Item::ArrayOfTables(ArrayOfTables::new()));
    }
    let index = count(table, key);
    match find(table, key)? {
        Item::ArrayOfTables(sections) => sections.push(Table::new()),
        Item::Value(Value::Array(sections)) => sections.push(InlineTable::new()),
        _ => {}
    }
    nth(table, key, index)
}

pub fn remove_nth(table: &mut dyn TableLike, key: &str, index: usize) {
    match find(table, key) {
        Some(Item::ArrayOfTables(sections)) if index < sections.len() => {
            sections.remove(index);
        }
        Some(Item::Value(Value::Array(sections))) if index < sections.len() => {
            sections.remove(index);
        }
        _ => {}
    }
}

fn within(number: f64, range: RangeInclusive<f64>) -> f64 {
    if number.is_nan() { 0.0 } else { number }.clamp(*range.start(), *range.end())
}

/// Widens by way of the shortest decimal, so that 0.3 is not written as 0.30000001192092896.
fn measure(number: f32, range: RangeInclusive<f64>) -> f64 {
    within(number.to_string().parse().unwrap_or_default(), range)
}

pub fn put_obstacle(table: &mut dyn TableLike, obstacle: &Obstacle) {
    let extent = |number| measure(number, LEAST..=Obstacle::MAX_EXTENT);
    let (shape, size, radius, height) = match obstacle.shape {
        Shape::Box { size, height } => ("box", Some(size), None, Some(height)),
        Shape::Ball { radius } => ("ball", None, Some(radius), None),
        Shape::Cylinder { radius, height } => ("cylinder", None, Some(radius), Some(height)),
    };
    put_word(table, "shape", shape);
    put(table, "at", Array::from_iter(obstacle.at.map(|at| measure(at, Obstacle::PLACES))));
    match size {
        Some(size) => put(table, "size", Array::from_iter(size.map(extent))),
        None => remove(table, "size"),
    }
    match radius {
        Some(radius) => put(table, "radius", extent(radius)),
        None => remove(table, "radius"),
    }
    match height {
        Some(height) => put_unless(table, "height", extent(height), Obstacle::USUAL_HEIGHT.into()),
        None => remove(table, "height"),
    }
    put_unless(table, "turn", measure(obstacle.turn, Obstacle::TURNS), 0.0);
    put_unless(table, "lift", measure(obstacle.lift, Obstacle::LIFTS), 0.0);

    match obstacle.role {
        Role::Boulder { price } => put(table, "clear", price.0.min(MAX_AMOUNT.into()) as i64),
        _ => remove(table, "clear"),
    }
    match &obstacle.role {
        Role::Gate { closed } if !closed.is_empty() => {
            let states = closed.iter().map(|&closed| if closed { "closed" } else { "open" });
            put(table, "gate", Array::from_iter(states));
        }
        _ => remove(table, "gate"),
    }
}

pub fn put_group(table: &mut dyn TableLike, group: &Group, enemy: &str) {
    put_word(table, "enemy", enemy);
    put(table, "count", i64::from(group.count.clamp(1, Wave::MAX_ENEMIES)));
    put_unless(table, "gap", within(group.gap, Group::WAITS), Group::USUAL_GAP);
    put_unless(table, "delay", within(group.delay, Group::WAITS), 0.0);
    put_unless(table, "health", within(group.health, LEAST..=Group::MAX_HEALTH), 1.0);
}
