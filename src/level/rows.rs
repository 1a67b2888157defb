//! The blocks of a level file that have a letter for each cell: reading their rows, and finding each
//! letter again in the file.

use std::{fmt, iter};

use super::fault::quoted;
use super::table::TableEntry;
use super::{Fault, Map, Source, Span};
use crate::nav::{Cell, Size};

/// What one letter of a block stands for.
pub trait Letter: Copy + Default {
    /// The block's key in the file.
    const KEY: &str;
    /// The advice for a letter that stands for nothing.
    const LEGEND: &str;

    fn read(letter: char) -> Option<Self>;
    fn write(self) -> char;
}

/// A value for each cell of a board. It displays as the rows of a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Letter> Rows<T> {
    pub(super) fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self { size, cells: size.cells().map(value).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.size.index(cell).map(|index| self.cells[index])
    }

    /// Does nothing off the board.
    pub(super) fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.size.index(cell) {
            self.cells[index] = value;
        }
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        self.size.cells().zip(self.cells.iter().copied())
    }

    /// Keeps the top left, and adds the usual value.
    pub(super) fn resized(&self, size: Size) -> Self {
        Self::from_fn(size, |cell| self.get(cell).unwrap_or_default())
    }

    /// Reads a block. All but the map itself must have the map's `size`.
    pub(super) fn read(
        source: &Source,
        entry: TableEntry,
        size: Option<Size>,
    ) -> Result<Self, Fault> {
        let text =
            entry.text().map_err(|_| entry.expected(r#"rows of letters between two """"#))?;
        let rows = || text.trim().lines().map(str::trim);
        let name = if size.is_none() { "the map".to_owned() } else { format!("`{}`", T::KEY) };
        let blame = |letter: usize, cause: String, fix: String| {
            let span = letter_span(&source.text, &entry.span(), letter);
            source.fault(span.unwrap_or(entry.span()), cause, fix)
        };

        let (height, widest) = (rows().count(), rows().map(|row| row.chars().count()).max());
        let Some(widest) = widest else {
            let example = if size.is_none() { "S....B" } else { "000111" };
            let fix = format!("draw rows such as `{example}` between the quotes");
            return Err(entry.fault(format!("{name} is empty"), fix));
        };
        if widest.max(height) > Map::MAX_SIDE as usize {
            let cause = format!("{name} is {widest}x{height} cells, which is too large");
            return Err(entry.fault(cause, format!("keep it within {0}x{0}", Map::MAX_SIDE)));
        }

        let width = size.map_or_else(|| usual_width(rows()), |size| size.width as usize);
        let mut cells = Vec::with_capacity(width * height);
        for (y, row) in rows().enumerate() {
            let start = cells.len();
            for (x, letter) in row.chars().enumerate() {
                let cell = Cell::new(x as i32, y as i32);
                let Some(value) = T::read(letter) else {
                    let letter = quoted(&letter.to_string());
                    let cause = format!("unknown letter {letter} in {name} at {cell}");
                    return Err(blame(cells.len(), cause, T::LEGEND.into()).at(cell));
                };
                cells.push(value);
            }
            let length = cells.len() - start;
            if length == 0 {
                let cause = format!("there is a blank line inside {name}, above this row");
                return Err(blame(start, cause, "remove the blank line".into()));
            }
            if length != width {
                let cause = format!("{name} is ragged: this row has {length} cells, not {width}");
                let fix = format!("make every row {width} cells wide");
                return Err(blame(start + width.min(length - 1), cause, fix));
            }
        }
        if let Some(due) = size.map(|size| size.height as usize).filter(|&due| due != height) {
            let cause = format!("{name} has {height} rows, and the map has {due}");
            let fix = "give it a row for each of the map's";
            return Err(blame(width * due.min(height - 1), cause, fix.into()));
        }
        Ok(Self { size: Size::new(width as i32, height as i32), cells })
    }
}

impl<T: Letter> fmt::Display for Rows<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cells.chunks(self.size.width.max(1) as usize).try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(|value| value.write()).collect::<String>())
        })
    }
}

/// The width that most rows have, so that the odd row out is blamed even when it is the first.
fn usual_width<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    let widths: Vec<_> = rows.map(|row| row.chars().count()).filter(|&width| width > 0).collect();
    let votes = |width: &usize| widths.iter().filter(|&other| other == width).count();
    widths.iter().copied().rev().max_by_key(votes).unwrap_or_default()
}

/// Where in `text` the block written at `block` has its `letter`-th letter.
pub fn letter_span(text: &str, block: &Span, letter: usize) -> Option<Span> {
    let span = letters(text.get(block.clone())?).nth(letter)?;
    Some(block.start + span.start..block.start + span.end)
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
