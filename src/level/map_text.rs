//! The `map` string of a level file: reading its rows, and finding each letter again in the file.

use std::iter;

use super::fault::quoted;
use super::table::TableEntry;
use super::{Fault, Map, Source, Span, Terrain};
use crate::nav::{Cell, Size};

const LEGEND: &str = "use . grass, _ paving, # rock, ~ water, S spawn, B base or 1-9 checkpoints";

pub fn read(source: &Source, entry: TableEntry) -> Result<Map, Fault> {
    let text = entry.text().map_err(|_| entry.expected(r#"rows of letters between two """"#))?;
    let rows = || text.trim().lines().map(str::trim);
    let blame = |letter: usize, cause: String, fix: String| {
        let span = letter_span(&source.text, &entry.span(), letter);
        source.fault(span.unwrap_or(entry.span()), cause, fix)
    };

    let (height, widest) = (rows().count(), rows().map(|row| row.chars().count()).max());
    let Some(widest) = widest else {
        return Err(
            entry.fault("the map is empty", "draw rows such as `S....B` between the quotes")
        );
    };
    if widest.max(height) > Map::MAX_SIDE as usize {
        let cause = format!("the map is {widest}x{height} cells, which is too large");
        return Err(entry.fault(cause, format!("keep it within {0}x{0}", Map::MAX_SIDE)));
    }

    let width = usual_width(rows());
    let mut cells = Vec::with_capacity(width * height);
    for (y, row) in rows().enumerate() {
        let start = cells.len();
        for (x, letter) in row.chars().enumerate() {
            let cell = Cell::new(x as i32, y as i32);
            let Some(terrain) = Terrain::from_letter(letter) else {
                let letter = quoted(&letter.to_string());
                let cause = format!("unknown letter {letter} in the map at {cell}");
                return Err(blame(cells.len(), cause, LEGEND.into()).at(cell));
            };
            cells.push(terrain);
        }
        let length = cells.len() - start;
        if length == 0 {
            let cause = "there is a blank line inside the map, above this row";
            return Err(blame(start, cause.into(), "remove the blank line".into()));
        }
        if length != width {
            let cause = format!("the map is ragged: this row has {length} cells, not {width}");
            let fix = format!("make every row {width} cells wide");
            return Err(blame(start + width.min(length - 1), cause, fix));
        }
    }
    let mut cells = cells.into_iter();
    Ok(Map::from_fn(Size::new(width as i32, height as i32), |_| cells.next().unwrap_or_default()))
}

/// The width that most rows have, so that the odd row out is blamed even when it is the first.
fn usual_width<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    let widths: Vec<_> = rows.map(|row| row.chars().count()).filter(|&width| width > 0).collect();
    let votes = |width: &usize| widths.iter().filter(|&other| other == width).count();
    widths.iter().copied().rev().max_by_key(votes).unwrap_or_default()
}

/// Where in `text` the map written at `map` has its `letter`-th letter.
pub fn letter_span(text: &str, map: &Span, letter: usize) -> Option<Span> {
    let span = letters(text.get(map.clone())?).nth(letter)?;
    Some(map.start + span.start..map.start + span.end)
}

/// The place of each letter in a TOML string as it is written, quotes and escapes included.
///
/// The parser gives a string's value and its whole span but nothing between the two.
fn letters(written: &str) -> impl Iterator<Item = Span> {
    let escapes = written.starts_with('"');
    let quotes = if written.starts_with(r#"""""#) || written.starts_with("'''") { 3 } else { 1 };
    let mut at = quotes;
    iter::from_fn(move || {
        loop {
            let rest = written.get(at..written.len().checked_sub(quotes)?)?;
            let (letter, length) = match rest.chars().next()? {
                '\\' if escapes => unescape(rest)?,
                letter => (letter, letter.len_utf8()),
            };
            at += length;
            if !letter.is_whitespace() {
                return Some(at - length..at);
            }
        }
    })
}

/// The character that the escape opening `text` stands for (any space will do for a space), and
/// the length of the escape.
fn unescape(text: &str) -> Option<(char, usize)> {
    let digits = match text.chars().nth(1)? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' | 'r' | 't' | 'f' => return Some((' ', 2)),
        other => return Some((other, 2)),
    };
    let code = u32::from_str_radix(text.get(2..2 + digits)?, 16).ok()?;
    Some((char::from_u32(code)?, 2 + digits))
}
